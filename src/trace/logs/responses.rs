//! The items of OpenAI's Responses API. Its messages are those of `chat`, but the rest have no role.

use serde_json::Value;

use super::chat;
use super::content::{self, first, kind};
use super::transcript::{Piece, Returned};
use crate::error::{Error, Result};
use crate::trace::{Reply, ToolCall, ToolResult};

/// Items that say nothing new of the conversation. A compaction's summary is a model's words, and no source of facts.
const SILENT: [&str; 6] = [
    "compaction",
    "compaction_summary",
    "configuration_update",
    "ghost_snapshot",
    "mcp_approval_request",
    "mcp_approval_response",
];

pub fn is_item(value: &Value) -> bool {
    let kind = kind(value);
    let is_call = kind.ends_with("_call") || kind.ends_with("_output");
    is_call || SILENT.contains(&kind) || ["reasoning", "program", "mcp_list_tools", "additional_tools"].contains(&kind)
}

/// Reads an item, or a message of any format.
pub fn pieces(item: &Value) -> Result<Vec<Piece>> {
    pieces_by(item, |_| false)
}

/// `is_hosts` knows more of the texts that one host writes in the user's role.
pub fn pieces_by(item: &Value, is_hosts: fn(&str) -> bool) -> Result<Vec<Piece>> {
    Ok(match kind(item) {
        "additional_tools" | "mcp_list_tools" => vec![Piece::Tools(content::tools(&item["tools"]))],
        other if item.get("role").is_some() || other.is_empty() => {
            let as_part = |piece| match piece {
                Piece::Reply(reply) if other == "message" && reply.calls.is_empty() => Piece::PartOfReply(reply),
                piece => piece,
            };
            chat::pieces(item, is_hosts)?.into_iter().map(as_part).collect()
        }
        "reasoning" => {
            let parts = content::blocks(&item["summary"]).iter().chain(content::blocks(&item["content"]));
            let thought = parts.filter_map(|part| part["text"].as_str()).collect::<Vec<_>>().join("\n");
            let reply = (!thought.is_empty()).then(|| Reply { reasoning: Some(thought), ..Reply::default() });
            reply.map(Piece::PartOfReply).into_iter().collect()
        }
        "function_call" | "custom_tool_call" => {
            let call = content::call(item)?;
            let name = content::qualified(item["namespace"].as_str().unwrap_or_default(), &call.name);
            vec![calls(ToolCall { name, ..call })]
        }
        "mcp_call" => vec![calls(content::call(item)?), Piece::Result(content::returned(item))],
        "tool_search_output" => {
            let mut returned = content::returned(item);
            returned.result.text = item["tools"].to_string();
            vec![Piece::Result(returned), Piece::Tools(content::tools(&item["tools"]))]
        }
        output if output.ends_with("_output") => vec![Piece::Result(content::returned(item))],
        built_in if built_in.ends_with("_call") || built_in == "program" => built_in_call(item),
        silent if SILENT.contains(&silent) => Vec::new(),
        other => return Err(Error::new(format!("an item has the unknown type `{other}`"))),
    })
}

fn calls(call: ToolCall) -> Piece {
    Piece::PartOfReply(Reply { calls: vec![call], ..Reply::default() })
}

/// A `web_search_call` is a call to `web_search`. One that has no `call_id` was run by the provider, and is over.
fn built_in_call(item: &Value) -> Vec<Piece> {
    let name = item["name"].as_str().unwrap_or(kind(item).trim_end_matches("_call")).to_owned();
    let id = content::first_id(item, &["call_id", "id"]);
    let arguments = match first(item, &["arguments", "action", "operation"]) {
        Value::Null => {
            let given =
                ["queries", "code", "actions"].into_iter().filter_map(|key| Some((key, item.get(key)?.clone())));
            Value::from_iter(given).to_string()
        }
        given => content::unwrapped(given).to_string(),
    };
    let mut pieces = vec![calls(ToolCall { id: id.clone().unwrap_or_default(), name: name.clone(), arguments })];
    if item["call_id"].is_null() {
        let text = content::text(first(item, &["results", "outputs"]), "\n");
        let result = ToolResult { text, is_error: Some(item["status"] == "failed"), ..ToolResult::default() };
        pieces.push(Piece::Result(Returned { call: id, tool: Some(name), result }));
    }
    pieces
}

/// Reads a list of messages or items.
pub fn all_pieces(list: &[Value]) -> Result<Vec<Piece>> {
    let mut all = Vec::new();
    for (index, item) in list.iter().enumerate() {
        all.extend(pieces(item).map_err(|error| Error::new(format!("message {}: {}", index + 1, error.summary())))?);
    }
    Ok(all)
}
