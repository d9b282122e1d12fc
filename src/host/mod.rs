//! Hosts play a conversation's turns and emit its events.

mod agent_loop;
mod dialogue;
mod dsh;
mod toolbox;

use std::sync::Arc;

use async_trait::async_trait;

pub use dialogue::spoil_start;

use self::dialogue::{Dialogue, Player};
use crate::error::{Error, Result};
use crate::model::Model;
use crate::suite::{Case, Suite};
use crate::tools::{Snapshot, Variant, Workspace, join_sections};
use crate::trace::{Context, Sink, ToolSpec};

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

    /// Starts the tools for one conversation.
    async fn start<'a>(&'a self, workspace: &Workspace) -> Result<Box<dyn Dialogue + 'a>>;
}

pub fn open(suite: &Suite) -> Result<Box<dyn Host>> {
    Ok(match &suite.tools.dsh {
        Some(config) => Box::new(dsh::Dsh::new(suite, config)?),
        None => Box::new(agent_loop::Loop::new(suite)?),
    })
}

/// Plays turns until one does not end in an answer. The caller emits `Event::End`, and hides secrets.
pub async fn play(
    host: &dyn Host,
    plan: ConversationPlan<'_>,
    workspace: &Workspace,
    sink: &mut dyn Sink,
) -> Result<(), Halt> {
    let mut dialogue = match host.start(workspace).await {
        Ok(dialogue) => dialogue,
        Err(error) => return spoil_start(plan, error.summary(), sink),
    };
    let played = Player::new(plan, workspace.probe(), sink).play(dialogue.as_mut()).await;
    dialogue.close().await;
    played
}

/// What the tools give the model, as the case and the variant change it. `system` is the suite's and then their own.
fn shown(
    system: [Option<String>; 2],
    tools: &[Arc<ToolSpec>],
    detached: &[&str],
    case: &Case,
    variant: &Variant,
) -> Arc<Context> {
    let tools = variant.snapshot.as_ref().map_or(tools, |snapshot| &snapshot.tools).iter();
    let attached = tools.filter(|tool| !detached.contains(&tool.name.as_str()));
    let offered = attached.filter(|tool| case.attach.as_ref().is_none_or(|names| names.contains(&tool.name)));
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
