//! One request to a model, and the response where the log has it.

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::Value;

use super::content::{self, first, unwrapped};
use super::transcript::Piece;
use super::{responses, streams, unread};
use crate::error::{Error, Result};
use crate::trace::ToolSpec;

const RESPONSE_KEYS: [&str; 6] = ["response", "response_sse", "response_body", "completion", "output", "choices"];
const DSH_SESSION_HEADER: &str = "x-deepseek-harness-session-id";
const DSH_TITLE_TOKENS: u64 = 64;

#[derive(Default)]
pub struct Exchange {
    pub model: Option<String>,
    pub system: Vec<String>,
    pub tools: Vec<Arc<ToolSpec>>,
    pub sent: Vec<Piece>,
    pub received: Vec<Piece>,
    /// Exchanges of different sessions are never one conversation.
    pub session: Option<String>,
    pub history: History,
    pub response_id: Option<String>,
}

/// Where the messages before a request are.
#[derive(Default)]
pub enum History {
    /// In the request.
    #[default]
    Repeated,
    /// With the provider, up to the response of this id.
    After(String),
    /// With the provider, under the session's id.
    Stored,
}

/// The body of the request, in a record that wraps it.
pub fn wrapped_body(record: &Value) -> Option<Cow<'_, Value>> {
    let bodies = [&record["body"], &record["request"], &record["request"]["body"], &record["request_body"]];
    bodies.into_iter().map(unwrapped).find(|body| body.get("messages").is_some() || body.get("input").is_some())
}

/// Whether the record is itself a request's body, or a conversation in the shape of one.
pub fn is_body(record: &Value) -> bool {
    let has_input = record["input"].is_array() || (record["input"].is_string() && record["model"].is_string());
    record.get("messages").is_some() || (has_input && record.get("type").is_none())
}

impl Exchange {
    /// Takes the system messages that open the list as the system prompt.
    pub fn new(mut sent: Vec<Piece>, received: Vec<Piece>) -> Self {
        let opening = sent.iter().take_while(|piece| matches!(piece, Piece::System(_) | Piece::Tools(_))).count();
        let mut exchange = Self { received, ..Self::default() };
        for piece in sent.drain(..opening) {
            match piece {
                Piece::System(text) => exchange.system.push(text),
                Piece::Tools(tools) => exchange.tools.extend(tools),
                _ => {}
            }
        }
        Self { sent, ..exchange }
    }

    /// None for a request that belongs to no conversation. `body` is `record` itself, or inside it.
    pub fn read(record: &Value, body: &Value) -> Result<Option<Self>> {
        let dsh_session = content::id(&record["headers"][DSH_SESSION_HEADER]);
        if dsh_session.is_some() && content::blocks(&body["tools"]).is_empty() && body["max_tokens"] == DSH_TITLE_TOKENS
        {
            return Ok(None);
        }
        let list_key = if body.get("messages").is_some() { "messages" } else { "input" };
        let mut sent = match &body[list_key] {
            Value::Array(list) => responses::all_pieces(list)?,
            Value::String(prompt) if list_key == "input" => vec![Piece::Prompt(prompt.clone())],
            _ => return Err(Error::new(format!("`{list_key}` is not a list"))),
        };
        if dsh_session.is_some() {
            demote_mid_turn_prompts(&mut sent);
        }
        // Beside a conversation that has its answer, these keys only repeat it or comment on it.
        let is_answered = std::ptr::eq(record, body) && sent.last().is_some_and(is_answer);
        let response_key = RESPONSE_KEYS.into_iter().find(|key| !record[key].is_null() && !is_answered);
        let (received, response_id) = match response_key {
            Some("choices") => (choice(&record["choices"])?, None),
            Some(key) => response(&record[key])?,
            None => (Vec::new(), None),
        };
        let taken = [list_key, response_key.unwrap_or_default(), "body", "request", "request_body"];
        unread::refuse(record, &taken, sent.iter().chain(&received))?;

        let mut exchange = Self { model: content::id(&body["model"]), response_id, ..Self::new(sent, received) };
        let prompt = first(body, &["system", "instructions"]);
        exchange.system.splice(..0, (!prompt.is_null()).then(|| content::text(prompt, "\n\n")));
        exchange.tools.extend(content::tools(first(body, &["tools", "functions"])));
        let stored = content::id(body["conversation"].get("id").unwrap_or(&body["conversation"]));
        let stored = stored.filter(|_| list_key == "input");
        exchange.history = match content::id(&body["previous_response_id"]) {
            Some(id) => History::After(id),
            None if stored.is_some() => History::Stored,
            None => History::Repeated,
        };
        exchange.session = dsh_session.or(stored);
        Ok(Some(exchange))
    }
}

fn is_answer(piece: &Piece) -> bool {
    piece.reply().is_some_and(|reply| reply.calls.is_empty())
}

/// DSH lets the user speak once the assistant has answered. What comes before that is a plugin's.
fn demote_mid_turn_prompts(pieces: &mut [Piece]) {
    let mut may_speak = true;
    for piece in pieces.iter_mut().filter(|piece| !matches!(piece, Piece::System(_) | Piece::Injected(_))) {
        if let (Piece::Prompt(text), false) = (&mut *piece, may_speak) {
            *piece = Piece::Injected(std::mem::take(text));
        }
        may_speak = is_answer(piece);
    }
}

/// What the model replied, and the response's id.
fn response(given: &Value) -> Result<(Vec<Piece>, Option<String>)> {
    let given = unwrapped(given);
    let is_message = |value: &Value| value["role"] == "assistant";
    let (pieces, key) = match &*given {
        Value::String(text) => match streams::events(text) {
            Some(events) => return response(&Value::Array(events?)),
            None => (responses::pieces(&serde_json::json!({ "role": "assistant", "content": text }))?, ""),
        },
        Value::Array(list) => match streams::assemble(list) {
            Some(whole) => return response(&whole),
            None if list.iter().any(|event| !event["error"].is_null()) => (Vec::new(), ""),
            None => (responses::all_pieces(list)?, ""),
        },
        whole if !whole["body"].is_null() && whole["status"].as_u64().is_none_or(|status| status < 400) => {
            return response(&whole["body"]);
        }
        whole if is_message(whole) => return Ok((responses::pieces(whole)?, None)),
        whole if is_message(&whole["message"]) => (responses::pieces(&whole["message"])?, "message"),
        whole if whole["choices"].is_array() => (choice(&whole["choices"])?, "choices"),
        whole if whole["output"].is_array() => (responses::all_pieces(content::blocks(&whole["output"]))?, "output"),
        whole if has_no_reply(whole) => (Vec::new(), ""),
        _ => {
            return Err(Error::new("the response is of no known shape")
                .help("give a chat completion, an Anthropic message, a Responses object, or the events of one"));
        }
    };
    unread::refuse(&given, &[key], pieces.iter())?;
    Ok((pieces, content::id(&given["id"])))
}

fn has_no_reply(response: &Value) -> bool {
    let status = first(response, &["status", "status_code"]).as_u64();
    let is_refused = !response["error"].is_null() || status.is_some_and(|status| status >= 400);
    let is_bare = |(key, _): (&String, _)| ["status", "status_code", "headers"].contains(&key.as_str());
    is_refused || response.as_object().is_none_or(|keys| keys.iter().all(is_bare))
}

fn choice(choices: &Value) -> Result<Vec<Piece>> {
    match content::blocks(choices) {
        [] => Ok(Vec::new()),
        [only] => {
            let mut message =
                only["message"].as_object().ok_or_else(|| Error::new("the response has no `message`"))?.clone();
            message.entry("role").or_insert_with(|| "assistant".into());
            responses::pieces(&Value::Object(message))
        }
        _ => Err(Error::new("the response has several choices").help("log each as an exchange of its own")),
    }
}
