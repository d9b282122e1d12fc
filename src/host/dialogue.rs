//! What is the same in every host's conversation: the order of turns, asking the model, and how a turn ends.

use std::sync::Arc;

use async_trait::async_trait;
use serde_json::{Map, Value};

use super::{ConversationPlan, Halt};
use crate::error::{Error, Result};
use crate::model::{self, Message, ModelError, Request};
use crate::suite::Case;
use crate::tools::{Breakdown, CallResult, Probe};
use crate::trace::{Change, Context, Ending, Event, Finish, Reply, Sink, TurnStart};

/// A host's own part of one conversation.
#[async_trait]
pub trait Dialogue: Send {
    fn begin_case(&mut self, _case: &Case) -> Result<()> {
        Ok(())
    }

    /// Plays one turn up to its answer.
    async fn turn(&mut self, case: &Case, start: &TurnStart, player: &mut Player<'_>) -> Result<(), Stop>;

    /// Calls the probe's tool, outside the conversation.
    async fn probe(&mut self, tool: &str, arguments: Value) -> CallResult;

    /// What a stand-in has changed since the case began or this was last asked.
    fn changes(&mut self) -> Option<Vec<Change>> {
        None
    }

    async fn close(self: Box<Self>);
}

/// What cuts a turn short.
pub enum Stop {
    Ended(Ending),
    Model(ModelError),
    Setup(Error),
}

impl From<Breakdown> for Stop {
    fn from(Breakdown(reason): Breakdown) -> Self {
        Self::Ended(Ending::Spoiled(reason))
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Setup(error)
    }
}

/// Leads a dialogue through its turns, and is its way to the model and to the trace.
pub struct Player<'a> {
    pub plan: ConversationPlan<'a>,
    pub sink: &'a mut dyn Sink,
    probe: Option<Probe<'a>>,
    /// The id of the last context that the trace was told of.
    context: String,
}

impl<'a> Player<'a> {
    pub fn new(plan: ConversationPlan<'a>, probe: Option<Probe<'a>>, sink: &'a mut dyn Sink) -> Self {
        Self { plan, sink, probe, context: String::new() }
    }

    /// Plays turns until one does not end in an answer.
    pub async fn play(mut self, dialogue: &mut dyn Dialogue) -> Result<(), Halt> {
        if let Err(Breakdown(reason)) = self.changes(dialogue).await {
            return spoil_start(self.plan, reason, self.sink);
        }
        for case in self.plan.session {
            dialogue.begin_case(case)?;
            for start in &case.turns {
                self.sink.emit(Event::Turn(start.clone()))?;
                let (mut ending, halt) = conclude(dialogue.turn(case, start, &mut self).await)?;
                match self.changes(dialogue).await {
                    Ok(Some(changes)) => self.sink.emit(Event::State(changes))?,
                    Err(Breakdown(reason)) if ending == Ending::Answered => ending = Ending::Spoiled(reason),
                    // A turn that has broken off keeps its own reason.
                    Ok(None) | Err(_) => {}
                }
                self.sink.emit(Event::TurnEnd(ending.clone()))?;
                if ending != Ending::Answered {
                    return halt.map_or(Ok(()), Err);
                }
            }
        }
        Ok(())
    }

    /// What has changed since this was last asked. None where the state cannot be seen.
    async fn changes(&mut self, dialogue: &mut dyn Dialogue) -> Result<Option<Vec<Change>>, Breakdown> {
        let Some(probe) = &mut self.probe else { return Ok(dialogue.changes()) };
        let Some((tool, arguments)) = probe.tool() else { return probe.run().await.map(Some) };
        probe.read(&dialogue.probe(tool, arguments).await?).map(Some)
    }

    /// The model's reply, if it is an answer or has calls to run.
    pub async fn ask(
        &mut self,
        turn: &TurnStart,
        context: &Arc<Context>,
        history: &[Message],
        messages_body: Option<&Map<String, Value>>,
    ) -> Result<Reply, Stop> {
        if self.context != context.id {
            self.sink.emit(Event::Context(context.clone()))?;
            self.context.clone_from(&context.id);
        }
        let request = Request { context, history, max_tokens: turn.max_tokens, messages_body };
        let reply = self.plan.model.reply(request).await.map_err(Stop::Model)?;
        self.sink.emit(Event::Reply(reply.clone()))?;
        bad_ending(&reply, turn.max_tokens).map_or(Ok(reply), |ending| Err(Stop::Ended(ending)))
    }
}

/// Ends a conversation whose tools could not be made ready. They were when they were listed, so it spoils one trial.
pub fn spoil_start(plan: ConversationPlan<'_>, reason: String, sink: &mut dyn Sink) -> Result<(), Halt> {
    let first = plan.session.iter().flat_map(|case| &case.turns).next();
    sink.emit(Event::Turn(first.cloned().unwrap_or_default()))?;
    Ok(sink.emit(Event::TurnEnd(Ending::Spoiled(reason)))?)
}

/// How a turn ends, and whether the run stops after it. An error stops the run with the turn left open.
fn conclude(played: Result<(), Stop>) -> Result<(Ending, Option<Halt>), Halt> {
    let error = match played {
        Ok(()) => return Ok((Ending::Answered, None)),
        Err(Stop::Ended(ending)) => return Ok((ending, None)),
        Err(Stop::Setup(error)) => return Err(Halt::Setup(error)),
        Err(Stop::Model(error)) => error,
    };
    match error {
        ModelError::Spoiled(reason) => Ok((Ending::Spoiled(reason), None)),
        ModelError::Exhausted(reason) => Ok((Ending::Diverged(reason), None)),
        ModelError::Outage(error) => Ok((Ending::Spoiled(error.summary()), Some(Halt::NoVerdict(error)))),
        ModelError::Setup(error) => Ok((Ending::Spoiled(error.summary()), Some(Halt::Setup(error)))),
        ModelError::Withheld => Err(Halt::Following),
    }
}

/// None for an answer, and for calls that are to be run. `max_tokens` is the case's own limit.
fn bad_ending(reply: &Reply, max_tokens: Option<u32>) -> Option<Ending> {
    // A case that sets an output cap is a test of what the model does within it.
    let reached_own_cap = max_tokens.is_some_and(|cap| reply.usage.output.is_some_and(|used| used >= u64::from(cap)));
    Some(match &reply.finish {
        Finish::Length if reached_own_cap && reply.calls.is_empty() && !reply.text.trim().is_empty() => return None,
        Finish::Length => Ending::Spoiled("the reply was cut by the output limit".to_owned()),
        Finish::Filtered => Ending::Spoiled("the provider's content filter blocked the reply".to_owned()),
        Finish::MalformedCall => Ending::MalformedCall,
        Finish::Other(reason) => Ending::Spoiled(format!("the reply ended for the reason `{reason}`")),
        Finish::Clean if reply.calls.is_empty() && reply.text.trim().is_empty() => Ending::EmptyAnswer,
        Finish::Clean if reply.calls.is_empty() && model::has_call_markup(&reply.text) => Ending::CallMarkup,
        Finish::Clean => return None,
    })
}
