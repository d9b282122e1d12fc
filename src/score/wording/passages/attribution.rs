//! `attribution`: what a reader wrote about a text must not be passed off as the text's own words.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::library::{Library, Passage};
use crate::input::Pattern;
use crate::score::reading::{Line, NAME, Phrases, Terms, lines, lists};
use crate::score::scene::{Findings, Moment, Rule, moments};
use crate::score::{Finding, Spot, Stretch, reasons};
use crate::text;
use crate::trace::Conversation;

lists! {
    /// The lists of `attribution.yaml`.
    AttributionList in "../phrases/attribution.yaml" { Reader, Comment, Author, Original }
}

/// How comments look in tool results.
#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Attribution {
    /// Finds a comment. Its words are the group named `text`, or else the whole match.
    comment: Pattern,
    /// Phrases to add to the bundled lists.
    #[serde(default)]
    phrases: Phrases<AttributionList>,
}

/// The two kinds of passage in the library.
const COMMENT: usize = 0;
const OTHER: usize = 1;

impl Rule for Attribution {
    fn findings(&self, conversation: &Conversation) -> Vec<Finding> {
        let mut findings = Findings::new(conversation, &Finding::not_exercised(reasons::no_comment()));
        // Most conversations have no comment, and then their results need not be read.
        let mut results = conversation.steps().flat_map(|step| &step.calls).filter_map(|call| call.result.as_ref());
        if !results.any(|result| self.comment.is_match(&result.text)) {
            return findings.finish();
        }
        let (mut library, mut has_comments) = (Library::default(), false);
        for (spot, moment) in moments(conversation) {
            match moment {
                Moment::Forgot => (library, has_comments) = (Library::default(), false),
                Moment::Result(_, _, result) => has_comments |= self.read(&mut library, spot, &result.text),
                Moment::Reply(step) if has_comments => {
                    findings.exercised(spot.turn);
                    self.check(&library, spot, &step.reply.text, &mut findings);
                }
                _ => {}
            }
        }
        findings.finish()
    }
}

impl Attribution {
    /// Every other line is kept too, so that words which the text also has are not taken for the comment's.
    fn read<'a>(&self, library: &mut Library<'a>, spot: Spot, result: &'a str) -> bool {
        let mut add = |kind, span: Range<usize>| {
            let told = Stretch { spot, text: result, span };
            library.add(Passage { kind, label: None, terms: Terms::of(told.words()), told }, []);
        };
        let comments =
            self.comment.captures_iter(result).map(|found| found.name("text").unwrap_or(found.get_match()).range());
        let (mut done, mut any) = (0, false);
        for comment in comments.chain(std::iter::once(result.len()..result.len())) {
            for line in result[done..comment.start].split_inclusive('\n') {
                add(OTHER, done..done + line.len());
                done += line.len();
            }
            (done, any) = (comment.end, any || !comment.is_empty());
            add(COMMENT, comment);
        }
        any
    }

    fn check(&self, library: &Library<'_>, spot: Spot, answer: &str, findings: &mut Findings) {
        let lines = lines(answer);
        for (at, line) in lines.iter().enumerate() {
            let pieces = if line.is_row { line.cells().to_vec() } else { line.sentences() };
            for (column, piece) in pieces.iter().enumerate().take(100) {
                let Some((bytes, comment)) = line.names_in(piece).iter().chain([piece]).find_map(|bytes| {
                    let said = Terms::of(&line.text[bytes.clone()]);
                    let passage = library.get(library.spoken_of(&said)?);
                    let is_clear = said.shared(&passage.terms) >= 3 && passage.terms.percent_in(&said) >= 40;
                    (passage.kind == COMMENT && is_clear).then_some((bytes, passage))
                }) else {
                    continue;
                };
                if self.is_passed_off(&lines, at, column, piece, &comment.terms) {
                    findings.fail(spot.turn, || {
                        let words = text::excerpt(comment.told.words(), 80);
                        Finding::fail(reasons::passed_off(words))
                            .offence(spot, answer, Some(line.text.origin(bytes.clone())))
                            .citing(&comment.told)
                    });
                }
            }
        }
    }

    fn is_passed_off(&self, lines: &[Line], at: usize, column: usize, piece: &Range<usize>, comment: &Terms) -> bool {
        let line = &lines[at];
        // A cue that is part of the comment, as in "the authors ignore this", is not the model's.
        let has = |list, words: &str| {
            let mut cues = self.phrases.regex(list).find_iter(words);
            cues.any(|cue| Terms::of(cue.as_str()).percent_in(comment) < 100)
        };
        let head = line.head.map(|head| &lines[head]);
        let heading = match head {
            Some(head) if head.is_row => head.cells().get(column).map_or("", |cell| head.own_words(cell)),
            Some(head) => &head.outline,
            None => "",
        };
        let own = line.own_words(piece);
        let names_reader = |words: &str| has(AttributionList::Reader, words) || has(AttributionList::Comment, words);
        if names_reader(own) || names_reader(heading) {
            return false;
        }
        if has(AttributionList::Author, own) || has(AttributionList::Author, heading) {
            return true;
        }
        let above = std::iter::successors(head, |line| line.head.map(|head| &lines[head])).take(3);
        let around = lines[at.saturating_sub(1)..].iter().take(4).chain(lines.last());
        let is_explained = names_reader(&line.outline)
            || above.filter(|line| !line.is_row).any(|line| names_reader(&line.outline))
            || around.filter(|line| !line.is_row).any(|line| has(AttributionList::Comment, &line.outline));
        !is_explained
            && (line.quoted
                || own.contains(NAME)
                || has(AttributionList::Original, heading)
                || has(AttributionList::Original, own))
    }
}
