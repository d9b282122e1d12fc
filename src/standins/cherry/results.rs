//! The shapes that several tools answer in.

use serde_json::{Value, json};

use crate::trace::ToolResult;

/// Why a call did not do its job. A rejected receipt is neither of these.
pub enum Problem {
    /// An ordinary result with an `error` field.
    Reported(Value),
    /// The call fails.
    Thrown { code: Option<&'static str>, message: String },
}

pub type Answer<T = Value> = Result<T, Problem>;

impl Problem {
    pub fn reported(error: &str, message: &str) -> Self {
        Self::Reported(json!({ "error": error, "message": message }))
    }

    pub fn thrown(message: impl Into<String>) -> Self {
        Self::Thrown { code: None, message: message.into() }
    }

    pub fn coded(code: &'static str, message: impl std::fmt::Display) -> Self {
        Self::Thrown { code: Some(code), message: format!("{code}: {message}") }
    }

    pub fn not_found(what: &str, id: &str) -> Self {
        Self::coded("NOT_FOUND", format_args!("no {what} \"{id}\" on this device"))
    }
}

pub fn render(answer: Answer) -> ToolResult {
    match answer {
        Ok(value) => ToolResult::ok(format!("{value:#}")).with_value(value),
        Err(Problem::Reported(value)) => render(Ok(value)),
        Err(Problem::Thrown { code, message }) => ToolResult::error(code, message),
    }
}

pub fn page(items: impl IntoIterator<Item = Value>, limit: usize) -> Value {
    let mut rest = items.into_iter();
    let items: Vec<Value> = rest.by_ref().take(limit).collect();
    match rest.next() {
        None => json!({ "items": items, "truncated": false }),
        Some(_) => json!({ "items": items, "truncated": true, "truncationReason": "limit" }),
    }
}
