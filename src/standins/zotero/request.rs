//! A call with its arguments read.

use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::failure::{Answer, Checked, Code, require};
use super::world::{Setup, World};

pub trait Request {
    /// What the plugin refuses without looking at the library, and before it asks anybody.
    fn check(&self, _setup: &Setup) -> Checked {
        Ok(())
    }

    fn run(&self, world: &mut World) -> Answer;
}

pub fn parse<T: Request + DeserializeOwned + 'static>(arguments: &Value) -> Checked<Box<dyn Request>> {
    match serde_path_to_error::deserialize::<_, T>(with_whole_numbers(arguments)) {
        Ok(request) => Ok(Box::new(request)),
        Err(error) => Err(Code::InvalidArgument.saying(error.to_string())),
    }
}

/// JSON Schema takes `3.0` for an integer, and serde does not.
fn with_whole_numbers(value: &Value) -> Value {
    match value {
        Value::Number(number) if number.as_i64().is_none() => number.as_f64().map(|float| float as i64).into(),
        Value::Array(items) => items.iter().map(with_whole_numbers).collect(),
        Value::Object(fields) => fields.iter().map(|(name, field)| (name.clone(), with_whole_numbers(field))).collect(),
        other => other.clone(),
    }
}

/// An optional text, where a blank one counts as left out.
pub fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

/// A number that is refused outside its range.
pub fn within(name: &str, number: Option<i64>, range: RangeInclusive<usize>, default: usize) -> Checked<usize> {
    let number = number.map_or(Some(default), |number| usize::try_from(number).ok()).filter(|n| range.contains(n));
    require(number.is_some(), format!("{name} must be from {} to {}.", range.start(), range.end()))?;
    Ok(number.unwrap_or(default))
}

/// A number that is silently brought into its range.
pub fn clamped(number: Option<i64>, range: RangeInclusive<usize>, default: usize) -> usize {
    number.map_or(default, |number| usize::try_from(number).unwrap_or(0).clamp(*range.start(), *range.end()))
}
