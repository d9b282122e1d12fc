//! Scores runs and logs into one report, with the rulings that they kept.

use std::slice::from_ref;
use std::sync::Arc;

use super::judging::settle;
use super::{Engine, Report, ScoredRun, Transcripts, stored, trust};
use crate::error::Result;
use crate::host::Halt;
use crate::judge::{Judge, kept};
use crate::score::meaning::Rulings;
use crate::score::{self, Results, Rubric};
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
    pub fn add_run(&mut self, transcripts: Transcripts, rubric: &Arc<Rubric>) -> Result<()> {
        stored::stale_shard(transcripts.shards()).iter().for_each(|warning| self.engine.warn(warning));
        let gap = stored::missing_shards(transcripts.shards());
        self.add(transcripts, gap, rubric)
    }

    /// Adds one folder, which stands on its own trials even if it is a shard.
    pub fn add_folder(&mut self, run: &StoredRun, rubric: &Arc<Rubric>) -> Result<()> {
        self.add(Transcripts::Shards(vec![run.clone()]), None, rubric)
    }

    fn add(&mut self, transcripts: Transcripts, gap: Option<Message>, rubric: &Arc<Rubric>) -> Result<()> {
        match &transcripts {
            Transcripts::Shards(shards) => self.rulings.extend(shards.iter().flat_map(|it| kept::read(&it.folder))),
            Transcripts::Logs(..) => self.rulings.extend(kept::read(&kept::in_project())),
        }
        let mut scored = transcripts.score(rubric, &self.rulings)?;
        scored.results.gaps.extend(gap);
        scored.warnings.iter().for_each(|warning| self.engine.warn(warning));
        if let count @ 1.. = scored.damage.len() {
            let english = format!("{} could not be read", counted(count, "record"));
            scored.results.gaps.push(Message::translated(english, format!("有 {count} 条记录无法读取")));
        }
        self.report.damage.extend(scored.damage);
        let run = self.with_labels(scored.results, rubric.clone(), transcripts);
        self.report.runs.push(run);
        Ok(())
    }

    /// Scores a run of the report anew, with the rulings as they are now. What is wrong with its files has been told.
    pub fn score_again(&mut self, run_index: usize) -> Result<()> {
        let Some(run) = self.report.run_at(run_index) else { return Ok(()) };
        let results = run.transcripts.score(&run.rubric, &self.rulings)?.results;
        let results = Results { gaps: run.results.gaps.clone(), ..results };
        let new = self.with_labels(results, run.rubric.clone(), run.transcripts.clone());
        if let Some(old) = self.report.runs.iter_mut().chain(&mut self.report.baseline).nth(run_index) {
            *old = new;
        }
        Ok(())
    }

    /// Has the judge rule on what is open in one folder, which keeps the rulings.
    pub async fn judge_folder(&mut self, judge: &mut Judge<'_>, run: &StoredRun, rubric: &Rubric) -> Result<(), Halt> {
        let score = |rulings: &Rulings| Ok(score::score_run(rubric, rulings, from_ref(run))?.results.into_trials());
        settle(judge, &mut self.rulings, &run.folder, run.manifest.language, &score).await
    }

    fn with_labels(&mut self, mut results: Results, rubric: Arc<Rubric>, transcripts: Transcripts) -> ScoredRun {
        let trust = trust::apply_labels(&mut results, &rubric, &transcripts);
        let trust = trust.map_err(|error| self.report.damage.push(error)).unwrap_or_default();
        let judges = self.engine.judges_of(&results, &transcripts);
        ScoredRun { trust, judges, ..ScoredRun::new(results, rubric, transcripts, &self.engine.settings.prices) }
    }
}

/// The judge that last ruled on these runs, if the rubric has any use for one.
pub(super) fn judge_of<'a>(rubric: &Rubric, runs: impl IntoIterator<Item = &'a StoredRun>) -> Option<String> {
    let runs = runs.into_iter().filter(|_| rubric.needs_judge());
    runs.flat_map(|run| kept::read(&run.folder)).filter(|it| !it.failed).last().map(|ruling| ruling.judge)
}
