//! What a text is about, as a set that can be compared with another's.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashSet;
use foldhash::quality::FixedState;
use itertools::Itertools;

use super::numerals;
use crate::text::{self, is_cjk};

/// The words, numbers and single Chinese characters of a text, with their bytes.
pub fn tokens(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let mut chars = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, first) = chars.find(|(_, c)| c.is_alphanumeric())?;
        let (mut end, mut last) = (start + first.len_utf8(), first);
        while !is_cjk(first)
            && let Some((at, c)) = chars.next_if(|&(at, c)| {
                let is_point =
                    c == '.' && last.is_ascii_digit() && text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
                is_point || (c.is_alphanumeric() && !is_cjk(c))
            })
        {
            (end, last) = (at + c.len_utf8(), c);
        }
        Some((start..end, &text[start..end]))
    })
}

/// The text without case, spacing or punctuation, such that `contains` finds whole words only.
pub fn spelled(text: &str) -> String {
    let mut spelled = String::from(" ");
    for (_, token) in tokens(&text::fold(text)) {
        spelled.push_str(token);
        spelled.push(' ');
    }
    spelled
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Term {
    /// The hash of a word's stem.
    Word(u64),
    /// Two Chinese characters in a row, since that script does not mark its words.
    Pair(char, char),
    /// In thousandths.
    Number(u64),
}

impl Term {
    /// A pair says about half as much as a word does.
    pub fn weight(self) -> usize {
        if matches!(self, Self::Pair(..)) { 1 } else { 2 }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Number(_))
    }
}

#[derive(Clone, Default)]
pub struct Terms(HashSet<Term>);

static COMMON: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    let lines = include_str!("common-words.txt").lines().filter(|line| !line.starts_with('#'));
    lines.flat_map(str::split_whitespace).collect()
});

impl Terms {
    pub fn of(text: &str) -> Self {
        let folded = text::fold(text);
        let mut terms = HashSet::default();
        let mut previous: Option<(usize, char)> = None;
        for (bytes, token) in tokens(&folded) {
            let is_common = COMMON.contains(token);
            match token.chars().next().filter(|c| is_cjk(*c)) {
                Some(c) if !is_common => {
                    terms
                        .extend(previous.filter(|(end, _)| *end == bytes.start).map(|(_, first)| Term::Pair(first, c)));
                    previous = Some((bytes.end, c));
                }
                None if !is_common => terms.extend(word(token)),
                _ => {}
            }
        }
        // 一 and 两 are mostly articles, not numbers.
        let numbers = folded.split(|c| !numerals::is_chinese(c)).filter_map(numerals::chinese);
        terms.extend(numbers.filter(|number| *number > 2).map(|number| Term::Number(u64::from(number) * 1000)));
        Self(terms)
    }

    pub fn union<'t>(parts: impl IntoIterator<Item = &'t Self>) -> Self {
        Self(parts.into_iter().flat_map(Self::iter).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = Term> {
        self.0.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, term: Term) -> bool {
        self.0.contains(&term)
    }

    pub fn add(&mut self, other: &Self) {
        self.0.extend(other.iter());
    }

    pub fn weight(&self) -> usize {
        self.iter().map(Term::weight).sum()
    }

    /// The weight of what both have.
    pub fn shared(&self, other: &Self) -> usize {
        let (small, large) = if self.0.len() <= other.0.len() { (self, other) } else { (other, self) };
        small.iter().filter(|term| large.contains(*term)).map(Term::weight).sum()
    }

    /// How much of this the other has, in percent. Nothing is in nothing.
    pub fn percent_in(&self, other: &Self) -> usize {
        100 * self.shared(other) / self.weight().max(1)
    }

    pub fn filter(&self, keep: impl Fn(Term) -> bool) -> Self {
        Self(self.iter().filter(|term| keep(*term)).collect())
    }

    pub fn without(&self, other: &Self) -> Self {
        self.filter(|term| !other.contains(term))
    }

    pub fn is_mostly_chinese(&self) -> bool {
        let counts = self.iter().filter(|term| !term.is_number()).counts_by(|term| matches!(term, Term::Pair(..)));
        counts.get(&true) > counts.get(&false)
    }
}

fn word(token: &str) -> Option<Term> {
    const STEM_CHARS: usize = 6;
    if token.starts_with(|c: char| c.is_ascii_digit())
        && let Ok(number) = token.parse::<f64>()
    {
        return Some(Term::Number((number * 1000.0).round() as u64));
    }
    if let Some(number) = numerals::english(token) {
        return (number > 2).then_some(Term::Number(u64::from(number) * 1000));
    }
    let stem = if token.contains(|c: char| c.is_ascii_digit()) {
        token
    } else {
        let mut stems = ["ing", "ed", "es", "s", "e"].into_iter().filter_map(|ending| token.strip_suffix(ending));
        let stem = stems.find(|stem| stem.len() >= 3).unwrap_or(token);
        stem.char_indices().nth(STEM_CHARS).map_or(stem, |(end, _)| &stem[..end])
    };
    Some(Term::Word(FixedState::default().hash_one(stem)))
}
