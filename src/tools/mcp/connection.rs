//! One session with a server, over either transport.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use itertools::Itertools;
use rmcp::RoleClient;
use rmcp::model::{CallToolRequestParams, ProtocolVersion, Tool};
use rmcp::service::{ClientInitializeError, ClientLifecycleMode, ClientServiceExt, RunningService, ServiceError};
use rmcp::transport::async_rw::AsyncRwTransport;
use serde_json::Value;
use tokio::sync::{Mutex, RwLock};
use tokio::time::timeout;

use super::config::Server;
use super::user::{Answer, User};
use super::{content, http};
use crate::error::{Error, Result};
use crate::input::limits;
use crate::net::root_cause;
use crate::secrets;
use crate::tools::child::{self, Child};
use crate::tools::{Breakdown, Workspace};
use crate::trace::{Decision, ToolResult};

const GOODBYE: Duration = Duration::from_secs(2);

type Client = RunningService<RoleClient, User>;

pub struct Connection {
    pub instructions: Option<String>,
    tools: std::sync::Mutex<Arc<[Tool]>>,
    /// Whether the server says that its tools may change.
    is_changeable: bool,
    name: String,
    deadline: Duration,
    client: Client,
    child: Mutex<Option<Child>>,
    broken: AtomicBool,
    /// A question does not say which call it is for, so on a shared server a call with answers runs alone.
    calling: RwLock<()>,
}

impl Connection {
    pub async fn open(server: &Server, workspace: &Workspace, deadline: Duration) -> Result<Self> {
        let mut child = None;
        let (why, help) = match timeout(deadline, start(server, workspace, &mut child)).await {
            Ok(Ok((_, tools))) if tools.is_empty() => {
                return Err(Error::new(format!("{} has no tools", server.name())).help("check its configuration"));
            }
            Ok(Ok((client, tools))) => {
                let info = client.peer_info();
                return Ok(Self {
                    is_changeable: info.as_ref().and_then(|info| info.capabilities.tools.as_ref()?.list_changed)
                        == Some(true),
                    instructions: info.and_then(|info| info.instructions.clone()),
                    tools: tools.into(),
                    name: server.name(),
                    deadline,
                    client,
                    child: Mutex::new(child),
                    broken: AtomicBool::new(false),
                    calling: RwLock::default(),
                });
            }
            Ok(Err(Refusal::Setup(error))) => return Err(error),
            Ok(Err(Refusal::Answered(why) | Refusal::Broke(why))) => match server {
                Server::Program { .. } => (why, "try its command by hand; of your environment it gets only `pass_env`"),
                Server::Http { .. } => (why, "check that it is running, and its `url`, `token_env` and `headers`"),
            },
            Err(_) => (
                format!("no answer within {} s", deadline.as_secs()),
                "check that it speaks MCP there, or raise the `timeout` of `mcp`",
            ),
        };
        if let Server::Http { url, headers } = server
            && http::speaks_old_sse(url, headers).await
        {
            return Err(Error::new(format!("{} speaks only the old HTTP+SSE transport", server.name())).help(
                "give its address for streamable HTTP, which often ends in /mcp, or start it on stdio with `command`",
            ));
        }
        let why = explain(why, &mut child).await;
        Err(Error::new(secrets::hidden(&format!("{} did not start: {why}", server.name()))).help(help))
    }

    pub fn is_broken(&self) -> bool {
        self.broken.load(Ordering::Relaxed) || self.client.is_transport_closed()
    }

    /// As they were last listed. It is the same allocation for as long as they do not change.
    pub fn tools(&self) -> Arc<[Tool]> {
        self.tools.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Lists the tools again, if they may have changed.
    pub async fn refresh(&self) -> Result<(), Breakdown> {
        if !self.client.service().has_new_tools.swap(false, Ordering::Relaxed) {
            return Ok(());
        }
        let listed = self.ask("listing its tools", list(&self.client)).await?;
        let listed =
            listed.map_err(|refusal| Breakdown(format!("{} lists no tools: {}", self.name, refusal.message)))?;
        let mut tools = self.tools.lock().unwrap_or_else(PoisonError::into_inner);
        if *tools != listed {
            *tools = listed;
        }
        Ok(())
    }

    /// Never tried twice: the first try may have changed something.
    pub async fn call(
        &self,
        own_name: &str,
        arguments: &Value,
        answers: &[Answer],
    ) -> Result<(ToolResult, Vec<Decision>), Breakdown> {
        let _turn = match answers {
            [] => (Some(self.calling.read().await), None),
            _ => (None, Some(self.calling.write().await)),
        };
        let arguments = arguments.as_object().cloned().unwrap_or_default();
        let request = CallToolRequestParams::new(own_name.to_owned()).with_arguments(arguments);
        let user = self.client.service();
        user.begin_call(answers);
        let answered = self.ask(&format!("`{own_name}`"), self.client.call_tool(request)).await;
        let decisions = user.end_call();
        // The notice of a change may come after the result, or on another stream. Asking again leaves nothing to chance.
        user.has_new_tools.fetch_or(self.is_changeable, Ordering::Relaxed);
        let result = match answered? {
            Ok(result) => content::to_result(result),
            // Many servers report a tool's failure this way, and hosts show it to the model.
            Err(error) => ToolResult::error(Some(&error.code.0.to_string()), error.message),
        };
        Ok((result, decisions?))
    }

    /// The inner error is the server's own answer.
    async fn ask<T>(
        &self,
        what: &str,
        request: impl Future<Output = Result<T, ServiceError>>,
    ) -> Result<Result<T, rmcp::ErrorData>, Breakdown> {
        let why = match timeout(self.deadline, request).await {
            Ok(Ok(answer)) => return Ok(Ok(answer)),
            Ok(Err(ServiceError::McpError(error))) => return Ok(Err(error)),
            Ok(Err(error)) => explain(service_failure(&error), &mut *self.child.lock().await).await,
            Err(_) => format!("no answer within {} s", self.deadline.as_secs()),
        };
        self.broken.store(true, Ordering::Relaxed);
        Err(Breakdown(format!("{} failed in {what}: {why}", self.name)))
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

async fn start(
    server: &Server,
    workspace: &Workspace,
    child: &mut Option<Child>,
) -> Result<(Client, Arc<[Tool]>), Refusal> {
    // Older servers may crash on any first request but `initialize`, which the newest no longer know.
    let client = match greet(server, workspace, ClientLifecycleMode::Initialize, child).await {
        Err(Refusal::Answered(why)) => {
            let discover = ClientLifecycleMode::Discover { preferred_versions: vec![ProtocolVersion::LATEST] };
            greet(server, workspace, discover, child).await.map_err(|_| Refusal::Answered(why))?
        }
        greeted => greeted?,
    };
    let tools = list(&client).await.map_err(|error| Refusal::Broke(service_failure(&error)))?;
    Ok((client, tools))
}

async fn list(client: &Client) -> Result<Arc<[Tool]>, ServiceError> {
    client.clear_response_cache().await;
    Ok(client.list_all_tools().await?.into_iter().unique_by(|tool| tool.name.clone()).collect())
}

async fn greet(
    server: &Server,
    workspace: &Workspace,
    lifecycle: ClientLifecycleMode,
    child: &mut Option<Child>,
) -> Result<Client, Refusal> {
    let greeted = match server {
        Server::Program { program, arguments, folder, env } => {
            let mut command = child::command(workspace.fill(program));
            command.args(arguments.iter().chain(&workspace.launch.args).map(|argument| workspace.fill(argument)));
            command.envs(workspace.env(env));
            if let Some(folder) = folder {
                command.current_dir(workspace.fill(&folder.to_string_lossy()));
            }
            let (started, input, output) = Child::spawn(command).map_err(|cause| {
                let help = "the first entry of `command` is a program on PATH, or its path; each argument is an entry";
                Refusal::Setup(Error::new(format!("cannot start {}: {cause}", server.name())).help(help))
            })?;
            *child = Some(started);
            let transport = AsyncRwTransport::new_client(output, input).with_max_line_length(limits::RESPONSE_BYTES);
            User::default().serve_with_lifecycle(transport, lifecycle).await
        }
        Server::Http { url, headers } => {
            let transport = http::transport(url, headers).map_err(|error| Refusal::Broke(root_cause(&error)))?;
            User::default().serve_with_lifecycle(transport, lifecycle).await
        }
    };
    greeted.map_err(|error| match &error {
        ClientInitializeError::JsonRpcError(refusal) => Refusal::Answered(refusal.message.to_string()),
        _ if error.is_authorization_required() => Refusal::Broke("it demands a valid token".to_owned()),
        ClientInitializeError::TransportError { error, .. } => Refusal::Broke(root_cause(error)),
        _ => Refusal::Broke(error.to_string()),
    })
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

/// A child's exit status and last words say more than the broken pipe that we saw.
async fn explain(why: String, child: &mut Option<Child>) -> String {
    let Some(child) = child else { return why };
    let why =
        child.ended().await.filter(|status| !status.success()).map_or(why, |status| format!("it ended ({status})"));
    child.with_last_words(why)
}
