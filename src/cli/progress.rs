//! The progress bar, which keeps quiet off a terminal, and the signals that stop a run.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::output;
use crate::run::Progress;

pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:32} {pos}/{len} {msg}, {elapsed}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = Self(ProgressBar::new(0).with_style(style));
        bar.end();
        bar
    }
}

impl Progress for Bar {
    fn begin(&self, count: usize, unit: &'static str) {
        self.0.set_length(count as u64);
        self.0.set_message(unit);
        self.0.reset();
        if !self.0.is_hidden() {
            self.0.enable_steady_tick(Duration::from_millis(500));
        }
    }

    fn advance(&self) {
        self.0.inc(1);
    }

    fn end(&self) {
        self.0.finish_and_clear();
    }

    fn note(&self, text: &str) {
        self.0.suspend(|| output::note(text));
    }
}

/// Listens from this call on, and completes at Ctrl-C or SIGTERM.
#[cfg(unix)]
pub fn interruption() -> impl Future<Output = ()> {
    use tokio::signal::unix::{SignalKind, signal};
    let signals =
        signal(SignalKind::interrupt()).and_then(|interrupt| Ok((interrupt, signal(SignalKind::terminate())?)));
    async {
        let Ok((mut interrupt, mut terminate)) = signals else { return std::future::pending().await };
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    }
}

/// Completes at Ctrl-C.
#[cfg(not(unix))]
pub async fn interruption() {
    if tokio::signal::ctrl_c().await.is_err() {
        std::future::pending().await
    }
}
