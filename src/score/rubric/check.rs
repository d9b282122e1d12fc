//! A check made ready to use, and how it judges a turn.

use std::sync::Arc;

use itertools::Itertools;

use super::Subject;
use crate::error::Place;
use crate::input::Located;
use crate::score::facts::{self, Calls, Count, Given, Lists, Outline, State, States, Uses};
use crate::score::scene::{Rule, Scene};
use crate::score::wording::{Answer, Claim, NeverSays};
use crate::score::{Finding, Verdict};

/// What results say of a check.
#[derive(Clone, Debug)]
pub struct CheckInfo {
    pub name: String,
    pub place: Place,
    pub why: Option<String>,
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
}

#[derive(Debug)]
pub enum Test {
    Calls(Box<Calls>),
    InOrder(Vec<Calls>),
    Answer(Box<Answer>),
    Outline(Outline),
    NeverSays(NeverSays),
    Claims(Box<Claim>),
    NeverClaims(Box<Claim>),
    Count(Box<Count>),
    Lists(Box<Lists>),
    States(Box<States>),
    State(Box<State>),
    Given(Box<Given>),
    Uses(Box<Uses>),
    Conduct(Box<dyn Rule>),
    AnyOf(Vec<Test>),
    AllOf(Vec<Test>),
    Not(Box<Test>),
    If { condition: Box<Test>, then: Box<Test> },
    Exercises(Located<String>),
    Judge(String),
    Manual(String),
}

/// What a test needs from beyond its own turn.
pub trait Surroundings {
    /// The finding, in this turn, of the rule with this name.
    fn rule(&self, name: &str, scene: &Scene<'_>) -> Option<Finding>;

    /// The rule's finding in this turn. The conversation is read only once for all of its turns.
    fn conduct(&self, rule: &dyn Rule, scene: &Scene<'_>) -> Finding;

    /// What the judge model answered.
    fn ruling(&self, question: &str, scene: &Scene<'_>) -> Finding;
}

impl Test {
    pub fn judge(&self, scene: &Scene<'_>, around: &dyn Surroundings) -> Finding {
        match self {
            Self::Calls(calls) => calls.judge(scene),
            Self::InOrder(sequence) => facts::in_order(sequence, scene),
            Self::Answer(answer) => answer.judge(scene),
            Self::Outline(outline) => outline.judge(scene),
            Self::NeverSays(patterns) => patterns.judge(scene),
            Self::Claims(claim) => claim.judge_made(scene),
            Self::NeverClaims(claim) => claim.judge_avoided(scene),
            Self::Count(count) => count.judge(scene),
            Self::Lists(lists) => lists.judge(scene),
            Self::States(states) => states.judge(scene),
            Self::State(state) => state.judge(scene),
            Self::Conduct(rule) => around.conduct(rule.as_ref(), scene),
            Self::Given(given) => given.judge(scene),
            Self::Uses(uses) => uses.judge(scene),
            Self::AnyOf(tests) => any_of(tests.iter().map(|test| test.judge(scene, around)).collect()),
            Self::AllOf(tests) => Finding::gravest(tests.iter().map(|test| test.judge(scene, around))),
            Self::Not(test) => match test.judge(scene, around) {
                Finding { verdict: Verdict::Pass, .. } => Finding::fail("what `not` rules out did happen"),
                Finding { verdict: Verdict::Fail | Verdict::NotExercised, .. } => Finding::pass(),
                undecided => undecided,
            },
            Self::If { condition, then } => match condition.judge(scene, around) {
                Finding { verdict: Verdict::Pass, .. } => then.judge(scene, around),
                Finding { verdict: Verdict::Fail, reason, .. } => {
                    Finding::not_exercised(format!("it does not apply: {reason}"))
                }
                undecided => undecided,
            },
            Self::Exercises(name) => match around.rule(name, scene) {
                Some(Finding { verdict: Verdict::Pass | Verdict::Fail, .. }) => Finding::pass(),
                Some(skipped @ Finding { verdict: Verdict::Skipped, .. }) => skipped,
                other => Finding::fail(format!(
                    "`{}` was not put to the test: {}",
                    **name,
                    other.map(|finding| finding.reason).unwrap_or_default()
                )),
            },
            Self::Judge(question) => around.ruling(question, scene),
            Self::Manual(task) => Finding::new(Verdict::Manual, task.clone()),
        }
    }

    /// This test and all that it holds.
    pub fn walk(&self) -> Vec<&Self> {
        let inner: Vec<&Self> = match self {
            Self::AnyOf(tests) | Self::AllOf(tests) => tests.iter().collect(),
            Self::Not(test) => vec![test],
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
    let reason =
        format!("no alternative holds: {}", findings.iter().map(|finding| &finding.reason).unique().join("; or "));
    let evidence = findings
        .into_iter()
        .flat_map(|finding| finding.evidence)
        .unique_by(|evidence| (evidence.spot, evidence.span.clone()))
        .collect();
    Finding { verdict, reason, evidence }
}
