//! Scores stored runs, and logs from elsewhere.

use std::path::PathBuf;
use std::sync::Arc;

use super::judging::settle;
use super::matchup::Matchup;
use super::scoring::Scoring;
use super::{Engine, Report, Status, Transcripts, stored};
use crate::error::{Error, Result};
use crate::host::Halt;
use crate::judge::{Judge, kept};
use crate::score::Rubric;
use crate::score::meaning::Rulings;
use crate::suite::Suite;
use crate::trace::logs;

/// What to score, each with its rubric.
pub type Sources = Vec<(Transcripts, Arc<Rubric>)>;

impl Engine {
    /// Without a rubric, each run has its own suite's. With a suite, logged turns that say its prompts are its cases.
    pub fn find_sources(
        &self,
        paths: &[PathBuf],
        rubric: Option<Arc<Rubric>>,
        suite: impl FnOnce() -> Result<Option<Suite>>,
    ) -> Result<Sources> {
        rubric.iter().flat_map(|rubric| &rubric.warnings).for_each(|warning| self.warn(&warning.summary()));
        let (mut found, mut files, mut sources) = (Vec::new(), Vec::new(), Vec::new());
        for path in paths {
            match stored::runs_at(path)? {
                none if none.is_empty() => files.extend(logs::files(path)?),
                runs => found.extend(runs),
            }
        }
        for shards in stored::whole_runs(found)? {
            let rubric = rubric.clone().map(Ok).or_else(|| shards.first().map(|run| self.rubric_of(run)));
            sources.extend(rubric.transpose()?.map(|rubric| (Transcripts::Shards(shards), rubric)));
        }
        if files.is_empty() {
            return Ok(sources);
        }
        let rubric = rubric.ok_or_else(|| {
            Error::new("logs name no rubric to score them by").help("give `--rubric FILE` or `--suite SUITE`")
        })?;
        let suite = suite()?;
        if suite.is_none() && rubric.always.is_empty() {
            return Err(Error::new("this rubric has no `always` rules, and only those apply to logs")
                .help("add some, or give `--suite` so that turns get their case's checks"));
        }
        sources.push((Transcripts::Logs(files, suite.map(Box::new)), rubric));
        Ok(sources)
    }

    /// Asks the judge what is open, if one is named, and gives the gate's verdict.
    pub async fn score(&self, sources: Sources) -> Result<Report> {
        let mut scoring = Scoring::new(self);
        let asked = match self.open_judge(sources.iter().any(|(_, rubric)| rubric.needs_judge()), self.meter())? {
            Some(mut judge) => self.after_judging(scoring.judge_all(&mut judge, &sources).await),
            None => Status::Success,
        };
        let report = scoring.finish(sources)?;
        let verdict = asked.max(report.gate_status().into());
        Ok(report.with_verdict(verdict))
    }

    /// Calls no model, and succeeds whatever the verdicts. Judged checks get the rulings that were kept.
    pub fn report(&self, sources: Sources) -> Result<Report> {
        Ok(Scoring::new(self).finish(sources)?.with_verdict(Status::Success))
    }
}

impl Scoring<'_> {
    async fn judge_all(&mut self, judge: &mut Judge<'_>, sources: &Sources) -> Result<(), Halt> {
        for (transcripts, rubric) in sources.iter().filter(|(_, rubric)| rubric.needs_judge()) {
            for shard in transcripts.shards() {
                self.judge_folder(judge, shard, rubric).await?;
            }
            if let Transcripts::Logs(_, suite) = transcripts {
                let language = suite.as_ref().map(|suite| suite.language).unwrap_or_default();
                let score = |rulings: &Rulings| Ok(transcripts.score(rubric, rulings)?.results.into_trials());
                settle(judge, &mut self.rulings, &kept::in_project(), language, &score).await?;
            }
        }
        Ok(())
    }

    fn finish(mut self, sources: Sources) -> Result<Report> {
        sources.into_iter().try_for_each(|(transcripts, rubric)| self.add_run(transcripts, &rubric))?;
        Matchup::repeat_stored(&mut self.report).map(|()| self.report)
    }
}
