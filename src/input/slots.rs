//! `<slots>`: named holes in prompts and in checks.

use std::borrow::Cow;
use std::ops::Range;

use indexmap::IndexMap;

/// What each slot stands for, by its name without the brackets.
pub type Values = IndexMap<String, String>;

/// The slots of a text: their bytes with the brackets, and their names.
///
/// Markup, addresses, comparisons, generics and a regex's group names also use angle brackets, and are left alone.
pub fn find(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    text.match_indices('<').filter_map(move |(start, _)| {
        let (before, rest) = (&text[..start], &text[start + 1..]);
        let length = rest.find(['<', '>', '\n']).filter(|&at| rest[at..].starts_with('>'))?;
        let name = &rest[..length];
        let is_name = name.starts_with(char::is_alphanumeric)
            && !name.ends_with(char::is_whitespace)
            && !name.contains(['/', '@', '=', ':', '\\', '[', ']', '*', '"']);
        let is_syntax = before.ends_with("(?") || before.ends_with("(?P") || text.contains(&format!("</{name}>"));
        (is_name && !is_syntax).then_some((start..start + length + 2, name))
    })
}

/// Replaces the slots that `value_of` knows, and leaves every other byte as it is.
pub fn fill<'t>(text: &'t str, mut value_of: impl FnMut(&str) -> Option<String>) -> Cow<'t, str> {
    let (mut filled, mut done) = (String::new(), 0);
    for (span, name) in find(text) {
        if let Some(value) = value_of(name) {
            filled.push_str(&text[done..span.start]);
            filled.push_str(&value);
            done = span.end;
        }
    }
    if done == 0 { Cow::Borrowed(text) } else { Cow::Owned(filled + &text[done..]) }
}

pub fn fill_text<'t>(text: &'t str, values: &Values) -> Cow<'t, str> {
    fill(text, |name| values.get(name).cloned())
}

/// Fills a regular expression, in which a value stands for itself.
pub fn fill_regex<'t>(pattern: &'t str, values: &Values) -> Cow<'t, str> {
    fill(pattern, |name| values.get(name).map(|value| format!("(?:{})", regex::escape(value))))
}
