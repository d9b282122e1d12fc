//! What the installed release of DSH is made of.
//!
//! The packages that its agent loop needs have changed in most releases. So it is asked for the rows of its own stock
//! host, which holds for releases and forks that a table of versions would not know.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use tokio::io::AsyncReadExt;
use tokio::time::timeout;

use super::launcher::{Home, Launcher};
use crate::error::{Error, Result, SourceFile};
use crate::input::{limits, parse_yaml};
use crate::tools::Workspace;
use crate::tools::child::Child;

pub const STOCK_BUNDLE: &str = "@deepseek-ai/dsh-base";

/// The rows of the lean profile, by id and `dsh-*` package. A release gets those that its stock host has.
const LEAN: [(&str, &str); 16] = [
    ("llm", "llm"),
    ("session", "session"),
    ("session-projection", "session-projection"),
    ("agent", "agent"),
    ("system-prompt", "system-prompt"),
    ("tools", "tools"),
    ("tool-executor-native", "tool-executor-native"),
    ("user-approval", "user-approval"),
    ("user-questions", "user-questions"),
    ("commands", "commands"),
    ("tool-call-timeout-policy", "tool-call-timeout-policy"),
    ("session-checkpoint-policy", "session-checkpoint-policy"),
    ("llm-deepseek", "llm-deepseek"),
    ("llm-deepseek", "llm-deepseek-api-key"),
    ("agent-loop", "agent-loop"),
    ("session-persistence-jsonl", "session-persistence-jsonl"),
];

pub struct Release {
    /// Its default model, which it is told that it talks to. The gateway puts the real name in its place.
    pub model: String,
    stock: Vec<StockRow>,
}

#[derive(Deserialize)]
struct StockRow {
    name: Option<String>,
    #[serde(default)]
    config: Value,
}

impl Release {
    pub async fn ask(launcher: &Launcher, workspace: &Workspace, patience: Duration) -> Result<Self> {
        let home = Home::with_bundles(&[STOCK_BUNDLE]).map_err(Home::unprepared)?;
        let mut command = launcher.command(&home, workspace)?;
        command.arg("--dump-default-config");
        let (mut child, _, output) = Child::spawn(command).map_err(|cause| launcher.unstarted(&cause))?;

        let mut text = String::new();
        let read = timeout(patience, output.take(limits::FILE_BYTES as u64).read_to_string(&mut text)).await;
        let cause = match (read, child.ended().await) {
            (Err(_), _) => format!("it was not ready after {} s", patience.as_secs()),
            (_, Some(status)) if !status.success() => format!("it ended ({status})"),
            _ => match Self::read(text) {
                Some(release) => return Ok(release),
                None => "`--dump-default-config` did not print its rows".to_owned(),
            },
        };
        let failure = Error::new(format!("{} does not work as DSH: {cause}", launcher.program().display()));
        Err(failure.help(super::process::last_words(&child)))
    }

    fn read(dump: String) -> Option<Self> {
        // A wrapper such as `pnpm dsh` prints lines of its own first.
        let text = dump.lines().skip_while(|line| !line.starts_with("- ")).flat_map(|line| [line, "\n"]).collect();
        let stock: Vec<StockRow> = parse_yaml(&Arc::new(SourceFile { name: String::new(), text })).ok()?;
        let default = stock.iter().find(|row| row.name == Some(package("agent-default-model")))?;
        Some(Self { model: default.config["model"].as_str()?.to_owned(), stock })
    }

    pub fn lean_rows(&self, home: &Home) -> impl Iterator<Item = Value> {
        LEAN.into_iter().filter_map(|(id, name)| {
            let name = package(name);
            self.stock.iter().find(|row| row.name.as_ref() == Some(&name))?;
            let mut row = json!({ "id": id, "name": name });
            match id {
                "agent-loop" => row["config"] = json!({ "agents": [] }),
                "session-persistence-jsonl" => row["config"] = json!({ "root": home.sessions().to_string_lossy() }),
                _ => {}
            }
            Some(row)
        })
    }
}

fn package(name: &str) -> String {
    format!("@deepseek-ai/dsh-{name}")
}
