//! The tools that only look at a desktop.

use serde_json::{Value, json};

use super::clock::Moment;
use super::request::Arguments;
use super::results::{Answer, Problem, page};
use super::session::{Card, CardStatus, Message, RunStatus, Session};
use super::world::{Desktop, DeviceState};
use crate::standins::{merged, units};

impl Desktop {
    pub fn view(&self) -> Value {
        json!({
            "deviceId": self.id,
            "displayName": self.name,
            "state": self.state,
            "enabled": self.state != DeviceState::Disabled,
            "hosts": [self.host],
            "port": self.port,
        })
    }

    pub fn session(&self, id: &str) -> Answer<&Session> {
        self.sessions.iter().find(|session| session.id == id).ok_or_else(|| Problem::not_found("session", id))
    }

    pub fn session_mut(&mut self, id: &str) -> Answer<&mut Session> {
        self.sessions.iter_mut().find(|session| session.id == id).ok_or_else(|| Problem::not_found("session", id))
    }

    pub fn list_workspaces(&self, arguments: &Arguments) -> Value {
        merged([page(self.workspaces.iter().cloned(), arguments.limit()), json!({ "systemWorkspace": true })])
    }

    pub fn list_sessions(&self, arguments: &Arguments) -> Value {
        let fits = |wanted: &str, actual: &str| wanted.is_empty() || wanted == actual;
        let sessions = self.sessions.iter().filter(|session| {
            fits(&arguments.agent_id, &session.agent) && fits(&arguments.workspace_id, session.workspace_id())
        });
        page(sessions.map(Session::view), arguments.limit())
    }
}

/// The newest of some messages, and where the rest begin.
struct Slice {
    messages: Vec<Value>,
    /// Why it stops short, and the token to go on with.
    cut: Option<(&'static str, String)>,
}

impl Slice {
    fn of(history: &[Message], limit: usize) -> Self {
        const MOST_CHARS: usize = 262_144;
        let (mut messages, mut chars, mut last) = (Vec::new(), 0, "");
        for message in history.iter().rev() {
            if messages.len() >= limit || chars >= MOST_CHARS {
                let reason = if chars >= MOST_CHARS { "aggregate-bytes" } else { "limit" };
                return Self { messages, cut: Some((reason, format!("after:{last}"))) };
            }
            let view = message.view();
            chars += units(&view.to_string());
            messages.push(view);
            last = &message.id;
        }
        Self { messages, cut: None }
    }
}

impl Session {
    pub fn read(&self, arguments: &Arguments) -> Answer {
        let end = match arguments.messages_resume_cursor.as_str() {
            "" => self.messages.len(),
            token => token
                .strip_prefix("after:")
                .and_then(|id| self.messages.iter().position(|message| message.id == id))
                .ok_or_else(|| Problem::thrown("messagesResumeCursor is not valid here; read again without it"))?,
        };
        let Slice { messages, cut } = Slice::of(&self.messages[..end], arguments.limit());
        let read = json!({ "session": self.view(), "messages": messages, "truncated": cut.is_some() });
        let cut = cut.map(|(reason, token)| json!({ "truncationReason": reason, "messagesResumeCursor": token }));
        Ok(merged([read, cut.into()]))
    }

    pub fn list_events(&self, arguments: &Arguments) -> Answer {
        let events = match &arguments.cursor {
            None => Some(self.events.as_slice()),
            Some(cursor) if cursor.session_id != self.id || cursor.stream_epoch != self.epoch() => None,
            Some(cursor) => cursor.seq.parse().ok().and_then(|seen: usize| self.events.get(seen..)),
        };
        events.map(|events| json!({ "events": events, "nextCursor": self.cursor() })).ok_or_else(|| {
            let message = "The cursor is not in the window of kept events. Catch up with cherry_read.";
            Problem::Reported(json!({ "error": "cursor-out-of-window", "message": message, "windowStart": "1" }))
        })
    }

    pub fn list_cards(&self, arguments: &Arguments) -> Value {
        let mut page = page(self.cards.iter().map(Card::view), arguments.limit());
        // As in the plugin, the limit comes before the filter.
        if let Some(cards) = page["items"].as_array_mut().filter(|_| !arguments.include_answered) {
            cards.retain(|card| card["status"] == json!(CardStatus::Pending));
        }
        page
    }

    /// Moves the clock on until the run ends or the time is up. `command` is the send that started the run.
    pub fn wait(&mut self, execution: Option<&str>, command: Option<&str>, timeout_ms: u64, now: &mut Moment) -> Value {
        let (id, command) = (self.id.clone(), command.map(|id| json!({ "commandId": id })));
        let head = |status: Value| {
            merged([json!({ "status": status, "sessionId": id, "executionId": execution }), command.clone().into()])
        };
        let Some(index) = self.executions.iter().position(|known| Some(known.id.as_str()) == execution) else {
            return merged([head("idle".into()), self.history(None)]);
        };
        if self.executions[index].status == RunStatus::Running {
            let cards = self.cards.iter().filter(|card| card.status == CardStatus::Pending && !card.unstreamed);
            let cards: Vec<Value> = cards.map(Card::brief).collect();
            if let Some(oldest) = cards.first() {
                let rest = json!({ "pendingInteractions": cards, "cursor": self.cursor() });
                return merged([head("awaiting-interaction".into()), oldest.clone(), rest]);
            }
            let deadline = now.after_ms(timeout_ms);
            *now = self.executions[index].due.map_or(deadline, |due| due.min(deadline));
            self.catch_up(*now);
        }
        let execution = &self.executions[index];
        let history = self.history(Some(&execution.text));
        if execution.status != RunStatus::Running {
            return merged([head(json!(execution.status)), history]);
        }
        let progress = self
            .events
            .last()
            .map(|event| json!({ "progress": { "lastEventSeq": self.events.len(), "lastEventKind": event["kind"] } }));
        merged([head("timeout".into()), json!({ "timeoutMs": timeout_ms }), history, progress.into()])
    }

    /// The part of a wait's result that shows the session.
    fn history(&self, text: Option<&str>) -> Value {
        const MOST_MESSAGES: usize = 20;
        let Slice { messages, cut } = Slice::of(&self.messages, MOST_MESSAGES);
        let cut = cut.map(|(reason, token)| {
            json!({ "messagesTruncated": true, "messagesTruncationReason": reason, "messagesResumeCursor": token })
        });
        merged([
            json!({ "session": self.view() }),
            text.map(|text| json!({ "text": text })).into(),
            json!({ "messages": messages }),
            cut.into(),
            json!({ "cursor": self.cursor() }),
        ])
    }
}
