//! `calls`: which tools were called, how, how often, and with what result.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::bounds::Bounds;
use crate::input::{Matcher, Names, Pattern, Schema, Shorthand};
use crate::score::scene::{Placed, Scene, Scope};
use crate::score::{Finding, reasons};
use crate::text::{Message, overlaid};
use crate::trace::{Provenance, ResultSource};

#[derive(Clone)]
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
#[derive(Clone, Deserialize, Serialize, JsonSchema)]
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
    WrongArguments(Message),
    TurnedAway,
    WrongResult(Message),
    /// The log does not hold what would decide it.
    Unknown(Message),
    Right,
}

impl Calls {
    pub fn decide(&self, scene: &Scene<'_>) -> Finding {
        self.decide_for(self.times, scene)
    }

    /// As if `times` were these.
    pub(super) fn decide_for(&self, times: Bounds, scene: &Scene<'_>) -> Finding {
        let fits = self.fits(scene);
        let right: Vec<Placed<'_>> = fits.iter().filter(|(_, fit)| *fit == Fit::Right).map(|(it, _)| *it).collect();
        if times.exceeded_by(right.len()) {
            return self.surplus(&right);
        }
        if right.len() >= times.min {
            return Finding::pass();
        }
        let nearest = fits.iter().filter(|(_, fit)| *fit != Fit::Right).max_by(|a, b| a.1.cmp(&b.1));
        match nearest {
            Some((_, Fit::Unknown(what))) => Finding::skipped(reasons::not_logged(what)),
            Some((placed, Fit::WrongResult(why))) => placed.cite(placed.blame(Finding::fail(why))),
            _ if self.of_tool => Finding::not_exercised(reasons::no_such_call(&self.tools)),
            _ if !right.is_empty() => self.miscounted(&right),
            Some((placed, Fit::WrongArguments(why))) => {
                placed.blame(Finding::fail(reasons::other_arguments(&placed.call.name, why)))
            }
            Some((placed, _)) => placed.cite(placed.blame(Finding::fail(reasons::turned_away(&placed.call.name)))),
            None => self.never_called(scene),
        }
    }

    pub(super) fn fitting<'a>(&self, scene: &Scene<'a>) -> Vec<Placed<'a>> {
        self.fits(scene).into_iter().filter(|(_, fit)| *fit == Fit::Right).map(|(placed, _)| placed).collect()
    }

    pub(super) fn surplus(&self, right: &[Placed<'_>]) -> Finding {
        let surplus = right.iter().skip(self.times.max.unwrap_or(0));
        surplus.fold(self.miscounted(right), |finding, placed| placed.cite(placed.blame(finding)))
    }

    /// Whether further calls could not change its verdict.
    pub fn is_final(&self, scene: &Scene<'_>) -> bool {
        self.times.is_settled_by(self.fitting(scene).len())
    }

    fn miscounted(&self, right: &[Placed<'_>]) -> Finding {
        let tools = Message::list(right.iter().map(|placed| &placed.call.name).unique(), reasons::or());
        let how = match (&self.result, self.args.is_some() || self.args_schema.is_some()) {
            (Some(_), _) => reasons::with_such_a_result(),
            (None, true) => reasons::with_such_arguments(),
            (None, false) => Message::default(),
        };
        Finding::fail(reasons::miscounted(tools, Message::counted(right.len(), reasons::time()), how, self.times))
    }

    fn never_called(&self, scene: &Scene<'_>) -> Finding {
        let others: Vec<Placed<'_>> = scene.calls(Scope::Turn).unique_by(|placed| &placed.call.name).collect();
        if others.is_empty() {
            let finding = Finding::fail(reasons::nothing_called(&self.tools));
            return scene.answer().iter().fold(finding, |finding, said| said.blame(finding));
        }
        let seen = Message::list(others.iter().map(|placed| &placed.call.name), reasons::comma());
        others.iter().fold(Finding::fail(reasons::not_called(&self.tools, seen)), |finding, it| it.blame(finding))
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
                && self.args.as_ref().is_some_and(|args| matcher.accepts(&overlaid(args.written(), &arguments)))
            {
                return Fit::Unknown(reasons::the_schema());
            }
            return Fit::WrongArguments(faults(matcher, &arguments));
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

fn faults(matcher: &Matcher<'_>, value: &Value) -> Message {
    Message::list(matcher.violations(value), reasons::semicolon()).excerpt(200)
}

impl Outcome {
    fn fit(&self, placed: &Placed<'_>, scene: &Scene<'_>) -> Fit {
        let Some(result) = placed.result() else { return Fit::Unknown(reasons::the_result()) };
        let (tool, text) = (&placed.call.name, self.text.as_ref().map(|pattern| pattern.filled(scene.values)));
        let value = Matcher::new(self.value.as_ref(), None, scene.values);
        Fit::WrongResult(match (&self.code, &result.code, &result.value) {
            _ if self.error == Some(false) && result.failed() => reasons::call_failed(tool),
            _ if self.error == Some(true) && !result.failed() => reasons::call_succeeded(tool),
            _ if let Some(text) = text.as_ref().filter(|text| !text.is_match(&result.text)) => {
                reasons::other_text(tool, text.as_str())
            }
            (Some(_), None, _) if result.is_error.is_none() && result.failed() => {
                return Fit::Unknown(reasons::error_codes());
            }
            (Some(wanted), None, _) => reasons::no_code(tool, wanted),
            (Some(wanted), Some(code), _) if !wanted.contains(code) => reasons::other_code(tool, code, wanted),
            _ if self.value.is_none() => return Fit::Right,
            (.., None) if result.failed() => reasons::call_failed(tool),
            (.., None) => return Fit::Unknown(reasons::the_value()),
            (.., Some(seen)) if value.accepts(seen) => return Fit::Right,
            (.., Some(seen)) => reasons::other_value(tool, faults(&value, seen)),
        })
    }
}
