//! Two sides, lined up case by case.

use std::collections::HashMap;

use super::decision::{Method, Procedure};
use super::sample::{PairedCase, Sample};
use crate::score::{
    CaseResults, CheckResult, Gate, KnownFailure, Results, Rubric, SideResults, TrialResult, Verdict, case_verdict,
    excuses, known_failures,
};
use crate::trace::{CaseInfo, Manifest};

/// One side of one run, with its results.
#[derive(Clone, Copy)]
pub struct ScoredSide<'a> {
    /// The run's place among those of the report.
    pub run_index: usize,
    pub manifest: &'a Manifest,
    pub rubric: &'a Rubric,
    pub results: &'a Results,
    pub side: &'a SideResults,
    pub gate: &'a Gate,
}

/// A baseline and a candidate, scored with one rubric.
pub struct Pairing<'a> {
    pub(super) baseline: ScoredSide<'a>,
    pub(super) candidate: ScoredSide<'a>,
    pub(super) procedure: Procedure,
    /// In the candidate's order.
    pub(super) cases: Vec<SharedCase<'a>>,
    /// The candidate's known failures, by case. They are left out on both sides, so that the sides stay alike.
    known: HashMap<&'a str, Vec<&'a KnownFailure>>,
}

/// A case that both sides have.
pub(super) struct SharedCase<'a> {
    pub info: &'a CaseInfo,
    pub baseline: &'a CaseResults,
    pub candidate: &'a CaseResults,
}

impl<'a> Pairing<'a> {
    /// `comparisons` is how many pairings share the bound on false alarms.
    pub fn new(baseline: ScoredSide<'a>, candidate: ScoredSide<'a>, method: Method, comparisons: usize) -> Self {
        let shared = |info: &'a CaseInfo| {
            let (baseline, candidate) = (baseline.side.cases.get(&info.id)?, candidate.side.cases.get(&info.id)?);
            Some(SharedCase { info, baseline, candidate })
        };
        let cases = candidate.results.selected().filter_map(shared).collect();
        let known = known_failures(candidate.rubric, candidate.results, candidate.side);
        Self { baseline, candidate, procedure: Procedure::new(method, comparisons), cases, known }
    }

    /// The cases that need fresh trials.
    pub fn suspects(&self) -> Vec<&'a CaseInfo> {
        let suspects = self.procedure.suspects(&self.samples());
        suspects.into_iter().filter_map(|index| Some(self.cases.get(index)?.info)).collect()
    }

    pub(super) fn samples(&self) -> Vec<PairedCase<'a>> {
        let sample = |case| Sample::of(case, |trial| self.verdict(trial));
        let pair = |case: &SharedCase<'a>| PairedCase {
            session: &case.info.session,
            baseline: sample(case.baseline),
            candidate: sample(case.candidate),
        };
        self.cases.iter().map(pair).collect()
    }

    /// The reason for which this failure is known.
    pub(super) fn excuse(&self, case: &str, check: &CheckResult) -> Option<&str> {
        let known = self.known.get(case).filter(|_| check.failed())?;
        known.iter().find(|known| excuses(known, check)).map(|known| known.reason.as_str())
    }

    /// The verdict that the tests go by.
    fn verdict(&self, trial: &TrialResult) -> Verdict {
        let unexcused = trial.checks.iter().filter(|check| self.excuse(&trial.case, check).is_none());
        match trial.verdict {
            // The rest of the turn might have put right what its first part seems to do wrong.
            _ if trial.is_spoiled() => Verdict::Error,
            Verdict::Fail => match case_verdict(unexcused) {
                undone @ (Verdict::Fail | Verdict::Error) => undone,
                _ => Verdict::Pass,
            },
            verdict => verdict,
        }
    }
}
