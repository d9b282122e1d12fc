//! The kinds of thing that tool results list, as a rubric describes them.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::error::{Error, Result};
use crate::input::{Located, Names, Pattern};

pub const NAME: &str = "name";

/// How tool results show things of one kind, such as search hits.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Records {
    /// The tools whose results hold them.
    pub from: Names,
    /// Matches one record. The group `name` is what an answer would call it, and other named groups are its fields.
    pub pattern: Located<Pattern>,
}

impl Records {
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        self.pattern.capture_names().flatten()
    }

    pub fn has_name(&self) -> bool {
        self.fields().any(|field| field == NAME)
    }
}

/// The fields of the kind of record that has this name.
pub fn fields_of<'a>(name: &Located<String>, kinds: &'a IndexMap<String, Records>) -> Result<Vec<&'a str>> {
    let kind =
        kinds.get(&**name).ok_or_else(|| Error::unknown("kind of record", name, kinds.keys()).at(&name.place))?;
    Ok(kind.fields().collect())
}
