//! The public API. Whatever is public is a promise, so it is small, and its types keep their fields to themselves.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::Path;
use std::sync::Arc;

use crate::engine::{self, Engine, JudgeChoice, Report, RunRequest};
use crate::error::{Error, Result};
use crate::host::Halt;
use crate::score::{self, GateStatus, Rubric, Verdict};
use crate::suite::{self, Settings};

/// A prompts file with its rubric.
#[derive(Debug)]
pub struct Suite {
    prompts: suite::Suite,
    rubric: Arc<Rubric>,
}

/// Which model to run a suite against, and how. `rehearsal.toml` is not read.
#[derive(Clone, Debug)]
#[must_use]
pub struct RunOptions {
    request: RunRequest,
    concurrency: Option<NonZeroUsize>,
    judge: JudgeChoice,
}

/// The verdicts on a run or on logs.
#[derive(Clone, Debug)]
pub struct Scores {
    gate: GateStatus,
    results: score::Results,
}

/// One check in one trial of a case.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CheckOutcome<'a> {
    /// Empty for a log that names none.
    pub model: &'a str,
    /// Empty without a variant.
    pub variant: &'a str,
    /// The case's id, or that of an imported conversation.
    pub case: &'a str,
    /// From 1.
    pub trial: u32,
    /// The check's `id`, or the name made from its content.
    pub check: &'a str,
    /// What the check found.
    pub verdict: Verdict,
    /// Empty for a plain pass.
    pub reason: &'a str,
}

impl RunOptions {
    /// One trial of every case. `model` is `provider:name`, or a bare name to go with [`Self::base_url`].
    pub fn new(model: impl Into<String>) -> Self {
        let request = RunRequest { models: vec![model.into()], ..RunRequest::default() };
        Self { request, concurrency: None, judge: JudgeChoice::default() }
    }

    /// An OpenAI-compatible endpoint.
    pub fn base_url(mut self, url: impl Into<String>) -> Self {
        self.request.provider.base_url = Some(url.into());
        self
    }

    /// The environment variable that holds the key.
    pub fn api_key_env(mut self, variable: impl Into<String>) -> Self {
        self.request.provider.api_key_env = Some(variable.into());
        self
    }

    /// Adds an id, a group, a tag or a glob to the cases to run.
    pub fn case(mut self, selector: impl Into<String>) -> Self {
        self.request.cases.push(selector.into());
        self
    }

    /// How often to play each case.
    pub fn trials(self, trials: NonZeroU32) -> Self {
        Self { request: RunRequest { trials: Some(trials.get()), ..self.request }, ..self }
    }

    /// The most requests in flight.
    pub fn concurrency(self, requests: NonZeroUsize) -> Self {
        Self { concurrency: Some(requests), ..self }
    }

    /// The model that rules on `faithful` and `judge` checks: `provider:name`, or a bare name to go with
    /// [`Self::judge_base_url`]. Without one, meaning is not judged.
    pub fn judge(mut self, model: impl Into<String>) -> Self {
        self.judge.name = Some(model.into());
        self
    }

    /// The judge's endpoint.
    pub fn judge_base_url(mut self, url: impl Into<String>) -> Self {
        self.judge.provider.base_url = Some(url.into());
        self
    }

    /// The environment variable that holds the judge's key.
    pub fn judge_api_key_env(mut self, variable: impl Into<String>) -> Self {
        self.judge.provider.api_key_env = Some(variable.into());
        self
    }
}

impl Suite {
    /// Loads a suite by the path of its prompts file, or by its name in the current folder's project or among the
    /// bundled suites.
    ///
    /// # Errors
    /// If a file is missing or holds a mistake.
    pub fn load(name: &str) -> Result<Self> {
        let origin = suite::find_prompts(name)?;
        let rubric = engine::rubric_beside(&origin)?;
        Ok(Self { prompts: quiet_engine().load_suite(origin)?, rubric })
    }

    /// Says the prompts to a model, stores the run in a new folder, and scores it. Needs a Tokio runtime.
    ///
    /// # Errors
    /// If the set-up is wrong, as with a refused key. An outage is no error: it gives [`GateStatus::NoVerdict`].
    pub async fn run(&self, options: &RunOptions, folder: impl AsRef<Path>) -> Result<Scores> {
        let RunOptions { request, concurrency, judge } = options.clone();
        let engine = Engine { concurrency, judge, ..quiet_engine() };
        let request = RunRequest { out: Some(folder.as_ref().into()), ..request };
        let run = engine.prepare_run(self.prompts.clone(), self.rubric.clone(), request).await?;
        let played = run.play(std::future::pending()).await?;
        if let Some(Halt::Setup(error)) = played.halt { Err(error) } else { Scores::of(played.report, &played.folder) }
    }

    /// Scores a stored run, a folder of its shards, or logs from elsewhere. Calls no model, so judged checks get the
    /// rulings that were kept, and are skipped where there is none.
    ///
    /// # Errors
    /// If the path cannot be read, holds several runs, or has a damaged record.
    pub fn score(&self, path: impl AsRef<Path>) -> Result<Scores> {
        let (engine, path) = (quiet_engine(), path.as_ref());
        let sources =
            engine.find_sources(&[path.into()], Some(self.rubric.clone()), || Ok(Some(self.prompts.clone())))?;
        Scores::of(engine.report(sources)?, path)
    }
}

fn quiet_engine() -> Engine {
    Engine::new(Settings::default(), Box::new(()))
}

impl Scores {
    fn of(report: Report, path: &Path) -> Result<Self> {
        let gate = report.gate_status();
        let [run] = <[_; 1]>::try_from(report.runs).map_err(|runs| {
            Error::new(format!("{} holds {} runs", path.display(), runs.len())).help("name one of them")
        })?;
        Error::all(report.damage).map(|()| Self { gate, results: run.results })
    }

    /// Whether the rubric's gate holds, for the model that did worst.
    pub fn gate(&self) -> GateStatus {
        self.gate
    }

    /// Every check in every trial, by model and then in the suite's order.
    pub fn checks(&self) -> impl Iterator<Item = CheckOutcome<'_>> {
        self.results.sides.iter().flat_map(|side| side.trials()).flat_map(|trial| {
            trial.checks.iter().map(|check| CheckOutcome {
                model: &trial.key.model,
                variant: &trial.key.variant,
                case: &trial.case,
                trial: trial.trial,
                check: &check.info.name,
                verdict: check.finding.verdict,
                reason: &check.finding.reason,
            })
        })
    }
}
