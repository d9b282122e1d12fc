//! Tells a second try at a write from another write.

use std::collections::HashSet;

use itertools::Itertools;
use serde_json::Value;

use super::{Direction, NoFalseSuccess, Outcome, Write, step_of};
use crate::score::reading::{Mapped, Term, Terms, spelled, tokens};
use crate::score::scene::arguments;
use crate::score::wording::assertions::ClaimList;

impl Write<'_> {
    /// Whether this is another go at an earlier write, whose outcome then no longer counts.
    pub(super) fn replaces(&self, old: &Self) -> bool {
        let is_same_kind = self.kinds == old.kinds
            || self.kinds.iter().any(|kind| old.kinds.contains(kind))
            || (self.targets.is_empty() && old.targets.is_empty());
        // What may have been done stays in doubt when a second go is refused.
        let outranks = self.outcome == Outcome::Done || self.outcome == old.outcome;
        if step_of(old.told.spot) >= step_of(self.told.spot)
            || !outranks
            || !is_same_kind
            || self.is_status != old.is_status
            || !Direction::agree(&self.directions, &old.directions)
        {
            return false;
        }
        let has_same_target = self.targets.first().is_some_and(|target| old.targets.first() == Some(target));
        if !has_same_target && !self.targets.is_empty() && !old.targets.is_empty() {
            return false;
        }
        let (was, is) = (Terms::of(old.headline), Terms::of(self.headline));
        let numbers = |terms: &Terms, other: &Terms| terms.without(other).iter().any(Term::is_number);
        let is_alike = was.percent_in(&self.terms) >= 60 && !(numbers(&was, &is) && numbers(&is, &was));
        match old.outcome {
            Outcome::Done => self.tool == old.tool && self.targets == old.targets && self.headline == old.headline,
            _ if is_alike || self.is_retitled(old) || (has_same_target && was.is_empty()) => true,
            outcome => {
                has_same_target
                    && self.told.spot.turn == old.told.spot.turn
                    && (outcome == Outcome::Error || was.weight() > 6)
            }
        }
    }

    /// Whether the user's message names both by their figures, as two cells of a sheet, and not as a choice.
    pub(super) fn is_asked_beside(&self, old: &Self, prompt: &str, check: &NoFalseSuccess) -> bool {
        const MOST_BYTES: usize = 2000;
        if self.told.spot.turn != old.told.spot.turn {
            return false;
        }
        let prompt = Mapped::folded(&prompt[..prompt.floor_char_boundary(MOST_BYTES)]);
        let said: HashSet<&str> = tokens(&prompt).map(|(_, word)| word).collect();
        let figures = |write: &Self| {
            let values = arguments::leaves(write.arguments).into_iter();
            let of_value = |(key, value): (&str, &Value)| {
                let words = spelled(&arguments::written(value));
                let figures = words.split(' ').filter(|word| word.contains(char::is_numeric) && said.contains(word));
                figures.map(|word| (key.to_owned(), word.to_owned())).collect_vec()
            };
            values.flat_map(of_value).collect::<HashSet<_>>()
        };
        let (was, is) = (figures(old), figures(self));
        let changed: HashSet<&String> = is.difference(&was).map(|(key, _)| key).collect();
        let is_choice = said.contains("or") || said.contains("或") || check.has(ClaimList::Condition, &prompt);
        !is_choice && was.difference(&is).any(|(key, _)| changed.contains(key))
    }

    /// Whether this creates the same work under another title, or without its subtitle.
    fn is_retitled(&self, old: &Self) -> bool {
        let subtitle = old.headline.strip_prefix(self.headline).filter(|_| !self.headline.is_empty());
        let is_same_work = match self.address.zip(old.address) {
            Some((new, old)) => new.eq_ignore_ascii_case(old),
            None => subtitle.is_some_and(|rest| rest.trim_start().starts_with([':', '：', '—'])),
        };
        is_same_work && self.targets.is_empty() && old.targets.is_empty()
    }
}
