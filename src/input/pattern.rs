//! Regular expressions and lists of names, checked as they are read.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;

use itertools::Itertools;
use regex::{Regex, RegexBuilder};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use super::slots::{self, Values};
use super::{Located, OneOrMany, limits};
use crate::error::Error;

/// A regular expression in the syntax of the `regex` crate.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct Pattern(Regex);

impl Pattern {
    /// The pattern with its slots filled. One that a value would make too large stays as it is.
    pub fn filled(&self, values: &Values) -> Cow<'_, Self> {
        match slots::fill_regex(self.as_str(), values) {
            Cow::Borrowed(_) => Cow::Borrowed(self),
            Cow::Owned(source) => Self::try_from(source).map_or(Cow::Borrowed(self), Cow::Owned),
        }
    }
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(source: String) -> Result<Self, String> {
        RegexBuilder::new(&source).size_limit(limits::REGEX_BYTES).build().map(Self).map_err(|error| {
            let error = error.to_string();
            let cause = error.rsplit_once("error: ").map_or(error.as_str(), |(_, cause)| cause);
            format!("bad regular expression: {cause}; put `\\` before a character that stands for itself")
        })
    }
}

impl Deref for Pattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        &self.0
    }
}

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

/// A name or a list of names, in which `*` stands for any text and `?` for one character.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(transparent)]
pub struct Names(pub OneOrMany<String>);

impl Names {
    pub fn entries(&self) -> &[Located<String>] {
        &self.0.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.iter().any(|entry| Self::fits(entry, name))
    }

    /// Agents call a server's tool `mcp__SERVER__TOOL`, which fits both in full and as `TOOL`.
    pub fn fits(entry: &str, name: &str) -> bool {
        let pattern = entry.contains(['*', '?']).then(|| wildmatch::WildMatch::new(entry));
        let fits = |name: &str| entry == name || pattern.as_ref().is_some_and(|pattern| pattern.matches(name));
        let qualified = name.strip_prefix("mcp__").unwrap_or_default();
        fits(name) || qualified.match_indices("__").any(|(at, mark)| fits(&qualified[at + mark.len()..]))
    }

    /// An error for each entry that fits none of the valid names. `what` is their kind, as in `tool`.
    pub fn unknown(&self, what: &str, valid: &[&str]) -> Vec<Error> {
        let strays = self.entries().iter().filter(|entry| !valid.iter().any(|name| Self::fits(entry, name)));
        strays.map(|entry| Error::unknown(what, entry, valid).at(&entry.place)).collect()
    }
}

impl fmt::Display for Names {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().format(" or ").fmt(f)
    }
}
