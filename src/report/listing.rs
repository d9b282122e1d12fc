//! Output for findings that are no run, such as those of `check` and `recall`, in the same formats as a run's.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use super::junit::{self, CiTest};
use super::table::Table;
use super::{Format, markdown};
use crate::compare::GroupRate;

/// Its JSON is its serialised form.
pub trait Listing: Serialize {
    const NAME: &'static str;

    fn text(&self, out: &mut dyn Write) -> io::Result<()>;

    /// Every finding, for CSV.
    fn details(&self) -> Table;

    /// What a reader wants to see, for Markdown and HTML. A table without rows is left out.
    fn overview(&self) -> Vec<Table>;

    fn tests(&self) -> Vec<CiTest>;

    /// Pass rates for the HTML report to draw, under a heading for each chart.
    fn charts(&self) -> Vec<(String, Vec<GroupRate>)> {
        Vec::new()
    }

    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Text => self.text(out),
            Format::Json => writeln!(out, "{}", serde_json::to_string_pretty(self)?),
            Format::Csv => self.details().write_csv(out),
            Format::Markdown => markdown(&self.overview(), out),
            Format::Junit => junit::write_tests(Self::NAME, self.tests(), out),
        }
    }
}

fn markdown(tables: &[Table], out: &mut dyn Write) -> io::Result<()> {
    for (index, Table { headings, rows }) in tables.iter().filter(|table| !table.rows.is_empty()).enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        let rows = rows.iter().map(|row| row.iter().map(|cell| markdown::text(cell)).collect_vec());
        markdown::table(out, headings, rows)?;
    }
    Ok(())
}
