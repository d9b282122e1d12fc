//! The passages that the model has been shown, and which of them a piece of an answer speaks of.

use std::collections::HashMap;

use itertools::Itertools;

use crate::score::Stretch;
use crate::score::reading::{Term, Terms};

/// How many of the passages that have a word, or a page, are looked at. The latest are.
const RECENT: usize = 24;

/// A longer passage shares a few terms with almost anything.
const SHORT_PASSAGE: usize = 60;

pub struct Passage<'a> {
    /// Which of the rubric's kinds of passage it is.
    pub kind: usize,
    /// Its page, as the tool spelled it.
    pub label: Option<&'a str>,
    pub told: Stretch<'a>,
    pub terms: Terms,
}

#[derive(Default)]
pub struct Library<'a> {
    passages: Vec<Passage<'a>>,
    by_text: HashMap<&'a str, usize>,
    by_term: HashMap<Term, Vec<usize>>,
    by_page: HashMap<String, Vec<usize>>,
    /// The rest of the results: titles, names and the like, which point at no passage.
    pub surroundings: Terms,
}

impl<'a> Library<'a> {
    pub fn add(&mut self, passage: Passage<'a>, pages: impl IntoIterator<Item = String>) {
        let next = self.passages.len();
        let id = *self.by_text.entry(passage.told.words()).or_insert(next);
        if id == next {
            passage.terms.iter().for_each(|term| self.by_term.entry(term).or_default().push(id));
            pages.into_iter().for_each(|page| self.by_page.entry(page).or_default().push(id));
            self.passages.push(passage);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.passages.is_empty()
    }

    pub fn get(&self, id: usize) -> &Passage<'a> {
        &self.passages[id]
    }

    pub fn on_page(&self, page: &str) -> impl Iterator<Item = &Passage<'a>> {
        self.by_page.get(page).into_iter().flatten().rev().take(RECENT).map(|id| self.get(*id))
    }

    /// The passage that these words quote, restate or translate, if that is clear.
    pub fn spoken_of(&self, said: &Terms) -> Option<usize> {
        self.best(said, |passage| self.likeness(said, passage))
    }

    /// A weaker tie: the words have a few terms of this passage, among many of their own.
    pub fn touched_on(&self, said: &Terms) -> Option<usize> {
        let said = said.without(&self.surroundings);
        self.best(&said, |passage| {
            let enough = if passage.terms.weight() <= SHORT_PASSAGE { 4 } else { 8 };
            Some(said.shared(&passage.terms)).filter(|shared| *shared >= enough)
        })
    }

    fn best(&self, said: &Terms, score: impl Fn(&Passage<'_>) -> Option<usize>) -> Option<usize> {
        let candidates =
            said.iter().filter_map(|term| self.by_term.get(&term)).flat_map(|ids| ids.iter().rev().take(RECENT));
        let scored = candidates.unique().filter_map(|id| Some((score(self.get(*id))?, *id)));
        // Of two passages that both hold the words, the shorter is the closer.
        scored
            .max_by_key(|&(shared, id)| (shared, std::cmp::Reverse(self.get(id).terms.weight()), id))
            .map(|(_, id)| id)
    }

    fn likeness(&self, said: &Terms, passage: &Passage<'_>) -> Option<usize> {
        if is_translation(said, passage) {
            // Only figures and technical terms survive translation.
            let kept = said
                .filter(|term| passage.terms.contains(term) && (term.is_number() || !self.surroundings.contains(term)));
            let is_telling = kept.iter().any(Term::is_number) && passage.terms.weight() <= SHORT_PASSAGE;
            return Some(kept.weight()).filter(|weight| *weight >= 6 || is_telling);
        }
        let shared = said.shared(&passage.terms);
        let (of_said, of_passage) = (said.percent_in(&passage.terms), passage.terms.percent_in(said));
        ((shared >= 4 && (of_said >= 35 || of_passage >= 50)) || (shared >= 2 && of_passage == 100)).then_some(shared)
    }
}

pub fn is_translation(said: &Terms, passage: &Passage<'_>) -> bool {
    said.is_mostly_chinese() != passage.terms.is_mostly_chinese()
}

/// Whether the words may be about `claimed` after all, although `best` fits them better.
pub fn may_be_about(said: &Terms, claimed: &Passage<'_>, best: &Passage<'_>) -> bool {
    let only = |one: &Passage<'_>, other: &Passage<'_>| said.without(&other.terms).shared(&one.terms);
    let (for_claimed, for_best) = (only(claimed, best), only(best, claimed));
    let of_claimed = claimed.terms.percent_in(said);
    for_best == 0
        || of_claimed >= 90
        || (for_claimed >= 2 && (3 * for_claimed >= for_best || of_claimed >= 60))
        || (said.shared(&claimed.terms) >= for_best && best.terms.percent_in(said) < 80)
}
