//! A reference: an ideal script for a suite, which shows that its rubric can be passed.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Case, Suite};
use crate::error::{Error, Result};
use crate::input::{Located, slots};
use crate::trace::{Reply, ToolCall};

/// The replies of each case, by its id.
pub type Route = IndexMap<String, Located<Vec<ScriptedStep>>>;

/// Scripted replies. They are never reported as a model's result.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reference {
    pub cases: Route,
    /// Other correct ways, which must pass as well.
    #[serde(default)]
    pub alternatives: Vec<Alternative>,
    /// Wrong behaviour that a check must catch.
    #[serde(default)]
    pub failing: Vec<FailingExample>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Alternative {
    pub name: String,
    /// These replace the main script's cases.
    pub cases: Route,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FailingExample {
    pub case: Located<String>,
    /// The name of the check that must fail.
    pub fails: Located<String>,
    pub steps: Located<Vec<ScriptedStep>>,
}

/// One reply. A reply without calls ends its turn.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ScriptedStep {
    #[serde(default)]
    pub say: String,
    #[serde(default)]
    pub calls: Vec<ScriptedCall>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ScriptedCall {
    pub tool: String,
    #[serde(default)]
    pub args: Map<String, Value>,
}

impl Reference {
    /// None if the suite names no reference.
    pub fn of(suite: &Suite) -> Result<Option<Self>> {
        let Some(origin) = &suite.reference else { return Ok(None) };
        let reference: Self = origin.read_yaml()?;
        let routes = [&reference.cases].into_iter().chain(reference.alternatives.iter().map(|other| &other.cases));
        let examples = reference.failing.iter().map(|example| (&example.case.value, &example.steps));
        Error::all(
            routes
                .flatten()
                .chain(examples)
                .filter_map(|(id, steps)| mistake(suite, id, steps).map(|error| error.at(&steps.place))),
        )?;
        Ok(Some(reference))
    }

    /// The replies for a session, from `route` where it has the case. They end at the first case with no script.
    pub fn replies(&self, session: &[&Case], route: &Route) -> Vec<Reply> {
        let scripts = session
            .iter()
            .map_while(|case| Some((*case, route.get(&case.info.id).or_else(|| self.cases.get(&case.info.id))?)));
        let steps = scripts.flat_map(|(case, steps)| steps.iter().map(move |step| (case, step)));
        steps.enumerate().map(|(index, (case, step))| step.reply(case, index + 1)).collect()
    }
}

fn mistake(suite: &Suite, id: &str, steps: &[ScriptedStep]) -> Option<Error> {
    let Some(case) = suite.case(id) else {
        return Some(Error::unknown("case", id, suite.cases.iter().map(|case| &case.info.id)));
    };
    let answers = steps.iter().filter(|step| step.calls.is_empty()).count();
    let is_whole = answers == case.turns.len() && steps.last().is_none_or(|step| step.calls.is_empty());
    (!is_whole).then(|| {
        Error::new(format!(
            "`{id}` has {}, and its script has {}",
            crate::text::counted(case.turns.len(), "turn"),
            crate::text::counted(answers, "answer")
        ))
        .help("end each turn, lead-ins too, with a step that has `say` and no `calls`")
    })
}

impl ScriptedStep {
    fn reply(&self, case: &Case, number: usize) -> Reply {
        let value_of = |name: &str| case.prompt()?.values.get(name).cloned();
        let inside_json = |name: &str| {
            value_of(name)
                .map(|value| Value::from(value).to_string())
                .map(|quoted| quoted[1..quoted.len() - 1].to_owned())
        };
        let call = |(index, call): (usize, &ScriptedCall)| ToolCall {
            id: format!("call_{number}_{}", index + 1),
            name: call.tool.clone(),
            arguments: slots::fill(&Value::from(call.args.clone()).to_string(), inside_json).into_owned(),
        };
        Reply {
            text: slots::fill(&self.say, value_of).into_owned(),
            calls: self.calls.iter().enumerate().map(call).collect(),
            ..Reply::default()
        }
    }
}
