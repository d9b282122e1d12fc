//! Makes text that somebody else wrote safe to print, and lines it up.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

fn steers_display(c: char) -> bool {
    (c.is_control() && c != '\n' && c != '\t') || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Spells out control characters and direction overrides, so that they cannot drive a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) || !text.contains(steers_display) {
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
    let (mut line, mut chars) = (String::with_capacity(text.len().min(3 * most_chars)), 0);
    for word in text.split_whitespace() {
        let space = if line.is_empty() { "" } else { " " };
        // Enough of a long word to show that it goes past the end.
        let word = &word[..word.ceil_char_boundary(4 * (most_chars + 1))];
        line.extend([space, word]);
        chars += space.len() + word.chars().count();
        if chars > most_chars {
            line = line.chars().take(most_chars).chain(['…']).collect();
            break;
        }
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
