//! Tools with canned results.

use std::sync::Arc;

use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::fault::literal_result;
use super::{Breakdown, CallResult, Scripted, ToolSource, Toolset, Workspace};
use crate::error::{Error, Result};
use crate::input::{Located, Schema, Shorthand};
use crate::trace::{ToolResult, ToolSpec};

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fixture {
    pub name: Located<String>,
    #[serde(default)]
    description: String,
    /// A JSON Schema of the arguments.
    parameters: Option<Schema>,
    /// The first entry whose `when` fits the arguments answers the call.
    results: Vec<Canned>,
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Canned {
    /// A subset of the arguments, once the schema's defaults are filled in.
    when: Option<Shorthand>,
    /// What the model sees.
    text: String,
    /// An error code, which goes into the trace and not to the model.
    code: Option<String>,
}

impl Fixture {
    /// Each of its results, with the arguments that lead to it.
    pub fn answers(&self) -> impl Iterator<Item = (Option<&Value>, ToolResult)> {
        self.results.iter().map(|canned| {
            (canned.when.as_ref().map(Shorthand::written), literal_result(&canned.text, canned.code.as_ref()))
        })
    }
}

#[derive(Clone)]
pub struct Fixtures {
    fixtures: Arc<[Fixture]>,
    specs: Arc<[Arc<ToolSpec>]>,
}

impl Fixtures {
    pub fn new(fixtures: &[Fixture]) -> Result<Self> {
        Error::all(fixtures.iter().enumerate().filter_map(|(index, Fixture { name, results, .. })| {
            let error = if fixtures[..index].iter().any(|earlier| *earlier.name == **name) {
                Error::new(format!("there are two tools named `{}`", **name)).help("rename one")
            } else if results.is_empty() {
                Error::new(format!("the tool `{}` has no results", **name)).help("add one, such as `- text: Done.`")
            } else {
                return None;
            };
            Some(error.at(&name.place))
        }))?;
        let spec = |fixture: &Fixture| {
            let parameters = fixture.parameters.as_ref().map(|schema| schema.source().clone());
            Arc::new(ToolSpec::new(fixture.name.to_string(), fixture.description.clone(), parameters, false))
        };
        Ok(Self { fixtures: fixtures.into(), specs: fixtures.iter().map(spec).collect() })
    }
}

#[async_trait]
impl ToolSource for Fixtures {
    async fn open(&self, _: &Workspace) -> Result<Box<dyn Toolset>> {
        Ok(Box::new(self.clone()))
    }

    fn setup_keys(&self) -> Option<Vec<&'static str>> {
        Some(Vec::new())
    }
}

#[async_trait]
impl Toolset for Fixtures {
    fn catalogue(&self) -> &[Arc<ToolSpec>] {
        &self.specs
    }

    async fn call(&mut self, tool: &ToolSpec, arguments: &Value, _: Option<Scripted<'_>>) -> CallResult {
        let arguments = tool.with_defaults(arguments);
        let mut results =
            self.fixtures.iter().filter(|fixture| *fixture.name == tool.name).flat_map(|fixture| &fixture.results);
        match results.find(|canned| canned.when.as_ref().is_none_or(|when| when.schema().accepts(&arguments))) {
            Some(canned) => Ok(literal_result(&canned.text, canned.code.as_ref())),
            None => Err(Breakdown(format!(
                "no result of the fixture `{}` fits {arguments}; give it one without `when`",
                tool.name
            ))),
        }
    }
}
