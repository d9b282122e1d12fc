//! Whether a comparison had enough trials to name a case that broke.

use itertools::{Itertools, iproduct};
use statrs::distribution::{Binomial, Discrete};

use super::decision::{Method, Procedure, is_suspect};
use super::exact::{fisher, is_within};
use super::sample::PairedCase;
use crate::score::Tally;

/// The pass rates of a case before and after it breaks, by which the power of a comparison is stated.
pub const BREAKAGE: (f64, f64) = (0.95, 0.2);
/// Below this chance of naming a broken case, the trials are too few.
const ENOUGH_POWER: f64 = 0.8;

impl Procedure {
    /// The chance of naming a case that suffered `BREAKAGE`, if it has the median number of scored trials.
    pub(super) fn power(self, cases: &[PairedCase<'_>], level: f64) -> f64 {
        // More trials than this only add to a power that is already near 1.
        const ENOUGH: usize = 30;
        let median = |side: fn(&(Tally, Tally)) -> Tally| {
            let scored = cases.iter().map(|case| side(&case.table()).scored());
            scored.sorted().nth(cases.len() / 2).unwrap_or(0).min(ENOUGH)
        };
        let (baseline, candidate) = (draws(median(|table| table.0), BREAKAGE.0), median(|table| table.1));
        let fresh = self.method.fresh_trials() as usize;
        let chance = |before: &[(Tally, f64)], trials: usize, holds: &dyn Fn((Tally, Tally)) -> bool| {
            let tables = iproduct!(before, draws(trials, BREAKAGE.1));
            tables.filter(|(a, b)| holds((a.0, b.0))).fold(0.0, |sum, (a, b)| sum + a.1 * b.1)
        };
        let is_named = |table| is_within(fisher(table), level);
        match self.method {
            Method::StoredOnly => chance(&baseline, candidate, &is_named),
            Method::FreshOnBoth => {
                chance(&baseline, candidate, &is_suspect) * chance(&draws(fresh, BREAKAGE.0), fresh, &is_named)
            }
            Method::FreshAgainstStored => baseline
                .iter()
                .map(|&(stored, likelihood)| {
                    let stored = [(stored, 1.0)];
                    likelihood * chance(&stored, candidate, &is_suspect) * chance(&stored, fresh, &is_named)
                })
                .sum(),
        }
    }
}

/// The likely outcomes of so many trials at this pass rate, with their chances.
fn draws(trials: usize, rate: f64) -> Vec<(Tally, f64)> {
    let Ok(binomial) = Binomial::new(rate, trials as u64) else { return Vec::new() };
    let draw = |passed| (Tally { passed, failed: trials - passed, ..Tally::default() }, binomial.pmf(passed as u64));
    (0..=trials).map(draw).filter(|(_, chance)| *chance > 1e-4).collect()
}

pub(super) fn too_few_trials(power: f64, method: Method) -> Option<String> {
    let advice = match method {
        Method::FreshOnBoth => "Use `--trials 5` or more.",
        Method::FreshAgainstStored => "Record the baseline with `--trials 20`, and run 5 or more against it.",
        Method::StoredOnly => "Record 20 trials on each side, or use `run --compare`, which plays suspects again.",
    };
    let [from, to, chance] = [BREAKAGE.0, BREAKAGE.1, power].map(|share| share * 100.0);
    (power < ENOUGH_POWER).then(|| {
        format!(
            "Too few trials to tell: a case that fell from {from:.0}% to {to:.0}% would be named {chance:.0}% of the \
             time. {advice}"
        )
    })
}
