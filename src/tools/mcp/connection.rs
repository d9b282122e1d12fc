//! One session with a server, over either transport.

use std::error::Error as StdError;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use itertools::Itertools;
use rmcp::RoleClient;
use rmcp::model::{CallToolRequestParams, ClientConfig, Implementation, ProtocolVersion, Tool};
use rmcp::service::{ClientInitializeError, ClientLifecycleMode, ClientServiceExt, RunningService, ServiceError};
use rmcp::transport::StreamableHttpClientTransport;
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;
use tokio::sync::Mutex;
use tokio::time::timeout;
use url::{Host, Url};

use super::config::Server;
use super::{content, names};
use crate::error::{Error, Result};
use crate::input::limits;
use crate::tools::Breakdown;
use crate::tools::child::{self, Child};
use crate::trace::{ToolResult, ToolSpec};

const GOODBYE: Duration = Duration::from_secs(2);

type Client = RunningService<RoleClient, ClientConfig>;

pub struct Connection {
    pub instructions: Option<String>,
    /// Under the names that the model sees.
    pub tools: Vec<Arc<ToolSpec>>,
    /// The server's own name for each of `tools`.
    pub own_names: Vec<String>,
    name: String,
    deadline: Duration,
    client: Client,
    child: Mutex<Option<Child>>,
    broken: AtomicBool,
}

impl Connection {
    pub async fn open(server: &Server, deadline: Duration) -> Result<Self> {
        let mut child = None;
        let started = timeout(deadline, start(server, &mut child)).await;
        let (client, tools) = match started {
            Ok(Ok(started)) => started,
            Ok(Err(Refusal::Setup(error))) => return Err(error),
            Ok(Err(Refusal::Answered(why) | Refusal::Broke(why))) => {
                let why = explain(why, &mut child).await;
                return Err(Error::new(format!("{} did not start: {why}", server.name())).help(match server {
                    Server::Program { .. } => "try its command by hand; of your environment it gets only `pass_env`",
                    Server::Http { .. } => "check that it is running, and its `url` and `token_env`",
                }));
            }
            Err(_) => {
                let why = explain(format!("no answer within {} s", deadline.as_secs()), &mut child).await;
                return Err(Error::new(format!("{} did not start: {why}", server.name()))
                    .help("check that it speaks MCP there, or raise the `timeout` of `mcp`"));
            }
        };
        let tools: Vec<Tool> = tools.into_iter().unique_by(|tool| tool.name.clone()).collect();
        if tools.is_empty() {
            return Err(Error::new(format!("{} has no tools", server.name())).help("check its configuration"));
        }
        let shown = names::for_model(&tools.iter().map(|tool| &*tool.name).collect::<Vec<_>>());
        Ok(Self {
            instructions: client.peer_info().and_then(|info| info.instructions.clone()),
            own_names: tools.iter().map(|tool| tool.name.to_string()).collect(),
            tools: tools.iter().zip(shown).map(|(tool, name)| Arc::new(spec(tool, name))).collect(),
            name: server.name(),
            deadline,
            client,
            child: Mutex::new(child),
            broken: AtomicBool::new(false),
        })
    }

    pub fn is_broken(&self) -> bool {
        self.broken.load(Ordering::Relaxed) || self.client.is_transport_closed()
    }

    /// Never tried twice: the first try may have changed something.
    pub async fn call(&self, own_name: &str, arguments: &Value) -> Result<ToolResult, Breakdown> {
        let arguments = arguments.as_object().cloned().unwrap_or_default();
        let request = CallToolRequestParams::new(own_name.to_owned()).with_arguments(arguments);
        let why = match timeout(self.deadline, self.client.call_tool(request)).await {
            Ok(Ok(result)) => return Ok(content::to_result(result)),
            // Many servers report a tool's failure this way, and hosts show it to the model.
            Ok(Err(ServiceError::McpError(error))) => {
                return Ok(ToolResult::error(Some(&error.code.0.to_string()), error.message));
            }
            Ok(Err(error)) => explain(service_failure(&error), &mut *self.child.lock().await).await,
            Err(_) => format!("no answer within {} s", self.deadline.as_secs()),
        };
        self.broken.store(true, Ordering::Relaxed);
        Err(Breakdown(format!("{} failed in `{own_name}`: {why}", self.name)))
    }

    pub async fn close(mut self) {
        self.client.close_with_timeout(GOODBYE).await.ok();
        if let Some(child) = self.child.get_mut() {
            child.ended().await;
        }
    }
}

enum Refusal {
    Setup(Error),
    /// The server is there, and said no.
    Answered(String),
    Broke(String),
}

async fn start(server: &Server, child: &mut Option<Child>) -> Result<(Client, Vec<Tool>), Refusal> {
    // Older servers may crash on any first request but `initialize`, which the newest no longer know.
    let client = match greet(server, ClientLifecycleMode::Initialize, child).await {
        Err(Refusal::Answered(why)) => {
            let discover = ClientLifecycleMode::Discover { preferred_versions: vec![ProtocolVersion::LATEST] };
            greet(server, discover, child).await.map_err(|_| Refusal::Answered(why))?
        }
        greeted => greeted?,
    };
    let tools = client.list_all_tools().await.map_err(|error| Refusal::Broke(service_failure(&error)))?;
    Ok((client, tools))
}

async fn greet(server: &Server, lifecycle: ClientLifecycleMode, child: &mut Option<Child>) -> Result<Client, Refusal> {
    let mut us = ClientConfig::default();
    us.client_info = Implementation::new("rehearsal", env!("CARGO_PKG_VERSION"));
    let greeted = match server {
        Server::Program { program, arguments, folder, env } => {
            let mut command = child::command(program);
            command.args(arguments).envs(env.iter().map(|(name, value)| (name, value.expose_secret())));
            folder.iter().for_each(|folder| _ = command.current_dir(folder));
            let (started, input, output) = Child::spawn(command).map_err(|cause| {
                let help = "the first entry of `command` is a program on PATH, or its path; each argument is an entry";
                Refusal::Setup(Error::new(format!("cannot start {}: {cause}", server.name())).help(help))
            })?;
            *child = Some(started);
            let transport = AsyncRwTransport::new_client(output, input).with_max_line_length(limits::RESPONSE_BYTES);
            us.serve_with_lifecycle(transport, lifecycle).await
        }
        Server::Http { url, token } => us.serve_with_lifecycle(http(url, token.as_ref())?, lifecycle).await,
    };
    greeted.map_err(|error| match &error {
        ClientInitializeError::JsonRpcError(refusal) => Refusal::Answered(refusal.message.to_string()),
        _ if error.is_authorization_required() => Refusal::Broke("it demands a valid token".to_owned()),
        ClientInitializeError::TransportError { error, .. } => Refusal::Broke(root_cause(error)),
        _ => Refusal::Broke(error.to_string()),
    })
}

fn http(url: &Url, token: Option<&SecretString>) -> Result<StreamableHttpClientTransport<reqwest::Client>, Refusal> {
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but spares users a large C build")]
    rustls::crypto::ring::default_provider().install_default().ok();
    let mut client = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none());
    let is_loopback = url.host().is_some_and(|host| match host {
        Host::Domain(name) => name == "localhost",
        Host::Ipv4(address) => address.is_loopback(),
        Host::Ipv6(address) => address.is_loopback(),
    });
    if is_loopback {
        client = client.no_proxy();
    }
    if url.scheme() == "http" {
        client = client.tls_certs_only([]);
    }
    // A new session would go on without the state of the old one, and the model would get the blame.
    let mut config = StreamableHttpClientTransportConfig::with_uri(url.as_str())
        .reinit_on_expired_session(false)
        .max_json_response_size(limits::RESPONSE_BYTES)
        .max_sse_event_size(limits::RESPONSE_BYTES);
    config.auth_header = token.map(|token| token.expose_secret().to_owned());
    let client = client.build().map_err(|error| Refusal::Broke(root_cause(&error)))?;
    Ok(StreamableHttpClientTransport::with_client(client, config))
}

fn spec(tool: &Tool, name: String) -> ToolSpec {
    let mut parameters = (*tool.input_schema).clone();
    // MCP lets a tool without arguments leave these out, and some providers do not.
    parameters.entry("type").or_insert("object".into());
    parameters.entry("properties").or_insert(Value::Object(serde_json::Map::new()));
    let read_only = tool.annotations.as_ref().is_some_and(|hints| hints.read_only_hint == Some(true));
    ToolSpec::new(name, tool.description.as_deref().unwrap_or_default().to_owned(), Some(parameters.into()), read_only)
}

fn service_failure(error: &ServiceError) -> String {
    match error {
        ServiceError::TransportClosed => "the connection closed".to_owned(),
        ServiceError::ResponseTooLarge { .. } => {
            format!("its answer is over the limit of {}", limits::in_mib(limits::RESPONSE_BYTES))
        }
        ServiceError::TransportSend(error) => root_cause(error),
        other => other.to_string(),
    }
}

/// The outer errors name Rust types, and the whole address.
fn root_cause(error: &(dyn StdError + 'static)) -> String {
    std::iter::successors(Some(error), |&cause| cause.source()).last().unwrap_or(error).to_string()
}

/// A child's exit status and last words say more than the broken pipe that we saw.
async fn explain(why: String, child: &mut Option<Child>) -> String {
    let Some(child) = child else { return why };
    let why =
        child.ended().await.filter(|status| !status.success()).map_or(why, |status| format!("it ended ({status})"));
    match child.stderr() {
        said if said.is_empty() => why,
        said => format!("{why}, after writing: {said}"),
    }
}
