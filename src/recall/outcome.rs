//! Whether a scenario passed at each level, and why not.

use std::fmt;

use serde::Serialize;

use super::Retrieved;
use super::scenario::Scenario;
use crate::score::Verdict;
use crate::standins::memory::{Card, Query};

const TOP: usize = 4;

/// Which list of cards is judged.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// The first four of the ranking.
    Top4,
    /// What goes into the system prompt.
    Context,
}

impl Level {
    pub const BOTH: [Self; 2] = [Self::Top4, Self::Context];
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Top4 { "top-4" } else { "context" })
    }
}

#[derive(Serialize)]
pub struct Outcome {
    pub bucket: String,
    pub name: String,
    pub query: String,
    pub top4: Verdict,
    pub context: Verdict,
    pub top4_ids: Vec<String>,
    pub context_ids: Vec<String>,
    pub misses: Vec<Miss>,
}

/// A wanted card that did not come back, or one to avoid that did.
#[derive(Serialize)]
pub struct Miss {
    pub level: Level,
    pub card: String,
    #[serde(flatten)]
    pub reason: Reason,
}

#[derive(Serialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub enum Reason {
    NoSharedTerm,
    NotRetrieved,
    CrowdedOutByPins { rank: usize },
    Outranked { rank: usize },
    OverBudget,
    Pinned,
    SharedTerms { terms: Vec<String> },
    Recent,
    Retrieved,
}

impl fmt::Display for Miss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let card = &self.card;
        match &self.reason {
            Reason::NoSharedTerm => write!(f, "`{card}` is missing: no shared term"),
            Reason::NotRetrieved => write!(f, "`{card}` is missing: the retriever did not return it"),
            Reason::CrowdedOutByPins { rank } => write!(f, "`{card}` is missing: crowded out by pins, to rank {rank}"),
            Reason::Outranked { rank } => write!(f, "`{card}` is missing: outranked by other matches, to rank {rank}"),
            Reason::OverBudget => write!(f, "`{card}` is missing: over budget"),
            Reason::Pinned => write!(f, "`{card}` came back: it is pinned"),
            Reason::SharedTerms { terms } => write!(f, "`{card}` came back: it shares {}", terms.join(", ")),
            Reason::Recent => write!(f, "`{card}` came back: it is recent"),
            Reason::Retrieved => write!(f, "`{card}` came back: the retriever returned it"),
        }
    }
}

impl Outcome {
    /// `lexical` is the query as the built-in retriever read it. Of another retriever's reasons we know less.
    pub(super) fn judge(scenario: &Scenario, retrieved: &Retrieved<'_>, lexical: Option<&Query>) -> Self {
        let top4 = &retrieved.ranked[..retrieved.ranked.len().min(TOP)];
        let mut misses = Vec::new();
        for (level, cards) in [(Level::Top4, top4), (Level::Context, retrieved.context.as_slice())] {
            for id in scenario.want.iter().filter(|id| rank_of(id, cards).is_none()) {
                let unmatched = if lexical.is_some() { Reason::NoSharedTerm } else { Reason::NotRetrieved };
                let reason = why_cut(id, level, retrieved).unwrap_or(unmatched);
                misses.push(Miss { level, card: id.value.clone(), reason });
            }
            for card in cards.iter().filter(|card| scenario.avoid.iter().any(|id| id.value == card.id)) {
                misses.push(Miss { level, card: card.id.clone(), reason: why_back(card, retrieved, lexical) });
            }
        }
        let verdict = |level| if misses.iter().any(|miss| miss.level == level) { Verdict::Fail } else { Verdict::Pass };
        let ids = |cards: &[&Card]| cards.iter().map(|card| card.id.clone()).collect();
        Self {
            bucket: scenario.bucket.clone(),
            name: scenario.name.value.clone(),
            query: scenario.query.clone(),
            top4: verdict(Level::Top4),
            context: verdict(Level::Context),
            top4_ids: ids(top4),
            context_ids: ids(&retrieved.context),
            misses,
        }
    }

    pub fn verdict(&self, level: Level) -> Verdict {
        if level == Level::Top4 { self.top4 } else { self.context }
    }

    /// The misses at one level, on one line.
    pub fn reasons(&self, level: Level) -> String {
        self.misses.iter().filter(|miss| miss.level == level).map(Miss::to_string).collect::<Vec<_>>().join("; ")
    }
}

fn rank_of(id: &str, cards: &[&Card]) -> Option<usize> {
    cards.iter().position(|card| card.id == id).map(|at| at + 1)
}

/// Why a card that was a candidate did not make it. None if it was no candidate.
fn why_cut(id: &str, level: Level, retrieved: &Retrieved<'_>) -> Option<Reason> {
    if level == Level::Context {
        return rank_of(id, &retrieved.offered).map(|_| Reason::OverBudget);
    }
    let rank = rank_of(id, &retrieved.ranked)?;
    let unpinned_ahead = retrieved.ranked[..rank - 1].iter().filter(|card| !card.pinned).count();
    Some(if unpinned_ahead < TOP { Reason::CrowdedOutByPins { rank } } else { Reason::Outranked { rank } })
}

fn why_back(card: &Card, retrieved: &Retrieved<'_>, lexical: Option<&Query>) -> Reason {
    let is_in = |cards| rank_of(&card.id, cards).is_some();
    match lexical {
        _ if card.pinned => Reason::Pinned,
        _ if !is_in(&retrieved.ranked) && is_in(&retrieved.offered) => Reason::Recent,
        Some(query) => Reason::SharedTerms { terms: query.shared_terms(card).into_iter().map(str::to_owned).collect() },
        None => Reason::Retrieved,
    }
}
