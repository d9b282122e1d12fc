//! YAML with positions, and with scalars kept as they were spelled.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::Arc;

use schemars::{JsonSchema, SchemaGenerator, json_schema};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, DeserializeOwned, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use serde_saphyr::{Location, RenderOptions, SnippetMode, Spanned, UserMessageFormatter};

use super::limits;
use crate::error::{Error, Place, Result, SourceFile};

thread_local! {
    // serde gives a `Deserialize` impl no context, and `Located` has to know its file.
    static PARSING: RefCell<Option<Arc<SourceFile>>> = const { RefCell::new(None) };
}

pub fn parse_yaml<T: DeserializeOwned>(file: &Arc<SourceFile>) -> Result<T> {
    let mut budget = serde_saphyr::Budget::default();
    budget.max_depth = limits::YAML_DEPTH;
    budget.max_aliases = limits::YAML_ALIASES;
    budget.max_nodes = limits::YAML_NODES;
    budget.max_events = 2 * limits::YAML_NODES;
    budget.enforce_alias_anchor_ratio = false;
    let mut options = serde_saphyr::Options::default();
    options.budget = Some(budget);
    options.alias_limits.max_total_replayed_events = limits::YAML_NODES;
    options.strict_booleans = true;
    options.leading_zero_numbers_as_strings = true;
    options.with_snippet = false;

    let outer = PARSING.replace(Some(file.clone()));
    let parsed = serde_saphyr::from_str_with_options(&file.text, options);
    PARSING.set(outer);
    parsed.map_err(|error| {
        explain(&error).at(&place_in(file.clone(), error.location().unwrap_or(Location::UNKNOWN))).or_lookalike()
    })
}

fn explain(error: &serde_saphyr::Error) -> Error {
    match error.original_error() {
        serde_saphyr::Error::SerdeUnknownField { field, expected, .. } => Error::unknown("key", field, expected),
        serde_saphyr::Error::SerdeUnknownVariant { variant, expected, .. } => {
            Error::unknown("value", variant, expected)
        }
        other => {
            let mut options = RenderOptions::new(&UserMessageFormatter);
            options.snippets = SnippetMode::Off;
            let message = other.render_with_options(options);
            plainly(message.rsplit_once(" at line ").map_or(message.as_str(), |(before, _)| before))
        }
    }
}

/// The parser's message in a user's terms, with the cure for the mistakes that are common.
fn plainly(message: &str) -> Error {
    let error = Error::from_serde(message);
    match message {
        "invalid u32" | "invalid u64" => Error::new("expected a whole number, from 0 up"),
        "invalid f64" => Error::new("expected a number"),
        _ if message.starts_with("null") => Error::new("a value is missing here")
            .help("write one; if `null` or `~` is the text that you mean, put it in quotes"),
        _ if message.contains("tab") && message.starts_with("while") => {
            error.help("indent this line and the next with spaces, not tabs")
        }
        _ if message.contains("escape") => {
            error.help("put a regular expression in single quotes, where `\\` is an ordinary character")
        }
        _ if message.ends_with("did not find expected key") => {
            error.help("start each key on a line of its own, indented as its neighbours are")
        }
        _ if message.contains("mapping values are not allowed") => {
            error.help("check the indentation, and put text that holds `: ` in quotes")
        }
        _ => error,
    }
}

fn place_in(file: Arc<SourceFile>, location: Location) -> Place {
    Place { file, line: location.line() as usize, column: location.column() as usize }
}

/// A value with the place where it was written.
#[derive(Clone, Debug, Default)]
pub struct Located<T> {
    pub value: T,
    pub place: Place,
}

impl<T> Located<T> {
    /// A value that came from no file.
    pub fn nowhere(value: T) -> Self {
        Self { value, place: Place::default() }
    }

    fn from_spanned(spanned: Spanned<T>) -> Self {
        let place = PARSING.with_borrow(Clone::clone).map(|file| place_in(file, spanned.defined)).unwrap_or_default();
        Self { value: spanned.value, place }
    }
}

impl<T> Deref for Located<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Located<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Spanned::deserialize(deserializer).map(Self::from_spanned)
    }
}

impl<T: Serialize> Serialize for Located<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(serializer)
    }
}

impl<T: JsonSchema> JsonSchema for Located<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> schemars::Schema {
        generator.subschema_for::<T>()
    }
}

/// For keys that take a scalar, a list or a map. Unlike an untagged enum it keeps positions and precise errors.
#[derive(Debug)]
pub enum Shape<L, M> {
    /// `text` is the spelling in the file, so `1.10` stays `1.10`. `value` is what YAML makes of it.
    Scalar {
        text: String,
        value: Value,
    },
    List(L),
    Map(M),
}

/// The arm of a `Shape` that a key does not take.
#[derive(Debug)]
pub enum Never {}

impl<'de> Deserialize<'de> for Never {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(de::Error::custom(
            "this key takes another kind of value; if it is text with `[`, `{` or `: `, put it in quotes",
        ))
    }
}

impl<L, M> Shape<L, M> {
    pub fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Located<Self>, D::Error>
    where
        L: Deserialize<'de>,
        M: Deserialize<'de>,
    {
        let spanned = Spanned::<AnyShape<L, M>>::deserialize(deserializer)?;
        let span = spanned.defined.span();
        let Located { value: AnyShape(mut shape), place } = Located::from_spanned(spanned);
        if let Self::Scalar { text, value } = &mut shape
            && !value.is_string()
            && let (Some(start), Some(length)) = (span.byte_offset(), span.byte_len())
            && let Some(spelling) = place.file.text.get(start as usize..(start + length) as usize)
        {
            spelling.clone_into(text);
        }
        Ok(Located { value: shape, place })
    }
}

struct AnyShape<L, M>(Shape<L, M>);

impl<'de, L: Deserialize<'de>, M: Deserialize<'de>> Deserialize<'de> for AnyShape<L, M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ShapeVisitor(PhantomData)).map(Self)
    }
}

struct ShapeVisitor<L, M>(PhantomData<(L, M)>);

fn scalar<L, M, E>(value: impl Into<Value>) -> Result<Shape<L, M>, E> {
    let value = value.into();
    Ok(Shape::Scalar { text: value.as_str().map_or_else(|| value.to_string(), str::to_owned), value })
}

impl<'de, L: Deserialize<'de>, M: Deserialize<'de>> Visitor<'de> for ShapeVisitor<L, M> {
    type Value = Shape<L, M>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, a list or a map")
    }

    fn visit_str<E>(self, value: &str) -> Result<Self::Value, E> {
        scalar(value)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Self::Value, E> {
        scalar(value)
    }

    fn visit_i64<E>(self, value: i64) -> Result<Self::Value, E> {
        scalar(value)
    }

    fn visit_u64<E>(self, value: u64) -> Result<Self::Value, E> {
        scalar(value)
    }

    fn visit_f64<E>(self, value: f64) -> Result<Self::Value, E> {
        scalar(value)
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        scalar(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        L::deserialize(SeqAccessDeserializer::new(list)).map(Shape::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        M::deserialize(MapAccessDeserializer::new(map)).map(Shape::Map)
    }
}

/// One value, or a list of them.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct OneOrMany<T>(pub Vec<Located<T>>);

impl<T> OneOrMany<T> {
    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.0.iter().map(|entry| &entry.value)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T> Default for OneOrMany<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Located { value, place } = Shape::<Vec<Located<T>>, T>::read(deserializer)?;
        let value = match value {
            Shape::List(many) => return Ok(Self(many)),
            Shape::Scalar { text, value: Value::Null } if !text.eq_ignore_ascii_case("null") => {
                return Err(de::Error::custom("a value is missing here; text that starts with `#` needs quotes"));
            }
            Shape::Scalar { text, .. } => T::deserialize(text.into_deserializer())?,
            Shape::Map(one) => one,
        };
        Ok(Self(vec![Located { value, place }]))
    }
}

impl<T: JsonSchema> JsonSchema for OneOrMany<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("OneOrMany_{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> schemars::Schema {
        let one = generator.subschema_for::<T>();
        json_schema!({ "anyOf": [one, { "type": "array", "items": one }] })
    }
}
