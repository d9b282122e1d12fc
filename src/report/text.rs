//! For a terminal: the table of cases, then each failure with its reason, then the verdict.

use std::io::{self, Write};

use anstyle::Style;
use itertools::Itertools;

use super::row::Trouble;
use super::table::{self, BAD, BOLD, Cell, DIM, DOUBTFUL, GOOD, remarks};
use super::translations::Translations;
use super::{Column, Matrix, comparison, figures, history};
use crate::engine::{Replayed, Report};
use crate::score::{CaseResults, CheckResult, Evidence, GateStatus, Part, Role, Subject, TrialResult, Verdict};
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
            troubles(column, report.most_explained.unwrap_or(usize::MAX), words.language, out)?;
        }
        for column in &matrix.columns {
            summary(column, words.language, out)?;
        }
    }
    for comparison in &report.comparisons {
        comparison::write(comparison, figures::unjudged(report.lacked_judge(), Language::En), words, out)?;
    }
    for (index, history) in report.histories.iter().enumerate() {
        write!(out, "{}", if index > 0 || !report.runs.is_empty() { "\n" } else { "" })?;
        history::write(history, out)?;
    }
    let replays: Vec<_> =
        report.runs.iter().filter_map(|run| Some((run.results.run.as_str(), run.replay.as_ref()?))).collect();
    if replays.is_empty() { Ok(()) } else { replay(&replays, out) }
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
fn troubles(column: &Column<'_>, most_cases: usize, language: Language, out: &mut dyn Write) -> io::Result<()> {
    let mut troubled = column.rows().map(|row| (row, row.troubles())).filter(|(_, troubles)| !troubles.is_empty());
    for (row, troubles) in troubled.by_ref().take(most_cases) {
        writeln!(out, "\n{BOLD}{}{BOLD:#}  {}", excerpt(&row.info.id, 120), excerpt(&column.label, 120))?;
        if let Some(trial) = row.trials().find(|trial| !trial.prompt.is_empty()) {
            writeln!(out, "  {DIM}{}{DIM:#}", prompt(&trial.prompt).in_language(language))?;
        }
        for Trouble { check, trials } in troubles {
            let numbers: Vec<u32> = trials.iter().map(|trial| trial.trial).collect();
            trouble(check, if row.tally().total() > 1 { &numbers } else { &[] }, language, out)?;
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
    writeln!(
        out,
        "  {style}{}{style:#} {}{DIM}{}{DIM:#}",
        finding.verdict,
        excerpt(&info.name, 120),
        printable(&notes)
    )?;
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
    let own_turn = |trial: &&TrialResult| !trial.turns.is_empty();
    let skipped = side
        .trials()
        .filter(own_turn)
        .flat_map(|trial| &trial.checks)
        .filter(|check| check.finding.verdict == Verdict::Skipped);
    for (reason, count) in skipped.map(|check| &check.finding.reason).counts().into_iter().sorted().take(5) {
        writeln!(out, "  {} skipped: {}", counted(count, "check"), excerpt(reason.in_language(language), 200))?;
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
    remarks(&gate.failures, "", language, out)?;
    remarks(&gate.undecided, "", language, out)?;
    remarks(&gate.excused, is_known().in_language(language), language, out)?;
    remarks(&gate.fixed, now_passes().in_language(language), language, out)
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
