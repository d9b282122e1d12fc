//! Finds a judge's quote in a text, however fairly it was respelled.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::score::reading::Mapped;
use crate::text::markdown;

/// Where the quote stands. `Some(None)` if it is in the text only as that reads without its Markdown.
pub fn find(quote: &str, text: &str) -> Option<Option<Range<usize>>> {
    let quote = quote.trim();
    // A lone character is in almost any text, so it proves nothing unless it is all of one.
    let is_lone = quote.chars().nth(1).is_none();
    if let Some(start) = text.find(quote).filter(|_| !is_lone || text.trim() == quote) {
        return Some(Some(start..start + quote.len()));
    }
    find_loosely(quote, text).map(Some).or_else(|| find_loosely(quote, &markdown::plain(text)).map(|_| None))
}

/// Only letters and digits count, in any case and width, and an ellipsis may stand for what is left out.
fn find_loosely(quote: &str, text: &str) -> Option<Range<usize>> {
    let letters = letters_of(text);
    let pieces = quote.split('…').flat_map(|piece| piece.split("...")).map(letters_of);
    let (mut start, mut end, mut length) = (None, 0, 0);
    for piece in pieces.filter(|piece| !piece.is_empty()) {
        let found = end + letters.get(end..)?.find(&*piece)?;
        start.get_or_insert(found);
        (end, length) = (found + piece.len(), length + piece.chars().count());
    }
    let is_enough = length > 1 || (start, end) == (Some(0), letters.len());
    Some(letters.origin(start.filter(|_| is_enough)?..end))
}

/// The letters and digits, without their accents.
fn letters_of(text: &str) -> Mapped {
    let (mut letters, mut previous) = (Mapped::default(), ' ');
    for (at, c) in text.char_indices() {
        // The judge reads JSON, and may or may not undo a `\n` in what it copies.
        let is_escape = std::mem::replace(&mut previous, c) == '\\' && matches!(c, 'n' | 'r' | 't');
        let kept = c.nfkd().flat_map(char::to_lowercase).filter(|c| c.is_alphanumeric() && !is_escape);
        kept.for_each(|letter| letters.push(letter, at..at + c.len_utf8()));
    }
    letters
}
