//! What a comparison adds to a run: a baseline, and fresh trials of the suspects.

use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::{Itertools, iproduct};

use crate::compare::Method;
use crate::engine::matchup::{self, Matchup};
use crate::engine::scoring::{Scoring, judge_of};
use crate::engine::{Engine, Report, ScoredRun, Status, Transcripts, stored};
use crate::error::{Error, Result};
use crate::run::Trial;
use crate::score::{GateStatus, Rubric, Tally, Verdict};
use crate::text::counted;
use crate::trace::{Manifest, Phase, StoredRun};

/// With fewer stored trials, a case that breaks is often missed.
const BASELINE_TRIALS: u32 = 20;

impl Scoring<'_> {
    /// Scores the stored baseline and checks that this run can be compared with it, before anything is spent.
    pub(super) fn load_baseline(
        &mut self,
        path: &Path,
        rubric: &Arc<Rubric>,
        folder: &Path,
        manifest: &mut Manifest,
    ) -> Result<()> {
        let (engine, judge) = (self.engine, self.engine.judge_name());
        let shards = stored::whole_run(path)?;
        let is_target =
            |baseline: &Path| baseline.canonicalize().is_ok_and(|it| folder.canonicalize().ok() == Some(it));
        if shards.iter().any(|shard| is_target(shard.folder.path())) {
            return Err(Error::new(format!("{} is the baseline, which a run never changes", folder.display()))
                .help("give another `--out`"));
        }
        // A check that only one side was put to would read as a change in the model.
        let theirs = judge_of(rubric, &shards);
        if let (None, Some(theirs)) = (judge, &theirs) {
            return Err(Error::new(format!("the baseline was judged by `{theirs}`, and this run names no judge"))
                .help(format!("add `--judge {theirs}`")));
        }
        self.rulings.judge = judge.map(str::to_owned);
        self.add_run(Transcripts::Shards(shards), rubric)?;
        Error::all(self.report.damage.drain(..))?;
        let Some(run) = self.report.runs.pop() else { return Ok(()) };
        if let Some(judge) = judge.filter(|_| run.results.has_open_questions()) {
            let advice = format!("first run `rehearsal score {} --judge {judge}`", path.display());
            if theirs.as_deref() != Some(judge) {
                return Err(Error::new(format!("`{judge}` has not judged the baseline")).help(advice));
            }
            engine
                .warn(&format!("the baseline has open questions, which this run will pay for. To pay once, {advice}"));
        }
        let run = self.report.baseline.insert(run);
        let Some(baseline) = run.manifest() else { return Ok(()) };
        matchup::match_sides(baseline, manifest)?;
        manifest.against = Some(matchup::against(baseline));
        for gap in &run.results.gaps {
            engine.warn(&format!("the baseline is not whole, so this run cannot pass: {gap}"));
        }
        if baseline.trials < BASELINE_TRIALS {
            engine.warn(&format!(
                "the baseline is thin: with {} of each case, a case that breaks may be missed. Record one with \
             `--trials {BASELINE_TRIALS} --out DIR`",
                counted(baseline.trials as usize, "trial")
            ));
        }
        Ok(())
    }

    /// The fresh trials that the first round calls for. The same first round always gives the same ones.
    pub(super) fn confirming_trials(&mut self, run: &StoredRun, rubric: &Arc<Rubric>) -> Result<Vec<Trial>> {
        // Warnings and damage are left to the scoring at the end, so that they are told once.
        let transcripts = Transcripts::Shards(vec![run.clone()]);
        let results = transcripts.score(rubric, &self.rulings)?.results;
        self.report.runs.push(ScoredRun::new(results, rubric.clone(), transcripts, &IndexMap::new()));
        let trials = trials_of_suspects(&self.report, self.engine);
        self.report.runs.pop();
        trials
    }
}

/// For a report whose first run is the one being played.
pub fn matchup(report: &Report) -> Matchup {
    let baseline = report.runs.len();
    if report.baseline.is_some() { Matchup::Runs { baseline, candidate: 0 } } else { Matchup::Sides(0) }
}

fn trials_of_suspects(report: &Report, engine: &Engine) -> Result<Vec<Trial>> {
    let Some((run, manifest)) = report.runs.first().and_then(|run| Some((run, run.manifest()?))) else {
        return Ok(Vec::new());
    };
    let method = matchup::method_of(manifest);
    let first_candidate = usize::from(method == Method::FreshOnBoth);
    let mut suspects = Vec::new();
    for (side, pairing) in (first_candidate..).zip(matchup(report).pairings(report)?) {
        for case in pairing.suspects() {
            suspects.extend((method == Method::FreshOnBoth).then_some((0, case)));
            suspects.push((side, case));
        }
    }
    suspects.sort_by_cached_key(|(side, case)| (manifest.cases.iter().position(|it| it.id == case.id), *side));
    if !suspects.is_empty() {
        let ids = suspects.iter().map(|(_, case)| &case.id).dedup().join(", ");
        engine.progress.note(&format!("Suspect: {ids}. Confirming with {} fresh trials.", method.fresh_trials()));
    }
    // A conversation ends with its last suspect, unless a resumed run could still find a later one.
    let is_settled = !has_errors(run);
    let last: IndexMap<(&str, usize), &String> =
        suspects.iter().map(|(side, case)| ((case.session.as_str(), *side), &case.id)).collect();
    let numbers = manifest.trials + 1..=manifest.trials + method.fresh_trials();
    let trials = iproduct!(numbers, &last).map(|(number, (&(session, side), &last))| Trial {
        side,
        session: session.to_owned(),
        number,
        phase: Phase::Confirm,
        until: is_settled.then(|| last.clone()),
    });
    Ok(trials.collect())
}

fn has_errors(run: &ScoredRun) -> bool {
    let mut checks = run.results.sides.iter().flat_map(|side| side.trials()).flat_map(|trial| &trial.checks);
    checks.any(|check| check.finding.verdict == Verdict::Error)
}

/// Adds the run's comparisons, if it has any, and gives its verdict.
pub fn verdict(report: &mut Report, manifest: &Manifest) -> Result<Status> {
    if manifest.against.is_none() {
        return Ok(report.gate_status().into());
    }
    matchup(report).add_to(report)?;
    if matchup::method_of(manifest) != Method::StoredOnly {
        return Ok(report.comparison_status().unwrap_or(GateStatus::NoVerdict).into());
    }
    // Pass rates are left to all shards together. One alone can show an outage, or trouble with a critical check.
    report.comparisons.retain(|comparison| comparison.has_critical_trouble);
    let mut tallies = report.runs.iter().flat_map(|run| &run.results.sides).map(|side| side.tally());
    let least = if tallies.any(Tally::is_mostly_errors) { GateStatus::NoVerdict } else { GateStatus::Passed };
    Ok(report.comparison_status().unwrap_or_default().max(least).into())
}
