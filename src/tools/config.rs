//! The `tools:` key of a prompts file.

use std::sync::Arc;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ToolSource;
use super::dsh::DshConfig;
use super::fixtures::{Fixture, Fixtures};
use super::mcp::{Mcp, McpServers};
use super::workspace::{Commands, ProbeConfig, SANDBOX_SLOT, Workspaces};
use crate::error::{Error, Result, SourceFile};
use crate::input::{Located, Names, OneOrMany, Origin, Pattern};
use crate::secrets;
use crate::trace::ToolSpec;

const COMMAND_TIMEOUT: Duration = Duration::from_secs(60);

/// Where the tools come from. Give one of `fixtures`, `standin`, `mcp` and `dsh`.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ToolsConfig {
    /// Tools with canned results.
    pub fixtures: Option<Vec<Fixture>>,
    /// A built-in imitation of a plugin, with a state of its own.
    pub standin: Option<StandInName>,
    /// A live MCP server, or several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mcp: Option<McpServers>,
    /// A real plugin inside the real DeepSeek Harness.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dsh: Option<DshConfig>,
    /// A saved system prompt and schemas to give the model in place of the toolset's own, relative to this file.
    #[serde(skip_serializing)]
    pub snapshot: Option<Located<String>>,
    /// Live tools that may run although they are not known to be read-only.
    #[serde(default)]
    pub allow: Names,
    /// Tools that a live toolset adds only during a conversation, so that the suite may name them.
    #[serde(default, skip_serializing)]
    pub later: OneOrMany<String>,
    /// A folder, relative to this file, that each trial gets a fresh copy of. `<sandbox>` stands for the copy's path.
    pub sandbox: Option<Located<String>>,
    /// A program and its arguments, to run before each trial.
    pub before: Option<Located<Vec<String>>>,
    /// A program and its arguments, to run after each trial.
    pub after: Option<Located<Vec<String>>>,
    /// Says that trials share no state, and so may overlap in spite of `before`, `after` or a probe with no sandbox.
    #[serde(default, skip_serializing)]
    pub isolated: bool,
    /// Gives the state of live tools, for `state` checks.
    pub probe: Option<Located<ProbeConfig>>,
    /// For `replay`: patterns of what changes by itself in live results, beside UUIDs and times.
    #[serde(default, skip_serializing)]
    pub volatile: OneOrMany<Pattern>,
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

impl ToolsConfig {
    /// Whether calls reach a real program, and so change real things.
    pub fn is_live(&self) -> bool {
        self.mcp.is_some() || self.dsh.is_some()
    }

    pub fn validate(&self) -> Result<()> {
        let given = [self.fixtures.is_some(), self.standin.is_some(), self.mcp.is_some(), self.dsh.is_some()];
        if given.into_iter().filter(|&is_given| is_given).count() > 1 {
            return Err(Error::new("`tools` names more than one toolset")
                .help("keep one of `fixtures`, `standin`, `mcp` and `dsh`"));
        }
        let for_live = [
            ("sandbox", self.sandbox.as_ref().map(|it| &it.place)),
            ("before", self.before.as_ref().map(|it| &it.place)),
            ("after", self.after.as_ref().map(|it| &it.place)),
            ("probe", self.probe.as_ref().map(|it| &it.place)),
            ("volatile", self.volatile.0.first().map(|it| &it.place)),
            ("later", self.later.0.first().map(|it| &it.place)),
        ];
        let mut errors = Vec::new();
        for (key, place) in for_live.into_iter().filter(|_| !self.is_live()) {
            let error = Error::new(format!("`{key}` is for live tools")).help("remove it, or use `mcp` or `dsh`");
            errors.extend(place.map(|place| error.at(place)));
        }
        for command in self.before.iter().chain(&self.after).filter(|command| command.is_empty()) {
            errors.push(Error::new("this command is empty").at(&command.place).help("write `[PROGRAM, ARGUMENT…]`"));
        }
        errors.extend(self.probe.iter().filter_map(|probe| Some(probe.validate().err()?.at(&probe.place))));
        if self.mcp.as_ref().is_some_and(|servers| servers.all().is_empty()) {
            errors.push(Error::new("`mcp` lists no server").help("add one, with `command` or `url`"));
        }
        for server in self.mcp.iter().flat_map(McpServers::all).filter(|server| server.shared) {
            if serde_json::to_string(server).is_ok_and(|keys| keys.contains(SANDBOX_SLOT)) {
                let error = Error::new("a `shared` server cannot have each trial's own sandbox");
                errors.push(error.at(&server.place).help("remove `shared`"));
            }
        }
        Error::all(errors)
    }

    /// Whether `<sandbox>` stands anywhere in it.
    pub fn names_sandbox(&self) -> bool {
        let command = self.dsh.as_ref().map(|dsh| &dsh.command);
        self.is_live() && serde_json::to_string(&(self, command)).is_ok_and(|keys| keys.contains(SANDBOX_SLOT))
    }

    /// Whether part of it stands in another file, an `mcp.json`.
    pub fn is_partly_elsewhere(&self) -> bool {
        self.mcp.iter().flat_map(McpServers::all).any(|server| server.from.is_some())
    }

    /// Whether one trial could change what another sees, as far as the suite shows.
    pub fn shares_state(&self) -> bool {
        let has_commands = self.before.is_some() || self.after.is_some();
        !self.isolated && (has_commands || (self.probe.is_some() && self.sandbox.is_none() && !self.names_sandbox()))
    }

    /// Whether a call of the tool would be let through.
    pub fn lets_run(&self, tool: &ToolSpec) -> bool {
        let is_approved = self.dsh.as_ref().is_some_and(|dsh| dsh.approve.contains(&tool.name));
        !self.is_live() || tool.read_only || is_approved || self.allow.contains(&tool.name)
    }

    pub fn mistaken_probe(&self, catalogue: &[Arc<ToolSpec>]) -> Option<Error> {
        let name = self.probe.as_ref()?.tool.as_ref()?;
        let error = match catalogue.iter().find(|tool| tool.name == **name) {
            Some(tool) if self.lets_run(tool) => return None,
            Some(_) => Error::new(format!("the probe `{}` is not known to be read-only", **name))
                .help("if it changes nothing, list it under `tools.allow`"),
            None => Error::unknown("tool", name, catalogue.iter().map(|tool| &tool.name)),
        };
        Some(error.at(&name.place))
    }

    pub fn workspaces(&self, written_in: &Origin) -> Result<Workspaces> {
        let (before, after, probe) = (self.before.clone(), self.after.clone(), self.probe.clone());
        let commands = Commands { before, after, probe, timeout: self.timeout(), env: self.environment(written_in)? };
        Workspaces::new(commands, self.sandbox.as_ref(), written_in)
    }

    /// How long `before`, `after` and a probe's command may take: as long as the live tools may.
    fn timeout(&self) -> Duration {
        let of_mcp = self.mcp.iter().flat_map(McpServers::all).map(|server| server.deadline());
        let of_dsh = self.dsh.iter().filter_map(|dsh| Some(Duration::from_secs(dsh.timeout?.get().into())));
        of_mcp.chain(of_dsh).max().unwrap_or(COMMAND_TIMEOUT)
    }

    /// The variables that the live tools get. Those that are secrets are hidden from here on.
    fn environment(&self, written_in: &Origin) -> Result<Vec<(String, String)>> {
        let mut env = Vec::new();
        for config in self.mcp.iter().flat_map(McpServers::all) {
            env.extend_from_slice(config.server(written_in)?.env());
        }
        if let Some(dsh) = &self.dsh {
            let passed = dsh.pass_env.iter().filter_map(|name| Some((name.clone(), std::env::var(name).ok()?)));
            env.extend(dsh.env.clone().into_iter().inspect(|(name, value)| secrets::add_written(name, value)));
            env.extend(passed.inspect(|(name, value)| secrets::add_passed(name, value)));
            let settings = dsh.config.iter().flatten().filter_map(|(name, value)| Some((name, value.as_str()?)));
            settings.for_each(|(name, value)| secrets::add_written(name, value));
        }
        Ok(env)
    }

    /// Any but a stand-in, which is built on top of this module. `written_in` is the file that relative paths start from.
    pub fn source(&self, written_in: &Origin) -> Result<Arc<dyn ToolSource>> {
        if let Some(config) = &self.mcp {
            return Ok(Arc::new(Mcp::new(config, &self.allow, written_in)?));
        }
        Ok(Arc::new(Fixtures::new(self.fixtures.as_deref().unwrap_or_default())?))
    }
}

/// The text of a toolset that is given as a file's path or as YAML, and where its relative paths start from.
pub fn read_given(given: &str) -> Result<(Arc<SourceFile>, Origin)> {
    let file = Origin::Disk(given.into());
    if file.is_file() || !given.contains(':') {
        return Ok((file.read()?, file));
    }
    Ok((Arc::new(SourceFile { name: "--tools".to_owned(), text: given.to_owned() }), Origin::Disk("--tools".into())))
}
