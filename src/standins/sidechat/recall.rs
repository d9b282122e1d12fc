//! `sidechat_read`: exact messages of a direct child, all or none.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::standins::{name_of, units};
use crate::trace::ToolResult;

const MOST_MESSAGES: usize = 5;
const MOST_UNITS: usize = 20_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Session {
    pub parent: Option<String>,
    #[serde(default)]
    messages: Vec<Message>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Message {
    id: String,
    role: Role,
    text: String,
    /// Repeats the text, to make it long.
    times: Option<usize>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Role {
    User,
    Assistant,
    Plugin,
    Reasoning,
    Tool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Recalled<'a> {
    message_id: &'a str,
    role: String,
    text: String,
    seq: usize,
}

impl Session {
    /// None also for what is not direct text, and cannot be read.
    fn recall(&self, id: &str) -> Option<Recalled<'_>> {
        let (index, message) = self.messages.iter().find_position(|message| message.id == id)?;
        let text = message.text.repeat(message.times.unwrap_or(1)).trim().to_owned();
        let recalled = Recalled { message_id: &message.id, role: name_of(message.role), text, seq: index + 1 };
        matches!(message.role, Role::User | Role::Assistant).then_some(recalled)
    }
}

/// The result, or why the whole call fails.
pub fn read(
    sessions: &BTreeMap<String, Session>,
    caller: &str,
    notice: &str,
    arguments: &Value,
) -> Result<ToolResult, String> {
    let child = arguments["child_session_id"].as_str().unwrap_or_default();
    let session = sessions.get(child).filter(|session| session.parent.as_deref() == Some(caller));
    let session = session.ok_or_else(|| format!("\"{child}\" is not a direct child SideChat of this session"))?;

    let ids =
        arguments["message_ids"].as_array().into_iter().flatten().filter_map(Value::as_str).unique().collect_vec();
    match ids.len() {
        0 => return Err("message_ids must name at least one message".to_owned()),
        1..=MOST_MESSAGES => {}
        count => return Err(format!("at most {MOST_MESSAGES} messages can be read at once, not {count}")),
    }
    let (messages, missing): (Vec<Recalled<'_>>, Vec<&str>) =
        ids.into_iter().map(|id| session.recall(id).ok_or(id)).partition_result();
    if !missing.is_empty() {
        return Err(format!("unknown messages, or not direct user or assistant text: {}", missing.join(", ")));
    }
    if messages.iter().map(|message| units(&message.text)).sum::<usize>() > MOST_UNITS {
        return Err(format!("the messages exceed the read budget of {MOST_UNITS} characters"));
    }

    let block = |it: &Recalled<'_>| format!("### {} · {} · seq {}\n{}", it.role, it.message_id, it.seq, it.text);
    let text = format!("[SideChat recall source={child}]\n\n{notice}\n\n{}", messages.iter().map(block).join("\n\n"));
    Ok(ToolResult::ok(text).with_value(json!({ "childSessionId": child, "messages": messages })))
}
