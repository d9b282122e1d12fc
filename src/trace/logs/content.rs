//! The parts of a message, which all formats spell much alike.

use std::sync::Arc;

use serde_json::Value;

use crate::error::{Error, Result};
use crate::trace::{Reply, ToolCall, ToolSpec};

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

/// An id, which some logs give as a number.
pub fn id(value: &Value) -> Option<String> {
    match value {
        Value::String(id) if !id.is_empty() => Some(id.clone()),
        Value::Number(id) => Some(id.to_string()),
        _ => None,
    }
}

/// What the model could read in some content. Structured data counts as its JSON, and media as nothing.
pub fn text(content: &Value, separator: &str) -> String {
    blocks(content).iter().filter_map(block_text).collect::<Vec<_>>().join(separator)
}

pub fn block_text(block: &Value) -> Option<String> {
    match (block, kind(block)) {
        (Value::String(text), _) => Some(text.clone()),
        (_, "text" | "input_text" | "output_text") => Some(string(&block["text"])),
        (_, "document") if kind(&block["source"]) == "text" => Some(string(&block["source"]["data"])),
        (_, "document") if kind(&block["source"]) == "content" => Some(text(&block["source"]["content"], "\n")),
        (_, "document") if block.get("source").is_some() => None,
        (_, "file") if block.get("file").is_some() => None,
        (_, "image" | "image_url" | "input_image" | "input_audio" | "input_file") => None,
        _ => Some(block.to_string()),
    }
}

/// The assistant's blocks as one reply.
pub fn reply(blocks: &[Value]) -> Result<Reply> {
    let mut reply = Reply::default();
    let (mut said, mut thought) = (Vec::new(), Vec::new());
    for block in blocks {
        match kind(block) {
            _ if block.is_string() => said.push(string(block)),
            "text" | "output_text" => said.push(string(&block["text"])),
            "refusal" => said.push(string(&block["refusal"])),
            "thinking" => thought.push(string(&block["thinking"])),
            "reasoning" => thought.push(string(&block["text"])),
            "tool_use" | "server_tool_use" | "mcp_tool_use" | "tool-call" => reply.calls.push(call(block)?),
            // To pass over a call or some text would let a rule pass on what it never saw.
            other if other.is_empty() || other.contains("tool") || other.contains("call") => {
                return Err(Error::new(format!("the assistant's content has a block of unknown type `{other}`")));
            }
            _ => {}
        }
    }
    // Citations cut a sentence into blocks.
    reply.text = said.join(if blocks.iter().any(|block| block["citations"].is_array()) { "" } else { "\n" });
    reply.reasoning = (!thought.is_empty()).then(|| thought.join("\n"));
    Ok(reply)
}

pub fn call(call: &Value) -> Result<ToolCall> {
    let function = ["function", "custom"].iter().map(|key| &call[key]).find(|inner| inner.is_object()).unwrap_or(call);
    let name = function["name"].as_str().ok_or_else(|| Error::new("a tool call has no name"))?;
    let arguments = match ["arguments", "input", "args"].iter().find_map(|key| function.get(key)) {
        None | Some(Value::Null) => String::new(),
        Some(Value::String(written)) => written.clone(),
        Some(parsed) => parsed.to_string(),
    };
    Ok(ToolCall { id: id(&call["id"]).unwrap_or_default(), name: name.to_owned(), arguments })
}

pub fn tools(list: &Value) -> Vec<Arc<ToolSpec>> {
    let spec = |tool: &Value| {
        let tool = tool.get("function").unwrap_or(tool);
        let parameters = ["parameters", "input_schema", "inputSchema"].iter().find_map(|key| tool.get(key));
        let name = tool["name"].as_str()?.to_owned();
        let parameters = parameters.filter(|schema| schema.is_object()).cloned();
        Some(Arc::new(ToolSpec::new(name, string(&tool["description"]), parameters, false)))
    };
    list.as_array().into_iter().flatten().filter_map(spec).collect()
}
