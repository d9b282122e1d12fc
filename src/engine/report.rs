//! What a use case found, ready to be rendered.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use super::trust::Trust;
use super::{JudgeUse, Status, Transcripts};
use crate::compare::{Comparison, History, ScoredSide, Statistics};
use crate::error::Error;
use crate::labels::Store;
use crate::run::Difference;
use crate::score::{Coverage, Gate, GateStatus, Results, Rubric, SideResults, Verdict};
use crate::suite::Prices;
use crate::trace::Manifest;

/// All that a command has to show.
#[derive(Default)]
pub struct Report {
    pub runs: Vec<ScoredRun>,
    /// The stored run of `run --baseline`, which only the comparisons show.
    pub baseline: Option<ScoredRun>,
    pub comparisons: Vec<Comparison>,
    pub histories: Vec<History>,
    /// Records that could not be read. All others were scored.
    pub damage: Vec<Error>,
    pub status: Status,
    /// Where the conversations of a replay are, for as long as they may be shown.
    pub(super) _scratch: Option<tempfile::TempDir>,
}

/// One run or set of logs, scored and put to its gate.
pub struct ScoredRun {
    pub results: Results,
    /// One for each side.
    pub gates: Vec<Gate>,
    /// One for each side.
    pub statistics: Vec<Statistics>,
    pub rubric: Arc<Rubric>,
    pub transcripts: Transcripts,
    pub replay: Option<Replayed>,
    /// One for each judge whose rulings it used or paid for.
    pub judges: Vec<JudgeUse>,
    pub trust: Trust,
}

/// How a replay departs from its recording.
#[derive(Serialize)]
pub struct Replayed {
    pub differences: Vec<Difference>,
    /// These come from a change in the rubric, and are no differences.
    pub changed_verdicts: Vec<ChangedVerdict>,
}

#[derive(Serialize)]
pub struct ChangedVerdict {
    pub case: String,
    pub trial: u32,
    pub recorded: Verdict,
    pub now: Verdict,
}

impl ScoredRun {
    pub fn new(
        results: Results,
        rubric: Arc<Rubric>,
        transcripts: Transcripts,
        prices: &IndexMap<String, Prices>,
    ) -> Self {
        let statistics =
            results.sides.iter().map(|side| Statistics::of(&results, side, prices.get(&side.side.model))).collect();
        let gates = results.sides.iter().map(|side| Gate::of(&rubric, &results, side)).collect();
        Self {
            results,
            gates,
            statistics,
            rubric,
            transcripts,
            replay: None,
            judges: Vec::new(),
            trust: Trust::default(),
        }
    }

    pub fn sides(&self) -> impl Iterator<Item = (&SideResults, &Gate, &Statistics)> {
        itertools::izip!(&self.results.sides, &self.gates, &self.statistics)
    }

    /// None where the toolset is not known, as in logs.
    pub fn coverage(&self) -> Option<Coverage> {
        Some(Coverage::of(&self.rubric, self.manifest()?.surface.as_ref()?))
    }

    /// That of the first shard. Logs have none.
    pub fn manifest(&self) -> Option<&Manifest> {
        self.transcripts.shards().first().map(|run| &run.manifest)
    }

    pub(super) fn store(&self) -> Store {
        Store::of(&self.results.suite, &self.rubric)
    }
}

impl Report {
    pub(super) fn with_verdict(self, verdict: Status) -> Self {
        Self { status: if self.damage.is_empty() { verdict } else { verdict.max(Status::Usage) }, ..self }
    }

    /// The worst of the gates. With nothing scored there is no verdict.
    pub fn gate_status(&self) -> GateStatus {
        self.runs.iter().flat_map(|run| &run.gates).map(|gate| gate.status).max().unwrap_or(GateStatus::NoVerdict)
    }

    pub fn lacked_judge(&self) -> bool {
        self.runs.iter().flat_map(|run| &run.results.sides).any(SideResults::lacked_judge)
    }

    /// The worst of the comparisons. None if there is none.
    pub fn comparison_status(&self) -> Option<GateStatus> {
        self.comparisons.iter().map(|comparison| comparison.status).max()
    }

    /// The baseline counts as the run after the last.
    pub fn every_run(&self) -> impl Iterator<Item = &ScoredRun> {
        self.runs.iter().chain(&self.baseline)
    }

    pub fn run_at(&self, run_index: usize) -> Option<&ScoredRun> {
        self.every_run().nth(run_index)
    }

    /// The sides of a run, as a comparison takes them.
    pub fn sides_of(&self, run_index: usize) -> Vec<ScoredSide<'_>> {
        let Some((run, manifest)) = self.run_at(run_index).and_then(|run| Some((run, run.manifest()?))) else {
            return Vec::new();
        };
        let (results, rubric) = (&run.results, &*run.rubric);
        run.sides().map(|(side, gate, _)| ScoredSide { run_index, manifest, rubric, results, side, gate }).collect()
    }

    /// The comparison in which this side of a run is the candidate.
    pub fn comparison_of(&self, run_index: usize, side: &SideResults) -> Option<&Comparison> {
        self.comparisons.iter().find(|comparison| comparison.candidate.is(run_index, side))
    }

    pub fn is_baseline(&self, run_index: usize, side: &SideResults) -> bool {
        self.comparisons.iter().any(|comparison| comparison.baseline.is(run_index, side))
    }
}
