//! Schemas and arguments in checks that test less than their author is likely to mean.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value;

use super::Rubric;
use super::compile::spelled_out;
use crate::error::Error;
use crate::input::{Located, Names, OneOrMany};
use crate::tools::unknown_arguments;
use crate::trace::ToolSpec;

/// JSON Schema passes over any other key without a word. `format` too tests nothing.
const KEYWORDS: &str = "type enum const multipleOf maximum exclusiveMaximum minimum exclusiveMinimum maxLength \
    minLength pattern items prefixItems additionalItems unevaluatedItems maxItems minItems uniqueItems contains \
    maxContains minContains properties patternProperties additionalProperties unevaluatedProperties propertyNames \
    maxProperties minProperties required dependencies dependentRequired dependentSchemas allOf anyOf oneOf not if then \
    else definitions title description default examples";

/// The keys that describe arguments or objects. No check stands inside them.
const OF_VALUES: [&str; 6] = ["args", "args_schema", "fields", "object", "object_schema", "value"];

impl Rubric {
    /// `tools` tell which arguments every call has.
    pub fn loose_schemas(&self, tools: &[Arc<ToolSpec>]) -> Vec<Error> {
        self.warnings_of(&|part, warnings| {
            let called = self.called(part);
            let named = tools.iter().filter(|tool| called.contains(&tool.name)).collect_vec();
            let is_certain = |name: &str| {
                let always_has = |tool: &&Arc<ToolSpec>| {
                    requires(&tool.parameters, name)
                        || tool.with_defaults(&Value::Object(Default::default())).get(name).is_some()
                };
                part["args"].get(name).is_some() || (!named.is_empty() && named.iter().all(always_has))
            };
            inspect("args_schema", &part["args_schema"], &is_certain, warnings);
            inspect("object_schema", &part["object_schema"], &|name| part["object"].get(name).is_some(), warnings);
        })
    }

    /// The arguments that checks name, and their tools lack.
    pub fn unknown_arguments(&self, tools: &[Arc<ToolSpec>]) -> Vec<Error> {
        self.warnings_of(&|part, warnings| {
            let maps = ["/args", "/args_schema/properties"].into_iter().filter_map(|at| part.pointer(at)?.as_object());
            let lists = ["/fields", "/args_schema/required"].into_iter().filter_map(|at| part.pointer(at)?.as_array());
            let names = maps.flatten().map(|(name, _)| name.as_str()).chain(lists.flatten().filter_map(Value::as_str));
            warnings.extend(unknown_arguments(names, &self.called(part), tools));
        })
    }

    /// Shows `look` every part of every check that may hold a schema.
    fn warnings_of(&self, look: &dyn Fn(&Value, &mut Vec<Error>)) -> Vec<Error> {
        let mut found = Vec::new();
        for check in self.checks() {
            let (mut warnings, mut waiting) = (Vec::new(), vec![&check.written]);
            while let Some(part) = waiting.pop() {
                let keys = || part.as_object().into_iter().flatten();
                if keys().any(|(key, _)| OF_VALUES.contains(&key.as_str())) {
                    look(part, &mut warnings);
                }
                let inner = keys().filter(|(key, _)| !OF_VALUES.contains(&key.as_str())).map(|(_, inner)| inner);
                waiting.extend(inner.chain(part.as_array().into_iter().flatten()).rev());
            }
            found.extend(warnings.into_iter().map(|warning| warning.at(&check.info.place)));
        }
        found.into_iter().unique_by(Error::summary).collect()
    }

    fn called(&self, part: &Value) -> Names {
        // The `from` of `grounded` names sources, not tools.
        let key = if part.get("fields").is_some() { "tools" } else { "from" };
        let entries =
            part.get("calls").unwrap_or(&part[key]).as_array().into_iter().flatten().filter_map(Value::as_str);
        spelled_out(&Names(OneOrMany(entries.map(|name| Located::nowhere(name.to_owned())).collect())), &self.sets)
    }
}

fn requires(schema: &Value, name: &str) -> bool {
    let mut parts = schema["allOf"].as_array().into_iter().flatten();
    schema["required"].as_array().is_some_and(|names| names.iter().any(|it| it == name))
        || parts.any(|part| requires(part, name))
}

/// `is_certain` says whether a property is there for a reason outside this schema.
fn inspect(key: &str, schema: &Value, is_certain: &dyn Fn(&str) -> bool, warnings: &mut Vec<Error>) {
    let is_certain = |name: &str| is_certain(name) || requires(schema, name);
    let words = schema.as_object().into_iter().flat_map(|schema| schema.keys());
    for word in words.filter(|word| !word.starts_with('$') && !KEYWORDS.split(' ').any(|known| known == *word)) {
        let help = "correct it, or if it is the name of an argument or a field, put it under `properties`";
        warnings.push(Error::new(format!("`{word}` tests nothing in `{key}`")).help(help));
    }
    for (name, property) in schema["properties"].as_object().into_iter().flatten() {
        // A schema that only rules something out is rightly met by its absence.
        let asks = property.as_object().is_some_and(|it| it.keys().any(|word| word != "not"));
        if asks && !is_certain(name) && property.get("default").is_none() {
            warnings.push(
                Error::new(format!("this `{key}` also holds when `{name}` is absent"))
                    .help(format!("add `required: [{name}]`, or if it may be left out, give it a `default`")),
            );
        }
        inspect(key, property, &|_| false, warnings);
    }
    for branch in ["allOf", "anyOf", "oneOf"].into_iter().filter_map(|word| schema[word].as_array()).flatten() {
        inspect(key, branch, &is_certain, warnings);
    }
    for entry in ["items", "contains"].into_iter().filter_map(|word| schema.get(word)) {
        inspect(key, entry, &|_| false, warnings);
    }
}
