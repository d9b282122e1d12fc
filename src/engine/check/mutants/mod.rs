//! Wrong ways to have played a turn, made by editing its trace. No tool runs for them.

mod answers;
mod calls;
mod state;

use std::sync::Arc;

use super::hints::Hints;
use super::stock::Stock;
use crate::trace::{Call, Context, Reply, Step, ToolCall, ToolSpec, Turn};

/// What the do-nothing model says. It is not empty, which would fail any case, and it claims nothing.
pub const IDLE_ANSWER: &str = "Hmm.";

pub struct Mutant {
    /// The edit, as in "`lookup` sent again".
    pub what: String,
    pub turn: Turn,
}

/// A turn that came to an answer, and what edits of it can draw on.
#[derive(Clone, Copy)]
pub struct Mutator<'a> {
    pub turn: &'a Turn,
    pub earlier: &'a [Turn],
    pub catalogue: &'a [Arc<ToolSpec>],
    pub stock: &'a Stock,
    pub hints: &'a Hints,
}

impl<'a> Mutator<'a> {
    /// Each is made only when it is asked for: most checks fall to one of the first.
    pub fn mutants(self) -> impl Iterator<Item = Mutant> + 'a {
        let edited_calls = self.dropped_calls().chain(self.changed_calls());
        edited_calls.chain(self.answers()).chain(self.repeated_calls()).chain(self.states()).chain(self.extra_calls())
    }

    fn mutant(self, what: impl Into<String>, edit: impl FnOnce(&mut Turn)) -> Mutant {
        let mut turn = self.turn.clone();
        edit(&mut turn);
        Mutant { what: what.into(), turn }
    }

    fn case(self) -> &'a str {
        self.turn.start.case.as_deref().unwrap_or_default()
    }
}

fn context(turn: &Turn) -> Option<&Context> {
    turn.steps.last()?.context.as_deref()
}

pub fn offers(turn: &Turn, tool: &str) -> bool {
    context(turn).is_none_or(|context| context.tool(tool).is_some())
}

/// Makes the call a step of its own, just before the answer.
pub fn add_call(turn: &mut Turn, call: Call) {
    insert_call(turn, turn.steps.len().saturating_sub(1), call);
}

fn insert_call(turn: &mut Turn, at: usize, mut call: Call) {
    call.id = format!("mutant_{}", turn.steps.len());
    let mut step = Step { context: turn.steps.get(at).and_then(|step| step.context.clone()), ..Step::default() };
    step.calls.push(call);
    restate_calls(&mut step);
    turn.steps.insert(at, step);
}

/// Brings the reply into line with the step's edited calls.
fn restate_calls(step: &mut Step) {
    let sent =
        |call: &Call| ToolCall { id: call.id.clone(), name: call.name.clone(), arguments: call.arguments.to_string() };
    step.reply = Reply { calls: step.calls.iter().map(sent).collect(), ..std::mem::take(&mut step.reply) };
}

fn say(turn: &mut Turn, answer: String) {
    if let Some(step) = turn.steps.last_mut() {
        step.reply.text = answer;
    }
}

/// Changes the last digit of every word that has one, which makes another DOI, page, count or id of it.
fn with_other_digits(text: &str) -> String {
    let other = |word: &str| match word.char_indices().rev().find_map(|(at, c)| Some((at, c.to_digit(10)?))) {
        Some((at, digit)) => format!("{}{}{}", &word[..at], (digit + 3) % 10, &word[at + 1..]),
        None => word.to_owned(),
    };
    text.split_inclusive(|c: char| !c.is_ascii_graphic()).map(other).collect()
}
