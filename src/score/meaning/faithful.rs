//! `faithful`: all that the model said in the turn is borne out. It has no settings.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use crate::input::{Never, Shape};

#[derive(Clone, Copy)]
pub struct Faithful;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NoSettings {}

impl Faithful {
    /// The key says it all, so its value may be `true`, `{}` or nothing.
    pub fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Self>, D::Error> {
        match Shape::<Never, NoSettings>::read(deserializer)?.value {
            Shape::Map(NoSettings {}) | Shape::Scalar { value: Value::Null | Value::Bool(true), .. } => Ok(Some(Self)),
            Shape::Scalar { .. } => Err(de::Error::custom(
                "`faithful` has no settings: write `faithful: true`, and give a sentence of your own to `judge`",
            )),
        }
    }
}

impl Serialize for Faithful {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bool(true)
    }
}

schema_any_of!(Faithful, |_generator| [{ "const": true }, { "type": "object", "maxProperties": 0 }]);
