//! For a terminal: the table of cases, then each failure with its reason, then the verdict.

mod replay;
mod tour;

use std::io::{self, Write};

use itertools::Itertools;

use super::matrix::{Column, Matrix};
use super::table::{self, BAD, BOLD, Cell, DIM, DOUBTFUL, GOOD, remarks};
use super::translations::Translations;
use super::{comparison, figures, history};
use crate::engine::{CaseSummary, Report, Trouble};
use crate::score::{CaseResults, CheckResult, Evidence, GateStatus, Part, Role, Subject, Tally, Verdict};
use crate::text::{Message, catalogue, counted, excerpt, printable};
use crate::trace::{CaseInfo, Language, Replies};

// The verdicts and the lines that sum them up are English in every language, since scripts look for them.
catalogue! {
    prompt(text): "prompt: {text}", "提示词: {text}";
    in_trial(number): "trial {number}", "第 {number} 次试验";
    in_trials(count, first): "{count} trials, first in trial {first}", "{count} 次试验，首见于第 {first} 次";
    critical(): "critical", "严重";
    tools_promise(): "the tool's promise", "工具自身的承诺";
    why_it_matters(): "why it matters", "为何重要";
    user_said(): "user said", "用户说";
    model_was_told(): "model was told", "模型被告知";
    model_said(): "model said", "模型说";
    model_sent(): "model sent", "模型传入";
    tool_said(): "tool said", "工具返回";
    is_known(): "is a known failure: ", "已知问题：";
    now_passes(): "now passes, so remove it from `known_failures`: ", "现已通过，请从 `known_failures` 中移除：";
}

pub(super) fn write(report: &Report, words: &Translations<'_>, out: &mut dyn Write) -> io::Result<()> {
    for (index, matrix) in report.matrices().iter().enumerate() {
        writeln!(out, "{}{BOLD}{}{BOLD:#}\n", if index > 0 { "\n" } else { "" }, printable(matrix.suite))?;
        cases(matrix, words, out)?;
        for column in &matrix.columns {
            troubles(column, words.language, out)?;
        }
        for column in &matrix.columns {
            summary(column, words.language, out)?;
        }
    }
    for comparison in &report.comparisons {
        comparison::write(comparison, &figures::unjudged(report.lacked_judge(), Language::En), words, out)?;
    }
    for (index, history) in report.histories.iter().enumerate() {
        write!(out, "{}", if index > 0 || !report.runs.is_empty() { "\n" } else { "" })?;
        history::write(history, out)?;
    }
    replay::write(report, out)
}

fn cases(matrix: &Matrix<'_>, words: &Translations<'_>, out: &mut dyn Write) -> io::Result<()> {
    let row = |info: &&CaseInfo| {
        let verdicts = matrix.columns.iter().map(|column| match column.side.cases.get(&info.id) {
            _ if info.manual.is_some() => Cell::styled(Verdict::Manual.as_str(), DIM),
            Some(case) => cell(case),
            None => Cell::styled("-", DIM),
        });
        [Cell::plain(&info.id), Cell::plain(excerpt(words.get(&info.title), 36))].into_iter().chain(verdicts).collect()
    };
    let headings = ["case", ""].into_iter().chain(matrix.columns.iter().map(|column| column.label.as_str()));
    // Failures come first, then errors, and within each the suite's order holds.
    let rank = |info: &&&CaseInfo| {
        let cases = matrix.columns.iter().filter_map(|column| column.side.cases.get(&info.id));
        let tally: Tally = cases.map(CaseResults::tally).sum();
        (tally.failed == 0, tally.failed == 0 && tally.errors == 0)
    };
    table::write(out, headings, matrix.cases.iter().sorted_by_cached_key(rank).map(row).collect())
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
fn troubles(column: &Column<'_>, language: Language, out: &mut dyn Write) -> io::Result<()> {
    for (row, troubles) in column.rows().map(|row| (row, row.troubles())).filter(|(_, troubles)| !troubles.is_empty()) {
        heading(row, &column.label, language, out)?;
        for Trouble { check, trials } in troubles {
            let numbers: Vec<u32> = trials.iter().map(|trial| trial.trial).collect();
            trouble(check, if row.tally().total() > 1 { &numbers } else { &[] }, language, out)?;
        }
    }
    Ok(())
}

fn heading(row: CaseSummary<'_>, side: &str, language: Language, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\n{BOLD}{}{BOLD:#}  {}", excerpt(&row.info.id, 120), excerpt(side, 120))?;
    let trial = row.trials().find(|trial| !trial.prompt.is_empty());
    trial.map_or(Ok(()), |trial| writeln!(out, "  {DIM}{}{DIM:#}", prompt(&trial.prompt).in_language(language)))
}

pub(super) fn trouble(
    CheckResult { info, finding, .. }: &CheckResult,
    trials: &[u32],
    language: Language,
    out: &mut dyn Write,
) -> io::Result<()> {
    let style = if finding.verdict == Verdict::Fail { BAD } else { DOUBTFUL };
    let trials = match trials {
        [] => None,
        [only] => Some(in_trial(*only)),
        [first, ..] => Some(in_trials(trials.len(), *first)),
    };
    let place = Some(info.place.to_string()).filter(|place| !place.is_empty()).map(Message::from);
    let marks = [info.critical.then(critical), (info.of == Subject::Tool).then(tools_promise), trials, place];
    let notes = marks.iter().flatten().map(|note| format!("  {}", note.in_language(language))).join("");
    let (name, notes) = (excerpt(&info.name, 120), printable(&notes));
    writeln!(out, "  {style}{}{style:#} {name}{DIM}{notes}{DIM:#}", finding.verdict)?;
    writeln!(out, "    {}", excerpt(finding.reason.in_language(language), 600))?;
    if let Some(why) = info.why.as_ref().filter(|why| !finding.reason.starts_with(why.as_str())) {
        let why = excerpt(why.in_language(language), 300);
        writeln!(out, "    {DIM}{}:{DIM:#} {why}", why_it_matters().in_language(language))?;
    }
    for role in [Role::Offence, Role::Source] {
        let quoted = finding.evidence.iter().filter(|evidence| evidence.role == role);
        for evidence in quoted.unique_by(|evidence| &evidence.quote).take(2) {
            writeln!(out, "    {DIM}{}:{DIM:#} {}", speaker(evidence).in_language(language), evidence.quote)?;
        }
    }
    Ok(())
}

pub(super) fn speaker(evidence: &Evidence) -> Message {
    match evidence.spot.part {
        Part::Prompt => user_said(),
        Part::Context { .. } => model_was_told(),
        Part::Message { .. } => model_said(),
        Part::Arguments { .. } => model_sent(),
        Part::Result { .. } => tool_said(),
    }
}

fn summary(column: &Column<'_>, language: Language, out: &mut dyn Write) -> io::Result<()> {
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
    column.trust_notes().iter().try_for_each(|note| writeln!(out, "  {}", excerpt(note.in_language(language), 400)))?;
    let checks = side.trials().filter(|trial| !trial.turns.is_empty()).flat_map(|trial| &trial.checks);
    let skipped = checks.filter(|check| check.finding.verdict == Verdict::Skipped);
    for (reason, count) in skipped.map(|check| &check.finding.reason).counts().into_iter().sorted().take(5) {
        writeln!(out, "  {} skipped: {}", counted(count, "check"), excerpt(reason.in_language(language), 200))?;
    }
    let (words, style) = match gate.status {
        GateStatus::Passed if gate.gated_cases == 0 => ("passed, though it covers none of these cases", GOOD),
        GateStatus::Passed => ("passed", GOOD),
        GateStatus::Failed => ("failed", BAD),
        GateStatus::NoVerdict => ("no verdict", DOUBTFUL),
    };
    column.judges().try_for_each(|judge| writeln!(out, "  {judge}"))?;
    writeln!(out, "  gate: {style}{words}{style:#}{}", figures::unjudged(side.lacked_judge(), Language::En))?;
    remarks(&gate.failures, "", language, out)?;
    remarks(&gate.undecided, "", language, out)?;
    remarks(&gate.excused, is_known().in_language(language), language, out)?;
    remarks(&gate.fixed, now_passes().in_language(language), language, out)
}
