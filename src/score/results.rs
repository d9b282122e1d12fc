//! Scored trials. They hold no transcript, so their size does not follow the conversations'.

use std::collections::BTreeSet;
use std::iter::Sum;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use super::meaning::{Consultation, Question, Ruling};
use super::opinion::Labelled;
use super::rubric::{CheckInfo, Rubric, Subject};
use super::{Finding, Verdict, reasons};
use crate::text::Message;
use crate::trace::{CaseInfo, Context, Key, Language, Phase, Replies, Side, Turn, Usage};

/// One run, with all of its shards, or one set of logs.
#[derive(Clone, Debug)]
pub struct Results {
    pub suite: String,
    /// The name of the run's folder.
    pub run: String,
    /// RFC 3339. None for logs.
    pub started: Option<String>,
    pub language: Language,
    pub replies: Replies,
    /// Every case of the suite. Sides have results for the selected ones.
    pub cases: Vec<CaseInfo>,
    pub sides: Vec<SideResults>,
    /// Why this is not the whole run, such as a missing shard.
    pub gaps: Vec<Message>,
}

#[derive(Clone, Debug, Default)]
pub struct SideResults {
    pub side: Side,
    /// The model names that the provider reported.
    pub reported_models: BTreeSet<String>,
    /// By id, in the suite's order. Manual cases are left out.
    pub cases: IndexMap<String, CaseResults>,
}

#[derive(Clone, Debug, Default)]
pub struct CaseResults {
    /// The trials that the first round should have.
    pub planned: usize,
    /// Further trials of the first round, in shards that are not at hand.
    pub elsewhere: usize,
    /// The first round, by trial number.
    pub trials: Vec<TrialResult>,
    /// Fresh trials of a suspect.
    pub confirming: Vec<TrialResult>,
    /// What the model was given for the case's prompt, in one of the trials.
    pub context: Option<Arc<Context>>,
}

/// One case in one trial.
#[derive(Clone, Debug)]
pub struct TrialResult {
    pub case: String,
    /// From 1, and unique within the case. In logs it may differ from `key.trial`.
    pub trial: u32,
    pub key: Key,
    /// In logs, where keys may repeat: which conversation of all the files it is, from 0.
    pub position: usize,
    /// `NotExercised`, `Skipped` and `Manual` all mean unscored.
    pub verdict: Verdict,
    pub checks: Vec<CheckResult>,
    /// The toolset could not play the case, so no outcome is missing.
    pub is_unplayable: bool,
    /// Indices of the case's turns in the conversation.
    pub turns: Vec<usize>,
    /// Its labels, which `verdict` and `checks` already follow.
    pub labelled: Option<Box<Labelled>>,
    /// The tools called in answer to the prompt, in order.
    pub calls: Vec<String>,
    /// The start of the prompt.
    pub prompt: String,
    /// The start of the answer.
    pub answer: String,
    pub effort: Effort,
}

#[derive(Clone, Debug)]
pub struct CheckResult {
    pub info: Arc<CheckInfo>,
    /// Only a case's own checks can make it pass.
    pub own: bool,
    pub finding: Finding,
    /// What it needed of the judge.
    pub consulted: Vec<Consultation>,
}

impl CheckResult {
    /// A reason that only the rubric explains is led by the check's `why`.
    pub fn new(info: &Arc<CheckInfo>, own: bool, finding: Finding) -> Self {
        let why = info.why.as_ref().filter(|_| reasons::is_cryptic(&finding.reason));
        Self { info: info.clone(), own, finding: finding.explained(why), consulted: Vec::new() }
    }

    /// For a case that was not played.
    pub(super) fn all_skipped(rubric: &Rubric, case: &str, reason: &Message) -> Vec<Self> {
        let checks =
            rubric.checks_of(case).iter().map(|it| (it, true)).chain(rubric.always.iter().map(|it| (it, false)));
        checks.map(|(check, own)| Self::new(&check.info, own, Finding::skipped(reason))).collect()
    }

    pub fn rulings(&self) -> impl Iterator<Item = &Ruling> {
        self.consulted.iter().filter_map(|it| if let Consultation::Ruled(ruling) = it { Some(&**ruling) } else { None })
    }

    /// Whether it had a question and there was no judge. It was then skipped, or decided by the check that it replaces.
    pub fn lacked_judge(&self) -> bool {
        self.consulted.iter().any(|it| matches!(it, Consultation::NoJudge))
    }

    /// Whether it had a question, and a judge to put it to.
    pub fn is_judged(&self) -> bool {
        !self.consulted.is_empty() && !self.lacked_judge()
    }

    pub fn failed(&self) -> bool {
        self.finding.verdict == Verdict::Fail
    }

    /// Whether it is critical, and failed.
    pub fn is_violation(&self) -> bool {
        self.info.critical && self.failed()
    }
}

impl TrialResult {
    pub(super) fn new(case: &str, key: &Key, checks: Vec<CheckResult>) -> Self {
        let verdict = case_verdict(checks.iter());
        Self {
            case: case.to_owned(),
            trial: key.trial,
            key: key.clone(),
            position: 0,
            verdict,
            checks,
            is_unplayable: false,
            turns: Vec::new(),
            labelled: None,
            calls: Vec::new(),
            prompt: String::new(),
            answer: String::new(),
            effort: Effort::default(),
        }
    }

    pub fn rulings(&self) -> impl Iterator<Item = &Ruling> {
        self.checks.iter().flat_map(CheckResult::rulings)
    }

    /// What the judge has yet to be asked.
    pub fn open_questions(&self) -> impl Iterator<Item = &Question> {
        let consulted = self.checks.iter().flat_map(|check| &check.consulted);
        consulted.filter_map(|it| if let Consultation::Open(question) = it { Some(question) } else { None })
    }

    pub fn phase(&self) -> Phase {
        self.key.phase
    }
}

/// What these checks make of a case. Checks of the tool's own promises are no part of the model's score.
pub fn case_verdict<'a>(checks: impl Iterator<Item = &'a CheckResult> + Clone) -> Verdict {
    let checks = checks.filter(|check| check.info.of == Subject::Model);
    let counted = checks.filter(|check| check.own || matches!(check.finding.verdict, Verdict::Fail | Verdict::Error));
    let order =
        [Verdict::Fail, Verdict::Error, Verdict::Pass, Verdict::Skipped, Verdict::NotExercised, Verdict::Manual];
    let is_found = |verdict: &Verdict| counted.clone().any(|check| check.finding.verdict == *verdict);
    order.into_iter().find(is_found).unwrap_or(Verdict::NotExercised)
}

/// Verdicts, counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    pub errors: usize,
    pub unscored: usize,
}

impl Tally {
    pub fn scored(self) -> usize {
        self.passed + self.failed
    }

    pub fn total(self) -> usize {
        self.scored() + self.errors + self.unscored
    }

    pub fn is_mostly_errors(self) -> bool {
        self.errors > self.scored()
    }

    /// Errors and unscored trials stay out of it.
    pub fn rate(self) -> Option<f64> {
        (self.scored() > 0).then(|| self.passed as f64 / self.scored() as f64)
    }
}

impl FromIterator<Verdict> for Tally {
    fn from_iter<I: IntoIterator<Item = Verdict>>(verdicts: I) -> Self {
        let mut tally = Self::default();
        for verdict in verdicts {
            match verdict {
                Verdict::Pass => tally.passed += 1,
                Verdict::Fail => tally.failed += 1,
                Verdict::Error => tally.errors += 1,
                Verdict::NotExercised | Verdict::Skipped | Verdict::Manual => tally.unscored += 1,
            }
        }
        tally
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            passed: sum.passed + part.passed,
            failed: sum.failed + part.failed,
            errors: sum.errors + part.errors,
            unscored: sum.unscored + part.unscored,
        })
    }
}

impl CaseResults {
    /// The first round, and then the confirming trials.
    pub fn every_trial(&self) -> impl Iterator<Item = &TrialResult> {
        self.trials.iter().chain(&self.confirming)
    }

    pub fn tally(&self) -> Tally {
        self.trials.iter().map(|trial| trial.verdict).collect()
    }
}

impl SideResults {
    /// `model`, or `model [variant]`.
    pub fn label(&self) -> String {
        let model = if self.side.model.is_empty() { "(no model named)" } else { &self.side.model };
        if self.side.variant.is_empty() { model.to_owned() } else { format!("{model} [{}]", self.side.variant) }
    }

    /// Whether what some answer means was left to patterns, or to nobody, for want of a judge.
    pub fn lacked_judge(&self) -> bool {
        self.trials().flat_map(|trial| &trial.checks).any(CheckResult::lacked_judge)
    }

    /// Both rounds of every case.
    pub fn every_trial(&self) -> impl Iterator<Item = &TrialResult> {
        self.cases.values().flat_map(CaseResults::every_trial)
    }

    /// The first round of every case.
    pub fn trials(&self) -> impl Iterator<Item = &TrialResult> + Clone {
        self.cases.values().flat_map(|case| &case.trials)
    }

    pub fn tally(&self) -> Tally {
        self.trials().map(|trial| trial.verdict).collect()
    }
}

impl Results {
    /// Both rounds of every side.
    pub fn every_trial(&self) -> impl Iterator<Item = &TrialResult> {
        self.sides.iter().flat_map(SideResults::every_trial)
    }

    pub fn has_open_questions(&self) -> bool {
        self.every_trial().any(|trial| trial.open_questions().next().is_some())
    }

    pub fn into_trials(self) -> Vec<TrialResult> {
        let cases = self.sides.into_iter().flat_map(|side| side.cases.into_values());
        cases.flat_map(|case| case.trials.into_iter().chain(case.confirming)).collect()
    }

    pub fn selected(&self) -> impl Iterator<Item = &CaseInfo> {
        self.cases.iter().filter(|case| case.selected)
    }
}

/// What answering took. A sum is unknown if any part of it is.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Effort {
    pub steps: usize,
    pub latency_ms: Option<u64>,
    pub usage: Usage,
}

impl Effort {
    pub(super) fn of(turn: &Turn) -> Self {
        turn.steps
            .iter()
            .map(|step| Self { steps: 1, latency_ms: step.reply.latency_ms, usage: step.reply.usage })
            .sum()
    }
}

impl Default for Effort {
    fn default() -> Self {
        Self {
            steps: 0,
            latency_ms: Some(0),
            usage: Usage { input: Some(0), cached: Some(0), cache_written: 0, output: Some(0), reasoning: Some(0) },
        }
    }
}

impl Sum for Effort {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let add = |a: Option<u64>, b: Option<u64>| Some(a?.saturating_add(b?));
        parts.fold(Self::default(), |Self { steps, latency_ms, usage }, part| Self {
            steps: steps + part.steps,
            latency_ms: add(latency_ms, part.latency_ms),
            usage: Usage {
                input: add(usage.input, part.usage.input),
                cached: add(usage.cached, part.usage.cached),
                cache_written: usage.cache_written.saturating_add(part.usage.cache_written),
                output: add(usage.output, part.usage.output),
                reasoning: add(usage.reasoning, part.usage.reasoning),
            },
        })
    }
}
