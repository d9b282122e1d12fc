//! The Responses API. Each request carries the whole conversation, as in Chat Completions.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use super::received::{self, Calls, filled, take, text_of};
use crate::model::failure::Failure;
use crate::model::request::Message;
use crate::trace::{Finish, Reply, ToolSpec, Usage, split_thought};

/// This API is strict unless told otherwise, which would rewrite the schema and hide the model's own mistakes.
pub fn tool(tool: &ToolSpec) -> Value {
    json!({
        "type": "function",
        "name": tool.name,
        "description": tool.description,
        "parameters": tool.parameters,
        "strict": false,
    })
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Item<'a> {
    Text { role: &'static str, content: &'a str },
    Call { r#type: &'static str, call_id: &'a str, name: &'a str, arguments: String },
    Result { r#type: &'static str, call_id: &'a str, output: &'a str },
    Echo(&'a RawValue),
}

pub fn input(history: &[Message]) -> Vec<Item<'_>> {
    let mut items = Vec::with_capacity(history.len());
    for message in history {
        match message {
            Message::User(content) => items.push(Item::Text { role: "user", content }),
            Message::Tool { call_id, text } => {
                items.push(Item::Result { r#type: "function_call_output", call_id, output: text });
            }
            Message::Assistant(reply) => {
                match reply.echo.as_ref().and_then(|echo| serde_json::from_str::<Vec<&RawValue>>(echo.get()).ok()) {
                    Some(output) => items.extend(output.into_iter().map(Item::Echo)),
                    None => items.extend(rebuilt(reply)),
                }
            }
        }
    }
    items
}

/// A message that this API did not write.
fn rebuilt(reply: &Reply) -> impl Iterator<Item = Item<'_>> {
    let calls = reply.calls.iter().map(|call| Item::Call {
        r#type: "function_call",
        call_id: &call.id,
        name: &call.name,
        arguments: received::sendable_input(call).to_string(),
    });
    (!reply.text.is_empty()).then_some(Item::Text { role: "assistant", content: &reply.text }).into_iter().chain(calls)
}

pub fn read(mut response: Value, history: &[Message], strip: &[String]) -> Result<Reply, Failure> {
    let finish = match response["status"].as_str() {
        None | Some("completed") => Finish::Clean,
        Some("incomplete") => {
            received::finish(filled(&response["incomplete_details"]["reason"]).unwrap_or("incomplete"))?
        }
        Some(status) => return Err(Failure::passing(format!("the response is `{status}`"))),
    };
    let mut output = match take(&mut response, "output") {
        Value::Array(output) if !output.is_empty() => output,
        _ if finish != Finish::Clean => Vec::new(),
        _ => return Err(Failure::passing("the response has no output")),
    };

    let (mut said, mut thought, mut calls) = (Vec::new(), Vec::new(), Calls::after(history));
    for item in &mut output {
        match item["type"].as_str() {
            Some("message") => said.push(text_of(&item["content"])),
            Some("reasoning") => thought.extend(["content", "summary"].map(|field| text_of(&item[field]))),
            Some("function_call") => {
                let id = take(item, "call_id");
                if let Value::Object(call) = item {
                    let id = calls.add(&id, call);
                    call.insert("call_id".to_owned(), id);
                }
            }
            _ => {}
        }
        if let Value::Object(fields) = item {
            fields.retain(|field, _| !strip.contains(field));
        }
    }
    let paragraphs =
        |texts: Vec<String>| texts.into_iter().filter(|text| !text.is_empty()).reduce(|a, b| a + "\n\n" + &b);
    let (inline_thought, text) = split_thought(paragraphs(said).unwrap_or_default());

    Ok(Reply {
        text,
        reasoning: paragraphs(thought).or(inline_thought),
        calls: calls.read,
        finish,
        usage: usage(&response["usage"]),
        model: filled(&response["model"]).map(str::to_owned),
        echo: to_raw_value(&output).ok(),
        ..Reply::default()
    })
}

fn usage(usage: &Value) -> Usage {
    Usage {
        input: usage["input_tokens"].as_u64(),
        cached: usage["input_tokens_details"]["cached_tokens"].as_u64(),
        output: usage["output_tokens"].as_u64(),
        reasoning: usage["output_tokens_details"]["reasoning_tokens"].as_u64(),
        ..Usage::default()
    }
}

/// A stream's last event holds the whole response, so its deltas need no reading.
#[derive(Default)]
pub struct Events {
    /// For servers that leave `output` out of that event.
    items: Vec<Value>,
    response: Option<Value>,
}

impl Events {
    pub fn take(&mut self, mut event: Value) {
        match event["type"].as_str() {
            Some("response.output_item.done") => self.items.push(take(&mut event, "item")),
            Some("response.completed" | "response.incomplete" | "response.failed") => {
                self.response = Some(take(&mut event, "response"));
            }
            None if event["output"].is_array() => self.response = Some(event),
            _ => {}
        }
    }

    pub fn finish(self) -> Option<Value> {
        let mut response = self.response?;
        if response["output"].as_array().is_none_or(Vec::is_empty) {
            response.as_object_mut()?.insert("output".to_owned(), self.items.into());
        }
        Some(response)
    }
}
