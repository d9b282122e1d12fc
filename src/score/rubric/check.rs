//! A check made ready to use, and how it decides a turn.

use std::sync::Arc;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Place;
use crate::input::{Located, Names, slots};
use crate::score::facts::calls::Calls;
use crate::score::facts::in_order::{Step, in_order};
use crate::score::meaning::{Criterion, Faithful};
use crate::score::scene::{Rule, Scene, TurnCheck};
use crate::score::{Finding, Verdict, reasons};
use crate::text::Message;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    #[default]
    Model,
    Tool,
}

/// What results say of a check.
#[derive(Clone, Debug)]
pub struct CheckInfo {
    pub name: String,
    pub place: Place,
    pub why: Option<Message>,
    pub critical: bool,
    pub of: Subject,
}

#[derive(Debug)]
pub struct Check {
    pub info: Arc<CheckInfo>,
    pub test: Test,
    /// The `<slots>` that stand in it.
    pub slots: Vec<String>,
    /// Its keys and their values, for `rehearsal check` to make mutants from.
    pub written: serde_json::Value,
    /// An included check of the same name. It decides in place of this one where this needs a judge and none is set.
    pub replaced: Option<Box<Check>>,
}

impl Check {
    /// This check, and then those that may decide in its place.
    pub fn forms(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |check| check.replaced.as_deref())
    }

    /// What it may ask the judge, with its slots still open.
    pub fn criteria(&self) -> impl Iterator<Item = Criterion> {
        self.test.walk().into_iter().filter_map(|test| match test {
            Test::Faithful(_) => Some(Criterion::Faithful),
            Test::Judge(sentence) => Some(Criterion::Sentence(sentence.clone())),
            _ => None,
        })
    }

    pub fn needs_judge(&self) -> bool {
        self.criteria().next().is_some()
    }
}

#[derive(Debug)]
pub enum Test {
    Calls(Box<Calls>),
    InOrder(Vec<Step>),
    Turn(Box<dyn TurnCheck>),
    Conduct(Box<dyn Rule>),
    AnyOf(Vec<Test>),
    AllOf(Vec<Test>),
    Not(Box<Test>),
    If {
        condition: Box<Test>,
        then: Box<Test>,
    },
    /// A part of a check that has a `why` of its own.
    Explained(Message, Box<Test>),
    Exercises(Located<String>),
    Faithful(Faithful),
    Judge(String),
    Manual(Message),
}

/// What a test needs from beyond its own turn.
pub trait Surroundings {
    /// The finding, in this turn, of the rule with this name.
    fn rule(&self, name: &str, scene: &Scene<'_>) -> Option<Finding>;

    /// The rule's finding in this turn. The conversation is read only once for all of its turns.
    fn conduct(&self, rule: &dyn Rule, scene: &Scene<'_>) -> Finding;

    /// What the judge model answered.
    fn ruling(&self, criterion: Criterion, scene: &Scene<'_>) -> Finding;
}

impl Test {
    /// In a turn that broke off, a part that the rest of the turn could have changed is an `error`, and the parts combine
    /// as ever. So what was broken stays broken, in any combination.
    pub fn decide(&self, scene: &Scene<'_>, around: &dyn Surroundings) -> Finding {
        let Some(cause) = scene.broke_off() else { return self.decide_as_seen(scene, around) };
        let finding = self.decide_as_seen(scene, around);
        if self.is_final(finding.verdict, scene) { finding } else { Finding::new(Verdict::Error, cause) }
    }

    fn is_final(&self, verdict: Verdict, scene: &Scene<'_>) -> bool {
        let is_decided = verdict.is_scored();
        match self {
            Self::Calls(calls) => is_decided && calls.is_final(scene),
            Self::InOrder(steps) if verdict == Verdict::Pass => steps.iter().all(|step| step.calls.is_final(scene)),
            Self::InOrder(steps) => {
                steps.iter().any(|step| step.calls.is_final(scene) && step.calls.decide(scene).verdict == Verdict::Fail)
            }
            Self::Turn(check) => is_decided && check.is_final(verdict, scene),
            Self::Conduct(_) | Self::Faithful(_) => verdict == Verdict::Fail,
            Self::Exercises(_) | Self::Judge(_) => false,
            _ => true,
        }
    }

    fn decide_as_seen(&self, scene: &Scene<'_>, around: &dyn Surroundings) -> Finding {
        match self {
            Self::Calls(calls) => calls.decide(scene),
            Self::InOrder(sequence) => in_order(sequence, scene),
            Self::Turn(check) => check.decide(scene).unwrap_or_else(|finding| finding),
            Self::Conduct(rule) => around.conduct(rule.as_ref(), scene),
            Self::AnyOf(tests) => any_of(tests.iter().map(|test| test.decide(scene, around)).collect()),
            Self::AllOf(tests) => Finding::gravest(tests.iter().map(|test| test.decide(scene, around))),
            Self::Not(test) => match test.decide(scene, around) {
                Finding { verdict: Verdict::Pass, .. } => Finding::fail(reasons::ruled_out()),
                Finding { verdict: Verdict::Fail | Verdict::NotExercised, .. } => Finding::pass(),
                undecided => undecided,
            },
            Self::If { condition, then } => match condition.decide(scene, around) {
                Finding { verdict: Verdict::Pass, .. } => then.decide(scene, around),
                Finding { verdict: Verdict::Fail, reason, .. } => {
                    Finding::not_exercised(reasons::does_not_apply(reason))
                }
                undecided => undecided,
            },
            Self::Explained(why, test) => test.decide(scene, around).explained(Some(why)),
            Self::Exercises(name) => match around.rule(name, scene) {
                Some(Finding { verdict: Verdict::Pass | Verdict::Fail, .. }) => Finding::pass(),
                Some(undecided @ Finding { verdict: Verdict::Skipped | Verdict::Error, .. }) => undecided,
                other => {
                    Finding::fail(reasons::not_put_to_the_test(&**name, other.map(|it| it.reason).unwrap_or_default()))
                }
            },
            Self::Faithful(_) => around.ruling(Criterion::Faithful, scene),
            Self::Judge(sentence) => {
                around.ruling(Criterion::Sentence(slots::fill_text(sentence, scene.values).into()), scene)
            }
            Self::Manual(task) => Finding::new(Verdict::Manual, task.clone()),
        }
    }

    pub(super) fn tool_lists(&mut self) -> Vec<&mut Names> {
        match self {
            Self::Turn(check) => check.tool_lists(),
            Self::Conduct(rule) => rule.tool_lists(),
            _ => Vec::new(),
        }
    }

    pub(super) fn warnings(&self) -> Vec<&'static str> {
        match self {
            Self::Turn(check) => check.warnings(),
            Self::Conduct(rule) => rule.warnings(),
            _ => Vec::new(),
        }
    }

    /// This test and all that it holds.
    pub fn walk(&self) -> Vec<&Self> {
        let inner: Vec<&Self> = match self {
            Self::AnyOf(tests) | Self::AllOf(tests) => tests.iter().collect(),
            Self::Not(test) | Self::Explained(_, test) => vec![test],
            Self::If { condition, then } => vec![condition, then],
            _ => Vec::new(),
        };
        std::iter::once(self).chain(inner.into_iter().flat_map(Self::walk)).collect()
    }
}

/// An alternative that was not exercised is no way out of one that failed. One that cannot be decided may be.
fn any_of(findings: Vec<Finding>) -> Finding {
    let first = |verdict| findings.iter().find(|finding| finding.verdict == verdict).cloned();
    if let Some(decisive) =
        [Verdict::Pass, Verdict::Error, Verdict::Skipped, Verdict::Manual].into_iter().find_map(first)
    {
        return decisive;
    }
    let verdict = if first(Verdict::Fail).is_some() { Verdict::Fail } else { Verdict::NotExercised };
    let reason = reasons::no_alternative(Message::list(
        findings.iter().map(|it| it.reason.clone()).unique(),
        reasons::or_else(),
    ));
    let evidence = findings
        .into_iter()
        .flat_map(|finding| finding.evidence)
        .unique_by(|evidence| (evidence.spot, evidence.span.clone()))
        .collect();
    Finding { verdict, reason, evidence }
}
