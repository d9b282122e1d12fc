//! The `dsh:` key of a prompts file, which hands the conversation to the real DeepSeek Harness.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::input::{Located, Names, OneOrMany, Pattern};

/// How the name of each throwaway home of DSH begins.
pub const DSH_HOME_PREFIX: &str = "rehearsal-dsh-";

/// A real plugin inside the real DSH.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DshConfig {
    /// The plugin's built package folder, or its one JavaScript file, relative to this file.
    pub plugin: Located<String>,
    /// The plugin's configuration.
    pub config: Option<Map<String, Value>>,
    /// The program that starts DSH, with any arguments. By default `$REHEARSAL_DSH`, or else `dsh`.
    #[serde(default, skip_serializing)]
    pub command: OneOrMany<String>,
    #[serde(default)]
    pub profile: DshProfile,
    /// More entries for the profile's `cordis.patch.yml`.
    #[serde(default)]
    pub patch: Vec<Map<String, Value>>,
    /// The folder that DSH and its sessions work in: `<sandbox>`, or a path relative to this file. By default an empty one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cwd: Option<Located<String>>,
    /// Environment variables to set for DSH.
    #[serde(default)]
    pub env: IndexMap<String, String>,
    /// Environment variables of ours to pass on, such as a plugin's own key.
    #[serde(default)]
    pub pass_env: OneOrMany<String>,
    /// Seconds that DSH may take to start, and to run the calls of one reply. 120 if not set.
    pub timeout: Option<std::num::NonZeroU32>,
    /// Tools whose approvals and plan cards are granted, unless a case's `setup` has its own `approve`.
    #[serde(default)]
    pub approve: Names,
    /// Answers to question cards, after those in a case's `setup`.
    #[serde(default)]
    pub answers: Vec<CardAnswer>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum DshProfile {
    /// The agent loop and the plugin, with no tools of DSH's own.
    #[default]
    Lean,
    /// The stock host, with its shell, file and web tools.
    Base,
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CardAnswer {
    /// A regular expression to find in the card's id, question or detail. Without it, any card.
    pub card: Option<Pattern>,
    /// The labels of the options to choose.
    #[serde(default)]
    pub select: OneOrMany<String>,
    /// What to type in place of a choice.
    pub text: Option<String>,
}
