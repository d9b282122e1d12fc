//! Scripted outcomes of calls: refusals, outages, unverified commits.

use std::borrow::Cow;

use schemars::{JsonSchema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;

use crate::input::slots::{self, Values};
use crate::input::{Located, Matcher, Names, Never, Shape, Shorthand};
use crate::trace::ToolResult;

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fault {
    pub tool: Names,
    /// A subset of the arguments, once the schema's defaults are filled in.
    pub when: Option<Shorthand>,
    /// How many calls it answers: a number, or `all`.
    #[serde(default)]
    #[schemars(extend("default" = 1))]
    pub times: Times,
    /// What the model gets in place of the tool's result. It may hold `<slots>`.
    pub text: Option<String>,
    /// An error code to go with `text` into the trace.
    pub code: Option<String>,
    /// An outcome that a stand-in knows by name, and words itself. `text` then serves other toolsets.
    pub outcome: Option<Located<String>>,
    /// Whether a stand-in's write lands all the same.
    pub effect: Option<Effect>,
}

impl Fault {
    pub fn literal(&self) -> Option<ToolResult> {
        self.text.as_deref().map(|text| literal_result(text, self.code.as_ref()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Times {
    Count(u64),
    All,
}

impl Default for Times {
    fn default() -> Self {
        Self::Count(1)
    }
}

impl<'de> Deserialize<'de> for Times {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Shape::<Never, Never>::Scalar { text, .. } = Shape::read(deserializer)?.value;
        match text.parse() {
            Ok(count @ 1..) => Ok(Self::Count(count)),
            _ if text == "all" => Ok(Self::All),
            _ => Err(de::Error::custom(format!("`times` is a number from 1 up, or `all`, and not `{text}`"))),
        }
    }
}

impl JsonSchema for Times {
    fn schema_name() -> Cow<'static, str> {
        "Times".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> schemars::Schema {
        json_schema!({ "anyOf": [{ "type": "integer", "minimum": 1 }, { "const": "all" }] })
    }
}

/// The faults of one turn, and how often each has been used.
#[derive(Default)]
pub struct Faults {
    armed: Vec<(Fault, u64)>,
    values: Values,
}

impl Faults {
    pub fn new(faults: &[Located<Fault>], values: &Values) -> Self {
        let filled = |fault: &Located<Fault>| {
            let text = fault.text.as_ref().map(|text| slots::fill_text(text, values).into_owned());
            (Fault { text, ..fault.value.clone() }, 0)
        };
        Self { armed: faults.iter().map(filled).collect(), values: values.clone() }
    }

    pub fn concerns(&self, tool: &str) -> bool {
        self.armed.iter().any(|(fault, _)| fault.tool.contains(tool))
    }

    /// Uses up the first fault that fits the call. `arguments` have the schema's defaults filled in.
    pub fn take(&mut self, tool: &str, arguments: &Value) -> Option<&Fault> {
        let (fault, used) = self.armed.iter_mut().find(|(fault, used)| {
            fault.times != Times::Count(*used)
                && fault.tool.contains(tool)
                && Matcher::new(fault.when.as_ref(), None, &self.values).accepts(arguments)
        })?;
        *used += 1;
        Some(fault)
    }
}

/// A result that the suite spells out. It is an error if it has a code or reads as one.
pub(super) fn literal_result(text: &str, code: Option<&String>) -> ToolResult {
    let result = ToolResult { text: text.to_owned(), code: code.cloned(), ..ToolResult::default() };
    ToolResult { is_error: Some(code.is_some() || result.failed()), ..result }
}

/// A fault that the stand-in words itself.
#[derive(Clone, Copy, Debug)]
pub struct Scripted<'a> {
    /// One of `Toolset::outcomes`.
    pub outcome: &'a str,
    /// None leaves it to the outcome.
    pub effect: Option<Effect>,
}

/// Whether a write lands although a fault answers for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    None,
    Applied,
}
