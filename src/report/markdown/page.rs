//! The parts that a page of Markdown is written in.

use std::io::{self, Write};
use std::sync::LazyLock;

use regex::Regex;

use crate::report::figures::left_out;
use crate::report::table::grouped;
use crate::report::translations::Translations;
use crate::score::Remark;
use crate::text::{Language, Message, excerpt};

/// A page in one language.
pub struct Page<'a> {
    pub language: Language,
    pub words: &'a Translations<'a>,
    pub out: &'a mut dyn Write,
}

impl Page<'_> {
    pub fn say<T>(&self, english: T, chinese: T) -> T {
        match self.language {
            Language::En => english,
            Language::Zh => chinese,
        }
    }

    /// A reason, a task or a remark, as Markdown.
    pub fn sentence(&self, english: &str) -> String {
        text(self.words.get(english))
    }

    pub fn and_more(&self, count: usize, shown: usize) -> Option<String> {
        let more = left_out(count, shown)?;
        Some(self.say(format!("and {more} more"), format!("另有 {more} 项")))
    }
}

pub fn remarks(remarks: &[Remark], lead: &str, language: Language) -> Vec<String> {
    let line = |(cases, said): (String, &Message)| {
        let subject = if cases.is_empty() { cases } else { format!("{}: ", text(&cases)) };
        format!("{subject}{lead}{}", text(said.in_language(language)))
    };
    grouped(remarks).map(line).collect()
}

/// With the blank line that ends it. The lines must be Markdown already.
pub fn list(out: &mut dyn Write, lines: &[String]) -> io::Result<()> {
    lines.iter().try_for_each(|line| writeln!(out, "- {line}"))?;
    if lines.is_empty() { Ok(()) } else { writeln!(out) }
}

/// The cells must be Markdown already: see [`text`].
pub fn table<R: AsRef<[String]>>(
    out: &mut dyn Write,
    headings: &[&str],
    rows: impl IntoIterator<Item = R>,
) -> io::Result<()> {
    writeln!(out, "| {} |\n|{}", headings.join(" | "), " --- |".repeat(headings.len()))?;
    rows.into_iter().try_for_each(|row| writeln!(out, "| {} |", row.as_ref().join(" | ")))
}

/// Somebody else's words on one line of Markdown that shows them as they are. What a forge would turn into a link or a
/// mention becomes code.
pub fn text(words: &str) -> String {
    static CODE: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"`[^`|]+`|[A-Za-z0-9._+-]*(?:://|(?i:www)\.|@|#[0-9])[!-~&&[^`|]]*").ok());
    let line = excerpt(words, 400);
    let (mut shown, mut done) = (String::new(), 0);
    for code in CODE.iter().flat_map(|code| code.find_iter(&line)) {
        escape(&line[done..code.start()], &mut shown);
        shown.extend(["`", code.as_str().trim_matches('`'), "`"]);
        done = code.end();
    }
    escape(&line[done..], &mut shown);
    shown
}

fn escape(plain: &str, shown: &mut String) {
    for c in plain.chars() {
        match c {
            '<' => shown.push_str("&lt;"),
            '>' => shown.push_str("&gt;"),
            '&' => shown.push_str("&amp;"),
            '`' => shown.push_str("&#96;"),
            '\\' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' => shown.extend(['\\', c]),
            _ => shown.push(c),
        }
    }
}
