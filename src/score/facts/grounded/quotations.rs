//! Quotations, which have to be somebody's words in their order. Case, spacing and punctuation are free.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use super::{GroundedList, Memory, Place, Sent, Stray, shown};
use crate::score::reading::{Line, Mapped, Phrases, lines, tokens};
use crate::score::{Spot, reasons};
use crate::text::markdown::BlockKind;
use crate::text::{Message, is_cjk};

/// A quotation is sourced when each run of this many tokens is. That needs no search through the sources.
const RUN: usize = 4;

pub struct Quotations<'a> {
    phrases: &'a Phrases<GroundedList>,
    hasher: RandomState,
    runs: HashSet<u64>,
}

impl<'a> Quotations<'a> {
    pub fn new(phrases: &'a Phrases<GroundedList>) -> Self {
        Self { phrases, hasher: RandomState::new(), runs: HashSet::new() }
    }

    /// The hashes of all runs of up to `RUN` tokens.
    fn runs_of(&self, text: &str) -> Vec<u64> {
        let folded = Mapped::folded(text);
        let words: Vec<&str> = tokens(&folded).map(|(_, word)| word).collect();
        (1..=RUN).flat_map(|length| words.windows(length)).map(|run| self.hasher.hash_one(run)).collect()
    }

    /// An ellipsis or an insertion in brackets breaks a quotation into pieces that are each looked up.
    fn is_sourced(&self, folded: &str) -> bool {
        let pieces = folded.split('[').map(|piece| piece.split_once(']').map_or(piece, |(_, after)| after));
        pieces.flat_map(|piece| piece.split("...")).all(|piece| {
            let words: Vec<&str> = tokens(piece).map(|(_, word)| word).collect();
            words.windows(words.len().clamp(1, RUN)).all(|run| self.runs.contains(&self.hasher.hash_one(run)))
        })
    }

    /// The bytes of a line that it presents as somebody's words.
    fn quoted(&self, line: &Line, head: Option<&Line>) -> Vec<Range<usize>> {
        let disowns = |line: &Line| self.phrases.has(GroundedList::NotQuoting, &line.outline);
        if line.kind == BlockKind::Code || disowns(line) || head.is_some_and(disowns) {
            return Vec::new();
        }
        let is_marked = |name: &Range<usize>| line.text[name.clone()].starts_with(['“', '"', '「', '『']);
        let mut quoted: Vec<Range<usize>> = line.names.iter().filter(|name| is_marked(name)).cloned().collect();
        if quoted.is_empty() && line.quoted {
            // What follows a dash or stands in brackets at the end is the citation.
            let text = line.text.trim_end_matches(['.', '。', ' ']);
            let citation = text.rfind('(').filter(|_| text.ends_with(')')).or_else(|| text.find('—'));
            quoted.push(0..citation.unwrap_or(text.len()));
        }
        // Anything shorter is a name or a term.
        let length =
            |text: &str| tokens(text).map(|(_, word)| if word.starts_with(is_cjk) { 1 } else { 2 }).sum::<usize>();
        quoted.retain(|bytes| length(&line.text[bytes.clone()]) >= 10);
        quoted
    }
}

impl<'a> Memory<'a> for Quotations<'a> {
    fn forget(&mut self) {
        self.runs.clear();
    }

    fn learn(&mut self, _: Spot, given: &'a str, sent: Option<&Sent<'_>>) {
        let arguments =
            sent.iter().filter(|sent| sent.vouched.is_empty()).flat_map(|sent| &sent.arguments).map(|text| &**text);
        // A query may share a few words with what it finds; only a sentence sent whole comes back as an echo.
        let sentences = arguments.filter(|text| tokens(text).count() > 2 * RUN && given.contains(*text));
        let is_receipt = |text: &&str| 3 * text.len() > given.len();
        let echoes: HashSet<u64> = sentences.filter(is_receipt).flat_map(|text| self.runs_of(text)).collect();
        let runs = self.runs_of(given);
        self.runs.extend(runs.into_iter().filter(|run| !echoes.contains(run)));
    }

    fn strays(&mut self, text: &str, place: Place, giver: &Message) -> Vec<Stray<'a>> {
        let mut spans = Vec::new();
        if place == Place::Arguments {
            spans.extend((!self.is_sourced(&Mapped::folded(text))).then_some(0..text.len()));
        } else {
            let lines = lines(text);
            for line in &lines {
                let quoted = self.quoted(line, line.head.map(|head| &lines[head])).into_iter();
                let unsourced = quoted.filter(|bytes| !self.is_sourced(&line.text[bytes.clone()]));
                spans.extend(unsourced.map(|bytes| line.text.origin(bytes)));
            }
        }
        let stray = |span| Stray { reason: reasons::misquoted(giver, shown(text, &span)), span, source: None };
        spans.into_iter().map(stray).collect()
    }
}
