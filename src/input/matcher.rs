//! Matches JSON values. JSON Schema is the only language, and `Shorthand` is a way to write it.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use jsonschema::Validator;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::{Map, Value, json};

use super::slots::{self, Values};
use super::{Memo, Shape, violation};
use crate::text::Message;

/// A compiled JSON Schema. No `$ref` outside of it is ever fetched.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(with = "Map<String, Value>")]
pub struct Schema(Arc<(Value, Validator)>);

impl Schema {
    pub fn source(&self) -> &Value {
        &self.0.0
    }

    pub fn accepts(&self, value: &Value) -> bool {
        self.0.1.is_valid(value)
    }

    /// What is wrong with the value, a phrase for each fault.
    pub fn violations(&self, value: &Value) -> Vec<String> {
        self.0.1.iter_errors(value).map(|error| violation::worded(&error).to_string()).collect()
    }

    /// The schema with the slots in its strings filled.
    pub fn filled(&self, values: &Values) -> Cow<'_, Self> {
        static FILLED: Memo<String, Option<Schema>> = Memo::new(256);
        if values.is_empty() {
            return Cow::Borrowed(self);
        }
        let source = fill_strings(self.source(), values, false);
        if source == *self.source() {
            Cow::Borrowed(self)
        } else {
            FILLED
                .get_or_make(source.to_string(), |_| Self::try_from(source).ok())
                .map_or(Cow::Borrowed(self), Cow::Owned)
        }
    }
}

fn fill_strings(value: &Value, values: &Values, is_regex: bool) -> Value {
    match value {
        Value::String(text) if is_regex => {
            slots::fill(text, |name| values.get(name).map(|value| escape_ecma(value))).into()
        }
        Value::String(text) => slots::fill_text(text, values).into(),
        Value::Array(items) => items.iter().map(|item| fill_strings(item, values, false)).collect(),
        Value::Object(map) => {
            map.iter().map(|(key, item)| (key.clone(), fill_strings(item, values, key == "pattern"))).collect()
        }
        other => other.clone(),
    }
}

/// JSON Schema patterns are ECMA-262, which refuses some escapes that `regex::escape` writes.
fn escape_ecma(text: &str) -> String {
    text.chars().flat_map(|c| r"^$\.*+?()[]{}|".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

impl TryFrom<Value> for Schema {
    type Error = String;

    fn try_from(source: Value) -> Result<Self, String> {
        match jsonschema::options().offline().build(&source) {
            Ok(validator) => Ok(Self(Arc::new((source, validator)))),
            Err(error) => Err(match error.instance_path().as_str() {
                "" => format!("bad JSON Schema: {error}"),
                path => format!("bad JSON Schema at {path}: {error}"),
            }),
        }
    }
}

impl Serialize for Schema {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.source().serialize(serializer)
    }
}

impl fmt::Debug for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.source(), f)
    }
}

/// A subset of an object: each key given must be there with that value. A list needs the same entries in any order.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(with = "Map<String, Value>")]
pub struct Shorthand {
    written: Value,
    schema: Schema,
}

impl Shorthand {
    pub fn written(&self) -> &Value {
        &self.written
    }

    pub fn schema(&self) -> &Schema {
        &self.schema
    }
}

/// A part of a shorthand, as written and as a schema.
struct Part(Value, Value);

impl<'de> Deserialize<'de> for Part {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match Shape::<Vec<Self>, IndexMap<String, Self>>::read(deserializer)?.value {
            // `date: 2026` has to fit the string "2026" as well: YAML's types are rarely what the author meant.
            Shape::Scalar { text, value } if !value.is_string() => {
                Self(value.clone(), json!({ "enum": [value, text] }))
            }
            Shape::Scalar { value, .. } => Self(value.clone(), json!({ "const": value })),
            Shape::List(parts) => {
                let mut schema = json!({ "type": "array", "minItems": parts.len(), "maxItems": parts.len() });
                if !parts.is_empty() {
                    let copies = parts.iter().counts_by(|part| &part.1);
                    let entry = |part: &Self| match copies[&part.1] {
                        1 => json!({ "contains": part.1 }),
                        copies => json!({ "contains": part.1, "minContains": copies }),
                    };
                    schema["allOf"] = parts.iter().unique_by(|part| &part.1).map(entry).collect();
                }
                Self(parts.into_iter().map(|part| part.0).collect(), schema)
            }
            Shape::Map(parts) => {
                let required: Vec<&String> = parts.keys().collect();
                let properties: Map<String, Value> =
                    parts.iter().map(|(key, part)| (key.clone(), part.1.clone())).collect();
                let schema = json!({ "type": "object", "required": required, "properties": properties });
                Self(parts.into_iter().map(|(key, part)| (key, part.0)).collect(), schema)
            }
        })
    }
}

impl<'de> Deserialize<'de> for Shorthand {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Part(written, schema) = Part::deserialize(deserializer)?;
        if !written.is_object() {
            return Err(de::Error::custom("expected a map of names and values, such as `{ mode: title }`"));
        }
        Ok(Self { written, schema: Schema::try_from(schema).map_err(de::Error::custom)? })
    }
}

impl Serialize for Shorthand {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.written.serialize(serializer)
    }
}

/// A shorthand and a schema that must both hold, with their slots filled. With neither, anything fits.
pub struct Matcher<'a>(Vec<Cow<'a, Schema>>);

impl<'a> Matcher<'a> {
    pub fn new(shorthand: Option<&'a Shorthand>, schema: Option<&'a Schema>, values: &Values) -> Self {
        Self(shorthand.map(Shorthand::schema).into_iter().chain(schema).map(|schema| schema.filled(values)).collect())
    }

    pub fn accepts(&self, value: &Value) -> bool {
        self.0.iter().all(|schema| schema.accepts(value))
    }

    pub fn violations(&self, value: &Value) -> Vec<Message> {
        self.0.iter().flat_map(|schema| schema.0.1.iter_errors(value)).map(|error| violation::worded(&error)).collect()
    }
}
