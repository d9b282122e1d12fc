//! Anthropic-style Messages. Only DSH writes these requests, and they go out as it wrote them.

use serde_json::value::to_raw_value;
use serde_json::{Map, Value, json};

use super::received::{self, Calls, filled, take, text_of};
use crate::model::failure::Failure;
use crate::model::request::Message;
use crate::trace::{Context, Finish, Reply, Usage};

/// The host's request, less its `dsh_*` fields, which hold the whole session log. `context` is what the trace says
/// that the model was shown, so it replaces the host's system prompt and tools where a variant made them differ.
pub fn body(written: &Map<String, Value>, context: &Context) -> Map<String, Value> {
    let mut body: Map<String, Value> =
        written.iter().filter(|(field, _)| !field.starts_with("dsh_")).map(|(a, b)| (a.clone(), b.clone())).collect();
    let sections: Vec<&str> = match written.get("system") {
        Some(Value::Array(blocks)) => blocks.iter().filter_map(|block| block["text"].as_str()).collect(),
        system => system.and_then(Value::as_str).into_iter().collect(),
    };
    match &context.system {
        Some(system) if *system == sections.join("\n\n") => {}
        Some(system) => drop(body.insert("system".to_owned(), system.as_str().into())),
        None => drop(body.shift_remove("system")),
    }

    let own = written.get("tools").and_then(Value::as_array);
    let tools = context.tools.iter().map(|tool| {
        let found = own.into_iter().flatten().find(|entry| entry["name"] == tool.name);
        let mut entry = found.and_then(Value::as_object).cloned().unwrap_or_default();
        entry.insert("name".to_owned(), tool.name.as_str().into());
        entry.insert("description".to_owned(), tool.description.as_str().into());
        entry.insert("input_schema".to_owned(), tool.parameters.clone());
        entry
    });
    if context.tools.is_empty() {
        body.shift_remove("tools");
    } else {
        body.insert("tools".to_owned(), tools.collect());
    }
    body
}

pub fn read(mut response: Value, history: &[Message]) -> Result<Reply, Failure> {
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
    }
    let thought: String = blocks.iter().filter_map(|block| block["thinking"].as_str()).collect();
    let message = json!({ "type": "message", "content": blocks });
    Ok(Reply {
        text: text_of(&message["content"]),
        reasoning: Some(thought).filter(|thought| !thought.is_empty()),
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
    let beside = cached.into_iter().chain(usage["cache_creation_input_tokens"].as_u64());
    Usage {
        input: usage["input_tokens"].as_u64().map(|input| beside.fold(input, u64::saturating_add)),
        cached,
        output: usage["output_tokens"].as_u64(),
        reasoning: None,
    }
}

#[derive(Default)]
pub struct Events {
    message: Map<String, Value>,
    usage: Map<String, Value>,
    blocks: Vec<Map<String, Value>>,
}

impl Events {
    pub fn take(&mut self, mut event: Value) {
        let object = |value: Value| if let Value::Object(fields) = value { fields } else { Map::new() };
        let mut message = match event["type"].as_str() {
            Some("message") => event,
            Some("message_start") => take(&mut event, "message"),
            Some("message_delta") => json!({ "stop_reason": event["delta"]["stop_reason"], "usage": event["usage"] }),
            Some("content_block_start") => return self.blocks.push(object(take(&mut event, "content_block"))),
            Some("content_block_delta") => return self.extend_block(&event),
            _ => return,
        };
        self.usage.extend(object(take(&mut message, "usage")).into_iter().filter(|(_, count)| !count.is_null()));
        self.message.extend(object(message));
    }

    fn extend_block(&mut self, event: &Value) {
        let index = event["index"].as_u64().and_then(|index| usize::try_from(index).ok());
        let Some(block) = index.and_then(|index| self.blocks.get_mut(index)) else { return };
        for (piece, field) in
            [("text", "text"), ("thinking", "thinking"), ("signature", "signature"), ("partial_json", "input")]
        {
            match (block.get_mut(field), filled(&event["delta"][piece])) {
                (_, None) => {}
                (Some(Value::String(text)), Some(more)) => text.push_str(more),
                (_, Some(first)) => drop(block.insert(field.to_owned(), first.into())),
            }
        }
    }

    pub fn finish(mut self) -> Option<Value> {
        filled(self.message.get("stop_reason")?)?;
        if !self.blocks.is_empty() {
            self.message.insert("content".to_owned(), self.blocks.into_iter().collect());
        }
        self.message.insert("usage".to_owned(), self.usage.into());
        Some(self.message.into())
    }
}
