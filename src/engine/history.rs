//! The trend over stored runs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::scoring::Scoring;
use super::{Engine, Report, Status, Transcripts, stored};
use crate::compare::{History, HistoryBuilder};
use crate::error::{Error, Result};
use crate::input::Origin;
use crate::score::Rubric;
use crate::trace::{Replies, StoredRun};

const RUNS: &str = "transcripts";

/// What is left empty selects everything.
pub struct HistoryRequest {
    pub paths: Vec<PathBuf>,
    pub suite: Option<String>,
    pub models: Vec<String>,
    /// How many runs of each suite, from the latest back.
    pub last: usize,
    /// By default, that of each suite's latest run.
    pub rubric: Option<Arc<Rubric>>,
}

impl Engine {
    pub fn history(&self, request: &HistoryRequest) -> Result<Report> {
        let (mut scoring, mut histories) = (Scoring::new(self), HistoryBuilder::default());
        let stored = request.stored(&|error| self.leave_out(&error))?;
        let by_suite = stored.into_iter().into_group_map_by(|run| run.manifest.suite.clone());
        for (_, folders) in by_suite.into_iter().sorted_by(|a, b| a.0.cmp(&b.0)) {
            let Some(latest) = folders.last() else { continue };
            let rubric = request.rubric.clone().map_or_else(|| self.rubric_of(latest), Ok)?;
            // Only the shards of one folder belong together.
            let places = folders.into_iter().into_group_map_by(|run| run.folder.path().parent().map(Path::to_owned));
            let runs = places.into_values().flat_map(stored::group_shards);
            for shards in runs.sorted_by_cached_key(|shards| shards.first().map(identity)).tail(request.last) {
                let unread = scoring.add_run(Transcripts::Shards(shards), &rubric).err();
                unread.iter().for_each(|error| self.leave_out(error));
                scoring.report.damage.drain(..).for_each(|error| self.warn(&error.summary()));
                for run in scoring.report.runs.drain(..) {
                    let tools = run.manifest().map_or("", |manifest| &manifest.tools);
                    for side in run.results.sides.iter().filter(|side| request.wants(&side.side.model)) {
                        histories.add(&run.results, side, tools);
                    }
                }
            }
        }
        scoring.report.histories = histories.finish();
        Ok(scoring.report.with_verdict(Status::Success))
    }

    /// One damaged run must not hide the trend of the others.
    fn leave_out(&self, error: &Error) {
        self.warn(&format!("a run is left out: {}", error.summary()));
    }
}

impl Report {
    /// Of the sides that several of its runs have. Two compared runs make no trend.
    pub fn trends(&self) -> Vec<History> {
        if self.runs.len() < 2 || self.comparisons.iter().any(|it| it.baseline.run_index != it.candidate.run_index) {
            return Vec::new();
        }
        let mut histories = HistoryBuilder::default();
        let stored = self.runs.iter().filter_map(|run| Some((&run.results, run.manifest()?)));
        let real = stored.filter(|(results, _)| results.replies != Replies::Scripted);
        for (results, manifest) in real.sorted_by_key(|(_, manifest)| &manifest.started) {
            results.sides.iter().for_each(|side| histories.add(results, side, &manifest.tools));
        }
        histories.finish().into_iter().filter(|history| history.runs.len() > 1).collect()
    }
}

impl HistoryRequest {
    fn wants(&self, model: &str) -> bool {
        self.models.is_empty() || self.models.iter().any(|name| name == model)
    }

    /// The oldest first. A script is no model's result, so it is no part of a trend.
    fn stored(&self, damaged: &dyn Fn(Error)) -> Result<Vec<StoredRun>> {
        let paths = if self.paths.is_empty() { vec![PathBuf::from(RUNS)] } else { self.paths.clone() };
        let mut runs = Vec::new();
        for path in paths.iter().filter(|path| !self.paths.is_empty() || path.exists()) {
            let origin = Origin::Disk(path.clone());
            match () {
                () if StoredRun::is_in(&origin) => runs.extend(StoredRun::open(origin).map_err(damaged).ok()),
                () if path.is_dir() => runs.extend(runs_below(&origin, damaged)),
                () => runs.extend(stored::runs_at(path)?),
            }
        }
        runs.retain(|StoredRun { manifest, .. }| {
            manifest.replies != Replies::Scripted
                && self.suite.as_ref().is_none_or(|suite| *suite == manifest.suite)
                && manifest.sides.iter().any(|side| self.wants(&side.model))
        });
        if runs.is_empty() {
            let places = paths.iter().map(|path| path.display()).join(", ");
            let which = if self.suite.is_some() || !self.models.is_empty() { "such " } else { "" };
            return Err(Error::new(format!("there is no {which}run in {places}"))
                .help("make one with `rehearsal run`, or name the folder that holds your runs"));
        }
        Ok(runs.into_iter().unique_by(identity).sorted_by_cached_key(identity).collect())
    }
}

/// What a copy of a run shares with it. A night that became the baseline must not count twice.
fn identity(StoredRun { manifest, .. }: &StoredRun) -> impl Ord + std::hash::Hash + use<> {
    let sides = manifest.sides.iter().map(|side| (side.model.clone(), side.variant.clone())).collect_vec();
    (manifest.started.clone(), manifest.shard.map(|shard| shard.index), manifest.suite.clone(), sides)
}

/// The runs in a folder, and the shards in its folders of shards.
fn runs_below(folder: &Origin, damaged: &dyn Fn(Error)) -> Vec<StoredRun> {
    let open = |folder| StoredRun::open(folder).map_err(damaged).ok();
    let (runs, others): (Vec<_>, Vec<_>) = folder.entries().into_iter().partition(StoredRun::is_in);
    let nested = others.iter().flat_map(Origin::entries).filter(StoredRun::is_in).filter_map(open);
    runs.into_iter().filter_map(open).chain(nested.filter(|run| run.manifest.shard.is_some())).collect()
}
