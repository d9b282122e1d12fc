//! One running DSH, for one trial.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{ChildStdin, ChildStdout};
use tokio::time::{Instant, timeout_at};

use super::launcher::{Home, Launcher};
use super::protocol::{Order, Report, TAG};
use super::proxy::{Exchange, Proxy};
use crate::error::{Error, Result};
use crate::input::limits;
use crate::text;
use crate::tools::child::Child;
use crate::tools::{Breakdown, CallResult, Workspace};
use crate::trace::logs::lenient_json;
use crate::trace::{ToolResult, ToolSpec};

pub enum Heard {
    Report(Report),
    Request(Exchange),
}

/// Dropping this kills DSH and all that it started, and then removes its home.
pub struct Process {
    child: Child,
    orders: ChildStdin,
    reports: Reports,
    proxy: Proxy,
    /// What came while a probe was awaited. It belongs to the next turn.
    backlog: VecDeque<Heard>,
    patience: Duration,
    deadline: Instant,
    has_stalled: bool,
    _home: Home,
}

impl Process {
    /// Starts DSH, and returns the tools that it has once every plugin is up.
    pub async fn start(
        launcher: &Launcher,
        home: Home,
        workspace: &Workspace,
        patience: Duration,
    ) -> Result<(Self, Vec<Arc<ToolSpec>>)> {
        let proxy = Proxy::start().await.map_err(Home::unprepared)?;
        let mut command = launcher.command(&home, workspace)?;
        // DSH gets the proxy's token for a key, so neither it nor the plugin ever sees a real one.
        let Proxy { url, token, .. } = &proxy;
        command.envs([("DEEPSEEK_BASE_URL", url), ("DEEPSEEK_SEARCH_BASE_URL", url), ("DEEPSEEK_API_KEY", token)]);
        let (child, orders, output) = Child::spawn(command).map_err(|cause| launcher.unstarted(&cause))?;
        let reports = Reports { output: BufReader::new(output), line: Vec::new() };
        let mut process = Self {
            child,
            orders,
            reports,
            proxy,
            backlog: VecDeque::new(),
            patience,
            deadline: Instant::now() + patience,
            has_stalled: false,
            _home: home,
        };

        let cause = match timeout_at(process.deadline, process.reports.next()).await {
            Ok(Ok(Some(Report::Ready { tools }))) => return Ok((process, tools)),
            Ok(Ok(Some(Report::Failed { cause })) | Err(Breakdown(cause))) => cause,
            Ok(Ok(Some(_))) => "a plugin acted before the first prompt".to_owned(),
            Ok(Ok(None)) => process.exit().await,
            Err(_) => format!("it was not ready after {} s", patience.as_secs()),
        };
        // Its account of the failure may still be on the way.
        process.child.ended().await;
        Err(Error::new(format!("DSH could not load the plugin: {cause}")).help(last_words(&process.child)))
    }

    pub async fn order(&mut self, order: &Order<'_>) -> Result<(), Breakdown> {
        let mut line = serde_json::to_vec(order).unwrap_or_default();
        line.push(b'\n');
        match timeout_at(self.deadline, self.orders.write_all(&line)).await {
            Ok(Ok(())) => Ok(()),
            Ok(Err(_)) => Err(self.died().await),
            Err(_) => Err(self.stalled()),
        }
    }

    /// Gives DSH its whole time limit again. The model's time does not count against it.
    pub fn restart_clock(&mut self) {
        self.deadline = Instant::now() + self.patience;
    }

    pub async fn hear(&mut self) -> Result<Heard, Breakdown> {
        match self.backlog.pop_front() {
            Some(heard) => Ok(heard),
            None => self.listen().await,
        }
    }

    /// Calls a tool outside the conversation.
    pub async fn probe(&mut self, tool: &str, arguments: Value, allowed: bool) -> CallResult {
        if self.has_stalled {
            return Err(self.stalled());
        }
        self.restart_clock();
        self.order(&Order::Probe { tool, arguments, allowed }).await?;
        loop {
            match self.listen().await? {
                Heard::Report(Report::Probed { text, value, failed }) => {
                    return Ok(ToolResult { text, value, is_error: Some(failed), ..ToolResult::default() });
                }
                other => self.backlog.push_back(other),
            }
        }
    }

    async fn listen(&mut self) -> Result<Heard, Breakdown> {
        let heard = timeout_at(self.deadline, async {
            tokio::select! {
                report = self.reports.next() => report.map(|report| report.map(Heard::Report)),
                Some(exchange) = self.proxy.exchanges.recv() => Ok(Some(Heard::Request(exchange))),
            }
        });
        match heard.await.map_err(|_| self.stalled())?? {
            Some(Heard::Report(Report::Failed { cause })) => Err(Breakdown(format!("DSH failed: {cause}"))),
            Some(heard) => Ok(heard),
            None => Err(self.died().await),
        }
    }

    fn stalled(&mut self) -> Breakdown {
        self.has_stalled = true;
        Breakdown(format!(
            "DSH and the plugin took more than {} s; `timeout` raises the limit",
            self.patience.as_secs()
        ))
    }

    async fn died(&mut self) -> Breakdown {
        let exit = self.exit().await;
        Breakdown(format!("DSH stopped in the middle of a turn: {exit}. {}", text::excerpt(&stderr(&self.child), 400)))
    }

    async fn exit(&mut self) -> String {
        self.child.ended().await.map_or("it closed its output".to_owned(), |status| format!("it ended ({status})"))
    }

    /// Lets plugins clean up after themselves.
    pub async fn close(mut self) {
        drop(self.orders);
        self.child.ended().await;
    }
}

/// Without the stack frames of DSH itself, which would bury the plugin's.
fn stderr(dsh: &Child) -> String {
    let is_noise = |line: &str| {
        line.trim_start().starts_with("at ") && (line.contains("@deepseek-ai") || line.contains("node:internal"))
    };
    dsh.stderr().lines().filter(|line| !is_noise(line)).collect::<Vec<_>>().join("\n")
}

pub fn last_words(dsh: &Child) -> String {
    match stderr(dsh) {
        stderr if stderr.is_empty() => "it wrote nothing to standard error".to_owned(),
        stderr => format!("its standard error ends:\n{stderr}"),
    }
}

struct Reports {
    output: BufReader<ChildStdout>,
    /// Kept between calls, so that a call can be cancelled in the middle of a line.
    line: Vec<u8>,
}

impl Reports {
    /// None when DSH has closed its output.
    async fn next(&mut self) -> Result<Option<Report>, Breakdown> {
        // Text may grow in JSON, and a result comes with its structured value.
        const LONGEST: usize = 4 * limits::TOOL_RESULT_BYTES;
        loop {
            let room = LONGEST.saturating_sub(self.line.len());
            if room == 0 {
                return Err(Breakdown(format!("DSH wrote a line of more than {}", limits::in_mib(LONGEST))));
            }
            if let Ok(0) | Err(_) = (&mut self.output).take(room as u64).read_until(b'\n', &mut self.line).await {
                return Ok(None);
            }
            if self.line.ends_with(b"\n")
                && let Some(json) = std::mem::take(&mut self.line).strip_prefix(TAG)
            {
                return lenient_json(&String::from_utf8_lossy(json))
                    .and_then(serde_json::from_value)
                    .map_err(|cause| Breakdown(format!("this release of DSH is not understood: {cause}")));
            }
        }
    }
}
