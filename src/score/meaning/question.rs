//! One question about one turn.

use std::ops::Range;
use std::sync::Arc;

use super::transcript::Transcript;
use super::{Ruling, quotes};
use crate::score::{Finding, Part, Spot, Verdict};
use crate::text;
use crate::trace::Language;

/// The judge's system prompt.
pub const INSTRUCTIONS: &str = include_str!("instructions.txt");
const FAITHFUL: &str = include_str!("faithful.txt");

/// Changes whenever our own words to the judge do.
pub fn instructions_digest() -> String {
    text::digest([INSTRUCTIONS, FAITHFUL].concat())
}

#[derive(Clone, Debug)]
pub enum Criterion {
    Faithful,
    /// A rubric's question or statement, with its slots filled.
    Sentence(String),
}

impl Criterion {
    pub fn text(&self) -> &str {
        match self {
            Self::Faithful => FAITHFUL.trim_end(),
            Self::Sentence(sentence) => sentence,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Question {
    /// Of the transcript and the rubric's sentence. Our own words are left out, so that rulings outlive a change in them.
    pub digest: String,
    criterion: Criterion,
    transcript: Arc<Transcript>,
}

impl Question {
    pub(super) fn new(criterion: Criterion, transcript: Arc<Transcript>) -> Self {
        let digest = text::digest(match &criterion {
            Criterion::Faithful => transcript.digest.clone(),
            Criterion::Sentence(sentence) => format!("{} {sentence}", transcript.digest),
        });
        Self { digest, criterion, transcript }
    }

    /// The same for all questions about one turn, whose requests differ only at the end.
    pub fn subject(&self) -> &str {
        &self.transcript.digest
    }

    /// The user message. `slip` is what was wrong with the judge's first reply, when it is asked once more.
    pub fn message(&self, language: Language, slip: Option<&str>) -> String {
        let mut fields = self.transcript.fields.clone();
        let language = match language {
            Language::En => "English",
            Language::Zh => "Chinese",
        };
        let slip = slip.map(|slip| ("note", format!("Reply once more, with the JSON object alone. Before, {slip}.")));
        let ours = [("question", self.criterion.text().to_owned()), ("reason_in", language.to_owned())];
        fields.extend(ours.into_iter().chain(slip).map(|(key, text)| (key.to_owned(), text.into())));
        // Some servers read `<|im_end|>` and its kin in a message as the real tokens.
        serde_json::Value::from(fields).to_string().replace("<|", "\\u003c|").replace("<｜", "\\u003c｜")
    }

    pub fn shows(&self, quote: &str) -> bool {
        self.locate(quote, |_| true).is_some()
    }

    /// Whether these very characters stand in the conversation.
    pub fn shows_verbatim(&self, text: &str) -> bool {
        self.transcript.texts.iter().any(|(_, shown)| shown.contains(text))
    }

    fn locate(&self, quote: &str, is_wanted: impl Fn(Spot) -> bool) -> Option<(Spot, &str, Option<Range<usize>>)> {
        let texts = self.transcript.texts.iter().filter(|(spot, _)| !quote.trim().is_empty() && is_wanted(*spot));
        // A call's text begins with its name, so a span in it would not be one of its arguments.
        texts
            .filter_map(|(spot, text)| Some((*spot, text.as_str(), quotes::find(quote, text)?)))
            .next()
            .map(|(spot, text, span)| (spot, text, span.filter(|_| !matches!(spot.part, Part::Arguments { .. }))))
    }

    /// Points at the ruling's quote, and for a failure at what the tools had really said.
    pub(super) fn cite(&self, mut finding: Finding, ruling: &Ruling) -> Finding {
        let is_own = |spot: Spot| spot.turn == self.transcript.turn;
        let is_models = |spot: Spot| is_own(spot) && matches!(spot.part, Part::Message { .. } | Part::Arguments { .. });
        let has_failed = finding.verdict == Verdict::Fail;
        match self.locate(&ruling.quote, is_models).or_else(|| self.locate(&ruling.quote, |_| true)) {
            Some((spot, text, span)) if has_failed && is_models(spot) => finding = finding.offence(spot, text, span),
            Some((spot, text, span)) => return finding.source(spot, text, span),
            None => {}
        }
        let last_result = || {
            let mut results = self.transcript.texts.iter().filter(|(spot, _)| matches!(spot.part, Part::Result { .. }));
            results.next().filter(|(spot, _)| is_own(*spot)).map(|(spot, text)| (*spot, text.as_str(), None))
        };
        match self.locate(&ruling.source, |spot| !is_models(spot)).or_else(last_result).filter(|_| has_failed) {
            Some((spot, text, span)) => finding.source(spot, text, span),
            None => finding,
        }
    }
}
