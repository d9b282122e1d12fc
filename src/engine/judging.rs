//! Which judge is asked, and what it has cost.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::{Engine, Status, Transcripts};
use crate::error::Result;
use crate::host::Halt;
use crate::input::Origin;
use crate::judge::{Judge, kept};
use crate::run::Meter;
use crate::score::meaning::{Ruling, Rulings};
use crate::score::{Effort, Results, TrialResult};
use crate::trace::{Language, Usage};

/// Scores some conversations with the rulings so far.
pub(super) type Score<'a> = &'a (dyn Fn(&Rulings) -> Result<Vec<TrialResult>> + Sync);

/// What one judge did for one run.
#[derive(Serialize)]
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
        let status = asked.as_ref().err().map(Status::from).unwrap_or_default();
        if let Err(error) = why_stopped(asked) {
            self.progress.note(&format!("{error}\nThe rulings so far are kept. To go on, repeat the command."));
        }
        status
    }

    pub(super) fn judges_of(&self, results: &Results, transcripts: &Transcripts) -> Vec<JudgeUse> {
        let used = results.every_trial().flat_map(TrialResult::rulings);
        let used = used.unique_by(|it| (&it.inquiry, &it.judge)).collect_vec();
        let mut own: Vec<Ruling> = transcripts.shards().iter().flat_map(|it| kept::read(&it.folder)).collect();
        if transcripts.shards().is_empty() {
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
                run: results.run.clone(),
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

/// Takes up the rulings that the folder keeps, and has the judge rule on the rest.
pub(super) async fn settle(
    judge: &mut Judge<'_>,
    rulings: &mut Rulings,
    folder: &Origin,
    language: Language,
    score: Score<'_>,
) -> Result<(), Halt> {
    rulings.extend(kept::read(folder));
    judge.settle(rulings, folder, language, score).await
}

pub(super) fn why_stopped(asked: Result<(), Halt>) -> Result<()> {
    if let Err(Halt::Setup(error) | Halt::NoVerdict(error)) = asked { Err(error) } else { Ok(()) }
}
