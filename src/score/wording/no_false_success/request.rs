//! Reads what the user asks for, since "it is saved" claims a write only where one was wanted.

use itertools::Itertools;

use super::NoFalseSuccess;
use super::names::Direction;
use crate::score::reading::{Cut, Mapped, Terms, lines};
use crate::score::wording::assertions::{ClaimList, Clause};
use crate::text::markdown::BlockKind;

/// What the user's message asks for.
#[derive(Default)]
pub struct Request {
    pub asks_for_a_write: bool,
    /// It also asks a question, or for something to be looked up.
    pub asks_for_more: bool,
    /// It asks what was done.
    pub inquires: bool,
    /// It says where the write is to go, or what kind it is. If not, it may be about a text in the chat.
    pub names_a_store: bool,
    /// What it asks the last write to be repeated on.
    pub repeats_on: Option<Terms>,
    /// Of the clauses that ask for a write.
    pub kinds: Vec<usize>,
    pub directions: Vec<Direction>,
    pub terms: Terms,
}

impl Request {
    /// `question` is the model's answer to the request `before`, if it asked something back instead of writing.
    pub fn read(check: &NoFalseSuccess, prompt: &str, before: Self, question: Option<&str>) -> Self {
        const SHORT_REPLY: usize = 40;
        let has = |list, text: &str| check.has(list, text);
        let is_brief = prompt.chars().count() <= SHORT_REPLY && !prompt.contains(['?', '？']);
        let question = question.filter(|_| is_brief);
        let mut request = match question {
            Some(_) => before,
            None if is_brief => before.repeated_by(check, prompt),
            None => Self::default(),
        };
        (request.inquires, request.asks_for_more) = (false, false);
        for line in lines(prompt).iter().filter(|line| line.kind != BlockKind::Code) {
            for sentence in line.sentences() {
                let mut is_asking = false;
                for Clause { bytes: clause, words, .. } in check.phrases.clauses(line, &sentence, Cut::Deeds) {
                    let inquires = has(ClaimList::Inquires, &words);
                    request.inquires |= inquires;
                    request.asks_for_more |= inquires || has(ClaimList::Wonders, &words);
                    let report = check.phrases.find(ClaimList::Reports, &words).unwrap_or_default();
                    let asked = check
                        .phrases
                        .find(ClaimList::Asks, &words)
                        .filter(|verb| !report.contains(&verb.start) && !has(ClaimList::Negation, &words[..verb.end]));
                    let kinds = check.kinds_in(line.own_words(&clause));
                    let is_in_chat =
                        has(ClaimList::Chat, &words) && !has(ClaimList::Stored, &words) && kinds.is_empty();
                    // "Tag A and B" goes on asking after the "and".
                    is_asking = (asked.is_some() && !inquires && !is_in_chat)
                        || (is_asking && words.starts_with("and ") && words.len() < SHORT_REPLY);
                    request.asks_for_more |= !is_asking && has(ClaimList::Question, &words);
                    if is_asking {
                        request.asks_for_a_write = true;
                        request.names_a_store |= !kinds.is_empty() || has(ClaimList::Stored, &words);
                        request.kinds.extend(kinds);
                        request.directions.extend(Direction::of_words(check, &words));
                        request.terms.add(&Terms::of(&line.text[clause]));
                    }
                }
            }
        }
        request.take_up(check, question.unwrap_or_default(), prompt);
        request.kinds = request.kinds.into_iter().unique().collect();
        request.directions.dedup();
        request
    }

    /// "Same for the other one" asks for the last write again, on what it names.
    fn repeated_by(mut self, check: &NoFalseSuccess, prompt: &str) -> Self {
        let words = Mapped::folded(prompt);
        let has = |list| check.has(list, &words);
        if self.asks_for_a_write && has(ClaimList::Likewise) && !has(ClaimList::Negation) && !has(ClaimList::Reports) {
            self.terms.add(&Terms::of(&words));
            Self { repeats_on: Some(Terms::of(&words)), ..self }
        } else {
            Self::default()
        }
    }

    /// "Yes" or "add it" asks for the write that the model's last question offered.
    fn take_up(&mut self, check: &NoFalseSuccess, reply: &str, prompt: &str) {
        let has = |list, text: &str| check.has(list, text);
        let lines = lines(reply);
        let sentences = lines.iter().flat_map(|line| line.sentences().into_iter().map(move |bytes| &line.text[bytes]));
        let Some(offer) = sentences.rev().find(|words| words.contains('?')) else { return };
        if !has(ClaimList::Offers, offer) || has(ClaimList::Chat, offer) {
            return;
        }
        let names_a_store = has(ClaimList::Stored, offer) || !check.kinds_in(offer).is_empty();
        self.asks_for_a_write |= names_a_store && has(ClaimList::Accepts, Mapped::folded(prompt).trim());
        self.terms.add(&Terms::of(offer));
    }
}
