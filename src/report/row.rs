//! One case on one side, as the formats for people sum it up.

use std::collections::HashMap;

use itertools::Itertools;
use serde::Serialize;

use super::Column;
use crate::score::{CaseResults, CheckResult, Remark, TURN_COMPLETED, Tally, TrialResult, Verdict};
use crate::trace::CaseInfo;

/// What all trials of a case come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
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
pub struct Row<'a> {
    pub info: &'a CaseInfo,
    /// None for a manual case, and for one that no log holds.
    pub results: Option<&'a CaseResults>,
    /// The reason that was declared, if it is a known failure that still fails.
    pub excuse: Option<&'a str>,
    fails_gate: bool,
    is_undecided: bool,
}

impl<'a> Column<'a> {
    pub fn rows(&self) -> impl Iterator<Item = Row<'a>> + use<'a> {
        let by_case = |remarks: &'a [Remark]| -> HashMap<&str, &str> {
            remarks.iter().map(|remark| (remark.case.as_str(), remark.text.as_str())).collect()
        };
        let (side, gate) = (self.side, self.gate);
        let (failures, undecided, excused) =
            (by_case(&gate.failures), by_case(&gate.undecided), by_case(&gate.excused));
        self.run.results.selected().map(move |info| Row {
            info,
            results: side.cases.get(&info.id),
            excuse: excused.get(info.id.as_str()).copied(),
            fails_gate: failures.contains_key(info.id.as_str()),
            is_undecided: undecided.contains_key(info.id.as_str()),
        })
    }
}

impl<'a> Row<'a> {
    pub fn tally(self) -> Tally {
        self.results.map(CaseResults::tally).unwrap_or_default()
    }

    /// The first round, and then the confirming trials.
    pub fn trials(self) -> impl Iterator<Item = &'a TrialResult> {
        self.results.into_iter().flat_map(CaseResults::every_trial)
    }

    /// Never a pass where the gate has something against the case, such as a tool's broken promise.
    pub fn standing(self) -> Standing {
        let tally = self.tally();
        match tally {
            _ if self.info.manual.is_some() => Standing::Manual,
            Tally { failed: 1.., passed: 1.., .. } => Standing::Flaky,
            _ if tally.failed > 0 || self.fails_gate => Standing::Fail,
            _ if tally.passed > 0 && !self.is_undecided => Standing::Pass,
            Tally { errors: 1.., .. } => Standing::Error,
            Tally { unscored: 0, .. } => Standing::NotRun,
            _ if self.trials().all(|trial| trial.verdict == Verdict::Manual) => Standing::Manual,
            _ => Standing::Unscored,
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
