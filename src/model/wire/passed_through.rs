//! A Messages request that a host wrote, which goes out untranslated.

use serde_json::{Map, Value};

use crate::trace::Context;

/// The host's request, less its `dsh_*` fields, which hold the whole session log. `context` is what the trace says
/// that the model was shown, so it replaces the host's system prompt and tools where a variant made them differ.
///
/// The host may have put newer prompts and tools in the history, which only the model that it wrote for understands.
pub fn body(written: &Map<String, Value>, context: &Context, model: &str) -> Map<String, Value> {
    let mut body: Map<String, Value> =
        written.iter().filter(|(field, _)| !field.starts_with("dsh_")).map(|(a, b)| (a.clone(), b.clone())).collect();
    let is_for_model = written.get("model").is_some_and(|named| named == model);
    let mut has_newer_prompt = false;
    if let Some(Value::Array(messages)) = body.get_mut("messages") {
        messages.retain(|message| is_for_model || message["role"] != "system");
        let updates = messages.iter().filter(|message| message["role"] == "system");
        let mut blocks = updates.filter_map(|message| message["content"].as_array()).flatten();
        has_newer_prompt = blocks.any(|block| block["type"] == "text");
    }
    let sections: Vec<&str> = match written.get("system") {
        Some(Value::Array(blocks)) => blocks.iter().filter_map(|block| block["text"].as_str()).collect(),
        system => system.and_then(Value::as_str).into_iter().collect(),
    };
    match &context.system {
        _ if has_newer_prompt => {}
        Some(system) if *system == sections.join("\n\n") => {}
        Some(system) => drop(body.insert("system".to_owned(), system.as_str().into())),
        None => drop(body.shift_remove("system")),
    }

    let own = written.get("tools").and_then(Value::as_array);
    let tools = context.tools.iter().map(|tool| {
        let found = own.into_iter().flatten().find(|entry| entry["name"] == tool.name);
        let mut entry = found.and_then(Value::as_object).cloned().unwrap_or_default();
        entry.retain(|field, _| is_for_model || field != "defer_loading");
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
