//! Logs of HTTP requests, as a proxy writes them. Each request repeats the messages before it, so requests are
//! folded back into conversations, and nothing is judged twice.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::chat::{self, Chat};
use super::content;
use crate::error::Result;
use crate::trace::Conversation;

/// How many conversations may be interleaved. Beyond that, the one that has been silent longest has ended.
const MOST_OPEN: usize = 64;
const DSH_SESSION_HEADER: &str = "x-deepseek-harness-session-id";
const DSH_TITLE_TOKENS: u64 = 64;

pub fn body_of(record: &Value) -> Option<&Value> {
    let bodies = [&record["body"], &record["request"], &record["request"]["body"]];
    bodies.into_iter().find(|body| body.get("messages").is_some())
}

#[derive(Default)]
pub struct Requests {
    open: VecDeque<Thread>,
}

struct Thread {
    dsh_session: Option<String>,
    /// A fingerprint of each message so far.
    history: Vec<u64>,
    chat: Chat,
}

impl Requests {
    /// Adds the request to the conversation that it continues, or else to `fresh`. Returns one that had to make room.
    pub fn take(&mut self, record: &Value, body: &Value, mut fresh: Conversation) -> Result<Option<Conversation>> {
        let dsh_session = record["headers"][DSH_SESSION_HEADER].as_str().map(str::to_owned);
        let from_dsh = dsh_session.is_some();
        if from_dsh && content::blocks(&body["tools"]).is_empty() && body["max_tokens"] == DSH_TITLE_TOKENS {
            return Ok(None);
        }
        let messages = chat::messages(body)?;
        let (system, messages) = messages.split_at(messages.iter().take_while(|it| chat::is_system(it)).count());
        let history: Vec<u64> = messages.iter().map(fingerprint).collect();

        let continued = (self.open.iter().enumerate())
            .filter(|(_, thread)| thread.dsh_session == dsh_session && history.starts_with(&thread.history))
            .max_by_key(|(_, thread)| thread.history.len())
            .map(|(index, _)| index);
        let mut thread = continued.and_then(|index| self.open.remove(index)).unwrap_or_else(|| {
            fresh.key.model = body["model"].as_str().map_or(fresh.key.model, str::to_owned);
            Thread { dsh_session, history: Vec::new(), chat: Chat::new(fresh) }
        });

        thread.chat.set_context(body, system);
        let response = response_of(record);
        let mut taken = Ok(());
        for (index, message) in messages.iter().chain(&response).enumerate().skip(thread.history.len()) {
            // DSH lets the user speak once the assistant has answered. What comes before that is a plugin's.
            let mid_turn = index.checked_sub(1).and_then(|it| messages.get(it)).is_some_and(|it| !is_answer(it));
            if from_dsh && mid_turn && message["role"] == "user" {
                thread.chat.inject(message);
            } else {
                taken = taken.and(thread.chat.take(message));
            }
            thread.history.push(fingerprint(message));
        }
        self.open.push_back(thread);
        taken?;
        Ok(if self.open.len() > MOST_OPEN { self.open.pop_front().map(|thread| thread.chat.finish()) } else { None })
    }

    pub fn finish(self) -> Vec<Conversation> {
        self.open.into_iter().map(|thread| thread.chat.finish()).collect()
    }
}

fn is_answer(message: &Value) -> bool {
    message["role"] == "assistant"
        && chat::reply(message, content::blocks(&message["content"])).is_ok_and(|reply| reply.calls.is_empty())
}

/// The same for a reply as it was received and as it was sent back.
fn fingerprint(message: &Value) -> u64 {
    let mut hasher = DefaultHasher::new();
    message["role"].as_str().hash(&mut hasher);
    let blocks = content::blocks(&message["content"]);
    match (message["role"] == "assistant").then(|| chat::reply(message, blocks)) {
        Some(Ok(reply)) => {
            reply.text.trim().hash(&mut hasher);
            reply.calls.iter().for_each(|call| (&call.id, &call.name).hash(&mut hasher));
        }
        _ => {
            let inner = |block: &Value| content::text(block.get("content").unwrap_or(block), "");
            blocks.iter().map(inner).collect::<String>().hash(&mut hasher);
        }
    }
    hasher.finish()
}

/// The assistant's message, where the log holds the response.
fn response_of(record: &Value) -> Option<Value> {
    let response = record["response"].get("body").unwrap_or(&record["response"]);
    let whole = [&response["choices"][0]["message"], response].into_iter().find(|it| it["role"] == "assistant");
    whole.cloned().or_else(|| assemble(record["response_sse"].as_array()?))
}

/// Puts the chunks of a streamed chat completion together.
fn assemble(chunks: &[Value]) -> Option<Value> {
    let deltas: Vec<&Value> = chunks.iter().filter_map(|chunk| chunk["choices"][0].get("delta")).collect();
    let joined = |pieces: &[&Value], pointer: &str| -> String {
        pieces.iter().filter_map(|piece| piece.pointer(pointer)?.as_str()).collect()
    };
    let mut calls: IndexMap<Option<u64>, Vec<&Value>> = IndexMap::new();
    for piece in deltas.iter().flat_map(|delta| content::blocks(&delta["tool_calls"])) {
        calls.entry(piece["index"].as_u64()).or_default().push(piece);
    }
    let call = |pieces: &Vec<&Value>| {
        let id = pieces.iter().find_map(|piece| content::id(&piece["id"]));
        let name = pieces.iter().find_map(|piece| content::id(&piece["function"]["name"]));
        json!({ "id": id, "name": name, "arguments": joined(pieces, "/function/arguments") })
    };
    let calls: Vec<Value> = calls.values().map(call).collect();
    (!deltas.is_empty())
        .then(|| json!({ "role": "assistant", "content": joined(&deltas, "/content"), "tool_calls": calls }))
}
