//! The tools of a live MCP server. `docs/mcp.md` is the manual.

mod config;
mod connection;
mod content;
mod names;

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use serde_json::Value;
use tokio::sync::Mutex;

use super::Scripted;
use super::{Breakdown, ToolSource, Toolset};
use crate::error::{Error, Result};
use crate::input::{Located, Names, Origin};
use crate::trace::{ToolResult, ToolSpec};
use config::Server;
use connection::Connection;

pub use config::McpConfig;

pub struct Mcp {
    server: Located<Server>,
    deadline: Duration,
    allow: Names,
    /// None if each trial gets a server of its own.
    shared: Option<Mutex<Option<Arc<Connection>>>>,
}

impl Mcp {
    pub fn new(config: &Located<McpConfig>, allow: &Names, written_in: &Origin) -> Result<Self> {
        let server = config.server(written_in).map_err(|error| error.at(&config.place))?;
        Ok(Self {
            server: Located { value: server, place: config.place.clone() },
            deadline: config.deadline(),
            allow: allow.clone(),
            shared: config.shared.then(Mutex::default),
        })
    }

    async fn connect(&self) -> Result<Arc<Connection>> {
        let opened = Connection::open(&self.server, self.deadline).await;
        let connection = opened.map_err(|error| error.at(&self.server.place))?;
        let names: Vec<&str> = connection.tools.iter().map(|tool| tool.name.as_str()).collect();
        Error::all(self.allow.unknown("tool", &names))?;
        Ok(Arc::new(connection))
    }
}

#[async_trait]
impl ToolSource for Mcp {
    async fn open(&self) -> Result<Box<dyn Toolset>> {
        let connection = match &self.shared {
            None => self.connect().await?,
            Some(shared) => {
                let mut shared = shared.lock().await;
                let alive = shared.take().filter(|connection| !connection.is_broken());
                let connection = if let Some(alive) = alive { alive } else { self.connect().await? };
                shared.insert(connection).clone()
            }
        };
        Ok(Box::new(Session { connection: Some(connection), allow: self.allow.clone() }))
    }
}

struct Session {
    /// None once it is closed.
    connection: Option<Arc<Connection>>,
    allow: Names,
}

#[async_trait]
impl Toolset for Session {
    fn system(&self) -> Option<String> {
        self.connection.as_ref()?.instructions.clone()
    }

    fn catalogue(&self) -> &[Arc<ToolSpec>] {
        self.connection.as_ref().map_or(&[], |connection| &connection.tools)
    }

    async fn call(
        &mut self,
        tool: &ToolSpec,
        arguments: &Value,
        _: Option<Scripted<'_>>,
    ) -> Result<ToolResult, Breakdown> {
        let missing = || Breakdown(format!("the MCP server has no tool `{}`", tool.name));
        let connection = self.connection.as_ref().ok_or_else(missing)?;
        // Only the server's word counts. `tool` may come from a snapshot.
        let mut served = connection.tools.iter().zip(&connection.own_names);
        let (served, own_name) = served.find(|(served, _)| served.name == tool.name).ok_or_else(missing)?;
        if !(served.read_only || self.allow.contains(&served.name)) {
            return Err(Breakdown(format!(
                "`{}` was not run, since it may change real things; list it under `tools.allow`, or script a fault",
                tool.name
            )));
        }
        connection.call(own_name, arguments).await
    }

    async fn close(&mut self) {
        if let Some(own) = self.connection.take().and_then(Arc::into_inner) {
            own.close().await;
        }
    }
}
