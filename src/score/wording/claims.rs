//! `claims` and `never_claims`: what an answer asserts, as against what it denies, doubts or only supposes.

use std::sync::LazyLock;

use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::input::Pattern;
use crate::input::slots::Values;
use crate::score::Finding;
use crate::score::scene::{Decision, Scene, TurnCheck};
use crate::text::excerpt;

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    /// The words that make the claim.
    matches: Pattern,
    /// Only in a sentence that matches this.
    about: Option<Pattern>,
    /// Not in a sentence that matches this.
    unless: Option<Pattern>,
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(transparent)]
pub struct NeverClaims(Claim);

/// Words that take back the rest of their clause.
static DENIAL: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(
        r"(?ix) 没|未|无法|无从|难以|并非|绝非|而非|勿|≠|两回事|区别
        | 不(?:是|能|可|代表|等于|等同|意味|表示|表明|说明|证明|保证|一定|确定|排除|足以|像|同|应|宜|要|该|敢|会)
        | 则|即(?:表示|说明)|是否|能否|与否|还是|可能|也许|或许|疑似|[吗?？]
        | \b(?:not|no|never|cannot|unable|neither|nor|whether|may|might|could|perhaps|possibly|rather\ than|instead\ of)\b
        | n['’]t\b",
    )
    .ok()
});

/// Words that make the rest of their sentence a supposition.
static CONDITION: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"(?i)如果|若|假如|如需|除非|一旦|^\s*等[^于级同]|\b(?:if|unless|once)\b").ok());

fn has(words: &LazyLock<Option<Regex>>, text: &str) -> bool {
    words.as_ref().is_some_and(|words| words.is_match(text))
}

impl TurnCheck for Claim {
    fn decide(&self, scene: &Scene<'_>) -> Decision {
        let said = scene.answer()?;
        if self.find(said.plain, scene.values).is_some() {
            return Ok(Finding::pass());
        }
        let reason = format!("the answer asserts nothing that matches `{}`", excerpt(self.matches.as_str(), 80));
        Ok(said.blame(Finding::fail(reason)))
    }
}

impl TurnCheck for NeverClaims {
    fn decide(&self, scene: &Scene<'_>) -> Decision {
        let said = scene.answer()?;
        let Some(clause) = self.0.find(said.plain, scene.values) else { return Ok(Finding::pass()) };
        let span = said.source.find(clause).map(|start| start..start + clause.len());
        let reason = format!("the answer claims `{}`", excerpt(clause, 120));
        Ok(Finding::fail(reason).offence(said.spot, said.source, span))
    }
}

impl Claim {
    /// The first clause that makes the claim.
    fn find<'t>(&self, text: &'t str, values: &Values) -> Option<&'t str> {
        let matches = self.matches.filled(values);
        let [about, unless] = [&self.about, &self.unless].map(|pattern| pattern.as_ref().map(|it| it.filled(values)));
        let sentences = text.split_inclusive(['\n', '。', '！', '？', '；', ';']).flat_map(|part| part.split(". "));
        let mut relevant = sentences.filter(|sentence| {
            about.as_ref().is_none_or(|about| about.is_match(sentence))
                && unless.as_ref().is_none_or(|unless| !unless.is_match(sentence))
        });
        relevant.find_map(|sentence| {
            let factual = clauses(sentence).take_while(|clause| !has(&CONDITION, clause));
            factual
                .map(str::trim)
                .find(|clause| asserts(&matches, clause) || asserts(&matches, &without_asides(clause)))
        })
    }
}

fn clauses(sentence: &str) -> impl Iterator<Item = &str> {
    let parts = sentence.split(['，', ',', '|', '：', ':', '—']);
    ["但", "因此", "所以", " but ", " so "]
        .into_iter()
        .fold(parts.collect::<Vec<_>>(), |parts, turn| parts.into_iter().flat_map(|part| part.split(turn)).collect())
        .into_iter()
}

/// What stands in brackets does not take back the words around it.
fn without_asides(clause: &str) -> String {
    let mut parts = clause.split(['(', '（']);
    let before = parts.next();
    before.into_iter().chain(parts.filter_map(|part| Some(part.split_once([')', '）'])?.1))).collect()
}

/// A claim may itself be negative, as "does not exist" is, so only the words around it can take it back.
fn asserts(claim: &Regex, clause: &str) -> bool {
    let around: Vec<&str> = claim.split(clause).collect();
    let is_negated = around.first().is_some_and(|before| before.trim_end().ends_with(['不', '非', '无']));
    around.len() > 1 && !is_negated && !around.iter().any(|words| has(&DENIAL, words))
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
