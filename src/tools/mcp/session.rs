//! One trial's tools, from all of the suite's servers.

use std::collections::HashMap;
use std::sync::Arc;

use async_trait::async_trait;
use rmcp::model::Tool;
use serde_json::Value;

use super::connection::Connection;
use super::names;
use super::user::Answer;
use crate::error::{Error, Result};
use crate::input::Names;
use crate::tools::{Breakdown, Scripted, Toolset, join_sections};
use crate::trace::{Decision, ToolResult, ToolSpec};

pub struct Link {
    pub connection: Arc<Connection>,
    pub prefix: String,
}

#[derive(Default)]
pub struct Session {
    links: Vec<Link>,
    allow: Names,
    /// Each server's tools, as `catalogue` was made from them.
    listed: Vec<Arc<[Tool]>>,
    catalogue: Vec<Arc<ToolSpec>>,
    /// By the name that the model sees.
    routes: HashMap<String, Route>,
    answers: Vec<Answer>,
    decisions: Vec<Decision>,
}

struct Route {
    link: usize,
    own_name: String,
    is_read_only: bool,
}

impl Session {
    pub fn new(links: Vec<Link>, allow: Names) -> Result<Self> {
        let mut session = Self { links, allow, ..Self::default() };
        session.gather().map(|()| session)
    }

    fn gather(&mut self) -> Result<()> {
        let listed: Vec<_> = self.links.iter().map(|link| link.connection.tools()).collect();
        if listed.iter().map(Arc::as_ptr).eq(self.listed.iter().map(Arc::as_ptr)) {
            return Ok(());
        }
        self.catalogue.clear();
        self.routes.clear();
        for (link, (Link { prefix, .. }, tools)) in self.links.iter().zip(&listed).enumerate() {
            let wanted: Vec<String> = tools.iter().map(|tool| format!("{prefix}{}", tool.name)).collect();
            let shown = names::for_model(&wanted.iter().map(String::as_str).collect::<Vec<_>>());
            for (tool, name) in tools.iter().zip(shown) {
                let spec = spec(tool, name);
                let route = Route { link, own_name: tool.name.to_string(), is_read_only: spec.read_only };
                if self.routes.insert(spec.name.clone(), route).is_some() {
                    return Err(Error::new(format!("two MCP servers have a tool named `{}`", spec.name))
                        .help("give one of them a `prefix`, such as `prefix: notes_`"));
                }
                self.catalogue.push(Arc::new(spec));
            }
        }
        self.listed = listed;
        Ok(())
    }
}

fn spec(tool: &Tool, name: String) -> ToolSpec {
    let mut parameters = (*tool.input_schema).clone();
    // MCP lets a tool without arguments leave these out, and some providers do not.
    parameters.entry("type").or_insert("object".into());
    parameters.entry("properties").or_insert(Value::Object(serde_json::Map::new()));
    let read_only = tool.annotations.as_ref().is_some_and(|hints| hints.read_only_hint == Some(true));
    ToolSpec::new(name, tool.description.as_deref().unwrap_or_default().to_owned(), Some(parameters.into()), read_only)
}

#[async_trait]
impl Toolset for Session {
    fn begin_case(&mut self, setup: &Value) -> Result<()> {
        Answer::all_in(setup).map(|answers| self.answers = answers)
    }

    fn system(&self) -> Option<String> {
        join_sections(self.links.iter().map(|link| link.connection.instructions.clone()))
    }

    fn catalogue(&self) -> &[Arc<ToolSpec>] {
        &self.catalogue
    }

    async fn refresh(&mut self) -> Result<(), Breakdown> {
        // Lets a notice that came with the last result be handled.
        tokio::task::yield_now().await;
        for link in &self.links {
            link.connection.refresh().await?;
        }
        self.gather().map_err(|error| Breakdown(error.summary()))
    }

    async fn call(
        &mut self,
        tool: &ToolSpec,
        arguments: &Value,
        _: Option<Scripted<'_>>,
    ) -> Result<ToolResult, Breakdown> {
        // Only the server's word counts. `tool` may come from a snapshot.
        let route = self.routes.get(&tool.name);
        let route = route.ok_or_else(|| Breakdown(format!("the MCP server has no tool `{}`", tool.name)))?;
        if !(route.is_read_only || self.allow.contains(&tool.name)) {
            return Err(Breakdown::not_allowed(&tool.name));
        }
        let connection = &self.links[route.link].connection;
        let (result, decisions) = connection.call(&route.own_name, arguments, &self.answers).await?;
        self.decisions = decisions;
        Ok(result)
    }

    fn take_decisions(&mut self) -> Vec<Decision> {
        std::mem::take(&mut self.decisions)
    }

    async fn close(&mut self) {
        self.routes.clear();
        let own = self.links.drain(..).filter_map(|link| Arc::into_inner(link.connection));
        futures::future::join_all(own.map(Connection::close)).await;
    }
}
