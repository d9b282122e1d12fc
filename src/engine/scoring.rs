//! Scores runs and logs into one report, with the rulings that they kept.

use std::slice::from_ref;
use std::sync::Arc;

use super::{Engine, Report, ScoredRun, Transcripts, labels, stored};
use crate::error::Result;
use crate::host::Halt;
use crate::judge::{Judge, kept};
use crate::score::meaning::Rulings;
use crate::score::{self, Results, Rubric, Scored};
use crate::text::{Message, counted};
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

    fn add_shards(&mut self, shards: Vec<StoredRun>, gap: Option<Message>, rubric: &Arc<Rubric>) -> Result<()> {
        self.rulings.extend(shards.iter().flat_map(|shard| kept::read(&shard.folder)));
        let mut scored = score::score_run(rubric, &self.rulings, &shards)?;
        scored.results.gaps.extend(gap);
        self.add(scored, rubric.clone(), Transcripts::Shards(shards));
        Ok(())
    }

    /// Scores a run of the report anew, with the rulings as they are now. What is wrong with its files has been told.
    pub fn score_again(&mut self, run_index: usize) -> Result<()> {
        let Some(run) = self.report.run_at(run_index) else { return Ok(()) };
        let (rubric, shards) = (run.rubric.clone(), run.transcripts.shards().to_vec());
        let results = score::score_run(&rubric, &self.rulings, &shards)?.results;
        let results = Results { gaps: run.results.gaps.clone(), ..results };
        self.add(Scored { results, warnings: Vec::new(), damage: Vec::new() }, rubric, Transcripts::Shards(shards));
        let Report { runs, baseline, .. } = &mut self.report;
        if let (Some(new), Some(old)) = (runs.pop(), runs.iter_mut().chain(baseline).nth(run_index)) {
            *old = new;
        }
        Ok(())
    }

    /// Has the judge rule on what is open in one folder, which keeps the rulings.
    pub async fn judge_folder(&mut self, judge: &mut Judge<'_>, run: &StoredRun, rubric: &Rubric) -> Result<(), Halt> {
        self.rulings.extend(kept::read(&run.folder));
        let score = |rulings: &Rulings| Ok(score::score_run(rubric, rulings, from_ref(run))?.results.into_trials());
        judge.settle(&mut self.rulings, &run.folder, run.manifest.language, score).await
    }

    pub fn add(&mut self, mut scored: Scored, rubric: Arc<Rubric>, transcripts: Transcripts) {
        scored.warnings.iter().for_each(|warning| self.engine.warn(warning));
        if !scored.damage.is_empty() {
            let count = scored.damage.len();
            let english = format!("{} could not be read", counted(count, "record"));
            scored.results.gaps.push(Message::translated(english, format!("有 {count} 条记录无法读取")));
        }
        self.report.damage.extend(scored.damage);
        let trust = labels::apply_labels(&mut scored.results, &rubric, &transcripts);
        let trust = trust.map_err(|error| self.report.damage.push(error)).unwrap_or_default();
        let run = ScoredRun::new(scored.results, rubric, transcripts, &self.engine.settings.prices);
        self.report.runs.push(ScoredRun { trust, judges: self.engine.judges_of(&run), ..run });
    }
}

/// The judge that last ruled on these runs, if the rubric has any use for one.
pub(super) fn judge_of<'a>(rubric: &Rubric, runs: impl IntoIterator<Item = &'a StoredRun>) -> Option<String> {
    let runs = runs.into_iter().filter(|_| rubric.needs_judge());
    runs.flat_map(|run| kept::read(&run.folder)).filter(|it| !it.failed).last().map(|ruling| ruling.judge)
}
