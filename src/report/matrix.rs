//! Lays a report's runs out side by side.

use itertools::Itertools;

use crate::compare::Statistics;
use crate::engine::{CaseSummary, Report, ScoredRun};
use crate::score::{Gate, SideResults};
use crate::trace::{CaseInfo, Replies};

/// One side of one run: a column of a table of cases.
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

impl<'a> Column<'a> {
    pub fn rows(&self) -> impl Iterator<Item = CaseSummary<'a>> + use<'a> {
        self.run.cases(self.side, self.gate)
    }
}

impl Report {
    pub(super) fn matrices(&self) -> Vec<Matrix<'_>> {
        Matrix::all(self.runs.iter().enumerate().collect())
    }

    /// The stored baseline comes first, as the baseline of any comparison does.
    pub(super) fn matrices_with_baseline(&self) -> Vec<Matrix<'_>> {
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
