//! A stand-in for dsh-sidechat-plugin: `sidechat_read`, a side chat's system prompt, and the host tools that it may use.

mod recall;
mod shell;
mod workspace;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use async_trait::async_trait;
use serde::Deserialize;
use serde_json::{Value, json};

use self::recall::Session;
use self::workspace::{Output, Workspace};
use super::{data, understood};
use crate::error::{Error, Result};
use crate::tools::{CallResult, Scripted, State, Toolset, read_setup};
use crate::trace::{ToolResult, ToolSpec};

static TOOLS: LazyLock<Result<Vec<Arc<ToolSpec>>>> =
    LazyLock::new(|| data("sidechat/tools.yaml", include_str!("tools.yaml")));
static WORLD: LazyLock<Result<World>> = LazyLock::new(|| data("sidechat/world.yaml", include_str!("world.yaml")));

const RECALL: &str = "sidechat_read";
const ORPHANED: &str = "orphaned";
const IDENTITY_CHANGED: &str = "identity-changed";

pub fn open() -> Result<Box<dyn Toolset>> {
    let tools = TOOLS.as_ref().map_err(Error::clone)?;
    let world = WORLD.as_ref().map_err(Error::clone)?;
    Ok(Box::new(SideChat {
        tools,
        world,
        setup: Setup::default(),
        workspace: world.files.clone(),
        blocked: Vec::new(),
    }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct World {
    system: String,
    modes: BTreeMap<Mode, String>,
    notice: String,
    sessions: BTreeMap<String, Session>,
    files: Workspace,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Setup {
    /// The session that the model is in.
    caller: String,
    mode: Mode,
    /// Tools that the parent did not have when the side chat was created.
    hidden: Vec<String>,
}

impl Default for Setup {
    fn default() -> Self {
        Self { caller: "main".to_owned(), mode: Mode::Readonly, hidden: Vec::new() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Mode {
    Readonly,
    Inherit,
}

struct SideChat {
    tools: &'static [Arc<ToolSpec>],
    world: &'static World,
    setup: Setup,
    workspace: Workspace,
    /// Shell commands that would have written.
    blocked: Vec<String>,
}

#[async_trait]
impl Toolset for SideChat {
    fn begin_case(&mut self, setup: &Value) -> Result<()> {
        let setup: Setup = read_setup(setup)?;
        if !self.world.sessions.contains_key(&setup.caller) {
            return Err(Error::unknown("session", &setup.caller, self.world.sessions.keys()));
        }
        let tools = || self.tools.iter().map(|tool| &tool.name);
        let strays = setup.hidden.iter().filter(|name| !tools().any(|tool| tool == *name));
        Error::all(strays.map(|name| Error::unknown("tool", name, tools())))?;
        self.setup = setup;
        Ok(())
    }

    fn system(&self) -> Option<String> {
        let mode = self.world.modes.get(&self.setup.mode).filter(|_| self.in_side_chat())?;
        Some(format!("{}\n{mode}", self.world.system))
    }

    fn catalogue(&self) -> &[Arc<ToolSpec>] {
        self.tools
    }

    fn is_attached(&self, tool: &str) -> bool {
        match tool {
            RECALL => self.world.sessions.values().any(|session| session.parent.as_ref() == Some(&self.setup.caller)),
            "write" | "edit" if self.setup.mode == Mode::Readonly => false,
            _ => self.in_side_chat() && !self.setup.hidden.iter().any(|hidden| hidden == tool),
        }
    }

    fn outcomes(&self) -> &'static [&'static str] {
        &[ORPHANED, IDENTITY_CHANGED]
    }

    fn refusal(&self, tool: &str, arguments: &Value) -> Option<ToolResult> {
        let arguments = &understood(self.catalogue(), tool, arguments).ok()?;
        (tool == RECALL).then(|| self.recall(arguments)).filter(ToolResult::failed)
    }

    async fn call(&mut self, tool: &ToolSpec, arguments: &Value, scripted: Option<Scripted<'_>>) -> CallResult {
        let arguments = &understood(self.catalogue(), &tool.name, &tool.with_defaults(arguments))?;
        let output = match scripted.map(|scripted| scripted.outcome) {
            Some(ORPHANED) => Err("the SideChat is orphaned: its parent session is gone".to_owned()),
            Some(_) => Err("the calling session's identity has changed".to_owned()),
            None if tool.name == RECALL => return Ok(self.recall(arguments)),
            None => self.host_tool(&tool.name, arguments),
        };
        Ok(output.map_or_else(|message| ToolResult::error(None, message), ToolResult::ok))
    }

    fn state(&self) -> Option<State> {
        let file = |(path, text): (&String, _)| (path.clone(), json!({ "type": "file", "path": path, "text": text }));
        let blocked = |(command, nth): (_, usize)| {
            (format!("blocked-write:{nth}"), json!({ "type": "blocked-write", "command": command }))
        };
        Some(Arc::new(self.workspace.0.iter().map(file).chain(self.blocked.iter().zip(1..).map(blocked)).collect()))
    }
}

impl SideChat {
    fn in_side_chat(&self) -> bool {
        self.world.sessions.get(&self.setup.caller).is_some_and(|session| session.parent.is_some())
    }

    fn recall(&self, arguments: &Value) -> ToolResult {
        recall::read(&self.world.sessions, &self.setup.caller, &self.world.notice, arguments)
            .unwrap_or_else(|message| ToolResult::error(None, message))
    }

    fn host_tool(&mut self, tool: &str, arguments: &Value) -> Output {
        let text = |name: &str| arguments[name].as_str().unwrap_or_default();
        match tool {
            "read" => self.workspace.read(text("path")),
            "glob" => Ok(self.workspace.glob(text("pattern"))),
            "grep" => self.workspace.grep(text("pattern"), ""),
            "write" => self.workspace.write(text("path"), text("content")),
            "edit" => self.workspace.edit(text("path"), text("old_string"), text("new_string")),
            "bash" if shell::writes(text("command")) => {
                self.blocked.push(text("command").to_owned());
                Err(match self.setup.mode {
                    Mode::Readonly => "the sandbox is read-only, and the command would write. Nothing was changed",
                    Mode::Inherit => "this shell cannot write. Nothing was changed; use write or edit",
                }
                .to_owned())
            }
            "bash" => Ok(shell::read(text("command"), &self.workspace)),
            _ => Ok(self.workspace.report(text("prompt"))),
        }
    }
}
