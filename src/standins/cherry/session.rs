//! A session on a desktop: its messages, runs, cards and events.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::clock::{self, Moment};
use super::job::Job;
use crate::standins::merged;
use crate::text;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Session {
    pub id: String,
    pub agent: String,
    /// None is the system workspace.
    pub workspace: Option<String>,
    pub title: String,
    /// Oldest first.
    pub messages: Vec<Message>,
    pub cards: Vec<Card>,
    #[serde(skip)]
    pub executions: Vec<Execution>,
    /// The event with `seq` n is at n - 1.
    #[serde(skip)]
    pub events: Vec<Value>,
    #[serde(skip)]
    pub updated: Moment,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Message {
    pub id: String,
    pub role: Role,
    pub text: String,
    file: Option<Value>,
    #[serde(skip)]
    status: MessageStatus,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    User,
    Assistant,
}

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "lowercase")]
enum MessageStatus {
    #[default]
    Success,
    Error,
    Paused,
}

#[derive(Clone)]
pub struct Execution {
    pub id: String,
    pub status: RunStatus,
    /// When it will end. None while it waits for a card.
    pub due: Option<Moment>,
    /// What the agent has said.
    pub text: String,
    job: Arc<Job>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RunStatus {
    Running,
    Completed,
    Failed,
    Cancelled,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Card {
    pub id: String,
    pub execution: String,
    pub status: CardStatus,
    pub summary: String,
    #[serde(default)]
    pub questions: Vec<String>,
    #[serde(skip)]
    pub answers: IndexMap<String, String>,
    /// No event tells of it, so no wait ends for it.
    #[serde(skip)]
    pub unstreamed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CardStatus {
    Pending,
    Approved,
    Denied,
    Expired,
}

impl Session {
    pub fn active(&self) -> Option<&Execution> {
        self.executions.last().filter(|execution| execution.status == RunStatus::Running)
    }

    /// Takes a user's text and starts a run. Returns the id of the run.
    pub fn start(&mut self, text: &str, job: Arc<Job>, now: Moment) -> String {
        let id = clock::id("exe", &self.id, self.executions.len());
        self.add_message(Role::User, text.to_owned(), MessageStatus::Success, now);
        self.emit("execution.updated", json!({ "executionId": id, "status": RunStatus::Running }));
        if let Some(card) = &job.card {
            self.cards.push(Card {
                id: clock::id("int", &self.id, self.cards.len()),
                execution: id.clone(),
                status: CardStatus::Pending,
                summary: card.summary.clone(),
                questions: card.questions.clone(),
                answers: IndexMap::new(),
                unstreamed: card.unstreamed,
            });
            self.set_card(self.cards.len() - 1, CardStatus::Pending);
        }
        let due = job.card.is_none().then(|| now.after_seconds(job.seconds));
        self.executions.push(Execution { id: id.clone(), status: RunStatus::Running, due, text: String::new(), job });
        id
    }

    /// Ends the active run if its time has come.
    pub fn catch_up(&mut self, now: Moment) {
        let Some(Execution { due: Some(due), job, .. }) = self.active().cloned() else { return };
        if due <= now {
            self.end(if job.fails { RunStatus::Failed } else { RunStatus::Completed }, job.reply(), due);
        }
    }

    pub fn approve(&mut self, card: usize, now: Moment) {
        self.set_card(card, CardStatus::Approved);
        if let Some(execution) = self.executions.last_mut() {
            execution.due = Some(now.after_seconds(execution.job.seconds));
        }
    }

    pub fn deny(&mut self, card: usize, now: Moment) {
        self.set_card(card, CardStatus::Denied);
        self.cancel(now);
    }

    pub fn cancel(&mut self, now: Moment) {
        while let Some(card) = self.cards.iter().position(|card| card.status == CardStatus::Pending) {
            self.set_card(card, CardStatus::Expired);
        }
        self.end(RunStatus::Cancelled, String::new(), now);
    }

    fn end(&mut self, status: RunStatus, text: String, now: Moment) {
        let Some(execution) = self.executions.last_mut() else { return };
        execution.status = status;
        execution.text.clone_from(&text);
        let execution = execution.id.clone();
        let message_status = match status {
            RunStatus::Failed => MessageStatus::Error,
            RunStatus::Cancelled => MessageStatus::Paused,
            RunStatus::Running | RunStatus::Completed => MessageStatus::Success,
        };
        let message = self.add_message(Role::Assistant, text.clone(), message_status, now);
        if !text.is_empty() {
            self.emit("part.append", json!({ "messageId": message, "text": text }));
        }
        self.emit("execution.updated", json!({ "executionId": execution, "status": status, "messageId": message }));
    }

    fn add_message(&mut self, role: Role, text: String, status: MessageStatus, now: Moment) -> String {
        let id = clock::id("msg", &self.id, self.messages.len());
        self.messages.push(Message { id: id.clone(), role, text, file: None, status });
        self.updated = now;
        id
    }

    fn set_card(&mut self, index: usize, status: CardStatus) {
        let card = &mut self.cards[index];
        card.status = status;
        if !card.unstreamed {
            let payload = json!({ "interactionId": card.id, "status": status });
            self.emit("interaction.updated", payload);
        }
    }

    fn emit(&mut self, kind: &str, payload: Value) {
        let seq = (self.events.len() + 1).to_string();
        self.events.push(json!({ "kind": kind, "seq": seq, "payload": payload }));
    }

    pub fn epoch(&self) -> String {
        clock::id("ep", &self.id, 0)
    }

    /// Points after the newest event.
    pub fn cursor(&self) -> Value {
        json!({ "sessionId": self.id, "streamEpoch": self.epoch(), "seq": self.events.len().to_string() })
    }

    pub fn workspace_id(&self) -> &str {
        self.workspace.as_deref().unwrap_or("system")
    }

    pub fn place(&self) -> Value {
        let kind = if self.workspace.is_some() { "registered" } else { "system" };
        json!({ "workspaceId": self.workspace_id(), "workspaceKind": kind })
    }

    pub fn view(&self) -> Value {
        let revision = self.messages.len().to_string();
        merged([
            json!({ "sessionId": self.id, "agentId": self.agent }),
            self.place(),
            json!({ "title": self.title, "updatedAt": self.updated.to_string(), "historyRevision": revision }),
            match self.active() {
                Some(execution) => json!({ "activeExecutionId": execution.id }),
                None => json!({ "idleRevision": revision }),
            },
        ])
    }
}

impl Message {
    pub fn view(&self) -> Value {
        let text = (!self.text.is_empty()).then(|| ("text", self.text.as_str(), Value::Null));
        let file = self.file.clone().map(|about| ("file", "", about));
        let part = |(index, (kind, content, about))| {
            let id = format!("{}:{index}", self.id);
            merged([json!({ "partId": id, "kind": kind, "revision": "1", "content": content }), about])
        };
        let parts: Vec<Value> = text.into_iter().chain(file).enumerate().map(part).collect();
        json!({ "messageId": self.id, "revision": "1", "role": self.role, "status": self.status, "parts": parts })
    }
}

impl Card {
    pub fn is_question(&self) -> bool {
        !self.questions.is_empty()
    }

    fn kind(&self) -> &'static str {
        if self.is_question() { "question" } else { "decision" }
    }

    /// As a wait tells of it.
    pub fn brief(&self) -> Value {
        json!({ "interactionId": self.id, "kind": self.kind(), "summary": self.summary, "questions": self.questions })
    }

    pub fn view(&self) -> Value {
        let listed = json!({
            "interactionId": self.id,
            "revision": if self.status == CardStatus::Pending { "1" } else { "2" },
            "executionId": self.execution,
            "toolCallId": clock::id("call", &self.id, 0),
            "status": self.status,
            "kind": self.kind(),
            "summary": self.summary,
            "inputDigest": text::digest(&self.summary),
        });
        merged([listed, if self.is_question() { json!({ "questions": self.questions }) } else { Value::Null }])
    }
}
