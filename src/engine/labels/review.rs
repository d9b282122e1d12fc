//! Which turns are worth a look, and in what order.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::label::{Labelling, label_on};
use crate::compare::{Comparison, Outcome};
use crate::engine::ScoredRun;
use crate::error::Result;
use crate::score::meaning::Rulings;
use crate::score::{
    CheckResult, LabelVerdict, Labeller, Opinion, Part, Role, Selection, Subject, TrialResult, Verdict,
};
use crate::text;
use crate::trace::{Conversation, Replies};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReviewPart {
    Decisive,
    /// A rule and the judge disagree.
    Disputed,
    Random,
}

pub struct ReviewItem<'a> {
    pub part: ReviewPart,
    pub run: &'a ScoredRun,
    pub trial: &'a TrialResult,
    /// A tool's broken promise, which the verdict on the model's turn does not cover.
    pub check: Option<&'a str>,
}

impl Labelling {
    /// What has been labelled before is left out.
    pub fn queue(&self, sample: usize) -> Result<Vec<ReviewItem<'_>>> {
        let runs = || self.0.runs.iter().enumerate().filter(|(_, run)| run.results.replies != Replies::Scripted);
        let mut picked = runs().flat_map(|(index, run)| self.decisive(index, run)).collect_vec();
        // One trial of each case before a second of any, and critical failures first.
        let mut seen: HashMap<_, usize> = HashMap::new();
        picked.sort_by_cached_key(|ReviewItem { trial, .. }| {
            let nth =
                seen.entry((&trial.case, &trial.key.model, &trial.key.variant)).and_modify(|it| *it += 1).or_default();
            (*nth, !trial.checks.iter().any(CheckResult::is_violation))
        });
        for (_, run) in runs() {
            picked.extend(disputed(run)?);
        }
        let is_open = |item: &ReviewItem<'_>| {
            !item.trial.turns.is_empty() && !item.trial.labels().iter().any(|it| it.check.as_deref() == item.check)
        };
        let picked = picked.into_iter().filter(is_open).unique_by(|item| (std::ptr::from_ref(item.trial), item.check));
        // The order is fixed for a run, so a second sitting goes on where the first stopped.
        let drawn =
            runs().flat_map(|(_, run)| drawable(run)).sorted_by_cached_key(|ReviewItem { run, trial, .. }| {
                text::digest_of(&(&run.results.started, &trial.key, &trial.case, trial.trial))
            });
        Ok(picked.chain(drawn.take(sample)).collect())
    }

    /// The failures behind a regression, for a side that is compared, and else those behind its gate.
    fn decisive<'a>(&'a self, index: usize, run: &'a ScoredRun) -> Vec<ReviewItem<'a>> {
        let mut items = Vec::new();
        for (side, gate, _) in run.sides() {
            let comparison = self.0.comparison_of(index, side);
            let cases: HashSet<&str> = match comparison {
                Some(comparison) => fallen_cases(comparison).collect(),
                None if self.0.is_baseline(index, side) => continue,
                None => gate.failures.iter().map(|remark| remark.case.as_str()).collect(),
            };
            let violations = comparison.iter().flat_map(|comparison| &comparison.new_violations);
            let violations: HashSet<_> = violations.map(|it| (&it.case, &it.check)).collect();
            for trial in side.every_trial() {
                let decides = |check: &&CheckResult| {
                    cases.contains(trial.case.as_str()) || violations.contains(&(&trial.case, &check.info.name))
                };
                let failures = trial.checks.iter().filter(|check| check.failed()).filter(decides);
                let checks = failures.map(|it| (it.info.of == Subject::Tool).then_some(it.info.name.as_str())).unique();
                items.extend(checks.map(|check| ReviewItem { part: ReviewPart::Decisive, run, trial, check }));
            }
        }
        items
    }
}

fn disputed(run: &ScoredRun) -> Result<Vec<ReviewItem<'_>>> {
    if run.trust.judge.is_none() {
        return Ok(Vec::new());
    }
    let unjudged = run.transcripts.score(&run.rubric, &Rulings::default())?;
    let both = run.results.every_trial().zip(unjudged.results.every_trial());
    let disputed = both.filter(|(trial, unjudged)| is_disputed(run, trial, unjudged));
    Ok(disputed.map(|(trial, _)| ReviewItem { part: ReviewPart::Disputed, run, trial, check: None }).collect())
}

impl ReviewItem<'_> {
    pub fn opinion(&self, verdict: LabelVerdict, note: String, (by, labeller): (String, Labeller)) -> Opinion {
        let selection = if self.part == ReviewPart::Random { Selection::Random } else { Selection::Picked };
        Opinion { check: self.check.map(str::to_owned), verdict, note, by, labeller, selection }
    }

    /// A drawn turn that has a label already is not asked about again: that label joins the sample.
    pub fn joins_sample(&self, conversation: &Conversation) -> Result<bool> {
        let (store, blank) =
            (self.run.store(), self.opinion(LabelVerdict::Pass, String::new(), (String::new(), Labeller::Person)));
        let id = label_on(self.run, self.trial, conversation, blank).id();
        let earlier = if self.part == ReviewPart::Random { store.labels()?.get(&id).cloned() } else { None };
        let Some(mut label) = earlier else { return Ok(false) };
        label.opinion.selection = Selection::Random;
        store.edit_labels(|file| {
            file.add(label, conversation);
            Ok(())
        })?;
        Ok(true)
    }
}

/// Where the suite as a whole regressed, every case that fell had a part in that.
fn fallen_cases(comparison: &Comparison) -> impl Iterator<Item = &str> {
    let all_fell = comparison.suite.outcome == Outcome::Regressed;
    let fallen = comparison.cases.iter().filter(move |case| {
        case.outcome == Outcome::Regressed || (all_fell && case.effect.is_some_and(|it| it.value < 0.0))
    });
    fallen.map(|case| case.id.as_str())
}

/// Every scored turn of the first round that is not yet in the sample, whatever its verdict.
fn drawable(run: &ScoredRun) -> impl Iterator<Item = ReviewItem<'_>> {
    let is_drawable = |trial: &&TrialResult| {
        trial.scored_verdict(None).is_some_and(Verdict::is_scored)
            && !trial.turns.is_empty()
            && !trial.labels().iter().any(|label| label.check.is_none() && label.selection.is_random())
    };
    let trials = run.results.sides.iter().flat_map(|side| side.trials()).filter(is_drawable);
    trials.map(move |trial| ReviewItem { part: ReviewPart::Random, run, trial, check: None })
}

/// A check's pattern and the judge differ; or only the judge fails the turn; or a rule objects to words of the model
/// that the judge, reading all of them, lets pass.
fn is_disputed(run: &ScoredRun, trial: &TrialResult, unjudged: &TrialResult) -> bool {
    let is_decided = |check: &&CheckResult| check.finding.verdict.is_scored();
    let (judged, rules): (Vec<_>, Vec<_>) = trial.checks.iter().filter(is_decided).partition(|check| check.is_judged());
    let by_pattern = |check: &CheckResult| unjudged.check(&check.info.name).filter(is_decided).map(CheckResult::failed);
    let is_general = |check: &CheckResult| run.rubric.always.iter().any(|rule| rule.info.name == check.info.name);
    let objects_to_words = |check: &&CheckResult| {
        let mut offences = check.finding.evidence.iter().filter(|evidence| evidence.role == Role::Offence);
        check.failed() && is_general(check) && offences.any(|it| matches!(it.spot.part, Part::Message { .. }))
    };
    judged.iter().any(|check| match by_pattern(check) {
        Some(has_failed) => has_failed != check.failed(),
        None if !is_general(check) => false,
        None if check.failed() => !rules.is_empty() && !rules.iter().any(|rule| rule.failed()),
        None => rules.iter().any(objects_to_words),
    })
}
