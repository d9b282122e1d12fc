//! Simulated time and ids. Nothing here waits, and nothing is random.

use std::fmt;

use crate::text;

/// Milliseconds since the trial began.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(u64);

impl Moment {
    pub fn after_ms(self, milliseconds: u64) -> Self {
        Self(self.0.saturating_add(milliseconds))
    }

    pub fn after_seconds(self, seconds: u64) -> Self {
        self.after_ms(seconds.saturating_mul(1000))
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// 2026-03-02T09:00:00Z.
        const START: i64 = 1_772_442_000;
        let second = START.saturating_add_unsigned(self.0 / 1000);
        jiff::Timestamp::from_second(second).unwrap_or(jiff::Timestamp::MAX).fmt(f)
    }
}

/// The id of an owner's nth object of a kind. It does not depend on other calls, and a model cannot guess it.
pub fn id(kind: &str, owner: &str, nth: usize) -> String {
    format!("{kind}-{:.6}", text::digest(format!("{kind} {owner} {nth}")))
}

pub fn uuid(nth: usize) -> String {
    let part = |name: &str| text::digest(format!("{name} {nth}"));
    format!("{:.8}-{:.4}-4{:.3}-a{:.3}-{:.12}", part("a"), part("b"), part("c"), part("d"), part("e"))
}
