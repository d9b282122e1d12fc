//! A judge's answer to one question.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::trace::Usage;

/// What came of putting one question to a judge, as it is stored.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Ruling {
    /// The question's digest.
    pub inquiry: String,
    pub judge: String,
    /// None where the judge could not tell, or failed.
    pub holds: Option<bool>,
    pub quote: String,
    /// The words that show the quote to be wrong.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub source: String,
    pub reason: String,
    /// The judge gave no usable reply, and `reason` says why. The question is still open.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub failed: bool,
    /// A digest of the instructions that the judge had. Empty in rulings of release 0.1.
    #[serde(default)]
    pub instructions: String,
    /// The judge's name as its provider reported it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub usage: Option<Usage>,
    /// Copied from another run, which paid for it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub reused: bool,
}
