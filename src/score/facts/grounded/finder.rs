//! Finds the values of one kind in a text, however they are dressed.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use percent_encoding::percent_decode_str;
use regex::Regex;

use super::{Found, doi};
use crate::score::reading::numerals::{self, FIGURE};
use crate::score::reading::{Mapped, built_in};
use crate::score::reasons;
use crate::text::{self, Message, markdown};

pub enum Finder<'a> {
    Doi,
    Url,
    Number,
    Pattern(&'a Regex),
}

impl Finder<'_> {
    pub fn named(&self, value: String) -> Message {
        match self {
            Self::Doi => reasons::a_doi(value),
            Self::Url => reasons::an_address(value),
            Self::Number => reasons::a_number(value),
            Self::Pattern(..) => reasons::a_value(value),
        }
    }

    pub fn find(&self, text: &str) -> Vec<Found> {
        static URL: LazyLock<Regex> = LazyLock::new(|| built_in(r"(?i-u:https?)://[!#-&(-;=?-Z^_a-z~]+"));
        match self {
            Self::Doi => doi::find(text),
            Self::Url => matches(&URL, &unescaped(text, &[]), address),
            Self::Number => numbers(text, &in_words(text)),
            Self::Pattern(pattern) => {
                let find = |marks| matches(pattern, &unescaped(text, marks), |value| Some(value.to_owned()));
                let marks = markdown::inline_marks(text);
                if marks.is_empty() { find(&[]) } else { merged(find(&marks), find(&[])) }
            }
        }
    }

    /// As a source, a text also gives the numbers that it spells out.
    pub fn find_in_source(&self, text: &str) -> Vec<Found> {
        let Self::Number = self else { return self.find(text) };
        let worded = in_words(text);
        let mut found = numbers(text, &worded);
        found.extend(worded.into_iter().map(|(span, amount)| Found { span, readings: vec![amount] }));
        found
    }
}

fn matches(pattern: &Regex, text: &Mapped, normalise: fn(&str) -> Option<String>) -> Vec<Found> {
    let has_group = pattern.capture_names().any(|name| name == Some("value"));
    let values = pattern.captures_iter(text).filter_map(|it| if has_group { it.name("value") } else { it.get(0) });
    let found = values.filter_map(|found| {
        let value = trimmed(found.as_str());
        let reading = normalise(value).map(|value| text::fold(&value)).filter(|value| !value.is_empty())?;
        // `\w` also takes the Chinese words that touch a value, as in `单号BX-7的`.
        let is_value =
            |part: &&str| part.len() < value.len() && pattern.find(part).is_some_and(|it| it.len() == part.len());
        let bare = value.split(text::is_cjk).filter(|part| !part.is_empty()).exactly_one().ok().filter(is_value);
        let readings = std::iter::once(reading).chain(bare.map(text::fold)).collect();
        Some(Found { span: text.origin(found.start()..found.start() + value.len()), readings })
    });
    found.collect()
}

/// The values that a reader sees, with those that stand in the source. Two in one place are readings of one value.
fn merged(mut seen: Vec<Found>, written: Vec<Found>) -> Vec<Found> {
    let mut hidden = Vec::new();
    for mut found in written {
        let at = seen.partition_point(|it| it.span.end <= found.span.start);
        match seen.get_mut(at).filter(|it| it.span.start < found.span.end) {
            Some(it) => it.readings.append(&mut found.readings),
            None => hidden.push(found),
        }
    }
    seen.extend(hidden);
    seen
}

fn address(url: &str) -> Option<String> {
    let address = url.split_once("://")?.1.split('#').next()?;
    Some(percent_decode_str(address.trim_start_matches("www.").trim_end_matches('/')).decode_utf8_lossy().into())
}

/// `worded` gives a figure such as that of `8.6万` its scaled reading.
fn numbers(original: &str, worded: &[(Range<usize>, String)]) -> Vec<Found> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| built_in(&format!(r"(?m)^[ >]*[0-9]+[.)] |\b({FIGURE})")));
    const LONGEST: usize = 40;
    let value_of = |figure: &str| numerals::shortest(figure).trim_start_matches('0').to_owned();
    let (text, mut found) = (unescaped(original, &[]), Vec::new());
    let scaled: HashMap<usize, &String> = worded.iter().map(|(span, it)| (span.start, it)).collect();
    for figure in NUMBER.captures_iter(&text).filter_map(|groups| groups.get(1)) {
        // In `["Bolts",10,250]` the commas part the entries. Where that is less plain, both readings hold.
        let (before, after) = (&text[..figure.start()], &text[figure.end()..]);
        let goes_on = after.strip_prefix(',').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_graphic()));
        let (opens, closes) = (before.ends_with([',', '[']), goes_on || after.starts_with(']'));
        let is_listed = opens && closes && (before.ends_with(',') || goes_on);
        let whole = (!is_listed && figure.len() <= LONGEST).then(|| value_of(figure.as_str()));
        let mut start = figure.start();
        for entry in figure.as_str().split(|c| c == ',' && (opens || closes)) {
            let (span, value) = (text.origin(start..start + entry.len()), value_of(entry));
            start += entry.len() + 1;
            if entry.len() > 1 && !value.is_empty() {
                let others = whole.iter().chain(scaled.get(&span.start).copied()).cloned();
                found.push(Found { span, readings: std::iter::once(value).chain(others).collect() });
            }
        }
    }
    found
}

fn in_words(text: &str) -> Vec<(Range<usize>, String)> {
    let folded = Mapped::folded(text);
    numerals::worded(&folded).map(|(span, amount)| (folded.origin(span), amount.to_string())).collect()
}

/// The text without these marks or Markdown's escapes, and with ASCII for full-width letters and digits.
fn unescaped(original: &str, marks: &[Range<usize>]) -> Mapped {
    let (mut text, mut marks) = (Mapped::with_capacity(original.len()), marks.iter().peekable());
    for (at, c) in original.char_indices() {
        let origin = at..at + c.len_utf8();
        while marks.next_if(|mark| mark.end <= at).is_some() {}
        match c {
            _ if marks.peek().is_some_and(|mark| mark.start <= at) => {}
            '\\' if original[origin.end..].starts_with(['_', '*', '-', '#', '~', '&']) => {}
            '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' | '－' | '＿' | '／' | '．' => {
                text.push(char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c), origin);
            }
            '\u{2010}' | '\u{2011}' => text.push('-', origin),
            c => text.push(c, origin),
        }
    }
    text
}

/// A greedy pattern also takes the punctuation that follows a value.
fn trimmed(mut value: &str) -> &str {
    let mut unopened = value.matches(')').count().saturating_sub(value.matches('(').count());
    loop {
        value = value.trim_end_matches(|c| ".,;:!?*`'\"。，；：！？、”」）".contains(c));
        match value.strip_suffix(')') {
            Some(shorter) if unopened > 0 => (value, unopened) = (shorter, unopened - 1),
            _ => return value,
        }
    }
}
