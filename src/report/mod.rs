//! Renders results. What a model, a tool or a user wrote stays text in every format.

mod audit;
mod calibration;
mod comparison;
mod coverage;
pub mod csv;
pub mod figures;
mod forecast;
mod history;
pub mod html;
mod json;
mod junit;
pub mod listing;
pub mod markdown;
mod recall;
mod row;
pub mod started;
pub mod table;
mod text;
mod translations;
mod trust;
pub mod turn;

use std::io::{self, Write};

use itertools::Itertools;

use self::translations::Translations;
use crate::compare::Statistics;
use crate::engine::{Report, ScoredRun};
use crate::score::{Gate, SideResults};
use crate::trace::{CaseInfo, Language, Replies};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Csv,
    Markdown,
    Junit,
}

/// One side of one run: a column of a table of cases.
#[derive(Clone)]
pub struct Column<'a> {
    /// Unique within its suite.
    pub label: String,
    pub run: &'a ScoredRun,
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

impl Report {
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        self.write_in(None, format, out)
    }

    /// Unless a language is asked for, what people read is in the suite's, and what programs read is in English.
    pub fn write_in(&self, asked: Option<Language>, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let usual = if matches!(format, Format::Text | Format::Markdown) { self.language() } else { Language::En };
        let words = &Translations::of(self, asked.unwrap_or(usual));
        match format {
            Format::Text => text::write(self, words, out),
            Format::Json => json::write(self, words, out),
            Format::Csv if self.runs.is_empty() && !self.histories.is_empty() => {
                history::write_csv(&self.histories, out)
            }
            Format::Csv => csv::write(self, words, out),
            Format::Markdown => markdown::write(self, words, out),
            Format::Junit => junit::write(self, words, out),
        }
    }

    /// That of the first suite.
    pub fn language(&self) -> Language {
        self.runs.first().map(|run| run.results.language).unwrap_or_default()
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
    fn all(runs: Vec<(usize, &'a ScoredRun)>) -> Vec<Self> {
        let suites = runs.iter().map(|(_, run)| run.results.suite.as_str()).unique();
        let runs_of = |suite| runs.iter().copied().filter(|(_, run)| run.results.suite == suite).collect_vec();
        suites.map(|suite| Self::of(suite, &runs_of(suite))).collect()
    }

    fn of(suite: &'a str, runs: &[(usize, &'a ScoredRun)]) -> Self {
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
