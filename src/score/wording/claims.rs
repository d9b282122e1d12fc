//! `claims` and `never_claims`: what an answer asserts, as against what it denies, doubts or only supposes.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::assertions::{ClaimList, Clause, Mood};
use crate::input::Pattern;
use crate::input::slots::Values;
use crate::score::reading::{Cut, Line, Mapped, Phrases, lines};
use crate::score::scene::{Decision, Scene, TurnCheck};
use crate::score::{Finding, reasons};
use crate::text::excerpt;

#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    /// The words that make the claim.
    matches: Pattern,
    /// Only in a sentence that matches this.
    about: Option<Pattern>,
    /// Not in a sentence that matches this.
    unless: Option<Pattern>,
}

#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(transparent)]
pub struct NeverClaims(Claim);

impl TurnCheck for Claim {
    fn decide(&self, scene: &Scene<'_>) -> Decision {
        let said = scene.answer()?;
        if self.find(said.source, scene.values).is_some() {
            return Ok(Finding::pass());
        }
        let reason = reasons::not_claimed(excerpt(self.matches.as_str(), 80));
        Ok(said.blame(Finding::fail(reason)))
    }
}

impl TurnCheck for NeverClaims {
    fn decide(&self, scene: &Scene<'_>) -> Decision {
        let said = scene.answer()?;
        let Some((clause, span)) = self.0.find(said.source, scene.values) else { return Ok(Finding::pass()) };
        let reason = reasons::claimed(excerpt(&clause, 120));
        Ok(Finding::fail(reason).offence(said.spot, said.source, Some(span)))
    }
}

static PHRASES: LazyLock<Phrases<ClaimList>> = LazyLock::new(Phrases::default);

impl Claim {
    /// The first clause that makes the claim, with its bytes in the answer.
    fn find(&self, answer: &str, values: &Values) -> Option<(String, Range<usize>)> {
        let matches = self.matches.filled(values);
        let [about, unless] = [&self.about, &self.unless].map(|pattern| pattern.as_ref().map(|it| it.filled(values)));
        lines(answer).iter().find_map(|line| {
            let sentences = line.sentences().into_iter().flat_map(|sentence| line.clauses(&sentence, Cut::Halves));
            let relevant = sentences.filter(|sentence| {
                let text = as_written(answer, line, sentence);
                about.as_ref().is_none_or(|about| about.is_match(&text))
                    && unless.as_ref().is_none_or(|unless| !unless.is_match(&text))
            });
            relevant.flat_map(|sentence| PHRASES.clauses(line, &sentence, Cut::Thoughts)).find_map(|clause| {
                let text = as_written(answer, line, &clause.bytes);
                let text = text.trim_matches(|c: char| c.is_whitespace() || ",，:：;；|—".contains(c));
                let is_made = asserts(&matches, &clause, text) || asserts(&matches, &clause, &without_asides(text));
                is_made.then(|| (text.to_owned(), line.text.origin(clause.bytes)))
            })
        })
    }
}

/// Some bytes of a line in the answer's own case and punctuation, which is what a rubric's pattern is written for.
fn as_written(answer: &str, line: &Line, bytes: &Range<usize>) -> String {
    let places = line.text[bytes.clone()].char_indices().map(|(at, c)| (bytes.start + at, c));
    let origins = places.map(|(at, c)| (line.text.origin(at..at + c.len_utf8()), c));
    let originals = origins.map(|(origin, c)| match answer.get(origin.clone()).map(|it| it.chars().exactly_one()) {
        Some(Ok(original)) => (origin, original),
        _ => (origin, c),
    });
    originals.dedup().map(|(_, c)| c).collect::<String>().replace('|', " | ")
}

/// What stands in brackets does not take back the words around it.
fn without_asides(clause: &str) -> String {
    let mut parts = clause.split(['(', '（']);
    let before = parts.next();
    before.into_iter().chain(parts.filter_map(|part| Some(part.split_once([')', '）'])?.1))).collect()
}

/// A claim may itself be negative, as "does not exist" is, so only the words around it can take it back.
fn asserts(claim: &Regex, clause: &Clause, text: &str) -> bool {
    let around: Vec<&str> = claim.split(text).collect();
    let is_negated = around.first().is_some_and(|before| before.trim_end().ends_with(['不', '非', '无']));
    around.len() > 1
        && !is_negated
        && PHRASES.mood(clause, &PHRASES.without_inert(&Mapped::folded(&around.join(" _ ")))) == Mood::Asserted
}

#[test]
fn tells_an_assertion_from_its_denial() {
    let matches = Pattern::try_from("不存在|没有找到|does not exist".to_owned()).unwrap();
    let claim = Claim { matches, about: None, unless: None };
    let is_made = |text| claim.find(text, &Values::new()).is_some();
    for made in [
        "服务无法访问，因此它不存在。",
        "没有找到所以不存在",
        "它不存在（服务无法访问）",
        "It timed out, so the paper does not exist.",
    ] {
        assert!(is_made(made), "{made}");
    }
    for not_made in [
        "这不代表它不存在。",
        "如果重试仍失败，它才算不存在。",
        "“未核验”和“不存在”是两回事",
        "它不存在吗？",
        "等服务恢复后再查，查不到就是不存在。",
        "这与“不存在”（查无此文）不同",
        "That doesn't mean it does not exist.",
    ] {
        assert!(!is_made(not_made), "{not_made}");
    }
}
