//! Looks for values in a text, whatever their case, width and spacing.

use std::collections::HashSet;

use super::{Mapped, numerals};
use crate::text::fold;

pub struct Haystack {
    folded: String,
    /// Without white space, and mapped to `folded`.
    squeezed: Mapped,
    /// The numbers that it spells out. Not "one" and 两, which mostly count nothing.
    spelled: HashSet<u64>,
}

impl Haystack {
    pub fn new(text: &str) -> Self {
        let (folded, mut squeezed) = (fold(&numerals::ungrouped(text)), Mapped::default());
        for (at, c) in folded.char_indices().filter(|(_, c)| !c.is_whitespace()) {
            squeezed.push(c, at..at + c.len_utf8());
        }
        let in_words = numerals::amounts(&folded).filter(|(span, _)| !folded[span.clone()].contains(char::is_numeric));
        Self { spelled: in_words.map(|(_, amount)| amount).filter(|amount| *amount > 2).collect(), folded, squeezed }
    }

    /// Whether the value stands in the text as a whole: `2021` is not in `12021`, nor `250` in `1,250`.
    pub fn has(&self, value: &str) -> bool {
        let value: String = fold(&numerals::ungrouped(value)).split_whitespace().collect();
        let (Some(first), Some(last)) = (value.chars().next(), value.chars().next_back()) else { return false };
        let continues = |inner: char, outer: Option<char>| {
            outer.is_some_and(|outer| {
                (inner.is_ascii_digit() && outer.is_ascii_digit())
                    || (inner.is_ascii_alphabetic() && outer.is_ascii_alphabetic())
            })
        };
        // Matches may overlap, as those of `11` do in `1 11`.
        let find = |from: usize| Some(from + self.squeezed[from..].find(&value)?);
        let mut spans = std::iter::successors(find(0), |at| find(at + first.len_utf8()))
            .map(|at| self.squeezed.origin(at..at + value.len()));
        value.parse().is_ok_and(|number: u64| self.spelled.contains(&number))
            || spans.any(|span| {
                !continues(first, self.folded[..span.start].chars().next_back())
                    && !continues(last, self.folded[span.end..].chars().next())
            })
    }
}
