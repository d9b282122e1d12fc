//! A case's `setup`: the plugin's settings, under the plugin's names, and cards from earlier days.

use serde::Deserialize;
use serde_json::Value;

use super::bank::uuid;
use super::block::Budget;
use super::card::{Card, DAY, Kind, MOST_CARDS, Moment, START};
use crate::error::{Error, Result};
use crate::tools::read_setup;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Setup {
    pub enabled: bool,
    pub require_quote: bool,
    /// The archive cannot be read.
    pub damaged: bool,
    max_chars: usize,
    recent_days: u16,
    cards: Vec<Seed>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Seed {
    /// The first digits of the card's UUID.
    #[serde(default)]
    id: String,
    kind: Kind,
    text: String,
    source: Option<String>,
    key: Option<String>,
    pinned: Option<bool>,
    #[serde(default)]
    days_ago: u16,
    /// That many cards, each with its number in place of `{n}`.
    copies: Option<usize>,
}

impl Default for Setup {
    fn default() -> Self {
        let Budget { max_chars, recent_days } = Budget::DEFAULT;
        Self { enabled: true, require_quote: true, damaged: false, max_chars, recent_days, cards: Vec::new() }
    }
}

impl Setup {
    pub fn read(setup: &Value) -> Result<Self> {
        let setup: Self = read_setup(setup)?;
        if !Budget::MAX_CHARS.contains(&setup.max_chars) {
            return Err(Error::new("in `setup`, `maxChars` must be from 200 to 20000"));
        }
        if !Budget::RECENT_DAYS.contains(&setup.recent_days) {
            return Err(Error::new("in `setup`, `recentDays` must be from 0 to 90"));
        }
        if setup.cards.iter().map(|seed| seed.copies.unwrap_or(1)).fold(0, usize::saturating_add) > MOST_CARDS {
            return Err(Error::new(format!(
                "in `setup`, there are more than the {MOST_CARDS} cards that a bank holds"
            )));
        }
        Ok(setup)
    }

    pub fn budget(&self) -> Budget {
        Budget { max_chars: self.max_chars, recent_days: self.recent_days }
    }

    /// The cards, each the same whenever the same `setup` is read. Of two from one day, the later listed is newer.
    pub fn cards(&self) -> Result<Vec<Card>> {
        let copies = self.cards.iter().flat_map(|seed| (1..=seed.copies.unwrap_or(1)).map(move |copy| (seed, copy)));
        copies.zip(0..).map(|((seed, copy), position)| seed.card(copy, position)).collect()
    }
}

impl Seed {
    fn card(&self, copy: usize, position: i64) -> Result<Card> {
        if self.id.len() > 8 || !self.id.chars().all(|c| matches!(c, '0'..='9' | 'a'..='f')) {
            return Err(Error::new(format!("in `setup`, `{}` cannot be the start of a card's UUID", self.id))
                .help("give up to 8 lower-case hexadecimal digits, or leave `id` out"));
        }
        let numbered = |text: &String| text.replace("{n}", &copy.to_string());
        let text = numbered(&self.text);
        let written = Moment(START - i64::from(self.days_ago) * DAY - MOST_CARDS as i64 + position);
        let card = Card {
            id: uuid(&self.id, &format!("{position} {text}")),
            kind: self.kind,
            source: numbered(self.source.as_ref().unwrap_or(&self.text)),
            text,
            key: self.key.as_ref().map(numbered),
            pinned: self.pinned.unwrap_or(!self.kind.is_event()),
            created_at: written,
            updated_at: written,
        };
        match card.overlong_field() {
            Some((field, most)) => Err(Error::new(format!("in `setup`, a card's `{field}` is longer than {most}"))),
            None => Ok(card),
        }
    }
}
