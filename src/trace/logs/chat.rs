//! Messages that have a role: OpenAI chat, Anthropic Messages and OpenTelemetry GenAI. They never clash, so one
//! reader takes all three.

use serde_json::Value;

use super::transcript::Piece;
use super::{content, unread};
use crate::error::{Error, Result};
use crate::trace::Reply;

const CONTENT_KEYS: [&str; 4] = ["content", "parts", "text", "message"];
const CALL_KEYS: [&str; 4] = ["tool_calls", "toolCalls", "function_call", "functionCall"];
/// Besides those of content and calls, the keys whose text is not something that was said.
const BOOKKEEPING: [&str; 6] = ["role", "name", "id", "type", "status", "finish_reason"];

/// How hosts open the messages that they write in the user's role.
const HOST_OPENINGS: [&str; 6] = [
    "<system-reminder>",
    "<environment_context>",
    "<user_instructions>",
    "# AGENTS.md instructions",
    "[Request interrupted by user",
    "Current runtime context. This snapshot supersedes",
];

/// `is_hosts` knows more of the texts that one host writes in the user's role.
pub fn pieces(message: &Value, is_hosts: fn(&str) -> bool) -> Result<Vec<Piece>> {
    let (role, outer) = (message["role"].as_str(), message);
    // Cursor gives the role, and under `message` the rest.
    let message = Some(&outer["message"]).filter(|inner| inner.is_object()).unwrap_or(outer);
    let content_key = CONTENT_KEYS.into_iter().find(|key| !is_blank(&message[key]));
    let blocks = content_key.map_or(&[][..], |key| content::blocks(&message[key]));
    let mut taken = vec![content_key.unwrap_or_default()];
    let pieces = match role {
        Some("system" | "developer") => {
            vec![Piece::System(blocks.iter().filter_map(content::block_text).collect::<Vec<_>>().join("\n\n"))]
        }
        Some("user") => of_user(blocks, is_hosts)?,
        Some("assistant") => {
            taken.extend(CALL_KEYS);
            of_assistant(message, blocks)?
        }
        Some("tool" | "function") => {
            taken.extend(content::RESULT_KEYS.iter().chain(&["artifact"]));
            let holders = if blocks.iter().any(content::is_result) { blocks } else { std::slice::from_ref(message) };
            holders.iter().map(|holder| Piece::Result(content::returned(holder))).collect()
        }
        Some(other) => return Err(Error::unknown("role", other, ["system", "user", "assistant", "tool"])),
        None => return Err(Error::new("a message has no `role`")),
    };
    unread::refuse(message, &taken, pieces.iter())?;
    if outer["message"].is_object() {
        unread::refuse(outer, &["message"], pieces.iter())?;
    }
    refuse_misplaced_content(message, &pieces)?;
    Ok(pieces)
}

fn is_blank(value: &Value) -> bool {
    value.is_null() || value.as_str() == Some("") || value.as_array().is_some_and(Vec::is_empty)
}

/// A message that gave nothing, and does not even have the key `content`, may have its words under another.
fn refuse_misplaced_content(message: &Value, pieces: &[Piece]) -> Result<()> {
    let is_empty = |piece: &Piece| match piece {
        Piece::System(text) | Piece::Prompt(text) => text.is_empty(),
        Piece::Reply(reply) => reply.text.is_empty() && reply.calls.is_empty() && reply.reasoning.is_none(),
        Piece::Result(returned) => returned.result.text.is_empty(),
        _ => false,
    };
    if !pieces.iter().all(is_empty) || CONTENT_KEYS.iter().any(|key| message.get(key).is_some()) {
        return Ok(());
    }
    let is_known = |key: &str| BOOKKEEPING.contains(&key) || content::CALL_ID_KEYS.contains(&key);
    let mut keys = message.as_object().into_iter().flatten();
    match keys.find(|(key, value)| !is_known(key) && !is_blank(value) && !value.is_number() && !value.is_boolean()) {
        Some((key, _)) => Err(Error::new(format!("a message has `{key}` and no `content`"))),
        None => Ok(()),
    }
}

fn of_user(blocks: &[Value], is_hosts: fn(&str) -> bool) -> Result<Vec<Piece>> {
    let (results, rest): (Vec<_>, Vec<_>) = blocks.iter().partition(|block| content::is_result(block));
    // Taken for the user's words, such a result would lift every refusal.
    let result_keys = ["toolResult", "functionResponse", "function_response"];
    if let Some(key) = result_keys.iter().find(|key| rest.iter().any(|block| block.get(key).is_some())) {
        return Err(Error::new(format!("the user's content has a block of unknown type `{key}`")));
    }
    let (injected, typed): (Vec<_>, Vec<_>) = rest
        .into_iter()
        .filter_map(content::block_text)
        .filter(|text| !text.trim().is_empty())
        .partition(|text| is_from_host(text.trim()) || is_hosts(text.trim()));
    // A message of nothing but a picture is still the user speaking.
    let speaks = !typed.is_empty() || (results.is_empty() && injected.is_empty());
    let results = results.into_iter().map(|result| Piece::Result(content::returned(result)));
    Ok(results
        .chain(speaks.then(|| Piece::Prompt(typed.join("\n"))))
        .chain(injected.into_iter().map(Piece::Injected))
        .collect())
}

/// Tools that the provider runs leave their results inside the assistant's message, which is then several steps.
fn of_assistant(message: &Value, blocks: &[Value]) -> Result<Vec<Piece>> {
    let mut pieces = Vec::new();
    let mut runs = blocks.chunk_by(|a, b| content::is_result(a) == content::is_result(b)).peekable();
    let mut last = Reply::default();
    while let Some(run) = runs.next() {
        if run.iter().any(content::is_result) {
            pieces.extend(run.iter().map(|result| Piece::Result(content::returned(result))));
        } else if runs.peek().is_some() {
            pieces.push(Piece::Reply(content::reply(run)?));
        } else {
            last = content::reply(run)?;
        }
    }
    for call in CALL_KEYS.iter().flat_map(|key| content::blocks(&message[key])) {
        let call = content::call(call)?;
        // LangChain has an Anthropic call in both places.
        if call.id.is_empty() || !last.calls.contains(&call) {
            last.calls.push(call);
        }
    }
    if last.text.is_empty() {
        last.text = content::string(
            Some(&message["refusal"]).filter(|it| it.is_string()).unwrap_or(&message["audio"]["transcript"]),
        );
    }
    let reasoning = ["reasoning_content", "reasoning", "thinking"].iter().find_map(|key| message[key].as_str());
    last.reasoning = last.reasoning.or(reasoning.map(str::to_owned));
    if pieces.is_empty() || !last.text.is_empty() || !last.calls.is_empty() {
        pieces.push(Piece::Reply(last));
    }
    Ok(pieces)
}

fn is_from_host(text: &str) -> bool {
    let typed_after = |opening: &str| {
        let closing = opening.strip_prefix('<').map(|tag| format!("</{tag}"));
        closing.and_then(|closing| text.rsplit_once(&closing)).is_some_and(|(_, rest)| !rest.is_empty())
    };
    HOST_OPENINGS.iter().any(|opening| text.starts_with(opening) && !typed_after(opening))
}

/// Whether the text is nothing but elements such as `<ide_opened_file>…</ide_opened_file>`, as coding agents write.
pub fn is_markup(text: &str) -> bool {
    let mut rest = text.trim();
    while let Some(inside) = rest.strip_prefix('<') {
        let name = inside.split(['>', ' ']).next().unwrap_or_default();
        let Some((_, closing)) = inside.split_once(&format!("</{name}")) else { return false };
        let Some((_, after)) = closing.split_once('>') else { return false };
        rest = after.trim_start();
    }
    rest.is_empty()
}
