//! Says a suite's prompts to a model, and gives the verdict on what it did.

mod comparison;
mod forecast;
mod request;
mod sandboxes;
mod shortfall;
mod sides;

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

pub use forecast::Forecast;
pub use request::RunRequest;
pub use shortfall::Shortfall;

use self::sides::Sides;
use super::judging::settle;
use super::scoring::Scoring;
use super::{Engine, Report, ScoredRun, Status, matchup};
use crate::error::{Error, Result};
use crate::host::Halt;
use crate::judge::{Judge, kept};
use crate::run::{self, HostedSuite, Opening, Plan, RunFolder, Runner, Trial};
use crate::score::Rubric;
use crate::score::meaning::Rulings;
use crate::suite::Suite;
use crate::trace::{Against, Manifest, Replies, StoredRun};

const COMPARISON_TRIALS: u32 = 5;
const MOST_TRIALS: u32 = 100_000;

/// A run that has been checked as far as it can be without a key or a request.
pub struct PreparedRun<'a> {
    request: RunRequest,
    hosted: HostedSuite,
    rubric: Arc<Rubric>,
    sides: Sides,
    folder: PathBuf,
    manifest: Manifest,
    shortfall: Shortfall,
    scoring: Scoring<'a>,
}

pub struct Played {
    pub report: Report,
    pub folder: PathBuf,
    /// Why the run stopped early, if it did.
    pub halt: Option<Halt>,
}

impl Engine {
    pub async fn prepare_run(&self, suite: Suite, rubric: Arc<Rubric>, request: RunRequest) -> Result<PreparedRun<'_>> {
        let hosted = super::host(suite, &rubric).await?;
        self.warn_of_idle(&hosted, &rubric);
        let sides = Sides::choose(&request, &hosted, self)?;
        sides.iter().flat_map(|(_, variant)| hosted.mismatches(variant)).unique().for_each(|text| self.warn(&text));
        let folder = match &request.out {
            Some(path) => path.clone(),
            None if request.resume => run::latest_folder(&hosted.suite.name)?,
            None => run::new_folder(&hosted.suite.name),
        };
        let usual = if request.compare || request.baseline.is_some() { COMPARISON_TRIALS } else { 1 };
        let trials = request.trials.or(self.settings.trials.map(u32::from)).unwrap_or(usual);
        if trials > MOST_TRIALS {
            let message = format!("{trials} trials are over the limit of {MOST_TRIALS}");
            return Err(Error::new(message).help("ask for fewer"));
        }
        let mut cases = hosted.suite.select(&request.cases)?;
        let variants: Vec<_> = sides.iter().map(|(_, variant)| variant).collect();
        let shortfall = Shortfall::find(&hosted, Some(&rubric), &variants, &mut cases);
        let mut manifest = Manifest {
            prompts: run::way_to(&hosted.suite.origin, &folder),
            trials,
            max_steps: request.max_steps.unwrap_or(hosted.suite.max_steps),
            shard: request.shard,
            against: request.compare.then_some(Against::FirstSide),
            ..hosted.manifest(Replies::Live, sides.iter().map(|(side, _)| side).collect(), cases)
        };
        let mut scoring = Scoring::new(self);
        if let Some(path) = &request.baseline {
            scoring.load_baseline(path, &rubric, &folder, &mut manifest)?;
        }
        Ok(PreparedRun { request, hosted, rubric, sides, folder, manifest, shortfall, scoring })
    }
}

impl PreparedRun<'_> {
    /// Whatever stops the run once it has begun, `interrupted` too, what it got is kept and scored.
    pub async fn play(self, interrupted: impl Future<Output = ()>) -> Result<Played> {
        let Self { request, hosted, rubric, sides, folder, manifest, shortfall, mut scoring } = self;
        let engine = scoring.engine;
        let (concurrency, meter) = (engine.concurrency(), engine.meter());
        let (sides, gateways) = sides.connect(concurrency)?;
        let mut judge = engine.open_judge(rubric.needs_judge(), meter.clone())?;
        scoring.rulings.judge = judge.as_ref().map(|judge| judge.name.clone());

        shortfall.skips().iter().for_each(|remark| engine.warn(remark));
        let mut opened =
            RunFolder::open(&folder, manifest, if request.resume { Opening::Resume } else { Opening::New })?;
        opened.keeps_sandboxes = request.keep_sandboxes;
        opened.notes.iter().for_each(|note| engine.warn(note));
        run::keep_rubric(&folder, &rubric.copy())?;
        for ruling in kept::read(&opened.run.folder) {
            ruling.usage.into_iter().for_each(|usage| meter.charge(&ruling.judge, usage));
        }
        let runner = Runner::new(&hosted, opened, Plan { sides, concurrency, meter });
        let mut interrupted = std::pin::pin!(interrupted);
        let mut halt = tokio::select! {
            played = scoring.play_rounds(&runner, &rubric, judge.as_mut()) => played.err(),
            () = &mut interrupted => Some(Halt::Interrupted),
        };
        engine.progress.end();
        gateways.iter().flat_map(|gateway| gateway.take_warnings()).for_each(|warning| engine.warn(&warning));

        scoring.add_folder(runner.run(), &rubric)?;
        if let Some(run) = scoring.report.runs.last().filter(|_| request.keep_sandboxes) {
            match sandboxes::keep_failed(&folder, &run.results) {
                Ok(None) => {}
                Ok(Some(kept)) => engine.progress.note(&format!("Failed trials' sandboxes are in {}.", kept.display())),
                Err(error) => engine.warn(&error.summary()),
            }
        }
        let mut verdict = comparison::verdict(&mut scoring.report, &runner.run().manifest)?;
        if verdict == Status::Failure && !matches!(halt, Some(Halt::Interrupted)) {
            let matchup = comparison::matchup(&scoring.report);
            let checked = tokio::select! {
                checked = scoring.rule_out_drift(matchup, judge.as_mut()) => checked,
                () = interrupted => Err(Halt::Interrupted),
            };
            engine.progress.end();
            halt = checked.err().or(halt);
            verdict = scoring.report.comparison_status().map_or(verdict, Status::from);
        }
        let verdict = verdict.max(halt.as_ref().map(Status::from).unwrap_or_default());
        Ok(Played { report: scoring.report.with_verdict(verdict), folder, halt })
    }
}

impl Scoring<'_> {
    /// The first round, and then a comparison's fresh trials.
    async fn play_rounds(
        &mut self,
        runner: &Runner<'_>,
        rubric: &Arc<Rubric>,
        mut judge: Option<&mut Judge<'_>>,
    ) -> Result<(), Halt> {
        let run = runner.run();
        let trials = Trial::first_round(&run.manifest);
        let mut rest = trials.as_slice();
        if let Some(judge) = judge.as_deref_mut() {
            self.judge_baseline(judge, run, rubric).await?;
            // A judge that is down, or refuses its key, is found out before much has been spent on the model.
            if trials.len() > 4 * self.engine.concurrency() {
                let opening = rest.split_off(..self.engine.concurrency()).unwrap_or_default();
                self.play_round(opening, runner, rubric, Some(judge)).await?;
            }
        }
        self.play_round(rest, runner, rubric, judge.as_deref_mut()).await?;
        if matchup::method_of(&run.manifest).fresh_trials() == 0 {
            return Ok(());
        }
        let trials = self.confirming_trials(run, rubric)?;
        self.play_round(&trials, runner, rubric, judge).await
    }

    async fn play_round(
        &mut self,
        trials: &[Trial],
        runner: &Runner<'_>,
        rubric: &Rubric,
        judge: Option<&mut Judge<'_>>,
    ) -> Result<(), Halt> {
        let (run, progress) = (runner.run(), self.engine.progress.as_ref());
        runner.play(trials, progress).await?;
        progress.end();
        let Some(judge) = judge else { return Ok(()) };
        self.judge_folder(judge, run, rubric).await
    }

    /// Has what is open in the baseline ruled on, as after a change to the rubric. The run keeps those rulings.
    async fn judge_baseline(&mut self, judge: &mut Judge<'_>, run: &StoredRun, rubric: &Rubric) -> Result<(), Halt> {
        let is_open = |baseline: &&ScoredRun| baseline.results.has_open_questions();
        let Some(baseline) = self.report.baseline.as_ref().filter(is_open) else { return Ok(()) };
        let score = |rulings: &Rulings| Ok(baseline.transcripts.score(rubric, rulings)?.results.into_trials());
        let asked = settle(judge, &mut self.rulings, &run.folder, run.manifest.language, &score).await;
        self.score_again(self.report.runs.len())?;
        asked
    }
}
