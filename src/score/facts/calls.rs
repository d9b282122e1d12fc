//! `calls` and `in_order`: which tools were called, how, how often, and with what result.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::bounds::Bounds;
use crate::input::{Matcher, Names, Pattern, Schema, Shorthand};
use crate::score::scene::{Placed, Scene, Scope};
use crate::score::{Finding, Verdict};
use crate::text::{self, excerpt};
use crate::trace::{Provenance, ResultSource};

#[derive(Clone, Debug)]
pub struct Calls {
    pub tools: Names,
    pub args: Option<Shorthand>,
    pub args_schema: Option<Schema>,
    pub result: Option<Outcome>,
    pub times: Bounds,
    pub within: Scope,
    /// A promise of the tool says nothing until the model has made the call.
    pub of_tool: bool,
}

/// What a call's result must be like.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Outcome {
    /// A regular expression to find in what the model saw.
    text: Option<Pattern>,
    /// The error code, or one of these.
    code: Option<Names>,
    /// Whether the call failed.
    error: Option<bool>,
    /// A subset of the structured value.
    value: Option<Shorthand>,
}

/// How near a call comes to the wanted one. Later is nearer.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    WrongArguments(String),
    TurnedAway,
    WrongResult(String),
    /// The log does not hold what would decide it.
    Unknown(&'static str),
    Right,
}

impl Calls {
    pub fn decide(&self, scene: &Scene<'_>) -> Finding {
        let fits = self.fits(scene);
        let right: Vec<&Placed<'_>> =
            fits.iter().filter(|(_, fit)| *fit == Fit::Right).map(|(placed, _)| placed).collect();
        let tools = &self.tools;
        if self.times.exceeded_by(right.len()) {
            let surplus = right.iter().skip(self.times.max.unwrap_or(0));
            return surplus.fold(self.miscounted(&right), |finding, placed| placed.cite(placed.blame(finding)));
        }
        if right.len() >= self.times.min {
            return Finding::pass();
        }
        let nearest = fits.iter().filter(|(_, fit)| *fit != Fit::Right).max_by(|a, b| a.1.cmp(&b.1));
        match nearest {
            Some((_, Fit::Unknown(what))) => Finding::skipped(format!("the log does not hold {what}")),
            Some((placed, Fit::WrongResult(why))) => {
                placed.cite(placed.blame(Finding::fail(format!("{} {why}", placed.call.name))))
            }
            _ if self.of_tool => Finding::not_exercised(format!("the model made no such call of {tools}")),
            _ if !right.is_empty() => self.miscounted(&right),
            Some((placed, Fit::WrongArguments(why))) => {
                placed.blame(Finding::fail(format!("{} was called with other arguments: {why}", placed.call.name)))
            }
            Some((placed, _)) => placed.cite(
                placed.blame(Finding::fail(format!("{} was called, but turned away before it ran", placed.call.name))),
            ),
            None => self.never_called(scene),
        }
    }

    fn miscounted(&self, right: &[&Placed<'_>]) -> Finding {
        let tools = right.iter().map(|placed| &placed.call.name).unique().join(" or ");
        let how = match (&self.result, self.args.is_some() || self.args_schema.is_some()) {
            (Some(_), _) => " with such a result",
            (None, true) => " with such arguments",
            (None, false) => "",
        };
        let times = text::counted(right.len(), "time");
        Finding::fail(format!("{tools} was called {times}{how}, and should be {}", self.times))
    }

    fn never_called(&self, scene: &Scene<'_>) -> Finding {
        let others: Vec<Placed<'_>> = scene.calls(Scope::Turn).unique_by(|placed| &placed.call.name).collect();
        let instead = if others.is_empty() {
            "no tool".to_owned()
        } else {
            others.iter().map(|placed| &placed.call.name).join(", ")
        };
        let finding = Finding::fail(format!("{} was not called; the model called {instead}", self.tools));
        match scene.answer() {
            Ok(said) if others.is_empty() => finding.offence(said.spot, said.source, None),
            _ => others.iter().fold(finding, |finding, placed| placed.blame(finding)),
        }
    }

    fn fits<'a>(&self, scene: &Scene<'a>) -> Vec<(Placed<'a>, Fit)> {
        let matcher = Matcher::new(self.args.as_ref(), self.args_schema.as_ref(), scene.values);
        let named = scene.calls(self.within).filter(|placed| self.tools.contains(&placed.call.name));
        named.map(|placed| (placed, self.fit(&placed, &matcher, scene))).collect()
    }

    fn fit(&self, placed: &Placed<'_>, matcher: &Matcher<'_>, scene: &Scene<'_>) -> Fit {
        let arguments = placed.arguments();
        if !matcher.accepts(&arguments) {
            let lacks_schemas = placed.tool.is_none() && scene.conversation.provenance == Provenance::Log;
            if lacks_schemas
                && self.args.as_ref().is_some_and(|args| matcher.accepts(&completed(&arguments, args.written())))
            {
                return Fit::Unknown("the tool's schema, whose defaults might fit");
            }
            return Fit::WrongArguments(excerpt(&matcher.violations(&arguments).join("; "), 200));
        }
        let never_ran = placed.result().is_some_and(|result| result.source == ResultSource::Host);
        match &self.result {
            // A tool breaks no promise on a call that never reached it.
            _ if never_ran && (self.of_tool || self.result.is_none()) => Fit::TurnedAway,
            Some(outcome) => outcome.fit(placed, scene),
            None => Fit::Right,
        }
    }
}

/// The arguments, with the wanted value wherever they give none.
fn completed(arguments: &Value, wanted: &Value) -> Value {
    let entries = [wanted, arguments].into_iter().filter_map(Value::as_object).flatten();
    entries.map(|(name, value)| (name.clone(), value.clone())).collect()
}

impl Outcome {
    fn fit(&self, placed: &Placed<'_>, scene: &Scene<'_>) -> Fit {
        let Some(result) = placed.result() else { return Fit::Unknown("the call's result") };
        if self.error.is_some_and(|wanted| wanted != result.failed()) {
            return Fit::WrongResult(
                if result.failed() { "failed" } else { "succeeded, and should have failed" }.to_owned(),
            );
        }
        if let Some(pattern) = self
            .text
            .as_ref()
            .map(|pattern| pattern.filled(scene.values))
            .filter(|pattern| !pattern.is_match(&result.text))
        {
            return Fit::WrongResult(format!("gave a result that does not match `{}`", pattern.as_str()));
        }
        match (&self.code, &result.code) {
            (Some(_), None) if result.is_error.is_none() && result.failed() => return Fit::Unknown("error codes"),
            (Some(wanted), code) if !code.as_ref().is_some_and(|code| wanted.contains(code)) => {
                return Fit::WrongResult(format!("gave {}, not {wanted}", code.as_deref().unwrap_or("no error code")));
            }
            _ => {}
        }
        let violations = match (&self.value, &result.value) {
            (None, _) => return Fit::Right,
            (Some(_), None) if result.failed() => return Fit::WrongResult("failed".to_owned()),
            (Some(_), None) => return Fit::Unknown("the result's structured value"),
            (Some(wanted), Some(value)) => Matcher::new(Some(wanted), None, scene.values).violations(value),
        };
        if violations.is_empty() {
            Fit::Right
        } else {
            Fit::WrongResult(format!("gave another value: {}", excerpt(&violations.join("; "), 200)))
        }
    }
}

/// Each call must come after the one before it. Other calls may stand between them.
pub fn in_order(sequence: &[Calls], scene: &Scene<'_>) -> Finding {
    if let Some(finding) =
        sequence.iter().map(|calls| calls.decide(scene)).find(|finding| finding.verdict != Verdict::Pass)
    {
        return finding;
    }
    let mut previous: Option<(&Calls, Placed<'_>)> = None;
    for calls in sequence {
        let right: Vec<Placed<'_>> =
            calls.fits(scene).into_iter().filter(|(_, fit)| *fit == Fit::Right).map(|(placed, _)| placed).collect();
        let next =
            right.iter().find(|placed| previous.is_none_or(|(_, earlier)| placed.position() > earlier.position()));
        match (next, previous, right.last()) {
            (Some(next), ..) => previous = Some((calls, *next)),
            (None, Some((earlier, _)), Some(early)) => {
                return early.blame(Finding::fail(format!("{} was not called after {}", calls.tools, earlier.tools)));
            }
            (None, ..) => {}
        }
    }
    Finding::pass()
}
