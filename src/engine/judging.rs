//! Which judge is asked, and what it has cost.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::{Engine, ScoredRun, Status};
use crate::error::Result;
use crate::host::Halt;
use crate::judge::{Judge, kept};
use crate::model::ModelSettings;
use crate::run::Meter;
use crate::score::meaning::Ruling;
use crate::score::{Effort, TrialResult};
use crate::trace::Usage;

/// What a forecast takes the length of a ruling to be.
pub(super) const RULING_TOKENS: u64 = 100;

#[derive(Clone, Debug, Default)]
pub struct JudgeChoice {
    pub name: Option<String>,
    pub provider: ModelSettings,
}

/// What one judge did for one run.
#[derive(Clone, Debug, Serialize)]
pub struct JudgeUse {
    pub run: String,
    pub judge: String,
    /// The different rulings that the verdicts rest on.
    pub rulings: usize,
    /// Those of them that another run paid for.
    pub reused: usize,
    /// Of every request that the run paid for, whether or not today's rubric still uses the ruling.
    pub usage: Option<Usage>,
    pub cost: Option<f64>,
}

impl Engine {
    pub(super) fn judge_name(&self) -> Option<&str> {
        self.judge.name.as_deref().or(self.settings.judge.as_deref())
    }

    /// None if no judge is named, or none is needed.
    pub(super) fn open_judge(&self, is_needed: bool, meter: Arc<Meter>) -> Result<Option<Judge<'_>>> {
        let Some(name) = self.judge_name().filter(|_| is_needed) else { return Ok(None) };
        self.require_prices(name)?;
        let settings = self.settings.for_model(name, self.judge.provider.clone());
        Judge::open(name, &settings, self.concurrency(), meter, self.progress.as_ref()).map(Some)
    }

    /// Says why the judge stopped, if it did.
    pub(super) fn after_judging(&self, asked: Result<(), Halt>) -> Status {
        if let Err(Halt::Setup(error) | Halt::NoVerdict(error)) = &asked {
            self.progress.note(&format!("{error}\nThe rulings so far are kept. To go on, repeat the command."));
        }
        asked.as_ref().err().map(Status::from).unwrap_or_default()
    }

    pub(super) fn judges_of(&self, run: &ScoredRun) -> Vec<JudgeUse> {
        let trials = || run.results.every_trial();
        let used = trials().flat_map(TrialResult::rulings).unique_by(|it| (&it.inquiry, &it.judge)).collect_vec();
        let mut own: Vec<Ruling> = run.transcripts.shards().iter().flat_map(|it| kept::read(&it.folder)).collect();
        if run.transcripts.shards().is_empty() {
            // All logs share one file, so only what these have used is theirs.
            own.extend(used.iter().copied().cloned());
        }
        own.retain(|ruling| !ruling.reused);
        let use_of = |judge: &String| {
            let own = own.iter().filter(|ruling| ruling.judge == *judge);
            let paid: HashSet<&String> = own.clone().map(|ruling| &ruling.inquiry).collect();
            let efforts = own.filter_map(|ruling| Some(Effort { usage: ruling.usage?, ..Effort::default() }));
            let usage = efforts.sum1().map(|effort: Effort| effort.usage);
            let used = used.iter().filter(|ruling| ruling.judge == *judge);
            JudgeUse {
                run: run.results.run.clone(),
                judge: judge.clone(),
                rulings: used.clone().count(),
                reused: used.filter(|ruling| !paid.contains(&ruling.inquiry)).count(),
                usage,
                cost: usage.and_then(|usage| self.settings.prices.get(judge)?.cost(usage)),
            }
        };
        used.iter().copied().chain(&own).map(|ruling| &ruling.judge).unique().map(use_of).collect()
    }
}
