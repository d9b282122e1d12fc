//! Schemas in checks that accept more than their author is likely to mean.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value;

use super::Rubric;
use super::compile::spelled_out;
use crate::error::Error;
use crate::input::{Located, Names, OneOrMany};
use crate::trace::ToolSpec;

/// JSON Schema passes over any other key without a word. `format` too tests nothing.
const KEYWORDS: &str = "type enum const multipleOf maximum exclusiveMaximum minimum exclusiveMinimum maxLength \
    minLength pattern items prefixItems additionalItems unevaluatedItems maxItems minItems uniqueItems contains \
    maxContains minContains properties patternProperties additionalProperties unevaluatedProperties propertyNames \
    maxProperties minProperties required dependencies dependentRequired dependentSchemas allOf anyOf oneOf not if then \
    else definitions title description default examples";

impl Rubric {
    /// `tools` tell which arguments every call has.
    pub fn loose_schemas(&self, tools: &[Arc<ToolSpec>]) -> Vec<Error> {
        let mut found = Vec::new();
        for check in self.checks() {
            let mut warnings = Vec::new();
            self.search(&check.written, tools, &mut warnings);
            found.extend(warnings.into_iter().map(|warning| warning.at(&check.info.place)));
        }
        found.into_iter().unique_by(Error::summary).collect()
    }

    fn search(&self, part: &Value, tools: &[Arc<ToolSpec>], warnings: &mut Vec<Error>) {
        for item in part.as_array().into_iter().flatten() {
            self.search(item, tools, warnings);
        }
        for (key, value) in part.as_object().into_iter().flatten() {
            match key.as_str() {
                "args_schema" => {
                    let named = self.named(part.get("calls").unwrap_or(&part["from"]), tools);
                    let is_certain = |name: &str| {
                        let always_has = |tool: &&ToolSpec| {
                            requires(&tool.parameters, name)
                                || tool.with_defaults(&Value::Object(Default::default())).get(name).is_some()
                        };
                        part["args"].get(name).is_some() || (!named.is_empty() && named.iter().all(always_has))
                    };
                    inspect(key, value, &is_certain, warnings);
                }
                "object_schema" => inspect(key, value, &|name| part["object"].get(name).is_some(), warnings),
                "args" | "object" | "value" => {}
                _ => self.search(value, tools, warnings),
            }
        }
    }

    fn named<'t>(&self, written: &Value, tools: &'t [Arc<ToolSpec>]) -> Vec<&'t ToolSpec> {
        let entries = written.as_array().into_iter().flatten().filter_map(Value::as_str);
        let names = Names(OneOrMany(entries.map(|name| Located::nowhere(name.to_owned())).collect()));
        let names = spelled_out(&names, &self.sets);
        tools.iter().map(Arc::as_ref).filter(|tool| names.contains(&tool.name)).collect()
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
