//! Values that are compared whole: DOIs, addresses, numbers, and whatever a pattern finds.

use std::collections::{HashSet, VecDeque};
use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use percent_encoding::percent_decode_str;
use regex::Regex;

use super::{Found, GroundedList, Memory, Place, Sent, Stray, doi, shown};
use crate::input::Pattern;
use crate::score::reading::Mapped;
use crate::score::reading::numerals::FIGURE;
use crate::score::reading::phrases::{Phrases, ascii_boundaries, built_in, compile};
use crate::score::{Spot, Stretch, reasons};
use crate::text::{self, Message};

pub enum Finder<'a> {
    Doi,
    Url,
    Number,
    /// With a second form, in which `\b` also falls between a Chinese character and a letter.
    Pattern(&'a Regex, Option<Arc<Regex>>),
}

impl<'a> Finder<'a> {
    pub fn pattern(pattern: &'a Pattern) -> Self {
        let source = Some(ascii_boundaries(pattern.as_str())).filter(|source| source != pattern.as_str());
        Self::Pattern(pattern, source.and_then(|source| compile(&source)))
    }

    fn named(&self, value: String) -> Message {
        match self {
            Self::Doi => reasons::a_doi(value),
            Self::Url => reasons::an_address(value),
            Self::Number => reasons::a_number(value),
            Self::Pattern(..) => reasons::a_value(value),
        }
    }

    fn find(&self, original: &str) -> Vec<Found> {
        static URL: LazyLock<Regex> = LazyLock::new(|| built_in(r"(?i-u:https?)://[!#-&(-;=?-Z^_a-z~]+"));
        static NUMBER: LazyLock<Regex> =
            LazyLock::new(|| built_in(&format!(r"(?m)^[ >]*[0-9]+[.)] |\b(?<value>{FIGURE})")));
        let (first, second) = match self {
            Self::Doi => return doi::find(original),
            Self::Url => (&*URL, None),
            Self::Number => (&*NUMBER, None),
            Self::Pattern(pattern, second) => (*pattern, second.as_deref().filter(|_| !original.is_ascii())),
        };
        let text = unescaped(original);
        let has_group = first.capture_names().any(|name| name == Some("value"));
        let matches = std::iter::once(first).chain(second).flat_map(|regex| regex.captures_iter(&text));
        let values = matches.filter_map(|found| if has_group { found.name("value") } else { found.get(0) });
        let found = values.unique_by(regex::Match::start).filter_map(|found| {
            let value = trimmed(found.as_str());
            let span = text.origin(found.start()..found.start() + value.len());
            self.normalised(value).map(|value| Found { span, readings: vec![value] })
        });
        found.collect()
    }

    fn normalised(&self, value: &str) -> Option<String> {
        let value = match self {
            Self::Number if value.len() < 2 => return None,
            Self::Number if value.contains('.') => value.trim_end_matches('0').trim_end_matches('.').replace(',', ""),
            Self::Number => value.trim_start_matches('0').replace(',', ""),
            Self::Url => {
                let address = value.split_once("://")?.1.split('#').next()?;
                percent_decode_str(address.trim_start_matches("www.").trim_end_matches('/')).decode_utf8_lossy().into()
            }
            Self::Doi | Self::Pattern(..) => value.to_owned(),
        };
        Some(text::fold(&value)).filter(|value| !value.is_empty())
    }
}

/// The text without Markdown's escapes, and with ASCII for full-width letters and digits.
fn unescaped(original: &str) -> Mapped {
    let mut text = Mapped::default();
    for (at, c) in original.char_indices() {
        let origin = at..at + c.len_utf8();
        match c {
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

pub struct Values<'a> {
    finder: Finder<'a>,
    phrases: &'a Phrases<GroundedList>,
    known: HashSet<String>,
    /// What comes before the `/` in the known values.
    prefixes: HashSet<String>,
    /// The latest of the known values, among which to look for what a wrong one was meant to be.
    recent: VecDeque<(String, Stretch<'a>)>,
    made_up: HashSet<String>,
}

impl<'a> Values<'a> {
    pub fn new(finder: Finder<'a>, phrases: &'a Phrases<GroundedList>) -> Self {
        let (known, prefixes, made_up) = Default::default();
        Self { finder, phrases, known, prefixes, recent: VecDeque::new(), made_up }
    }

    fn unknown(&self, text: &str) -> Vec<Found> {
        let mut found = self.finder.find(text);
        found.retain(|found| !found.readings.iter().any(|reading| self.known.contains(reading)));
        found
    }

    fn nearest(&self, value: &str) -> Option<Stretch<'a>> {
        const LONGEST: usize = 200;
        let comparable = self.recent.iter().filter(|(known, ..)| known.len().max(value.len()) <= LONGEST);
        let scored = comparable.map(|(known, given)| (strsim::normalized_levenshtein(known, value), given));
        Some(scored.filter(|(likeness, _)| *likeness >= 0.65).max_by(|a, b| a.0.total_cmp(&b.0))?.1.clone())
    }
}

impl<'a> Memory<'a> for Values<'a> {
    fn forget(&mut self) {
        // What the model made up may still be in a tool, so it stays distrusted.
        self.known.clear();
        self.prefixes.clear();
        self.recent.clear();
    }

    fn learn(&mut self, spot: Spot, text: &'a str, sent: Option<&Sent<'_>>) {
        const RECENT: usize = 24;
        let arguments = sent.iter().flat_map(|sent| &sent.arguments);
        let echoes: HashSet<String> =
            arguments.flat_map(|text| self.unknown(text)).flat_map(|found| found.readings).collect();
        for Found { span, readings } in self.finder.find(text) {
            let is_echo = sent.is_some_and(|sent| {
                readings.iter().any(|reading| echoes.contains(reading) || self.made_up.contains(reading))
                    && !sent.vouched.iter().any(|vouched| vouched.contains(&span.start))
            });
            for reading in readings.into_iter().filter(|_| !is_echo) {
                if self.known.insert(reading.clone()) {
                    self.prefixes.extend(reading.split_once('/').map(|(prefix, _)| prefix.to_owned()));
                    self.recent.truncate(RECENT);
                    self.recent.push_front((reading, Stretch { spot, text, span: span.clone() }));
                }
            }
        }
    }

    fn strays(&mut self, text: &str, _: Place, giver: &Message) -> Vec<Stray<'a>> {
        const MOST: usize = 5;
        let is_meant = |found: &Found| {
            !matches!(self.finder, Finder::Doi) || doi::is_meant(text, found, &self.prefixes, self.phrases)
        };
        let stray = |Found { span, readings }| {
            let source = readings.first().and_then(|value| self.nearest(value));
            let hint = source.as_ref().map(|given| reasons::nearest(shown(given.text, &given.span)));
            let reason = reasons::unsourced(giver, self.finder.named(shown(text, &span)), hint.unwrap_or_default());
            Stray { span, reason, source }
        };
        self.unknown(text).into_iter().filter(is_meant).take(MOST).map(stray).collect()
    }

    fn is_free_of_values(&self, text: &str) -> bool {
        self.finder.find(text).is_empty()
    }

    fn distrust(&mut self, text: &str) {
        let made_up = self.unknown(text);
        self.made_up.extend(made_up.into_iter().filter_map(|found| found.readings.into_iter().next()));
    }
}
