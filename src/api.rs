//! The public API. Whatever is public is a promise, so it is small, and its types keep their fields to themselves.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::Path;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::host::Halt;
use crate::input::Origin;
use crate::model::{Gateway, ModelSettings};
use crate::run::{self, Budget, ConnectedSide, HostedSuite, Opening, Plan, RunFolder, Runner, Trial};
use crate::score::{self, Gate, GateStatus, Rubric, Scored, Verdict};
use crate::suite::{self, Overrides};
use crate::trace::{Manifest, Replies, Side, StoredRun, logs};

/// A prompts file with its rubric.
#[derive(Debug)]
pub struct Suite {
    prompts: suite::Suite,
    rubric: Rubric,
}

/// Which model to run a suite against, and how. `rehearsal.toml` is not read.
#[derive(Clone, Debug)]
#[must_use]
pub struct RunOptions {
    model: String,
    provider: ModelSettings,
    cases: Vec<String>,
    trials: NonZeroU32,
    concurrency: usize,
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
        Self {
            model: model.into(),
            provider: ModelSettings::default(),
            cases: Vec::new(),
            trials: NonZeroU32::MIN,
            concurrency: Plan::USUAL_CONCURRENCY,
        }
    }

    /// An OpenAI-compatible endpoint.
    pub fn base_url(mut self, url: impl Into<String>) -> Self {
        self.provider.base_url = Some(url.into());
        self
    }

    /// The environment variable that holds the key.
    pub fn api_key_env(mut self, variable: impl Into<String>) -> Self {
        self.provider.api_key_env = Some(variable.into());
        self
    }

    /// Adds an id, a group, a tag or a glob to the cases to run.
    pub fn case(mut self, selector: impl Into<String>) -> Self {
        self.cases.push(selector.into());
        self
    }

    /// How often to play each case.
    pub fn trials(self, trials: NonZeroU32) -> Self {
        Self { trials, ..self }
    }

    /// The most requests in flight.
    pub fn concurrency(self, requests: NonZeroUsize) -> Self {
        Self { concurrency: requests.get(), ..self }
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
        let rubric = Rubric::load(&suite::rubric_beside(&origin)?)?;
        Ok(Self { prompts: suite::Suite::load(origin, &Overrides::default())?, rubric })
    }

    /// Says the prompts to a model, stores the run in a new folder, and scores it. Needs a Tokio runtime.
    ///
    /// # Errors
    /// If the set-up is wrong, as with a refused key. An outage is no error: it gives [`GateStatus::NoVerdict`].
    pub async fn run(&self, options: &RunOptions, folder: impl AsRef<Path>) -> Result<Scores> {
        let (hosted, path) = (HostedSuite::open(self.prompts.clone()).await?, folder.as_ref());
        self.rubric.lint(&hosted.suite, &hosted.tool_names())?;
        let model = Arc::new(Gateway::open(&options.model, &options.provider, options.concurrency)?);
        let connected = ConnectedSide { name: options.model.clone(), model, variant: hosted.variant("")? };
        let side = Side {
            model: options.model.clone(),
            variant: String::new(),
            parameters: options.provider.parameters(),
            changes: connected.variant.digest(),
        };
        let manifest = Manifest {
            prompts: run::way_to(&hosted.suite.origin, path),
            trials: options.trials.get(),
            ..hosted.manifest(Replies::Live, vec![side], hosted.suite.select(&options.cases)?)
        };
        let trials = Trial::first_round(&manifest);
        let folder = RunFolder::open(path, manifest, Opening::New)?;
        run::keep_rubric(path, &self.rubric.copy())?;
        let plan = Plan { sides: vec![connected], concurrency: options.concurrency, budget: Budget::default() };
        if let Err(Halt::Setup(error)) = Runner::new(&hosted, folder, plan).play(&trials, &()).await {
            return Err(error);
        }
        self.score(path)
    }

    /// Scores a stored run, a folder of its shards, or logs from elsewhere. Calls no model, so `judge` checks are
    /// skipped.
    ///
    /// # Errors
    /// If the path cannot be read, holds several runs, or has a damaged record.
    pub fn score(&self, path: impl AsRef<Path>) -> Result<Scores> {
        let path = path.as_ref();
        let Scored { results, damage, .. } =
            match score::group_shards(StoredRun::find(&Origin::Disk(path.to_owned()))?)?.as_slice() {
                [] => score::score_logs(&self.rubric, Some(&self.prompts), &logs::files(path)?),
                [shards] => score::score_whole_run(&self.rubric, shards)?,
                several => {
                    return Err(
                        Error::new(format!("{} holds {} runs", path.display(), several.len())).help("name one of them")
                    );
                }
            };
        Error::all(damage)?;
        let gate = results.sides.iter().map(|side| Gate::of(&self.rubric, &results, side).status).max();
        Ok(Scores { gate: gate.unwrap_or(GateStatus::NoVerdict), results })
    }
}

impl Scores {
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
