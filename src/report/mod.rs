//! Renders results. What a model, a tool or a user wrote stays text in every format.

pub mod csv;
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

use itertools::Itertools;
use serde::Serialize;

pub use json::stored_verdicts;

use crate::run::Difference;
use crate::score::{Gate, GateStatus, Results, Rubric, SideResults, Verdict};
use crate::trace::{CaseInfo, Language, Replies, StoredRun};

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
}

/// One run or set of logs, scored and put to its gate.
pub struct Reviewed {
    pub results: Results,
    /// One for each side.
    pub gates: Vec<Gate>,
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
    pub side: &'a SideResults,
    pub gate: &'a Gate,
}

/// The runs of one suite, side by side.
pub struct Matrix<'a> {
    pub suite: &'a str,
    /// The cases that any of the runs selected, manual ones too.
    pub cases: Vec<&'a CaseInfo>,
    pub columns: Vec<Column<'a>>,
}

impl Reviewed {
    pub fn new(results: Results, rubric: Arc<Rubric>, transcripts: Transcripts) -> Self {
        let gates = results.sides.iter().map(|side| Gate::of(&rubric, &results, side)).collect();
        Self { results, gates, rubric, transcripts, replay: None }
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

    pub fn matrices(&self) -> Vec<Matrix<'_>> {
        let suites = self.runs.iter().map(|run| run.results.suite.as_str()).unique();
        suites
            .map(|suite| Matrix::of(suite, self.runs.iter().filter(|run| run.results.suite == suite).collect()))
            .collect()
    }
}

impl<'a> Matrix<'a> {
    fn of(suite: &'a str, runs: Vec<&'a Reviewed>) -> Self {
        let sides = || {
            runs.iter()
                .flat_map(|&run| run.results.sides.iter().zip(&run.gates).map(move |(side, gate)| (run, side, gate)))
        };
        let uses = sides().map(|(_, side, _)| side.label()).counts();
        let column = |(run, side, gate): (&'a Reviewed, &'a SideResults, &'a Gate)| {
            let label = match side.label() {
                label if run.results.replies == Replies::Scripted => format!("{label} (scripted)"),
                label if uses.get(&label) > Some(&1) => format!("{label} ({})", run.results.run),
                label => label,
            };
            Column { label, run, side, gate }
        };
        let cases = runs.iter().flat_map(|run| run.results.selected()).unique_by(|case| &case.id).collect();
        Self { suite, cases, columns: sides().map(column).collect() }
    }
}
