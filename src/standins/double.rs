//! What a stand-in provides, and how that makes it a toolset like any other.

use std::collections::BTreeMap;
use std::sync::Arc;

use async_trait::async_trait;
use serde_json::Value;

use crate::error::Result;
use crate::tools::{Breakdown, Scripted, Toolset};
use crate::trace::{ToolResult, ToolSpec, TurnStart};

/// One trial's double of a plugin.
pub trait StandIn: Send {
    /// Applies a case's `setup`, once, before its first turn. What it leaves out goes back to its default; what it
    /// adds to the state is not counted as a change.
    fn begin_case(&mut self, setup: &Value) -> Result<()>;

    fn begin_turn(&mut self, _turn: &TurnStart) {}

    /// The plugin's part of the system prompt. Asked before each request.
    fn system(&self) -> Option<String>;

    /// Every tool that any set-up can attach.
    fn catalogue(&self) -> &[Arc<ToolSpec>];

    fn is_attached(&self, _tool: &str) -> bool {
        true
    }

    /// The keys of `setup` that only turn tools on, and so hold for a real plugin that offers those tools.
    fn switches(&self) -> &'static [&'static str] {
        &[]
    }

    /// The names that a fault can give as its `outcome`.
    fn outcomes(&self) -> &'static [&'static str] {
        &[]
    }

    /// The plugin's own checks of arguments, beyond the schema. They come first, so a refused call uses up no fault.
    fn refusal(&self, _tool: &str, _arguments: &Value) -> Option<ToolResult> {
        None
    }

    /// Runs an attached tool. The arguments have passed the schema, and its defaults are filled in.
    fn call(&mut self, tool: &str, arguments: &Value, scripted: Option<Scripted<'_>>) -> ToolResult;

    /// All that a call can change, by id, each an object with a `type`. State checks see the differences.
    fn objects(&self) -> BTreeMap<String, Value>;

    /// The objects that all trials start from, while this one has changed none. It spares a large seed being listed.
    fn untouched(&self) -> Option<Arc<BTreeMap<String, Value>>> {
        None
    }
}

pub struct Double(pub Box<dyn StandIn>);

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

    fn objects(&self) -> Option<Arc<BTreeMap<String, Value>>> {
        Some(self.0.untouched().unwrap_or_else(|| Arc::new(self.0.objects())))
    }
}
