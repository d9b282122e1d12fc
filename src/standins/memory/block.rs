//! Chooses the cards that go into the system prompt, within the budget.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use itertools::Itertools;
use serde_json::json;

use super::card::{Card, DAY, Kind, Moment};
use crate::standins::units;

/// What the plugin's own preamble and code fence take. Ours is worded differently, and charged the same.
pub(super) const FRAME_UNITS: usize = 328;
const RECENT_CARDS: usize = 5;

/// The plugin's settings that shape the block.
#[derive(Clone, Copy)]
pub struct Budget {
    pub max_chars: usize,
    pub recent_days: u16,
}

impl Budget {
    pub const DEFAULT: Self = Self { max_chars: 2000, recent_days: 14 };
    pub const MAX_CHARS: RangeInclusive<usize> = 200..=20_000;
    pub const RECENT_DAYS: RangeInclusive<u16> = 0..=90;

    /// The cards that try for a place, in order: pins, then the `ranked` matches, then recent events.
    pub fn offer<'c>(self, cards: &'c [Card], ranked: &[&'c Card], now: Moment) -> Vec<&'c Card> {
        let pins = cards.iter().filter(|card| card.pinned);
        let pins = pins.sorted_by_key(|&card| (card.kind.pin_priority(), card.newest_first()));
        let since = Moment(now.0 - i64::from(self.recent_days) * DAY);
        let recent = cards
            .iter()
            .filter(|card| self.recent_days > 0 && !card.pinned && card.kind.is_event() && card.updated_at >= since)
            .sorted_by_key(|&card| card.newest_first())
            .take(RECENT_CARDS);
        pins.chain(ranked.iter().copied()).chain(recent).unique_by(|&card| &card.id).collect()
    }

    /// Keeps each offered card that still fits. One that does not is skipped whole, and later ones are still tried.
    pub fn fill<'c>(self, offered: &[&'c Card]) -> Block<'c> {
        let mut block = Block { cards: Vec::new(), groups: BTreeMap::new() };
        let mut used = FRAME_UNITS + "{}".len();
        for &card in offered {
            let entry = entry(card);
            let punctuation = if block.groups.contains_key(&card.kind) {
                ",".len()
            } else {
                usize::from(!block.groups.is_empty()) + card.kind.group().len() + r#""":[]"#.len()
            };
            let cost = punctuation + units(&entry);
            if used + cost <= self.max_chars {
                used += cost;
                block.cards.push(card);
                block.groups.entry(card.kind).or_default().push(entry);
            }
        }
        block
    }
}

/// The cards that the model gets to see.
pub struct Block<'c> {
    pub cards: Vec<&'c Card>,
    groups: BTreeMap<Kind, Vec<String>>,
}

impl Block<'_> {
    pub(super) fn render(&self, preamble: &str) -> String {
        let groups = self.groups.iter().map(|(kind, entries)| format!(r#""{}":[{}]"#, kind.group(), entries.join(",")));
        format!("{preamble}\n```json\n{{{}}}\n```", groups.format(","))
    }
}

/// A card as compact JSON in which nothing can close the code fence or look like markup.
fn entry(card: &Card) -> String {
    let date = card.updated_at.date().to_string();
    let mut escaped = String::new();
    for c in json!({ "id": card.id, "date": date, "text": card.text, "source": card.source }).to_string().chars() {
        match c {
            '<' | '>' | '&' | '`' | '\u{2028}' | '\u{2029}' => escaped.push_str(&format!("\\u{:04x}", u32::from(c))),
            _ => escaped.push(c),
        }
    }
    escaped
}
