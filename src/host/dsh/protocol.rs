//! What rehearsal and `driver.mjs` say to each other.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::trace::{ToolSpec, TurnStart};

/// Marks the driver's lines, since a plugin may print to the same stream.
pub const TAG: &[u8] = b"@rehearsal ";

#[derive(Serialize)]
#[serde(tag = "order", rename_all = "kebab-case")]
pub enum Order<'a> {
    Prompt {
        text: &'a str,
        by_user: bool,
        preceded_by: &'a [String],
        fresh: bool,
        /// Whether text that names a slash command runs it.
        commands: bool,
    },
    /// Asks for `Synced`. Reports and model requests come by different ways, and this puts them in order.
    Sync,
    /// Asks for `Probed`. Unless it is `allowed`, the tool runs only if the plugin presents the call as reading.
    Probe {
        tool: &'a str,
        arguments: Value,
        allowed: bool,
    },
    Answer {
        ask: u64,
        answer: Value,
    },
}

impl<'a> Order<'a> {
    pub fn prompt(turn: &'a TurnStart, commands: bool) -> Self {
        let by_user = turn.speaker.is_user();
        Self::Prompt { text: &turn.prompt, by_user, preceded_by: &turn.preceded_by, fresh: turn.fresh, commands }
    }
}

/// A report with an `ask` waits for the `Answer` of that number.
#[derive(Deserialize)]
#[serde(tag = "report", rename_all = "kebab-case")]
pub enum Report {
    Ready {
        tools: Vec<Arc<ToolSpec>>,
    },
    /// `session` is the conversation's id if its agent is waiting for the model.
    Synced {
        session: Option<String>,
    },
    /// A row of DSH's session log.
    Row {
        row: Value,
    },
    /// A tool's structured result, which the log leaves out.
    Value {
        call: String,
        value: Value,
    },
    /// Takes a `Verdict`. `reads` is the plugin's own word that the call changes nothing.
    Call {
        ask: u64,
        call: String,
        tool: String,
        #[serde(default)]
        arguments: Value,
        reads: bool,
    },
    /// A call that may not run has passed every other hurdle.
    Forbidden {
        tool: String,
    },
    /// Takes a boolean.
    Approval {
        ask: u64,
        tool: String,
    },
    /// Takes a `Choice`.
    Card {
        ask: u64,
        call: Option<String>,
        tool: Option<String>,
        card: Card,
    },
    Probed {
        text: String,
        value: Option<Value>,
        failed: bool,
    },
    Command {
        text: String,
        failed: bool,
    },
    /// The prompt has been dealt with. `reason` is that of DSH's last turn, if there was one.
    Idle {
        reason: Option<TurnEnd>,
    },
    Failed {
        cause: String,
    },
}

#[derive(Serialize)]
#[serde(tag = "verdict", rename_all = "kebab-case")]
pub enum Verdict {
    Run,
    Answer {
        text: String,
        code: Option<String>,
    },
    /// The call may be put to the user and declined, but must not run.
    Forbid,
}

#[derive(Deserialize)]
pub struct TurnEnd {
    pub kind: String,
    #[serde(default)]
    pub error: Value,
}

#[derive(Deserialize)]
pub struct Card {
    pub id: String,
    pub question: String,
    pub detail: Option<String>,
    #[serde(default)]
    pub options: Vec<CardOption>,
    pub intent: Option<Intent>,
}

#[derive(Deserialize)]
pub struct CardOption {
    pub label: String,
}

#[derive(Deserialize)]
pub struct Intent {
    /// On a plan card, the label that approves the plan.
    pub approve: Option<String>,
}

#[derive(Serialize)]
pub struct Choice {
    pub id: String,
    pub selected: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub custom: Option<String>,
}
