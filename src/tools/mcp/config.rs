//! The `mcp:` key, and the servers that it names.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use http::{HeaderName, HeaderValue};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};
use url::Url;

use super::listed::{self, Definition};
use super::variables;
use crate::error::{Error, Result};
use crate::input::{Located, OneOrMany, Origin};
use crate::tools::SANDBOX_SLOT;
use crate::{net, secrets};

const DEFAULT_TIMEOUT_SECONDS: u32 = 60;

/// One server, or a list of them.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct McpServers(OneOrMany<McpConfig>);

impl McpServers {
    pub fn all(&self) -> &[Located<McpConfig>] {
        &self.0.0
    }
}

/// A single server is no list, which keeps the digests of stored runs.
impl Serialize for McpServers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.all() {
            [only] => only.serialize(serializer),
            all => all.serialize(serializer),
        }
    }
}

/// A live MCP server. Give `command`, `url` or `from`.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "the keys of a server, such as `command: [PROGRAM, ARGUMENT…]`")]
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
    /// HTTP headers for `url`. `${NAME}` in a value stands for that variable of our environment.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub headers: IndexMap<String, String>,
    /// An `mcp.json` to take the server from, relative to this file. The other keys go over its own.
    pub from: Option<String>,
    /// The server's name in that file, if it has several.
    pub name: Option<String>,
    /// Goes before the name of each of the server's tools, to tell them from another server's.
    pub prefix: Option<String>,
}

/// `<sandbox>` is not yet filled.
pub enum Server {
    Program { program: String, arguments: Vec<String>, folder: Option<PathBuf>, env: Vec<(String, String)> },
    Http { url: Url, headers: Vec<(HeaderName, HeaderValue)> },
}

impl McpConfig {
    pub fn deadline(&self) -> Duration {
        Duration::from_secs(self.timeout.map_or(DEFAULT_TIMEOUT_SECONDS, u32::from).into())
    }

    pub fn server(&self, written_in: &Origin) -> Result<Server> {
        let mut whole = match &self.from {
            Some(_) if self.command.is_some() || self.url.is_some() => {
                return Err(Error::new("`from` takes the place of `command` and `url`").help("keep one of them"));
            }
            Some(file) => listed::read(file, self.name.as_deref(), written_in)?,
            None if self.name.is_some() => {
                return Err(Error::new("`name` is for `from`").help("add `from: PATH`, with the path of an mcp.json"));
            }
            None => Definition { command: self.command.clone(), url: self.url.clone(), ..Definition::default() },
        };
        whole.env.extend(self.env.clone());
        for (name, value) in &self.headers {
            whole.headers.insert(name.clone(), variables::expand(value)?);
        }
        whole.env.iter().chain(&whole.headers).for_each(|(name, value)| secrets::add_written(name, value));
        match (whole.command.as_deref(), &whole.url) {
            (Some([program, arguments @ ..]), None) => self.program(program, arguments, &whole, written_in),
            (None, Some(url)) => self.http(url, &whole),
            _ => Err(Error::new("`mcp` takes either `command` or `url`")
                .help("write `command: [PROGRAM, ARGUMENT…]`, `url: ADDRESS`, or `from: PATH` for an mcp.json")),
        }
    }

    /// `whole` has these keys laid over those of an `mcp.json`.
    fn program(&self, program: &str, arguments: &[String], whole: &Definition, written_in: &Origin) -> Result<Server> {
        if self.token_env.is_some() || !self.headers.is_empty() {
            return Err(Error::new("`token_env` and `headers` are for `url`")
                .help("hand a secret to a command with `pass_env`"));
        }
        let folder = match &self.cwd {
            Some(cwd) if cwd.starts_with(SANDBOX_SLOT) => Some(PathBuf::from(cwd)),
            Some(cwd) => Some(written_in.sibling(cwd).path().join(".")),
            None => whole.cwd.as_ref().map(PathBuf::from),
        };
        if let Some(folder) = folder.as_ref().filter(|folder| !folder.starts_with(SANDBOX_SLOT) && !folder.is_dir()) {
            return Err(Error::new(format!("there is no folder {}", folder.display()))
                .help("`cwd` is relative to the file that it stands in"));
        }
        let passed = self.pass_env.iter().map(|name| Ok((name.clone(), variables::read(name)?)));
        let env = whole.env.clone().into_iter().map(Ok).chain(passed).collect::<Result<_>>()?;
        Ok(Server::Program { program: program.to_owned(), arguments: arguments.to_vec(), folder, env })
    }

    fn http(&self, url: &str, whole: &Definition) -> Result<Server> {
        if self.cwd.is_some() || !self.env.is_empty() || !self.pass_env.is_empty() {
            return Err(Error::new("`cwd`, `env` and `pass_env` are for `command`").help("remove them"));
        }
        secrets::add_written("url", url);
        let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https")).ok_or_else(|| {
            Error::new("the `url` of `mcp` is not an HTTP address").help("write it as http://127.0.0.1:3000/mcp")
        })?;
        let mut written = whole.headers.clone();
        if let Some(name) = &self.token_env {
            let token = variables::read(name)?;
            secrets::add(name, &token);
            written.insert("authorization".to_owned(), format!("Bearer {token}"));
        }
        let headers = written.iter().map(|(name, value)| net::header(name, value)).collect::<Result<_>>()?;
        Ok(Server::Http { url, headers })
    }
}

impl Server {
    /// Without the arguments or the query, which may hold a secret.
    pub fn name(&self) -> String {
        match self {
            Self::Program { program, .. } => format!("the MCP server `{program}`"),
            Self::Http { url, .. } => format!("the MCP server at {}{}", url.origin().ascii_serialization(), url.path()),
        }
    }

    pub fn env(&self) -> &[(String, String)] {
        match self {
            Self::Program { env, .. } => env,
            Self::Http { .. } => &[],
        }
    }
}
