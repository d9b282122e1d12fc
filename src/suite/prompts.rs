//! A prompts file, as it is written.

use std::num::NonZeroU32;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::input::slots::Values;
use crate::input::{Located, Names, OneOrMany};
use crate::text::Message;
use crate::tools::{Fault, ToolsConfig, VariantSpec};
use crate::trace::{Language, PromptSource, Speaker};

/// What to say to the model, and with which tools.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PromptsFile {
    /// The system prompt. A toolset's own sections follow it.
    pub system: Option<String>,
    /// The language of reports. By default, that of the first prompt.
    pub language: Option<Language>,
    #[serde(default)]
    pub tools: Located<ToolsConfig>,
    /// The checklist that the prompts come from, relative to this file. `check` fails if they drift from it.
    pub checklist: Option<Located<String>>,
    /// A script that passes the rubric, relative to this file.
    pub reference: Option<String>,
    /// The most replies that the model may give in one turn.
    pub max_steps: Option<NonZeroU32>,
    /// What fills the `<slots>` of prompts and checks.
    #[serde(default)]
    #[schemars(with = "Map<String, Value>")]
    pub values: Values,
    /// Settings of the toolset, for every case.
    #[serde(default)]
    pub setup: Map<String, Value>,
    /// Changes to compare with `--variant`.
    #[serde(default)]
    pub variants: IndexMap<String, VariantSpec>,
    pub cases: Located<Vec<CaseSpec>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CaseSpec {
    pub id: Located<String>,
    #[serde(default)]
    pub title: Message,
    /// Cases of one session are turns of one conversation, in the order of this file.
    pub session: Option<String>,
    #[serde(default)]
    pub tags: OneOrMany<String>,
    /// Whether the prompt is the checklist's own.
    pub source: Option<PromptSource>,
    /// Sent byte for byte, apart from its `<slots>`.
    pub prompt: Option<Located<String>>,
    /// In place of a prompt: what a person has to check.
    pub manual: Option<Message>,
    /// Prompts that go first, to give the context that this one leans on. Only `always` rules judge them.
    #[serde(default)]
    pub lead_in: OneOrMany<String>,
    /// Messages of a plugin that go just before the prompt.
    #[serde(default)]
    pub preceded_by: OneOrMany<String>,
    /// Who wrote the prompt.
    #[serde(default)]
    pub speaker: Speaker,
    /// The model starts again with no messages, while the session's tools keep their state.
    #[serde(default)]
    pub fresh: bool,
    /// With `false`, angle brackets in this case's prompts are plain text.
    pub slots: Option<bool>,
    #[serde(default)]
    #[schemars(with = "Map<String, Value>")]
    pub values: Values,
    /// Replaces the whole system prompt in this case.
    pub system: Option<String>,
    /// Only these tools are offered in this case.
    pub attach: Option<Names>,
    /// A limit on the output tokens of each reply to the prompt.
    pub max_tokens: Option<u32>,
    /// Settings of a stand-in, or live tools' own `sandbox`, `env`, `args` or `config`, over those of the suite.
    #[serde(default)]
    pub setup: Located<Map<String, Value>>,
    /// Scripted outcomes of calls in the prompt's turn.
    #[serde(default)]
    pub faults: Vec<Located<Fault>>,
    /// Tells `rehearsal check` that a model which calls nothing and says nothing of substance may pass.
    #[serde(default)]
    pub do_nothing_passes: bool,
    /// With any other tools the case is skipped.
    pub needs: Option<Needs>,
}

/// What a case or a check rests on, besides the tools' names and results.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Needs {
    /// A stand-in's own data.
    Standin,
}
