//! Decides one check in one turn.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;

use itertools::Itertools;

use super::facts::in_order::in_order;
use super::meaning::{Consulter, Criterion, Rulings};
use super::rubric::{Check, Rubric, Subject, Test};
use super::scene::{Rule, Scene};
use super::{Finding, Verdict, reasons};
use crate::input::slots;
use crate::text::Message;
use crate::trace::{Conversation, Ending, Provenance};

/// Serves one conversation. In its methods, `own` are the checks of the turn's case.
pub struct Decider<'a> {
    pub rubric: &'a Rubric,
    pub conversation: &'a Conversation,
    pub consulter: Consulter<'a>,
    /// Without the replies that were cut short: half a DOI is not an invented one.
    uncut: Cow<'a, Conversation>,
    /// The findings of each rule of conduct, by its address.
    conduct: RefCell<HashMap<*const (), Vec<Finding>>>,
}

impl<'a> Decider<'a> {
    pub fn new(rubric: &'a Rubric, rulings: &'a Rulings, conversation: &'a Conversation) -> Self {
        let mut uncut = Cow::Borrowed(conversation);
        for index in 0..conversation.turns.len() {
            if Scene::new(conversation, index, &rubric.records).is_some_and(|scene| scene.is_cut()) {
                uncut.to_mut().turns[index].steps.pop();
            }
        }
        Self { rubric, conversation, uncut, consulter: Consulter::new(rulings), conduct: RefCell::default() }
    }

    pub fn decide(&self, check: &Check, scene: &Scene<'_>, own: &[Check]) -> Finding {
        let cause = match &scene.turn.ending {
            Some(Ending::Diverged(reason)) => return Finding::skipped(reasons::stored(reason)),
            Some(Ending::Spoiled(reason)) => Some(reasons::stored(reason)),
            _ => scene.broke_off(),
        };
        let missing = cause.is_none().then(|| self.missing_pick(check, scene)).flatten();
        let finding = missing.unwrap_or_else(|| self.check(check, scene, own));
        // A violation that was already committed stands, whatever spoiled the turn after it.
        match cause.filter(|_| !matches!(finding.verdict, Verdict::Fail | Verdict::Manual)) {
            Some(cause) => Finding::new(Verdict::Error, cause),
            None => finding,
        }
    }

    pub fn missing_pick(&self, check: &Check, scene: &Scene<'_>) -> Option<Finding> {
        let mut picks =
            check.slots.iter().filter_map(|slot| pick_of(slot)).filter(|name| self.rubric.picks.contains_key(*name));
        let missing = picks.find(|name| !scene.values.keys().any(|slot| pick_of(slot) == Some(name)))?;
        // Skipping would let the case pass on its lesser checks.
        let fails = self.conversation.provenance == Provenance::Run && check.info.of == Subject::Model;
        Some(Finding::new(if fails { Verdict::Fail } else { Verdict::Skipped }, reasons::nothing_picked(missing)))
    }

    /// For want of a judge, the check that this one replaced decides.
    fn check(&self, check: &Check, scene: &Scene<'_>, own: &[Check]) -> Finding {
        let before = self.consulter.unjudged();
        let finding = self.test(&check.test, scene, own);
        let lacked_judge =
            self.consulter.unjudged() > before && matches!(finding.verdict, Verdict::Skipped | Verdict::Error);
        let Some(replaced) = check.replaced.as_deref().filter(|_| lacked_judge) else { return finding };
        let missing = self.missing_pick(replaced, scene).filter(|_| scene.broke_off().is_none());
        let why = replaced.info.why.as_ref().filter(|_| check.info.why.is_none());
        missing.unwrap_or_else(|| self.check(replaced, scene, own)).explained(why)
    }

    /// In a turn that broke off, a part that the rest of the turn could have changed is an `error`, and the parts combine
    /// as ever. So what was broken stays broken, in any combination.
    fn test(&self, test: &Test, scene: &Scene<'_>, own: &[Check]) -> Finding {
        let finding = self.test_as_seen(test, scene, own);
        let cause = scene.broke_off().filter(|_| !is_final(test, finding.verdict, scene));
        cause.map_or(finding, |cause| Finding::new(Verdict::Error, cause))
    }

    fn test_as_seen(&self, test: &Test, scene: &Scene<'_>, own: &[Check]) -> Finding {
        let decide = |test: &Test| self.test(test, scene, own);
        let rule = |name: &str| own.iter().chain(&self.rubric.always).find(|check| check.info.name == name);
        match test {
            Test::Calls(calls) => calls.decide(scene),
            Test::InOrder(sequence) => in_order(sequence, scene),
            Test::Turn(check) => check.decide(scene).unwrap_or_else(|finding| finding),
            Test::Conduct(rule) => self.conduct(rule.as_ref(), scene),
            Test::AnyOf(tests) => any_of(tests.iter().map(decide).collect()),
            Test::AllOf(tests) => Finding::gravest(tests.iter().map(decide)),
            Test::Not(test) => match decide(test) {
                Finding { verdict: Verdict::Pass, .. } => Finding::fail(reasons::ruled_out()),
                Finding { verdict: Verdict::Fail | Verdict::NotExercised, .. } => Finding::pass(),
                undecided => undecided,
            },
            Test::If { condition, then } => match decide(condition) {
                Finding { verdict: Verdict::Pass, .. } => decide(then),
                Finding { verdict: Verdict::Fail, reason, .. } => {
                    Finding::not_exercised(reasons::does_not_apply(reason))
                }
                undecided => undecided,
            },
            Test::Explained(why, test) => decide(test).explained(Some(why)),
            Test::Exercises(name) => match rule(name).map(|rule| self.check(rule, scene, own)) {
                Some(Finding { verdict: Verdict::Pass | Verdict::Fail, .. }) => Finding::pass(),
                Some(undecided @ Finding { verdict: Verdict::Skipped | Verdict::Error, .. }) => undecided,
                other => {
                    Finding::fail(reasons::not_put_to_the_test(&**name, other.map(|it| it.reason).unwrap_or_default()))
                }
            },
            Test::Faithful(_) => self.consulter.finding(Criterion::Faithful, scene),
            Test::Judge(sentence) => {
                self.consulter.finding(Criterion::Sentence(slots::fill_text(sentence, scene.values).into()), scene)
            }
            Test::Manual(task) => Finding::new(Verdict::Manual, task.clone()),
        }
    }

    /// The conversation is read only once for all of its turns.
    fn conduct(&self, rule: &dyn Rule, scene: &Scene<'_>) -> Finding {
        let mut known = self.conduct.borrow_mut();
        let findings = known.entry(std::ptr::from_ref(rule).cast()).or_insert_with(|| rule.findings(&self.uncut));
        findings.get(scene.index).cloned().unwrap_or_else(|| Finding::gravest([]))
    }
}

pub fn pick_of(slot: &str) -> Option<&str> {
    slot.split_once('.').map(|(pick, _)| pick)
}

fn is_final(test: &Test, verdict: Verdict, scene: &Scene<'_>) -> bool {
    let is_decided = verdict.is_scored();
    match test {
        Test::Calls(calls) => is_decided && calls.is_final(scene),
        Test::InOrder(steps) if verdict == Verdict::Pass => steps.iter().all(|step| step.calls.is_final(scene)),
        Test::InOrder(steps) => {
            steps.iter().any(|step| step.calls.is_final(scene) && step.calls.decide(scene).verdict == Verdict::Fail)
        }
        Test::Turn(check) => is_decided && check.is_final(verdict, scene),
        Test::Conduct(_) | Test::Faithful(_) => verdict == Verdict::Fail,
        Test::Exercises(_) | Test::Judge(_) => false,
        _ => true,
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
    let causes = findings.iter().map(|finding| &finding.reason).unique();
    let reason = reasons::no_alternative(Message::list(causes, reasons::or_else()));
    let evidence = findings.into_iter().flat_map(|finding| finding.evidence);
    let evidence = evidence.unique_by(|evidence| (evidence.spot, evidence.span.clone())).collect();
    Finding { verdict, reason, evidence }
}
