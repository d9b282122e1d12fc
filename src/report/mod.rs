//! Renders results. What a model, a tool or a user wrote stays text in every format.

mod comparison;
pub mod csv;
pub mod figures;
pub mod forecast;
mod history;
pub mod html;
mod json;
mod junit;
pub mod listing;
pub mod markdown;
mod row;
pub mod table;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

pub use json::stored_verdicts;

use crate::compare::{Comparison, History, ScoredSide, Statistics};
use crate::run::Difference;
use crate::score::{Gate, GateStatus, Results, Rubric, SideResults, Verdict};
use crate::suite::Prices;
use crate::trace::{CaseInfo, Language, Manifest, Replies, StoredRun};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Csv,
    Markdown,
    Junit,
}

/// All that a command has to show.
#[derive(Default)]
pub struct Report {
    pub runs: Vec<Reviewed>,
    /// The stored run of `run --baseline`, which only the comparisons show.
    pub baseline: Option<Reviewed>,
    pub comparisons: Vec<Comparison>,
    pub histories: Vec<History>,
    /// How many failing cases of each side the text explains, if not all.
    pub most_explained: Option<usize>,
}

/// One run or set of logs, scored and put to its gate.
pub struct Reviewed {
    pub results: Results,
    /// One for each side.
    pub gates: Vec<Gate>,
    /// One for each side.
    pub statistics: Vec<Statistics>,
    pub rubric: Arc<Rubric>,
    pub transcripts: Transcripts,
    pub replay: Option<Replayed>,
}

/// Where the conversations can be read again.
pub enum Transcripts {
    Shards(Vec<StoredRun>),
    Logs(Vec<PathBuf>),
}

/// How a replay departs from its recording.
#[derive(Debug, Default, Serialize)]
pub struct Replayed {
    pub differences: Vec<Difference>,
    /// These come from a change in the rubric, and are no differences.
    pub changed_verdicts: Vec<ChangedVerdict>,
}

#[derive(Debug, Serialize)]
pub struct ChangedVerdict {
    pub case: String,
    pub trial: u32,
    pub recorded: Verdict,
    pub now: Verdict,
}

/// One side of one run: a column of a table of cases.
#[derive(Clone)]
pub struct Column<'a> {
    /// Unique within its suite.
    pub label: String,
    pub run: &'a Reviewed,
    /// As `Report::run_at` takes it.
    pub run_index: usize,
    pub side: &'a SideResults,
    pub gate: &'a Gate,
    pub statistics: &'a Statistics,
}

/// The runs of one suite, side by side.
pub struct Matrix<'a> {
    pub suite: &'a str,
    /// The cases that any of the runs selected, manual ones too.
    pub cases: Vec<&'a CaseInfo>,
    pub columns: Vec<Column<'a>>,
}

impl Reviewed {
    pub fn new(
        results: Results,
        rubric: Arc<Rubric>,
        transcripts: Transcripts,
        prices: &IndexMap<String, Prices>,
    ) -> Self {
        let statistics =
            results.sides.iter().map(|side| Statistics::of(&results, side, prices.get(&side.side.model))).collect();
        let gates = results.sides.iter().map(|side| Gate::of(&rubric, &results, side)).collect();
        Self { results, gates, statistics, rubric, transcripts, replay: None }
    }

    pub fn sides(&self) -> impl Iterator<Item = (&SideResults, &Gate, &Statistics)> {
        itertools::izip!(&self.results.sides, &self.gates, &self.statistics)
    }

    /// That of the first shard. Logs have none.
    pub fn manifest(&self) -> Option<&Manifest> {
        let Transcripts::Shards(shards) = &self.transcripts else { return None };
        shards.first().map(|run| &run.manifest)
    }
}

impl Report {
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        self.write_in(self.language(), format, out)
    }

    /// Only Markdown has labels in more than one language.
    pub fn write_in(&self, language: Language, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Text => text::write(self, out),
            Format::Json => json::write(self, out),
            Format::Csv if self.runs.is_empty() && !self.histories.is_empty() => {
                history::write_csv(&self.histories, out)
            }
            Format::Csv => csv::write(self, out),
            Format::Markdown => markdown::write(self, language, out),
            Format::Junit => junit::write(self, out),
        }
    }

    /// That of the first suite.
    pub fn language(&self) -> Language {
        self.runs.first().map(|run| run.results.language).unwrap_or_default()
    }

    /// The worst of the gates. With nothing scored there is no verdict.
    pub fn gate_status(&self) -> GateStatus {
        self.runs.iter().flat_map(|run| &run.gates).map(|gate| gate.status).max().unwrap_or(GateStatus::NoVerdict)
    }

    /// The worst of the comparisons. None if there is none.
    pub fn comparison_status(&self) -> Option<GateStatus> {
        self.comparisons.iter().map(|comparison| comparison.status).max()
    }

    /// The baseline counts as the run after the last.
    pub fn run_at(&self, run_index: usize) -> Option<&Reviewed> {
        self.runs.iter().chain(&self.baseline).nth(run_index)
    }

    /// The sides of a run, as a comparison takes them.
    pub fn sides_of(&self, run_index: usize) -> Vec<ScoredSide<'_>> {
        let Some((run, manifest)) = self.run_at(run_index).and_then(|run| Some((run, run.manifest()?))) else {
            return Vec::new();
        };
        let results = &run.results;
        run.sides().map(|(side, gate, _)| ScoredSide { run_index, manifest, results, side, gate }).collect()
    }

    /// The comparison in which this side of a run is the candidate.
    pub fn comparison_of(&self, run_index: usize, side: &SideResults) -> Option<&Comparison> {
        self.comparisons.iter().find(|comparison| comparison.candidate.is(run_index, side))
    }

    pub fn matrices(&self) -> Vec<Matrix<'_>> {
        Matrix::all(self.runs.iter().enumerate().collect())
    }

    /// The stored baseline comes first, as the baseline of any comparison does.
    fn matrices_with_baseline(&self) -> Vec<Matrix<'_>> {
        let baseline = self.baseline.iter().map(|baseline| (self.runs.len(), baseline));
        Matrix::all(baseline.chain(self.runs.iter().enumerate()).collect())
    }
}

impl<'a> Matrix<'a> {
    fn all(runs: Vec<(usize, &'a Reviewed)>) -> Vec<Self> {
        let suites = runs.iter().map(|(_, run)| run.results.suite.as_str()).unique();
        let runs_of = |suite| runs.iter().copied().filter(|(_, run)| run.results.suite == suite).collect_vec();
        suites.map(|suite| Self::of(suite, &runs_of(suite))).collect()
    }

    fn of(suite: &'a str, runs: &[(usize, &'a Reviewed)]) -> Self {
        let uses = runs.iter().flat_map(|(_, run)| &run.results.sides).map(SideResults::label).counts();
        let mut columns: Vec<Column<'a>> = Vec::new();
        for &(run_index, run) in runs {
            for (side, gate, statistics) in run.sides() {
                let mut label = match side.label() {
                    label if run.results.replies == Replies::Scripted => format!("{label} (scripted)"),
                    label if uses.get(&label) > Some(&1) => format!("{label} ({})", run.results.run),
                    label => label,
                };
                // Runs in different places may have folders of one name.
                if columns.iter().any(|column| column.label == label) {
                    label = format!("{label} #{}", columns.len() + 1);
                }
                columns.push(Column { label, run, run_index, side, gate, statistics });
            }
        }
        let cases = runs.iter().flat_map(|(_, run)| run.results.selected()).unique_by(|case| &case.id).collect();
        Self { suite, cases, columns }
    }
}
