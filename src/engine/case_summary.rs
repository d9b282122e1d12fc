//! What all trials of one case come to, on one side.

use std::collections::HashMap;

use itertools::Itertools;
use serde::Serialize;

use super::ScoredRun;
use crate::score::{
    self, CaseResults, CheckResult, Gate, Remark, SideResults, TURN_COMPLETED, Tally, TrialResult, Verdict,
};
use crate::trace::CaseInfo;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CaseVerdict {
    Pass,
    /// Some trials passed, and some failed.
    Flaky,
    Fail,
    /// Errors left too few trials to go by.
    Error,
    /// The run stopped before it had enough trials.
    NotRun,
    Unscored,
    Manual,
}

/// A check that failed or erred, as it did in the first of `trials`.
pub struct Trouble<'a> {
    pub check: &'a CheckResult,
    pub trials: Vec<&'a TrialResult>,
}

#[derive(Clone, Copy)]
pub struct CaseSummary<'a> {
    pub info: &'a CaseInfo,
    /// None for a manual case, and for one that no log holds.
    results: Option<&'a CaseResults>,
    /// The reason that was declared, if it is a known failure that still fails.
    pub excuse: Option<&'a str>,
    /// Its known failures cover every check that failed.
    pub is_wholly_excused: bool,
    fails_gate: bool,
    is_undecided: bool,
}

impl ScoredRun {
    pub fn cases<'a>(&'a self, side: &'a SideResults, gate: &'a Gate) -> impl Iterator<Item = CaseSummary<'a>> {
        let [failures, undecided, excused] = [&gate.failures, &gate.undecided, &gate.excused].map(|remarks| {
            remarks.iter().map(|Remark { case, text }| (case.as_str(), text.as_str())).collect::<HashMap<_, _>>()
        });
        let known = score::known_failures(&self.rubric, &self.results, side);
        self.results.selected().map(move |info| {
            let (id, results) = (info.id.as_str(), side.cases.get(&info.id));
            let mut checks = results.into_iter().flat_map(CaseResults::every_trial).flat_map(|trial| &trial.checks);
            CaseSummary {
                info,
                results,
                excuse: excused.get(id).copied(),
                is_wholly_excused: known.get(id).is_some_and(|known| {
                    checks.all(|check| !check.failed() || known.iter().any(|it| score::excuses(it, check)))
                }),
                fails_gate: failures.contains_key(id),
                is_undecided: undecided.contains_key(id),
            }
        })
    }
}

impl<'a> CaseSummary<'a> {
    pub fn tally(self) -> Tally {
        self.results.map(CaseResults::tally).unwrap_or_default()
    }

    /// The first round, and then the confirming trials.
    pub fn trials(self) -> impl Iterator<Item = &'a TrialResult> {
        self.results.into_iter().flat_map(CaseResults::every_trial)
    }

    /// Never a pass where the gate has something against the case, such as a tool's broken promise.
    pub fn verdict(self) -> CaseVerdict {
        let tally = self.tally();
        match tally {
            _ if self.info.manual.is_some() => CaseVerdict::Manual,
            Tally { failed: 1.., passed: 1.., .. } => CaseVerdict::Flaky,
            _ if tally.failed > 0 || self.fails_gate => CaseVerdict::Fail,
            _ if tally.passed > 0 && !self.is_undecided => CaseVerdict::Pass,
            Tally { errors: 1.., .. } => CaseVerdict::Error,
            Tally { unscored: 0, .. } => CaseVerdict::NotRun,
            _ if self.trials().all(|trial| trial.verdict == Verdict::Manual) => CaseVerdict::Manual,
            _ => CaseVerdict::Unscored,
        }
    }

    /// Failures before errors, each check once.
    pub fn troubles(self) -> Vec<Trouble<'a>> {
        let mut troubles: Vec<Trouble<'a>> = Vec::new();
        for trial in self.trials() {
            // A spoiled turn gives every check the same error.
            let broke_off = trial.checks.iter().any(|check| check.info.name == TURN_COMPLETED);
            let erred = |check: &CheckResult| {
                check.finding.verdict == Verdict::Error && (!broke_off || check.info.name == TURN_COMPLETED)
            };
            for check in trial.checks.iter().filter(|check| check.failed() || erred(check)) {
                let is_same =
                    |other: &CheckResult| other.info.name == check.info.name && other.failed() == check.failed();
                match troubles.iter_mut().find(|trouble| is_same(trouble.check)) {
                    Some(trouble) => trouble.trials.push(trial),
                    None => troubles.push(Trouble { check, trials: vec![trial] }),
                }
            }
        }
        troubles.sort_by_key(|trouble| !trouble.check.failed());
        troubles
    }

    /// Why the case has no score, in the words of its own checks.
    pub fn why_unscored(self) -> Option<&'a str> {
        let own = self.trials().flat_map(|trial| &trial.checks).filter(|check| check.own);
        own.filter(|check| matches!(check.finding.verdict, Verdict::Skipped | Verdict::NotExercised))
            .map(|check| check.finding.reason.as_str())
            .find(|reason| !reason.is_empty())
    }

    /// What a person has to check: the whole case, or a part of it.
    pub fn manual_tasks(self) -> impl Iterator<Item = &'a str> {
        let checks = self.trials().flat_map(|trial| &trial.checks);
        let parts = checks.filter(|check| check.finding.verdict == Verdict::Manual).map(|check| &*check.finding.reason);
        self.info.manual.iter().map(String::as_str).chain(parts).unique()
    }
}
