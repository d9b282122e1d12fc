//! The verdicts that the tests go by. In them, `Error` is any trial that is unfinished, played or not.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Serialize;

use super::exact::Stratum;
use crate::score::{CaseResults, Tally, TrialResult, Verdict};

/// The same measure of each side.
#[derive(Clone, Copy, Serialize)]
pub struct Both<T> {
    pub baseline: T,
    pub candidate: T,
}

/// One case on one side.
#[derive(Clone, Default)]
pub(super) struct Sample {
    /// The first round, with trial numbers. Cases of a session that share a number shared a conversation.
    pub first: Vec<(u32, Verdict)>,
    pub fresh: Tally,
}

impl Sample {
    pub fn of(case: &CaseResults, verdict: impl Fn(&TrialResult) -> Verdict) -> Self {
        let played = case.trials.iter().map(|trial| (trial.trial, verdict(trial)));
        Self {
            first: played.chain(case.unplayed().map(|number| (number, Verdict::Error))).collect(),
            fresh: case.confirming.iter().map(&verdict).collect(),
        }
    }

    pub fn tally(&self) -> Tally {
        self.first.iter().map(|(_, verdict)| *verdict).collect()
    }

    pub fn has_failure(&self) -> bool {
        self.tally().failed + self.fresh.failed > 0
    }
}

pub(super) struct PairedCase<'a> {
    pub session: &'a str,
    pub baseline: Sample,
    pub candidate: Sample,
}

impl PairedCase<'_> {
    pub fn table(&self) -> Table {
        (self.baseline.tally(), self.candidate.tally())
    }

    /// The candidate's pass rate less the baseline's, in the first round.
    pub fn rise(&self) -> Option<f64> {
        Some(self.candidate.tally().rate()? - self.baseline.tally().rate()?)
    }
}

/// The baseline's counts and the candidate's.
pub(super) type Table = (Tally, Tally);

/// What unfinished trials are taken to have given. A fall that shows even at best is there whatever they would have given.
#[derive(Clone, Copy)]
pub(super) enum Unfinished {
    LeftOut,
    /// The baseline's failed, and the candidate's passed.
    AtBest,
    AtWorst,
}

impl Unfinished {
    fn verdicts(self) -> (Verdict, Verdict) {
        match self {
            Self::LeftOut => (Verdict::Error, Verdict::Error),
            Self::AtBest => (Verdict::Fail, Verdict::Pass),
            Self::AtWorst => (Verdict::Pass, Verdict::Fail),
        }
    }

    pub fn table(self, (baseline, candidate): Table) -> Table {
        let filled = |tally: Tally, verdict| match verdict {
            Verdict::Pass => Tally { passed: tally.passed + tally.errors, errors: 0, ..tally },
            Verdict::Fail => Tally { failed: tally.failed + tally.errors, errors: 0, ..tally },
            _ => tally,
        };
        (filled(baseline, self.verdicts().0), filled(candidate, self.verdicts().1))
    }

    /// Cases of one conversation fail together, so whole conversations are shuffled. They trade places only with those
    /// in which the same cases were scored, so that an unscored case never reads as a failure.
    pub fn strata<'a>(self, cases: impl IntoIterator<Item = &'a PairedCase<'a>>) -> Vec<Stratum> {
        let mut sessions: IndexMap<&str, Vec<&PairedCase<'_>>> = IndexMap::new();
        for case in cases {
            let (baseline, candidate) = self.table(case.table());
            if baseline.scored().min(candidate.scored()) > 0 {
                sessions.entry(case.session).or_default().push(case);
            }
        }
        let mut strata = Vec::new();
        for cases in sessions.values() {
            let mut by_scored: BTreeMap<Vec<usize>, Stratum> = BTreeMap::new();
            for (scored, passed) in conversations(cases.iter().map(|case| &case.baseline), self.verdicts().0) {
                by_scored.entry(scored).or_default().baseline.push(passed);
            }
            for (scored, passed) in conversations(cases.iter().map(|case| &case.candidate), self.verdicts().1) {
                by_scored.entry(scored).or_default().candidate.push(passed);
            }
            strata.extend(by_scored.into_values());
        }
        strata
    }
}

/// Whether so few of these trials are unfinished that any night could have them.
pub(super) fn has_only_stray_errors(tally: Tally) -> bool {
    tally.errors <= 3 || tally.errors * 10 <= tally.total()
}

/// For each conversation of a session, which of its cases were scored and how many passed.
fn conversations<'a>(
    samples: impl Iterator<Item = &'a Sample>,
    unfinished: Verdict,
) -> impl Iterator<Item = (Vec<usize>, usize)> {
    let mut by_trial: BTreeMap<u32, (Vec<usize>, usize)> = BTreeMap::new();
    for (index, sample) in samples.enumerate() {
        for &(trial, verdict) in &sample.first {
            let verdict = if verdict == Verdict::Error { unfinished } else { verdict };
            if verdict.is_scored() {
                let (scored, passed) = by_trial.entry(trial).or_default();
                scored.push(index);
                *passed += usize::from(verdict == Verdict::Pass);
            }
        }
    }
    by_trial.into_values()
}
