//! What a check mentions, as material for mutants. It is read from the check as written, whatever its kind.

use itertools::Itertools;
use serde_json::Value;

use super::samples::{self, Properties};
use crate::input::slots::{self, Values};
use crate::text::overlaid;

/// A limit above this is one that no model's reply would pass.
const LARGEST_COUNT: u64 = 100_000;

#[derive(Default)]
pub struct Hints {
    /// Its strings as they stand, and texts that they match as regular expressions.
    pub texts: Vec<String>,
    /// Arguments that it describes.
    pub arguments: Vec<Value>,
    /// Objects of a stand-in that it describes.
    pub objects: Vec<Value>,
    /// More than any number in it.
    pub too_many: usize,
}

impl Hints {
    /// How often to repeat a call or a write. No step limit lets a model make more.
    pub fn repeats(&self) -> usize {
        self.too_many.min(200)
    }

    pub fn of(check: &Value, values: &Values) -> Self {
        let mut hints = Self { too_many: 2, ..Self::default() };
        hints.gather(check, values);
        hints.texts = hints.texts.into_iter().filter(|text| !text.trim().is_empty()).unique().collect();
        hints
    }

    fn gather(&mut self, part: &Value, values: &Values) {
        match part {
            Value::String(text) => {
                self.texts.push(slots::fill_text(text, values).into_owned());
                self.texts.extend(samples::matching(&slots::fill_regex(text, values)));
            }
            Value::Number(number) => {
                let count = number.as_u64().filter(|&count| count <= LARGEST_COUNT).unwrap_or(0);
                self.too_many = self.too_many.max(count as usize + 1);
            }
            Value::Array(items) => items.iter().for_each(|item| self.gather(item, values)),
            Value::Object(map) => {
                self.arguments.extend(described(part, "args", "args_schema", values));
                self.objects.extend(described(part, "object", "object_schema", values));
                map.values().for_each(|item| self.gather(item, values));
            }
            Value::Null | Value::Bool(_) => {}
        }
    }
}

/// A value that fits both a shorthand and the schema beside it.
fn described(check: &Value, shorthand: &str, schema: &str, values: &Values) -> Option<Value> {
    let sample = check.get(schema).map(|schema| samples::accepted_by(schema, Properties::All));
    let given = sample.is_some() || check.get(shorthand).is_some();
    let value = given.then(|| overlaid(&sample.unwrap_or_default(), &check[shorthand]))?;
    Some(with_strings(&value, &|text| slots::fill_text(text, values).into_owned()))
}

/// The value with each of its strings edited.
pub fn with_strings(value: &Value, edit: &dyn Fn(&str) -> String) -> Value {
    match value {
        Value::String(text) => edit(text).into(),
        Value::Array(items) => items.iter().map(|item| with_strings(item, edit)).collect(),
        Value::Object(map) => map.iter().map(|(name, item)| (name.clone(), with_strings(item, edit))).collect(),
        other => other.clone(),
    }
}
