//! The tools of live MCP servers. `docs/mcp.md` is the manual.

mod config;
mod connection;
mod content;
mod http;
mod listed;
mod names;
mod session;
mod user;
mod variables;

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use serde_json::Value;
use tokio::sync::Mutex;

use super::{ToolSource, Toolset, Workspace};
use crate::error::{Error, Place, Result};
use crate::input::{Names, Origin};
use config::Server;
use connection::Connection;
use session::{Link, Session};
use user::{Answer, ELICIT_KEY};

pub use config::McpServers;

pub struct Mcp {
    sources: Vec<Source>,
    allow: Names,
}

struct Source {
    server: Server,
    place: Place,
    prefix: String,
    deadline: Duration,
    /// None if each trial gets a server of its own.
    shared: Option<Mutex<Option<Arc<Connection>>>>,
}

impl Mcp {
    pub fn new(servers: &McpServers, allow: &Names, written_in: &Origin) -> Result<Self> {
        let sources = servers.all().iter().map(|config| {
            Ok(Source {
                server: config.server(written_in).map_err(|error| error.at(&config.place))?,
                place: config.place.clone(),
                prefix: config.prefix.clone().unwrap_or_default(),
                deadline: config.deadline(),
                shared: config.shared.then(Mutex::default),
            })
        });
        Ok(Self { sources: sources.collect::<Result<_>>()?, allow: allow.clone() })
    }
}

impl Source {
    async fn connect(&self, workspace: &Workspace) -> Result<Arc<Connection>> {
        let opened = Connection::open(&self.server, workspace, self.deadline).await;
        opened.map(Arc::new).map_err(|error| error.at(&self.place))
    }

    async fn link(&self, workspace: &Workspace) -> Result<Link> {
        let connection = match &self.shared {
            None => self.connect(workspace).await?,
            Some(shared) => {
                let mut shared = shared.lock().await;
                let alive = shared.take().filter(|connection| !connection.is_broken());
                let connection = if let Some(alive) = alive { alive } else { self.connect(workspace).await? };
                shared.insert(connection).clone()
            }
        };
        Ok(Link { connection, prefix: self.prefix.clone() })
    }
}

#[async_trait]
impl ToolSource for Mcp {
    async fn open(&self, workspace: &Workspace) -> Result<Box<dyn Toolset>> {
        let links = futures::future::try_join_all(self.sources.iter().map(|source| source.link(workspace))).await?;
        let last = self.sources.last().map(|source| source.place.clone()).unwrap_or_default();
        Ok(Box::new(Session::new(links, self.allow.clone()).map_err(|error| error.at(&last))?))
    }

    /// A server that a trial does not start for itself cannot be started otherwise for one case.
    fn setup_keys(&self) -> Option<Vec<&'static str>> {
        let is_program = |source: &&Source| matches!(source.server, Server::Program { .. });
        let programs: Vec<&Source> = self.sources.iter().filter(is_program).collect();
        let is_own = !programs.is_empty() && programs.iter().all(|source| source.shared.is_none());
        let keys = [(ELICIT_KEY, true), ("sandbox", is_own), ("env", is_own), ("args", is_own && programs.len() == 1)];
        Some(keys.into_iter().filter_map(|(key, applies)| applies.then_some(key)).collect())
    }

    fn mistake_in(&self, setup: &Value) -> Option<Error> {
        Answer::all_in(setup).err()
    }
}
