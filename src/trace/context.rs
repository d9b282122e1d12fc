//! What the model is given besides the messages.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::defaults;
use crate::input::{Memo, Schema};
use crate::text;

/// A tool as the model sees it.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct ToolSpec {
    pub name: String,
    #[serde(default)]
    pub description: String,
    #[serde(default = "no_parameters")]
    pub parameters: Value,
    /// Whether the tool is known to change nothing. Never sent to the model.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub read_only: bool,
    #[serde(skip)]
    compiled: OnceLock<Result<Schema, String>>,
    #[serde(skip)]
    has_defaults: OnceLock<bool>,
}

fn no_parameters() -> Value {
    json!({ "type": "object", "properties": {} })
}

impl ToolSpec {
    pub fn new(name: String, description: String, parameters: Option<Value>, read_only: bool) -> Self {
        Self {
            name,
            description,
            parameters: parameters.unwrap_or_else(no_parameters),
            read_only,
            compiled: OnceLock::new(),
            has_defaults: OnceLock::new(),
        }
    }

    /// The compiled `parameters`, or why they are no schema.
    pub fn schema(&self) -> Result<&Schema, &str> {
        self.compiled.get_or_init(|| Schema::try_from(self.parameters.clone())).as_ref().map_err(String::as_str)
    }

    /// The arguments as the tool understands them, with the schema's defaults filled in.
    pub fn with_defaults(&self, arguments: &Value) -> Value {
        let mut arguments = arguments.clone();
        if *self.has_defaults.get_or_init(|| self.parameters.to_string().contains("\"default\"")) {
            defaults::fill(&self.parameters, &mut arguments);
        }
        arguments
    }
}

/// The system prompt and the tools of a request.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Context {
    /// A digest of the rest. A trace spells each context out once, and after that gives only its id.
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub system: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tools: Vec<Arc<ToolSpec>>,
}

impl Context {
    pub fn new(system: Option<String>, tools: Vec<Arc<ToolSpec>>) -> Arc<Self> {
        // Trials share their tools, which take long to digest. A kept context holds them, so no address is reused.
        static KNOWN: Memo<(Vec<usize>, Option<String>), Arc<Context>> = Memo::new(32);
        let addresses = tools.iter().map(|tool| Arc::as_ptr(tool).addr()).collect();
        KNOWN.get_or_make((addresses, system), |(_, system)| {
            let id = text::digest(serde_json::to_vec(&(system, &tools)).unwrap_or_default());
            Arc::new(Self { id, system: system.clone(), tools })
        })
    }

    pub fn tool(&self, name: &str) -> Option<&ToolSpec> {
        self.tools.iter().find(|tool| tool.name == name).map(Arc::as_ref)
    }
}
