//! Chat Completions.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value, json};

use super::received::{self, Calls, filled, take, text_of};
use crate::model::failure::Failure;
use crate::model::request::Message;
use crate::trace::{Finish, Reply, ToolSpec, Usage, split_thought};

pub fn tool(tool: &ToolSpec) -> Value {
    json!({
        "type": "function",
        "function": { "name": tool.name, "description": tool.description, "parameters": tool.parameters },
    })
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Sent<'a> {
    Text { role: &'static str, content: &'a str },
    Result { role: &'static str, tool_call_id: &'a str, content: &'a str },
    Echo(&'a RawValue),
    Rebuilt(Value),
}

pub fn messages<'a>(system: Option<&'a str>, history: &'a [Message]) -> Vec<Sent<'a>> {
    let history = history.iter().map(|message| match message {
        Message::User(content) => Sent::Text { role: "user", content },
        Message::Tool { call_id, text } => Sent::Result { role: "tool", tool_call_id: call_id, content: text },
        Message::Assistant(reply) => match reply.echo.as_deref().filter(|echo| echo.get().starts_with('{')) {
            Some(echo) => Sent::Echo(echo),
            None => rebuilt(reply),
        },
    });
    system.map(|content| Sent::Text { role: "system", content }).into_iter().chain(history).collect()
}

/// A message that this API did not write, with only the fields that every host takes.
fn rebuilt(reply: &Reply) -> Sent<'_> {
    if reply.calls.is_empty() {
        return Sent::Text { role: "assistant", content: &reply.text };
    }
    let calls = reply.calls.iter().map(|call| {
        let function = json!({ "name": call.name, "arguments": received::sendable_input(call).to_string() });
        json!({ "id": call.id, "type": "function", "function": function })
    });
    Sent::Rebuilt(json!({ "role": "assistant", "content": reply.text, "tool_calls": calls.collect::<Value>() }))
}

pub fn read(mut response: Value, history: &[Message], strip: &[String]) -> Result<Reply, Failure> {
    let Some(choice) = response.get_mut("choices").and_then(|choices| choices.get_mut(0)) else {
        return Err(Failure::passing(format!("the reply has no choices: {response}")));
    };
    Failure::check(choice)?;
    let finish = received::finish(finish_reason(choice).unwrap_or_default())?;
    let mut message = match take(choice, "message") {
        Value::Object(message) => message,
        _ if finish != Finish::Clean => Map::new(),
        _ => return Err(Failure::passing("the reply has no message")),
    };

    let field = |name: &str| message.get(name).unwrap_or(&Value::Null);
    let said = Some(text_of(field("content"))).filter(|text| !text.is_empty());
    let (thought, text) = split_thought(said.unwrap_or_else(|| text_of(field("refusal"))));
    let reasoning = filled(field("reasoning_content")).or(filled(field("reasoning"))).map(str::to_owned).or(thought);

    if finish == Finish::MalformedCall {
        message.shift_remove("tool_calls");
    }
    let calls = read_calls(&mut message, history)?.read;
    message.insert("role".to_owned(), "assistant".into());
    if calls.is_empty() {
        message.shift_remove("tool_calls");
    }
    // Only a message with calls may have a null there.
    if message.get("content").is_none_or(|content| content.is_null() && calls.is_empty()) {
        message.insert("content".to_owned(), "".into());
    }
    message.retain(|field, _| !strip.contains(field));

    Ok(Reply {
        text,
        reasoning,
        calls,
        finish,
        usage: usage(&response["usage"]),
        model: filled(&response["model"]).map(str::to_owned),
        echo: to_raw_value(&message).ok(),
        ..Reply::default()
    })
}

/// OpenRouter reports a malformed call as its own `error` or as `stop`, and keeps the model's reason beside that.
pub fn finish_reason(choice: &Value) -> Option<&str> {
    let native = filled(&choice["native_finish_reason"]).filter(|reason| received::is_malformed_call(reason));
    native.or(filled(&choice["finish_reason"]))
}

fn read_calls<'a>(message: &mut Map<String, Value>, history: &'a [Message]) -> Result<Calls<'a>, Failure> {
    let malformed = || Failure::passing("the reply has a call that names no function");
    let mut calls = Calls::after(history);
    let written = match message.get_mut("tool_calls") {
        None | Some(Value::Null) => return Ok(calls),
        Some(written) => written.as_array_mut().ok_or_else(malformed)?,
    };
    for call in written {
        let id = take(call, "id");
        let call = call.as_object_mut().ok_or_else(malformed)?;
        let function = call.get_mut("function").filter(|function| function["name"].is_string());
        let id = calls.add(&id, function.and_then(Value::as_object_mut).ok_or_else(malformed)?);
        call.insert("id".to_owned(), id);
        call.insert("type".to_owned(), "function".into());
    }
    Ok(calls)
}

fn usage(usage: &Value) -> Usage {
    let (input, details) = (usage["prompt_tokens"].as_u64(), &usage["prompt_tokens_details"]);
    let cached = [&details["cached_tokens"], &usage["prompt_cache_hit_tokens"], &usage["cached_tokens"]];
    let written = usage["completion_tokens"].as_u64();
    // Gemini's thinking shows only in the total.
    let output = written.max(usage["total_tokens"].as_u64().zip(input).and_then(|(all, input)| all.checked_sub(input)));
    let unlisted = output.zip(written).map(|(output, written)| output - written).filter(|&tokens| tokens > 0);
    Usage {
        input,
        cached: cached.into_iter().find_map(Value::as_u64),
        cache_written: details["cache_write_tokens"].as_u64().unwrap_or(0),
        output,
        reasoning: usage["completion_tokens_details"]["reasoning_tokens"].as_u64().or(unlisted),
    }
}
