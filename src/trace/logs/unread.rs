//! Searches the parts of a record that no reader took. A rule must not pass on a call or a reply that it never saw.

use serde_json::{Map, Value};

use super::content::{self, ARGUMENT_KEYS, CALL_ID_KEYS, NAME_KEYS};
use super::transcript::Piece;
use crate::error::{Error, Result};

/// A key with one of these in it says what should have happened, or tells about the record.
const ANNOTATIONS: [&str; 9] = ["meta", "info", "expect", "reference", "ideal", "gold", "truth", "target", "label"];

/// Fails if a key of `holder`, other than those `taken`, has a call or a reply that is not among those `read`.
pub fn refuse<'p>(holder: &Value, taken: &[&str], read: impl Iterator<Item = &'p Piece> + Clone) -> Result<()> {
    let Some(holder) = holder.as_object() else { return Ok(()) };
    for (key, value) in holder.iter().filter(|(key, _)| !taken.contains(&key.as_str())) {
        if let Some(found) = search(key, value, &read) {
            return Err(Error::new(format!("`{key}` holds {found}, which would not be read")).help(
                "put it among the messages as OpenAI chat has it or, if it is no part of the conversation, \
                 under `metadata`",
            ));
        }
    }
    Ok(())
}

/// For a row of a session whose type is new to us. Agents add such rows often, mostly for their own books.
pub fn refuse_row(row: &Value) -> Result<()> {
    let message = row["message"]["role"].is_string().then(|| "a message".to_owned());
    search("", row, &std::iter::empty()).or(message).map_or(Ok(()), |found| {
        Err(Error::new(format!("a row of the unknown type `{}` holds {found}", content::kind(row)))
            .help("update rehearsal; the conversation is judged without this row"))
    })
}

fn search<'p>(key: &str, value: &Value, read: &(impl Iterator<Item = &'p Piece> + Clone)) -> Option<String> {
    if !(value.is_array() || value.is_object()) {
        return None;
    }
    let key = key.to_lowercase().replace(['_', '-'], "");
    if ANNOTATIONS.iter().any(|word| key.contains(word)) {
        return None;
    }
    let replies = || read.clone().filter_map(Piece::reply);
    let calls = || replies().flat_map(|reply| &reply.calls);
    let Some(object) = value.as_object() else {
        let items = content::blocks(value);
        let lists_calls = ["toolcall", "functioncall", "tooluse", "toolinvocation"].iter().any(|it| key.contains(it));
        let unnamed = (lists_calls && !items.is_empty() && calls().next().is_none()).then(|| "calls".to_owned());
        return items.iter().find_map(|item| search("", item, read)).or(unnamed);
    };
    if let Some(name) = called_name(object) {
        let id = content::first_id(value, &CALL_ID_KEYS);
        let is_read = calls().any(|call| call.name == name && id.as_ref().is_none_or(|id| *id == call.id));
        return (!is_read).then(|| format!("a call to `{name}`"));
    }
    if value["role"] == "assistant" {
        let said = content::reply(content::blocks(&value["content"])).map(|reply| reply.text).unwrap_or_default();
        if !said.trim().is_empty() && !replies().any(|reply| reply.text.trim() == said.trim()) {
            return Some("a message of the assistant".to_owned());
        }
    }
    object.iter().find_map(|(key, inner)| search(key, inner, read))
}

/// A name beside arguments is a call, unless it is a tool's definition.
fn called_name(object: &Map<String, Value>) -> Option<&str> {
    let name = NAME_KEYS.iter().find_map(|key| object.get(*key)?.as_str())?;
    let arguments = ARGUMENT_KEYS.iter().find_map(|key| object.get(*key))?;
    let is_definition = object.contains_key("description") || arguments["type"] == "object";
    (!is_definition).then_some(name)
}
