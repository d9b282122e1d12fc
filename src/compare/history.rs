//! The trend of each case over stored runs, and the run in which it broke.

use indexmap::IndexMap;
use serde::Serialize;

use super::decision::fall;
use super::exact::{fisher, is_within};
use super::sample::{Sample, Unfinished};
use crate::score::{Results, SideResults, Tally, TrialResult};

const ALPHA: f64 = 0.05;
/// The least fall that is shown, where chance cannot explain it and where it can.
const PROVEN_FALL: f64 = 0.3;
const UNPROVEN_FALL: f64 = 0.5;

/// One suite under one model and variant.
#[derive(Serialize)]
pub struct History {
    pub suite: String,
    pub label: String,
    pub model: String,
    pub variant: String,
    /// The oldest first.
    pub runs: Vec<Point>,
    pub cases: Vec<CaseHistory>,
}

/// One run's first round.
#[derive(Serialize)]
pub struct Point {
    pub run: String,
    /// RFC 3339.
    pub started: String,
    #[serde(flatten)]
    pub tally: Tally,
    /// Whether trials or shards are missing.
    pub is_partial: bool,
    /// What differs from the run before.
    pub changes: Vec<String>,
}

#[derive(Default, Serialize)]
pub struct CaseHistory {
    pub id: String,
    pub title: String,
    /// One for each run. None where the run did not have the case.
    pub tallies: Vec<Option<Tally>>,
    pub broke: Option<Break>,
    /// As `tallies`, with every unfinished trial as an error, played or not.
    #[serde(skip)]
    planned: Vec<Tally>,
}

/// The run from which a case has passed less often, up to the latest.
#[derive(Serialize)]
pub struct Break {
    /// An index into the runs.
    pub at: usize,
    pub run: String,
    pub before: Tally,
    pub since: Tally,
    /// Whether chance cannot explain it, with every case and every run counted as a try.
    pub is_beyond_noise: bool,
}

/// Takes runs one at a time, oldest first, and keeps only their counts.
#[derive(Default)]
pub struct HistoryBuilder {
    series: IndexMap<(String, String), Series>,
}

struct Series {
    history: History,
    cases: IndexMap<String, CaseHistory>,
    latest: RunSetup,
}

#[derive(Default)]
struct RunSetup {
    reported_models: Vec<String>,
    parameters: serde_json::Value,
    /// None where no verdict rests on a ruling.
    judge: Option<String>,
    digests: (String, String),
    prompts: IndexMap<String, String>,
}

impl HistoryBuilder {
    /// `tools` is the digest of the run's toolset and system prompt.
    pub fn add(&mut self, results: &Results, side: &SideResults, tools: &str) {
        let series = self.series.entry((results.suite.clone(), side.label())).or_insert_with(|| Series {
            history: History {
                suite: results.suite.clone(),
                label: side.label(),
                model: side.side.model.clone(),
                variant: side.side.variant.clone(),
                runs: Vec::new(),
                cases: Vec::new(),
            },
            cases: IndexMap::new(),
            latest: RunSetup::default(),
        });
        let earlier_runs = series.history.runs.len();
        let setup = RunSetup {
            reported_models: side.reported_models.iter().cloned().collect(),
            parameters: side.side.parameters.clone(),
            judge: side.trials().find_map(|trial| Some(trial.rulings().next()?.judge.clone())),
            digests: (tools.to_owned(), side.side.changes.clone()),
            prompts: results.cases.iter().map(|case| (case.id.clone(), case.digest.clone())).collect(),
        };
        series.history.runs.push(Point {
            run: results.run.clone(),
            started: results.started.clone().unwrap_or_default(),
            tally: side.tally(),
            is_partial: !results.gaps.is_empty(),
            changes: if earlier_runs == 0 { Vec::new() } else { setup.changes_from(&series.latest) },
        });
        // A night of outage reports no model, and must not hide a change across it.
        let before = std::mem::replace(&mut series.latest, setup);
        if series.latest.reported_models.is_empty() {
            series.latest.reported_models = before.reported_models;
        }
        for (info, case) in results.selected().filter_map(|info| Some((info, side.cases.get(&info.id)?))) {
            let history = series.cases.entry(info.id.clone()).or_default();
            (history.id, history.title) = (info.id.clone(), info.title.clone());
            history.tallies.resize(earlier_runs, None);
            history.tallies.push(Some(case.tally()));
            history.planned.resize(earlier_runs, Tally::default());
            history.planned.push(Sample::of(case, TrialResult::verdict_so_far).tally());
        }
    }

    pub fn finish(self) -> Vec<History> {
        let finish = |Series { mut history, cases, .. }| {
            let level = ALPHA / (cases.len() * history.runs.len().saturating_sub(1)).max(1) as f64;
            for mut case in cases.into_values() {
                case.tallies.resize(history.runs.len(), None);
                case.broke = find_break(&case.planned, &history.runs, level);
                history.cases.push(case);
            }
            history
        };
        self.series.into_values().map(finish).collect()
    }
}

impl RunSetup {
    fn changes_from(&self, earlier: &Self) -> Vec<String> {
        let is_edited = |(id, digest): &(&String, &String)| earlier.prompts.get(*id).is_some_and(|was| was != *digest);
        let edited: Vec<&str> = self.prompts.iter().filter(is_edited).map(|(id, _)| id.as_str()).collect();
        let (was, is) = (&earlier.reported_models, &self.reported_models);
        let changes = [
            (was != is && !was.is_empty() && !is.is_empty(), format!("the provider reported {}", is.join(", "))),
            (earlier.parameters != self.parameters, "the request parameters changed".to_owned()),
            (earlier.judge != self.judge, format!("judged by {}", self.judge.as_deref().unwrap_or("no judge"))),
            (earlier.digests != self.digests, "the tools or the system prompt changed".to_owned()),
            (!edited.is_empty(), format!("the prompt of {} changed", edited.join(", "))),
        ];
        changes.into_iter().filter_map(|(holds, text)| holds.then_some(text)).collect()
    }
}

/// The split of the runs with the strongest evidence of a fall, if the case is still down in its latest scored run.
/// The fall has to stand whatever the unfinished trials would have given.
fn find_break(tallies: &[Tally], runs: &[Point], level: f64) -> Option<Break> {
    let pooled = |tallies: &[Tally]| tallies.iter().copied().sum::<Tally>();
    let latest = *tallies.iter().rfind(|tally| tally.scored() > 0)?;
    let splits = (1..tallies.len()).filter(|&at| tallies[at].scored() > 0).map(|at| {
        let (before, since) = (pooled(&tallies[..at]), pooled(&tallies[at..]));
        (fisher(Unfinished::AtBest.table((before, since))), at, before, since)
    });
    let (p, at, before, since) = splits.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let fall_to = |later| fall(Unfinished::AtBest.table((before, later)));
    let is_beyond_noise = is_within(p, level);
    let least_fall = if is_beyond_noise { PROVEN_FALL } else { UNPROVEN_FALL };
    let run = runs.get(at)?.run.clone();
    let is_down = fall_to(since)? >= least_fall && fall_to(latest)? >= PROVEN_FALL;
    is_down.then_some(Break { at, run, before, since, is_beyond_noise })
}
