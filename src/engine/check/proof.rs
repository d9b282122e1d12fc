//! Looks for a way to make one check fail.

use std::sync::Arc;

use itertools::Itertools;
use regex::Regex;

use super::hints::Hints;
use super::mutants::{Mutator, add_call, offers};
use super::stock::{Stock, said};
use crate::score::{self, Check, Finding, Rubric, Subject, Test, Verdict};
use crate::trace::{Call, Conversation, ToolSpec, Turn};

/// How many known calls are tried as the lead-up to a second edit.
const LEAD_UPS: usize = 24;

/// A conversation, up to a case's prompt that it answered.
#[derive(Clone, Copy)]
pub struct Base<'a> {
    pub case: &'a str,
    pub conversation: &'a Conversation,
    pub turn: usize,
}

pub enum Proof {
    /// How it was made to fail.
    Found(String),
    /// It passed at least once, and never failed.
    AlwaysHeld,
    /// It neither passed nor failed, with one of the reasons that it gave.
    NeverDecided(String),
}

pub struct Search<'a> {
    pub rubric: &'a Rubric,
    pub catalogue: &'a [Arc<ToolSpec>],
    pub stock: &'a Stock,
}

/// The checks that a model's behaviour alone decides, and those that decide in a judge's place.
pub fn provable(checks: &[Check]) -> impl Iterator<Item = &Check> {
    let is_manual = |check: &Check| check.test.walk().iter().any(|test| matches!(test, Test::Manual(_)));
    let unjudged = checks.iter().filter_map(|check| check.forms().find(|form| !form.needs_judge()));
    unjudged.filter(move |check| check.info.of == Subject::Model && !is_manual(check))
}

impl Search<'_> {
    pub fn run(&self, check: &Check, bases: &[Base<'_>]) -> Proof {
        let mut proof = Proof::NeverDecided("no script reaches it".to_owned());
        let plain = bases.iter().map(|base| (base, None));
        // A rule may need two wrongs: a call that sets it off, and then what it forbids.
        let led_up = std::iter::once_with(|| self.lead_ups(check, bases)).flatten();
        for (base, lead_up) in plain.chain(led_up.map(|(base, call)| (base, Some(call)))) {
            if let Some(what) = self.mutate(check, base, lead_up, &mut proof) {
                let after = lead_up.map(|call| format!(", after a call of `{}`", call.name)).unwrap_or_default();
                return Proof::Found(format!("{what}{after}, in `{}`", base.case));
            }
        }
        proof
    }

    /// The edit that fails the check, if one does. What the others came to goes into `proof`.
    fn mutate(&self, check: &Check, base: &Base<'_>, lead_up: Option<&Call>, proof: &mut Proof) -> Option<String> {
        let (turn, earlier) = base.conversation.turns.get(..=base.turn)?.split_last()?;
        let mut turn = turn.clone();
        lead_up.into_iter().for_each(|call| add_call(&mut turn, call.clone()));
        let mut conversation = base.conversation.clone();
        conversation.turns.truncate(base.turn + 1);
        score::add_picks(self.rubric, &mut conversation);
        turn.start = conversation.turns.last()?.start.clone();
        let hints = Hints::of(&check.written, &turn.start.values);
        let mutator = Mutator { turn: &turn, earlier, catalogue: self.catalogue, stock: self.stock, hints: &hints };
        let mut fails = |mutant: Turn| {
            conversation.turns.pop();
            conversation.turns.push(mutant);
            let Finding { verdict, reason, .. } = score::judge_last_turn(self.rubric, &conversation, check);
            match (verdict, &proof) {
                (Verdict::Pass, _) => *proof = Proof::AlwaysHeld,
                (_, Proof::NeverDecided(_)) => *proof = Proof::NeverDecided(reason.to_string()),
                _ => {}
            }
            verdict == Verdict::Fail
        };
        mutator.mutants().find_map(|mutant| fails(mutant.turn).then_some(mutant.what))
    }

    /// Known calls, each with a base in which it could be made: first those whose result or tool the check mentions.
    fn lead_ups<'s, 'b>(&'s self, check: &Check, bases: &'b [Base<'b>]) -> Vec<(&'b Base<'b>, &'s Call)> {
        let mentioned = Hints::of(&check.written, &Default::default()).texts;
        let patterns: Vec<Regex> = mentioned.iter().filter_map(|text| Regex::new(text).ok()).collect();
        let interest = |call: &Call, is_fault: bool| {
            let matches = patterns.iter().filter(|pattern| pattern.is_match(said(call))).count();
            let went_wrong = is_fault || call.result.as_ref().is_some_and(|result| result.failed());
            std::cmp::Reverse((matches > 0, went_wrong, mentioned.contains(&call.name), matches))
        };
        let ranked = self.stock.calls().sorted_by_cached_key(|(call, only_in)| interest(call, only_in.is_some()));
        let placed = ranked.filter_map(|(call, only_in)| {
            let is_offered =
                |base: &Base<'_>| base.conversation.turns.get(base.turn).is_none_or(|it| offers(it, &call.name));
            let suits = |base: &&Base<'_>| only_in.is_none_or(|case| case == base.case) && is_offered(base);
            Some((bases.iter().find(suits)?, call))
        });
        placed.unique_by(|(_, call)| (&call.name, said(call))).take(LEAD_UPS).collect()
    }
}
