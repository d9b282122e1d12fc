//! For a terminal: the table of cases, then each failure with its reason, then the verdict.

use std::io::{self, Write};

use anstyle::Style;
use itertools::Itertools;

use super::row::Trouble;
use super::table::{self, BAD, BOLD, Cell, DIM, DOUBTFUL, GOOD, remarks};
use super::{Column, Matrix, comparison, figures, history};
use crate::engine::{Replayed, Report};
use crate::score::{CaseResults, CheckResult, Evidence, GateStatus, Part, Role, Subject, TrialResult, Verdict};
use crate::text::{counted, excerpt, printable};
use crate::trace::{CaseInfo, Language, Replies};

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    for (index, matrix) in report.matrices().iter().enumerate() {
        writeln!(out, "{}{BOLD}{}{BOLD:#}\n", if index > 0 { "\n" } else { "" }, printable(matrix.suite))?;
        cases(matrix, out)?;
        for column in &matrix.columns {
            troubles(column, report.most_explained.unwrap_or(usize::MAX), out)?;
        }
        for column in &matrix.columns {
            summary(column, out)?;
        }
    }
    for comparison in &report.comparisons {
        comparison::write(comparison, figures::unjudged(report.lacked_judge(), Language::En), out)?;
    }
    for (index, history) in report.histories.iter().enumerate() {
        write!(out, "{}", if index > 0 || !report.runs.is_empty() { "\n" } else { "" })?;
        history::write(history, out)?;
    }
    let replays: Vec<_> =
        report.runs.iter().filter_map(|run| Some((run.results.run.as_str(), run.replay.as_ref()?))).collect();
    if replays.is_empty() { Ok(()) } else { replay(&replays, out) }
}

fn cases(matrix: &Matrix<'_>, out: &mut dyn Write) -> io::Result<()> {
    let row = |info: &&CaseInfo| {
        let verdicts = matrix.columns.iter().map(|column| match column.side.cases.get(&info.id) {
            _ if info.manual.is_some() => Cell::styled(Verdict::Manual.as_str(), DIM),
            Some(case) => cell(case),
            None => Cell::styled("-", DIM),
        });
        [Cell::plain(&info.id), Cell::plain(excerpt(&info.title, 36))].into_iter().chain(verdicts).collect()
    };
    let headings = ["case", ""].into_iter().chain(matrix.columns.iter().map(|column| column.label.as_str()));
    table::write(out, headings, matrix.cases.iter().map(row).collect())
}

fn cell(case: &CaseResults) -> Cell {
    let tally = case.tally();
    let (word, style) = match case.trials.first() {
        None => ("not run", DIM),
        Some(_) if tally.failed > 0 => (if tally.passed > 0 { "flaky" } else { "fail" }, BAD),
        Some(_) if tally.passed > 0 => ("pass", GOOD),
        Some(_) if tally.errors > 0 => ("error", DOUBTFUL),
        Some(first) => (first.verdict.as_str(), DIM),
    };
    let mut text = word.to_owned();
    if tally.total() > 1 && tally.scored() > 0 {
        text += &format!(" {}/{}", tally.passed, tally.scored());
        text.extend((tally.errors > 0).then(|| format!(", {}", counted(tally.errors, "error"))));
        text.extend((tally.unscored > 0).then(|| format!(", {} unscored", tally.unscored)));
    }
    Cell::styled(text, style)
}

/// Each check that failed or erred, once for each case, with the first trial in which it did.
fn troubles(column: &Column<'_>, most_cases: usize, out: &mut dyn Write) -> io::Result<()> {
    let mut troubled = column.rows().map(|row| (row, row.troubles())).filter(|(_, troubles)| !troubles.is_empty());
    for (row, troubles) in troubled.by_ref().take(most_cases) {
        writeln!(out, "\n{BOLD}{}{BOLD:#}  {}", excerpt(&row.info.id, 120), excerpt(&column.label, 120))?;
        if let Some(trial) = row.trials().find(|trial| !trial.prompt.is_empty()) {
            writeln!(out, "  {DIM}prompt: {}{DIM:#}", trial.prompt)?;
        }
        for Trouble { check, trials } in troubles {
            let numbers: Vec<u32> = trials.iter().map(|trial| trial.trial).collect();
            trouble(check, if row.tally().total() > 1 { &numbers } else { &[] }, out)?;
        }
    }
    if let rest @ 1.. = troubled.count() {
        let (rest, run) = (counted(rest, "more case"), printable(&column.run.results.run));
        writeln!(out, "\n{DIM}For the reasons of {rest}, see the HTML report or `rehearsal score {run}`.{DIM:#}")?;
    }
    Ok(())
}

pub(super) fn trouble(
    CheckResult { info, finding, .. }: &CheckResult,
    trials: &[u32],
    out: &mut dyn Write,
) -> io::Result<()> {
    let style = if finding.verdict == Verdict::Fail { BAD } else { DOUBTFUL };
    let trials = match trials {
        [] => None,
        [only] => Some(format!("trial {only}")),
        [first, ..] => Some(format!("{} trials, first in trial {first}", trials.len())),
    };
    let marks = [
        info.critical.then(|| "critical".to_owned()),
        (info.of == Subject::Tool).then(|| "the tool's promise".to_owned()),
        trials,
    ];
    let notes = marks
        .into_iter()
        .flatten()
        .chain(Some(info.place.to_string()).filter(|place| !place.is_empty()))
        .map(|note| format!("  {note}"))
        .join("");
    writeln!(
        out,
        "  {style}{}{style:#} {}{DIM}{}{DIM:#}",
        finding.verdict,
        excerpt(&info.name, 120),
        printable(&notes)
    )?;
    writeln!(out, "    {}", excerpt(&finding.reason, 600))?;
    if let Some(why) = &info.why {
        writeln!(out, "    {DIM}why it matters:{DIM:#} {}", excerpt(why, 300))?;
    }
    for role in [Role::Offence, Role::Source] {
        let quoted = finding.evidence.iter().filter(|evidence| evidence.role == role);
        for evidence in quoted.unique_by(|evidence| &evidence.quote).take(2) {
            writeln!(out, "    {DIM}{}:{DIM:#} {}", speaker(evidence), evidence.quote)?;
        }
    }
    Ok(())
}

pub(super) fn speaker(evidence: &Evidence) -> &'static str {
    match evidence.spot.part {
        Part::Prompt => "user said",
        Part::Context { .. } => "model was told",
        Part::Message { .. } => "model said",
        Part::Arguments { .. } => "model sent",
        Part::Result { .. } => "tool said",
    }
}

fn summary(column: &Column<'_>, out: &mut dyn Write) -> io::Result<()> {
    let Column { label, run, side, gate, statistics, .. } = column;
    let tally = side.tally();
    let manual = run.results.selected().filter(|case| case.manual.is_some()).count();
    let counts = [
        (tally.failed, "failed"),
        (tally.errors, "ended in an error"),
        (tally.unscored, "unscored"),
        (manual, "manual"),
    ];
    let counts =
        counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!(", {count} {what}")).join("");
    writeln!(out, "\n{BOLD}{}{BOLD:#}: {} passed{counts}", excerpt(label, 120), tally.passed)?;
    if run.results.replies == Replies::Scripted {
        writeln!(out, "  A script that shows that the rubric can be passed. It is no model's result.")?;
    } else {
        for line in figures::summary(side, statistics) {
            writeln!(out, "  {line}")?;
        }
    }
    column.trust_notes().iter().try_for_each(|note| writeln!(out, "  {}", excerpt(note, 400)))?;
    let own_turn = |trial: &&TrialResult| !trial.turns.is_empty();
    let skipped = side
        .trials()
        .filter(own_turn)
        .flat_map(|trial| &trial.checks)
        .filter(|check| check.finding.verdict == Verdict::Skipped);
    for (reason, count) in skipped.map(|check| &check.finding.reason).counts().into_iter().sorted().take(5) {
        writeln!(out, "  {} skipped: {}", counted(count, "check"), excerpt(reason, 200))?;
    }
    let (words, style) = match gate.status {
        GateStatus::Passed if gate.gated_cases == 0 => ("passed, though it covers none of these cases", GOOD),
        GateStatus::Passed => ("passed", GOOD),
        GateStatus::Failed => ("failed", BAD),
        GateStatus::NoVerdict => ("no verdict", DOUBTFUL),
    };
    // The sides of a run share its rulings, so the last side tells of them.
    for judge in run.judges.iter().filter(|_| run.results.sides.last().is_some_and(|last| std::ptr::eq(last, *side))) {
        writeln!(out, "  {}", figures::judge(judge))?;
    }
    writeln!(out, "  gate: {style}{words}{style:#}{}", figures::unjudged(side.lacked_judge(), Language::En))?;
    remarks(&gate.failures, "", out)?;
    remarks(&gate.undecided, "", out)?;
    remarks(&gate.excused, "is a known failure: ", out)?;
    remarks(&gate.fixed, "now passes, so remove it from `known_failures`: ", out)
}

fn replay(replays: &[(&str, &Replayed)], out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "\n{BOLD}Replay: no model was called.{BOLD:#} Stored replies were played to today's tools and scored with today's rubric."
    )?;
    for (run, replayed) in replays {
        for change in &replayed.changed_verdicts {
            let (case, trial) = (excerpt(&change.case, 120), change.trial);
            writeln!(
                out,
                "  {}, {case}, trial {trial}: the verdict was {} and is now {}",
                printable(run),
                change.recorded,
                change.now
            )?;
        }
        for difference in &replayed.differences {
            writeln!(
                out,
                "  {}, {}, trial {}: {} differs",
                printable(run),
                excerpt(&difference.case, 120),
                difference.trial,
                excerpt(&difference.what, 120)
            )?;
            let diff = similar::TextDiff::from_lines(&difference.recorded, &difference.now);
            for change in diff.iter_all_changes().filter(|change| change.tag() != similar::ChangeTag::Equal).take(8) {
                let (when, style) = if change.tag() == similar::ChangeTag::Delete {
                    ("recorded:", DIM)
                } else {
                    ("now:     ", Style::new())
                };
                writeln!(out, "    {style}{when} {}{style:#}", excerpt(change.value(), 300))?;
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
