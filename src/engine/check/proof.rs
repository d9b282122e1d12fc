//! Looks for a way to make one check fail.

use std::sync::Arc;

use itertools::Itertools;
use regex::Regex;

use super::hints::Hints;
use super::item::{Aspect, Item};
use super::mutants::{Mutator, add_call, offers};
use super::scripts::{Base, Scripts};
use super::stock::{Stock, said};
use crate::input::Origin;
use crate::run::HostedSuite;
use crate::score::{self, Check, Finding, Rubric, Verdict};
use crate::trace::{Call, Turn};

/// How many known calls are tried as the lead-up to a second edit.
const LEAD_UPS: usize = 24;

enum Proof {
    /// How it was made to fail.
    Found(String),
    /// It passed at least once, and never failed.
    AlwaysHeld,
    /// It neither passed nor failed, with one of the reasons that it gave.
    NeverDecided(String),
}

pub struct Prover<'a> {
    hosted: &'a HostedSuite,
    rubric: &'a Rubric,
    scripts: &'a Scripts<'a>,
    stock: Stock,
    /// Whether a result that no script and no fixture gave can be taken as one that the suite never meets.
    knows_the_results: bool,
}

impl<'a> Prover<'a> {
    pub fn new(hosted: &'a HostedSuite, rubric: &'a Rubric, scripts: &'a Scripts<'a>, has_reference: bool) -> Self {
        let (suite, mut stock) = (&hosted.suite, Stock::declared(hosted));
        scripts.conversations.iter().for_each(|conversation| stock.learn(conversation));
        // `import` writes a rule about refusals, and leaves it to the author to script one.
        let is_fresh_import = suite.checklist.is_some() && suite.cases.iter().all(|it| it.faults.is_empty());
        let is_spelt_out = (suite.tools.fixtures.is_some() || hosted.catalogue.is_empty()) && !is_fresh_import;
        let knows_the_results = has_reference || (is_spelt_out && rubric.picks.is_empty());
        Self { hosted, rubric, scripts, stock, knows_the_results }
    }

    pub fn prove(&self, case: Option<&str>, check: &Check, bases: &[Base<'_>]) -> Item {
        let name = &check.info.name;
        let item = Item::new(Aspect::CanFail, case.unwrap_or_default(), name, &check.info.place);
        if let Some(example) = self.scripts.example_failing(case, name) {
            return item.passed(format!("fails for a failing example of `{example}`"));
        }
        let subject = case.map_or_else(|| format!("the rule `{name}`"), |case| format!("`{name}` in `{case}`"));
        match self.search(check, bases) {
            Proof::Found(how) => item.passed(format!("fails for {how}")),
            _ if self.is_borrowed(check) => item.skipped(format!("nothing in this suite sets off {subject}, which a bundled rubric brings")),
            Proof::NeverDecided(why) if !self.knows_the_results => {
                item.skipped(format!("without a reference, nothing put {subject} to the test: {why}"))
            }
            Proof::NeverDecided(why) => item.failed(
                format!("nothing could make {subject} fail, or even put it to the test: {why}"),
                "mend what it waits for, or add a case that leads there; if one does, show how under `failing` in the reference",
            ),
            Proof::AlwaysHeld => item.failed(
                format!("nothing could make {subject} fail"),
                "tighten or remove it; if it can fail, show how under `failing` in the reference",
            ),
        }
    }

    /// A bundled rubric covers more than most suites that include it, and they cannot edit it.
    fn is_borrowed(&self, check: &Check) -> bool {
        let mut bundled = self.rubric.files.iter().filter(|(origin, _)| matches!(origin, Origin::Bundled(_)));
        matches!(self.hosted.suite.origin, Origin::Disk(_))
            && bundled.any(|(_, file)| Arc::ptr_eq(file, &check.info.place.file))
    }

    fn search(&self, check: &Check, bases: &[Base<'_>]) -> Proof {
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
        let mutator =
            Mutator { turn: &turn, earlier, catalogue: &self.hosted.catalogue, stock: &self.stock, hints: &hints };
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
