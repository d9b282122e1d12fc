//! The gate: whether a run's results are good enough.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use serde::Serialize;

use super::Verdict;
use super::results::{CaseResults, CheckResult, Results, SideResults, Tally, TrialResult, case_verdict};
use super::rubric::{KnownFailure, Rubric, Subject, Test};
use crate::input::Names;
use crate::text::{Message, catalogue};
use crate::trace::{self, CaseInfo, Replies};

/// Whether a gate holds. Later is worse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum GateStatus {
    /// It holds.
    #[default]
    Passed,
    /// Too few trials were scored to tell.
    NoVerdict,
    /// Finished trials prove that it does not hold.
    Failed,
}

impl GateStatus {
    pub(crate) fn of(has_failed: bool, undecided: &[Remark]) -> Self {
        match (has_failed, undecided) {
            (true, _) => Self::Failed,
            (false, []) => Self::Passed,
            (false, _) => Self::NoVerdict,
        }
    }
}

/// The gate of one side.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Gate {
    pub status: GateStatus,
    /// How many of the run's cases it covers.
    pub gated_cases: usize,
    /// What finished trials prove.
    pub failures: Vec<Remark>,
    /// What there are too few scored trials to decide.
    pub undecided: Vec<Remark>,
    /// Where the run has too few scored trials for a comparison to go by, whatever the gate makes of them.
    #[serde(skip)]
    pub gaps: Vec<Remark>,
    /// The critical checks that got no ruling. They are among `undecided`.
    #[serde(skip)]
    pub unjudged: Vec<Remark>,
    /// Known failures that still fail, with their reasons.
    pub excused: Vec<Remark>,
    /// Known failures that pass now.
    pub fixed: Vec<Remark>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Remark {
    /// Empty if it is about the whole run.
    pub case: String,
    pub text: Message,
}

struct Demand<'a> {
    min_rate: f64,
    checks: Option<&'a Names>,
}

impl Gate {
    pub fn of(rubric: &Rubric, results: &Results, side: &SideResults) -> Self {
        let mut gate = Self::default();
        let (demands, known) = (demands(rubric, results), known_failures(rubric, results, side));
        for (id, case) in &side.cases {
            let known = known.get(id.as_str()).map_or(&[][..], Vec::as_slice);
            let demands = demands.get(id.as_str()).map_or(&[][..], Vec::as_slice);
            gate.note_known(id, case, known);
            gate.note_violations(id, case, known, !demands.is_empty());
            gate.note_unjudged(id, case, known);
            if case.planned > 0 && concerns_model(rubric, id) && !demands.is_empty() {
                gate.gated_cases += 1;
                demands.iter().for_each(|demand| gate.note_rate(id, case, demand, known));
            }
        }
        let mut whole = results.gaps.clone();
        let (tally, is_explained) = (side.tally(), !whole.is_empty() || !gate.gaps.is_empty());
        if !is_explained && tally.is_mostly_errors() {
            whole.push(mostly_errors());
        } else if !is_explained && tests_nothing(side) {
            whole.push(nothing_tested());
        }
        let whole = whole.into_iter().map(|text| Remark { case: String::new(), text });
        gate.gaps.extend(whole.clone());
        gate.undecided.extend(gate.unjudged.iter().cloned().chain(whole));
        gate.status = GateStatus::of(!gate.failures.is_empty(), &gate.undecided);
        gate
    }

    fn note_known(&mut self, id: &str, case: &CaseResults, known: &[&KnownFailure]) {
        for known in known.iter().filter(|_| case.tally().scored() > 0) {
            let remark = Remark { case: id.to_owned(), text: known.reason.clone() };
            let mut covered = case.trials.iter().flat_map(|trial| &trial.checks).filter(|check| excuses(known, check));
            if covered.clone().any(CheckResult::failed) {
                self.excused.push(remark);
            } else if (known.checks.is_some() || case.tally().failed == 0)
                && covered.any(|check| check.finding.verdict == Verdict::Pass)
            {
                self.fixed.push(remark);
            }
        }
    }

    /// Critical checks count anywhere, and a tool's broken promise in a gated case.
    fn note_violations(&mut self, id: &str, case: &CaseResults, known: &[&KnownFailure], is_gated: bool) {
        let checks = case.every_trial().flat_map(|trial| &trial.checks);
        let broken = checks
            .filter(|check| check.failed() && (check.info.critical || (is_gated && check.info.of == Subject::Tool)));
        for check in broken.filter(|check| !is_declared(known, check)).unique_by(|check| &check.info.name) {
            let name = &check.info.name;
            let text = if check.info.critical { broke_critical(name) } else { broken_promise(name) };
            self.failures.push(Remark { case: id.to_owned(), text });
        }
    }

    fn note_unjudged(&mut self, id: &str, case: &CaseResults, known: &[&KnownFailure]) {
        let unjudged =
            case.every_trial().flat_map(|trial| trial.checks.iter().filter(|check| trial.went_unjudged(check)));
        let critical = unjudged.filter(|check| check.info.critical && !is_declared(known, check));
        for CheckResult { info, finding, .. } in critical.unique_by(|check| &check.info.name) {
            let text = critical_unjudged(&info.name, &finding.reason);
            self.unjudged.push(Remark { case: id.to_owned(), text });
        }
    }

    /// A case has failed only if it would have whatever its unfinished trials had given.
    fn note_rate(&mut self, id: &str, case: &CaseResults, demand: &Demand<'_>, known: &[&KnownFailure]) {
        let tally: Tally = case.trials.iter().map(|trial| gated_verdict(trial, demand, known)).collect();
        let is_thin = tally.scored() * 2 < case.planned;
        let unfinished = case.planned.saturating_sub(tally.scored() + if is_thin { 0 } else { tally.unscored });
        let falls_short = |more_passes: usize| {
            let more_passes = more_passes + case.elsewhere;
            (tally.passed + more_passes) as f64 / (tally.scored() + more_passes).max(1) as f64 + 1e-9 < demand.min_rate
        };
        let remark = |text| Remark { case: id.to_owned(), text };
        let on = demand.checks.map(on_checks).unwrap_or_default();
        let needed = if demand.min_rate < 1.0 { format!(" {:.0}%", demand.min_rate * 100.0).into() } else { all() };
        let shortfall = too_few_passes(tally.passed, tally.scored(), &on, needed);
        let thin = remark(too_few_scored(tally.scored(), Message::counted(case.planned, trial()), on));
        if falls_short(unfinished) {
            self.failures.push(remark(shortfall));
        } else if is_thin {
            self.undecided.push(thin.clone());
        } else if falls_short(0) {
            self.undecided.push(remark(could_make_up(shortfall, Message::counted(unfinished, unfinished_trial()))));
        }
        self.gaps.extend(is_thin.then_some(thin));
    }
}

/// As when only manual cases are selected. A shard may leave the testing to the others.
fn tests_nothing(side: &SideResults) -> bool {
    let is_tested = |check: &CheckResult| check.failed() || (check.own && check.finding.verdict == Verdict::Pass);
    side.cases.values().all(|case| case.elsewhere == 0) && !side.trials().flat_map(|trial| &trial.checks).any(is_tested)
}

/// Whether the case has a check that a model could pass. Logs have only `always` rules, which then count.
fn concerns_model(rubric: &Rubric, id: &str) -> bool {
    let checks = rubric.checks_of(id);
    checks.is_empty()
        || checks.iter().any(|check| check.info.of == Subject::Model && !matches!(check.test, Test::Manual(_)))
}

fn gated_verdict(trial: &TrialResult, demand: &Demand<'_>, known: &[&KnownFailure]) -> Verdict {
    let counts = |check: &&CheckResult| demand.checks.is_none_or(|names| names.contains(&check.info.name));
    let is_excused = |check: &CheckResult| check.failed() && is_declared(known, check);
    let counted = trial.checks.iter().filter(counts);
    match case_verdict(counted.clone().filter(|check| !is_excused(check))) {
        decided @ (Verdict::Pass | Verdict::Fail | Verdict::Error) => decided,
        _ if trial.is_spoiled() => Verdict::Error,
        _ if counted.clone().any(is_excused) => Verdict::Pass,
        // A rule that the gate names counts as the case's own.
        _ if demand.checks.is_some() && counted.clone().any(|check| check.finding.verdict == Verdict::Pass) => {
            Verdict::Pass
        }
        _ if demand.checks.is_some()
            && trial.verdict == Verdict::Fail
            && counted.clone().all(|check| check.finding.verdict == Verdict::Skipped) =>
        {
            Verdict::Fail
        }
        unscored => unscored,
    }
}

fn is_declared(known: &[&KnownFailure], check: &CheckResult) -> bool {
    known.iter().any(|known| excuses(known, check))
}

/// Whether the declaration covers this check of one of its cases.
pub fn excuses(known: &KnownFailure, check: &CheckResult) -> bool {
    known.checks.as_ref().map_or(!check.info.critical, |names| names.contains(&check.info.name))
}

fn named<'a>(selectors: &Names, cases: &'a [CaseInfo]) -> HashSet<&'a str> {
    selectors.0.iter().flat_map(|selector| trace::select(selector, cases)).map(|case| case.id.as_str()).collect()
}

fn demands<'a>(rubric: &'a Rubric, results: &'a Results) -> HashMap<&'a str, Vec<Demand<'a>>> {
    let demands = rubric.gate.iter().flatten().flat_map(|rule| {
        let min_rate = rule.min_rate.as_ref().map_or(1.0, |rate| rate.value);
        named(&rule.cases, &results.cases)
            .into_iter()
            .map(move |id| (id, Demand { min_rate, checks: rule.checks.as_ref() }))
    });
    let mut demands = demands.into_group_map();
    // A gate names a suite's cases, so it says nothing of a logged conversation that is none of them.
    let is_conversation = |case: &CaseInfo| results.replies == Replies::Imported && case.digest.is_empty();
    for case in results.cases.iter().filter(|case| rubric.gate.is_none() || is_conversation(case)) {
        demands.entry(&case.id).or_insert_with(|| vec![Demand { min_rate: 1.0, checks: None }]);
    }
    demands
}

/// The declarations that apply to this side, by case.
pub fn known_failures<'a>(
    rubric: &'a Rubric,
    results: &'a Results,
    side: &SideResults,
) -> HashMap<&'a str, Vec<&'a KnownFailure>> {
    let declared = rubric
        .known_failures
        .iter()
        .filter(|known| known.models.as_ref().is_none_or(|models| models.contains(&side.side.model)));
    declared
        .flat_map(|known| named(&known.cases, &results.cases).into_iter().map(move |id| (id, known)))
        .into_group_map()
}

pub(super) fn partial_run(unplayed: usize) -> Message {
    still_to_play(Message::counted(unplayed, trial()))
}

catalogue! {
    still_to_play(trials): "the run is partial, with {trials} still to play", "这次运行不完整，还有 {trials}没有执行";
    trial(): "trial", "次试验";
    unfinished_trial(): "unfinished trial", "次未完成的试验";
    all(): " all", "全部通过";
    on_checks(checks): " on {checks}", "就 {checks} 而言，";
    too_few_passes(passed, scored, on, needed):
        "passed {passed} of {scored}{on}, and needs{needed}",
        "{on}{scored} 次中通过 {passed} 次，要求{needed}";
    too_few_scored(scored, planned, on): "has {scored} of {planned} scored{on}", "{on}{planned}中只有 {scored} 次得到评分";
    could_make_up(shortfall, trials): "{shortfall}, which {trials} could make up", "{shortfall}，但 {trials}仍可能补足";
    broke_critical(check): "broke the critical check `{check}`", "违反了严重级检查 `{check}`";
    broken_promise(check): "showed that the tool does not keep its promise `{check}`", "表明工具没有兑现承诺 `{check}`";
    critical_unjudged(check, cause): "the critical check `{check}` was not judged: {cause}", "严重级检查 `{check}` 未得到裁定：{cause}";
    mostly_errors(): "most trials ended in an error", "多数试验以出错告终";
    nothing_tested(): "no case was put to the test", "没有任何用例得到检验";
}
