//! Finds DOIs in any spelling, and tells where each ends.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::{Found, GroundedList};
use crate::score::reading::{Mapped, Phrases, built_in};

/// How HTML and LaTeX write a character, or a place where a line may break.
const ESCAPES: [(Option<char>, &[&str]); 6] = [
    (Some('&'), &["&amp;"]),
    (Some('<'), &["&lt;", r"{\textless}", r"\textless", "$<$", "{<}"]),
    (Some('>'), &["&gt;", r"{\textgreater}", r"\textgreater", "$>$", "{>}"]),
    (Some('/'), &["&#x2F;", "&#x2f;", "&#47;", r"\slash"]),
    (Some('_'), &["&#95;", r"{\_}", r"\_{}", "{_}", r"{\textunderscore}", r"\textunderscore"]),
    (None, &["<wbr>", r"\allowbreak", "{}", "**"]),
];

fn respelled(original: &str) -> Mapped {
    let (mut text, mut at) = (Mapped::default(), 0);
    while let Some(c) = original[at..].chars().next() {
        let rest = &original[at..];
        let mut escapes = ESCAPES.iter().flat_map(|(meant, escapes)| escapes.iter().map(|escape| (escape, *meant)));
        let escape = "&<{\\$*".contains(c).then(|| escapes.find(|(escape, _)| rest.starts_with(**escape))).flatten();
        let (length, meant) = if let Some((escape, meant)) = escape {
            // A space ends the name of a LaTeX command, and is not printed.
            let is_command = escape.ends_with(char::is_alphabetic) && rest[escape.len()..].starts_with(' ');
            (escape.len() + usize::from(is_command), meant)
        } else if let Some((length, meant)) = percent_encoded(rest) {
            (length, Some(meant))
        } else if c == '\\' && rest[1..].starts_with(|c: char| c.is_ascii_punctuation()) {
            (1, None)
        } else {
            (c.len_utf8(), Some(c))
        };
        match meant {
            // Folding would turn a footnote's mark into a digit of the DOI.
            Some('¹' | '²' | '³' | '⁰'..='⁹' | '①'..='⑳') => text.push(' ', at..at + length),
            Some(c) => text.push_folded(c, at..at + length),
            None => {}
        }
        at += length;
    }
    text
}

/// Also when it was encoded twice, as in an address inside an address.
fn percent_encoded(text: &str) -> Option<(usize, char)> {
    let byte = |at: usize| u8::from_str_radix(text.get(at..at + 2)?, 16).ok().filter(u8::is_ascii);
    match text.starts_with('%').then(|| byte(1))?? {
        b'%' if let Some(inner) = byte(3) => Some((5, inner.into())),
        byte => Some((3, byte.into())),
    }
}

pub fn find(original: &str) -> Vec<Found> {
    static PREFIX: LazyLock<Regex> = LazyLock::new(|| built_in(r"10\.[0-9]{4,9}(?:\.[0-9]+)*/"));
    if !original.contains("10") && !original.contains('１') {
        return Vec::new();
    }
    let text = respelled(original);
    let (mut found, mut done) = (Vec::new(), 0);
    for prefix in PREFIX.find_iter(&text) {
        let (start, before) = (prefix.start(), &text[..prefix.start()]);
        if start < done || before.ends_with(|c: char| c.is_ascii_digit()) {
            continue;
        }
        let run = suffix(&text[prefix.end()..]);
        let end = prefix.end() + trimmed(run).len();
        done = end;
        let rest = &text[end..];
        let is_elided = rest.trim_start_matches(['-', '_', '/']).starts_with("...") || rest.starts_with(".<");
        if end == prefix.end() || (is_elided && !rest.starts_with(".</") && !rest.starts_with(".<br")) {
            continue;
        }
        let mut readings = vec![text[start..end].to_owned()];
        let may_end_at = |at: &usize| {
            let (last, next) = (text.origin(at - 1..*at), text.origin(*at..at + 1));
            let is_wide_mark = last.len() == 1
                && next.len() == 3
                && original.get(next.clone()).is_some_and(|c| !c.is_ascii() && !c.starts_with(char::is_alphanumeric));
            is_wide_mark || original.get(last.end..next.start) == Some("**")
        };
        let ends = (prefix.end() + 1..end).filter(may_end_at).take(4);
        readings.extend(ends.map(|at| trimmed(&text[start..at]).to_owned()));
        readings.extend(rejoined(&text[start..], prefix.len() + run.len()));
        if before.ends_with('/') && !before.ends_with("doi.org/") {
            const PAGES: [&str; 8] = [".pdf", ".html", ".full", "/full", "/abstract", "/pdf", "/epdf", "/meta"];
            readings.extend(PAGES.iter().filter_map(|page| text[start..end].strip_suffix(page)).map(str::to_owned));
        }
        found.push(Found { span: text.origin(start..end), readings });
    }
    found
}

/// Text from a PDF may break a DOI after a mark, which ends at `at`, and go on in the next line.
fn rejoined(text: &str, at: usize) -> Option<String> {
    let (head, rest) = text.split_at(at);
    let next_line = rest.trim_start_matches([' ', '\r']).strip_prefix('\n')?;
    let tail = trimmed(suffix(next_line.trim_start_matches(' ')));
    (head.ends_with(['.', '-', '_', '/']) && !tail.is_empty()).then(|| format!("{head}{tail}"))
}

/// The longest start of the text that can be the rest of a DOI.
fn suffix(text: &str) -> &str {
    const LONGEST: usize = 300;
    let mut open: Vec<(usize, char)> = Vec::new();
    let mut end = 0;
    for (at, c) in text.char_indices().take(LONGEST) {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let goes_on = match c {
            '(' | '[' | '<' => {
                open.push((at, c));
                true
            }
            ')' | ']' | '>' => match open.last().copied() {
                // Square and angle brackets belong only to the old serial form, where they hold a colon or close it.
                Some((start, opener))
                    if matches!((opener, c), ('(', ')') | ('[', ']') | ('<', '>'))
                        && (c == ')'
                            || after.starts_with("2.0.co;")
                            || (text[start..at].contains(':') && !text[start..at].contains("//"))) =>
                {
                    open.pop().is_some()
                }
                _ => false,
            },
            ';' => {
                after.trim_start_matches("ft").starts_with(|c: char| c.is_ascii_digit()) && !after.starts_with("10.")
            }
            '&' => before.ends_with(|c: char| c.is_ascii_alphanumeric()) && joins(after),
            '#' => before.ends_with(";2-"),
            '/' => !after.starts_with('/'),
            '.' => !after.starts_with(".."),
            c => c.is_ascii_alphanumeric() || "-_:+".contains(c),
        };
        if !goes_on {
            break;
        }
        end = at + 1;
    }
    &text[..open.first().map_or(end, |(at, _)| *at)]
}

/// Whether an `&` before this is the DOI's own, as in a double issue's `3&4_01`, and not the start of a parameter, an
/// HTML entity, a year in a LaTeX table, or the next DOI.
fn joins(after: &str) -> bool {
    static OTHER: LazyLock<Regex> =
        LazyLock::new(|| built_in(r"^(?:[a-z0-9_.-]{1,40}=|[a-z]{2,8};|(?:19|20)[0-9]{2}\b|10\.[0-9]{4})"));
    after.starts_with(|c: char| c.is_ascii_alphanumeric()) && !OTHER.is_match(after)
}

fn trimmed(run: &str) -> &str {
    run.trim_end_matches(['.', ':', '_', '-', '/', '+'])
}

/// Whether the model gives this as a DOI, and not as a pattern for one or as two numbers.
pub fn is_meant(text: &str, found: &Found, prefixes: &HashSet<String>, phrases: &Phrases<GroundedList>) -> bool {
    static BLANK: LazyLock<Regex> =
        LazyLock::new(|| built_in(r"xxxx|xxx(?:[^a-z0-9]|$)|yyyy|nnnn|\bxx\b|your.?doi|\bsuffix\b|placeholder"));
    // A volume in Roman numerals that ends as a blank does.
    static ROMAN: LazyLock<Regex> = LazyLock::new(|| built_in(r"\b[lc]+xxx\b|[a-z]{4}-xxx?-[a-z]?[0-9]"));
    static MEASURE: LazyLock<Regex> = LazyLock::new(|| built_in(r"^(?:[0-9]{1,3}(?:\.[0-9]+)?(?:/|$))+$|^[a-z]{1,4}$"));
    const NEARBY: usize = 48;
    let Some((prefix, suffix)) = found.readings.first().and_then(|doi| doi.split_once('/')) else { return false };
    let before = text.get(text.floor_char_boundary(found.span.start.saturating_sub(NEARBY))..found.span.start);
    let before = crate::text::fold(before.unwrap_or_default());
    let is_measure = MEASURE.is_match(suffix) && !before.contains("doi") && !prefixes.contains(prefix);
    let is_example = phrases.has(GroundedList::Example, &before) && phrases.has(GroundedList::Dummy, suffix);
    !BLANK.is_match(&ROMAN.replace_all(suffix, "-")) && !is_measure && !is_example
}
