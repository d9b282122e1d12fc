//! The `probe:` key: a look at a live plugin's state, which the model never sees.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::objects::Objects;
use super::{Workspace, command};
use crate::error::{Error, Result};
use crate::input::{Located, OneOrMany};
use crate::tools::Breakdown;
use crate::trace::{Change, ToolResult};
use crate::{secrets, text};

/// Gives the state as JSON, for `state` checks. Give `tool` or `command`.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProbeConfig {
    /// A read-only tool of the toolset.
    pub tool: Option<Located<String>>,
    /// The arguments of `tool`.
    args: Option<Map<String, Value>>,
    /// A program and its arguments. No shell reads them.
    command: Option<Vec<String>>,
    /// The field that tells one object from another: the first of these that it has.
    #[serde(default)]
    id: OneOrMany<String>,
    /// Fields that change by themselves, and are left out wherever they stand.
    #[serde(default)]
    ignore: OneOrMany<String>,
}

impl ProbeConfig {
    pub fn validate(&self) -> Result<()> {
        match (&self.tool, self.command.as_deref()) {
            (None, Some([_, ..])) if self.args.is_some() => {
                Err(Error::new("`args` is for a probe's `tool`").help("put a program's arguments in `command`"))
            }
            (Some(_), None) | (None, Some([_, ..])) => Ok(()),
            _ => Err(Error::new("`probe` takes either `tool` or `command`")
                .help("write `tool: NAME` or `command: [PROGRAM, ARGUMENT…]`")),
        }
    }
}

/// One trial's probe. Each look gives what has changed since the one before, so the first only sets the start.
///
/// If there is a `tool`, it is called by the host and its result goes to `read`. Otherwise `run` looks.
pub struct Probe<'a> {
    config: &'a ProbeConfig,
    workspace: &'a Workspace,
    objects: Objects,
}

impl<'a> Probe<'a> {
    pub(super) fn new(config: &'a ProbeConfig, workspace: &'a Workspace) -> Self {
        let objects = Objects::new(config.id.iter().cloned().collect(), config.ignore.iter().cloned().collect());
        Self { config, workspace, objects }
    }

    /// The tool's name and its arguments.
    pub fn tool(&self) -> Option<(&'a str, Value)> {
        let arguments = Value::Object(self.config.args.clone().unwrap_or_default());
        Some((self.config.tool.as_ref()?, self.workspace.fill_json(&arguments)))
    }

    pub fn read(&mut self, result: &ToolResult) -> Result<Vec<Change>, Breakdown> {
        if result.failed() {
            return Err(Breakdown(format!("the probe failed: {}", shown(&result.text))));
        }
        let state = match &result.value {
            // Some servers give a text result as a value too, under one key.
            Some(Value::Object(fields)) if fields.len() == 1 && fields.values().all(Value::is_string) => {
                parse(&result.text)?
            }
            Some(Value::String(_)) | None => parse(&result.text)?,
            Some(value) => value.clone(),
        };
        Ok(self.objects.update(state))
    }

    pub async fn run(&mut self) -> Result<Vec<Change>, Breakdown> {
        let command = self.workspace.command(self.config.command.as_deref().unwrap_or_default());
        let output = command::output("probe", command, self.workspace.commands.timeout).await?;
        let state = parse(String::from_utf8_lossy(&output).trim_start_matches('\u{feff}'))?;
        Ok(self.objects.update(state))
    }
}

fn parse(text: &str) -> Result<Value, Breakdown> {
    serde_json::from_str(text)
        .map_err(|cause| Breakdown(format!("the probe did not give one JSON value ({cause}): “{}”", shown(text))))
}

/// Half a secret would no longer be recognised, so it is hidden before the text is cut.
fn shown(text: &str) -> String {
    text::excerpt(&secrets::hidden(text), 200)
}
