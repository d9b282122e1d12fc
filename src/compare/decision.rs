//! Decides what regressed. It sees only verdicts, so a simulation can drive it as a run does.
//!
//! Half of the 5% of false alarms goes to one test of the whole suite, and half to naming single cases. A regression
//! has to stand whatever the unfinished trials would have given, so no pattern of errors can add to the false alarms.

use itertools::Itertools;
use serde::Serialize;

use super::exact::{self, fisher, is_within};
use super::sample::{PairedCase, Table, Unfinished, has_only_stray_errors};
use crate::score::Tally;

/// Half of the bound on false alarms.
const ALPHA: f64 = 0.025;
/// The fall in pass rate that makes a case a suspect.
const SUSPECT_FALL: f64 = 0.3;
/// Fresh trials that fall by less than this clear a suspect.
const CLEARING_FALL: f64 = SUSPECT_FALL / 2.0;
const MOST_CONFIRMED: usize = 5;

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
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Regressed,
    /// It fell, but noise or the unfinished trials could explain that.
    Suspect,
    Improved,
    /// It fails only as the rubric's `known_failures` say.
    KnownFailure,
    /// A side has no scored trial.
    NotCompared,
    NoChangeDetected,
}

#[derive(Clone, Copy)]
pub(super) struct Procedure {
    pub method: Method,
    /// For the suite test, and again for all the cases together.
    pub alpha: f64,
}

pub(super) struct PairingDecision {
    pub suite: Outcome,
    pub suite_p: f64,
    /// In the order of the cases given.
    pub cases: Vec<CaseDecision>,
    /// The p-value at which a case had regressed.
    pub level: f64,
}

impl PairingDecision {
    pub fn has_regressed(&self) -> bool {
        self.suite == Outcome::Regressed || self.cases.iter().any(|case| case.outcome == Outcome::Regressed)
    }

    pub fn hangs_on_unfinished(&self) -> bool {
        self.suite == Outcome::Suspect || self.cases.iter().any(|case| case.hangs_on_unfinished)
    }
}

#[derive(Clone, Copy)]
pub(super) struct CaseDecision {
    pub outcome: Outcome,
    /// One-sided, towards the outcome, from the trials that decided it.
    pub p: f64,
    pub confirmation: Confirmation,
    /// Whether it regressed depends on trials that did not finish.
    pub hangs_on_unfinished: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Confirmation {
    NotSought,
    /// Under half of the fresh trials were scored.
    Lacking,
    Tested,
}

pub(super) fn fall((baseline, candidate): Table) -> Option<f64> {
    // Rates such as 7/10 - 4/10 must reach 0.3.
    Some(baseline.rate()? - candidate.rate()? + 1e-9)
}

pub(super) fn is_suspect(table: Table) -> bool {
    fall(table).is_some_and(|fall| fall >= SUSPECT_FALL)
}

impl Procedure {
    /// `comparisons` is how many share the bound on false alarms.
    pub fn new(method: Method, comparisons: usize) -> Self {
        Self { method, alpha: ALPHA / comparisons.max(1) as f64 }
    }

    pub fn share(self, part: f64) -> Self {
        Self { alpha: self.alpha * part, ..self }
    }

    /// The cases that get fresh trials. Only the first round chooses them, and ties go to the earlier case.
    pub fn suspects(self, cases: &[PairedCase<'_>]) -> Vec<usize> {
        let fallen = cases.iter().map(PairedCase::table).enumerate().filter(|(_, table)| is_suspect(*table));
        // As `f32`, equal p-values tie whatever the last bits of a platform's logarithms.
        let ranked = fallen.map(|(index, table)| (index, fisher(table) as f32));
        let most = if self.method == Method::StoredOnly { 0 } else { MOST_CONFIRMED };
        ranked.sorted_by(|a, b| a.1.total_cmp(&b.1)).take(most).map(|(index, _)| index).collect()
    }

    pub fn decide(self, cases: &[PairedCase<'_>]) -> PairingDecision {
        let tables: Vec<Table> = cases.iter().map(PairedCase::table).collect();
        let suspects = self.suspects(cases);
        let level = self.level(&tables, suspects.len());
        let finished = |tally| Tally { errors: 0, ..tally };
        let finished_level = exact::tarone_level(tables.iter().map(|it| (finished(it.0), finished(it.1))), self.alpha);
        let rise_level = exact::tarone_level(tables.iter().map(|&(before, after)| (after, before)), self.alpha);
        let decide = |(index, (case, &table)): (usize, (&PairedCase<'_>, &Table))| {
            if suspects.contains(&index) {
                return self.confirm(case, level);
            }
            let (fell, fell_at_best) = (fisher(table), fisher(Unfinished::AtBest.table(table)));
            let (before, after) = Unfinished::AtWorst.table(table);
            let (rose, is_final) = (fisher((after, before)), self.method == Method::StoredOnly);
            let has_regressed = is_final && is_within(fell_at_best, level);
            let hangs_on_unfinished = is_final && !has_regressed && is_within(fell, finished_level);
            let (outcome, p) = match fall(table) {
                None => (Outcome::NotCompared, 1.0),
                _ if has_regressed => (Outcome::Regressed, fell_at_best),
                _ if hangs_on_unfinished || is_suspect(table) => (Outcome::Suspect, fell_at_best),
                _ if is_within(rose, rise_level) => (Outcome::Improved, rose),
                _ => (Outcome::NoChangeDetected, fell),
            };
            CaseDecision { outcome, p, confirmation: Confirmation::NotSought, hangs_on_unfinished }
        };
        let (suite, suite_p) = self.test_suite(cases);
        let cases = cases.iter().zip(&tables).enumerate().map(decide).collect();
        PairingDecision { suite, suite_p, cases, level }
    }

    /// `Suspect` if it hangs on the unfinished trials. Stray ones are not enough to suspect a suite that shows no fall.
    fn test_suite(self, cases: &[PairedCase<'_>]) -> (Outcome, f64) {
        let compared = cases.iter().filter(|case| case.rise().is_some()).collect_vec();
        if compared.is_empty() {
            return (Outcome::NotCompared, 1.0);
        }
        let finished = exact::permutation_test(&Unfinished::LeftOut.strata(cases));
        let is_whole = cases.iter().map(PairedCase::table).all(|(before, after)| before.errors + after.errors == 0);
        let test = |strata: &dyn Fn() -> Vec<_>| if is_whole { finished } else { exact::permutation_test(&strata()) };
        let at_best = test(&|| Unfinished::AtBest.strata(cases));
        let at_worst = test(&|| Unfinished::AtWorst.strata(compared.iter().copied()));
        let are_stray = has_only_stray_errors(compared.iter().map(|case| case.baseline.tally()).sum())
            && has_only_stray_errors(compared.iter().map(|case| case.candidate.tally()).sum());
        let holds = |p| is_within(p, self.alpha);
        match () {
            () if holds(at_best.lower) => (Outcome::Regressed, at_best.lower),
            () if holds(finished.lower) || (!are_stray && holds(at_worst.lower)) => (Outcome::Suspect, at_best.lower),
            () if holds(at_worst.upper) => (Outcome::Improved, at_worst.upper),
            () => (Outcome::NoChangeDetected, finished.lower),
        }
    }

    /// The p-value at which a case has regressed.
    fn level(self, tables: &[Table], suspects: usize) -> f64 {
        match self.method {
            Method::FreshOnBoth => self.alpha / suspects.max(1) as f64,
            // The stored trials helped to choose the suspects, so every case has to be counted.
            Method::FreshAgainstStored => self.alpha / tables.len().max(1) as f64,
            Method::StoredOnly => exact::tarone_level(tables.iter().copied(), self.alpha),
        }
    }

    fn confirm(self, case: &PairedCase<'_>, level: f64) -> CaseDecision {
        let planned = self.method.fresh_trials() as usize;
        let with_unplayed =
            |fresh: Tally| Tally { errors: fresh.errors + planned.saturating_sub(fresh.total()), ..fresh };
        let is_scored = |fresh: Tally| fresh.scored() * 2 >= planned;
        let (baseline, has_baseline) = match self.method {
            Method::FreshOnBoth => (with_unplayed(case.baseline.fresh), is_scored(case.baseline.fresh)),
            _ => (case.baseline.tally(), true),
        };
        let table = (baseline, with_unplayed(case.candidate.fresh));
        let p = fisher(Unfinished::AtBest.table(table));
        let tested =
            |outcome| CaseDecision { outcome, p, confirmation: Confirmation::Tested, hangs_on_unfinished: false };
        match fall(table) {
            _ if is_within(p, level) => tested(Outcome::Regressed),
            _ if !has_baseline || !is_scored(table.1) => CaseDecision {
                p: fisher(Unfinished::AtBest.table(case.table())),
                confirmation: Confirmation::Lacking,
                ..tested(Outcome::Suspect)
            },
            _ if is_within(fisher(Unfinished::AtWorst.table(table)), level) => {
                CaseDecision { hangs_on_unfinished: true, ..tested(Outcome::Suspect) }
            }
            Some(fall) if fall < CLEARING_FALL => tested(Outcome::NoChangeDetected),
            _ => tested(Outcome::Suspect),
        }
    }
}
