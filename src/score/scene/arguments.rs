//! What the arguments of a call hold, and which objects they point at.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use serde_json::Value;

use crate::score::reading::phrases::built_in;

/// Every string and number in a value, with the key that it stands under.
pub fn leaves(value: &Value) -> Vec<(&str, &Value)> {
    let (mut found, mut waiting) = (Vec::new(), vec![("", value)]);
    while let Some((key, value)) = waiting.pop() {
        match value {
            Value::String(_) | Value::Number(_) => found.push((key, value)),
            Value::Array(items) => waiting.extend(items.iter().rev().map(|item| (key, item))),
            Value::Object(map) => waiting.extend(map.iter().rev().map(|(key, item)| (key.as_str(), item))),
            _ => {}
        }
    }
    found
}

/// A string as it is, and a number in its shortest spelling.
pub fn written(leaf: &Value) -> Cow<'_, str> {
    leaf.as_str().map_or_else(|| canonical(leaf).into(), Cow::Borrowed)
}

pub fn strings(value: &Value) -> Vec<(&str, &str)> {
    leaves(value).into_iter().filter_map(|(key, leaf)| Some((key, leaf.as_str()?))).collect()
}

pub fn texts(value: &Value) -> Vec<&str> {
    strings(value).into_iter().map(|(_, text)| text).collect()
}

/// One spelling for values that differ only in the order of their keys, or as `200` and `200.0` do.
pub fn canonical(value: &Value) -> String {
    match value {
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        Value::Array(items) => format!("[{}]", items.iter().map(canonical).join(",")),
        Value::Object(map) => {
            format!("{{{}}}", map.iter().map(|(key, item)| format!("{key:?}:{}", canonical(item))).sorted().join(","))
        }
        other => other.to_string(),
    }
}

/// An address, or a word that is long enough to be a key.
static ID: LazyLock<Regex> =
    LazyLock::new(|| built_in(r"[A-Za-z]+://(?<path>[A-Za-z0-9/._~%-]+)(?:\?[A-Za-z0-9=&_-]+)?|[A-Za-z0-9_]{6,}"));

/// The keys of objects in a text: the last part of each address, and each word of mixed letters and digits.
pub fn ids(text: &str) -> impl Iterator<Item = &str> {
    ID.find_iter(text).filter_map(|found| id_in(found.as_str()))
}

fn id_in(word: &str) -> Option<&str> {
    if word.contains("://") {
        return word.split('?').next()?.trim_end_matches(['.', '/']).rsplit('/').next();
    }
    (word.contains(|c: char| c.is_ascii_digit()) && word.contains(|c: char| c.is_ascii_alphabetic())).then_some(word)
}

/// The text with its addresses and keys taken out.
pub fn without_ids(text: &str) -> String {
    let keep = |found: &regex::Captures<'_>| if id_in(&found[0]).is_some() { " ".into() } else { found[0].to_owned() };
    ID.replace_all(text, keep).into_owned()
}

/// What the tools have called each object, so that a key in a call can be tied to a title in an answer.
#[derive(Default)]
pub struct Directory<'a>(HashMap<&'a str, &'a str>);

impl<'a> Directory<'a> {
    /// An object's label is the first line that is about it alone.
    pub fn read(&mut self, result: &'a str) {
        const LONGEST_LABEL: usize = 600;
        for line in result.lines().filter(|line| line.len() <= LONGEST_LABEL) {
            let mut ids = ids(line);
            if let Some(id) = ids.next().filter(|id| ids.all(|other| other == *id)) {
                self.name(id, line);
            }
        }
    }

    pub fn name(&mut self, id: &'a str, label: &'a str) {
        self.0.entry(id).or_insert(label);
    }

    pub fn label(&self, id: &str) -> Option<String> {
        self.0.get(id).map(|line| without_ids(line))
    }
}

/// The first match in a result that is not merely the tool repeating a title or a text that it was sent.
pub fn find_unless_echoed(pattern: &Regex, result: &str, arguments: &Value) -> Option<Range<usize>> {
    const MOST: usize = 64;
    let is_echo = |found: &regex::Match<'_>| {
        let holders = texts(arguments).into_iter().filter_map(|text| Some((text, text.find(found.as_str())?)));
        holders.take(MOST).any(|(text, at)| {
            let start = found.start().checked_sub(at).filter(|start| *start > 0);
            start.and_then(|start| result.get(start..)).is_some_and(|rest| rest.starts_with(text))
        })
    };
    pattern.find_iter(result).take(MOST).find(|found| found.is_empty() || !is_echo(found)).map(|found| found.range())
}
