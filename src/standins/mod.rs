//! Stateful doubles of plugins. Their clocks and ids are seeded, so the same calls give the same results.

mod cherry;
mod double;
pub mod memory;
mod sidechat;
mod zotero;

use std::sync::Arc;

use async_trait::async_trait;
use serde::de::DeserializeOwned;

use self::double::{Double, StandIn};
use crate::error::{Result, SourceFile};
use crate::input::parse_yaml;
use crate::tools::{Effect, Scripted, StandInName, ToolSource, Toolset, Workspace, read_setup};

#[async_trait]
impl ToolSource for StandInName {
    async fn open(&self, _: &Workspace) -> Result<Box<dyn Toolset>> {
        Ok(Box::new(Double(open(*self)?)))
    }
}

fn open(name: StandInName) -> Result<Box<dyn StandIn>> {
    match name {
        StandInName::Zotero => zotero::open(),
        StandInName::Cherry => cherry::open(),
        StandInName::Sidechat => sidechat::open(),
        StandInName::Memory => memory::open(),
    }
}

/// The tools that a key of `setup` turns on. None if the key does anything else.
pub fn switched_by(name: StandInName, key: &str) -> Option<Vec<String>> {
    let mut standin = open(name).ok().filter(|standin| standin.switches().contains(&key))?;
    let mut off: Vec<String> = standin.catalogue().iter().map(|tool| tool.name.clone()).collect();
    off.retain(|tool| !standin.is_attached(tool));
    standin.begin_case(&serde_json::json!({ key: true })).ok()?;
    Some(off.into_iter().filter(|tool| standin.is_attached(tool)).collect())
}

/// Parses one of a stand-in's data files. Keep the result in a `LazyLock`: every trial needs it.
fn data<T: DeserializeOwned>(name: &str, text: &str) -> Result<T> {
    parse_yaml(&Arc::new(SourceFile { name: name.to_owned(), text: text.to_owned() }))
}
