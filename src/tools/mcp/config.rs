//! The `mcp:` key, and the server that it names.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use indexmap::IndexMap;
use schemars::JsonSchema;
use secrecy::SecretString;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::error::{Error, Result};
use crate::input::Origin;

const DEFAULT_TIMEOUT_SECONDS: u32 = 60;

/// A live MCP server. Give `command` or `url`.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct McpConfig {
    /// The program and its arguments, for a server on standard input and output. No shell reads them.
    pub command: Option<Vec<String>>,
    /// The address of a server that speaks streamable HTTP.
    pub url: Option<String>,
    /// The folder that the command runs in, relative to this file. By default, the current one.
    pub cwd: Option<String>,
    /// Environment variables to set for the command.
    pub env: IndexMap<String, String>,
    /// Variables of our own environment to hand on. Without this the command gets only the likes of `PATH`.
    pub pass_env: Vec<String>,
    /// The variable that holds a bearer token for `url`.
    pub token_env: Option<String>,
    /// The seconds that the server may take to start, and to answer a call. 60 by default.
    pub timeout: Option<NonZeroU32>,
    /// One server, or one HTTP session, for all trials, in place of a fresh one for each.
    pub shared: bool,
}

pub enum Server {
    Program { program: String, arguments: Vec<String>, folder: Option<PathBuf>, env: Vec<(String, SecretString)> },
    Http { url: Url, token: Option<SecretString> },
}

impl McpConfig {
    pub fn deadline(&self) -> Duration {
        Duration::from_secs(self.timeout.map_or(DEFAULT_TIMEOUT_SECONDS, u32::from).into())
    }

    pub(super) fn server(&self, written_in: &Origin) -> Result<Server> {
        let has_program_keys = self.cwd.is_some() || !self.env.is_empty() || !self.pass_env.is_empty();
        match (self.command.as_deref(), &self.url) {
            (Some([_, ..]), None) if self.token_env.is_some() => {
                Err(Error::new("`token_env` is for `url`").help("hand a secret to a command with `pass_env`"))
            }
            (Some([program, arguments @ ..]), None) => {
                let set = self.env.iter().map(|(name, value)| Ok((name.clone(), value.as_str().into())));
                let passed = self.pass_env.iter().map(|name| Ok((name.clone(), variable(name)?)));
                let folder = self.cwd.as_ref().map(|cwd| written_in.sibling(cwd).path().join("."));
                if let Some(folder) = folder.as_ref().filter(|folder| !folder.is_dir()) {
                    return Err(Error::new(format!("there is no folder {}", folder.display()))
                        .help("`cwd` is relative to the file that it stands in"));
                }
                let env = set.chain(passed).collect::<Result<_>>()?;
                Ok(Server::Program { program: program.clone(), arguments: arguments.to_vec(), folder, env })
            }
            (None, Some(_)) if has_program_keys => {
                Err(Error::new("`cwd`, `env` and `pass_env` are for `command`").help("remove them"))
            }
            (None, Some(url)) => {
                let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
                let url = url.ok_or_else(|| {
                    Error::new("the `url` of `mcp` is not an HTTP address")
                        .help("write it as http://127.0.0.1:3000/mcp")
                })?;
                Ok(Server::Http { url, token: self.token_env.as_deref().map(variable).transpose()? })
            }
            _ => Err(Error::new("`mcp` takes either `command` or `url`")
                .help("write `command: [PROGRAM, ARGUMENT…]` or `url: ADDRESS`")),
        }
    }
}

fn variable(name: &str) -> Result<SecretString> {
    let unset = |_| Error::new(format!("the variable {name} is not set")).help("the MCP server needs it; export it");
    std::env::var(name).map(SecretString::from).map_err(unset)
}

impl Server {
    /// Without the arguments or the query, which may hold a secret.
    pub fn name(&self) -> String {
        match self {
            Self::Program { program, .. } => format!("the MCP server `{program}`"),
            Self::Http { url, .. } => format!("the MCP server at {}{}", url.origin().ascii_serialization(), url.path()),
        }
    }
}
