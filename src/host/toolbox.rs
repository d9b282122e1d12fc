//! One trial's tools as the model meets them: what is offered, and what answers each call.

use std::sync::Arc;

use serde_json::Value;

use super::shown;
use crate::error::Result;
use crate::input::limits;
use crate::suite::Case;
use crate::tools::{Breakdown, CallResult, Effect, Fault, Faults, Scripted, State, Toolset, Variant};
use crate::trace::{Change, ChangeKind, Context, ResultSource, ToolCall, ToolResult, ToolSpec, TurnStart};

pub struct Toolbox {
    pub toolset: Box<dyn Toolset>,
    /// The suite's own system prompt.
    system: Option<String>,
    /// The tools that are attached only where a case enables them.
    optional: Vec<Arc<ToolSpec>>,
    faults: Faults,
    state: Option<State>,
}

impl Toolbox {
    pub fn new(toolset: Box<dyn Toolset>, system: Option<String>) -> Self {
        let optional = toolset.catalogue().iter().filter(|tool| !toolset.is_attached(&tool.name)).cloned().collect();
        Self { toolset, system, optional, faults: Faults::default(), state: None }
    }

    pub fn begin_case(&mut self, case: &Case) -> Result<()> {
        self.toolset.begin_case(&case.setup).map_err(|error| error.at(&case.setup.place))?;
        self.state = self.toolset.state();
        Ok(())
    }

    pub fn begin_turn(&mut self, case: &Case, turn: &TurnStart) {
        self.toolset.begin_turn(turn);
        self.faults = Faults::new(case.faults_in(turn), &turn.values);
    }

    /// A snapshot that was saved without the tools that this case enables leaves the model no way to pass it.
    pub fn shortfall(&self, variant: &Variant) -> Option<Breakdown> {
        let snapshot = variant.snapshot.as_ref()?;
        let mut enabled = self.optional.iter().filter(|tool| self.toolset.is_attached(&tool.name)).peekable();
        let example = &enabled.peek().copied()?.name;
        enabled.all(|tool| !snapshot.has(&tool.name)).then(|| {
            Breakdown(format!("the snapshot has none of the tools that this case enables, such as `{example}`"))
        })
    }

    pub fn context(&self, case: &Case, variant: &Variant) -> Arc<Context> {
        let tools = self.toolset.catalogue();
        let names = tools.iter().map(|tool| tool.name.as_str());
        let detached: Vec<&str> = names.filter(|name| !self.toolset.is_attached(name)).collect();
        shown([self.system.clone(), self.toolset.system()], tools, &detached, case, variant)
    }

    /// `context` is that of the request which the call answers.
    pub async fn call(&mut self, context: &Context, call: &ToolCall) -> CallResult {
        let (tool, arguments) = match admit(context, call) {
            Ok(admitted) => admitted,
            Err(refusal) => return Ok(refusal.given_by(ResultSource::Host)),
        };
        if let Some(refusal) = self.toolset.refusal(&tool.name, &arguments) {
            return Ok(refusal);
        }
        let understood = self.faults.concerns(&tool.name).then(|| tool.with_defaults(&arguments));
        let mut result = match understood.and_then(|arguments| self.faults.take(&tool.name, &arguments)) {
            Some(fault) => apply(fault, self.toolset.as_mut(), tool, &arguments).await?.given_by(ResultSource::Fault),
            None => self.toolset.call(tool, &arguments, None).await?,
        };
        check_size(&tool.name, &result)?;
        if result.text.is_empty() {
            // As DSH does. Some providers refuse an empty message.
            "(no output)".clone_into(&mut result.text);
        }
        Ok(result)
    }

    /// What a stand-in has changed since the case began or this was last asked.
    pub fn changes(&mut self) -> Option<Vec<Change>> {
        let before = self.state.take()?;
        let now = self.state.insert(self.toolset.state()?);
        let mut changes = Vec::new();
        if Arc::ptr_eq(&before, now) {
            return Some(changes);
        }
        let mut note =
            |id: &String, kind, object: &Value| changes.push(Change { id: id.clone(), kind, object: object.clone() });
        for (id, object) in now.iter() {
            match before.get(id) {
                None => note(id, ChangeKind::Created, object),
                Some(earlier) if earlier != object => note(id, ChangeKind::Updated, object),
                Some(_) => {}
            }
        }
        for (id, object) in before.iter().filter(|(id, _)| !now.contains_key(*id)) {
            note(id, ChangeKind::Deleted, object);
        }
        Some(changes)
    }
}

/// Turns away a call that names no offered tool or breaks its schema, in DSH's words.
pub fn admit<'c>(context: &'c Context, call: &ToolCall) -> Result<(&'c ToolSpec, Value), Box<ToolResult>> {
    let invalid = |why: String| ToolResult::error(Some("INVALID_ARGS"), format!("invalid arguments: {why}"));
    let tool = context
        .tool(&call.name)
        .ok_or_else(|| ToolResult::error(Some("UNKNOWN_TOOL"), format!("unknown tool \"{}\"", call.name)))?;
    let arguments = call.parse_arguments().map_err(|error| invalid(format!("not valid JSON: {error}")))?;
    let violations = match tool.schema() {
        _ if !arguments.is_object() => vec!["they must be a JSON object".to_owned()],
        Ok(schema) => schema.violations(&arguments),
        Err(_) => Vec::new(),
    };
    if violations.is_empty() { Ok((tool, arguments)) } else { Err(invalid(violations.join("; ")).into()) }
}

async fn apply(fault: &Fault, toolset: &mut dyn Toolset, tool: &ToolSpec, arguments: &Value) -> CallResult {
    if let Some(outcome) = fault.outcome.as_ref().filter(|outcome| toolset.outcomes().contains(&outcome.as_str())) {
        if !toolset.can_befall(outcome, &tool.name) {
            let (tool, outcome) = (&tool.name, outcome.as_str());
            return Err(Breakdown(format!("`{tool}` has no outcome `{outcome}`; leave it out of that fault's `tool`")));
        }
        return toolset.call(tool, arguments, Some(Scripted { outcome, effect: fault.effect })).await;
    }
    // Only a stand-in has a state. A live tool never runs under a fault.
    if fault.effect == Some(Effect::Applied) && toolset.state().is_some() {
        toolset.call(tool, arguments, None).await?;
    }
    fault.literal().ok_or_else(|| unplayable(&tool.name))
}

pub fn unplayable(tool: &str) -> Breakdown {
    Breakdown(format!("the fault on `{tool}` names an outcome that only a stand-in can play; give it a `text` too"))
}

pub fn check_size(tool: &str, result: &ToolResult) -> Result<(), Breakdown> {
    if result.text.len() > limits::TOOL_RESULT_BYTES {
        let limit = limits::in_mib(limits::TOOL_RESULT_BYTES);
        return Err(Breakdown(format!("the result of `{tool}` is over the limit of {limit}")));
    }
    Ok(())
}
