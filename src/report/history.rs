//! The trend over runs, for a terminal and as CSV.

use std::io::{self, Write};

use itertools::Itertools;

use super::figures::{fraction, percent};
use super::table::{self, BAD, BOLD, Cell, DIM, DOUBTFUL, Table};
use crate::compare::{CaseHistory, History};
use crate::score::Tally;
use crate::text::{counted, excerpt};

/// As many runs as fit across a terminal.
const MOST_COLUMNS: usize = 12;

pub(super) fn write(history: &History, out: &mut dyn Write) -> io::Result<()> {
    let (suite, label) = (excerpt(&history.suite, 120), excerpt(&history.label, 120));
    writeln!(out, "{BOLD}{suite}, {label}{BOLD:#}: {}\n", counted(history.runs.len(), "run"))?;
    let runs = history.runs.iter().zip(1..).map(|(point, number): (_, usize)| {
        let notes = point.is_partial.then_some("partial").into_iter().chain(point.changes.iter().map(String::as_str));
        vec![
            number.to_string(),
            point.run.clone(),
            point.started.get(..16).unwrap_or(&point.started).replace('T', " "),
            fraction(point.tally),
            point.tally.rate().map(percent).unwrap_or_default(),
            notes.collect_vec().join("; "),
        ]
    });
    Table { headings: vec!["#", "run", "started (UTC)", "passed", "", ""], rows: runs.collect() }.write_text(out)?;

    let hidden = history.runs.len().saturating_sub(MOST_COLUMNS);
    let row = |case: &CaseHistory| {
        let cells = case.tallies.iter().skip(hidden).map(|tally| tally.map_or_else(|| Cell::styled("-", DIM), cell));
        [Cell::plain(&case.id)].into_iter().chain(cells).collect()
    };
    let numbers = (hidden + 1..=history.runs.len()).map(|number| format!("#{number}"));
    writeln!(out)?;
    table::write(out, ["case".to_owned()].into_iter().chain(numbers), history.cases.iter().map(row).collect())?;

    let breaks = history.cases.iter().filter_map(|case| Some((&case.id, case.broke.as_ref()?)));
    for (index, (id, broke)) in breaks.enumerate() {
        let (words, style, doubt) =
            if broke.is_beyond_noise { ("broke", BAD, "") } else { ("fell", DOUBTFUL, ", which could be noise") };
        writeln!(
            out,
            "{}{} {style}{words}{style:#} in #{}, {}: it passed {} before and {} since{doubt}",
            if index == 0 { "\n" } else { "" },
            excerpt(id, 120),
            broke.at + 1,
            excerpt(&broke.run, 120),
            fraction(Tally { errors: 0, ..broke.before }),
            fraction(Tally { errors: 0, ..broke.since }),
        )?;
    }
    Ok(())
}

fn cell(tally: Tally) -> Cell {
    match tally {
        Tally { failed: 1.., .. } => Cell::styled(fraction(tally), BAD),
        Tally { passed: 1.., .. } => Cell::plain(fraction(Tally { errors: 0, ..tally })),
        Tally { errors: 1.., .. } => Cell::styled("error", DOUBTFUL),
        _ => Cell::styled(fraction(tally), DIM),
    }
}

/// A row for each case in each run.
pub(super) fn write_csv(histories: &[History], out: &mut dyn Write) -> io::Result<()> {
    let headings =
        vec!["suite", "model", "variant", "run", "started", "case", "passed", "failed", "errors", "unscored", "change"];
    let mut rows = Vec::new();
    for (history, case) in histories.iter().flat_map(|history| history.cases.iter().map(move |case| (history, case))) {
        for (index, (point, tally)) in history.runs.iter().zip(&case.tallies).enumerate() {
            let Some(tally) = tally else { continue };
            let counts = [tally.passed, tally.failed, tally.errors, tally.unscored].map(|count| count.to_string());
            let broke = case.broke.as_ref().filter(|broke| broke.at == index);
            let change = broke.map_or("", |broke| if broke.is_beyond_noise { "broke" } else { "fell" });
            let names = [&history.suite, &history.model, &history.variant, &point.run, &point.started, &case.id];
            rows.push(names.into_iter().cloned().chain(counts).chain([change.to_owned()]).collect());
        }
    }
    Table { headings, rows }.write_csv(out)
}
