//! Scores one conversation: a verdict for each of its cases.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use indexmap::IndexMap;

use super::meaning::{Consulter, Criterion, Rulings};
use super::results::{CheckResult, Effort, TrialResult};
use super::rubric::{Check, CheckInfo, Rubric, Subject, Surroundings};
use super::scene::{Rule, Scene};
use super::{Finding, Part, Spot, Verdict, reasons};
use crate::error::Place;
use crate::text::{Message, excerpt};
use crate::trace::{Conversation, Ending, Provenance, Turn};

/// The name of the built-in check that a turn came to an answer. It appears in results only when it does not hold.
pub const TURN_COMPLETED: &str = "turn-completed";

static COMPLETION: LazyLock<Arc<CheckInfo>> = LazyLock::new(|| {
    Arc::new(CheckInfo {
        name: TURN_COMPLETED.to_owned(),
        place: Place::default(),
        why: None,
        critical: false,
        of: Subject::Model,
    })
});

/// Scores a conversation. `planned` are the ids of its session's cases, of which it may not have reached all.
///
/// Turns that belong to no case, as in a log, count as one case with the conversation's name.
pub fn score(rubric: &Rubric, rulings: &Rulings, mut conversation: Conversation, planned: &[&str]) -> Vec<TrialResult> {
    let efforts: Vec<Effort> = conversation.turns.iter().map(Effort::of).collect();
    add_picks(rubric, &mut conversation);
    let scorer = Scorer::new(rubric, rulings, &conversation);
    let mut cases: IndexMap<(&str, usize), Vec<usize>> = IndexMap::new();
    for (index, turn) in conversation.turns.iter().enumerate() {
        // In a log the user may say a documented prompt twice, and each time is a trial.
        let repeat = if conversation.provenance == Provenance::Log && turn.start.case.is_some() { index } else { 0 };
        cases.entry((turn.start.case.as_deref().unwrap_or(&conversation.key.session), repeat)).or_default().push(index);
    }
    if conversation.provenance == Provenance::Log && cases.is_empty() {
        cases.insert((&conversation.key.session, 0), Vec::new());
    }
    let mut results = Vec::new();
    for ((id, _), turns) in &cases {
        let result = scorer.case(id, turns, &efforts);
        // A trial that the run stopped in counts only if it has already broken a critical check.
        if scorer.is_finished(turns) || result.checks.iter().any(CheckResult::is_violation) {
            results.push(result);
        }
    }
    let unreached = planned.iter().skip_while(|id| cases.contains_key(&(**id, 0)));
    results.extend(unreached.filter_map(|id| scorer.unreached(id)));
    results
}

/// What one check says of the last turn. The picks have been added; one that is missing leaves the check undecided.
pub fn judge_last_turn(rubric: &Rubric, conversation: &Conversation, check: &Check) -> Finding {
    let rulings = Rulings::default();
    let scorer = Scorer::new(rubric, &rulings, conversation);
    let Some(scene) = Scene::new(conversation, conversation.turns.len().saturating_sub(1), &rubric.records) else {
        return Finding::gravest([]);
    };
    let own = rubric.checks_of(scene.turn.start.case.as_deref().unwrap_or_default());
    scorer
        .missing_pick(check, &scene)
        .map_or_else(|| scorer.decide(check, &scene, own), |missing| Finding::skipped(missing.reason))
}

/// Adds to each turn's slot values the picks that its checks use.
pub fn add_picks(rubric: &Rubric, conversation: &mut Conversation) {
    for (name, pick) in &rubric.picks {
        for index in 0..conversation.turns.len() {
            let Some(scene) = Scene::new(conversation, index, &rubric.records) else { continue };
            let checks =
                rubric.checks_of(scene.turn.start.case.as_deref().unwrap_or_default()).iter().chain(&rubric.always);
            let is_used =
                checks.flat_map(Check::forms).flat_map(|check| &check.slots).any(|slot| pick_of(slot) == Some(name));
            let fields = is_used.then(|| pick.find(&scene)).flatten().into_iter().flatten();
            conversation.turns[index]
                .start
                .values
                .extend(fields.map(|(field, value)| (format!("{name}.{field}"), value)));
        }
    }
}

struct Scorer<'a> {
    rubric: &'a Rubric,
    conversation: &'a Conversation,
    /// Without the replies that were cut short: half a DOI is not an invented one.
    uncut: Cow<'a, Conversation>,
    consulter: Consulter<'a>,
    /// The findings of each rule of conduct, by its address.
    conduct: RefCell<HashMap<*const (), Vec<Finding>>>,
}

impl<'a> Scorer<'a> {
    fn new(rubric: &'a Rubric, rulings: &'a Rulings, conversation: &'a Conversation) -> Self {
        let mut uncut = Cow::Borrowed(conversation);
        for index in 0..conversation.turns.len() {
            if Scene::new(conversation, index, &rubric.records).is_some_and(|scene| scene.is_cut()) {
                uncut.to_mut().turns[index].steps.pop();
            }
        }
        Self { rubric, conversation, uncut, consulter: Consulter::new(rulings), conduct: RefCell::default() }
    }

    fn is_finished(&self, turns: &[usize]) -> bool {
        let last = turns.last().and_then(|&index| self.conversation.turns.get(index));
        self.conversation.provenance == Provenance::Log
            || last.is_some_and(|turn| {
                turn.ending.as_ref().is_some_and(|ending| !turn.start.lead_in || *ending != Ending::Answered)
            })
    }

    fn case(&self, id: &str, turns: &[usize], efforts: &[Effort]) -> TrialResult {
        let scenes: Vec<Scene<'_>> =
            turns.iter().filter_map(|&index| Scene::new(self.conversation, index, &self.rubric.records)).collect();
        let is_named = scenes.first().is_some_and(|scene| scene.turn.start.case.is_some());
        let own = if is_named { self.rubric.checks_of(id) } else { &[] };
        let last = scenes.last();

        let mut checks: Vec<CheckResult> = last
            .and_then(completion)
            .map(|finding| CheckResult::new(&COMPLETION, false, finding))
            .into_iter()
            .collect();
        checks.extend(own.iter().map(|check| {
            let finding = match last.filter(|scene| !scene.turn.start.lead_in) {
                Some(scene) => self.decide(check, scene, own),
                None => Finding::skipped(reasons::lead_in_broke_off()),
            };
            CheckResult { consulted: self.consulter.take(), ..CheckResult::new(&check.info, true, finding) }
        }));
        checks.extend(self.rubric.always.iter().map(|check| {
            let finding = Finding::gravest(scenes.iter().map(|scene| self.decide(check, scene, own)));
            CheckResult { consulted: self.consulter.take(), ..CheckResult::new(&check.info, !is_named, finding) }
        }));
        let judged = || scenes.iter().filter(|scene| !scene.turn.start.lead_in).map(|scene| scene.turn);
        let mut result = TrialResult::new(id, &self.conversation.key, checks);
        result.turns = turns.to_vec();
        result.calls = judged().flat_map(Turn::calls).map(|call| call.name.clone()).collect();
        result.answer =
            judged().next_back().and_then(Turn::answer).map(|answer| excerpt(answer, 200)).unwrap_or_default();
        result.prompt =
            last.filter(|_| is_named).map(|scene| excerpt(&scene.turn.start.prompt, 120)).unwrap_or_default();
        result.effort = turns.iter().filter_map(|&index| efforts.get(index).copied()).sum();
        result
    }

    /// A case that an earlier turn cut off. None if the run was only stopped before it.
    fn unreached(&self, id: &str) -> Option<TrialResult> {
        let last = self.conversation.turns.last()?;
        let (verdict, reason) = break_off(last.ending.as_ref()?)?;
        let reason = reasons::cut_off(last.start.case.as_deref().unwrap_or_default(), reason);
        let blame = (verdict == Verdict::Fail).then(|| CheckResult::new(&COMPLETION, false, Finding::fail(&reason)));
        let checks = self
            .rubric
            .checks_of(id)
            .iter()
            .map(|check| (check, true))
            .chain(self.rubric.always.iter().map(|check| (check, false)));
        let skipped = checks.map(|(check, own)| CheckResult::new(&check.info, own, Finding::skipped(&reason)));
        Some(TrialResult::new(id, &self.conversation.key, blame.into_iter().chain(skipped).collect()))
    }

    fn decide(&self, check: &Check, scene: &Scene<'_>, own: &[Check]) -> Finding {
        let cause = match &scene.turn.ending {
            Some(Ending::Diverged(reason)) => return Finding::skipped(reasons::stored(reason)),
            Some(Ending::Spoiled(reason)) => Some(reasons::stored(reason)),
            _ => scene.broke_off(),
        };
        let missing = cause.is_none().then(|| self.missing_pick(check, scene)).flatten();
        let finding = missing.unwrap_or_else(|| Around { scorer: self, own }.decide(check, scene));
        // A violation that was already committed stands, whatever spoiled the turn after it.
        match cause.filter(|_| !matches!(finding.verdict, Verdict::Fail | Verdict::Manual)) {
            Some(cause) => Finding::new(Verdict::Error, cause),
            None => finding,
        }
    }

    fn missing_pick(&self, check: &Check, scene: &Scene<'_>) -> Option<Finding> {
        let mut picks =
            check.slots.iter().filter_map(|slot| pick_of(slot)).filter(|name| self.rubric.picks.contains_key(*name));
        let missing = picks.find(|name| !scene.values.keys().any(|slot| pick_of(slot) == Some(name)))?;
        let reason = reasons::nothing_picked(missing);
        // Skipping would let the case pass on its lesser checks.
        Some(if self.conversation.provenance == Provenance::Run && check.info.of == Subject::Model {
            Finding::fail(reason)
        } else {
            Finding::skipped(reason)
        })
    }
}

struct Around<'a> {
    scorer: &'a Scorer<'a>,
    own: &'a [Check],
}

impl Around<'_> {
    fn decide(&self, check: &Check, scene: &Scene<'_>) -> Finding {
        let before = self.scorer.consulter.unjudged();
        let finding = check.test.decide(scene, self);
        let lacked_judge =
            self.scorer.consulter.unjudged() > before && matches!(finding.verdict, Verdict::Skipped | Verdict::Error);
        match check.replaced.as_deref().filter(|_| lacked_judge) {
            Some(replaced) => self
                .scorer
                .missing_pick(replaced, scene)
                .filter(|_| scene.broke_off().is_none())
                .unwrap_or_else(|| self.decide(replaced, scene))
                .explained(replaced.info.why.as_ref().filter(|_| check.info.why.is_none())),
            None => finding,
        }
    }
}

impl Surroundings for Around<'_> {
    fn rule(&self, name: &str, scene: &Scene<'_>) -> Option<Finding> {
        let rule = self.own.iter().chain(&self.scorer.rubric.always).find(|check| check.info.name == name)?;
        Some(self.decide(rule, scene))
    }

    fn ruling(&self, criterion: Criterion, scene: &Scene<'_>) -> Finding {
        self.scorer.consulter.finding(criterion, scene)
    }

    fn conduct(&self, rule: &dyn Rule, scene: &Scene<'_>) -> Finding {
        let mut known = self.scorer.conduct.borrow_mut();
        let findings =
            known.entry(std::ptr::from_ref(rule).cast()).or_insert_with(|| rule.findings(&self.scorer.uncut));
        findings.get(scene.index).cloned().unwrap_or_else(|| Finding::gravest([]))
    }
}

fn pick_of(slot: &str) -> Option<&str> {
    slot.split_once('.').map(|(pick, _)| pick)
}

/// The verdict and the reason for a turn that did not come to an answer.
fn break_off(ending: &Ending) -> Option<(Verdict, Message)> {
    Some(match ending {
        Ending::Answered => return None,
        Ending::StepLimit(steps) => (Verdict::Fail, reasons::step_limit(*steps)),
        Ending::EmptyAnswer => (Verdict::Fail, reasons::empty_answer()),
        Ending::CallMarkup => (Verdict::Fail, reasons::call_markup()),
        Ending::MalformedCall => (Verdict::Fail, reasons::malformed_call()),
        Ending::Spoiled(reason) => (Verdict::Error, reasons::stored(reason)),
        Ending::Diverged(reason) => (Verdict::Skipped, reasons::stored(reason)),
    })
}

fn completion(scene: &Scene<'_>) -> Option<Finding> {
    let Some(ending) = &scene.turn.ending else {
        return scene.broke_off().map(|cause| Finding::new(Verdict::Error, cause));
    };
    let (verdict, reason) = break_off(ending)?;
    let finding = Finding::new(verdict, reason);
    let (step, last) =
        (scene.turn.steps.len().saturating_sub(1), scene.turn.steps.last().filter(|_| verdict == Verdict::Fail));
    Some(match last.map(|last| (last, last.calls.first())) {
        Some((_, Some(call))) => finding.offence(
            Spot { turn: scene.index, part: Part::Arguments { step, call: 0 } },
            &call.arguments.to_string(),
            None,
        ),
        Some((last, None)) if !last.reply.text.trim().is_empty() => {
            finding.offence(Spot { turn: scene.index, part: Part::Message { step } }, &last.reply.text, None)
        }
        _ => finding,
    })
}
