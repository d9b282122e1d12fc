//! Which sides of a report's runs are compared with which.

use std::collections::HashSet;

use itertools::Itertools;

use super::Report;
use crate::compare::{Comparison, Method, Pairing};
use crate::error::{Error, Result};
use crate::suite::BASE_VARIANT;
use crate::trace::{Against, Manifest, Side};

/// Runs go by their place in the report.
#[derive(Clone, Copy)]
pub enum Matchup {
    /// Each later side of this run with its first.
    Sides(usize),
    Runs {
        baseline: usize,
        candidate: usize,
    },
}

impl Matchup {
    /// Gives each run that `run --compare` made its comparison again.
    pub fn repeat_stored(report: &mut Report) -> Result<()> {
        let compared = report
            .runs
            .iter()
            .positions(|run| run.manifest().is_some_and(|manifest| manifest.against == Some(Against::FirstSide)));
        compared.collect_vec().into_iter().try_for_each(|run| Self::Sides(run).add_to(report))
    }

    pub fn add_to(self, report: &mut Report) -> Result<()> {
        let comparisons = self.pairings(report)?.iter().map(Comparison::of).collect_vec();
        report.comparisons.extend(comparisons);
        Ok(())
    }

    pub fn pairings(self, report: &Report) -> Result<Vec<Pairing<'_>>> {
        let (baselines, candidates) = (report.sides_of(self.runs().0), report.sides_of(self.runs().1));
        let (Some(baseline), Some(candidate)) = (baselines.first(), candidates.first()) else { return Ok(Vec::new()) };
        let (pairs, against) = match self {
            Self::Sides(_) => ((1..candidates.len()).map(|side| (0, side)).collect(), Against::FirstSide),
            Self::Runs { .. } => (match_sides(baseline.manifest, candidate.manifest)?, against(baseline.manifest)),
        };
        // Fresh trials count only against the baseline for which their cases were picked.
        let is_intended = candidate.manifest.against.as_ref() == Some(&against);
        let method = if is_intended { method_of(candidate.manifest) } else { Method::StoredOnly };
        let pairing = |&(baseline, candidate): &(usize, usize)| {
            Some(Pairing::new(*baselines.get(baseline)?, *candidates.get(candidate)?, method, pairs.len()))
        };
        Ok(pairs.iter().filter_map(pairing).collect())
    }

    fn runs(self) -> (usize, usize) {
        match self {
            Self::Sides(run) => (run, run),
            Self::Runs { baseline, candidate } => (baseline, candidate),
        }
    }
}

pub fn against(baseline: &Manifest) -> Against {
    Against::Baseline { started: baseline.started.clone() }
}

/// How a run confirms its suspects. A shard sees too little of the first round to choose any.
pub fn method_of(manifest: &Manifest) -> Method {
    match manifest.against {
        _ if manifest.shard.is_some_and(|shard| shard.count > 1) => Method::StoredOnly,
        Some(Against::FirstSide) => Method::FreshOnBoth,
        Some(Against::Baseline { .. }) => Method::FreshAgainstStored,
        None => Method::StoredOnly,
    }
}

/// For each side of the candidate, the baseline's side of that name, or else its only one.
pub fn match_sides(baseline: &Manifest, candidate: &Manifest) -> Result<Vec<(usize, usize)>> {
    let played = |manifest: &Manifest| {
        let cases = manifest.cases.iter().filter(|case| case.is_planned());
        cases.map(|case| case.id.clone()).collect::<HashSet<_>>()
    };
    if played(baseline).is_disjoint(&played(candidate)) {
        return Err(Error::new(format!(
            "the baseline, a run of `{}`, has none of these cases of `{}`",
            baseline.suite, candidate.suite
        ))
        .help("compare runs of the same suite and cases"));
    }
    let name = |side: &Side| match side.variant.as_str() {
        "" | BASE_VARIANT => side.model.clone(),
        variant => format!("{} [{variant}]", side.model),
    };
    let counterpart = |(index, side): (usize, &Side)| {
        let found = baseline.sides.iter().position(|other| name(other) == name(side));
        found.or((baseline.sides.len() == 1).then_some(0)).map(|found| (found, index)).ok_or_else(|| {
            let names = baseline.sides.iter().map(|side| format!("`{}`", name(side))).join(", ");
            Error::new(format!("the baseline has several sides, and none is `{}`", name(side)))
                .help(format!("use a baseline of one model and variant, or a candidate that is one of {names}"))
        })
    };
    candidate.sides.iter().enumerate().map(counterpart).collect()
}
