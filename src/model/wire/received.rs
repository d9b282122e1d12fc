//! Reads the parts of a reply that all APIs share, in the many ways that servers write them.

use std::collections::HashSet;

use serde_json::{Map, Value};

use crate::model::failure::Failure;
use crate::model::request::Message;
use crate::trace::{Finish, ToolCall, is_thought};

/// Moves a field out of what may not be an object.
pub fn take(value: &mut Value, field: &str) -> Value {
    value.get_mut(field).map(Value::take).unwrap_or_default()
}

pub fn filled(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| !text.is_empty())
}

/// Content, which is a string or a list of parts.
pub fn text_of(content: &Value) -> String {
    match content {
        Value::String(text) => text.clone(),
        Value::Array(parts) => {
            let said = parts.iter().filter(|part| !is_thought(part));
            said.filter_map(|part| part["text"].as_str().or(part["refusal"].as_str())).collect()
        }
        _ => String::new(),
    }
}

pub fn finish(reason: &str) -> Result<Finish, Failure> {
    // Gemini adds a detail, as in `content_filter: SAFETY`.
    let kind = reason.split(':').next().unwrap_or_default().to_ascii_lowercase();
    Ok(match kind.as_str() {
        _ if is_malformed_call(reason) => Finish::MalformedCall,
        "" | "stop" | "tool_calls" | "function_call" | "end_turn" | "tool_use" | "stop_sequence" | "eos" => {
            Finish::Clean
        }
        "length" | "max_tokens" | "max_output_tokens" | "model_length" | "model_context_window_exceeded" => {
            Finish::Length
        }
        "content_filter" | "sensitive" | "safety" | "recitation" | "prohibited_content" => Finish::Filtered,
        "error" | "network_error" | "insufficient_system_resource" | "abort" | "aborted" => {
            return Err(Failure::passing(format!("the provider broke off the reply with `{reason}`")));
        }
        _ => Finish::Other(reason.to_owned()),
    })
}

/// Whether a finish reason says that the provider threw the model's call away.
pub fn is_malformed_call(reason: &str) -> bool {
    let reason = reason.to_ascii_lowercase();
    ["malformed_function_call", "unexpected_tool_call"].iter().any(|name| reason.contains(name))
}

/// The calls of one reply.
pub struct Calls<'a> {
    history: &'a [Message],
    used_ids: HashSet<String>,
    pub read: Vec<ToolCall>,
}

impl<'a> Calls<'a> {
    pub fn after(history: &'a [Message]) -> Self {
        let answered = history.iter().filter_map(|message| match message {
            Message::Tool { call_id, .. } => Some(call_id.clone()),
            _ => None,
        });
        Self { history, used_ids: answered.collect(), read: Vec::new() }
    }

    /// Records a call as it was written, and leaves `function` fit to be sent back. Returns the id to use.
    pub fn add(&mut self, id: &Value, function: &mut Map<String, Value>) -> Value {
        let id = match filled(id).filter(|id| !self.used_ids.contains(*id)) {
            Some(id) => id.to_owned(),
            // Nine letters and digits, which is the only form that every provider takes.
            None => format!("r{:05}{:03}", self.history.len(), self.read.len()),
        };
        let arguments = match function.get("arguments") {
            Some(Value::String(text)) => text.clone(),
            None | Some(Value::Null) => String::new(),
            Some(json) => json.to_string(),
        };
        let is_object = arguments.trim_start().starts_with('{')
            && serde_json::from_str::<serde::de::IgnoredAny>(&arguments).is_ok();
        // llama.cpp answers 500 to a history with anything else.
        function.insert("arguments".to_owned(), if is_object { arguments.as_str() } else { "{}" }.into());
        let name = function.get("name").and_then(Value::as_str).unwrap_or_default().to_owned();
        self.used_ids.insert(id.clone());
        self.read.push(ToolCall { id: id.clone(), name, arguments });
        id.into()
    }
}

/// The arguments of a call, fit to be sent.
pub fn sendable_input(call: &ToolCall) -> Value {
    call.parse_arguments().ok().filter(Value::is_object).unwrap_or_else(|| Map::new().into())
}
