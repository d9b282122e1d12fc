//! Events put together: a conversation of turns, a turn of steps, a step of one reply and its calls.

use std::sync::Arc;

use serde_json::Value;

use super::{Change, Context, Decision, Ending, Event, Key, Reply, Speaker, ToolCall, ToolResult, ToolSpec, TurnStart};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Provenance {
    /// One of our own runs.
    #[default]
    Run,
    /// A log from elsewhere, which may end anywhere.
    Log,
}

#[derive(Clone, Debug, Default)]
pub struct Conversation {
    pub key: Key,
    pub provenance: Provenance,
    pub turns: Vec<Turn>,
    /// False if the run was stopped in the middle of it.
    pub ended: bool,
    context: Option<Arc<Context>>,
    injected: Vec<String>,
    /// How many of the last step's first calls have their results. Most come in order, and need no search.
    answered: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Turn {
    pub start: TurnStart,
    pub steps: Vec<Step>,
    pub decisions: Vec<Decision>,
    /// The output, where the prompt was a slash command.
    pub command: Option<String>,
    /// None where the tools have no state that the trace could hold.
    pub changes: Option<Vec<Change>>,
    /// None in a log from elsewhere, and in a turn that was interrupted.
    pub ending: Option<Ending>,
}

#[derive(Clone, Debug, Default)]
pub struct Step {
    /// None where a log does not hold it.
    pub context: Option<Arc<Context>>,
    /// Messages of the host or a plugin that arrived just before this reply.
    pub injected: Vec<String>,
    pub reply: Reply,
    /// The reply's calls, then those that they dispatched. All were sent before the model saw any of their results.
    pub calls: Vec<Call>,
}

#[derive(Clone, Debug, Default)]
pub struct Call {
    pub id: String,
    pub name: String,
    /// Arguments that are not JSON are kept as a string.
    pub arguments: Value,
    /// None if the call never ran or the log ends first.
    pub result: Option<ToolResult>,
}

impl From<&ToolCall> for Call {
    fn from(call: &ToolCall) -> Self {
        let arguments = call.parse_arguments().unwrap_or_else(|_| call.arguments.as_str().into());
        Self { id: call.id.clone(), name: call.name.clone(), arguments, result: None }
    }
}

impl Conversation {
    pub fn new(key: Key, provenance: Provenance) -> Self {
        Self { key, provenance, ..Self::default() }
    }

    pub fn push(&mut self, event: Event) {
        match event {
            Event::Context(context) => self.context = Some(context),
            Event::Turn(start) => self.turns.push(Turn { start, ..Turn::default() }),
            Event::Injected(text) => self.injected.push(text),
            Event::Reply(reply) => {
                let calls = reply.calls.iter().map(Call::from).collect();
                let step =
                    Step { context: self.context.clone(), injected: std::mem::take(&mut self.injected), reply, calls };
                self.edit_turn(|turn| turn.steps.push(step));
                self.answered = 0;
            }
            Event::Dispatch(call) => self.edit_turn(|turn| {
                if let Some(step) = turn.steps.last_mut() {
                    step.calls.push(Call::from(&call));
                }
            }),
            Event::Decision(decision) => self.edit_turn(|turn| turn.decisions.push(decision)),
            Event::Result { call, result } => self.answer(&call, result),
            Event::Command(output) => self.edit_turn(|turn| turn.command = Some(output)),
            Event::State(changes) => self.edit_turn(|turn| turn.changes = Some(changes)),
            Event::TurnEnd(ending) => self.edit_turn(|turn| turn.ending = Some(ending)),
            Event::End => self.ended = true,
        }
    }

    fn answer(&mut self, id: &str, result: ToolResult) {
        let mut steps = self.turns.iter_mut().rev().flat_map(|turn| turn.steps.iter_mut().rev());
        let Some(last) = steps.next() else { return };
        let rest = last.calls.get(self.answered..).unwrap_or_default();
        self.answered += rest.iter().take_while(|call| call.result.is_some()).count();
        let open = last.calls.get_mut(self.answered..).unwrap_or_default();
        let mut calls = open.iter_mut().chain(steps.flat_map(|step| &mut step.calls));
        if let Some(call) = calls.find(|call| call.id == id && call.result.is_none()) {
            call.result = Some(result);
        }
    }

    /// A log may begin without a human message: its first turn then has no prompt.
    fn edit_turn(&mut self, edit: impl FnOnce(&mut Turn)) {
        if self.turns.is_empty() {
            self.push(Event::Turn(TurnStart { speaker: Speaker::Plugin, ..TurnStart::default() }));
        }
        if let Some(turn) = self.turns.last_mut() {
            edit(turn);
        }
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.turns.iter().flat_map(|turn| &turn.steps)
    }

    /// Only a stand-in records its state without being live. Runs from before there were probes mark no turn as live.
    pub fn has_standin(&self) -> bool {
        self.turns.first().is_some_and(|turn| turn.changes.is_some() && !turn.start.live)
    }

    /// Why the conversation was spoiled through no fault of the model, if it was.
    pub fn spoiled(&self) -> Option<&str> {
        self.turns.iter().find_map(|turn| match &turn.ending {
            Some(Ending::Spoiled(reason)) => Some(reason.as_str()),
            _ => None,
        })
    }
}

impl Turn {
    /// The final message, if the turn came to one. A slash command that asks no model answers with its output.
    pub fn answer(&self) -> Option<&str> {
        let Some(last) = self.steps.last() else { return self.command.as_deref() };
        last.calls.is_empty().then_some(last.reply.text.as_str())
    }

    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        self.steps.iter().flat_map(|step| &step.calls)
    }
}

impl Step {
    /// The called tool as the model saw it. None where a log holds no schemas.
    pub fn tool(&self, call: &Call) -> Option<&ToolSpec> {
        self.context.as_ref()?.tool(&call.name)
    }
}
