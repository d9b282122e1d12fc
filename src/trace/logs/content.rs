//! The parts of a message, which all formats spell much alike.

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::Value;

use super::transcript::Returned;
use crate::error::{Error, Result};
use crate::trace::{Reply, ToolCall, ToolResult, ToolSpec, is_thought, split_thought};

pub const NAME_KEYS: [&str; 5] = ["name", "toolName", "tool_name", "function_name", "tool"];
pub const ARGUMENT_KEYS: [&str; 7] =
    ["arguments", "input", "args", "parameters", "params", "tool_input", "server_tool_call"];
pub const CALL_ID_KEYS: [&str; 5] = ["tool_call_id", "tool_use_id", "toolCallId", "call_id", "id"];
pub const RESULT_KEYS: [&str; 6] = ["content", "output", "result", "response", "server_tool_call_response", "text"];
const MEDIA: [&str; 10] =
    ["image", "image_url", "input_image", "audio", "input_audio", "input_file", "file", "blob", "uri", "document"];

/// The blocks of a message's `content`. A plain string is one block.
pub fn blocks(content: &Value) -> &[Value] {
    match content {
        Value::Null => &[],
        Value::Array(blocks) => blocks,
        other => std::slice::from_ref(other),
    }
}

pub fn kind(block: &Value) -> &str {
    block["type"].as_str().unwrap_or_default()
}

pub fn string(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

/// The first of these keys that has a value, or null.
pub fn first<'v>(holder: &'v Value, keys: &[&str]) -> &'v Value {
    keys.iter().map(|key| &holder[key]).find(|value| !value.is_null()).unwrap_or(&Value::Null)
}

/// An id, which some logs give as a number.
pub fn id(value: &Value) -> Option<String> {
    match value {
        Value::String(id) if !id.is_empty() => Some(id.clone()),
        Value::Number(id) => Some(id.to_string()),
        _ => None,
    }
}

pub fn first_id(holder: &Value, keys: &[&str]) -> Option<String> {
    keys.iter().find_map(|key| id(&holder[key]))
}

/// An object or a list, also where the log has it as a string of JSON.
pub fn unwrapped(value: &Value) -> Cow<'_, Value> {
    let inner = value.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
    inner.filter(|inner| inner.is_object() || inner.is_array()).map_or(Cow::Borrowed(value), Cow::Owned)
}

/// What the model could read in some content. Structured data counts as its JSON, and media as nothing.
pub fn text(content: &Value, separator: &str) -> String {
    blocks(content).iter().filter_map(block_text).collect::<Vec<_>>().join(separator)
}

pub fn block_text(block: &Value) -> Option<String> {
    match (block, kind(block)) {
        (Value::String(text), _) => Some(text.clone()),
        (_, "text" | "input_text" | "output_text") => Some(words(block).unwrap_or_else(|| block.to_string())),
        (_, "document") if kind(&block["source"]) == "text" => Some(string(&block["source"]["data"])),
        (_, "document") if kind(&block["source"]) == "content" => Some(text(&block["source"]["content"], "\n")),
        // A tool's own data may also have such a type.
        (_, "document" | "file" | "uri") if first(block, &["source", "file", "modality"]).is_null() => {
            Some(block.to_string())
        }
        (_, media) if MEDIA.contains(&media) => None,
        _ => Some(block.to_string()),
    }
}

/// The text of a block that is meant to hold some.
fn words(block: &Value) -> Option<String> {
    let text = first(block, &["text", "content", "value", "thinking", "refusal"]);
    text.get("value").unwrap_or(text).as_str().map(str::to_owned).or_else(|| text.is_null().then(String::new))
}

/// The assistant's blocks as one reply.
pub fn reply(blocks: &[Value]) -> Result<Reply> {
    let (mut said, mut thought, mut calls) = (Vec::new(), Vec::new(), Vec::new());
    for block in blocks {
        match kind(block) {
            _ if block.is_string() => said.push(string(block)),
            "text" | "output_text" | "input_text" | "refusal" => {
                said.push(words(block).ok_or_else(|| Error::new("the assistant's text is not a string"))?);
            }
            _ if is_thought(block) => thought.extend(words(block)),
            "tool_use" | "server_tool_use" | "mcp_tool_use" | "tool-call" | "tool_call" | "server_tool_call" => {
                calls.push(call(block)?);
            }
            "redacted_thinking" | "compaction" | "container_upload" | "step-start" => {}
            media if MEDIA.contains(&media) => {}
            // To pass over a call or some text would let a rule pass on what it never saw.
            other => return Err(Error::new(format!("the assistant's content has a block of unknown type `{other}`"))),
        }
    }
    // Citations cut a sentence into blocks.
    let said = said.join(if blocks.iter().any(|block| block["citations"].is_array()) { "" } else { "\n" });
    let (inline_thought, text) = split_thought(said);
    thought.extend(inline_thought);
    Ok(Reply { text, calls, reasoning: (!thought.is_empty()).then(|| thought.join("\n")), ..Reply::default() })
}

pub fn call(call: &Value) -> Result<ToolCall> {
    let function = ["function", "custom"].iter().map(|key| &call[key]).find(|inner| inner.is_object()).unwrap_or(call);
    let name = first(function, &NAME_KEYS).as_str().ok_or_else(|| Error::new("a tool call has no name"))?;
    let arguments = match first(function, &ARGUMENT_KEYS) {
        Value::Null => match function.as_object().into_iter().flatten().find(|(key, _)| may_hold_arguments(key)) {
            Some((key, _)) => return Err(Error::new(format!("a call has `{key}` in place of `arguments`"))),
            None => String::new(),
        },
        Value::String(written) => written.clone(),
        parsed => parsed.to_string(),
    };
    Ok(ToolCall { id: first_id(call, &CALL_ID_KEYS).unwrap_or_default(), name: name.to_owned(), arguments })
}

fn may_hold_arguments(key: &str) -> bool {
    let folded = key.to_lowercase();
    !ARGUMENT_KEYS.contains(&key) && ["arg", "input", "param", "payload"].iter().any(|word| folded.contains(word))
}

pub fn is_result(block: &Value) -> bool {
    ["tool_result", "tool-result", "tool_call_response"].iter().any(|ending| kind(block).ends_with(ending))
}

/// A `tool` message or a result block.
pub fn returned(holder: &Value) -> Returned {
    let output = first(holder, &RESULT_KEYS);
    let error = Some(&holder["error"]).filter(|error| !matches!(error, Value::Null | Value::Bool(false)));
    let says_failed =
        matches!(holder["status"].as_str(), Some("error" | "failed")) || kind(output).starts_with("error");
    let is_error =
        first(holder, &["is_error", "isError"]).as_bool().or((says_failed || error.is_some()).then_some(true));
    let text = text(error.filter(|_| output.is_null()).unwrap_or(output), "\n");
    // A message's own `id` is not that of its call.
    let id_keys = if holder.get("role").is_some() { &CALL_ID_KEYS[..CALL_ID_KEYS.len() - 1] } else { &CALL_ID_KEYS };
    Returned {
        call: first_id(holder, id_keys),
        tool: first_id(holder, &NAME_KEYS),
        result: ToolResult { text, is_error, ..ToolResult::default() },
    }
}

/// The name that agents give a tool of an MCP server. Other namespaces are no part of a name.
pub fn qualified(namespace: &str, name: &str) -> String {
    if namespace.starts_with("mcp__") && !name.starts_with("mcp__") {
        format!("{}__{name}", namespace.trim_end_matches('_'))
    } else {
        name.to_owned()
    }
}

pub fn tools(list: &Value) -> Vec<Arc<ToolSpec>> {
    let spec = |namespace: &str, tool: &Value| {
        let tool = tool.get("function").unwrap_or(tool);
        let parameters = unwrapped(first(tool, &["parameters", "input_schema", "inputSchema"]));
        let parameters = parameters.is_object().then(|| parameters.into_owned());
        let name = qualified(namespace, tool["name"].as_str()?);
        Some(Arc::new(ToolSpec::new(name, string(&tool["description"]), parameters, false)))
    };
    let mut specs = Vec::new();
    for tool in list.as_array().into_iter().flatten() {
        match (kind(tool), tool["name"].as_str()) {
            ("namespace", Some(name)) => specs.extend(blocks(&tool["tools"]).iter().filter_map(|it| spec(name, it))),
            _ => specs.extend(spec("", tool)),
        }
    }
    specs
}
