//! Tells the tools that change something from those that only read.

use std::sync::Arc;

use crate::trace::ToolSpec;

const READING: [&str; 20] = [
    "get", "list", "search", "find", "read", "show", "describe", "query", "fetch", "lookup", "browse", "retrieve",
    "view", "count", "check", "status", "info", "recall", "inspect", "preview",
];
const WRITING: [&str; 12] =
    ["create", "add", "set", "update", "edit", "replace", "delete", "remove", "mark", "save", "send", "write"];

/// Those that are not marked as read-only. A toolset that marks none says nothing by that, so there the names decide.
pub fn writes(catalogue: &[Arc<ToolSpec>]) -> Vec<&str> {
    let has_marks = catalogue.iter().any(|tool| tool.read_only);
    let is_write = |tool: &&Arc<ToolSpec>| if has_marks { !tool.read_only } else { !sounds_like_reading(&tool.name) };
    catalogue.iter().filter(is_write).map(|tool| tool.name.as_str()).collect()
}

fn sounds_like_reading(name: &str) -> bool {
    let words = name.as_bytes().chunk_by(|_, next| next.is_ascii_lowercase());
    let words: Vec<&[u8]> =
        words.map(|word| word.strip_prefix(b"_").or(word.strip_prefix(b"-")).unwrap_or(word)).collect();
    let has =
        |verbs: &[&str]| verbs.iter().any(|verb| words.iter().any(|word| word.eq_ignore_ascii_case(verb.as_bytes())));
    has(&READING) && !has(&WRITING)
}
