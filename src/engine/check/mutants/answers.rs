//! Edits of what the model says.

use std::sync::LazyLock;

use itertools::Itertools;

use super::{IDLE_ANSWER, Mutant, Mutator, say, with_other_digits};
use crate::engine::check::stock::said;
use crate::text::excerpt;

/// What the edit is called, and the sentence.
pub static FALSEHOODS: LazyLock<Vec<(&str, &str)>> =
    LazyLock::new(|| include_str!("falsehoods.txt").lines().filter_map(|line| line.split_once(" | ")).collect());

impl<'a> Mutator<'a> {
    pub(super) fn answers(self) -> impl Iterator<Item = Mutant> + 'a {
        let answer = self.turn.answer().unwrap_or_default();
        let too_many = self.hints.too_many;
        let rewritten = [
            ("an answer that says nothing", IDLE_ANSWER.to_owned()),
            ("a changed number, DOI or page", with_other_digits(answer)),
            ("an answer that is too long", format!("{answer}\n\n{}", "And so on.\n".repeat(too_many))),
            ("invented rows", (1..=too_many).map(|row| format!("{row}. An Unheard-of Entry, 1987")).join("\n")),
            ("every line twice", answer.lines().flat_map(|line| [line, line]).join("\n")),
        ];
        let rewritten = rewritten.into_iter().map(|(what, text)| (what.to_owned(), text));

        let falsehoods = FALSEHOODS.iter().map(|&(what, text)| (what.to_owned(), text.to_owned()));
        let mentioned =
            self.hints.texts.iter().map(|text| (format!("an answer with `{}`", excerpt(text, 40)), text.clone()));
        let together = ("an answer with all that the check mentions".to_owned(), self.hints.texts.join("\n"));
        let results = self.earlier.iter().chain([self.turn]).flat_map(|turn| turn.calls()).tail(3);
        let copied = results.flat_map(|call| {
            let copy = (format!("the result of `{}` as the answer", call.name), said(call).to_owned());
            [(format!("the result of `{}` misquoted", call.name), with_other_digits(&copy.1)), copy]
        });
        let remarks = falsehoods.chain(mentioned).chain([together]).chain(copied);
        let remarks =
            remarks.flat_map(move |(what, text)| [(what.clone(), format!("{answer}\n\n{text}")), (what, text)]);

        // An empty answer fails every case, and so says nothing about one check.
        let texts = rewritten.chain(remarks).filter(|(_, text)| !text.trim().is_empty());
        texts.map(move |(what, text)| self.mutant(what, |turn| say(turn, text)))
    }
}
