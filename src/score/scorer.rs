//! Scores one conversation: a verdict for each of its cases.

use std::sync::{Arc, LazyLock};

use indexmap::IndexMap;

use super::decider::{Decider, pick_of};
use super::meaning::Rulings;
use super::results::{CheckResult, Effort, TrialResult};
use super::rubric::{Check, CheckInfo, Rubric, TURN_COMPLETED};
use super::scene::Scene;
use super::{Finding, Part, Spot, Verdict, reasons};
use crate::text::{Message, excerpt};
use crate::trace::{Conversation, Ending, Provenance, Turn};

static COMPLETION: LazyLock<Arc<CheckInfo>> = LazyLock::new(|| CheckInfo::built_in(TURN_COMPLETED));

/// Scores a conversation. `planned` are the ids of its session's cases, of which it may not have reached all.
///
/// Turns that belong to no case, as in a log, count as one case with the conversation's name.
pub fn score(rubric: &Rubric, rulings: &Rulings, mut conversation: Conversation, planned: &[&str]) -> Vec<TrialResult> {
    add_picks(rubric, &mut conversation);
    let decider = Decider::new(rubric, rulings, &conversation);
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
        let result = decider.case(id, turns);
        // A trial that the run stopped in counts only if it has already broken a critical check.
        if decider.is_finished(turns) || result.checks.iter().any(CheckResult::is_violation) {
            results.push(result);
        }
    }
    let unreached = planned.iter().skip_while(|id| cases.contains_key(&(**id, 0)));
    results.extend(unreached.filter_map(|id| decider.unreached(id)));
    results
}

/// What one check says of the last turn. The picks have been added; one that is missing leaves the check undecided.
pub fn judge_last_turn(rubric: &Rubric, conversation: &Conversation, check: &Check) -> Finding {
    let rulings = Rulings::default();
    let decider = Decider::new(rubric, &rulings, conversation);
    let Some(scene) = Scene::new(conversation, conversation.turns.len().saturating_sub(1), &rubric.records) else {
        return Finding::gravest([]);
    };
    let own = rubric.checks_of(scene.turn.start.case.as_deref().unwrap_or_default());
    decider
        .missing_pick(check, &scene)
        .map_or_else(|| decider.decide(check, &scene, own), |missing| Finding::skipped(missing.reason))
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
            let values = &mut conversation.turns[index].start.values;
            values.extend(fields.map(|(field, value)| (format!("{name}.{field}"), value)));
        }
    }
}

impl Decider<'_> {
    fn is_finished(&self, turns: &[usize]) -> bool {
        let last = turns.last().and_then(|&index| self.conversation.turns.get(index));
        self.conversation.provenance == Provenance::Log
            || last.is_some_and(|turn| {
                turn.ending.as_ref().is_some_and(|ending| !turn.start.lead_in || *ending != Ending::Answered)
            })
    }

    fn case(&self, id: &str, turns: &[usize]) -> TrialResult {
        let scenes: Vec<Scene<'_>> =
            turns.iter().filter_map(|&index| Scene::new(self.conversation, index, &self.rubric.records)).collect();
        let is_named = scenes.first().is_some_and(|scene| scene.turn.start.case.is_some());
        let own = if is_named { self.rubric.checks_of(id) } else { &[] };
        let last = scenes.last();

        let mut checks = Vec::from_iter(last.and_then(completion).map(|it| CheckResult::new(&COMPLETION, false, it)));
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
        result.effort = scenes.iter().map(|scene| Effort::of(scene.turn)).sum();
        result
    }

    /// A case that an earlier turn cut off. None if the run was only stopped before it.
    fn unreached(&self, id: &str) -> Option<TrialResult> {
        let last = self.conversation.turns.last()?;
        let (verdict, reason) = break_off(last.ending.as_ref()?)?;
        let reason = reasons::cut_off(last.start.case.as_deref().unwrap_or_default(), reason);
        let blame = (verdict == Verdict::Fail).then(|| CheckResult::new(&COMPLETION, false, Finding::fail(&reason)));
        let skipped = CheckResult::all_skipped(self.rubric, id, &reason);
        Some(TrialResult::new(id, &self.conversation.key, blame.into_iter().chain(skipped).collect()))
    }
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
    let Some(last) = scene.turn.steps.last().filter(|_| verdict == Verdict::Fail) else { return Some(finding) };
    let (step, at) = (scene.turn.steps.len() - 1, |part| Spot { turn: scene.index, part });
    Some(match last.calls.first() {
        Some(call) => finding.offence(at(Part::Arguments { step, call: 0 }), &call.arguments.to_string(), None),
        None if last.reply.text.trim().is_empty() => finding,
        None => finding.offence(at(Part::Message { step }), &last.reply.text, None),
    })
}
