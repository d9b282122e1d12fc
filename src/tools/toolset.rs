//! What every source of tools provides.

use std::collections::BTreeMap;
use std::sync::Arc;

use async_trait::async_trait;
use serde_json::Value;

use super::standin::{Scripted, StandIn, StandInName};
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

/// One trial's tools. `StandIn` says what each method is for.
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

#[async_trait]
impl ToolSource for StandInName {
    async fn open(&self) -> Result<Box<dyn Toolset>> {
        Ok(Box::new(Double(StandInName::open(*self)?)))
    }
}

struct Double(Box<dyn StandIn>);

impl Double {
    /// The arguments as the stand-in takes them. A snapshot or a variant may have shown the model another schema.
    fn understand(&self, tool: &str, arguments: &Value) -> Result<Value, Breakdown> {
        let spec = self.0.catalogue().iter().find(|spec| spec.name == tool);
        let spec = spec.ok_or_else(|| Breakdown(format!("the stand-in has no tool `{tool}`")))?;
        match spec.schema().ok().and_then(|schema| schema.violations(arguments).into_iter().next()) {
            Some(violation) => {
                Err(Breakdown(format!("the stand-in's `{tool}` does not take these arguments: {violation}")))
            }
            None => Ok(spec.with_defaults(arguments)),
        }
    }
}

#[async_trait]
impl Toolset for Double {
    fn begin_case(&mut self, setup: &Value) -> Result<()> {
        self.0.begin_case(setup)
    }

    fn begin_turn(&mut self, turn: &TurnStart) {
        self.0.begin_turn(turn);
    }

    fn system(&self) -> Option<String> {
        self.0.system()
    }

    fn catalogue(&self) -> &[Arc<ToolSpec>] {
        self.0.catalogue()
    }

    fn is_attached(&self, tool: &str) -> bool {
        self.0.is_attached(tool)
    }

    fn outcomes(&self) -> &'static [&'static str] {
        self.0.outcomes()
    }

    fn refusal(&self, tool: &str, arguments: &Value) -> Option<ToolResult> {
        self.0.refusal(tool, &self.understand(tool, arguments).ok()?)
    }

    async fn call(
        &mut self,
        tool: &ToolSpec,
        arguments: &Value,
        scripted: Option<Scripted<'_>>,
    ) -> Result<ToolResult, Breakdown> {
        let arguments = self.understand(&tool.name, &tool.with_defaults(arguments))?;
        Ok(self.0.call(&tool.name, &arguments, scripted))
    }

    fn objects(&self) -> Option<BTreeMap<String, Value>> {
        Some(self.0.objects())
    }
}
