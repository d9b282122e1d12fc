//! A call as the plugin understands it, and the checks that need no desktop.

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde_json::{Value, json};

use super::results::{Answer, Problem};
use crate::standins::units;
use crate::trace::ToolSpec;

/// A tool's name after `cherry_`.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    Devices,
    Agents,
    Workspaces,
    Sessions,
    Read,
    Events,
    Create,
    Send,
    Wait,
    Interactions,
    Respond,
    Cancel,
    Pair,
    Unpair,
}

/// What a fault can make of a call.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Interrupted,
    Exhausted,
    Offline,
    SubscriptionLost,
    Rejected,
    Expired,
    Unreachable,
}

impl Outcome {
    pub const NAMES: &[&str] =
        &["interrupted", "exhausted", "offline", "subscription-lost", "rejected", "expired", "unreachable"];

    pub fn can_befall(self, tool: Tool) -> bool {
        match self {
            Self::Interrupted | Self::Exhausted => {
                matches!(tool, Tool::Create | Tool::Send | Tool::Respond | Tool::Cancel)
            }
            Self::Offline => !matches!(tool, Tool::Devices | Tool::Pair | Tool::Unpair),
            Self::SubscriptionLost => matches!(tool, Tool::Send | Tool::Wait),
            Self::Rejected | Self::Expired | Self::Unreachable => tool == Tool::Pair,
        }
    }
}

/// The tool or the outcome of that name.
pub fn named<'de, T: Deserialize<'de>>(name: &'de str) -> Answer<T> {
    T::deserialize(name.trim_start_matches("cherry_").into_deserializer())
        .map_err(|error: serde::de::value::Error| Problem::thrown(error.to_string()))
}

/// The parameters of all the tools. Each tool's schema has already decided which of them may be there.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Arguments {
    pub device: String,
    pub session_id: String,
    pub agent_id: String,
    pub workspace_id: String,
    workspace: Option<String>,
    pub title: Option<String>,
    pub text: String,
    pub wait: bool,
    pub command_id: String,
    pub messages_resume_cursor: String,
    pub cursor: Option<Cursor>,
    pub include_answered: bool,
    pub interaction_id: String,
    pub decision: Option<Decision>,
    pub response: Option<Response>,
    pub expected_execution_id: String,
    pub payload: String,
    // JSON Schema takes 5.0 and 1e30 for integers.
    limit: f64,
    timeout_ms: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cursor {
    pub session_id: String,
    pub stream_epoch: String,
    pub seq: String,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Decision {
    Approve,
    Deny,
}

#[derive(Deserialize)]
pub struct Response {
    pub answers: IndexMap<String, String>,
}

impl Arguments {
    pub fn read(spec: &ToolSpec, given: &Value) -> Answer<Self> {
        let mut required = spec.parameters["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
        if let Some(name) = required.find(|name| given[name] == "") {
            return Err(Problem::thrown(format!("{name} must not be empty")));
        }
        Self::deserialize(given).map_err(|error| Problem::thrown(format!("invalid arguments: {error}")))
    }

    pub fn limit(&self) -> usize {
        self.limit as usize
    }

    pub fn timeout_ms(&self) -> u64 {
        self.timeout_ms as u64
    }

    /// What the plugin turns away without asking the desktop.
    pub fn check(&self, tool: Tool) -> Answer<()> {
        const TEXT_UNITS: usize = 32_768;
        let refuse = |error, message| Err(Problem::reported(error, message));
        match tool {
            Tool::Create => match (self.workspace_id.is_empty(), &self.workspace) {
                (true, None) => refuse("workspace-required", "Give workspaceId, or workspace \"system\"."),
                (false, Some(_)) => refuse("invalid-workspace-selection", "Give workspaceId or workspace, not both."),
                _ => Ok(()),
            },
            Tool::Send => match units(&self.text) {
                length if length > TEXT_UNITS => Err(Problem::Reported(json!({
                    "error": "text-too-long", "message": "The text is too long.", "limit": TEXT_UNITS, "length": length
                }))),
                _ if self.text.trim().is_empty() => refuse("text-empty", "The text is blank. Nothing was sent."),
                _ => Ok(()),
            },
            Tool::Respond => match (self.decision, &self.response) {
                (None, None) => refuse("response-required", "Give decision or response."),
                (Some(_), Some(_)) => refuse("ambiguous-response", "Give decision or response, not both."),
                _ => Ok(()),
            },
            _ => Ok(()),
        }
    }
}
