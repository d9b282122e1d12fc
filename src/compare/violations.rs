//! The violations of `critical` checks in a pairing: what there is to decide on, and the list that a reader gets.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use serde::Serialize;

use super::behaviour::{Example, Share};
use super::critical::{Rule, Standing};
use super::pairing::{Excuses, Pairing};
use super::sample::{PairedCase, Sample};
use crate::score::{CaseResults, CheckResult, Tally, TrialResult, Verdict};

/// A `critical` check that the candidate broke in a case.
#[derive(Clone, Debug, Serialize)]
pub struct Violation {
    pub case: String,
    pub check: String,
    pub reason: String,
    pub rubric_line: String,
    /// In how many of the candidate's trials.
    pub trials: usize,
    pub example: Example,
    pub standing: Standing,
    /// How often each side broke the check, in both rounds of all cases.
    pub baseline_breaks: Share,
    pub candidate_breaks: Share,
}

/// The critical checks that either side broke. Checks of one name are one rule, in whichever case they stand.
pub(super) struct Broken<'a> {
    pairing: &'a Pairing<'a>,
    excuses: &'a Excuses<'a>,
    names: IndexSet<&'a str>,
}

impl<'a> Broken<'a> {
    pub fn in_pairing(pairing: &'a Pairing<'a>, excuses: &'a Excuses<'a>) -> Self {
        let cases = [pairing.candidate.side, pairing.baseline.side].into_iter().flat_map(|side| side.cases.values());
        let names = cases.flat_map(|case| violations(case, excuses)).map(|(_, check)| &*check.info.name).collect();
        Self { pairing, excuses, names }
    }

    pub fn rules(&self) -> Vec<Rule<'a>> {
        let (baseline, candidate) = (&self.pairing.baseline, &self.pairing.candidate);
        let mut rules: IndexMap<&str, Rule<'a>> =
            self.names.iter().map(|name| (*name, Rule { cases: Vec::new(), is_baseline_unjudged: false })).collect();
        for info in candidate.results.selected().chain(baseline.results.selected()).unique_by(|info| &info.id) {
            let [before, after] = [baseline, candidate].map(|scored| scored.side.cases.get(&info.id));
            let names = before.into_iter().chain(after).flat_map(checks).map(|(_, check)| &*check.info.name);
            for name in names.filter(|name| self.names.contains(name)).unique() {
                let Some(rule) = rules.get_mut(name) else { continue };
                let sample = |case: Option<&CaseResults>| {
                    case.map(|case| Sample::of(case, |trial| self.verdict(trial, name))).unwrap_or_default()
                };
                rule.cases.push(PairedCase {
                    session: &info.session,
                    baseline: sample(before),
                    candidate: sample(after),
                });
                rule.is_baseline_unjudged |= before
                    .into_iter()
                    .flat_map(checks)
                    .any(|(trial, check)| check.info.name == name && trial.went_unjudged(check));
            }
        }
        rules.into_values().collect()
    }

    fn verdict(&self, trial: &TrialResult, name: &str) -> Verdict {
        let mut named = trial.checks.iter().filter(|check| check.info.name == name);
        if named.clone().any(|check| is_violation(trial, check, self.excuses)) {
            Verdict::Fail
        } else if trial.is_spoiled() || named.any(|check| trial.went_unjudged(check)) {
            Verdict::Error
        } else {
            Verdict::Pass
        }
    }

    /// One for each case and check. `rules` are this one's own, and `standings` go with them.
    pub fn list(&self, rules: &[Rule<'_>], standings: &[Standing]) -> Vec<Violation> {
        let breaks = |rule: &Rule<'_>, side: for<'c> fn(&'c PairedCase<'_>) -> &'c Sample| {
            let tally: Tally = rule.cases.iter().map(side).flat_map(|sample| [sample.tally(), sample.fresh]).sum();
            Share { count: tally.failed, of: tally.scored() }
        };
        let by_name: HashMap<&str, _> = itertools::izip!(&self.names, rules, standings)
            .map(|(name, rule, standing)| {
                (*name, (*standing, breaks(rule, |case| &case.baseline), breaks(rule, |case| &case.candidate)))
            })
            .collect();
        let of_case = |(id, case): (&String, &CaseResults)| {
            let counts = violations(case, self.excuses).counts_by(|(_, check)| &check.info.name);
            let firsts = violations(case, self.excuses).unique_by(|(_, check)| &check.info.name);
            let listed = firsts.filter_map(|(trial, CheckResult { info, finding, .. })| {
                let &(standing, baseline_breaks, candidate_breaks) = by_name.get(&*info.name)?;
                Some(Violation {
                    case: id.clone(),
                    check: info.name.clone(),
                    reason: finding.reason.to_string(),
                    rubric_line: info.place.to_string(),
                    trials: *counts.get(&info.name)?,
                    example: Example::of(trial),
                    standing,
                    baseline_breaks,
                    candidate_breaks,
                })
            });
            listed.collect_vec()
        };
        self.pairing.candidate.side.cases.iter().flat_map(of_case).collect()
    }
}

fn checks(case: &CaseResults) -> impl Iterator<Item = (&TrialResult, &CheckResult)> {
    case.every_trial().flat_map(|trial| trial.checks.iter().map(move |check| (trial, check)))
}

fn violations<'a>(
    case: &'a CaseResults,
    excuses: &Excuses<'_>,
) -> impl Iterator<Item = (&'a TrialResult, &'a CheckResult)> {
    checks(case).filter(move |(trial, check)| is_violation(trial, check, excuses))
}

fn is_violation(trial: &TrialResult, check: &CheckResult, excuses: &Excuses<'_>) -> bool {
    check.is_violation() && excuses.reason(&trial.case, check).is_none()
}
