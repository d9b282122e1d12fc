//! Tables and lists for a terminal, aligned with Chinese text.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use serde::Serialize;

use crate::score::Remark;
use crate::text::{Language, Message, excerpt, pad, width};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default();

/// Plain cells, for any format.
#[derive(Default, Serialize)]
pub struct Table {
    pub headings: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write(out, &self.headings, self.rows.iter().map(|row| row.iter().map(Cell::plain).collect()).collect())
    }
}

pub struct Cell {
    text: String,
    style: Style,
}

impl Cell {
    pub fn styled(text: impl AsRef<str>, style: Style) -> Self {
        Self { text: excerpt(text.as_ref(), 120), style }
    }

    pub fn plain(text: impl AsRef<str>) -> Self {
        Self::styled(text, Style::new())
    }
}

/// A column whose cells are all empty, its heading too, is left out.
pub fn write<S: AsRef<str>>(
    out: &mut dyn Write,
    headings: impl IntoIterator<Item = S>,
    rows: Vec<Vec<Cell>>,
) -> io::Result<()> {
    let headings: Vec<Cell> = headings.into_iter().map(|heading| Cell::styled(heading, BOLD)).collect();
    let lines = || std::iter::once(&headings).chain(&rows);
    let widths: Vec<usize> = (0..headings.len())
        .map(|index| lines().filter_map(|line| line.get(index)).map(|cell| width(&cell.text)).max().unwrap_or(0))
        .collect();
    for line in lines() {
        let last = line.iter().rposition(|cell| !cell.text.is_empty()).unwrap_or(0);
        for (index, (Cell { text, style }, &columns)) in
            line.iter().zip(&widths).enumerate().take(last + 1).filter(|(_, (_, columns))| **columns > 0)
        {
            write!(out, "{style}{}{style:#}", pad(text, if index == last { 0 } else { columns + 2 }))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// Cases of which the same is said share a line.
pub(super) fn grouped(remarks: &[Remark]) -> impl Iterator<Item = (String, &Message)> {
    let cases = move |text: &Message| remarks.iter().filter(|it| it.text == *text).map(|it| &it.case).join(", ");
    remarks.iter().map(|remark| &remark.text).unique().map(move |text| (cases(text), text))
}

pub(super) fn remarks(remarks: &[Remark], lead: &str, language: Language, out: &mut dyn Write) -> io::Result<()> {
    for (cases, text) in grouped(remarks) {
        let subject = if cases.is_empty() { cases } else { format!("{}: ", excerpt(&cases, 160)) };
        writeln!(out, "    {subject}{lead}{}", excerpt(text.in_language(language), 300))?;
    }
    Ok(())
}
