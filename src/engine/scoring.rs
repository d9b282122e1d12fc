//! Scores runs and logs into one report, with the rulings that they kept.

use std::sync::Arc;

use super::{Engine, Report, ScoredRun, Transcripts, labels, stored};
use crate::error::Result;
use crate::judge::kept;
use crate::score::meaning::Rulings;
use crate::score::{self, Rubric, Scored};
use crate::text::counted;
use crate::trace::StoredRun;

pub(super) struct Scoring<'a> {
    pub engine: &'a Engine,
    pub rulings: Rulings,
    pub report: Report,
}

impl<'a> Scoring<'a> {
    pub fn new(engine: &'a Engine) -> Self {
        Self { engine, rulings: Rulings::default(), report: Report::default() }
    }

    /// Adds a whole run, so a missing shard leaves no verdict.
    pub fn add_run(&mut self, shards: Vec<StoredRun>, rubric: &Arc<Rubric>) -> Result<()> {
        stored::stale_shard(&shards).iter().for_each(|warning| self.engine.warn(warning));
        let gap = stored::missing_shards(&shards);
        self.add_shards(shards, gap, rubric)
    }

    /// Adds one folder, which stands on its own trials even if it is a shard.
    pub fn add_folder(&mut self, run: &StoredRun, rubric: &Arc<Rubric>) -> Result<()> {
        self.add_shards(vec![run.clone()], None, rubric)
    }

    fn add_shards(&mut self, shards: Vec<StoredRun>, gap: Option<String>, rubric: &Arc<Rubric>) -> Result<()> {
        self.rulings.extend(shards.iter().flat_map(|shard| kept::read(&shard.folder)));
        let mut scored = score::score_run(rubric, &self.rulings, &shards)?;
        scored.results.gaps.extend(gap);
        self.add(scored, rubric.clone(), Transcripts::Shards(shards));
        Ok(())
    }

    pub fn add(&mut self, mut scored: Scored, rubric: Arc<Rubric>, transcripts: Transcripts) {
        scored.warnings.iter().for_each(|warning| self.engine.warn(warning));
        if !scored.damage.is_empty() {
            scored.results.gaps.push(format!("{} could not be read", counted(scored.damage.len(), "record")));
        }
        self.report.damage.extend(scored.damage);
        let judge = self.rulings.judge.clone().or_else(|| judge_of(&rubric, transcripts.shards()));
        let judge = judge.filter(|_| rubric.needs_judge());
        let trust = labels::apply_labels(&mut scored.results, &rubric, &transcripts, judge.as_deref());
        let trust = trust.map_err(|error| self.report.damage.push(error)).unwrap_or_default();
        let run = ScoredRun::new(scored.results, rubric, transcripts, &self.engine.settings.prices);
        self.report.runs.push(ScoredRun { trust, ..run });
    }
}

/// The judge that last ruled on these runs, if the rubric has any use for one.
pub(super) fn judge_of<'a>(rubric: &Rubric, runs: impl IntoIterator<Item = &'a StoredRun>) -> Option<String> {
    let runs = runs.into_iter().filter(|_| rubric.needs_judge());
    runs.flat_map(|run| kept::read(&run.folder)).last().map(|ruling| ruling.judge)
}
