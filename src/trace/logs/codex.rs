//! Rollouts of Codex, the files under `~/.codex/sessions`: Responses items, with Codex's own events between them.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::content::{self, first, kind};
use super::transcript::{Piece, Transcript};
use super::{chat, responses, unread};
use crate::error::Result;
use crate::trace::{Conversation, Reply, ToolCall, ToolResult};

pub fn is_row(record: &Value) -> bool {
    matches!(kind(record), "session_meta" | "turn_context" | "response_item" | "event_msg") && continues(record)
}

pub fn continues(record: &Value) -> bool {
    record["type"].is_string() && record.get("payload").is_some()
}

pub struct Rollout {
    transcript: Transcript,
    /// The ids of the calls so far.
    calls: HashSet<String>,
    /// What MCP servers answered. The item that follows has it in Codex's wrapping, and without the error flag.
    outcomes: HashMap<String, ToolResult>,
    is_named: bool,
}

impl Rollout {
    pub fn new(unnamed: Conversation) -> Self {
        Self { transcript: Transcript::new(unnamed), calls: HashSet::new(), outcomes: HashMap::new(), is_named: false }
    }

    /// Whether the row opens another session, in files that were joined. A fork begins with two such rows.
    pub fn ends_before(&self, row: &Value) -> bool {
        let conversation = &self.transcript.conversation;
        kind(row) == "session_meta"
            && !conversation.turns.is_empty()
            && row["payload"]["id"] != conversation.key.session
    }

    pub fn take(&mut self, row: &Value) -> Result<()> {
        let payload = &row["payload"];
        let key = &mut self.transcript.conversation.key;
        match kind(row) {
            "session_meta" if !std::mem::replace(&mut self.is_named, true) => {
                if let Some(id) = content::id(&payload["id"]) {
                    key.session = id;
                }
                let instructions = payload["base_instructions"].get("text").unwrap_or(&payload["instructions"]);
                self.transcript.set_context(content::id(instructions).into_iter().collect(), Vec::new());
            }
            "turn_context" if key.model.is_empty() => key.model = content::string(&payload["model"]),
            "response_item" => responses::pieces_by(payload, chat::is_markup)?.into_iter().for_each(|it| self.push(it)),
            "event_msg" => self.note(payload),
            // Compaction rewrites what is already here.
            "session_meta" | "turn_context" | "compacted" => {}
            _ => unread::refuse_row(row)?,
        }
        Ok(())
    }

    pub fn finish(self) -> Option<Conversation> {
        Some(self.transcript.finish()).filter(|conversation| conversation.steps().next().is_some())
    }

    fn push(&mut self, mut piece: Piece) {
        self.calls.extend(piece.reply().iter().flat_map(|reply: &&Reply| &reply.calls).map(|call| call.id.clone()));
        if let Piece::Result(returned) = &mut piece
            && let Some(outcome) = returned.call.as_ref().and_then(|call| self.outcomes.remove(call))
        {
            returned.result = outcome;
        }
        self.transcript.push(piece);
    }

    /// Events repeat the items, but for an MCP tool that a script of the model called: only an event tells of that.
    fn note(&mut self, event: &Value) {
        let (id, invocation, outcome, error) = match (kind(event), &event["item"]) {
            ("mcp_tool_call_end", _) => {
                (&event["call_id"], &event["invocation"], &event["result"]["Ok"], &event["result"]["Err"])
            }
            ("item_completed", item) if kind(item) == "McpToolCall" => {
                (&item["id"], item, &item["result"], item["error"].get("message").unwrap_or(&item["error"]))
            }
            _ => return,
        };
        let id = content::string(id);
        let result = mcp_result(outcome, error, event["item"]["status"] == "failed");
        if !self.calls.insert(id.clone()) {
            self.outcomes.extend((!outcome.is_null() || !error.is_null()).then_some((id, result)));
            return;
        }
        let name = format!("mcp__{}__{}", content::string(&invocation["server"]), content::string(&invocation["tool"]));
        let arguments = Some(&invocation["arguments"]).filter(|it| !it.is_null()).map(Value::to_string);
        self.transcript.dispatch(ToolCall { id, name, arguments: arguments.unwrap_or_default() }, result);
    }
}

/// Codex shows the model a result's structured content in place of its text, so both are kept.
fn mcp_result(outcome: &Value, error: &Value, failed: bool) -> ToolResult {
    let text = content::text(if outcome.is_null() { error } else { &outcome["content"] }, "\n");
    let value = Some(first(outcome, &["structuredContent", "structured_content"])).filter(|it| !it.is_null());
    ToolResult {
        text: if text.is_empty() { value.map(Value::to_string).unwrap_or_default() } else { text },
        is_error: Some(failed || !error.is_null() || outcome["isError"] == true),
        value: value.cloned(),
        ..ToolResult::default()
    }
}
