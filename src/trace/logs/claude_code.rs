//! Sessions of Claude Code: the files under `~/.claude/projects`, and what `--output-format stream-json` prints.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde_json::Value;

use super::content::{self, first, kind};
use super::transcript::{Piece, Transcript};
use super::{chat, unread};
use crate::error::{Error, Result};
use crate::trace::{Conversation, Speaker};

const SESSION_KEYS: [&str; 2] = ["sessionId", "session_id"];
/// Rows that only repeat what other rows hold.
const REPETITIONS: [&str; 4] = ["api-request-blob", "stream_event", "result", "control_request"];
/// Stands for the model in a message that Claude Code made up, such as an error of the API.
const NO_MODEL: &str = "<synthetic>";

pub fn is_row(record: &Value) -> bool {
    let is_message = matches!(kind(record), "user" | "assistant") && record["message"]["role"].is_string();
    could_be_row(record)
        && (is_message || !first(record, &["sessionId", "session_id", "leafUuid", "messageId"]).is_null())
}

/// It has a type, and none of the keys that mark the rows of other agents.
fn could_be_row(record: &Value) -> bool {
    record["type"].is_string() && first(record, &["role", "payload", "seq"]).is_null()
}

pub struct Session {
    /// Named after the file, for a log without ids.
    unnamed: Conversation,
    id: Option<String>,
    /// The session itself under the empty name, and each subagent under its own.
    agents: IndexMap<String, Agent>,
    /// A resumed session repeats rows.
    seen: HashSet<String>,
}

struct Agent {
    transcript: Transcript,
    /// One message of the model takes a row for each block, and results may stand between them.
    message_id: Option<String>,
    /// A slash command is a prompt only if the model answers it.
    command: Option<String>,
}

impl Session {
    pub fn new(unnamed: Conversation) -> Self {
        Self { unnamed, id: None, agents: IndexMap::new(), seen: HashSet::new() }
    }

    /// False for the first row of another session, in files that were joined.
    pub fn continues_with(&self, record: &Value) -> bool {
        let opens = record.get("parentUuid").is_some_and(Value::is_null) || record["subtype"] == "init";
        let id = content::first_id(record, &SESSION_KEYS);
        let is_another = opens && self.id.is_some() && id.is_some() && id != self.id;
        could_be_row(record) && !is_another
    }

    pub fn take(&mut self, row: &Value) -> Result<()> {
        match kind(row) {
            "user" | "assistant" | "attachment" => self.hear(row, subagent(row)),
            "progress" if row["data"]["message"]["message"].is_object() => self
                .hear(&row["data"]["message"], content::id(&row["data"]["agentId"]).unwrap_or_else(|| "agent".into())),
            known if REPETITIONS.contains(&known) => Ok(()),
            _ => unread::refuse_row(row),
        }
    }

    pub fn finish(self) -> Vec<Conversation> {
        let session = self.id.unwrap_or(self.unnamed.key.session);
        let named = |(name, agent): (String, Agent)| {
            let mut conversation = agent.transcript.finish();
            conversation.key.session = if name.is_empty() { session.clone() } else { format!("{session}/{name}") };
            conversation
        };
        self.agents.into_iter().map(named).filter(|conversation| conversation.steps().next().is_some()).collect()
    }

    fn hear(&mut self, row: &Value, name: String) -> Result<()> {
        if content::id(&row["uuid"]).is_some_and(|uuid| !self.seen.insert(uuid)) {
            return Ok(());
        }
        self.id = content::first_id(row, &SESSION_KEYS).or(self.id.take());
        let speaker = if name.is_empty() { Speaker::User } else { Speaker::Plugin };
        let agent = self.agents.entry(name).or_insert_with(|| {
            let mut transcript = Transcript::new(self.unnamed.clone());
            transcript.speaker = speaker;
            Agent { transcript, message_id: None, command: None }
        });
        match kind(row) {
            "attachment" => agent.attach(row),
            _ if !row["message"].is_object() => Err(Error::new(format!("this `{}` row has no message", kind(row)))),
            "assistant" => agent.hear_model(&row["message"]),
            // A summary is a model's words, and so no source of facts.
            _ if row["isCompactSummary"] == true => Ok(()),
            _ => agent.hear_user(&row["message"], is_from_user(row)),
        }
    }
}

impl Agent {
    fn hear_model(&mut self, message: &Value) -> Result<()> {
        if message["model"] == NO_MODEL {
            return Ok(());
        }
        if let Some(command) = self.command.take() {
            self.transcript.push(Piece::Prompt(command));
        }
        let key = &mut self.transcript.conversation.key;
        if key.model.is_empty() {
            key.model = content::string(&message["model"]);
        }
        let id = content::id(&message["id"]);
        for piece in chat::pieces(message, |_| false)? {
            // A tool that the provider ran has its result inside the message, and what follows has seen it.
            let next_id = id.clone().filter(|_| piece.reply().is_some());
            match (piece, std::mem::replace(&mut self.message_id, next_id)) {
                (Piece::Reply(part), Some(open)) if Some(&open) == id.as_ref() => self.transcript.add_to_reply(part),
                (piece, _) => self.transcript.push(piece),
            }
        }
        Ok(())
    }

    fn hear_user(&mut self, message: &Value, is_from_user: bool) -> Result<()> {
        for piece in chat::pieces(message, chat::is_markup)? {
            match piece {
                Piece::Prompt(text) if !is_from_user => self.transcript.push(Piece::Injected(text)),
                Piece::Prompt(_) => {
                    (self.command, self.message_id) = (None, None);
                    self.transcript.push(piece);
                }
                Piece::Injected(ref text) => {
                    if let Some(name) = element(text, "command-name") {
                        let typed = format!("{name} {}", element(text, "command-args").unwrap_or_default());
                        self.command = Some(typed.trim().to_owned());
                    } else if text.starts_with("<local-command-std") {
                        self.command = None;
                    }
                    self.transcript.push(piece);
                }
                piece => self.transcript.push(piece),
            }
        }
        Ok(())
    }

    /// Something that Claude Code showed the model, such as a file, or what the user typed while it worked.
    fn attach(&mut self, row: &Value) -> Result<()> {
        let attachment = &row["attachment"];
        match kind(attachment) {
            "queued_command" => {
                let message =
                    serde_json::json!({ "role": "user", "content": first(attachment, &["prompt", "command"]) });
                let is_typed = attachment["commandMode"].as_str().is_none_or(|mode| mode == "prompt");
                return self.hear_user(&message, is_typed && is_from_user(attachment));
            }
            "prompt_snapshot" => {
                let system = content::text(&attachment["systemPrompt"], "\n\n");
                self.transcript.set_context(vec![system], Vec::new());
            }
            _ if row["rendered"].is_array() => {
                let texts = content::blocks(&row["rendered"]).iter().map(|it| content::text(&it["content"], "\n"));
                texts.for_each(|text| self.transcript.push(Piece::Injected(text)));
            }
            _ => self.transcript.push(Piece::Injected(attachment.to_string())),
        }
        Ok(())
    }
}

/// Empty for a row of the session itself.
fn subagent(row: &Value) -> String {
    let name = content::first_id(row, &["agentId", "parent_tool_use_id"]);
    let is_aside = row["isSidechain"] == true || row["parent_tool_use_id"].is_string();
    if is_aside { name.unwrap_or_else(|| "agent".to_owned()) } else { String::new() }
}

fn is_from_user(row: &Value) -> bool {
    row["isMeta"] != true && row["isSynthetic"] != true && row["origin"]["kind"].as_str().is_none_or(|it| it == "human")
}

fn element<'t>(text: &'t str, name: &str) -> Option<&'t str> {
    Some(text.split_once(&format!("<{name}>"))?.1.split_once(&format!("</{name}>"))?.0)
}
