//! CSV: a row for each check in each trial.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Write};

use itertools::Itertools;

use super::figures;
use super::table::Table;
use super::translations::Translations;
use crate::engine::Report;
use crate::score::{CaseResults, CheckResult, Subject, Verdict};
use crate::text::printable;
use crate::trace::{Language, Phase};

/// Excel takes a file for UTF-8 only if it starts with this, and most programs take it for part of the first heading.
pub const BOM: &[u8] = "\u{feff}".as_bytes();

const COLUMNS: &str = "model,variant,case,trial,check,verdict,reason,critical,of,phase,case_verdict,suite,rubric_line,run,comparison,overruled";

/// CSV in which no cell is a spreadsheet formula.
pub struct Sheet<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
    record: csv::ByteRecord,
}

impl<'a> Sheet<'a> {
    pub fn new(out: &'a mut dyn Write, columns: &[&str]) -> io::Result<Self> {
        let mut sheet = Self { writer: csv::Writer::from_writer(out), record: csv::ByteRecord::new() };
        sheet.row(columns).map(|()| sheet)
    }

    pub fn row(&mut self, cells: &[&str]) -> io::Result<()> {
        let cells = cells.iter().map(|cell| match printable(cell) {
            cell if cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
                || cell.starts_with('\t') =>
            {
                Cow::Owned(format!("'{cell}"))
            }
            cell => cell,
        });
        self.record.clear();
        cells.for_each(|cell| self.record.push_field(cell.as_bytes()));
        self.writer.write_byte_record(&self.record).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(cause) => cause,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Table {
    pub(super) fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut sheet = Sheet::new(out, &self.headings)?;
        self.rows.iter().try_for_each(|row| sheet.row(&row.iter().map(String::as_str).collect_vec()))?;
        sheet.finish()
    }
}

pub(super) fn write(report: &Report, words: &Translations<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = Sheet::new(out, &COLUMNS.split(',').collect_vec())?;
    let runs = report.runs.iter().map(|run| &run.results).enumerate();
    for (index, results, side) in runs.flat_map(|(index, run)| run.sides.iter().map(move |side| (index, run, side))) {
        let compared = report.comparison_of(index, side).into_iter().flat_map(|comparison| &comparison.cases);
        let outcomes: HashMap<&str, String> =
            compared.map(|case| (&*case.id, figures::outcome(case.outcome, Language::En).replace(' ', "-"))).collect();
        let (suite, run) = (results.suite.as_str(), results.run.as_str());
        for info in results.selected() {
            let case = [&*side.side.model, &side.side.variant, &info.id];
            let mut row = |finding: [&str; 4], rest: [&str; 9]| sheet.row(&[&case[..], &finding, &rest].concat());
            if let Some(task) = &info.manual {
                let manual = Verdict::Manual.as_str();
                row(["1", manual, manual, words.get(task)], ["false", "", "first", manual, suite, "", run, "", ""])?;
            }
            let outcome = outcomes.get(info.id.as_str()).map_or("", String::as_str);
            for trial in side.cases.get(&info.id).into_iter().flat_map(CaseResults::every_trial) {
                let phase = if trial.phase() == Phase::First { "first" } else { "confirm" };
                for check @ CheckResult { info, finding, .. } in &trial.checks {
                    let (critical, line) = (info.critical.to_string(), info.place.to_string());
                    let of = if info.of == Subject::Tool { "tool" } else { "model" };
                    let overruled = trial.overruled_finding(check).map_or("", |original| original.verdict.as_str());
                    row(
                        [&trial.trial.to_string(), &info.name, finding.verdict.as_str(), words.get(&finding.reason)],
                        [&critical, of, phase, trial.verdict.as_str(), suite, &line, run, outcome, overruled],
                    )?;
                }
            }
        }
    }
    sheet.finish()
}
