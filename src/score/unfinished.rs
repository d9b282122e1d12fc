//! Trials whose outcome is unknown through no fault of the model.
//!
//! They are not missing at random: a trial that fails often needs fewer requests, so an outage spares it.

use super::meaning::Consultation;
use super::results::{CaseResults, CheckResult, TrialResult};
use super::{TURN_COMPLETED, Verdict};

impl TrialResult {
    /// Whether a provider or a tool server ended its turn, or an earlier turn of its conversation.
    pub fn is_spoiled(&self) -> bool {
        let broke_off =
            |check: &CheckResult| check.info.name == TURN_COMPLETED && check.finding.verdict == Verdict::Error;
        (self.turns.is_empty() && self.verdict == Verdict::Skipped && !self.is_unplayable)
            || self.checks.iter().any(broke_off)
    }

    /// The verdict, with `Error` for every trial that could still have passed or failed.
    pub fn verdict_so_far(&self) -> Verdict {
        if self.verdict == Verdict::Skipped && self.is_spoiled() { Verdict::Error } else { self.verdict }
    }

    /// Whether this check got no ruling on what the model did get to say.
    pub fn went_unjudged(&self, check: &CheckResult) -> bool {
        let is_unanswered = |consultation: &Consultation| match consultation {
            Consultation::Ruled(ruling) => ruling.holds.is_none(),
            Consultation::Open(_) | Consultation::Unasked => true,
            Consultation::NoJudge => false,
        };
        match check.finding.verdict {
            Verdict::Error => !self.is_spoiled() || check.consulted.iter().any(is_unanswered),
            Verdict::Skipped => check.lacked_judge(),
            _ => false,
        }
    }
}

impl CaseResults {
    /// The numbers of the first round's trials that were not played to an end, in any shard at hand.
    pub fn unplayed(&self) -> impl Iterator<Item = u32> {
        let is_missing = |number: &u32| self.trials.binary_search_by_key(number, |trial| trial.trial).is_err();
        (1..).take(self.planned + self.elsewhere).filter(is_missing)
    }
}
