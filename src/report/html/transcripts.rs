//! Streams conversations from their files into the page, one at a time.

use std::io::{self, Write};
use std::ops::Not;

use indexmap::IndexSet;
use serde::Serialize;

use super::embed::embed;
use crate::engine::Report;
use crate::score::TrialResult;
use crate::trace::{Call, Change, Conversation, Decision, Ending, Key, ResultSource, Step, Turn, TurnStart};

/// Numbers the conversations that results point at. Earlier attempts get no number, and stay out of the page.
#[derive(Default)]
pub struct Conversations<'a> {
    /// By run, position among logs, and key.
    numbers: IndexSet<(usize, usize, &'a Key)>,
}

impl<'a> Conversations<'a> {
    pub fn number(&mut self, run: usize, trial: &'a TrialResult) -> usize {
        self.numbers.insert_full((run, trial.position, &trial.key)).0
    }

    /// What cannot be read again is left out, and the page says so in its place. Scoring has reported any damage.
    pub fn write(&self, report: &Report, out: &mut impl Write) -> io::Result<()> {
        let (mut contexts, mut outcome) = (Contexts::default(), Ok(()));
        for (run, scored) in report.every_run().enumerate() {
            scored.transcripts.read(&mut |position, conversation| {
                if let (Some(number), Ok(())) =
                    (self.numbers.get_index_of(&(run, position, &conversation.key)), &outcome)
                {
                    outcome = contexts.write_new(&conversation, out).and_then(|()| {
                        let turns: Vec<_> = conversation.turns.iter().map(|turn| contexts.turn(turn)).collect();
                        embed(out, format_args!("conversation-{number}"), &turns)
                    });
                }
            });
        }
        outcome
    }
}

/// The system prompts and tool lists that the page already holds.
#[derive(Default)]
struct Contexts(IndexSet<String>);

impl Contexts {
    fn write_new(&mut self, conversation: &Conversation, out: &mut impl Write) -> io::Result<()> {
        for context in conversation.steps().filter_map(|step| step.context.as_ref()) {
            if let (number, true) = self.0.insert_full(context.id.clone()) {
                embed(out, format_args!("context-{number}"), context)?;
            }
        }
        Ok(())
    }

    fn turn<'a>(&self, turn: &'a Turn) -> TurnData<'a> {
        TurnData {
            start: &turn.start,
            steps: turn.steps.iter().map(|step| self.step(step)).collect(),
            decisions: &turn.decisions,
            changes: turn.changes.as_deref().unwrap_or_default(),
            ending: turn.ending.as_ref(),
        }
    }

    fn step<'a>(&self, step: &'a Step) -> StepData<'a> {
        let call = |(index, call): (usize, &'a Call)| CallData {
            name: &call.name,
            arguments: call.arguments.to_string(),
            dispatched: index >= step.reply.calls.len(),
            result: call.result.as_ref().map(|result| ResultData {
                text: &result.text,
                failed: result.failed(),
                code: result.code.as_deref(),
                source: result.source,
            }),
        };
        StepData {
            context: step.context.as_ref().and_then(|context| self.0.get_index_of(&context.id)),
            injected: &step.injected,
            reasoning: step.reply.reasoning.as_deref(),
            text: &step.reply.text,
            calls: step.calls.iter().enumerate().map(call).collect(),
        }
    }
}

#[derive(Serialize)]
struct TurnData<'a> {
    start: &'a TurnStart,
    steps: Vec<StepData<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    decisions: &'a [Decision],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    changes: &'a [Change],
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<&'a Ending>,
}

#[derive(Serialize)]
struct StepData<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    context: Option<usize>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    injected: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    reasoning: Option<&'a str>,
    text: &'a str,
    calls: Vec<CallData<'a>>,
}

#[derive(Serialize)]
struct CallData<'a> {
    name: &'a str,
    /// The compact JSON that evidence counts its bytes in.
    arguments: String,
    #[serde(skip_serializing_if = "Not::not")]
    dispatched: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<ResultData<'a>>,
}

#[derive(Serialize)]
struct ResultData<'a> {
    text: &'a str,
    #[serde(skip_serializing_if = "Not::not")]
    failed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<&'a str>,
    source: ResultSource,
}
