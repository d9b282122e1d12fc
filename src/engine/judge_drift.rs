//! Tells a judge that has drifted from a model that has regressed.
//!
//! A stored baseline was judged on an earlier day. Before a regression that rests on rulings is reported, its trials of
//! those cases are judged again, and the comparison is made anew. The new rulings are kept with the candidate.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;

use super::judging::Score;
use super::matchup::Matchup;
use super::scoring::Scoring;
use super::{Report, ScoredRun};
use crate::compare::Outcome;
use crate::host::Halt;
use crate::judge::{Judge, kept};
use crate::score::meaning::Rulings;
use crate::score::{GateStatus, Remark, Results, TrialResult, score_run};
use crate::text::{Message, catalogue};

impl Scoring<'_> {
    /// For a report that holds this matchup's comparisons. With no judge, only what the candidate kept can be used.
    pub(super) async fn rule_out_drift(&mut self, matchup: Matchup, judge: Option<&mut Judge<'_>>) -> Result<(), Halt> {
        let Matchup::Runs { baseline, candidate } = matchup else { return Ok(()) };
        let (Some(old), Some(new)) = (self.report.run_at(baseline), self.report.run_at(candidate)) else {
            return Ok(());
        };
        let (cases, rubric) = (resting_on_rulings(&self.report, new), new.rubric.clone());
        let (old_shards, new_shards) = (old.transcripts.shards().to_vec(), new.transcripts.shards().to_vec());
        let language = new.results.language;
        let Some(folder) = new_shards.first().map(|shard| &shard.folder).filter(|_| !cases.is_empty()) else {
            return Ok(());
        };
        let todays =
            new_shards.iter().flat_map(|shard| kept::read(&shard.folder)).filter(|it| !it.reused && !it.failed);
        let todays: HashSet<String> = todays.map(|ruling| ruling.inquiry).collect();
        let used = trials_of(&old.results, &cases).flat_map(TrialResult::rulings).map(|ruling| &ruling.inquiry);
        let stale = used.filter(|inquiry| !todays.contains(*inquiry)).cloned().collect_vec();
        let before = trials_of(&old.results, &cases).map(judged_failures).collect_vec();

        let mut asked = Ok(());
        match judge {
            Some(judge) => {
                let listed = cases.iter().join(", ");
                self.engine.progress.note(&format!("The fall in {listed} rests on rulings, so the baseline is judged again."));
                stale.iter().filter(|inquiry| !judge.was_asked(inquiry)).for_each(|inquiry| self.rulings.forget(inquiry));
                for shards in [&old_shards, &new_shards] {
                    let score: Score<'_> = &|rulings: &Rulings| {
                        let trials = score_run(&rubric, rulings, shards)?.results.into_trials().into_iter();
                        Ok(trials.filter(|trial| cases.contains(&trial.case)).collect())
                    };
                    asked = asked.and(judge.settle(&mut self.rulings, folder, language, score).await);
                }
            }
            None if stale.is_empty() => {}
            None => self.engine.warn(
                "this regression rests on rulings made at different times. To rule out a drift of the judge, add `--judge`",
            ),
        }
        self.score_again(baseline)?;
        self.score_again(candidate)?;
        let had_failed = self.report.comparisons.drain(..).map(|it| it.status == GateStatus::Failed).collect_vec();
        matchup.add_to(&mut self.report)?;

        let after = self.report.run_at(baseline).into_iter().flat_map(|run| trials_of(&run.results, &cases));
        let turned = after.zip(&before).filter(|(trial, before)| judged_failures(trial) > **before);
        let turned = turned.map(|(trial, _)| trial.case.clone()).collect_vec();
        if !turned.is_empty() {
            self.name_drift(&turned, before.len(), &had_failed);
        }
        asked
    }

    /// A regression that the judge explains leaves no verdict: by today's judge, the night says little of those cases.
    fn name_drift(&mut self, turned: &[String], of: usize, had_failed: &[bool]) {
        let (judge, cases) = (self.rulings.judge.as_deref().unwrap_or_default(), turned.iter().unique().join(", "));
        let text = drifted(judge, turned.len(), Message::counted(of, trial()), cases);
        for (comparison, _) in self.report.comparisons.iter_mut().zip(had_failed).filter(|(_, failed)| **failed) {
            comparison.status = comparison.status.max(GateStatus::NoVerdict);
            comparison.undecided.push(Remark { case: String::new(), text: text.clone() });
        }
    }
}

catalogue! {
    trial(): "trial", "次试验";
    drifted(judge, turned, trials, cases):
        "the judge {judge} has drifted: asked again, it finds new fault with {turned} of the baseline's {trials} of \
         {cases}. Look at its reasons, and if it is right, record a new baseline",
        "裁判模型 {judge} 的尺度变了：重新裁定基线中 {cases} 的 {trials}，有 {turned} 次被新判为不合格。\
         请查看它的理由；如果它是对的，请重新录制基线";
}

/// The cases in which rulings failed the candidate, where that may be what a regression comes from.
fn resting_on_rulings(report: &Report, candidate: &ScoredRun) -> BTreeSet<String> {
    let mut fallen = HashSet::new();
    for comparison in report.comparisons.iter().filter(|comparison| comparison.status == GateStatus::Failed) {
        let has_fallen = |outcome| [outcome, comparison.suite.outcome].contains(&Outcome::Regressed);
        fallen.extend(comparison.cases.iter().filter(|case| has_fallen(case.outcome)).map(|case| &case.id));
        fallen.extend(comparison.new_violations.iter().map(|violation| &violation.case));
    }
    let trials = candidate.results.every_trial().filter(|trial| fallen.contains(&trial.case));
    trials.filter(|trial| judged_failures(trial) > 0).map(|trial| trial.case.clone()).collect()
}

fn judged_failures(trial: &TrialResult) -> usize {
    trial.checks.iter().filter(|check| check.failed() && check.rulings().next().is_some()).count()
}

fn trials_of<'a>(results: &'a Results, cases: &'a BTreeSet<String>) -> impl Iterator<Item = &'a TrialResult> {
    results.every_trial().filter(|trial| cases.contains(&trial.case))
}
