//! JSON. Its fields are a promise to programs: add to them, and never rename or remove one.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::Not;

use serde::Serialize;
use serde_json::Value;

use super::translations::Translations;
use crate::compare::{Comparison, Estimate, History, Interval, Statistics, reliability, wilson};
use crate::engine::{JudgeTrust, JudgeUse, Replayed, Report, ScoredRun};
use crate::score::{
    CaseResults, CheckResult, Coverage, Effort, Evidence, Finding, Gate, GateStatus, Opinion, SideResults, Subject,
    Tally, TrialResult, Verdict,
};
use crate::trace::{CaseInfo, Language, Phase, PromptSource, Replies};

#[derive(Serialize)]
struct Document<'a> {
    gate: GateStatus,
    models: Vec<JsonModel<'a>>,
    /// The worst of `comparisons`.
    #[serde(skip_serializing_if = "Option::is_none")]
    comparison: Option<GateStatus>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    comparisons: &'a [Comparison],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    history: &'a [History],
    /// What each run's judge ruled on and cost, apart from the models.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    judges: Vec<&'a JudgeUse>,
}

#[derive(Serialize)]
struct JsonModel<'a> {
    model: &'a str,
    variant: &'a str,
    suite: &'a str,
    run: &'a str,
    replies: Replies,
    reported_models: &'a BTreeSet<String>,
    parameters: &'a Value,
    #[serde(flatten)]
    tally: Tally,
    #[serde(flatten)]
    statistics: &'a Statistics,
    #[serde(skip_serializing_if = "Option::is_none")]
    corrected_pass_rate: Option<Estimate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    judge_calibration: Option<&'a JudgeTrust>,
    gate: &'a Gate,
    /// Some checks had a question for the judge, and none was set.
    #[serde(skip_serializing_if = "Not::not")]
    meaning_not_judged: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<&'a Replayed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    coverage: Option<Coverage>,
    cases: Vec<JsonCase<'a>>,
    manual: Vec<Manual<'a>>,
}

#[derive(Serialize)]
pub struct CaseName<'a> {
    id: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    title: &'a str,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    tags: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<PromptSource>,
}

impl<'a> CaseName<'a> {
    pub fn of(info: &'a CaseInfo) -> Self {
        Self { id: &info.id, title: &info.title, tags: &info.tags, source: info.source }
    }
}

#[derive(Serialize)]
struct JsonCase<'a> {
    #[serde(flatten)]
    name: CaseName<'a>,
    #[serde(flatten)]
    tally: Tally,
    pass_rate: Option<f64>,
    interval: Option<Interval>,
    pass_hat_k: Vec<f64>,
    pass_at_k: Vec<f64>,
    trials: Vec<JsonTrial<'a>>,
}

#[derive(Serialize)]
struct Manual<'a> {
    id: &'a str,
    title: &'a str,
    task: &'a str,
    verdict: Verdict,
}

#[derive(Serialize)]
struct JsonTrial<'a> {
    trial: u32,
    phase: Phase,
    verdict: Verdict,
    /// The verdict as scored, where labels changed it.
    #[serde(skip_serializing_if = "Option::is_none")]
    overruled: Option<Verdict>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    labels: &'a [Opinion],
    calls: &'a [String],
    #[serde(flatten)]
    effort: Effort,
    checks: Vec<JsonCheck<'a>>,
}

#[derive(Serialize)]
struct JsonCheck<'a> {
    check: &'a str,
    verdict: Verdict,
    reason: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<&'a str>,
    #[serde(skip_serializing_if = "Not::not")]
    critical: bool,
    of: Subject,
    #[serde(skip_serializing_if = "String::is_empty")]
    rubric_line: String,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    evidence: &'a [Evidence],
    /// The check as scored, where a label changed it.
    #[serde(skip_serializing_if = "Option::is_none")]
    overruled: Option<Box<Self>>,
}

pub(super) fn write(report: &Report, words: &Translations<'_>, out: &mut dyn Write) -> io::Result<()> {
    let models = report
        .runs
        .iter()
        .flat_map(|run| run.sides().map(move |(side, gate, statistics)| model(run, side, gate, statistics)));
    let document = Document {
        gate: report.gate_status(),
        models: models.collect(),
        comparison: report.comparison_status(),
        comparisons: &report.comparisons,
        history: &report.histories,
        judges: report.runs.iter().flat_map(|run| &run.judges).collect(),
    };
    if words.language == Language::En {
        serde_json::to_writer(&mut *out, &document)?;
    } else {
        let mut document = serde_json::to_value(document)?;
        words.apply(&mut document);
        serde_json::to_writer(&mut *out, &document)?;
    }
    writeln!(out)
}

fn model<'a>(run: &'a ScoredRun, side: &'a SideResults, gate: &'a Gate, statistics: &'a Statistics) -> JsonModel<'a> {
    let manual = |info: &'a CaseInfo| {
        Some(Manual { id: &info.id, title: &info.title, task: info.manual.as_ref()?, verdict: Verdict::Manual })
    };
    JsonModel {
        model: &side.side.model,
        variant: &side.side.variant,
        suite: &run.results.suite,
        run: &run.results.run,
        replies: run.results.replies,
        reported_models: &side.reported_models,
        parameters: &side.side.parameters,
        tally: side.tally(),
        statistics,
        corrected_pass_rate: run.trust.corrected_rate(side),
        judge_calibration: run.trust.judge.as_ref(),
        gate,
        meaning_not_judged: side.lacked_judge(),
        replay: run.replay.as_ref(),
        coverage: run.coverage(),
        cases: run.results.selected().filter_map(|info| Some(case(info, side.cases.get(&info.id)?))).collect(),
        manual: run.results.selected().filter_map(manual).collect(),
    }
}

fn case<'a>(info: &'a CaseInfo, results: &'a CaseResults) -> JsonCase<'a> {
    let trials = results.every_trial().map(trial).collect();
    let tally = results.tally();
    let (pass_hat_k, pass_at_k) = reliability([tally].into_iter());
    let (pass_rate, interval) = (tally.rate(), wilson(tally));
    JsonCase { name: CaseName::of(info), tally, pass_rate, interval, pass_hat_k, pass_at_k, trials }
}

fn trial(result: &TrialResult) -> JsonTrial<'_> {
    let checks = result.checks.iter().map(|it| JsonCheck {
        overruled: result.overruled_finding(it).map(|original| Box::new(check(it, original))),
        ..check(it, &it.finding)
    });
    JsonTrial {
        trial: result.trial,
        phase: result.phase(),
        verdict: result.verdict,
        overruled: result.scored_verdict(None).filter(|scored| *scored != result.verdict),
        labels: result.labels(),
        calls: &result.calls,
        effort: result.effort,
        checks: checks.collect(),
    }
}

fn check<'a>(CheckResult { info, .. }: &'a CheckResult, finding: &'a Finding) -> JsonCheck<'a> {
    JsonCheck {
        check: &info.name,
        verdict: finding.verdict,
        reason: &finding.reason,
        why: info.why.as_deref().filter(|_| finding.verdict == Verdict::Fail),
        critical: info.critical,
        of: info.of,
        rubric_line: if finding.verdict == Verdict::Pass { String::new() } else { info.place.to_string() },
        evidence: &finding.evidence,
        overruled: None,
    }
}
