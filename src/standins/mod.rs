//! Stand-ins: toolsets that imitate plugins. Their clocks and ids are seeded, so the same calls give the same results.

mod cherry;
pub mod memory;
mod sidechat;
mod values;
mod zotero;

use std::sync::Arc;

use async_trait::async_trait;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub use values::units;

use self::values::{merged, name_of};
use crate::error::{Error, Result, SourceFile};
use crate::input::parse_yaml;
use crate::tools::{Breakdown, StandInName, ToolSource, Toolset, Workspace};
use crate::trace::ToolSpec;

#[async_trait]
impl ToolSource for StandInName {
    async fn open(&self, _: &Workspace) -> Result<Box<dyn Toolset>> {
        open(*self)
    }
}

fn open(name: StandInName) -> Result<Box<dyn Toolset>> {
    match name {
        StandInName::Zotero => zotero::open(),
        StandInName::Cherry => cherry::open(),
        StandInName::Sidechat => sidechat::open(),
        StandInName::Memory => memory::open(),
    }
}

/// The tools that a key of `setup` turns on. None if the key does anything else.
pub fn switched_by(name: StandInName, key: &str) -> Option<Vec<String>> {
    let is_switch = name == StandInName::Zotero && zotero::SWITCHES.contains(&key);
    let mut standin = is_switch.then(|| open(name))?.ok()?;
    let mut off: Vec<String> = standin.catalogue().iter().map(|tool| tool.name.clone()).collect();
    off.retain(|tool| !standin.is_attached(tool));
    standin.begin_case(&json!({ key: true })).ok()?;
    Some(off.into_iter().filter(|tool| standin.is_attached(tool)).collect())
}

/// The arguments as a stand-in takes them: past its own schema, and with that schema's defaults. A snapshot or a
/// variant may have shown the model another.
fn understood(tools: &[Arc<ToolSpec>], tool: &str, arguments: &Value) -> Result<Value, Breakdown> {
    let spec = tools.iter().find(|spec| spec.name == tool);
    let spec = spec.ok_or_else(|| Breakdown(format!("the stand-in has no tool `{tool}`")))?;
    match spec.schema().ok().and_then(|schema| schema.violations(arguments).into_iter().next()) {
        Some(violation) => {
            Err(Breakdown(format!("the stand-in's `{tool}` does not take these arguments: {violation}")))
        }
        None => Ok(spec.with_defaults(arguments)),
    }
}

/// Parses one of a stand-in's data files. Keep the result in a `LazyLock`: every trial needs it.
fn data<T: DeserializeOwned>(name: &str, text: &str) -> Result<T> {
    // By way of JSON, because every type that is read straight from YAML adds much to the time of a build.
    let value = parse_yaml(&Arc::new(SourceFile { name: name.to_owned(), text: text.to_owned() }))?;
    serde_json::from_value(value).map_err(|cause| Error::new(cause.to_string()).within(name))
}
