//! Decides what follows a failure: another try, the loss of one trial, or the end of the run.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::failure::{Failure, Kind};

const LONGEST_BACKOFF: Duration = Duration::from_secs(60);
/// A server that asks for more is not waited for.
pub const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(120);
/// Stretches the waits after a 429 past a whole minute, the usual window of a rate limit.
const THROTTLED_PATIENCE: u32 = 8;
/// 429s that do not count against a request, because we were still sending too many at once.
const MOST_EXCUSED: u32 = 10;
/// An endpoint that fails everything for this long is down.
const SILENCE: Duration = Duration::from_secs(30);
/// The set-up is wrong if the first prompts are all refused: this many, or as many as the first requests hold.
const OPENING_PROMPTS: usize = 5;
const OPENING_REQUESTS: usize = 10;

#[derive(Debug, PartialEq, Eq)]
pub enum Next {
    RetryIn(Duration),
    Spoil,
    Outage,
    Setup,
    /// The set-up is wrong in a way that only the provider's words tell.
    RefusesAll,
}

pub struct Retries {
    most: u32,
    first_wait: Duration,
    health: Mutex<Health>,
}

#[derive(Default)]
struct Health {
    replies: u64,
    streak: Option<Streak>,
    opening: Opening,
}

/// The first requests to start. A refusal comes sooner than a reply, so the first to end would be a biased sample.
#[derive(Default)]
struct Opening {
    prompts: HashSet<String>,
    requests: usize,
    refused: usize,
    /// The model replied in the run that this one resumes, where only the refused trials may be left.
    has_worked_before: bool,
}

/// The failures since the endpoint last replied.
struct Streak {
    since: Instant,
    tries: u32,
    lost_requests: u32,
    lost_prompts: HashSet<String>,
}

/// The course of one request.
pub struct Tries<'a> {
    retries: &'a Retries,
    prompt: &'a str,
    is_opening: bool,
    failed: u32,
    excused: u32,
    timeouts: u32,
    replies_at_first_failure: Option<u64>,
}

impl Retries {
    pub fn new(most: Option<u32>, first_wait: Duration) -> Self {
        Self { most: most.unwrap_or(5), first_wait, health: Mutex::default() }
    }

    /// `prompt` tells one request that always fails from an endpoint that fails them all.
    pub fn begin<'a>(&'a self, prompt: &'a str) -> Tries<'a> {
        let is_opening = self.health().opening.admits(prompt);
        Tries { retries: self, prompt, is_opening, failed: 0, excused: 0, timeouts: 0, replies_at_first_failure: None }
    }

    pub fn note_earlier_reply(&self) {
        self.health().opening.has_worked_before = true;
    }

    fn health(&self) -> MutexGuard<'_, Health> {
        self.health.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Tries<'_> {
    pub fn succeeded(self) {
        let mut health = self.retries.health();
        health.replies += 1;
        health.streak = None;
    }

    /// `crowded` says that the failure may be due to our own concurrency, which has been lowered since.
    pub fn failed(&mut self, failure: &Failure, crowded: bool) -> Next {
        let mut health = self.retries.health();
        let has_worked = health.replies > 0;
        match failure.kind {
            Kind::BadKey | Kind::Setup => return Next::Setup,
            Kind::Misdirected if !has_worked => return Next::Setup,
            Kind::Refused if self.is_opening && !has_worked => return health.opening.after_refusal(),
            Kind::Refused | Kind::Filtered => return Next::Spoil,
            Kind::TimedOut => self.timeouts += 1,
            _ => {}
        }
        if crowded && has_worked && self.excused < MOST_EXCUSED && self.retries.most > 0 {
            self.excused += 1;
        } else {
            self.failed += 1;
        }
        let others_got_through = *self.replies_at_first_failure.get_or_insert(health.replies) < health.replies;
        let streak = health.streak.get_or_insert_with(Streak::new);
        streak.tries += 1;

        let allowed = match failure.kind {
            _ if failure.retry_after.is_some_and(|wait| wait > LONGEST_RETRY_AFTER) => 0,
            Kind::Unreachable if streak.tries > 2 && streak.since.elapsed() >= SILENCE => 0,
            Kind::Unreachable if !has_worked => 3,
            Kind::TimedOut if self.timeouts > 1 => 0,
            _ if streak.lost_prompts.contains(self.prompt) => 1,
            _ => u32::MAX,
        };
        if self.failed <= allowed.min(self.retries.most) && allowed > 0 {
            return Next::RetryIn(self.wait(failure, has_worked));
        }
        if others_got_through {
            return Next::Spoil;
        }
        streak.lost_requests += 1;
        streak.lost_prompts.insert(self.prompt.to_owned());
        let unreachable = failure.kind == Kind::Unreachable && (!has_worked || streak.tries > 2);
        if unreachable || streak.is_outage(has_worked) { Next::Outage } else { Next::Spoil }
    }

    fn wait(&self, failure: &Failure, has_worked: bool) -> Duration {
        let first = self.retries.first_wait;
        if let Some(asked) = failure.retry_after {
            return asked + first.mul_f64(fastrand::f64() / 2.0);
        }
        let patient = failure.kind == Kind::Throttled && has_worked && self.failed > 1;
        let factor = 2u32.saturating_pow(self.failed.saturating_sub(1));
        let longest = first.saturating_mul(factor).saturating_mul(if patient { THROTTLED_PATIENCE } else { 1 });
        longest.min(LONGEST_BACKOFF).mul_f64(0.5 + fastrand::f64() / 2.0)
    }
}

impl Opening {
    fn is_full(&self) -> bool {
        self.prompts.len() >= OPENING_PROMPTS || self.requests >= OPENING_REQUESTS
    }

    fn admits(&mut self, prompt: &str) -> bool {
        let has_room = !self.has_worked_before && !self.is_full();
        if has_room {
            self.prompts.insert(prompt.to_owned());
            self.requests += 1;
        }
        has_room
    }

    fn after_refusal(&mut self) -> Next {
        self.refused += 1;
        if self.is_full() && self.refused == self.requests { Next::RefusesAll } else { Next::Spoil }
    }
}

impl Streak {
    fn new() -> Self {
        Self { since: Instant::now(), tries: 0, lost_requests: 0, lost_prompts: HashSet::new() }
    }

    /// Several prompts must fail, and more often than chance explains. The trials of one prompt take longer to
    /// convince, since the fault may lie with the prompt.
    fn is_outage(&self, has_worked: bool) -> bool {
        let many_prompts = self.lost_prompts.len() >= 3 && self.tries >= 12;
        let many_requests = self.lost_requests >= if has_worked { 10 } else { 3 };
        many_prompts || (many_requests && self.since.elapsed() >= SILENCE)
    }
}
