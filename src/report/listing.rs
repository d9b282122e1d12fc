//! Output for findings that are no run, such as those of `check` and `recall`, in the same formats as a run's.

use std::io::{self, Write};

use itertools::Itertools;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use serde::Serialize;

use super::csv::Sheet;
use super::junit::legal;
use super::table::{self, Cell};
use super::{Format, markdown};
use crate::compare::Breakdown;
use crate::score::Verdict;

#[derive(Default, Serialize)]
pub struct Table {
    pub headings: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        table::write(out, &self.headings, self.rows.iter().map(|row| row.iter().map(Cell::plain).collect()).collect())
    }
}

/// One test, as a CI service lists it.
pub struct Entry {
    pub group: String,
    pub name: String,
    pub verdict: Verdict,
    pub reason: String,
}

/// Its JSON is its serialised form.
pub trait Listing: Serialize {
    const NAME: &'static str;

    fn text(&self, out: &mut dyn Write) -> io::Result<()>;

    /// Every finding, for CSV.
    fn details(&self) -> Table;

    /// What a reader wants to see, for Markdown and HTML. A table without rows is left out.
    fn overview(&self) -> Vec<Table>;

    fn entries(&self) -> Vec<Entry>;

    /// Pass rates for the HTML report to draw, under a heading for each chart.
    fn charts(&self) -> Vec<(String, Vec<Breakdown>)> {
        Vec::new()
    }

    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Text => self.text(out),
            Format::Json => {
                serde_json::to_writer_pretty(&mut *out, self).map_err(io::Error::from).and_then(|()| writeln!(out))
            }
            Format::Csv => csv(&self.details(), out),
            Format::Markdown => markdown(&self.overview(), out),
            Format::Junit => junit(Self::NAME, self.entries(), out),
        }
    }
}

fn csv(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = Sheet::new(out, &table.headings)?;
    table.rows.iter().try_for_each(|row| sheet.row(&row.iter().map(String::as_str).collect_vec()))?;
    sheet.finish()
}

fn markdown(tables: &[Table], out: &mut dyn Write) -> io::Result<()> {
    for (index, Table { headings, rows }) in tables.iter().filter(|table| !table.rows.is_empty()).enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        markdown::table(
            out,
            headings,
            rows.iter().map(|row| row.iter().map(|cell| markdown::text(cell)).collect_vec()),
        )?;
    }
    Ok(())
}

fn junit(name: &str, entries: Vec<Entry>, out: &mut dyn Write) -> io::Result<()> {
    let mut groups = indexmap::IndexMap::new();
    for Entry { group, name, verdict, reason } in entries {
        let mut status = match verdict {
            Verdict::Pass => TestCaseStatus::success(),
            Verdict::Fail => TestCaseStatus::non_success(NonSuccessKind::Failure),
            _ => TestCaseStatus::skipped(),
        };
        status.set_message(legal(&reason));
        let mut case = TestCase::new(legal(&name), status);
        case.set_classname(legal(&group));
        groups.entry(group).or_insert_with_key(|group| TestSuite::new(legal(group))).add_test_case(case);
    }
    let mut report = quick_junit::Report::new(name);
    report.add_test_suites(groups.into_values());
    out.write_all(report.to_string().map_err(io::Error::other)?.as_bytes())
}
