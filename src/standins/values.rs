//! Small helpers for the JSON and the text that stand-ins answer with.

use serde::Serialize;
use serde_json::{Map, Value, json};

/// The fields of all the objects, in order. A null adds nothing.
pub fn merged(objects: impl IntoIterator<Item = Value>) -> Value {
    let fields = |object| if let Value::Object(fields) = object { fields } else { Map::new() };
    Value::Object(objects.into_iter().flat_map(fields).collect())
}

/// What a variant of an enum is called in JSON.
pub fn name_of(variant: impl Serialize) -> String {
    json!(variant).as_str().unwrap_or_default().to_owned()
}

/// Length as JavaScript counts it, which is what all of the plugins' limits mean.
pub fn units(text: &str) -> usize {
    text.encode_utf16().count()
}
