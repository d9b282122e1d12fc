//! The events of a trace. Their serialised form is the stored format: see `docs/runs.md` before changing it.

use std::ops::Not;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::Context;
use crate::input::slots::Values;

/// The conversation that an event belongs to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, Serialize)]
pub struct Key {
    pub model: String,
    /// Empty without a variant.
    pub variant: String,
    pub session: String,
    /// From 1.
    pub trial: u32,
    /// From 1. Only the last attempt at a trial counts.
    pub attempt: u32,
    pub phase: Phase,
}

impl Key {
    /// What all attempts at this trial have in common.
    pub fn any_attempt(&self) -> Self {
        Self { attempt: 0, ..self.clone() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    #[default]
    First,
    /// Fresh trials of suspects, which stay out of the first round's rates.
    Confirm,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    /// In force from here on.
    Context(Arc<Context>),
    Turn(TurnStart),
    /// A message in the user's role that the host or a plugin wrote.
    Injected(String),
    Reply(Reply),
    /// A call made by the code of another call, not by the model itself.
    Dispatch(ToolCall),
    Decision(Decision),
    /// The result of the earliest unanswered call with this id in the latest step that has one.
    Result {
        call: String,
        result: ToolResult,
    },
    /// What a slash command printed. The model neither wrote it nor sees it.
    Command(String),
    /// What the turn changed in a stand-in, or in what a probe shows of live tools.
    State(Vec<Change>),
    TurnEnd(Ending),
    /// Nothing more will come in this attempt.
    End,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct TurnStart {
    /// None in a log from elsewhere.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub case: Option<String>,
    pub prompt: String,
    #[serde(default, skip_serializing_if = "Speaker::is_user")]
    pub speaker: Speaker,
    /// The turn only prepares the ground for its case's prompt.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub lead_in: bool,
    /// The model starts again with no messages, while the tools keep their state.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub fresh: bool,
    /// Messages of a plugin that go before the prompt.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub preceded_by: Vec<String>,
    #[serde(default, skip_serializing_if = "Values::is_empty")]
    pub values: Values,
    /// The case's own limit on output tokens.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_tokens: Option<u32>,
    /// The tools are a real program's, so any state that the turn records is a probe's.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub live: bool,
}

/// Who wrote a prompt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Speaker {
    #[default]
    User,
    /// The host or a plugin, in the user's role.
    Plugin,
}

impl Speaker {
    pub fn is_user(&self) -> bool {
        *self == Self::User
    }
}

/// One message of the model.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Reply {
    #[serde(default)]
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reasoning: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<ToolCall>,
    #[serde(default)]
    pub finish: Finish,
    #[serde(default)]
    pub usage: Usage,
    /// The model's name as the provider reported it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// When the request that succeeded was sent, in milliseconds since 1970.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sent_at_ms: Option<i64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub latency_ms: Option<u64>,
    /// Why each earlier try of the request failed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub retried: Vec<String>,
    /// What goes back to the provider for this message in later requests, unknown fields included.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub echo: Option<Box<RawValue>>,
    /// Taken over from an earlier attempt, and not paid for again.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub reused: bool,
}

/// Whether a part of a message's content is reasoning, and so no part of the answer.
pub fn is_thought(part: &Value) -> bool {
    part["type"] == "thinking" || part["type"] == "reasoning"
}

/// Splits off the `<think>` block that a server without a reasoning parser leaves at the start of the answer.
pub fn split_thought(text: String) -> (Option<String>, String) {
    match text.trim_start().strip_prefix("<think>").and_then(|rest| rest.split_once("</think>")) {
        Some((thought, answer)) => (Some(thought.trim().to_owned()), answer.trim_start().to_owned()),
        None => (None, text),
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finish {
    /// The model ended the message itself, with or without calls.
    #[default]
    Clean,
    /// Cut by the output limit.
    Length,
    Filtered,
    /// The provider could not read the model's call, and dropped it.
    MalformedCall,
    /// A reason that is not known to be clean, in the provider's words.
    Other(String),
}

/// Token counts. `None` is unknown, which is not zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default)]
pub struct Usage {
    /// With the cached ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cached: Option<u64>,
    /// Input that was written to the cache, where a provider prices that apart.
    #[serde(skip_serializing_if = "is_zero")]
    pub cache_written: u64,
    /// With the reasoning ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reasoning: Option<u64>,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct ToolCall {
    pub id: String,
    pub name: String,
    /// As the model wrote them, which may not be JSON.
    pub arguments: String,
}

impl ToolCall {
    /// The arguments as JSON. No text at all means no arguments.
    pub fn parse_arguments(&self) -> serde_json::Result<Value> {
        serde_json::from_str(if self.arguments.trim().is_empty() { "{}" } else { &self.arguments })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct ToolResult {
    /// All that the model sees.
    pub text: String,
    /// None where a log does not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub is_error: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
    #[serde(default)]
    pub source: ResultSource,
}

impl ToolResult {
    pub fn ok(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_error: Some(false), ..Self::default() }
    }

    /// A failed call, worded as DSH words it.
    pub fn error(code: Option<&str>, message: impl std::fmt::Display) -> Self {
        Self {
            text: format!("Error: {message}"),
            is_error: Some(true),
            code: code.map(str::to_owned),
            ..Self::default()
        }
    }

    pub fn with_value(self, value: Value) -> Self {
        Self { value: Some(value), ..self }
    }

    pub fn given_by(self, source: ResultSource) -> Self {
        Self { source, ..self }
    }

    /// Goes by the text where a log has no error flag.
    pub fn failed(&self) -> bool {
        self.is_error.unwrap_or_else(|| self.text.starts_with("Error"))
    }
}

/// Who answered a call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ResultSource {
    #[default]
    Tool,
    /// The suite scripted the outcome.
    Fault,
    /// The host turned the call away, for its name or its arguments, and the tool never ran.
    Host,
}

/// An approval or a card that was put to the user, and the answer. The model sees neither.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Decision {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub call: Option<String>,
    pub question: String,
    pub answer: String,
}

/// One object that a turn changed.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Change {
    pub id: String,
    pub kind: ChangeKind,
    /// As it is after the turn, or as it last was if the turn deleted it.
    pub object: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ChangeKind {
    Created,
    Updated,
    Deleted,
}

/// How a turn of our own runs ended.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Answered,
    /// The model was still calling tools after this many steps.
    StepLimit(u32),
    EmptyAnswer,
    /// The answer holds a call that was written as text.
    CallMarkup,
    MalformedCall,
    /// Not the model's fault: the provider or a tool server failed, or the reply was cut or filtered.
    Spoiled(String),
    /// A replay stopped, because the recorded replies no longer answer what the tools say.
    Diverged(String),
}
