//! Anthropic's Messages API.

use serde::Serialize;
use serde_json::value::to_raw_value;
use serde_json::{Map, Value, json};

use super::received::{self, Calls, filled, take};
use crate::model::failure::Failure;
use crate::model::request::{Message, Request};
use crate::trace::{Finish, Reply, ToolSpec, Usage, split_thought};

/// This API demands a limit. Anthropic advises streaming for much more than this.
pub const USUAL_MAX_TOKENS: u32 = 16_000;

/// Who marks the parts of a request that the provider should cache. A request may have four marks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Caching {
    Ours,
    Users,
}

impl Caching {
    pub fn beside(parameters: &Map<String, Value>) -> Self {
        if parameters.contains_key("cache_control") { Self::Users } else { Self::Ours }
    }

    /// Asks for all up to the last of these blocks to be cached.
    fn mark(self, blocks: &mut [Value]) {
        if let (Self::Ours, Some(Value::Object(last))) = (self, blocks.last_mut()) {
            last.insert("cache_control".to_owned(), json!({ "type": "ephemeral" }));
        }
    }
}

pub fn tools<'a>(specs: impl Iterator<Item = &'a ToolSpec>, caching: Caching) -> Vec<Value> {
    let describe = |tool: &ToolSpec| json!({ "name": tool.name, "description": tool.description, "input_schema": tool.parameters });
    let mut tools: Vec<Value> = specs.map(describe).collect();
    caching.mark(&mut tools);
    tools
}

pub fn system(text: &str, caching: Caching) -> [Value; 1] {
    let mut blocks = [text_block(text)];
    caching.mark(&mut blocks);
    blocks
}

#[derive(Serialize)]
pub struct Sent {
    role: &'static str,
    content: Vec<Value>,
}

/// Neighbours of one role become one message, as the results of parallel calls must.
pub fn messages(request: Request<'_>, caching: Caching) -> Vec<Sent> {
    let mut sent: Vec<Sent> = Vec::new();
    for message in request.history {
        let (role, mut content) = match message {
            Message::User(text) => ("user", vec![text_block(text)]),
            Message::Tool { call_id, text } => {
                ("user", vec![json!({ "type": "tool_result", "tool_use_id": call_id, "content": text })])
            }
            Message::Assistant(reply) => ("assistant", echoed(reply).unwrap_or_else(|| rebuilt(reply))),
        };
        // The API refuses blank text, even its own.
        content.retain(|block| block["text"].as_str().is_none_or(|text| !text.trim().is_empty()));
        match sent.last_mut() {
            Some(last) if last.role == role => last.content.extend(content),
            _ if content.is_empty() => {}
            _ => sent.push(Sent { role, content }),
        }
    }
    // Writing to the cache costs extra, and nothing would read a lone question again, such as a judge's.
    if sent.len() > 1 || !request.context.tools.is_empty() {
        // The earlier mark finds what the last request wrote, however many blocks have come since.
        let latest = sent.iter_mut().rev().filter(|message| message.role == "user").take(2);
        latest.for_each(|message| caching.mark(&mut message.content));
    }
    sent
}

fn text_block(text: &str) -> Value {
    json!({ "type": "text", "text": text })
}

/// The provider's own blocks. Thinking must go back as it came, with its signature.
fn echoed(reply: &Reply) -> Option<Vec<Value>> {
    let mut echo: Value = serde_json::from_str(reply.echo.as_ref()?.get()).ok()?;
    match take(&mut echo, "content") {
        Value::Array(blocks) if echo["type"] == "message" => Some(blocks),
        _ => None,
    }
}

/// A message that this API did not write.
fn rebuilt(reply: &Reply) -> Vec<Value> {
    let calls = reply.calls.iter().map(
        |call| json!({ "type": "tool_use", "id": call.id, "name": call.name, "input": received::sendable_input(call) }),
    );
    std::iter::once(text_block(&reply.text)).chain(calls).collect()
}

pub fn read(mut response: Value, history: &[Message], strip: &[String]) -> Result<Reply, Failure> {
    let finish = match response["stop_reason"].as_str().unwrap_or_default() {
        "refusal" => Finish::Filtered,
        reason => received::finish(reason)?,
    };
    let Value::Array(mut blocks) = take(&mut response, "content") else {
        return Err(Failure::passing("the reply has no content"));
    };
    let mut calls = Calls::after(history);
    for block in blocks.iter_mut().filter(|block| block["type"] == "tool_use") {
        let function = [("name", block["name"].clone()), ("arguments", block["input"].clone())];
        block["id"] = calls.add(&block["id"], &mut function.into_iter().map(|(a, b)| (a.to_owned(), b)).collect());
        // A stream gives it as text.
        block["input"] = calls.read.last().map(received::sendable_input).unwrap_or_default();
    }
    let thought: String = blocks.iter().filter_map(|block| block["thinking"].as_str()).collect();
    let texts = blocks.iter().filter_map(|block| block["text"].as_str());
    let (inline_thought, text) = split_thought(texts.collect());
    for block in blocks.iter_mut().filter_map(Value::as_object_mut) {
        block.retain(|field, _| !strip.contains(field));
    }
    let message = json!({ "type": "message", "content": blocks });
    Ok(Reply {
        text,
        reasoning: Some(thought).filter(|thought| !thought.is_empty()).or(inline_thought),
        calls: calls.read,
        finish,
        usage: usage(&response["usage"]),
        model: filled(&response["model"]).map(str::to_owned),
        echo: to_raw_value(&message).ok(),
        ..Reply::default()
    })
}

/// Here `input_tokens` leaves out what was read from the cache or written to it.
fn usage(usage: &Value) -> Usage {
    let cached = usage["cache_read_input_tokens"].as_u64();
    let cache_written = usage["cache_creation_input_tokens"].as_u64().unwrap_or(0);
    let beside = cached.unwrap_or(0).saturating_add(cache_written);
    Usage {
        input: usage["input_tokens"].as_u64().map(|input| input.saturating_add(beside)),
        cached,
        cache_written,
        output: usage["output_tokens"].as_u64(),
        reasoning: usage["output_tokens_details"]["thinking_tokens"].as_u64(),
    }
}
