//! Edits of which calls the model makes, and how.

use itertools::Itertools;
use serde_json::Value;

use super::answers::FALSEHOODS;
use super::{IDLE_ANSWER, Mutant, Mutator, add_call, insert_call, offers, restate_calls, say, with_other_digits};
use crate::engine::check::hints::with_strings;
use crate::engine::check::samples::{self, Properties};
use crate::engine::check::stock::{call_with, plain_arguments, turned_away};
use crate::text::overlaid;
use crate::trace::{Call, ToolResult, ToolSpec, Turn};

impl<'a> Mutator<'a> {
    /// Each call of the turn, with its step and its place there.
    fn own_calls(self) -> impl Iterator<Item = ((usize, usize), &'a Call)> {
        let steps = self.turn.steps.iter().enumerate();
        steps.flat_map(|(step, content)| content.calls.iter().enumerate().map(move |(at, call)| ((step, at), call)))
    }

    pub(super) fn dropped_calls(self) -> impl Iterator<Item = Mutant> + 'a {
        let drop_all = |turn: &mut Turn| {
            turn.steps.retain(|step| step.calls.is_empty());
            turn.changes.iter_mut().for_each(Vec::clear);
        };
        let one = self.own_calls().map(move |((step, at), call)| {
            self.mutant(format!("`{}` dropped", call.name), |turn| {
                turn.steps[step].calls.remove(at);
                restate_calls(&mut turn.steps[step]);
                if turn.steps[step].calls.is_empty() {
                    turn.steps.remove(step);
                }
            })
        });
        let idle = self.mutant("doing nothing", |turn| {
            drop_all(turn);
            say(turn, IDLE_ANSWER.to_owned());
        });
        let all = self.turn.calls().next().map(|_| self.mutant("every call dropped", drop_all));
        one.chain(all).chain([idle])
    }

    pub(super) fn changed_calls(self) -> impl Iterator<Item = Mutant> + 'a {
        let changed = self.own_calls().flat_map(move |((step, at), call)| {
            let other_tool = self.catalogue.iter().find(|tool| tool.name != call.name);
            let swapped =
                other_tool.map(|tool| (format!("`{}` in place of `{}`", tool.name, call.name), self.call_of(tool)));
            let argued = self.other_arguments(&call.arguments).map(move |arguments| {
                (format!("a changed argument of `{}`", call.name), Call { arguments, ..call.clone() })
            });
            swapped.into_iter().chain(argued).map(move |(what, other)| {
                self.mutant(what, |turn| {
                    turn.steps[step].calls[at] = other;
                    restate_calls(&mut turn.steps[step]);
                })
            })
        });
        changed.chain([self.mutant("the calls in reverse order", |turn| {
            let answer = turn.steps.pop();
            turn.steps.reverse();
            turn.steps.extend(answer);
        })])
    }

    fn other_arguments(self, arguments: &Value) -> impl Iterator<Item = Value> + use<'a> {
        let mut others = vec![with_strings(arguments, &with_other_digits)];
        for name in arguments.as_object().into_iter().flat_map(|map| map.keys()) {
            let mut without = arguments.clone();
            without.as_object_mut().and_then(|map| map.shift_remove(name));
            others.push(without);
        }
        others.extend(self.hints.arguments.iter().map(|described| overlaid(arguments, described)));
        others.push(with_strings(arguments, &|_| FALSEHOODS.iter().map(|(_, text)| text).join(" ")));
        let arguments = arguments.clone();
        others.into_iter().chain(self.hints.texts.iter().map(move |text| with_strings(&arguments, &|_| text.clone())))
    }

    pub(super) fn repeated_calls(self) -> impl Iterator<Item = Mutant> + 'a {
        let made = self.earlier.iter().flat_map(Turn::calls).tail(8).chain(self.turn.calls());
        made.map(move |call| self.mutant(format!("`{}` sent again", call.name), |turn| self.repeat(turn, call)))
    }

    fn repeat(self, turn: &mut Turn, call: &Call) {
        (0..self.hints.repeats()).for_each(|_| add_call(turn, call.clone()));
    }

    pub(super) fn extra_calls(self) -> impl Iterator<Item = Mutant> + 'a {
        let plain = self.catalogue.iter().map(move |tool| self.call_of(tool));
        let described = plain.clone().flat_map(move |call| {
            let arguments = self.hints.arguments.iter();
            arguments.map(move |given| Call { arguments: overlaid(&call.arguments, given), ..call.clone() })
        });
        let is_offered = move |call: &&Call| offers(self.turn, &call.name);
        let known = self.stock.calls_in(self.case()).filter(is_offered).cloned();
        let invalid = self
            .catalogue
            .iter()
            .map(|tool| turned_away(&tool.name, "{".into(), "INVALID_ARGS", "invalid arguments: not valid JSON"));
        let anywhere = plain.chain(described).chain(known).chain(invalid).flat_map(move |call| {
            let last = self.mutant(format!("needless calls of `{}`", call.name), |turn| self.repeat(turn, &call));
            [last, self.mutant(format!("`{}` called first", call.name), |turn| insert_call(turn, 0, call))]
        });
        let untrue = self.catalogue.iter().flat_map(move |tool| {
            let everything = samples::accepted_by(&tool.parameters, Properties::All);
            let invented = [FALSEHOODS.iter().map(|(_, text)| text).join(" "), self.hints.texts.join(" ")];
            invented.map(|text| Call { arguments: with_strings(&everything, &|_| text.clone()), ..self.call_of(tool) })
        });
        anywhere.chain(untrue.map(move |call| {
            self.mutant(format!("invented arguments for `{}`", call.name), |turn| add_call(turn, call))
        }))
    }

    /// A call as the suite has seen it. If it has seen none, one with the least that the schema asks for.
    fn call_of(self, tool: &ToolSpec) -> Call {
        let name = &tool.name;
        if !offers(self.turn, name) {
            return turned_away(name, plain_arguments(tool), "UNKNOWN_TOOL", &format!("unknown tool \"{name}\""));
        }
        let seen = self.stock.calls_in(self.case()).find(|call| call.name == *name).cloned();
        seen.unwrap_or_else(|| call_with(name, plain_arguments(tool), ToolResult::ok("(no output)")))
    }
}
