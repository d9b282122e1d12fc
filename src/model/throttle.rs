//! Decides when a request may start: so many at once, fewer after a 429, and so many a minute.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep_until};

/// The limit rises by one after this many replies in a row.
const REPLIES_TO_WIDEN: usize = 8;

pub struct Throttle {
    permits: Semaphore,
    widest: usize,
    window: Mutex<Window>,
    spacing: Option<Duration>,
    next_start: tokio::sync::Mutex<Instant>,
}

#[derive(Default)]
struct Window {
    limit: usize,
    /// Permits in use that a narrower limit has taken away.
    owed: usize,
    replies: usize,
    narrowings: u64,
}

/// The right to have one request in flight.
pub struct Slot<'a> {
    throttle: &'a Throttle,
    narrowings: u64,
}

impl Throttle {
    pub fn new(concurrency: usize, spacing: Option<Duration>) -> Self {
        let widest = concurrency.clamp(1, Semaphore::MAX_PERMITS);
        Self {
            permits: Semaphore::new(widest),
            widest,
            window: Mutex::new(Window { limit: widest, ..Window::default() }),
            spacing,
            next_start: tokio::sync::Mutex::new(Instant::now()),
        }
    }

    pub async fn slot(&self) -> Slot<'_> {
        if let Ok(permit) = self.permits.acquire().await {
            permit.forget();
        }
        let slot = Slot { throttle: self, narrowings: self.window().narrowings };
        if let Some(spacing) = self.spacing {
            let mut next_start = self.next_start.lock().await;
            sleep_until(*next_start).await;
            *next_start = Instant::now() + spacing;
        }
        slot
    }

    fn window(&self) -> MutexGuard<'_, Window> {
        self.window.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn release(&self, window: &mut Window) {
        match window.owed.checked_sub(1) {
            Some(owed) => window.owed = owed,
            None => self.permits.add_permits(1),
        }
    }
}

impl Slot<'_> {
    pub fn served(self) {
        let mut window = self.throttle.window();
        window.replies += 1;
        if window.replies >= REPLIES_TO_WIDEN && window.limit < self.throttle.widest {
            window.replies = 0;
            window.limit += 1;
            self.throttle.release(&mut window);
        }
    }

    /// Halves the limit, once for all the requests that were sent under it. False if it was at one already.
    pub fn throttled(self) -> bool {
        let mut window = self.throttle.window();
        window.replies = 0;
        if window.narrowings != self.narrowings {
            return true;
        }
        let cut = window.limit / 2;
        window.limit -= cut;
        window.owed += cut - self.throttle.permits.forget_permits(cut);
        window.narrowings += u64::from(cut > 0);
        cut > 0
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        self.throttle.release(&mut self.throttle.window());
    }
}
