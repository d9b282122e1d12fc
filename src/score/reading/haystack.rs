//! Looks for values in a text, whatever their case, width and spacing.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{Mapped, built_in, calendar, numerals};
use crate::text::fold;

pub struct Haystack {
    folded: String,
    /// Without white space, and mapped to `folded`.
    squeezed: Mapped,
    /// Its numbers, however it writes them, in their shortest spelling.
    numbers: HashSet<String>,
}

/// Digits with their points: a number, or with more points a date or a version.
static DIGITS: LazyLock<Regex> = LazyLock::new(|| built_in(r"[0-9]+(?:\.[0-9]+)*"));

impl Haystack {
    pub fn new(text: &str) -> Self {
        let folded = respelled(text);
        let mut squeezed = Mapped::with_capacity(folded.len());
        for (at, c) in folded.char_indices().filter(|(_, c)| !c.is_whitespace()) {
            squeezed.push(c, at..at + c.len_utf8());
        }
        // Not "one" and 两, which mostly count nothing.
        let mut numbers: HashSet<_> =
            numerals::worded(&folded).filter(|(_, it)| *it > 2).map(|(_, it)| it.to_string()).collect();
        let stated = unnumbered(&folded);
        for digits in DIGITS.find_iter(&stated) {
            let parts: Vec<&str> = digits.as_str().split('.').collect();
            // `2021.03` may be a month.
            if parts.len() > 2 || (parts.len() == 2 && parts[0].parse().is_ok_and(numerals::is_year)) {
                numbers.extend(parts.iter().map(|part| (*part).to_owned()));
            }
            if parts.len() <= 2 {
                let signs = signs_after(&stated[..digits.start()]).iter();
                numbers.extend(signs.map(|sign| format!("{sign}{}", numerals::shortest(digits.as_str()))));
            }
        }
        Self { folded, squeezed, numbers }
    }

    /// Whether the value stands in the text as a whole: `2021` is not in `12021`, nor `250` in `1,250` or `250.5`.
    pub fn has(&self, value: &str) -> bool {
        let any = |forms: &[String]| forms.iter().any(|form| self.holds(form));
        self.holds(value)
            || any(&calendar::times(value))
            || calendar::dates(value)
                .is_some_and(|[whole, days]| any(&whole) || (any(&days) && self.allows_year(value)))
    }

    /// Whether it gives no year but that of this date.
    fn allows_year(&self, date: &str) -> bool {
        let mut years = self.numbers.iter().filter(|number| number.parse().is_ok_and(numerals::is_year));
        years.all(|year| date.starts_with(year))
    }

    fn holds(&self, value: &str) -> bool {
        static NUMBER: LazyLock<Regex> = LazyLock::new(|| built_in(r"^-?[0-9]+(?:\.[0-9]+)?$"));
        let value: String = respelled(value).split_whitespace().collect();
        let Some(first) = value.chars().next() else { return false };
        // Matches may overlap, as those of `11` do in `1 11`.
        let find = |from: usize| Some(from + self.squeezed[from..].find(&value)?);
        let spans = std::iter::successors(find(0), |at| find(at + first.len_utf8()));
        let mut spans = spans.map(|at| self.squeezed.origin(at..at + value.len())).filter(|span| self.is_whole(span));
        if NUMBER.is_match(&value) {
            // A long number may be written in groups, as that of a telephone is.
            self.numbers.contains(&numerals::shortest(&value)) || spans.any(|span| span.len() > value.len())
        } else {
            spans.next().is_some()
        }
    }

    fn is_whole(&self, span: &Range<usize>) -> bool {
        let (before, found, after) = (&self.folded[..span.start], &self.folded[span.clone()], &self.folded[span.end..]);
        let is_address = found.contains('@');
        let goes_on = |inner: Option<char>, outward: &mut dyn Iterator<Item = char>| {
            let Some((inner, outer)) = inner.zip(outward.next()) else { return false };
            let is_joined = outer == '.' && (is_address || inner.is_ascii_digit());
            let next = if is_joined { outward.next().unwrap_or(' ') } else { outer };
            (inner.is_ascii_digit() && next.is_ascii_digit())
                || ((inner.is_ascii_alphabetic() || is_address) && next.is_ascii_alphabetic())
        };
        let is_digit = |c: char| c.is_ascii_digit();
        let is_minutes =
            found.starts_with(is_digit) && before.strip_suffix(':').is_some_and(|it| it.ends_with(is_digit));
        !is_minutes
            && !goes_on(found.chars().next(), &mut before.chars().rev())
            && !goes_on(found.chars().next_back(), &mut after.chars())
    }
}

/// `fold` joins accents to their letters, and `Mapped` makes dashes and apostrophes plain.
fn respelled(text: &str) -> String {
    Mapped::folded(&fold(&numerals::ungrouped(text))).to_string()
}

/// The signs that a number may have after this text. In `3-5` the dash is none, and in `UTC-5` it may be one.
fn signs_after(before: &str) -> &'static [&'static str] {
    match before.trim_end_matches(['$', '€', '£', '¥']).strip_suffix('-').map(|rest| rest.chars().next_back()) {
        None | Some(Some('0'..='9')) => &[""],
        Some(None | Some(' ' | '\n' | '(' | ':' | '=' | '|' | '*')) => &["-"],
        Some(_) => &["", "-"],
    }
}

/// The text without the numbers of a list that counts up from 1, which state nothing.
fn unnumbered(text: &str) -> Cow<'_, str> {
    static MARK: LazyLock<Regex> = LazyLock::new(|| built_in(r"(?m)^[ >#*]*([0-9]{1,3})(?:[.)]\** |、[^0-9])"));
    if MARK.find_iter(text).nth(1).is_none() {
        return text.into();
    }
    let mut highest = 0_u16;
    MARK.replace_all(text, |mark: &Captures<'_>| match mark[1].parse::<u16>() {
        Ok(number) if number <= highest + 1 => {
            highest = highest.max(number);
            mark[0].replacen(&mark[1], "", 1)
        }
        _ => mark[0].to_owned(),
    })
}
