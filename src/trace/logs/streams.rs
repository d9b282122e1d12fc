//! Puts the events of a streamed response together again.

use indexmap::IndexMap;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::content::{self, kind};
use crate::error::{Error, Result};
use crate::trace::is_thought;

/// The events of a body of server-sent events, if the text is one.
pub fn events(text: &str) -> Option<Result<Vec<Value>>> {
    let data = text.lines().filter_map(|line| line.strip_prefix("data:")).map(str::trim).filter(|it| *it != "[DONE]");
    let parse = |data| serde_json::from_str(data).map_err(|_| Error::new("an event of the response is not JSON"));
    ["data:", "event:", ":"].iter().any(|start| text.trim_start().starts_with(start)).then(|| data.map(parse).collect())
}

/// The response as it would have come unstreamed. None if the events are of no known stream.
pub fn assemble(events: &[Value]) -> Option<Value> {
    if events.iter().any(|event| event["choices"][0].get("delta").is_some()) {
        Some(chat_completion(events))
    } else if events.iter().any(|event| matches!(kind(event), "message_start" | "content_block_start")) {
        Some(anthropic_message(events))
    } else {
        events.iter().any(|event| kind(event).starts_with("response.")).then(|| response(events))
    }
}

fn joined(pieces: &[&Value], pointer: &str) -> String {
    pieces.iter().filter_map(|piece| piece.pointer(pointer)?.as_str()).collect()
}

fn by_index<'v>(pieces: impl Iterator<Item = &'v Value>) -> impl Iterator<Item = Vec<&'v Value>> {
    let mut groups: IndexMap<Option<u64>, Vec<&Value>> = IndexMap::new();
    pieces.for_each(|piece| groups.entry(piece["index"].as_u64()).or_default().push(piece));
    groups.into_values()
}

fn chat_completion(chunks: &[Value]) -> Value {
    let choice = |choices: Vec<&Value>| {
        let deltas: Vec<&Value> = choices.iter().map(|choice| &choice["delta"]).collect();
        let pieces =
            deltas.iter().flat_map(|delta| content::blocks(content::first(delta, &["tool_calls", "function_call"])));
        let calls: Vec<Value> = by_index(pieces).flat_map(|pieces| calls(&pieces)).collect();
        let parts = deltas.iter().flat_map(|delta| content::blocks(&delta["content"])).filter(|part| !is_thought(part));
        let said: String = parts.filter_map(|part| part.as_str().or(part["text"].as_str())).collect();
        json!({ "message": { "content": said, "refusal": joined(&deltas, "/refusal"), "tool_calls": calls } })
    };
    let choices = by_index(chunks.iter().flat_map(|chunk| content::blocks(&chunk["choices"])));
    json!({ "choices": choices.map(choice).collect::<Vec<_>>() })
}

/// Some providers give every call the same index, or none. A new id then begins the next, and so does a second name
/// with a second object, where ids are empty or all alike.
fn calls(pieces: &[&Value]) -> Vec<Value> {
    let mut calls: Vec<(Option<String>, Option<String>, String)> = Vec::new();
    for piece in pieces {
        let (id, function) = (content::id(&piece["id"]), piece.get("function").unwrap_or(piece));
        let (named, more) = (content::id(&function["name"]), content::text(&function["arguments"], ""));
        let opens = named.is_some() && more.trim_start().starts_with('{');
        if calls.last().is_none_or(|(known, _, so_far)| {
            (id.is_some() && known.is_some() && id != *known)
                || (opens && serde_json::from_str::<IgnoredAny>(so_far).is_ok())
        }) {
            calls.push(Default::default());
        }
        if let Some((known, name, arguments)) = calls.last_mut() {
            *known = known.take().or(id);
            *name = name.take().or(named);
            arguments.push_str(&more);
        }
    }
    calls.into_iter().map(|(id, name, arguments)| json!({ "id": id, "name": name, "arguments": arguments })).collect()
}

fn anthropic_message(events: &[Value]) -> Value {
    let block = |events: Vec<&Value>| {
        let mut block = events.iter().find_map(|event| event["content_block"].as_object()).cloned().unwrap_or_default();
        for (key, pointer) in
            [("text", "/delta/text"), ("thinking", "/delta/thinking"), ("input", "/delta/partial_json")]
        {
            let more = joined(&events, pointer);
            if !more.is_empty() {
                let start = block.get(key).map(content::string).unwrap_or_default();
                block.insert(key.to_owned(), Value::String(start + &more));
            }
        }
        Value::Object(block)
    };
    let blocks = by_index(events.iter().filter(|event| kind(event).starts_with("content_block_")));
    json!({ "role": "assistant", "content": blocks.map(block).collect::<Vec<_>>() })
}

/// The last event may leave out the items that came before it, or hold the only copy of them.
fn response(events: &[Value]) -> Value {
    let last = events.iter().rev().find_map(|event| event.get("response")).unwrap_or(&Value::Null);
    let done = events.iter().filter(|event| kind(event) == "response.output_item.done").map(|event| &event["item"]);
    let items: Vec<&Value> = Some(done.collect::<Vec<_>>())
        .filter(|items| !items.is_empty())
        .unwrap_or_else(|| content::blocks(&last["output"]).iter().collect());
    json!({ "id": last["id"], "output": items })
}
