//! How a call ends. The model sees only the text; the code and the value go to the trace.

use serde::Serialize;
use serde_json::Value;

use crate::standins::name_of;
use crate::text::drop_nulls;
use crate::trace::ToolResult;

pub type Checked<T = ()> = Result<T, Failure>;
pub type Answer = Checked<ToolResult>;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Code {
    NotFound,
    InvalidRef,
    InvalidArgument,
    ScopeAmbiguous,
    NoAttachment,
    NotRunning,
    Timeout,
    ServerMismatch,
    CapabilityUnavailable,
    Unexpected,
    WriteConflict,
    WriteUnauthorized,
    WriteRateLimited,
    WriteApprovalUnavailable,
}

impl Code {
    pub fn name(self) -> String {
        format!("ZOTERO_{}", name_of(self))
    }

    pub fn saying(self, message: impl Into<String>) -> Failure {
        Failure { code: Some(self), message: message.into() }
    }
}

pub struct Failure {
    pub code: Option<Code>,
    pub message: String,
}

impl Failure {
    /// The scholarly tools have no codes.
    pub fn uncoded(message: impl Into<String>) -> Self {
        Self { code: None, message: message.into() }
    }

    pub fn unknown_key() -> Self {
        Code::NotFound.saying("Zotero has no object with that key.")
    }

    pub fn conflict() -> Self {
        Code::WriteConflict.saying(
            "The object changed in Zotero between the read and the write (412). \
             Run the tool again to use the current version.",
        )
    }

    pub fn code_name(&self) -> String {
        self.code.unwrap_or(Code::Unexpected).name()
    }

    pub fn into_result(self) -> ToolResult {
        ToolResult::error(self.code.map(Code::name).as_deref(), self.message)
    }
}

/// Refuses an argument unless `holds`.
pub fn require(holds: bool, message: impl Into<String>) -> Checked {
    if holds { Ok(()) } else { Err(Code::InvalidArgument.saying(message)) }
}

/// A normal result. Fields that are null are absent, as the plugin leaves them out.
pub fn answer(lines: impl IntoIterator<Item = String>, mut value: Value) -> Answer {
    drop_nulls(&mut value);
    Ok(ToolResult::ok(itertools::join(lines, "\n")).with_value(value))
}

/// `Label: a, b`, or no line for an empty list.
pub fn labelled(label: &str, entries: &[String]) -> Option<String> {
    (!entries.is_empty()).then(|| format!("{label}: {}", entries.join(", ")))
}

/// The start of a text, and whether there was more.
pub fn cut(text: &str, characters: usize) -> (&str, bool) {
    text.char_indices().nth(characters).map_or((text, false), |(end, _)| (&text[..end], true))
}
