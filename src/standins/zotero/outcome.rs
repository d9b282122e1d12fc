//! The outcomes that a suite can script for a call.

use serde::Deserialize;
use serde_json::json;

use super::failure::{Answer, Code, Failure, answer};
use crate::tools::{Effect, Scripted};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// The user rejects the plan card.
    Declined,
    PolicyNever,
    NobodyToAsk,
    Unauthorized,
    RateLimited,
    Conflict,
    /// The object was created, and could not be read back.
    Unverified,
    /// Zotero's response was lost.
    CommitUnknown,
    /// The last operation of a batch or a restore fails.
    Partial,
    Timeout,
    CrossrefDown,
    TransportFailure,
}

impl Outcome {
    pub const NAMES: &[&str] = &[
        "declined",
        "policy-never",
        "nobody-to-ask",
        "unauthorized",
        "rate-limited",
        "conflict",
        "unverified",
        "commit-unknown",
        "partial",
        "timeout",
        "crossref-down",
        "transport-failure",
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::deserialize(json!(name)).ok()
    }

    pub fn can_befall(self, tool: &str, writes: bool) -> bool {
        let creates = tool.starts_with("zotero_create_") || tool == "scholarly_save_to_zotero";
        let has_rows = matches!(tool, "zotero_batch_items" | "zotero_restore_items");
        match self {
            Self::Declined | Self::PolicyNever | Self::NobodyToAsk | Self::Unauthorized | Self::RateLimited => writes,
            Self::Conflict => writes && !creates && !has_rows,
            Self::Unverified | Self::CommitUnknown => creates || tool == "zotero_batch_items",
            Self::Partial => has_rows,
            Self::Timeout => writes || tool.starts_with("zotero_"),
            Self::CrossrefDown => {
                matches!(tool, "scholarly_search" | "scholarly_get" | "scholarly_cite" | "scholarly_verify")
            }
            Self::TransportFailure => tool == "scholarly_read",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Script {
    pub outcome: Outcome,
    /// Whether the write takes place all the same.
    pub lands: bool,
}

impl Script {
    pub fn new(scripted: Scripted<'_>) -> Option<Self> {
        let outcome = Outcome::named(scripted.outcome)?;
        let lands = scripted.effect.map_or(outcome == Outcome::Unverified, |effect| effect == Effect::Applied);
        Some(Self { outcome, lands })
    }

    /// What the model gets in place of the tool's own answer. None where the tool words the outcome itself.
    pub fn answer_instead(self, tool_wrote: bool) -> Option<Answer> {
        let failure = match self.outcome {
            // The model cannot tell which of the two levels refused.
            Outcome::Declined | Outcome::PolicyNever => {
                let text = "Declined: the plan was not approved, so nothing was written to Zotero.";
                return Some(answer([text.to_owned()], json!({ "kind": "declined" })));
            }
            Outcome::NobodyToAsk => Code::WriteApprovalUnavailable
                .saying("Write approval is unavailable because there is nobody to ask; nothing was attempted."),
            Outcome::Unauthorized if tool_wrote => Code::WriteUnauthorized
                .saying("Zotero refused write authorisation. Ask the user to allow access in Zotero."),
            Outcome::RateLimited if tool_wrote => {
                Code::WriteRateLimited.saying("Zotero is throttling writes (429). Wait a moment before writing again.")
            }
            Outcome::Conflict if tool_wrote => Failure::conflict(),
            Outcome::Timeout => Code::Timeout.saying("Zotero did not answer in time. Check that it is responding."),
            _ => return None,
        };
        Some(Err(failure))
    }
}
