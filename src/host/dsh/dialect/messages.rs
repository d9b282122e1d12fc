//! Anthropic-style Messages, as DSH 0.2 speaks it.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Wanted, assistant, has_object, list, string, text, tool};
use crate::model::Message;
use crate::trace::{Context, Finish, Reply, ToolCall};

pub fn read(body: &Value) -> Wanted {
    let mut system = body.get("system").map(|system| text(system, "\n\n"));
    let mut history = Vec::new();
    for message in list(&body["messages"]) {
        let content = &message["content"];
        if message["role"] == "system" {
            system = list(content).filter_map(|block| block["text"].as_str()).last().map(str::to_owned).or(system);
            continue;
        }
        if message["role"] == "assistant" {
            history.push(assistant(content, list(content).filter(|block| block["type"] == "tool_use").map(call)));
            continue;
        }
        history.extend(content.as_str().map(|text| Message::User(text.to_owned())));
        history.extend(list(content).filter_map(|block| match block["type"].as_str()? {
            "text" => Some(Message::User(string(&block["text"]))),
            "tool_result" => {
                Some(Message::Tool { call_id: string(&block["tool_use_id"]), text: text(&block["content"], "") })
            }
            _ => None,
        }));
    }
    Wanted { system, tools: list(&body["tools"]).map(|entry| tool(entry, "input_schema")).collect(), history }
}

/// Makes the prompts and tools that DSH has put in the history agree with what the model is shown.
pub fn edit_updates(body: &mut Value, shown: &Context, edit: impl Fn(Option<String>) -> Option<String>) {
    let first = edit(body.get("system").map(|system| text(system, "\n\n")));
    let Some(messages) = body.get_mut("messages").and_then(Value::as_array_mut) else { return };
    let mut latest = first.clone();
    messages.retain_mut(|message| {
        let is_update = message["role"] == "system";
        let Some(Value::Array(blocks)) = message.get_mut("content").filter(|_| is_update) else { return true };
        blocks.retain_mut(|block| match block.get_mut("text") {
            Some(Value::String(prompt)) => {
                let Some(edited) = edit(Some(prompt.clone())) else { return false };
                prompt.clone_from(&edited);
                latest.replace(edited).as_ref() != Some(prompt)
            }
            _ => block["tool"]["name"].as_str().is_none_or(|name| shown.tool(name).is_some()),
        });
        !blocks.is_empty()
    });
    if let Some(first) = first {
        body["system"] = first.into();
    }
}

fn call(block: &Value) -> ToolCall {
    ToolCall { id: string(&block["id"]), name: string(&block["name"]), arguments: block["input"].to_string() }
}

pub fn write(reply: &Reply) -> String {
    let tokens = |count: Option<u64>| count.unwrap_or(0);
    let usage = json!({ "input_tokens": tokens(reply.usage.input), "output_tokens": tokens(reply.usage.output) });
    let message = json!({
        "id": "rehearsal", "type": "message", "role": "assistant", "content": [], "usage": usage,
        "model": reply.model.as_deref().unwrap_or("rehearsal"),
    });
    let mut events = vec![json!({ "type": "message_start", "message": message })];
    for (index, block) in blocks(reply).into_iter().enumerate() {
        let (start, deltas) = in_pieces(block, reply);
        events.push(json!({ "type": "content_block_start", "index": index, "content_block": start }));
        events.extend(deltas.iter().map(|it| json!({ "type": "content_block_delta", "index": index, "delta": it })));
        events.push(json!({ "type": "content_block_stop", "index": index }));
    }
    let stop_reason = match reply.finish {
        Finish::Length => "max_tokens",
        _ if reply.calls.is_empty() => "end_turn",
        _ => "tool_use",
    };
    events.push(json!({ "type": "message_delta", "delta": { "stop_reason": stop_reason }, "usage": usage }));
    events.push(json!({ "type": "message_stop" }));
    events.iter().map(|event| format!("event: {}\ndata: {event}\n\n", string(&event["type"]))).join("")
}

/// The provider's own blocks, with their signatures. A script has none, so they are made up for it.
fn blocks(reply: &Reply) -> Vec<Value> {
    let echo = reply.echo.as_ref().and_then(|echo| serde_json::from_str::<Value>(echo.get()).ok());
    if let Some(message) = echo.filter(|echo| echo["type"] == "message") {
        return list(&message["content"]).cloned().collect();
    }
    let thinking = reply.reasoning.iter().map(|thought| json!({ "type": "thinking", "thinking": thought }));
    let said = (!reply.text.is_empty()).then(|| json!({ "type": "text", "text": reply.text }));
    let calls = reply.calls.iter().map(|call| json!({ "type": "tool_use", "id": call.id, "name": call.name }));
    thinking.chain(said).chain(calls).collect()
}

/// A block as it opens, and the deltas that fill it.
fn in_pieces(block: Value, reply: &Reply) -> (Value, Vec<Value>) {
    match block["type"].as_str() {
        Some("text") => {
            (json!({ "type": "text", "text": "" }), vec![json!({ "type": "text_delta", "text": block["text"] })])
        }
        Some("thinking") => {
            let thought = json!({ "type": "thinking_delta", "thinking": block["thinking"] });
            let signature = block.get("signature").map(|it| json!({ "type": "signature_delta", "signature": it }));
            (json!({ "type": "thinking", "thinking": "" }), [thought].into_iter().chain(signature).collect())
        }
        Some("tool_use") => {
            // DSH ends the turn on arguments that are no object, as if the provider had failed. That would excuse
            // the model, so DSH gets none, and the call is refused as it is on the other wire.
            let written = reply.calls.iter().filter(|call| block["id"] == call.id && has_object(call));
            let deltas = written.map(|call| json!({ "type": "input_json_delta", "partial_json": call.arguments }));
            (json!({ "type": "tool_use", "id": block["id"], "name": block["name"], "input": {} }), deltas.collect())
        }
        _ => (block, Vec::new()),
    }
}
