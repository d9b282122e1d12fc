//! CSV: a row for each check in each trial.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Write};

use super::Report;
use super::translations::Translations;
use crate::score::{CaseResults, Subject, Verdict};
use crate::text::printable;
use crate::trace::Phase;

/// Excel takes a file for UTF-8 only if it starts with this, and most programs take it for part of the first heading.
pub const BOM: &[u8] = "\u{feff}".as_bytes();

const COLUMNS: [&str; 16] = [
    "model",
    "variant",
    "case",
    "trial",
    "check",
    "verdict",
    "reason",
    "critical",
    "of",
    "phase",
    "case_verdict",
    "suite",
    "rubric_line",
    "run",
    "comparison",
    "overruled",
];

/// CSV in which no cell is a spreadsheet formula.
pub struct Sheet<'a>(csv::Writer<&'a mut dyn Write>);

impl<'a> Sheet<'a> {
    pub fn new(out: &'a mut dyn Write, columns: &[&str]) -> io::Result<Self> {
        let mut sheet = Self(csv::Writer::from_writer(out));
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
        self.0.write_record(cells.map(|cell| cell.into_owned())).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(cause) => cause,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub(super) fn write(report: &Report, words: &Translations<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = Sheet::new(out, &COLUMNS)?;
    let runs = report.runs.iter().map(|run| &run.results).enumerate();
    for (index, results, side) in runs.flat_map(|(index, run)| run.sides.iter().map(move |side| (index, run, side))) {
        let compared = report.comparison_of(index, side).into_iter().flat_map(|comparison| &comparison.cases);
        let outcomes: HashMap<&str, String> =
            compared.map(|case| (case.id.as_str(), case.outcome.as_str().replace(' ', "-"))).collect();
        let (model, variant) = (side.side.model.as_str(), side.side.variant.as_str());
        for info in results.selected() {
            if let Some(task) = &info.manual {
                let manual = Verdict::Manual.as_str();
                sheet.row(&[
                    model,
                    variant,
                    &info.id,
                    "1",
                    manual,
                    manual,
                    words.get(task),
                    "false",
                    "",
                    "first",
                    manual,
                    &results.suite,
                    "",
                    &results.run,
                    "",
                    "",
                ])?;
            }
            for trial in side.cases.get(&info.id).into_iter().flat_map(CaseResults::every_trial) {
                let (number, phase) =
                    (trial.trial.to_string(), if trial.phase() == Phase::First { "first" } else { "confirm" });
                for check in &trial.checks {
                    let (critical, of) = (
                        check.info.critical.to_string(),
                        if check.info.of == Subject::Tool { "tool" } else { "model" },
                    );
                    let (verdict, reason, line) = (
                        check.finding.verdict.as_str(),
                        words.get(&check.finding.reason),
                        check.info.place.to_string(),
                    );
                    sheet.row(&[
                        model,
                        variant,
                        &info.id,
                        &number,
                        &check.info.name,
                        verdict,
                        reason,
                        &critical,
                        of,
                        phase,
                        trial.verdict.as_str(),
                        &results.suite,
                        &line,
                        &results.run,
                        outcomes.get(info.id.as_str()).map_or("", String::as_str),
                        trial.overruled_finding(check).map_or("", |original| original.verdict.as_str()),
                    ])?;
                }
            }
        }
    }
    sheet.finish()
}
