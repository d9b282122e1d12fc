//! Says whether one stored run regressed from another.

use std::path::Path;
use std::sync::Arc;

use super::matchup::Matchup;
use super::scoring::{Scoring, judge_of};
use super::{Engine, Report, Transcripts, stored};
use crate::error::{Error, Result};
use crate::score::Rubric;

impl Engine {
    /// Without a candidate, each later side of the baseline is compared with its first. One rubric scores both.
    ///
    /// It asks a judge only if one is chosen for this very command.
    pub async fn compare(
        &self,
        baseline: &Path,
        candidate: Option<&Path>,
        rubric: Option<Arc<Rubric>>,
    ) -> Result<Report> {
        let runs: Vec<_> = [baseline].into_iter().chain(candidate).map(stored::whole_run).collect::<Result<_>>()?;
        let own = || runs.last().and_then(|shards| shards.first()).map(|run| self.rubric_of(run));
        let rubric = rubric.map(Ok).or_else(own).transpose()?.unwrap_or_default();
        let mut scoring = Scoring::new(self);
        // What that judge has not ruled on is then an error. Skipped, it would spare one side a check.
        scoring.rulings.judge = judge_of(&rubric, runs.iter().flatten());
        let mut judge = self.open_judge(self.judge.name.is_some() && rubric.needs_judge(), self.meter())?;
        let mut asked = Ok(());
        if let Some(judge) = &mut judge {
            for shard in runs.iter().flatten() {
                asked = asked.and(scoring.judge_folder(judge, shard, &rubric).await);
            }
        }
        runs.into_iter().try_for_each(|shards| scoring.add_run(Transcripts::Shards(shards), &rubric))?;
        let matchup = if candidate.is_some() { Matchup::Runs { baseline: 0, candidate: 1 } } else { Matchup::Sides(0) };
        matchup.add_to(&mut scoring.report)?;
        let asked = self.after_judging(asked.and(scoring.rule_out_drift(matchup, judge.as_mut()).await));
        let status = scoring.report.comparison_status().ok_or_else(|| {
            Error::new(format!("{} has only one side, so there is nothing to compare", baseline.display()))
                .help("name a second run")
        })?;
        Ok(scoring.report.with_verdict(asked.max(status.into())))
    }
}
