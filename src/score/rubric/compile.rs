//! From a check as written to one that can decide, refusing what cannot be meant.

use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::Value;

use super::spec::CheckSpec;
use super::{Check, CheckInfo, Subject, Test, critical};
use crate::error::{Error, Result};
use crate::input::{Located, Names, OneOrMany, slots};
use crate::score::facts::bounds::Bounds;
use crate::score::facts::calls::Calls;
use crate::score::facts::in_order::Step;
use crate::score::facts::sequence::Sequence;
use crate::score::scene::{Scope, arguments, those};
use crate::text;

pub struct Compiler<'a> {
    pub sets: &'a IndexMap<String, Names>,
    /// Every tool that the checks name, for `Rubric::lint`.
    pub tools: &'a mut Names,
    /// Options that mean nothing where they stand.
    pub warnings: &'a mut Vec<Error>,
}

impl Compiler<'_> {
    /// The check, and after it, if only some of its parts are `critical`, one more for those.
    pub fn checks(&mut self, mut spec: Located<CheckSpec>) -> Result<Vec<Check>> {
        let mut critical = critical::part_of(&spec);
        spec.value.critical = critical.take_if(|part| content_of(part) == content_of(&spec)).is_some();
        let whole = self.check(spec)?;
        let Some(mut part) = critical else { return Ok(vec![whole]) };
        (part.value.id, part.value.critical) = (Some(critical::name(&whole.info.name)), true);
        let part = Compiler { sets: self.sets, tools: &mut Names::default(), warnings: &mut Vec::new() }.check(part)?;
        Ok(vec![whole, part])
    }

    fn check(&mut self, mut spec: Located<CheckSpec>) -> Result<Check> {
        let content = content_of(&spec);
        let (id, why) = (spec.value.id.take(), spec.value.why.take());
        let info = CheckInfo {
            name: id.unwrap_or_else(|| name_of(&content)),
            place: spec.place.clone(),
            why,
            critical: spec.critical,
            of: spec.of.unwrap_or_default(),
        };
        if content.as_object().is_none_or(|keys| keys.is_empty()) {
            return Err(Error::new("this check asks for nothing, so it could never fail")
                .at(&info.place)
                .help("say what it should test, such as `calls: NAME`"));
        }
        let texts = arguments::strings(&content).into_iter().filter(|(key, _)| *key != "manual");
        if texts.clone().any(|(_, text)| text.contains('\u{8}')) {
            let warning = Error::new("in double quotes `\\b` is a backspace, which no text has").at(&info.place);
            self.warnings.push(warning.help("put a regular expression in single quotes"));
        }
        let slots = texts.flat_map(|(_, text)| slots::find(text)).map(|(_, name)| name.to_owned()).collect();
        Ok(Check { test: self.test(spec, info.of)?, info: Arc::new(info), slots, written: content, replaced: None })
    }

    /// Spells out the names of sets, and notes the tools.
    pub fn tools(&mut self, names: &mut Names) {
        *names = spelled_out(names, self.sets);
        self.tools.0.0.extend(names.entries().iter().cloned());
    }

    /// A check inside another.
    fn part(&mut self, spec: Located<CheckSpec>, of: Subject) -> Result<Test> {
        if content_of(&spec).is_null() {
            self.warnings.push(Error::new("this part of the check asks for nothing").at(&spec.place));
        }
        self.test(spec, of)
    }

    fn test(&mut self, Located { value: mut spec, place }: Located<CheckSpec>, of: Subject) -> Result<Test> {
        let refuse = |message: &str, help: &str| Err(Error::new(message).at(&place).help(help));
        if spec.id.is_some() || (spec.of == Some(Subject::Tool) && of == Subject::Model) {
            return refuse("`id` and `of` belong to a whole check", "move them to the outermost check");
        }
        let idle = idle_options(&spec, of);
        self.warnings.extend(idle.into_iter().map(|warning| Error::new(warning).at(&place)));
        let mut tests = Vec::new();
        let calls = self.calls(&mut spec, of).map_err(|error| error.at(&place))?;
        tests.extend(calls.map(|calls| ("calls", Test::Calls(Box::new(calls)))));
        let sequence = Sequence::new(spec.after.take(), spec.never.take(), spec.until, spec.allow);
        let sequence = sequence.map_err(|message| Error::new(message).at(&place))?;
        tests.extend(sequence.map(|rule| ("never", Test::Conduct(Box::new(rule)))));
        if let Some(steps) = spec.in_order.take() {
            tests.push(("in_order", Test::InOrder(steps.into_iter().map(|step| self.step(step, of)).try_collect()?)));
        }
        tests.extend(spec.take_tests());
        tests.iter_mut().flat_map(|(_, test)| test.tool_lists()).for_each(|names| self.tools(names));
        if let Some(inner) = spec.any_of {
            tests.push(("any_of", Test::AnyOf(inner.into_iter().map(|spec| self.part(spec, of)).try_collect()?)));
        }
        if let Some(inner) = spec.all_of {
            tests.push(("all_of", Test::AllOf(inner.into_iter().map(|spec| self.part(spec, of)).try_collect()?)));
        }
        if let Some(mut inner) = spec.not {
            // It is the `not` that fails, and never what it holds.
            spec.why = spec.why.or(inner.value.why.take());
            tests.push(("not", Test::Not(Box::new(self.part(*inner, of)?))));
        }
        let warnings = tests.iter().flat_map(|(_, test)| test.warnings());
        self.warnings.extend(warnings.map(|warning| Error::new(warning).at(&place)));

        let keys = tests.iter().map(|(key, _)| key).join("` and `");
        let test = match tests.into_iter().at_most_one() {
            Ok(Some((_, test))) => test,
            Ok(None) => return refuse("this check does not say what to test", "add a key such as `calls` or `answer`"),
            Err(_) => {
                return refuse(&format!("this check has both `{keys}`"), "start each check with a `-` of its own");
            }
        };
        let test = match spec.why {
            Some(why) => Test::Explained(why, Box::new(test)),
            None => test,
        };
        let test = match spec.condition {
            Some(condition) => {
                Test::If { condition: Box::new(self.part(*condition, Subject::Model)?), then: Box::new(test) }
            }
            None => test,
        };
        Ok(match spec.needs {
            Some(needs) => Test::If { condition: Box::new(Test::Turn(Box::new(needs))), then: Box::new(test) },
            None => test,
        })
    }

    fn calls(&mut self, spec: &mut CheckSpec, of: Subject) -> Result<Option<Calls>> {
        let (args, args_schema, result) =
            (spec.args.take(), spec.args_schema.take(), spec.result.take().map(|result| *result));
        let Some(mut tools) = spec.calls.take() else {
            let options =
                [args.is_some(), args_schema.is_some(), result.is_some(), spec.times.is_some(), spec.within.is_some()];
            let stray = || {
                Error::new("`args`, `args_schema`, `result`, `times` and `within` go with `calls`")
                    .help("check the indentation, and the `-` before the key")
            };
            return if options.contains(&true) { Err(stray()) } else { Ok(None) };
        };
        self.tools(&mut tools);
        let (times, within) = (spec.times.unwrap_or(Bounds::SOME), spec.within.unwrap_or(Scope::Turn));
        Ok(Some(Calls { tools, args, args_schema, result, times, within, of_tool: of == Subject::Tool }))
    }

    fn step(&mut self, mut spec: Located<CheckSpec>, of: Subject) -> Result<Step> {
        let (place, why) = (spec.place.clone(), spec.value.why.take());
        match self.part(spec, of)? {
            Test::Calls(calls) => Ok(Step { calls: *calls, why }),
            _ => Err(Error::new("`in_order` takes only `calls` checks")
                .at(&place)
                .help("write the step as `calls: NAME`")),
        }
    }
}

/// Options that every check has, where they mean nothing. `of` is that of the outermost check.
fn idle_options(spec: &CheckSpec, of: Subject) -> Vec<&'static str> {
    those([
        (
            spec.of.is_some_and(|own| own != of),
            "`of` means nothing here: the outermost check's holds for all its parts",
        ),
        (spec.critical && spec.manual.is_some(), "`critical` means nothing beside `manual`, which never fails"),
        (
            spec.condition.as_deref().is_some_and(critical::is_marked),
            "`critical` means nothing inside `if`, which only says when the check applies: put it beside the `if`",
        ),
    ])
}

/// With the tools of each set in place of its name.
pub fn spelled_out(names: &Names, sets: &IndexMap<String, Names>) -> Names {
    let entries = names.entries().iter();
    let entries = entries.flat_map(|entry| sets.get(&**entry).map_or(std::slice::from_ref(entry), Names::entries));
    Names(OneOrMany(entries.unique_by(|entry| entry.as_str()).cloned().collect()))
}

fn content_of(spec: &CheckSpec) -> Value {
    without_blanks(serde_json::to_value(spec).unwrap_or_default()).unwrap_or_default()
}

/// Drops what was left unset, so that a name stays the same when a later version adds options.
fn without_blanks(value: Value) -> Option<Value> {
    const VERBATIM: [&str; 5] = ["args", "args_schema", "object", "object_schema", "value"];
    match value {
        Value::Null | Value::Bool(false) => None,
        Value::Array(items) => Some(items.into_iter().filter_map(without_blanks).collect::<Vec<_>>())
            .filter(|items| !items.is_empty())
            .map(Value::from),
        Value::Object(map) => {
            let keep = |(key, value): (String, Value)| {
                let is_set = !value.is_null() && (VERBATIM.contains(&key.as_str()) || key == "error");
                Some((key, if is_set { value } else { without_blanks(value)? }))
            };
            Some(map.into_iter().filter_map(keep).collect::<serde_json::Map<_, _>>())
                .filter(|map| !map.is_empty())
                .map(Value::from)
        }
        other => Some(other),
    }
}

/// `calls:lookup` for the plainest checks. Others get a digest, as in `answer:contains,max_lines#3fa9c1`.
fn name_of(content: &Value) -> String {
    let keys = content.as_object().into_iter().flatten();
    let Some((key, value)) = keys.clone().find(|(key, _)| *key != "if") else { return String::new() };
    let words = match value {
        Value::String(word) => Some(word.clone()),
        Value::Array(items) => items.iter().map(Value::as_str).collect::<Option<Vec<_>>>().map(|words| words.join(",")),
        _ => None,
    };
    let words = words.filter(|words| words.chars().count() <= 60);
    let digest = || text::digest(content.to_string()).chars().take(6).collect::<String>();
    match (words, value) {
        (Some(words), _) if keys.clone().count() == 1 => format!("{key}:{words}"),
        (Some(words), _) => format!("{key}:{words}#{}", digest()),
        (None, Value::Bool(_)) if keys.count() == 1 => key.clone(),
        (None, Value::Object(options)) => format!("{key}:{}#{}", options.keys().take(2).join(","), digest()),
        (None, _) => format!("{key}#{}", digest()),
    }
}
