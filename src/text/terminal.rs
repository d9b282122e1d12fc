//! Makes text that somebody else wrote safe to print, and lines it up.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

fn steers_display(c: char) -> bool {
    (c.is_control() && c != '\n' && c != '\t') || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Spells out control characters and direction overrides, so that they cannot drive a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(steers_display) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        if steers_display(c) { shown.extend(c.escape_unicode()) } else { shown.push(c) }
    }
    Cow::Owned(shown)
}

/// The start of a text, on one line and printable.
pub fn excerpt(text: &str, most_chars: usize) -> String {
    let mut words = text.split_whitespace().flat_map(|word| std::iter::once(' ').chain(word.chars())).skip(1);
    let mut line: String = words.by_ref().take(most_chars).collect();
    if words.next().is_some() {
        line.push('…');
    }
    printable(&line).into_owned()
}

/// Terminal columns: a Chinese character takes two.
pub fn width(text: &str) -> usize {
    text.width()
}

pub fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text))))
}
