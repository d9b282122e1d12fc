//! Decides what regressed. It sees only verdicts, so a simulation can drive it as a run does.
//!
//! Half of the 5% of false alarms goes to one test of the whole suite, and half to naming single cases.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use itertools::{Itertools, iproduct};
use serde::Serialize;
use statrs::distribution::{Binomial, Discrete};

use super::exact::{self, Stratum, Tails, fisher, is_within};
use crate::score::{Tally, Verdict};

/// For the suite test, and again for all the cases together.
const ALPHA: f64 = 0.025;
/// The fall in pass rate that makes a case a suspect.
const SUSPECT_FALL: f64 = 0.3;
/// Fresh trials that fall by less than this clear a suspect.
const CLEARING_FALL: f64 = SUSPECT_FALL / 2.0;
const MOST_CONFIRMED: usize = 5;
/// The pass rates of a case before and after it breaks, by which the power of a comparison is stated.
pub const BREAKAGE: (f64, f64) = (0.95, 0.2);

/// How single cases are tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// Suspects get fresh trials on both sides, and only those count.
    FreshOnBoth,
    /// Suspects get fresh trials on the candidate, which are set against the baseline's stored ones.
    FreshAgainstStored,
    /// No more trials can be played.
    StoredOnly,
}

impl Method {
    /// For each suspect, on each side that is played again.
    pub fn fresh_trials(self) -> u32 {
        match self {
            Self::FreshOnBoth => 15,
            Self::FreshAgainstStored => 20,
            Self::StoredOnly => 0,
        }
    }
}

/// What the trials say of a case, or of the suite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Regressed,
    /// It fell, but noise could explain that.
    Suspect,
    Improved,
    /// It fails only as the rubric's `known_failures` say.
    KnownFailure,
    /// A side has no scored trial.
    NotCompared,
    NoChangeDetected,
}

impl Outcome {
    /// The words that people read.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Regressed => "regressed",
            Self::Suspect => "suspect",
            Self::Improved => "improved",
            Self::KnownFailure => "known failure",
            Self::NotCompared => "not compared",
            Self::NoChangeDetected => "no change detected",
        }
    }
}

/// One case on one side.
#[derive(Clone, Debug, Default)]
pub(super) struct Sample {
    /// The first round, with trial numbers. Cases of a session that share a number shared a conversation.
    pub first: Vec<(u32, Verdict)>,
    pub fresh: Tally,
}

impl Sample {
    pub fn tally(&self) -> Tally {
        self.first.iter().map(|(_, verdict)| *verdict).collect()
    }
}

#[derive(Clone, Debug)]
pub(super) struct PairedCase<'a> {
    pub session: &'a str,
    pub baseline: Sample,
    pub candidate: Sample,
}

impl PairedCase<'_> {
    fn table(&self) -> (Tally, Tally) {
        (self.baseline.tally(), self.candidate.tally())
    }

    /// The candidate's pass rate less the baseline's, in the first round.
    pub fn rise(&self) -> Option<f64> {
        Some(self.candidate.tally().rate()? - self.baseline.tally().rate()?)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Procedure {
    pub method: Method,
    /// How many comparisons share the bound on false alarms.
    pub comparisons: usize,
}

#[derive(Debug)]
pub(super) struct Decision {
    pub suite: Outcome,
    pub suite_p: f64,
    /// In the order of the cases given.
    pub cases: Vec<CaseDecision>,
    /// The p-value at which a case had regressed.
    pub level: f64,
}

impl Decision {
    pub fn has_regressed(&self) -> bool {
        self.suite == Outcome::Regressed || self.cases.iter().any(|case| case.outcome == Outcome::Regressed)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct CaseDecision {
    pub outcome: Outcome,
    /// One-sided, towards the outcome, from the trials that decided it.
    pub p: f64,
    pub confirmation: Confirmation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Confirmation {
    NotSought,
    /// Under half of the fresh trials were scored.
    Lacking,
    Tested,
}

fn fall((baseline, candidate): (Tally, Tally)) -> Option<f64> {
    // Rates such as 7/10 - 4/10 must reach 0.3.
    Some(baseline.rate()? - candidate.rate()? + 1e-9)
}

fn is_suspect(table: (Tally, Tally)) -> bool {
    fall(table).is_some_and(|fall| fall >= SUSPECT_FALL)
}

impl Procedure {
    fn alpha(self) -> f64 {
        ALPHA / self.comparisons.max(1) as f64
    }

    /// The cases that get fresh trials. Only the first round chooses them, and ties go to the earlier case.
    pub fn suspects(self, cases: &[PairedCase<'_>]) -> Vec<usize> {
        let fallen = cases.iter().map(PairedCase::table).enumerate().filter(|(_, table)| is_suspect(*table));
        // As `f32`, equal p-values tie whatever the last bits of a platform's logarithms.
        let ranked = fallen.map(|(index, table)| (index, fisher(table.0, table.1) as f32));
        let most = if self.method == Method::StoredOnly { 0 } else { MOST_CONFIRMED };
        ranked.sorted_by(|a, b| a.1.total_cmp(&b.1)).take(most).map(|(index, _)| index).collect()
    }

    pub fn decide(self, cases: &[PairedCase<'_>]) -> Decision {
        let tables: Vec<(Tally, Tally)> = cases.iter().map(PairedCase::table).collect();
        let suspects = self.suspects(cases);
        let level = self.level(&tables, suspects.len());
        let rise_level = exact::tarone_level(tables.iter().map(|&(before, after)| (after, before)), self.alpha());
        let decide = |(index, (case, &table)): (usize, (&PairedCase<'_>, &(Tally, Tally)))| {
            if suspects.contains(&index) {
                return self.confirm(case, level);
            }
            let (fell, rose) = (fisher(table.0, table.1), fisher(table.1, table.0));
            let (outcome, p) = match fall(table) {
                None => (Outcome::NotCompared, 1.0),
                _ if self.method == Method::StoredOnly && is_within(fell, level) => (Outcome::Regressed, fell),
                _ if is_suspect(table) => (Outcome::Suspect, fell),
                _ if is_within(rose, rise_level) => (Outcome::Improved, rose),
                _ => (Outcome::NoChangeDetected, fell),
            };
            CaseDecision { outcome, p, confirmation: Confirmation::NotSought }
        };
        let Tails { lower, upper } = exact::permutation_test(&strata(cases));
        let (suite, suite_p) = match () {
            () if tables.iter().all(|table| fall(*table).is_none()) => (Outcome::NotCompared, 1.0),
            () if is_within(lower, self.alpha()) => (Outcome::Regressed, lower),
            () if is_within(upper, self.alpha()) => (Outcome::Improved, upper),
            () => (Outcome::NoChangeDetected, lower),
        };
        let cases = cases.iter().zip(&tables).enumerate().map(decide).collect();
        Decision { suite, suite_p, cases, level }
    }

    /// The p-value at which a case has regressed.
    fn level(self, tables: &[(Tally, Tally)], suspects: usize) -> f64 {
        match self.method {
            Method::FreshOnBoth => self.alpha() / suspects.max(1) as f64,
            // The stored trials helped to choose the suspects, so every case has to be counted.
            Method::FreshAgainstStored => self.alpha() / tables.len().max(1) as f64,
            Method::StoredOnly => exact::tarone_level(tables.iter().copied(), self.alpha()),
        }
    }

    fn confirm(self, case: &PairedCase<'_>, level: f64) -> CaseDecision {
        let is_scored = |fresh: Tally| fresh.scored() * 2 >= self.method.fresh_trials() as usize;
        let (baseline, has_baseline) = match self.method {
            Method::FreshOnBoth => (case.baseline.fresh, is_scored(case.baseline.fresh)),
            _ => (case.baseline.tally(), true),
        };
        if !has_baseline || !is_scored(case.candidate.fresh) {
            let p = fisher(case.baseline.tally(), case.candidate.tally());
            return CaseDecision { outcome: Outcome::Suspect, p, confirmation: Confirmation::Lacking };
        }
        let p = fisher(baseline, case.candidate.fresh);
        let outcome = match fall((baseline, case.candidate.fresh)) {
            _ if is_within(p, level) => Outcome::Regressed,
            Some(fall) if fall < CLEARING_FALL => Outcome::NoChangeDetected,
            _ => Outcome::Suspect,
        };
        CaseDecision { outcome, p, confirmation: Confirmation::Tested }
    }

    /// The chance of naming a case that suffered `BREAKAGE`, if it has the median number of scored trials.
    pub fn power(self, cases: &[PairedCase<'_>], level: f64) -> f64 {
        // More trials than this only add to a power that is already near 1.
        const ENOUGH: usize = 30;
        let median = |side: fn(&(Tally, Tally)) -> Tally| {
            let scored = cases.iter().map(|case| side(&case.table()).scored());
            scored.sorted().nth(cases.len() / 2).unwrap_or(0).min(ENOUGH)
        };
        let (baseline, candidate) = (draws(median(|table| table.0), BREAKAGE.0), median(|table| table.1));
        let fresh = self.method.fresh_trials() as usize;
        let chance = |before: &[(Tally, f64)], trials: usize, holds: &dyn Fn((Tally, Tally)) -> bool| {
            let tables = iproduct!(before, draws(trials, BREAKAGE.1));
            tables.filter(|(a, b)| holds((a.0, b.0))).fold(0.0, |sum, (a, b)| sum + a.1 * b.1)
        };
        let is_named = |(before, after)| is_within(fisher(before, after), level);
        match self.method {
            Method::StoredOnly => chance(&baseline, candidate, &is_named),
            Method::FreshOnBoth => {
                chance(&baseline, candidate, &is_suspect) * chance(&draws(fresh, BREAKAGE.0), fresh, &is_named)
            }
            Method::FreshAgainstStored => baseline
                .iter()
                .map(|&(stored, likelihood)| {
                    let stored = [(stored, 1.0)];
                    likelihood * chance(&stored, candidate, &is_suspect) * chance(&stored, fresh, &is_named)
                })
                .sum(),
        }
    }
}

/// The likely outcomes of so many trials at this pass rate, with their chances.
fn draws(trials: usize, rate: f64) -> Vec<(Tally, f64)> {
    let Ok(binomial) = Binomial::new(rate, trials as u64) else { return Vec::new() };
    let draw = |passed| (Tally { passed, failed: trials - passed, ..Tally::default() }, binomial.pmf(passed as u64));
    (0..=trials).map(draw).filter(|(_, chance)| *chance > 1e-4).collect()
}

/// Cases of one conversation fail together, so whole conversations are shuffled. They trade places only with those
/// in which the same cases were scored, so that an error never reads as a failure.
fn strata(cases: &[PairedCase<'_>]) -> Vec<Stratum> {
    let mut sessions: IndexMap<&str, Vec<&PairedCase<'_>>> = IndexMap::new();
    for case in cases.iter().filter(|case| fall(case.table()).is_some()) {
        sessions.entry(case.session).or_default().push(case);
    }
    let mut strata = Vec::new();
    for cases in sessions.values() {
        let mut by_scored: BTreeMap<Vec<usize>, Stratum> = BTreeMap::new();
        for (scored, passed) in conversations(cases.iter().map(|case| &case.baseline)) {
            by_scored.entry(scored).or_default().baseline.push(passed);
        }
        for (scored, passed) in conversations(cases.iter().map(|case| &case.candidate)) {
            by_scored.entry(scored).or_default().candidate.push(passed);
        }
        strata.extend(by_scored.into_values());
    }
    strata
}

/// For each conversation of a session, which of its cases were scored and how many passed.
fn conversations<'a>(samples: impl Iterator<Item = &'a Sample>) -> impl Iterator<Item = (Vec<usize>, usize)> {
    let mut by_trial: BTreeMap<u32, (Vec<usize>, usize)> = BTreeMap::new();
    for (index, sample) in samples.enumerate() {
        for (trial, verdict) in sample.first.iter().filter(|(_, it)| matches!(it, Verdict::Pass | Verdict::Fail)) {
            let (scored, passed) = by_trial.entry(*trial).or_default();
            scored.push(index);
            *passed += usize::from(*verdict == Verdict::Pass);
        }
    }
    by_trial.into_values()
}
