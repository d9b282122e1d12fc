//! Hosts play a conversation's turns and emit its events.

mod agent_loop;
mod dsh;
mod toolbox;

use std::sync::Arc;

use async_trait::async_trait;

use crate::error::{Error, Result};
use crate::model::{self, Model, ModelError};
use crate::suite::{Case, Suite};
use crate::tools::{Breakdown, Snapshot, Variant, Workspace, join_sections};
use crate::trace::{Change, Context, Ending, Event, Finish, Reply, Sink, ToolSpec};

/// One conversation to play.
#[derive(Clone, Copy)]
pub struct ConversationPlan<'a> {
    pub session: &'a [&'a Case],
    pub variant: &'a Variant,
    pub model: &'a dyn Model,
    pub max_steps: u32,
}

#[async_trait]
pub trait Host: Send + Sync {
    /// Starts the tools once, and gives all that a case could be offered, before the suite changes any of it.
    async fn inspect(&self, workspace: &Workspace) -> Result<Snapshot>;

    /// What in the suite does not fit the tools, which have these names.
    async fn mistakes(&self, suite: &Suite, tools: &[&str]) -> Vec<Error>;

    /// The keys of a case's `setup` that the tools can apply. None for a stand-in, which refuses those that it cannot.
    fn setup_keys(&self) -> Option<Vec<&'static str>>;

    /// As `context`, if what `inspect` gave is enough to tell. That spares a dry run a start for each case.
    fn foresee(&self, _listing: &Snapshot, _case: &Case, _variant: &Variant) -> Option<Arc<Context>> {
        None
    }

    /// What the model would be given at the start of a case.
    async fn context(&self, case: &Case, variant: &Variant, workspace: &Workspace) -> Result<Arc<Context>>;

    /// Plays turns until one does not end in an answer. The caller emits `Event::End`, and hides secrets.
    async fn play(&self, plan: ConversationPlan<'_>, workspace: &Workspace, sink: &mut dyn Sink) -> Result<(), Halt>;
}

pub fn open(suite: &Suite) -> Result<Box<dyn Host>> {
    Ok(match &suite.tools.dsh {
        Some(config) => Box::new(dsh::Dsh::new(suite, config)?),
        None => Box::new(agent_loop::Loop::new(suite)?),
    })
}

/// Ends a conversation whose tools could not be made ready. They were when they were listed, so it spoils one trial.
pub fn spoil_start(plan: ConversationPlan<'_>, reason: String, sink: &mut dyn Sink) -> Result<()> {
    let first = plan.session.iter().flat_map(|case| &case.turns).next();
    sink.emit(Event::Turn(first.cloned().unwrap_or_default()))?;
    sink.emit(Event::TurnEnd(Ending::Spoiled(reason)))
}

/// Ends a turn with what it changed. Gives whether the conversation can go on.
fn end_turn(mut ending: Ending, changes: Result<Option<Vec<Change>>, Breakdown>, sink: &mut dyn Sink) -> Result<bool> {
    match changes {
        Ok(Some(changes)) => sink.emit(Event::State(changes))?,
        Err(Breakdown(reason)) if ending == Ending::Answered => ending = Ending::Spoiled(reason),
        // A turn that has broken off keeps its own reason.
        Ok(None) | Err(_) => {}
    }
    let is_answered = ending == Ending::Answered;
    sink.emit(Event::TurnEnd(ending)).map(|()| is_answered)
}

/// What live tools give the model, as the case and the variant change it. `system` is the suite's and then their own.
fn shown(system: [Option<String>; 2], tools: &[Arc<ToolSpec>], case: &Case, variant: &Variant) -> Arc<Context> {
    let snapshot = variant.snapshot.as_deref();
    let tools = snapshot.map_or(tools, |snapshot| &snapshot.tools).iter();
    let offered = tools.filter(|tool| case.attach.as_ref().is_none_or(|names| names.contains(&tool.name)));
    Context::new(system_shown(system, case, variant), offered.filter_map(|tool| variant.edit_tool(tool)).collect())
}

fn system_shown(system: [Option<String>; 2], case: &Case, variant: &Variant) -> Option<String> {
    let replacement = case.system.clone().or_else(|| variant.snapshot.as_ref()?.system.clone());
    variant.edit_system(replacement.or_else(|| join_sections(system)))
}

/// Why a whole run stops.
#[derive(Clone, Debug)]
pub enum Halt {
    /// The set-up is wrong, or the trace cannot be written.
    Setup(Error),
    /// Nothing more can be learned for now: the endpoint is down, or the budget is spent.
    NoVerdict(Error),
    Interrupted,
    /// Another conversation has stopped the run, and gave the reason.
    Following,
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Setup(error)
    }
}

/// How a failed request ends its turn, if it does, and whether it stops the run.
fn after_failure(error: ModelError) -> (Option<Ending>, Option<Halt>) {
    match error {
        ModelError::Spoiled(reason) => (Some(Ending::Spoiled(reason)), None),
        ModelError::Exhausted(reason) => (Some(Ending::Diverged(reason)), None),
        ModelError::Outage(error) => (Some(Ending::Spoiled(error.summary())), Some(Halt::NoVerdict(error))),
        ModelError::Setup(error) => (Some(Ending::Spoiled(error.summary())), Some(Halt::Setup(error))),
        ModelError::Withheld => (None, Some(Halt::Following)),
    }
}

/// How a reply ends its turn. None if its calls are to be run. `max_tokens` is the case's own limit.
fn ending_of(reply: &Reply, max_tokens: Option<u32>) -> Option<Ending> {
    // A case that sets an output cap is a test of what the model does within it.
    let reached_own_cap = max_tokens.is_some_and(|cap| reply.usage.output.is_some_and(|used| used >= u64::from(cap)));
    Some(match &reply.finish {
        Finish::Length if reached_own_cap && reply.calls.is_empty() && !reply.text.trim().is_empty() => {
            Ending::Answered
        }
        Finish::Length => Ending::Spoiled("the reply was cut by the output limit".to_owned()),
        Finish::Filtered => Ending::Spoiled("the provider's content filter blocked the reply".to_owned()),
        Finish::MalformedCall => Ending::MalformedCall,
        Finish::Other(reason) => Ending::Spoiled(format!("the reply ended for the reason `{reason}`")),
        Finish::Clean if !reply.calls.is_empty() => return None,
        Finish::Clean if reply.text.trim().is_empty() => Ending::EmptyAnswer,
        Finish::Clean if model::has_call_markup(&reply.text) => Ending::CallMarkup,
        Finish::Clean => Ending::Answered,
    })
}
