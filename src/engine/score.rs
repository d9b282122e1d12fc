//! Scores stored runs, and logs from elsewhere.

use std::path::PathBuf;
use std::sync::Arc;

use super::matchup::Matchup;
use super::scoring::Scoring;
use super::{Engine, Report, Status, Transcripts, stored};
use crate::error::{Error, Result};
use crate::host::Halt;
use crate::judge::{Judge, kept};
use crate::score::meaning::Rulings;
use crate::score::{Rubric, Scored, score_logs};
use crate::suite::Suite;
use crate::trace::{StoredRun, logs};

/// What to score, each with its rubric.
pub struct Sources {
    runs: Vec<(Vec<StoredRun>, Arc<Rubric>)>,
    logs: Option<Logs>,
}

struct Logs {
    files: Vec<PathBuf>,
    rubric: Arc<Rubric>,
    suite: Option<Suite>,
}

impl Sources {
    pub(super) fn suite_of_logs(&self) -> Option<&Suite> {
        self.logs.as_ref()?.suite.as_ref()
    }
}

impl Logs {
    fn score(&self, rulings: &Rulings) -> Scored {
        score_logs(&self.rubric, rulings, self.suite.as_ref(), &self.files)
    }
}

impl Engine {
    /// Without a rubric, each run has its own suite's. With a suite, logged turns that say its prompts are its cases.
    pub fn find_sources(
        &self,
        paths: &[PathBuf],
        rubric: Option<Arc<Rubric>>,
        suite: impl FnOnce() -> Result<Option<Suite>>,
    ) -> Result<Sources> {
        rubric.iter().flat_map(|rubric| &rubric.warnings).for_each(|warning| self.warn(&warning.summary()));
        let (mut found, mut files, mut runs) = (Vec::new(), Vec::new(), Vec::new());
        for path in paths {
            match stored::runs_at(path)? {
                none if none.is_empty() => files.extend(logs::files(path)?),
                runs => found.extend(runs),
            }
        }
        for shards in stored::whole_runs(found)? {
            let rubric = rubric.clone().map(Ok).or_else(|| shards.first().map(|run| self.rubric_of(run)));
            runs.extend(rubric.transpose()?.map(|rubric| (shards, rubric)));
        }
        if files.is_empty() {
            return Ok(Sources { runs, logs: None });
        }
        let rubric = rubric.ok_or_else(|| {
            Error::new("logs name no rubric to score them by").help("give `--rubric FILE` or `--suite SUITE`")
        })?;
        let suite = suite()?;
        if suite.is_none() && rubric.always.is_empty() {
            return Err(Error::new("this rubric has no `always` rules, and only those apply to logs")
                .help("add some, or give `--suite` so that turns get their case's checks"));
        }
        Ok(Sources { runs, logs: Some(Logs { files, rubric, suite }) })
    }

    /// Asks the judge what is open, if one is named, and gives the gate's verdict.
    pub async fn score(&self, sources: Sources) -> Result<Report> {
        let mut scoring = Scoring::new(self);
        let mut rubrics = sources.runs.iter().map(|(_, rubric)| rubric).chain(sources.logs.iter().map(|it| &it.rubric));
        let asked = match self.open_judge(rubrics.any(|rubric| rubric.needs_judge()), self.meter())? {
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
        for (shards, rubric) in sources.runs.iter().filter(|(_, rubric)| rubric.needs_judge()) {
            for shard in shards {
                self.judge_folder(judge, shard, rubric).await?;
            }
        }
        let Some(logs) = sources.logs.as_ref().filter(|logs| logs.rubric.needs_judge()) else { return Ok(()) };
        let (folder, language) = (kept::in_project(), logs.suite.as_ref().map(|it| it.language).unwrap_or_default());
        self.rulings.extend(kept::read(&folder));
        judge
            .settle(&mut self.rulings, &folder, language, |rulings| Ok(logs.score(rulings).results.into_trials()))
            .await
    }

    fn finish(mut self, Sources { runs, logs }: Sources) -> Result<Report> {
        runs.into_iter().try_for_each(|(shards, rubric)| self.add_run(shards, &rubric))?;
        Matchup::repeat_stored(&mut self.report)?;
        if let Some(logs) = logs {
            self.rulings.extend(kept::read(&kept::in_project()));
            self.add(logs.score(&self.rulings), logs.rubric, Transcripts::Logs(logs.files));
        }
        Ok(self.report)
    }
}
