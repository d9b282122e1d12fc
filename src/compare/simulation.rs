//! Seeded nights with known pass rates, put through the decisions that real runs go through.

use std::collections::HashMap;

use fastrand::Rng;
use itertools::Itertools;

use super::decision::{BREAKAGE, Decision, Method, Outcome, PairedCase, Procedure, Sample};
use super::intervals::ClusteredMean;
use super::reliability;
use crate::score::{Tally, Verdict};

const METHODS: [Method; 3] = [Method::FreshOnBoth, Method::FreshAgainstStored, Method::StoredOnly];

/// Cases that pass or fail together.
#[derive(Clone)]
struct Conversation {
    /// What the procedure is told of each case's session.
    sessions: Vec<String>,
    baseline_rate: f64,
    candidate_rate: f64,
}

#[derive(Clone)]
struct Experiment {
    conversations: Vec<Conversation>,
    method: Method,
    baseline_trials: u32,
    candidate_trials: u32,
    candidates: usize,
}

impl Experiment {
    /// 60 cases that mostly pass, with nothing changed. The one at 95% is last, where it loses every tie.
    fn new(method: Method) -> Self {
        let rates = [(41, 0.98), (12, 0.9), (6, 0.6), (1, BREAKAGE.0)];
        let rates = rates.into_iter().flat_map(|(cases, rate)| vec![rate; cases]);
        let lone = |(index, rate): (usize, f64)| Conversation {
            sessions: vec![index.to_string()],
            baseline_rate: rate,
            candidate_rate: rate,
        };
        let baseline_trials = if method == Method::FreshAgainstStored { 20 } else { 5 };
        let conversations = rates.enumerate().map(lone).collect();
        Self { conversations, method, baseline_trials, candidate_trials: 5, candidates: 1 }
    }

    fn with_last_case_broken(mut self) -> Self {
        self.conversations.last_mut().unwrap().candidate_rate = BREAKAGE.1;
        self
    }

    fn with_every_case_down_ten_points(mut self) -> Self {
        self.conversations.iter_mut().for_each(|conversation| conversation.candidate_rate -= 0.1);
        self
    }

    /// Eight cases become one conversation, which goes wrong as a whole 40% of the time.
    fn with_eight_failing_together(mut self, session_of: fn(usize) -> String) -> Self {
        let sessions = (0..8).map(session_of).collect();
        self.conversations.splice(..8, [Conversation { sessions, baseline_rate: 0.6, candidate_rate: 0.6 }]);
        self
    }

    /// One decision for each candidate. They share the baseline's trials, as the sides of a run do.
    fn night(&self, random: &mut Rng) -> Vec<Decision> {
        let procedure = Procedure { method: self.method, comparisons: self.candidates };
        let conversations = self.conversations.iter().enumerate();
        let layout = conversations.flat_map(|(at, it)| it.sessions.iter().map(move |name| (at, name))).collect_vec();
        let baseline = self.conversations.iter().map(|it| play(self.baseline_trials, it.baseline_rate, random));
        let (baseline, mut fresh_baseline) = (baseline.collect_vec(), HashMap::new());
        let decide = |_| {
            let candidate = self.conversations.iter().map(|it| play(self.candidate_trials, it.candidate_rate, random));
            let (candidate, mut fresh_candidate) = (candidate.collect_vec(), HashMap::new());
            let mut cases = layout
                .iter()
                .map(|&(at, session)| PairedCase {
                    session,
                    baseline: baseline[at].clone(),
                    candidate: candidate[at].clone(),
                })
                .collect_vec();
            for suspect in procedure.suspects(&cases) {
                let at = layout[suspect].0;
                let mut fresh = |played: &mut HashMap<usize, Tally>, rate| {
                    *played.entry(at).or_insert_with(|| play(self.method.fresh_trials(), rate, random).tally())
                };
                cases[suspect].candidate.fresh = fresh(&mut fresh_candidate, self.conversations[at].candidate_rate);
                if self.method == Method::FreshOnBoth {
                    cases[suspect].baseline.fresh = fresh(&mut fresh_baseline, self.conversations[at].baseline_rate);
                }
            }
            procedure.decide(&cases)
        };
        (0..self.candidates).map(decide).collect()
    }

    fn percent_of(&self, nights: usize, holds: fn(&Decision) -> bool) -> f64 {
        let mut random = Rng::with_seed(2026);
        100.0 * (0..nights).filter(|_| self.night(&mut random).iter().any(holds)).count() as f64 / nights as f64
    }

    fn alarms(&self, nights: usize) -> f64 {
        self.percent_of(nights, Decision::has_regressed)
    }

    fn namings(&self, nights: usize) -> f64 {
        self.percent_of(nights, |decision| decision.cases.last().unwrap().outcome == Outcome::Regressed)
    }
}

fn play(trials: u32, rate: f64, random: &mut Rng) -> Sample {
    let first = (1..=trials).map(|trial| (trial, if random.f64() < rate { Verdict::Pass } else { Verdict::Fail }));
    Sample { first: first.collect(), ..Sample::default() }
}

fn one_session(_: usize) -> String {
    "together".to_owned()
}

#[test]
fn with_nothing_changed_at_most_five_percent_of_nights_alarm() {
    for method in [Method::FreshOnBoth, Method::FreshAgainstStored] {
        let alarms = Experiment::new(method).alarms(400);
        assert!(alarms <= 5.0, "{method:?}: {alarms}%");
    }
}

#[test]
fn a_case_that_breaks_is_named_nine_times_in_ten() {
    for method in [Method::FreshOnBoth, Method::FreshAgainstStored] {
        let namings = Experiment::new(method).with_last_case_broken().namings(200);
        assert!(namings >= 90.0, "{method:?}: {namings}%");
    }
}

#[test]
fn cases_that_fail_together_keep_the_bound_because_their_session_is_known() {
    for method in [Method::FreshOnBoth, Method::FreshAgainstStored] {
        let alarms = Experiment::new(method).with_eight_failing_together(one_session).alarms(400);
        assert!(alarms <= 5.0, "{method:?}: {alarms}%");
    }
    let untold = Experiment::new(Method::FreshOnBoth).with_eight_failing_together(|case| format!("apart {case}"));
    assert!(untold.alarms(200) > 5.0);
}

#[test]
fn three_candidates_share_the_bound() {
    let alarms = Experiment { candidates: 3, ..Experiment::new(Method::FreshOnBoth) }.alarms(200);
    assert!(alarms <= 5.0, "{alarms}%");
}

#[test]
#[ignore = "takes minutes; prints the table of docs/comparing.md"]
fn figures() {
    const NIGHTS: usize = 2000;
    type Row = (&'static str, fn(Experiment) -> f64, fn(Method, f64) -> bool);
    let (is_rare, any) = (|_, percent| percent <= 5.0, |_, _| true);
    let rows: [Row; 6] = [
        ("False alarm, nothing changed", |it| it.alarms(NIGHTS), is_rare),
        ("The same, eight fail together", |it| it.with_eight_failing_together(one_session).alarms(NIGHTS), is_rare),
        ("The same, three candidates", |it| Experiment { candidates: 3, ..it }.alarms(NIGHTS), is_rare),
        (
            "One case falls to 20%, and is named",
            |it| it.with_last_case_broken().namings(NIGHTS),
            |method, percent| method == Method::StoredOnly || percent >= 90.0,
        ),
        (
            "The same, with a baseline of 5 trials or of 20",
            |it| Experiment { baseline_trials: 25 - it.baseline_trials, ..it }.with_last_case_broken().namings(NIGHTS),
            any,
        ),
        ("Every case falls 10 points: alarm", |it| it.with_every_case_down_ten_points().alarms(NIGHTS), any),
    ];
    for (name, measure, is_acceptable) in rows {
        let percents = METHODS.map(|method| (method, measure(Experiment::new(method))));
        println!("| {name} | {} |", percents.iter().map(|(_, percent)| format!("{percent:.1}%")).join(" | "));
        assert!(percents.into_iter().all(|(method, percent)| is_acceptable(method, percent)));
    }
}

/// The published trials of gpt-4o on the 50 airline tasks of τ-bench, four of each.
mod shared_data {
    use super::*;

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
            let decision = Procedure { method: Method::StoredOnly, comparisons: 1 }.decide(&cases.collect_vec());
            assert!(!decision.has_regressed());
            format!("{:.4}", decision.suite_p)
        };
        let p_values = (0..4).combinations(2).map(split).sorted().dedup().collect_vec();
        assert_eq!(p_values, ["0.4267", "0.5733", "0.7105"]);
    }
}
