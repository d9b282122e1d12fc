//! How a replay departs from its recording.

use std::io::{self, Write};

use anstyle::Style;

use crate::engine::Report;
use crate::report::table::{BAD, BOLD, DIM, GOOD};
use crate::text::{LineChange, changed_lines, counted, excerpt, printable};

/// Nothing, if the report is of no replay.
pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let replays: Vec<_> =
        report.runs.iter().filter_map(|run| Some((run.results.run.as_str(), run.replay.as_ref()?))).collect();
    if replays.is_empty() {
        return Ok(());
    }
    writeln!(
        out,
        "\n{BOLD}Replay: no model was called.{BOLD:#} Stored replies were played to today's tools and scored with today's rubric."
    )?;
    for (run, replayed) in &replays {
        let subject = |case: &str, trial| format!("{}, {}, trial {trial}", printable(run), excerpt(case, 120));
        for it in &replayed.changed_verdicts {
            writeln!(out, "  {}: the verdict was {} and is now {}", subject(&it.case, it.trial), it.recorded, it.now)?;
        }
        for difference in &replayed.differences {
            let what = excerpt(&difference.what, 120);
            writeln!(out, "  {}: {what} differs", subject(&difference.case, difference.trial))?;
            let lines = |text| str::split_inclusive(text, '\n');
            for change in changed_lines(lines(&difference.recorded), lines(&difference.now)).iter().take(8) {
                let (when, style, line) = match change {
                    LineChange::Removed(line) => ("recorded:", DIM, line),
                    LineChange::Added(line) => ("now:     ", Style::new(), line),
                };
                writeln!(out, "    {style}{when} {}{style:#}", excerpt(line, 300))?;
            }
        }
    }
    match replays.iter().map(|(_, replayed)| replayed.differences.len()).sum() {
        0 => writeln!(out, "{GOOD}Nothing differs from what was recorded.{GOOD:#}"),
        count => writeln!(
            out,
            "{BAD}{} from what was recorded.{BAD:#} If the tools changed on purpose, record again.",
            counted(count, "difference")
        ),
    }
}
