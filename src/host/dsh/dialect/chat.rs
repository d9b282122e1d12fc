//! Chat Completions, as DSH speaks it up to 0.1.5 at least.

use serde_json::{Value, json};

use super::{Wanted, assistant, list, string, text, tool};
use crate::model::Message;
use crate::trace::{Finish, Reply, ToolCall};

pub fn read(body: &Value) -> Wanted {
    let tools = list(&body["tools"]).map(|entry| tool(&entry["function"], "parameters")).collect();
    let mut wanted = Wanted { tools, ..Wanted::default() };
    for message in list(&body["messages"]) {
        let content = &message["content"];
        match message["role"].as_str() {
            Some("system") => wanted.system = Some(text(content, "")),
            Some("assistant") => wanted.history.push(assistant(content, list(&message["tool_calls"]).map(call))),
            Some("tool") => {
                let call_id = string(&message["tool_call_id"]);
                wanted.history.push(Message::Tool { call_id, text: text(content, "") });
            }
            _ => wanted.history.push(Message::User(text(content, ""))),
        }
    }
    wanted
}

fn call(call: &Value) -> ToolCall {
    let function = &call["function"];
    ToolCall { id: string(&call["id"]), name: string(&function["name"]), arguments: string(&function["arguments"]) }
}

pub fn write(reply: &Reply) -> String {
    let calls = reply.calls.iter().enumerate().map(|(index, call)| {
        let function = json!({ "name": call.name, "arguments": call.arguments });
        json!({ "index": index, "id": call.id, "type": "function", "function": function })
    });
    let delta = json!({
        "role": "assistant",
        "content": reply.text,
        "reasoning_content": reply.reasoning,
        "tool_calls": calls.collect::<Value>(),
    });
    let finish_reason = match reply.finish {
        Finish::Length => "length",
        _ if reply.calls.is_empty() => "stop",
        _ => "tool_calls",
    };
    let usage = reply.usage.input.zip(reply.usage.output);
    let chunk = json!({
        "choices": [{ "index": 0, "delta": delta, "finish_reason": finish_reason }],
        "usage": usage.map(|(input, output)| json!({ "prompt_tokens": input, "completion_tokens": output })),
    });
    format!("data: {chunk}\n\ndata: [DONE]\n\n")
}
