//! Text that an author writes for readers: plain, or as `{ en: …, zh: … }`.

use std::borrow::Cow;

use schemars::{JsonSchema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, de};

use super::yaml::{Never, Shape};
use crate::text::Message;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Translations {
    /// In English.
    en: Option<String>,
    /// In Chinese.
    zh: Option<String>,
}

impl<'de> Deserialize<'de> for Message {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Shape::<Never, Translations>::read(deserializer)?.value {
            Shape::Scalar { text, .. } => Ok(text.into()),
            Shape::Map(Translations { en: Some(en), zh: Some(zh) }) => Ok(Self::translated(en, zh)),
            Shape::Map(Translations { en, zh }) => {
                en.or(zh).map(Self::from).ok_or_else(|| de::Error::custom("expected text, or `{ en: …, zh: … }`"))
            }
        }
    }
}

impl JsonSchema for Message {
    fn schema_name() -> Cow<'static, str> {
        "Text".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> schemars::Schema {
        json_schema!({ "anyOf": [{ "type": "string" }, Translations::json_schema(generator)] })
    }
}
