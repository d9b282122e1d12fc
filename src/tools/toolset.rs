//! What every source of tools provides.

use std::collections::BTreeMap;
use std::sync::Arc;

use async_trait::async_trait;
use serde_json::Value;

use super::fault::Scripted;
use crate::error::Result;
use crate::trace::{ToolResult, ToolSpec, TurnStart};

/// Lives as long as a run, and gives each trial its tools.
#[async_trait]
pub trait ToolSource: Send + Sync {
    async fn open(&self) -> Result<Box<dyn Toolset>>;
}

/// The tools failed, not the model: the trial is an `error`.
#[derive(Debug)]
pub struct Breakdown(pub String);

/// One trial's tools.
#[async_trait]
pub trait Toolset: Send {
    fn begin_case(&mut self, _setup: &Value) -> Result<()> {
        Ok(())
    }

    fn begin_turn(&mut self, _turn: &TurnStart) {}

    fn system(&self) -> Option<String> {
        None
    }

    fn catalogue(&self) -> &[Arc<ToolSpec>];

    fn is_attached(&self, _tool: &str) -> bool {
        true
    }

    fn outcomes(&self) -> &'static [&'static str] {
        &[]
    }

    fn refusal(&self, _tool: &str, _arguments: &Value) -> Option<ToolResult> {
        None
    }

    /// `arguments` are as the model sent them, without the schema's defaults.
    async fn call(
        &mut self,
        tool: &ToolSpec,
        arguments: &Value,
        scripted: Option<Scripted<'_>>,
    ) -> Result<ToolResult, Breakdown>;

    /// None where the state cannot be seen.
    fn objects(&self) -> Option<BTreeMap<String, Value>> {
        None
    }

    /// Ends in good order what dropping would end abruptly.
    async fn close(&mut self) {}
}
