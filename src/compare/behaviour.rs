//! What the model does differently in a case.

use itertools::Itertools;
use serde::Serialize;

use super::intervals::Share;
use super::sample::Both;
use crate::score::{CaseResults, TrialResult, Verdict};
use crate::trace::Key;

/// Over the scored trials of both rounds.
#[derive(Serialize)]
pub struct Behaviour {
    /// The checks whose share of failures moved, those that got worst first.
    pub checks: Vec<CheckShift>,
    /// The tools that each side usually calls, in order. None if they are the same.
    pub calls: Option<Both<Vec<String>>>,
    pub baseline_example: Option<Example>,
    pub candidate_example: Option<Example>,
}

#[derive(Serialize)]
pub struct CheckShift {
    pub check: String,
    pub baseline_failures: Share,
    pub candidate_failures: Share,
}

/// One trial of a case.
#[derive(Serialize)]
pub struct Example {
    /// Its conversation in the trace.
    pub key: Key,
    pub verdict: Verdict,
    pub calls: Vec<String>,
    /// The start of the answer.
    pub answer: String,
    /// Why its first failed check failed.
    pub reason: Option<String>,
}

impl Behaviour {
    /// The examples show the change: a pass of the better side, and a failure of the worse.
    pub(super) fn of(baseline: &CaseResults, candidate: &CaseResults, has_improved: bool) -> Self {
        let (before, after) = (scored(baseline), scored(candidate));
        let (was, is) = if has_improved { (Verdict::Fail, Verdict::Pass) } else { (Verdict::Pass, Verdict::Fail) };
        let (baseline_example, candidate_example) = (typical(&before, was), typical(&after, is));
        let calls = baseline_example.as_ref().zip(candidate_example.as_ref()).filter(|(a, b)| a.calls != b.calls);
        Self {
            checks: check_shifts(&before, &after),
            calls: calls.map(|(a, b)| Both { baseline: a.calls.clone(), candidate: b.calls.clone() }),
            baseline_example,
            candidate_example,
        }
    }
}

impl Example {
    pub(super) fn of(trial: &TrialResult) -> Self {
        Self {
            key: trial.key.clone(),
            verdict: trial.verdict,
            calls: trial.calls.clone(),
            answer: trial.answer.clone(),
            reason: trial.checks.iter().find(|check| check.failed()).map(|check| check.finding.reason.to_string()),
        }
    }
}

fn scored(case: &CaseResults) -> Vec<&TrialResult> {
    case.every_trial().filter(|trial| trial.verdict.is_scored()).collect()
}

/// The first trial with the commonest calls, among those with this verdict if there are any.
fn typical(trials: &[&TrialResult], verdict: Verdict) -> Option<Example> {
    let has_verdict = trials.iter().any(|trial| trial.verdict == verdict);
    let fitting = trials.iter().filter(|trial| !has_verdict || trial.verdict == verdict);
    let uses = fitting.clone().map(|trial| &trial.calls).counts();
    fitting.rev().max_by_key(|trial| uses.get(&trial.calls)).map(|trial| Example::of(trial))
}

fn check_shifts(before: &[&TrialResult], after: &[&TrialResult]) -> Vec<CheckShift> {
    let failed = after.iter().chain(before).flat_map(|trial| &trial.checks).filter(|check| check.failed());
    let shift = |name: &String| {
        let fails = |trial: &TrialResult| trial.checks.iter().any(|check| check.failed() && check.info.name == *name);
        let share = |trials: &[&TrialResult]| Share {
            count: trials.iter().filter(|trial| fails(trial)).count(),
            of: trials.len(),
        };
        CheckShift { check: name.clone(), baseline_failures: share(before), candidate_failures: share(after) }
    };
    let rate = |share: Share| share.count as f64 / share.of.max(1) as f64;
    let rise = |shift: &CheckShift| rate(shift.candidate_failures) - rate(shift.baseline_failures);
    let shifts = failed.map(|check| &check.info.name).unique().map(shift);
    shifts.filter(|shift| rise(shift).abs() > 1e-9).sorted_by(|a, b| rise(b).total_cmp(&rise(a))).collect()
}
