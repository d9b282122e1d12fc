//! The one reader of claims: tells what a clause asserts from what it denies or leaves open.

use std::ops::Range;

use crate::score::reading::{Cut, Line, Phrases, lists};

lists! {
    /// The lists of `claims.yaml`.
    ClaimList in "phrases/claims.yaml" {
        Negation, Hedge, Condition, Question, Modal, Past, Verb, Dealt, Dealings, Adverb, Gap, Own, Act, Continues, Done, State,
        Success, Perfect, Yes, Summary, Plan, Inert, Courtesy, Others, Reading, Handover, Chat, Stored, Already, Exists,
        Failure, Doubt, Undone, Unable, Besides, Setback, Retried, Contrast, Checked, Every, Awaits, Trouble, Adding, Removing,
        Restoring, Asks, Reports, Offers, Accepts, Likewise, Inquires, Wonders, Seen,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    Asserted,
    Denied,
    /// Asked, doubted or supposed.
    Open,
}

pub struct Clause {
    /// Of the line.
    pub bytes: Range<usize>,
    /// The model's own words, less those that only look like a claim or a denial.
    pub words: String,
    /// An earlier clause of its sentence sets a condition.
    is_supposed: bool,
}

impl Phrases<ClaimList> {
    pub fn clauses(&self, line: &Line, sentence: &Range<usize>, cut: Cut) -> Vec<Clause> {
        let mut is_supposed = false;
        let read = |bytes: Range<usize>| {
            let words = line.own_words(&bytes).trim_matches(|c: char| c.is_whitespace() || ",;|()。—~-.!".contains(c));
            let clause = Clause { bytes, words: self.without_inert(words), is_supposed };
            is_supposed |= self.has(ClaimList::Condition, &clause.words);
            clause
        };
        line.clauses(sentence, cut).into_iter().map(read).collect()
    }

    pub fn without_inert(&self, words: &str) -> String {
        self.regex(ClaimList::Inert).replace_all(words, "_").into_owned()
    }

    /// What becomes of some words of a clause. `around` are those of its other words that bear on them.
    pub fn mood(&self, clause: &Clause, around: &str) -> Mood {
        if self.supposes(clause, around) || self.has(ClaimList::Question, &clause.words) {
            Mood::Open
        } else if self.has(ClaimList::Negation, around) {
            Mood::Denied
        } else if self.has(ClaimList::Hedge, around) {
            Mood::Open
        } else {
            Mood::Asserted
        }
    }

    pub fn supposes(&self, clause: &Clause, around: &str) -> bool {
        clause.is_supposed || self.has(ClaimList::Condition, around)
    }
}
