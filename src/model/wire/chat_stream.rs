//! Puts the chunks of a Chat Completions stream together.

use std::collections::HashSet;

use serde_json::{Map, Value, json};

use super::chat::finish_reason;
use super::received::{filled, is_malformed_call, take};
use crate::model::failure::Failure;

/// Fields that name something. Some servers repeat them in every chunk, while other text comes in pieces.
const NAMING: [&str; 5] = ["role", "id", "type", "format", "channel"];

#[derive(Default)]
pub struct Chunks {
    message: Map<String, Value>,
    calls: Vec<OpenCall>,
    /// Those of the calls so far, so that a new call is known without a search. None stands for a call without one.
    ids: HashSet<Option<String>>,
    indices: HashSet<Option<u64>>,
    finish_reason: Option<String>,
    usage: Value,
    model: Value,
    /// From a server that did not stream after all.
    whole: Option<Value>,
}

struct OpenCall {
    index: Option<u64>,
    call: Map<String, Value>,
}

impl Chunks {
    pub fn take(&mut self, mut chunk: Value) -> Result<(), Failure> {
        let choice = &chunk["choices"][0];
        Failure::check(choice)?;
        if choice["message"].is_object() && choice["delta"].is_null() {
            self.whole = Some(chunk);
            return Ok(());
        }
        // Moonshot puts it in the choice.
        if let Some(usage) = [&chunk["usage"], &choice["usage"]].into_iter().find(|usage| usage.is_object()) {
            self.usage = usage.clone();
        }
        if filled(&chunk["model"]).is_some() {
            self.model = take(&mut chunk, "model");
        }
        let Some(choice) = chunk.get_mut("choices").and_then(|choices| choices.get_mut(0)) else { return Ok(()) };
        if choice["index"].as_u64().is_some_and(|index| index > 0) {
            return Ok(());
        }
        if let Some(reason) = finish_reason(choice)
            && !self.finish_reason.as_deref().is_some_and(is_malformed_call)
        {
            self.finish_reason = Some(reason.to_owned());
        }
        if let Value::Object(mut delta) = take(choice, "delta") {
            if let Some(Value::Array(calls)) = delta.shift_remove("tool_calls") {
                calls.into_iter().for_each(|piece| self.take_call(piece));
            }
            merge(&mut self.message, delta);
        }
        Ok(())
    }

    fn take_call(&mut self, piece: Value) {
        let continued = self.continued_by(&piece);
        let Value::Object(mut piece) = piece else { return };
        let index = piece.shift_remove("index").and_then(|index| index.as_u64());
        let id = piece.get("id").and_then(filled).map(str::to_owned);
        if continued.is_none() || id.is_some() {
            self.ids.insert(id);
        }
        self.indices.extend(continued.is_none().then_some(index));
        match continued.and_then(|at| self.calls.get_mut(at)) {
            Some(open) => merge(&mut open.call, piece),
            None => self.calls.push(OpenCall { index, call: piece }),
        }
    }

    /// The call that a piece belongs to, unless it opens one.
    fn continued_by(&self, piece: &Value) -> Option<usize> {
        let (id, index) = (filled(&piece["id"]), piece["index"].as_u64());
        let has_new_id = id.is_some() && !self.ids.contains(&None) && !self.ids.contains(&id.map(str::to_owned));
        if has_new_id || (index.is_some() && !self.indices.contains(&None) && !self.indices.contains(&index)) {
            return None;
        }
        let at = self.calls.iter().rposition(|open| {
            let same_id = id.is_none() || open.call.get("id").and_then(filled).is_none_or(|own| Some(own) == id);
            same_id && (index.is_none() || open.index.is_none() || open.index == index)
        })?;
        // Where ids are empty or all alike, only a second name and a second object show that another call has begun.
        let so_far = self.calls.get(at)?.call.get("function").and_then(|function| function["arguments"].as_str());
        let function = &piece["function"];
        let starts_over = filled(&function["name"]).is_some()
            && function["arguments"].as_str().is_some_and(|arguments| arguments.trim_start().starts_with('{'))
            && so_far.is_some_and(|text| serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok());
        (!starts_over).then_some(at)
    }

    /// None unless the server said that the reply was over.
    pub fn finish(mut self) -> Option<Value> {
        if self.whole.is_some() {
            return self.whole;
        }
        let calls = self.calls.into_iter().map(|open| Value::Object(open.call)).collect();
        self.message.insert("tool_calls".to_owned(), calls);
        let choice = json!({ "finish_reason": self.finish_reason?, "message": self.message });
        Some(json!({ "model": self.model, "usage": self.usage, "choices": [choice] }))
    }
}

fn merge(whole: &mut Map<String, Value>, delta: Map<String, Value>) {
    for (field, piece) in delta {
        let (names, is_name) = (NAMING.contains(&field.as_str()), field == "name");
        match (whole.entry(field).or_insert(Value::Null), piece) {
            (_, Value::Null) => {}
            (Value::String(text), Value::String(more)) => {
                let repeated = (names && !text.is_empty()) || (is_name && *text == more);
                if !repeated {
                    text.push_str(&more);
                }
            }
            (Value::Object(fields), Value::Object(more)) => merge(fields, more),
            (Value::Array(items), Value::Array(more)) => more.into_iter().for_each(|item| append(items, item)),
            (Value::Array(parts), Value::String(text)) => parts.push(json!({ "type": "text", "text": text })),
            (Value::Object(_), Value::String(text)) if text.is_empty() => {}
            (slot, piece) => *slot = piece,
        }
    }
}

/// The pieces of one entry of a list such as `reasoning_details` share an index and a type.
fn append(items: &mut Vec<Value>, item: Value) {
    let continues = |last: &&mut Value| {
        item["index"].is_u64() && item["data"].is_null() && ["index", "type"].iter().all(|key| last[key] == item[key])
    };
    match (items.last_mut().filter(continues), item) {
        (Some(Value::Object(last)), Value::Object(more)) => merge(last, more),
        (_, item) => items.push(item),
    }
}
