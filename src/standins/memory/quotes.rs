//! What the user has typed lately in one session: the only evidence that a write can rest on.

use std::collections::VecDeque;
use std::sync::LazyLock;

use regex::Regex;

use crate::standins::units;
use crate::text;

const WINDOW: usize = 6;
const SHORTEST_QUOTE: usize = 2;

static IGNORED: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[\p{P}\p{S}\s\u{feff}]+").expect("a valid literal"));

#[derive(Default)]
pub struct Heard(VecDeque<String>);

impl Heard {
    pub fn push(&mut self, message: &str) {
        if !message.trim().is_empty() {
            self.0.push_front(message.to_owned());
            self.0.truncate(WINDOW);
        }
    }

    pub fn latest(&self) -> &str {
        self.0.front().map_or("", String::as_str)
    }

    /// Whether the quote is an unbroken part of one message.
    pub fn verifies(&self, quote: &str) -> bool {
        let quote = normalised(quote);
        units(&quote) >= SHORTEST_QUOTE && self.0.iter().any(|message| normalised(message).contains(&quote))
    }
}

fn normalised(text: &str) -> String {
    IGNORED.replace_all(&text::fold(text), "").into_owned()
}
