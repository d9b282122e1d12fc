//! Stateful doubles of plugins. Their clocks and ids are seeded, so the same calls give the same results.

mod cherry;
mod double;
pub mod memory;
mod sidechat;
mod zotero;

use std::sync::Arc;

use async_trait::async_trait;
use serde::de::DeserializeOwned;
use serde_json::Value;

use self::double::{Double, StandIn};
use crate::error::{Error, Result, SourceFile};
use crate::input::parse_yaml;
use crate::tools::{Effect, Scripted, StandInName, ToolSource, Toolset, Workspace};

#[async_trait]
impl ToolSource for StandInName {
    async fn open(&self, _: &Workspace) -> Result<Box<dyn Toolset>> {
        Ok(Box::new(Double(match self {
            Self::Zotero => zotero::open()?,
            Self::Cherry => cherry::open()?,
            Self::Sidechat => sidechat::open()?,
            Self::Memory => memory::open()?,
        })))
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
