//! The two APIs that DSH speaks to its provider: Chat Completions in early releases, and Messages in later ones.

mod chat;
mod messages;

use std::sync::Arc;

use serde_json::Value;

pub use self::messages::edit_updates;
use crate::model::Message;
use crate::trace::{Reply, ToolCall, ToolSpec};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Chat,
    Messages,
}

/// A request of DSH, in our terms.
#[derive(Default)]
pub struct Wanted {
    /// The latest. For some models DSH leaves the first prompt in place, and puts each new one in the history.
    pub system: Option<String>,
    pub tools: Vec<Arc<ToolSpec>>,
    pub history: Vec<Message>,
}

impl Dialect {
    pub fn at(path: &str) -> Option<Self> {
        match path {
            "/chat/completions" => Some(Self::Chat),
            "/v1/messages" => Some(Self::Messages),
            _ => None,
        }
    }

    /// `given` are the replies so far. They take the place of DSH's copies, which lack what the provider wants back.
    pub fn read(self, body: &Value, given: &[Reply]) -> Wanted {
        let mut wanted = match self {
            Self::Chat => chat::read(body),
            Self::Messages => messages::read(body),
        };
        // From the end, because compaction and a fresh start drop the oldest.
        let mut unused = given;
        for message in wanted.history.iter_mut().rev() {
            if let Message::Assistant(copy) = message
                && let Some(at) = unused.iter().rposition(|reply| is_copy(copy, reply))
            {
                **copy = unused[at].clone();
                unused = &unused[..at];
            }
        }
        wanted
    }

    /// The reply as the event stream that DSH expects.
    pub fn write(self, reply: &Reply) -> String {
        match self {
            Self::Chat => chat::write(reply),
            Self::Messages => messages::write(reply),
        }
    }
}

pub fn has_object(call: &ToolCall) -> bool {
    serde_json::from_str::<Value>(&call.arguments).is_ok_and(|arguments| arguments.is_object())
}

fn is_copy(copy: &Reply, reply: &Reply) -> bool {
    copy.text == reply.text && copy.calls.iter().map(|call| &call.id).eq(reply.calls.iter().map(|call| &call.id))
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn string(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

/// Content, which is a string or a list of blocks.
fn text(content: &Value, separator: &str) -> String {
    let blocks = || list(content).filter_map(|block| block["text"].as_str()).collect::<Vec<_>>().join(separator);
    content.as_str().map_or_else(blocks, str::to_owned)
}

fn tool(described: &Value, schema: &str) -> Arc<ToolSpec> {
    let (name, description) = (string(&described["name"]), string(&described["description"]));
    Arc::new(ToolSpec::new(name, description, described.get(schema).cloned(), false))
}

fn assistant(content: &Value, calls: impl Iterator<Item = ToolCall>) -> Message {
    Message::Assistant(Box::new(Reply { text: text(content, ""), calls: calls.collect(), ..Reply::default() }))
}
