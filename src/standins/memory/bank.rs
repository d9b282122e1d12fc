//! The cards that all sessions share, and the four tools' work on them.

use std::collections::HashSet;

use itertools::Itertools;
use serde_json::{Value, json};

use super::card::{Card, Kind, MOST_CARDS, Moment, START};
use crate::text;
use crate::trace::ToolResult;

const SHORT_ID: usize = 8;
const SHORTEST_PREFIX: usize = 4;
const LISTED: usize = 100;

/// A change that has passed the quote check. A `usize` is a card's place in the bank.
pub enum Write<'a> {
    Remember { kind: Kind, text: &'a str, source: &'a str, key: Option<&'a str>, pinned: Option<bool> },
    Revise { at: usize, text: &'a str, source: &'a str },
    Forget { at: usize },
}

/// Why a call changed nothing.
pub enum Rejection {
    /// The call fails.
    Failed(String),
    /// The call answers `ok: false`, which is no error to the host.
    Refused(String),
}

impl From<Rejection> for ToolResult {
    fn from(rejection: Rejection) -> Self {
        match rejection {
            Rejection::Failed(message) => Self::error(None, message),
            Rejection::Refused(message) => Self::ok(&message).with_value(json!({ "ok": false, "message": message })),
        }
    }
}

#[derive(Default)]
pub struct Bank {
    cards: Vec<Card>,
    seeded: HashSet<String>,
    /// Drives the ids, so that a card's id depends only on how many were made before it.
    made: usize,
    /// Drives the clock, at a second for each write.
    writes: i64,
}

impl Bank {
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    pub fn now(&self) -> Moment {
        Moment(START + self.writes)
    }

    /// A suite's own `setup` comes again with every case, and must not bring back what has been forgotten since.
    pub fn seed(&mut self, cards: Vec<Card>) {
        self.cards.extend(cards.into_iter().filter(|card| self.seeded.insert(card.id.clone())));
    }

    /// The place of the one card that a full id or a prefix names.
    pub fn find(&self, id: &str) -> Result<usize, Rejection> {
        let prefix = id.strip_prefix('#').unwrap_or(id);
        let named = |card: &Card| prefix.len() >= SHORTEST_PREFIX && card.id.starts_with(prefix);
        match self.cards.iter().positions(named).at_most_one() {
            Ok(Some(at)) => Ok(at),
            Ok(None) => Err(Rejection::Refused(format!("找不到编号是 {id} 的记忆。可以先用 fish_list 查看编号。"))),
            Err(_) => Err(Rejection::Refused(format!("编号 {id} 对应不止一条记忆，请多给几位。"))),
        }
    }

    pub fn apply(&mut self, write: Write<'_>) -> Result<ToolResult, Rejection> {
        let now = Moment(self.now().0 + 1);
        let (message, id) = match write {
            Write::Remember { kind, text, source, key, pinned } => {
                let same = |card: &Card| key.is_some() && card.kind == kind && card.key.as_deref() == key;
                let at = self.cards.iter().position(same);
                let (id, created_at) = match at {
                    Some(at) => (self.cards[at].id.clone(), self.cards[at].created_at),
                    None => (uuid("", &format!("made {}", self.made)), now),
                };
                let message = format!("记下了（#{}，{}）：{text}", shortened(&id, SHORT_ID), kind.label());
                let card = Card {
                    id: id.clone(),
                    kind,
                    text: text.to_owned(),
                    source: source.to_owned(),
                    key: key.map(str::to_owned),
                    pinned: pinned.unwrap_or(!kind.is_event()),
                    created_at,
                    updated_at: now,
                };
                self.store(at, card)?;
                (message, id)
            }
            Write::Revise { at, text, source } => {
                let old = self.cards[at].clone();
                let id = old.id.clone();
                self.store(
                    Some(at),
                    Card { text: text.to_owned(), source: source.to_owned(), updated_at: now, ..old },
                )?;
                (format!("改好了（#{}）：{text}", shortened(&id, SHORT_ID)), id)
            }
            Write::Forget { at } => {
                let card = self.cards.remove(at);
                (format!("已经忘掉了：{}", card.text), card.id)
            }
        };
        self.writes += 1;
        Ok(ToolResult::ok(&message).with_value(json!({ "ok": true, "message": message, "id": id })))
    }

    fn store(&mut self, at: Option<usize>, card: Card) -> Result<(), Rejection> {
        if let Some((field, most)) = card.overlong_field() {
            return Err(Rejection::Failed(format!("{field} 不能超过 {most} 个字符")));
        }
        match at {
            Some(at) => self.cards[at] = card,
            None if self.cards.len() >= MOST_CARDS => {
                return Err(Rejection::Failed(format!("记忆已满，最多 {MOST_CARDS} 条")));
            }
            None => {
                self.cards.push(card);
                self.made += 1;
            }
        }
        Ok(())
    }

    pub fn list(&self) -> ToolResult {
        let shown = self.cards.iter().sorted_by_key(|&card| card.newest_first()).take(LISTED);
        let (mut lines, memories): (Vec<String>, Vec<Value>) = shown
            .map(|card| {
                let (id, date) = (self.unique_prefix(card), card.updated_at.date().to_string());
                let pin = if card.pinned { "·置顶" } else { "" };
                let line = format!("#{id} [{}{pin}] {}（{date}）", card.kind.label(), card.text);
                (line, json!({ "id": id, "kind": card.kind, "text": card.text, "pinned": card.pinned, "date": date }))
            })
            .unzip();
        let total = self.cards.len();
        lines.insert(0, if total == 0 { "还没有任何记忆。".to_owned() } else { format!("共 {total} 条记忆：") });
        if total > LISTED {
            lines.push(format!("另有 {} 条较早的记忆没有列出。", total - LISTED));
        }
        let message = lines.join("\n");
        ToolResult::ok(&message).with_value(json!({ "ok": true, "message": message, "memories": memories }))
    }

    fn unique_prefix<'c>(&self, card: &'c Card) -> &'c str {
        let names_one = |prefix: &&str| self.cards.iter().filter(|other| other.id.starts_with(prefix)).count() == 1;
        (SHORT_ID..card.id.len()).map(|length| shortened(&card.id, length)).find(names_one).unwrap_or(&card.id)
    }
}

fn shortened(id: &str, length: usize) -> &str {
    id.get(..length).unwrap_or(id)
}

/// A version 4 UUID that begins with `start` and depends on nothing but the arguments.
pub fn uuid(start: &str, seed: &str) -> String {
    let random = text::digest(seed) + &text::digest(format!("{seed} again"));
    let mut digits = start.chars().chain(random.chars());
    let shape = "xxxxxxxx-xxxx-4xxx-9xxx-xxxxxxxxxxxx".chars();
    shape.map(|c| if c == 'x' { digits.next().unwrap_or('0') } else { c }).collect()
}
