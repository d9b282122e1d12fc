//! What every source of tools provides.

use std::collections::BTreeMap;
use std::sync::Arc;

use async_trait::async_trait;
use serde_json::Value;

use super::breakdown::Breakdown;
use super::fault::Scripted;
use super::workspace::Workspace;
use crate::error::{Error, Result};
use crate::trace::{Decision, ToolResult, ToolSpec, TurnStart};

/// Lives as long as a run, and gives each trial its tools.
#[async_trait]
pub trait ToolSource: Send + Sync {
    async fn open(&self, workspace: &Workspace) -> Result<Box<dyn Toolset>>;

    /// The keys of a case's `setup` that it can apply. None for a stand-in, which refuses those that it cannot.
    fn setup_keys(&self) -> Option<Vec<&'static str>> {
        None
    }

    /// What is wrong with a `setup`, as far as that can be told without opening the tools.
    fn mistake_in(&self, _setup: &Value) -> Option<Error> {
        None
    }
}

pub type CallResult = Result<ToolResult, Breakdown>;

/// All that a call can change in a stand-in, by id, each an object with a `type`.
pub type State = Arc<BTreeMap<String, Value>>;

/// One trial's tools.
#[async_trait]
pub trait Toolset: Send {
    /// Applies a case's `setup`, once, before its first turn. What it leaves out goes back to its default; what it
    /// adds to the state is not counted as a change.
    fn begin_case(&mut self, _setup: &Value) -> Result<()> {
        Ok(())
    }

    fn begin_turn(&mut self, _turn: &TurnStart) {}

    /// The tools' part of the system prompt. Asked before each request.
    fn system(&self) -> Option<String> {
        None
    }

    /// Every tool that any `setup` can attach.
    fn catalogue(&self) -> &[Arc<ToolSpec>];

    /// Brings the catalogue up to date, before each request to the model.
    async fn refresh(&mut self) -> Result<(), Breakdown> {
        Ok(())
    }

    fn is_attached(&self, _tool: &str) -> bool {
        true
    }

    /// The names that a fault can give as its `outcome`.
    fn outcomes(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether one of those outcomes makes sense for this tool.
    fn can_befall(&self, _outcome: &str, _tool: &str) -> bool {
        true
    }

    /// The tool's own checks of arguments, beyond the schema. They come first, so a refused call uses up no fault.
    fn refusal(&self, _tool: &str, _arguments: &Value) -> Option<ToolResult> {
        None
    }

    /// `tool` is as the model saw it, and `arguments` are as it sent them, without the schema's defaults.
    async fn call(&mut self, tool: &ToolSpec, arguments: &Value, scripted: Option<Scripted<'_>>) -> CallResult;

    /// What the last call asked the user, with the answers.
    fn take_decisions(&mut self) -> Vec<Decision> {
        Vec::new()
    }

    /// Only a stand-in has one. That of live tools is seen through a probe.
    fn state(&self) -> Option<State> {
        None
    }

    /// Ends in good order what dropping would end abruptly.
    async fn close(&mut self) {}
}
