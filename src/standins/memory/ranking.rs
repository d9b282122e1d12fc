//! The plugin's lexical recall, with its weaknesses: no synonyms, no stemming, and pins before relevance.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::LazyLock;

use indexmap::IndexSet;
use itertools::Itertools;
use regex::Regex;

use super::card::Card;
use crate::text;

static RUN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(\p{sc=Han}+)|[[\p{L}\p{N}_]--\p{sc=Han}]+").expect("a valid literal"));

static STOP_PAIRS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    include_str!("data/stop-pairs.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .flat_map(str::split_whitespace)
        .collect()
});

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Card,
    Query,
}

fn terms(text: &str, side: Side) -> IndexSet<String> {
    let mut terms = IndexSet::new();
    for found in RUN.captures_iter(&text::fold(text)) {
        let run = &found[0];
        if found.get(1).is_none() {
            terms.insert(run.to_owned());
            continue;
        }
        terms.extend(run.chars().tuple_windows().map(|(first, second)| String::from_iter([first, second])));
        if side == Side::Card || run.chars().count() == 1 {
            terms.extend(run.chars().map(String::from));
        }
    }
    terms
}

/// The terms of a message that take part in recall.
pub struct Query(IndexSet<String>);

impl Query {
    pub fn new(message: &str) -> Self {
        Self(terms(message, Side::Query).into_iter().filter(|term| !STOP_PAIRS.contains(term.as_str())).collect())
    }

    /// Each term that a field of the card has too, with that field's weight.
    fn hits(&self, card: &Card) -> impl Iterator<Item = (&str, usize)> {
        let fields = [(card.text.as_str(), 3), (card.key.as_deref().unwrap_or_default(), 2), (card.source.as_str(), 1)];
        fields.into_iter().flat_map(|(field, weight)| {
            let held = terms(field, Side::Card);
            self.0.iter().filter(move |term| held.contains(*term)).map(move |term| (term.as_str(), weight))
        })
    }

    fn score(&self, card: &Card) -> usize {
        self.hits(card).map(|(_, weight)| weight).sum()
    }

    pub fn shared_terms(&self, card: &Card) -> Vec<&str> {
        self.hits(card).map(|(term, _)| term).unique().collect()
    }

    /// Every pinned card and every card that shares a term, best first.
    pub fn rank<'c>(&self, cards: &'c [Card]) -> Vec<&'c Card> {
        cards
            .iter()
            .map(|card| (self.score(card), card))
            .filter(|(score, card)| card.pinned || *score > 0)
            .sorted_by_key(|&(score, card)| (!card.pinned, Reverse(score), card.newest_first()))
            .map(|(_, card)| card)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::card::{Kind, Moment};
    use super::*;

    fn score(query: &str, text: &str, key: Option<&str>, source: &str) -> usize {
        Query::new(query).score(&Card {
            id: String::new(),
            kind: Kind::Episode,
            text: text.into(),
            source: source.into(),
            key: key.map(Into::into),
            pinned: false,
            created_at: Moment(0),
            updated_at: Moment(0),
        })
    }

    #[test]
    fn a_term_counts_once_in_each_field() {
        assert_eq!(score("山顶的日出呢", "去山顶看日出", None, "去山顶看日出"), 8);
        assert_eq!(score("日出日出", "日出，又是日出", None, "无关"), 3);
        assert_eq!(score("日出", "无关", Some("日出"), "无关"), 2);
        assert_eq!(score("日出", "无关", None, "日出"), 1);
    }

    #[test]
    fn a_query_gives_single_characters_only_from_runs_of_one() {
        assert_eq!(score("猫？", "橘猫", None, ""), 3);
        assert_eq!(score("喂猫", "橘猫", None, ""), 0);
        assert_eq!(score("a猫b", "橘猫", None, ""), 3);
    }

    #[test]
    fn other_scripts_match_by_whole_words() {
        assert_eq!(score("ＴＨＥ end", "over the hill", None, ""), 3);
        assert_eq!(score("hills", "over the hill", None, ""), 0);
        assert_eq!(score("snake", "snake_case", None, ""), 0);
        assert_eq!(score("ラーメン", "吃ラーメン了", None, ""), 3);
    }

    #[test]
    fn a_stop_pair_is_dropped_but_not_the_pairs_that_overlap_it() {
        assert_eq!(STOP_PAIRS.len(), 62);
        assert_eq!(score("我们", "我们去过", None, ""), 0);
        assert_eq!(score("我们去", "我们去过", None, ""), 3);
    }
}
