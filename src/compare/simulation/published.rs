//! The published trials of gpt-4o on the 50 airline tasks of τ-bench, four of each.

use std::collections::HashMap;

use itertools::Itertools;

use crate::compare::decision::{Method, Procedure};
use crate::compare::intervals::ClusteredMean;
use crate::compare::reliability;
use crate::compare::sample::{PairedCase, Sample};
use crate::score::{Tally, Verdict};

fn rewards() -> Vec<(String, Vec<Verdict>)> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/tau-bench/gpt-4o-airline.jsonl");
    let mut tasks: HashMap<String, Vec<(u64, Verdict)>> = HashMap::new();
    for line in std::fs::read_to_string(path).unwrap().lines() {
        let record: serde_json::Value = serde_json::from_str(line).unwrap();
        let verdict = if record["reward"].as_f64().unwrap() == 1.0 { Verdict::Pass } else { Verdict::Fail };
        tasks.entry(record["id"].to_string()).or_default().push((record["trial"].as_u64().unwrap(), verdict));
    }
    let in_order = |trials: Vec<(u64, Verdict)>| trials.into_iter().sorted().map(|(_, verdict)| verdict).collect();
    tasks.into_iter().map(|(id, trials)| (id, in_order(trials))).sorted().collect()
}

#[test]
#[ignore = "needs ../shared"]
fn the_published_pass_hat_k_comes_out_of_the_rewards() {
    let tasks = rewards();
    let tallies = tasks.iter().map(|(id, trials)| (id.as_str(), trials.iter().copied().collect::<Tally>()));
    let (pass_hat_k, pass_at_k) = reliability(tallies.clone().map(|(_, tally)| tally));
    assert_eq!(format!("{pass_hat_k:.3?}"), "[0.420, 0.273, 0.220, 0.200]");
    assert_eq!(format!("{pass_at_k:.3?}"), "[0.420, 0.567, 0.660, 0.720]");
    let rate = ClusteredMean::of(tallies.map(|(id, tally)| (id, tally.rate().unwrap()))).unwrap();
    assert_eq!(format!("{:.4}", rate.standard_error.unwrap()), "0.0522");
}

#[test]
#[ignore = "needs ../shared"]
fn no_split_of_the_trials_into_two_runs_raises_an_alarm() {
    let tasks = rewards();
    let split = |candidate: Vec<u32>| {
        let sample = |trials: &[Verdict], is_candidate: bool| Sample {
            first: (0..).zip(trials.to_vec()).filter(|(at, _)| candidate.contains(at) == is_candidate).collect(),
            ..Sample::default()
        };
        let cases = tasks.iter().map(|(session, trials)| PairedCase {
            session,
            baseline: sample(trials, false),
            candidate: sample(trials, true),
        });
        let decision = Procedure::new(Method::StoredOnly, 1).decide(&cases.collect_vec());
        assert!(!decision.has_regressed());
        format!("{:.4}", decision.suite_p)
    };
    let p_values = (0..4).combinations(2).map(split).sorted().dedup().collect_vec();
    assert_eq!(p_values, ["0.4267", "0.5733", "0.7105"]);
}
