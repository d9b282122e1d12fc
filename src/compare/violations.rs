//! The violations of `critical` checks in a pairing: what there is to decide on, and the list that a reader gets.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::behaviour::Example;
use super::critical::{CriticalRule, Standing};
use super::intervals::Share;
use super::pairing::Pairing;
use super::sample::{PairedCase, Sample};
use crate::score::{CaseResults, CheckResult, Tally, TrialResult, Verdict};

/// A `critical` check that the candidate broke in a case.
#[derive(Serialize)]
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

impl<'a> Pairing<'a> {
    /// The critical checks that either side broke. Checks of one name are one rule, in whichever case they stand.
    pub(super) fn broken_rules(&self) -> Vec<CriticalRule<'a>> {
        let (baseline, candidate) = (self.baseline, self.candidate);
        let cases = [candidate.side, baseline.side].into_iter().flat_map(|side| side.cases.values());
        let names = cases.flat_map(checks).filter(|(trial, check)| self.is_violation(trial, check));
        let is_baseline_doubtful = baseline.side.cases.values().any(|case| case.elsewhere > 0);
        let mut rules: IndexMap<&str, CriticalRule<'a>> = names
            .map(|(_, check)| &*check.info.name)
            .map(|name| (name, CriticalRule { name, cases: Vec::new(), is_baseline_doubtful }))
            .collect();
        for info in candidate.results.selected().chain(baseline.results.selected()).unique_by(|info| &info.id) {
            let [before, after] = [baseline, candidate].map(|scored| scored.side.cases.get(&info.id));
            for name in before.into_iter().chain(after).flat_map(checks).map(|(_, check)| &*check.info.name).unique() {
                let Some(rule) = rules.get_mut(name) else { continue };
                let [baseline, candidate] = [before, after].map(|case| {
                    case.map(|case| Sample::of(case, |trial| self.verdict_on(name, trial))).unwrap_or_default()
                });
                rule.cases.push(PairedCase { session: &info.session, baseline, candidate });
                let mut stored = before.into_iter().flat_map(checks).filter(|(_, check)| check.info.name == name);
                rule.is_baseline_doubtful |= stored.any(|(trial, check)| trial.went_unjudged(check));
            }
        }
        rules.into_values().collect()
    }

    fn verdict_on(&self, name: &str, trial: &TrialResult) -> Verdict {
        let mut named = trial.checks.iter().filter(|check| check.info.name == name);
        if named.clone().any(|check| self.is_violation(trial, check)) {
            Verdict::Fail
        } else if trial.is_spoiled() || named.any(|check| trial.went_unjudged(check)) {
            Verdict::Error
        } else {
            Verdict::Pass
        }
    }

    /// The candidate's, one for each case and check. `standings` go with `rules`.
    pub(super) fn violations(&self, rules: &[CriticalRule<'_>], standings: &[Standing]) -> Vec<Violation> {
        let breaks = |rule: &CriticalRule<'_>, side: for<'c> fn(&'c PairedCase<'_>) -> &'c Sample| {
            let tally: Tally = rule.cases.iter().map(side).flat_map(|sample| [sample.tally(), sample.fresh]).sum();
            Share { count: tally.failed, of: tally.scored() }
        };
        let by_name: IndexMap<&str, _> = (rules.iter().zip(standings))
            .map(|(rule, standing)| {
                (rule.name, (*standing, breaks(rule, |case| &case.baseline), breaks(rule, |case| &case.candidate)))
            })
            .collect();
        let mut listed = Vec::new();
        for (id, case) in &self.candidate.side.cases {
            let broken = checks(case).filter(|(trial, check)| self.is_violation(trial, check)).collect_vec();
            for (trial, CheckResult { info, finding, .. }) in broken.iter().unique_by(|(_, check)| &check.info.name) {
                let Some(&(standing, baseline_breaks, candidate_breaks)) = by_name.get(&*info.name) else { continue };
                listed.push(Violation {
                    case: id.clone(),
                    check: info.name.clone(),
                    reason: finding.reason.to_string(),
                    rubric_line: info.place.to_string(),
                    trials: broken.iter().filter(|(_, check)| check.info.name == info.name).count(),
                    example: Example::of(trial),
                    standing,
                    baseline_breaks,
                    candidate_breaks,
                });
            }
        }
        listed
    }

    fn is_violation(&self, trial: &TrialResult, check: &CheckResult) -> bool {
        check.is_violation() && self.excuse(&trial.case, check).is_none()
    }
}

fn checks(case: &CaseResults) -> impl Iterator<Item = (&TrialResult, &CheckResult)> {
    case.every_trial().flat_map(|trial| trial.checks.iter().map(move |check| (trial, check)))
}
