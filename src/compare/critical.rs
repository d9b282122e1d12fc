//! Decides whether the violations of a `critical` check are news. Like `decision`, it sees only verdicts.

use serde::Serialize;

use super::decision::{Method, PairingDecision, Procedure};
use super::sample::{PairedCase, has_only_stray_errors};

/// The part of the bound on false alarms that goes to the rates of critical checks, where the baseline broke any.
const SHARE: f64 = 0.2;

/// One critical check, in all cases of either side that have it. `Fail` is a violation, and `Pass` any whole trial without one.
pub(super) struct CriticalRule<'a> {
    pub name: &'a str,
    pub cases: Vec<PairedCase<'a>>,
    /// Some of the baseline's trials got no ruling or are in a missing shard, and may be just those that broke it.
    pub is_baseline_doubtful: bool,
}

/// What the candidate's violations of a check amount to.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    /// The baseline never broke the check, or does not have the case.
    New,
    MoreOften,
    /// That depends on unfinished trials.
    Undecided,
    /// The baseline broke it too, and chance explains the difference.
    WithinChance,
}

impl Standing {
    pub fn is_alarm(self) -> bool {
        matches!(self, Self::New | Self::MoreOften)
    }
}

impl Procedure {
    /// The pass rates and the critical checks, within one bound. `rules` are those that either side broke.
    pub(super) fn decide_with(
        self,
        cases: &[PairedCase<'_>],
        rules: &[CriticalRule<'_>],
    ) -> (PairingDecision, Vec<Standing>) {
        let for_cases = if rules.is_empty() { self } else { self.share(1.0 - SHARE) };
        // Fresh trials are of cases picked for a bad first round, so they would bias a rate.
        let for_a_rule = Self { method: Method::StoredOnly, ..self.share(SHARE / rules.len().max(1) as f64) };
        (for_cases.decide(cases), rules.iter().map(|rule| rule.standing(for_a_rule)).collect())
    }
}

impl CriticalRule<'_> {
    fn standing(&self, procedure: Procedure) -> Standing {
        let broken = || self.cases.iter().filter(|case| case.candidate.has_failure());
        if broken().next().is_none() {
            return Standing::WithinChance;
        }
        let is_known = self.cases.iter().any(|case| case.baseline.has_failure());
        let was_watched = |case: &PairedCase<'_>| case.baseline.tally().errors * 2 <= case.baseline.first.len();
        let was_kept = !is_known
            && !self.is_baseline_doubtful
            && has_only_stray_errors(self.cases.iter().map(|case| case.baseline.tally()).sum())
            && broken().any(was_watched);
        if was_kept || broken().any(|case| case.baseline.first.is_empty()) {
            return Standing::New;
        }
        let rate = procedure.decide(&self.cases);
        match (rate.has_regressed(), is_known) {
            (true, true) => Standing::MoreOften,
            (true, false) => Standing::New,
            (false, true) if !rate.hangs_on_unfinished() => Standing::WithinChance,
            (false, _) => Standing::Undecided,
        }
    }
}
