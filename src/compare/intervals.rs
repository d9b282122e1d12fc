//! 95% intervals for rates and for their differences.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::score::Tally;

pub const Z: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

/// A rate, or a difference of rates, as a fraction.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    /// None where the data cannot give one.
    pub interval: Option<Interval>,
}

/// `count` out of `of`.
#[derive(Clone, Copy, Serialize)]
pub struct Share {
    pub count: usize,
    pub of: usize,
}

impl Share {
    pub fn interval(self) -> Option<Interval> {
        wilson(Tally { passed: self.count, failed: self.of.saturating_sub(self.count), ..Tally::default() })
    }
}

/// Wilson's interval for the pass rate. None if nothing was scored.
pub fn wilson(tally: Tally) -> Option<Interval> {
    Some(wilson_of(tally.rate()?, tally.scored() as f64))
}

pub(super) fn wilson_of(rate: f64, trials: f64) -> Interval {
    let pull = Z * Z / trials;
    let (centre, reach) = (rate + pull / 2.0, Z * (rate * (1.0 - rate) / trials + pull / (4.0 * trials)).sqrt());
    let bound = |bound: f64| (bound / (1.0 + pull)).clamp(0.0, 1.0);
    // Rounding must not leave a rate of 0 or 1 outside its own interval.
    Interval { low: bound(centre - reach).min(rate), high: bound(centre + reach).max(rate) }
}

/// The candidate's rate less the baseline's, with Newcombe's interval.
pub(super) fn difference(baseline: Tally, candidate: Tally) -> Option<Estimate> {
    let (before, after) = (baseline.rate()?, candidate.rate()?);
    let (around_before, around_after) = (wilson(baseline)?, wilson(candidate)?);
    let value = after - before;
    let low = value - (after - around_after.low).hypot(around_before.high - before);
    let high = value + (around_after.high - after).hypot(before - around_before.low);
    Some(Estimate { value, interval: Some(Interval { low, high }) })
}

/// The mean of one value for each case. The cases of a session move together, so its error is counted by session.
#[derive(Clone, Copy)]
pub(super) struct ClusteredMean {
    pub mean: f64,
    /// None with a single session.
    pub standard_error: Option<f64>,
    sessions: f64,
}

impl ClusteredMean {
    pub fn of<'a>(values: impl Iterator<Item = (&'a str, f64)>) -> Option<Self> {
        let mut by_session = indexmap::IndexMap::<&str, (f64, f64)>::new();
        for (session, value) in values {
            let (sum, cases) = by_session.entry(session).or_default();
            (*sum, *cases) = (*sum + value, *cases + 1.0);
        }
        let (sum, cases) = by_session.values().copied().reduce(|a, b| (a.0 + b.0, a.1 + b.1))?;
        let (mean, sessions) = (sum / cases, by_session.len() as f64);
        let squares: f64 = by_session.values().map(|(sum, cases)| (sum - cases * mean).powi(2)).sum();
        let standard_error = (sessions > 1.0).then(|| (squares * sessions / (sessions - 1.0)).sqrt() / cases);
        Some(Self { mean, standard_error, sessions })
    }

    /// The standard error, unless the cases agree exactly, which says nothing of how far they could differ.
    pub fn spread(self) -> Option<f64> {
        self.standard_error.filter(|error| *error > 1e-12)
    }

    /// As a difference of rates, with Student's interval.
    pub fn as_difference(self) -> Estimate {
        let interval = self.spread().and_then(|error| {
            let reach = StudentsT::new(0.0, 1.0, self.sessions - 1.0).ok()?.inverse_cdf(0.975) * error;
            let (low, high) = (self.mean - reach, self.mean + reach);
            // One that holds every possible difference says nothing.
            (low > -1.0 || high < 1.0).then_some(Interval { low: low.max(-1.0), high: high.min(1.0) })
        });
        Estimate { value: self.mean, interval }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(passed: usize, of: usize) -> Tally {
        Tally { passed, failed: of - passed, ..Tally::default() }
    }

    fn shown(interval: Option<Interval>) -> String {
        interval.map(|Interval { low, high }| format!("{low:.4} {high:.4}")).unwrap()
    }

    #[test]
    fn wilson_agrees_with_scipy() {
        assert_eq!(shown(wilson(tally(3, 3))), "0.4385 1.0000");
        assert_eq!(shown(wilson(tally(10, 10))), "0.7225 1.0000");
        assert_eq!(shown(wilson(tally(0, 5))), "0.0000 0.4345");
        assert_eq!(wilson(tally(0, 0)), None);
    }

    #[test]
    fn a_collapse_has_an_interval_that_ends_at_minus_one() {
        // Each side's Wilson interval reaches 0.4345 inwards.
        assert_eq!(shown(difference(tally(5, 5), tally(0, 5)).unwrap().interval), "-1.0000 -0.3855");
    }

    #[test]
    fn lone_cases_get_the_usual_t_interval() {
        // Mean -0.2, standard error 0.2/√3, and t = 4.3027 at 2 degrees of freedom.
        let mean = ClusteredMean::of([("a", 0.0), ("b", -0.2), ("c", -0.4)].into_iter()).unwrap();
        assert_eq!(shown(mean.as_difference().interval), "-0.6968 0.2968");
    }
}
