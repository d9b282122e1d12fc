//! Plays nights with known pass rates and known trouble, as far as their verdicts.

use std::collections::HashMap;

use fastrand::Rng;
use itertools::Itertools;

use crate::compare::critical::{CriticalRule, Standing};
use crate::compare::decision::{Method, Outcome, PairingDecision, Procedure};
use crate::compare::power::BREAKAGE;
use crate::compare::sample::{PairedCase, Sample};
use crate::score::Verdict;

/// Cases that pass or fail together.
#[derive(Clone)]
pub struct LinkedCases {
    /// What the procedure is told of each case's session.
    sessions: Vec<String>,
    /// The baseline's and the candidate's, as in all pairs here.
    rates: [f64; 2],
}

/// What keeps one side's trials of one round from finishing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    /// The chances that a provider or a judge fails a trial that would have passed, and one that would have failed.
    pub passes: f64,
    pub failures: f64,
    /// The part of the round that is never played, since the run stops. Trials go in the order of their numbers.
    pub unplayed: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Losses {
    pub first: [Loss; 2],
    pub fresh: [Loss; 2],
}

#[derive(Clone)]
pub struct Experiment {
    pub conversations: Vec<LinkedCases>,
    pub method: Method,
    pub trials: [u32; 2],
    pub candidates: usize,
    /// How often a trial breaks the one critical check, which every case has.
    pub violations: [f64; 2],
    pub trouble: Losses,
}

/// One candidate's night.
pub struct Night {
    pub decision: PairingDecision,
    pub standings: Vec<Standing>,
}

impl Night {
    pub fn alarms(&self) -> bool {
        self.decision.has_regressed() || self.standings.iter().any(|standing| standing.is_alarm())
    }

    /// Leaves out a first violation, which is an alarm without a test.
    pub fn tests_alarm(&self) -> bool {
        self.decision.has_regressed() || self.standings.contains(&Standing::MoreOften)
    }

    pub fn names_the_last_case(&self) -> bool {
        self.decision.cases.last().unwrap().outcome == Outcome::Regressed
    }

    pub fn is_undecided(&self) -> bool {
        !self.alarms() && (self.decision.hangs_on_unfinished() || self.standings.contains(&Standing::Undecided))
    }
}

/// The trials of one conversation on one side.
#[derive(Clone)]
struct Trials {
    case: Sample,
    rule: Sample,
}

impl Experiment {
    /// 60 cases that mostly pass, with nothing changed. The one at 95% is last, where it loses every tie.
    pub fn new(method: Method) -> Self {
        let rates = [(41, 0.98), (12, 0.9), (6, 0.6), (1, BREAKAGE.0)];
        Self::of(method, rates.into_iter().flat_map(|(cases, rate)| vec![rate; cases]))
    }

    pub fn of(method: Method, rates: impl Iterator<Item = f64>) -> Self {
        let lone = |(index, rate): (usize, f64)| LinkedCases { sessions: vec![index.to_string()], rates: [rate; 2] };
        Self {
            conversations: rates.enumerate().map(lone).collect(),
            method,
            trials: [if method == Method::FreshAgainstStored { 20 } else { 5 }, 5],
            candidates: 1,
            violations: [0.0; 2],
            trouble: Losses::default(),
        }
    }

    pub fn with_last_case_broken(mut self) -> Self {
        self.conversations.last_mut().unwrap().rates[1] = BREAKAGE.1;
        self
    }

    pub fn with_every_case_down_ten_points(mut self) -> Self {
        self.conversations.iter_mut().for_each(|conversation| conversation.rates[1] -= 0.1);
        self
    }

    /// Eight cases become one conversation, which goes wrong as a whole 40% of the time.
    pub fn with_eight_failing_together(mut self, session_of: fn(usize) -> String) -> Self {
        self.conversations.splice(..8, [LinkedCases { sessions: (0..8).map(session_of).collect(), rates: [0.6; 2] }]);
        self
    }

    pub fn with_losses(self, losses: [Loss; 2]) -> Self {
        Self { trouble: Losses { first: losses, fresh: losses }, ..self }
    }

    /// One night for each candidate. They share the baseline's trials, as the sides of a run do.
    pub fn night(&self, random: &mut Rng) -> Vec<Night> {
        let procedure = Procedure::new(self.method, self.candidates);
        let conversations = self.conversations.iter().enumerate();
        let layout = conversations.flat_map(|(at, it)| it.sessions.iter().map(move |name| (at, name))).collect_vec();
        let first_round = |side: usize, random: &mut Rng| {
            let play = |at| self.play(at, side, self.trials[side], self.trouble.first[side], random);
            (0..self.conversations.len()).map(play).collect_vec()
        };
        let (baseline, mut fresh_baseline) = (first_round(0, random), HashMap::new());
        let decide = |_| {
            let (candidate, mut fresh_candidate) = (first_round(1, random), HashMap::new());
            let paired = |of: fn(&Trials) -> &Sample| {
                let pair = |&(at, session): &(usize, _)| PairedCase {
                    session: String::as_str(session),
                    baseline: of(&baseline[at]).clone(),
                    candidate: of(&candidate[at]).clone(),
                };
                layout.iter().map(pair).collect_vec()
            };
            let (mut cases, mut checked) = (paired(|it| &it.case), paired(|it| &it.rule));
            for suspect in procedure.suspects(&cases) {
                let at = layout[suspect].0;
                let mut fresh = |played: &mut HashMap<usize, Trials>, side: usize| {
                    let play = || self.play(at, side, self.method.fresh_trials(), self.trouble.fresh[side], random);
                    let Trials { case, rule } = played.entry(at).or_insert_with(play);
                    (case.tally(), rule.tally())
                };
                (cases[suspect].candidate.fresh, checked[suspect].candidate.fresh) = fresh(&mut fresh_candidate, 1);
                if self.method == Method::FreshOnBoth {
                    (cases[suspect].baseline.fresh, checked[suspect].baseline.fresh) = fresh(&mut fresh_baseline, 0);
                }
            }
            let is_broken = checked.iter().any(|case| case.baseline.has_failure() || case.candidate.has_failure());
            let rule = is_broken.then_some(CriticalRule { name: "rule", cases: checked, is_baseline_doubtful: false });
            let (decision, standings) = procedure.decide_with(&cases, rule.as_slice());
            Night { decision, standings }
        };
        (0..self.candidates).map(decide).collect()
    }

    /// Draws as much whatever is lost, so that one seed gives the same first round with trouble and without.
    fn play(&self, at: usize, side: usize, trials: u32, loss: Loss, random: &mut Rng) -> Trials {
        let place = at as f64 / self.conversations.len() as f64;
        let trial = |number: u32| {
            let keeps = random.f64() >= self.violations[side];
            let passes = (random.f64() < self.conversations[at].rates[side]) && keeps;
            let is_lost = random.f64() < if passes { loss.passes } else { loss.failures };
            let is_unplayed = (f64::from(number - 1) + place) / f64::from(trials) >= 1.0 - loss.unplayed;
            let verdict = |holds| match holds {
                _ if is_lost || is_unplayed => (number, Verdict::Error),
                true => (number, Verdict::Pass),
                false => (number, Verdict::Fail),
            };
            (verdict(passes), verdict(keeps))
        };
        let (case, rule) = (1..=trials).map(trial).unzip();
        Trials { case: Sample { first: case, ..Sample::default() }, rule: Sample { first: rule, ..Sample::default() } }
    }

    pub fn percent_of(&self, nights: usize, holds: fn(&Night) -> bool) -> f64 {
        let mut random = Rng::with_seed(2026);
        100.0 * (0..nights).filter(|_| self.night(&mut random).iter().any(holds)).count() as f64 / nights as f64
    }

    pub fn alarms(&self, nights: usize) -> f64 {
        self.percent_of(nights, Night::alarms)
    }

    pub fn namings(&self, nights: usize) -> f64 {
        self.percent_of(nights, Night::names_the_last_case)
    }
}
