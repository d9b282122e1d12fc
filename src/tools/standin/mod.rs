//! Stateful doubles of plugins. Their clocks and ids are seeded, so the same calls give the same results.

mod cherry;
pub mod memory;
mod sidechat;
mod zotero;

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{Error, Result, SourceFile};
use crate::input::parse_yaml;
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
}

/// A fault that the stand-in words itself.
#[derive(Clone, Copy, Debug)]
pub struct Scripted<'a> {
    /// One of `StandIn::outcomes`.
    pub outcome: &'a str,
    /// None leaves it to the outcome.
    pub effect: Option<Effect>,
}

/// Whether a write lands although a fault answers for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    None,
    Applied,
}

/// The stand-ins that are built in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum StandInName {
    Zotero,
    Cherry,
    Sidechat,
    Memory,
}

impl StandInName {
    pub fn open(self) -> Result<Box<dyn StandIn>> {
        match self {
            Self::Zotero => zotero::open(),
            Self::Cherry => cherry::open(),
            Self::Sidechat => sidechat::open(),
            Self::Memory => memory::open(),
        }
    }
}

/// Parses one of a stand-in's data files. Keep the result in a `LazyLock`: every trial needs it.
fn data<T: DeserializeOwned>(name: &str, text: &str) -> Result<T> {
    parse_yaml(&Arc::new(SourceFile { name: name.to_owned(), text: text.to_owned() }))
}

/// Reads a case's `setup`, which is always an object, into a stand-in's own type.
fn read_setup<T: DeserializeOwned>(setup: &Value) -> Result<T> {
    serde_path_to_error::deserialize(setup)
        .map_err(|error| Error::from_serde(&error.inner().to_string()).within(format!("`setup.{}`", error.path())))
}
