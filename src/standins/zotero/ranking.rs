//! Ranks passages against a query with BM25.

use itertools::Itertools;

use crate::text::{fold, is_cjk};

/// Words without a plural `s`, and pairs of characters where a script has no spaces.
pub fn terms(text: &str) -> Vec<String> {
    let folded = fold(text);
    let mut terms = Vec::new();
    for ((is_word, is_unspaced), run) in &folded.chars().chunk_by(|&c| (c.is_alphanumeric(), is_cjk(c))) {
        let run = run.collect_vec();
        match (is_word, is_unspaced, run.as_slice()) {
            (false, ..) => {}
            (_, true, [_, _, ..]) => terms.extend(run.windows(2).map(String::from_iter)),
            (_, false, [stem @ .., 's']) if stem.len() > 2 => terms.push(String::from_iter(stem)),
            (_, _, word) => terms.push(String::from_iter(word)),
        }
    }
    terms
}

/// The share of the wanted text's terms that the other text has, from 0 to 1.
pub fn share_found(wanted: &str, text: &str) -> f64 {
    let (wanted, present) = (terms(wanted), terms(text));
    wanted.iter().filter(|term| present.contains(term)).count() as f64 / wanted.len().max(1) as f64
}

/// The places and scores of the passages that match, best first.
pub fn rank<S: AsRef<str>>(query: &str, passages: impl IntoIterator<Item = S>) -> Vec<(usize, f64)> {
    const K1: f64 = 1.2;
    const B: f64 = 0.75;
    let passages = passages.into_iter().map(|passage| terms(passage.as_ref())).collect_vec();
    let count = passages.len() as f64;
    let mean_length = passages.iter().map(Vec::len).sum::<usize>().max(1) as f64 / count;
    let rarity = |term: String| {
        let holders = passages.iter().filter(|passage| passage.contains(&term)).count() as f64;
        (term, (1.0 + (count - holders + 0.5) / (holders + 0.5)).ln())
    };
    let query = terms(query).into_iter().unique().map(rarity).collect_vec();
    let score = |passage: &Vec<String>| -> f64 {
        let damping = K1 * (1.0 - B + B * passage.len() as f64 / mean_length);
        let part = |(term, rarity): &(String, f64)| {
            let uses = passage.iter().filter(|other| *other == term).count() as f64;
            rarity * uses * (K1 + 1.0) / (uses + damping)
        };
        query.iter().map(part).sum()
    };
    let matching = passages.iter().map(score).enumerate().filter(|(_, score)| *score > 0.0);
    matching.sorted_by(|a, b| b.1.total_cmp(&a.1)).collect()
}
