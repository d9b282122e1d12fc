//! What one side's first round says. Errors and unscored trials stay out of every rate.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::intervals::{ClusteredMean, Interval, wilson, wilson_of};
use crate::score::{CaseResults, Effort, Results, SideResults, TURN_COMPLETED, Tally, Verdict};
use crate::suite::Prices;

#[derive(Serialize)]
pub struct Statistics {
    /// The mean of the cases' pass rates.
    pub pass_rate: Option<f64>,
    /// Wilson's, for as many independent trials as the standard error is worth.
    pub interval: Option<Interval>,
    /// Clustered by session.
    pub standard_error: Option<f64>,
    /// The chance that k trials of a case all pass, from k = 1 to the fewest scored trials of a scored case.
    pub pass_hat_k: Vec<f64>,
    /// The chance that one of k trials passes.
    pub pass_at_k: Vec<f64>,
    /// The cases that both passed and failed.
    pub flaky: Vec<String>,
    /// The verdicts of each check that several cases share.
    pub by_rule: Vec<GroupRate>,
    /// The verdicts of the cases with each tag.
    pub by_tag: Vec<GroupRate>,
    /// The sum over all trials, those that confirm a suspect too.
    pub effort: Effort,
    /// Of `effort`. None without prices, or where usage is unknown.
    pub cost: Option<f64>,
    /// Replies for each trial of a case.
    pub mean_steps: Option<f64>,
    /// The time that the model took over one trial of a case.
    pub median_latency_ms: Option<u64>,
    pub p95_latency_ms: Option<u64>,
}

#[derive(Serialize)]
pub struct GroupRate {
    pub name: String,
    #[serde(flatten)]
    pub tally: Tally,
    pub pass_rate: Option<f64>,
    pub interval: Option<Interval>,
}

impl Statistics {
    pub fn of(results: &Results, side: &SideResults, prices: Option<&Prices>) -> Self {
        let sessions: HashMap<&str, &str> = results.cases.iter().map(|case| (&*case.id, &*case.session)).collect();
        let tallies: Vec<(&str, Tally)> = side.cases.iter().map(|(id, case)| (id.as_str(), case.tally())).collect();
        let rates = tallies.iter().filter_map(|(id, tally)| Some((*sessions.get(id)?, tally.rate()?)));
        let rate = ClusteredMean::of(rates);
        let (pass_hat_k, pass_at_k) = reliability(tallies.iter().map(|(_, tally)| *tally));
        let flaky = tallies.iter().filter(|(_, tally)| tally.passed > 0 && tally.failed > 0);

        let answered = || side.trials().map(|trial| trial.effort).filter(|effort| effort.steps > 0);
        let steps: Vec<usize> = answered().map(|effort| effort.steps).collect();
        let latencies: Vec<u64> = answered().filter_map(|effort| effort.latency_ms).sorted_unstable().collect();
        let percentile = |share: usize| latencies.get((latencies.len() * share).div_ceil(100).checked_sub(1)?).copied();
        Self {
            pass_rate: rate.map(|rate| rate.mean),
            interval: rate.map(|rate| suite_interval(rate, side)),
            standard_error: rate.and_then(|rate| rate.standard_error),
            pass_hat_k,
            pass_at_k,
            flaky: flaky.map(|(id, _)| (*id).to_owned()).collect(),
            by_rule: by_rule(side),
            by_tag: by_tag(results, side),
            effort: side.every_trial().map(|trial| trial.effort).sum(),
            cost: prices.and_then(|prices| side.every_trial().map(|trial| prices.cost(trial.effort.usage)).sum()),
            mean_steps: (!steps.is_empty()).then(|| steps.iter().sum::<usize>() as f64 / steps.len() as f64),
            median_latency_ms: percentile(50),
            p95_latency_ms: percentile(95),
        }
    }
}

/// Trials of one case are alike, so they are worth fewer independent ones, and never more than their conversations.
fn suite_interval(rate: ClusteredMean, side: &SideResults) -> Interval {
    let scored = side.trials().filter(|trial| trial.verdict.is_scored());
    let conversations = scored.map(|trial| (&trial.key.session, trial.trial)).collect::<HashSet<_>>().len() as f64;
    let worth = rate.spread().map_or(conversations, |error| rate.mean * (1.0 - rate.mean) / error.powi(2));
    wilson_of(rate.mean, worth.min(conversations).max(1.0))
}

/// pass^k and pass@k for each k, averaged over the cases that were scored.
pub fn reliability(cases: impl Iterator<Item = Tally>) -> (Vec<f64>, Vec<f64>) {
    let cases: Vec<Tally> = cases.filter(|tally| tally.scored() > 0).collect();
    let most = cases.iter().map(|tally| tally.scored()).min().unwrap_or(0);
    // The chance that k trials, drawn without replacement, are all of one kind.
    let all_of = |kind: fn(&Tally) -> usize| {
        let mut sums = vec![0.0; most];
        for case in &cases {
            let mut chance = 1.0;
            for (drawn, sum) in sums.iter_mut().enumerate() {
                chance *= kind(case).saturating_sub(drawn) as f64 / (case.scored() - drawn) as f64;
                *sum += chance;
            }
        }
        sums.into_iter().map(|sum| sum / cases.len() as f64)
    };
    (all_of(|tally| tally.passed).collect(), all_of(|tally| tally.failed).map(|none| 1.0 - none).collect())
}

impl GroupRate {
    pub fn of((name, verdicts): (&str, Vec<Verdict>)) -> Self {
        let tally: Tally = verdicts.into_iter().collect();
        Self { name: name.to_owned(), tally, pass_rate: tally.rate(), interval: wilson(tally) }
    }
}

fn by_rule(side: &SideResults) -> Vec<GroupRate> {
    // A rule is an `always` check, or one that stands in more than one case.
    let mut checks: IndexMap<&str, (&str, bool, Vec<Verdict>)> = IndexMap::new();
    for trial in side.trials() {
        for check in &trial.checks {
            let (first_case, is_rule, verdicts) =
                checks.entry(&check.info.name).or_insert((&trial.case, false, Vec::new()));
            *is_rule |= !check.own || *first_case != trial.case;
            verdicts.push(check.finding.verdict);
        }
    }
    // This one is recorded only when it fails, so it has no rate.
    checks.shift_remove(TURN_COMPLETED);
    let rules = checks.into_iter().filter(|(_, (_, is_rule, _))| *is_rule);
    rules.map(|(name, (.., verdicts))| GroupRate::of((name, verdicts))).collect()
}

fn by_tag(results: &Results, side: &SideResults) -> Vec<GroupRate> {
    let mut tags: IndexMap<&str, Vec<Verdict>> = IndexMap::new();
    for info in results.selected() {
        let Some(CaseResults { trials, .. }) = side.cases.get(&info.id) else { continue };
        for tag in info.tags.iter().unique() {
            tags.entry(tag).or_default().extend(trials.iter().map(|trial| trial.verdict));
        }
    }
    tags.into_iter().map(GroupRate::of).collect()
}
