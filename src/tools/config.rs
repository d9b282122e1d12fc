//! The `tools:` key of a prompts file.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ToolSource;
use super::dsh::DshConfig;
use super::fixtures::{Fixture, Fixtures};
use super::mcp::{Mcp, McpConfig};
use crate::error::{Error, Result};
use crate::input::{Located, Names, Origin};

/// Where the tools come from. Give one of `fixtures`, `standin`, `mcp` and `dsh`.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ToolsConfig {
    /// Tools with canned results.
    pub fixtures: Option<Vec<Fixture>>,
    /// A built-in, stateful double of a plugin.
    pub standin: Option<StandInName>,
    /// A live MCP server.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mcp: Option<Located<McpConfig>>,
    /// A real plugin inside the real DeepSeek Harness.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dsh: Option<DshConfig>,
    /// A saved system prompt and schemas to give the model in place of the toolset's own, relative to this file.
    #[serde(skip_serializing)]
    pub snapshot: Option<Located<String>>,
    /// Live tools that may run although they are not known to be read-only.
    #[serde(default)]
    pub allow: Names,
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
        Ok(())
    }

    /// Any but a stand-in, which is built on top of this module. `written_in` is the file that relative paths start from.
    pub fn source(&self, written_in: &Origin) -> Result<Arc<dyn ToolSource>> {
        if let Some(config) = &self.mcp {
            return Ok(Arc::new(Mcp::new(config, &self.allow, written_in)?));
        }
        Ok(Arc::new(Fixtures::new(self.fixtures.as_deref().unwrap_or_default())?))
    }
}
