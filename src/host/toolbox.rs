//! One trial's tools as the model meets them: what is offered, and what answers each call.

use std::sync::Arc;

use serde_json::Value;

use crate::error::Result;
use crate::input::limits;
use crate::suite::Case;
use crate::tools::{
    Breakdown, CallResult, Effect, Fault, Faults, Probe, Scripted, State, Toolset, Variant, join_sections,
};
use crate::trace::{Change, ChangeKind, Context, Decision, ResultSource, ToolCall, ToolResult, ToolSpec, TurnStart};

pub struct Toolbox<'a> {
    toolset: Box<dyn Toolset>,
    probe: Option<Probe<'a>>,
    system: Option<&'a str>,
    variant: &'a Variant,
    case: Option<&'a Case>,
    /// The tools that are attached only where a case enables them.
    optional: Vec<Arc<ToolSpec>>,
    faults: Faults,
    state: Option<State>,
    cached: Option<Offer>,
}

/// A context, with the system prompt and the tools that the variant made it from.
struct Offer {
    system: Option<String>,
    tools: Vec<Arc<ToolSpec>>,
    context: Arc<Context>,
}

impl<'a> Toolbox<'a> {
    pub fn new(
        toolset: Box<dyn Toolset>,
        probe: Option<Probe<'a>>,
        system: Option<&'a str>,
        variant: &'a Variant,
    ) -> Self {
        let optional = toolset.catalogue().iter().filter(|tool| !toolset.is_attached(&tool.name)).cloned().collect();
        Self {
            toolset,
            probe,
            system,
            variant,
            optional,
            case: None,
            faults: Faults::default(),
            state: None,
            cached: None,
        }
    }

    pub fn begin_case(&mut self, case: &'a Case) -> Result<()> {
        self.toolset.begin_case(&case.setup).map_err(|error| error.at(&case.setup.place))?;
        self.state = self.toolset.state();
        self.case = Some(case);
        Ok(())
    }

    pub fn begin_turn(&mut self, turn: &TurnStart) {
        self.toolset.begin_turn(turn);
        self.faults = Faults::new(self.case.map(|case| case.faults_in(turn)).unwrap_or_default(), &turn.values);
    }

    /// A snapshot that was saved without the tools that this case enables leaves the model no way to pass it.
    pub fn shortfall(&self) -> Option<Breakdown> {
        let snapshot = self.variant.snapshot.as_ref()?;
        let mut enabled = self.optional.iter().filter(|tool| self.toolset.is_attached(&tool.name)).peekable();
        let example = &enabled.peek().copied()?.name;
        enabled.all(|tool| !snapshot.has(&tool.name)).then(|| {
            Breakdown(format!("the snapshot has none of the tools that this case enables, such as `{example}`"))
        })
    }

    pub fn context(&mut self) -> Arc<Context> {
        let snapshot = self.variant.snapshot.as_deref();
        let system = self.case.and_then(|case| case.system.clone()).or_else(|| snapshot?.system.clone());
        let system = system.or_else(|| join_sections([self.system.map(str::to_owned), self.toolset.system()]));
        let attach = self.case.and_then(|case| case.attach.as_ref());
        let is_offered = |tool: &&Arc<ToolSpec>| {
            let is_detached = !self.toolset.is_attached(&tool.name)
                && self.toolset.catalogue().iter().any(|own| own.name == tool.name);
            !is_detached && attach.is_none_or(|names| names.contains(&tool.name))
        };
        let tools: Vec<_> = snapshot
            .map_or(self.toolset.catalogue(), |snapshot| &snapshot.tools)
            .iter()
            .filter(is_offered)
            .cloned()
            .collect();
        if let Some(last) = &self.cached
            && last.system == system
            && last.tools.iter().map(Arc::as_ptr).eq(tools.iter().map(Arc::as_ptr))
        {
            return last.context.clone();
        }
        let context = Context::new(
            self.variant.edit_system(system.clone()),
            tools.iter().filter_map(|tool| self.variant.edit_tool(tool)).collect(),
        );
        self.cached = Some(Offer { system, tools, context: context.clone() });
        context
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
        let mut result = match self.faults.take(&tool.name, &tool.with_defaults(&arguments)) {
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

    pub async fn refresh(&mut self) -> Result<(), Breakdown> {
        self.toolset.refresh().await
    }

    pub fn take_decisions(&mut self) -> Vec<Decision> {
        self.toolset.take_decisions()
    }

    /// What live tools have changed since this was last asked. None without a probe.
    pub async fn probe(&mut self) -> Result<Option<Vec<Change>>, Breakdown> {
        let Some(probe) = &mut self.probe else { return Ok(None) };
        let Some((name, arguments)) = probe.tool() else { return probe.run().await.map(Some) };
        let tool = ToolSpec::new(name.to_owned(), String::new(), None, true);
        let result = self.toolset.call(&tool, &arguments, None).await?;
        self.toolset.take_decisions();
        probe.read(&result).map(Some)
    }

    /// What the turn changed. None where the state cannot be seen.
    pub async fn changes(&mut self) -> Result<Option<Vec<Change>>, Breakdown> {
        Ok(self.probe().await?.or_else(|| self.standin_changes()))
    }

    /// Since the case began or this was last asked.
    fn standin_changes(&mut self) -> Option<Vec<Change>> {
        let now = self.toolset.state()?;
        let before = self.state.replace(now.clone()).unwrap_or_default();
        let mut changes = Vec::new();
        if Arc::ptr_eq(&before, &now) {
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

    pub async fn close(mut self) {
        self.toolset.close().await;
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
