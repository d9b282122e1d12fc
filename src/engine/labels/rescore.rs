//! Scores a labelled conversation again, and holds the verdicts against the label.

use crate::engine::judging::{self, why_stopped};
use crate::error::Result;
use crate::host::Halt;
use crate::input::slots;
use crate::judge::{Judge, kept};
use crate::labels::{Label, LabelOutcome, Store};
use crate::score::meaning::Rulings;
use crate::score::{self, CheckResult, LabelVerdict, Rubric, Subject, TrialResult, Verdict};
use crate::suite::{Case, Suite};
use crate::trace::{Conversation, Language, TurnStart};

pub struct Rescored<'a> {
    pub label: &'a Label,
    /// None if the turn never ended.
    pub trial: Option<TrialResult>,
}

/// The project's own labels, and the bundled ones whose prompts the suite still says.
pub(super) fn labels_of(store: &Store, suite: Option<&Suite>) -> Result<Vec<(Label, Conversation)>> {
    let mut all = Vec::new();
    let own = store.labels()?;
    for label in own.labels() {
        all.push((label.clone(), own.conversation(label)?));
    }
    let Some(suite) = suite else { return Ok(all) };
    let bundled = store.bundled_labels()?;
    for label in bundled.labels() {
        let (conversation, case) =
            (bundled.conversation(label)?, suite.cases.iter().find(|it| it.info.id == label.case));
        let asked = case.zip(conversation.turns.last().map(|turn| &turn.start));
        if asked.is_some_and(|(case, start)| still_says(case, start)) {
            all.push((label.clone(), conversation));
        }
    }
    Ok(all)
}

/// A word of the prompt may have become a slot since the turn was stored.
fn still_says(case: &Case, stored: &TurnStart) -> bool {
    let value_of = |name: &str| stored.values.get(name).or_else(|| case.prompt()?.values.get(name)).cloned();
    slots::fill(&case.template, value_of) == stored.prompt
}

/// Has the judge rule on all that the labelled turns leave open.
pub(super) async fn settle(
    judge: &mut Judge<'_>,
    rulings: &mut Rulings,
    rubric: &Rubric,
    labels: &[(Label, Conversation)],
    language: Language,
) -> Result<(), Halt> {
    let score =
        |rulings: &Rulings| Ok(Rescored::all(rubric, rulings, labels).into_iter().filter_map(|it| it.trial).collect());
    judging::settle(judge, rulings, &kept::in_project(), language, &score).await
}

/// Each label that scoring under this judge, or under none, has agreed with, and what is wrong with its verdict now.
///
/// The bundled labels are too many to put to a judge unasked.
pub async fn guarded_labels(
    suite: &Suite,
    rubric: &Rubric,
    judge: Option<&mut Judge<'_>>,
) -> Result<Vec<(Label, Option<String>)>> {
    let store = Store::of(&suite.name, rubric);
    let mut kept = store.measurements()?;
    let agreed = kept.agreed(judge.as_ref().map(|judge| judge.name.as_str()));
    if agreed.is_empty() {
        return Ok(Vec::new());
    }
    let (mut guarded, mut rulings) = (labels_of(&store, judge.is_none().then_some(suite))?, Rulings::default());
    guarded.retain(|(label, _)| agreed.contains(&label.id()));
    if let Some(judge) = judge {
        why_stopped(settle(judge, &mut rulings, rubric, &guarded, suite.language).await)?;
    }
    let with_fault = |it: Rescored<'_>| (it.label.clone(), it.outcome().is_wrong().then(|| it.reason()));
    Ok(Rescored::all(rubric, &rulings, &guarded).into_iter().map(with_fault).collect())
}

impl<'a> Rescored<'a> {
    pub fn of(rubric: &Rubric, rulings: &Rulings, label: &'a Label, conversation: &Conversation) -> Self {
        let trials = score::score(rubric, rulings, conversation.clone(), &[]);
        Self { label, trial: trials.into_iter().rfind(|trial| trial.case == label.case) }
    }

    pub fn all(rubric: &Rubric, rulings: &Rulings, labels: &'a [(Label, Conversation)]) -> Vec<Self> {
        labels.iter().map(|(label, conversation)| Self::of(rubric, rulings, label, conversation)).collect()
    }

    /// Of what the label is on: its check, or the whole turn.
    pub fn outcome(&self) -> LabelOutcome {
        let (opinion, Some(trial)) = (&self.label.opinion, &self.trial) else { return LabelOutcome::Undecided };
        let verdict = match opinion.check.as_deref().map(|name| trial.check(name)) {
            Some(Some(check)) => check.finding.verdict,
            // A check that is gone fails nothing, but a failure of the turn may be that check under a new name.
            Some(None) if trial.verdict == Verdict::Fail => Verdict::Skipped,
            None if trial.verdict == Verdict::NotExercised => Verdict::Skipped,
            _ => trial.verdict,
        };
        LabelOutcome::of(opinion.verdict, verdict)
    }

    /// The checks that the label is on.
    pub fn checks(&self) -> impl Iterator<Item = &CheckResult> + Clone {
        self.trial.iter().flat_map(|trial| &trial.checks).filter(|check| match &self.label.opinion.check {
            Some(name) => check.info.name == *name,
            None => check.info.of == Subject::Model,
        })
    }

    /// A right turn is right by every check. A wrong one does not say which check should have failed.
    pub fn outcome_by_check(&self) -> Vec<(&str, LabelOutcome)> {
        let opinion = &self.label.opinion;
        if let Some(name) = &opinion.check {
            return vec![(name, self.outcome())];
        }
        let tested = self.checks().filter(|check| check.finding.verdict.is_scored());
        let vouched_for = tested.filter(|_| opinion.verdict == LabelVerdict::Pass);
        vouched_for.map(|it| (it.info.name.as_str(), LabelOutcome::of(opinion.verdict, it.finding.verdict))).collect()
    }

    /// None where the judge had no say. A wrong turn that a rule fails is no test of the judge: the fault may be one
    /// that no question asks about.
    pub fn outcome_of_judge(&self) -> Option<LabelOutcome> {
        let (judged, rules): (Vec<_>, Vec<_>) = self.checks().partition(|it| it.is_judged());
        let label = self.label.opinion.verdict;
        if label == LabelVerdict::Fail && rules.iter().any(|check| check.failed()) {
            return None;
        }
        let gave = |verdict: &Verdict| judged.iter().any(|check| check.finding.verdict == *verdict);
        let verdict = [Verdict::Fail, Verdict::Error, Verdict::Skipped, Verdict::Pass].into_iter().find(gave)?;
        Some(LabelOutcome::of(label, verdict))
    }

    pub fn why_undecided(&self) -> Option<String> {
        let gave = |verdict| self.checks().find(|check| check.finding.verdict == verdict);
        let open =
            [Verdict::Error, Verdict::Skipped, Verdict::Manual, Verdict::NotExercised].into_iter().find_map(gave);
        let reason = open.map_or("the rubric no longer has its check, or any for its case", |it| &it.finding.reason);
        (self.outcome() == LabelOutcome::Undecided).then(|| reason.to_owned())
    }

    /// Why the checks failed, or else that none did.
    pub fn reason(&self) -> String {
        let failures = self.checks().filter(|check| check.failed());
        let reasons: Vec<_> = failures.map(|it| format!("`{}` fails: {}", it.info.name, it.finding.reason)).collect();
        match &self.label.opinion.check {
            _ if !reasons.is_empty() => reasons.join("; "),
            Some(name) => format!("`{name}` does not fail"),
            None => "no check fails".to_owned(),
        }
    }
}
