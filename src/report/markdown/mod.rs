//! Markdown: the checklist's record table for a release note, and a summary for a pull request.

mod comparison;

use std::io::{self, Write};
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::row::{Row, Standing, Trouble};
use super::translations::Translations;
use super::{Column, figures};
use crate::engine::{Replayed, Report};
use crate::score::{GateStatus, Remark, Subject};
use crate::text::{Message, excerpt};
use crate::trace::{Language, Replies};

/// A page in one language.
struct Page<'a> {
    language: Language,
    words: &'a Translations<'a>,
    out: &'a mut dyn Write,
}

pub(super) fn write(report: &Report, words: &Translations<'_>, out: &mut dyn Write) -> io::Result<()> {
    let language = words.language;
    let mut page = Page { language, words, out };
    report.comparisons.iter().try_for_each(|comparison| page.comparison(comparison))?;
    let is_folded = !report.comparisons.is_empty();
    if is_folded {
        writeln!(page.out, "<details><summary>{}</summary>\n", page.say("Every case", "全部用例"))?;
    }
    let mut gaps = std::iter::once("").chain(std::iter::repeat("\n"));
    for matrix in report.matrices() {
        for column in &matrix.columns {
            write!(page.out, "{}", gaps.next().unwrap_or_default())?;
            page.record(matrix.suite, column)?;
        }
    }
    for (history, gap) in report.histories.iter().zip(gaps) {
        write!(page.out, "{gap}")?;
        page.history(history)?;
    }
    if is_folded { writeln!(page.out, "\n</details>") } else { Ok(()) }
}

impl Page<'_> {
    fn say<T>(&self, english: T, chinese: T) -> T {
        match self.language {
            Language::En => english,
            Language::Zh => chinese,
        }
    }

    /// A reason, a task or a remark, as Markdown.
    fn sentence(&self, english: &str) -> String {
        text(self.words.get(english))
    }

    fn and_more(&self, count: usize, shown: usize) -> Option<String> {
        let more = count.checked_sub(shown).filter(|more| *more > 0)?;
        Some(self.say(format!("and {more} more"), format!("另有 {more} 项")))
    }

    fn record(&mut self, suite: &str, column: &Column<'_>) -> io::Result<()> {
        writeln!(self.out, "## {} · {}\n", text(suite), text(&column.label))?;
        if column.run.results.replies == Replies::Scripted {
            let warning = self.say(
                "Scripted: it shows that the rubric can be passed, and is no model's result.",
                "脚本回复：仅说明评分标准可以通过，不是任何模型的结果。",
            );
            writeln!(self.out, "> {warning}\n")?;
        }
        self.gate(column)?;
        list(self.out, &column.caveats().iter().map(|note| text(note.in_language(self.language))).collect_vec())?;
        if let Some(replayed) = &column.run.replay {
            self.replay(replayed)?;
        }
        let rows = column.rows().map(|row| [text(&row.info.id), self.result(row).to_owned(), self.notes(row)]);
        let (headings, rows) =
            (self.say(["Case", "Result", "Notes"], ["用例", "结果", "现象说明"]), rows.collect_vec());
        table(self.out, &headings, rows)
    }

    fn gate(&mut self, column: &Column<'_>) -> io::Result<()> {
        let gate = column.gate;
        let verdict = match gate.status {
            GateStatus::Passed if gate.gated_cases == 0 => self.say(
                "Gate: passed, though it covers none of these cases",
                "验收结论：通过（但通过标准未覆盖这些用例）",
            ),
            GateStatus::Passed => self.say("Gate: passed", "验收结论：通过"),
            GateStatus::Failed => self.say("Gate: failed", "验收结论：未通过"),
            GateStatus::NoVerdict => self.say("Gate: no verdict", "验收结论：无法判定"),
        };
        let counts = column.rows().map(|row| self.result(row)).counts();
        let words = [Standing::Pass, Standing::Fail, Standing::Manual].map(|standing| self.word(standing));
        let counts = words.iter().map(|word| format!("{word} {}", counts.get(word).unwrap_or(&0))).join(" · ");
        let day = column.run.results.started.as_ref().and_then(|started| started.get(..10));
        writeln!(
            self.out,
            "**{verdict}**{} · {counts}{}\n",
            figures::unjudged(column.side.lacked_judge(), self.language),
            day.map(|day| format!(" · {}", text(day))).unwrap_or_default()
        )?;

        let fixed = self.say("passes now, and is still declared a known failure: ", "现已通过，但仍列为已知失败：");
        let lines = [(&gate.failures, ""), (&gate.undecided, ""), (&gate.fixed, fixed)];
        let lines = lines.map(|(said, lead)| remarks(said, lead, self.language)).concat();
        list(self.out, &lines)
    }

    fn replay(&mut self, replayed: &Replayed) -> io::Result<()> {
        let sentence = if replayed.differences.is_empty() {
            self.say("Replay: nothing differs from the recording.", "回放：与录制一致。")
        } else {
            self.say("Replay: the tools no longer say what was recorded.", "回放：工具结果与录制不同。")
        };
        writeln!(self.out, "{sentence}\n")?;
        let lines = replayed.differences.iter().map(|found| format!("{}: {}", text(&found.case), text(&found.what)));
        list(self.out, &lines.unique().collect_vec())
    }

    fn result(&self, row: Row<'_>) -> &'static str {
        self.word(row.standing())
    }

    /// The checklist has only these three.
    fn word(&self, standing: Standing) -> &'static str {
        match standing {
            Standing::Pass => self.say("pass", "通过"),
            Standing::Fail | Standing::Flaky => self.say("fail", "失败"),
            Standing::Error | Standing::NotRun | Standing::Unscored | Standing::Manual => self.say("skipped", "跳过"),
        }
    }

    fn notes(&self, row: Row<'_>) -> String {
        const TROUBLES: usize = 3;
        let (tally, troubles) = (row.tally(), row.troubles());
        let (passed, scored) = (tally.passed, tally.scored());
        let mut notes = Vec::new();
        if tally.total() > 1 && scored > 0 {
            notes.push(
                self.say(format!("{passed} of {scored} trials passed"), format!("{scored} 次中 {passed} 次达标")),
            );
        }
        notes.extend(
            row.excuse.map(|reason| format!("{}{}", self.say("known failure: ", "已知问题："), self.sentence(reason))),
        );
        notes.extend(troubles.iter().take(TROUBLES).map(|trouble| self.trouble(trouble)));
        notes.extend(self.and_more(troubles.len(), TROUBLES));
        match row.standing() {
            Standing::NotRun => notes.push(self.say("not run to the end", "未执行完").to_owned()),
            Standing::Unscored => {
                let reason = row.why_unscored().unwrap_or(self.say("no check applied", "没有适用的检查"));
                notes.push(format!("{}{}", self.say("unscored: ", "未评分："), self.sentence(reason)));
            }
            _ => {}
        }
        let manual = self.say("manual check: ", "需人工检查：");
        notes.extend(row.manual_tasks().map(|task| format!("{manual}{}", self.sentence(task))));
        notes.join(self.say("; ", "；"))
    }

    fn trouble(&self, Trouble { check, trials }: &Trouble<'_>) -> String {
        let reason = self.sentence(&check.finding.reason);
        if !check.failed() {
            let count = trials.len();
            return self.say(format!("error ×{count}: {reason}"), format!("出错 {count} 次：{reason}"));
        }
        let kind = match check.info.of {
            _ if check.info.critical => self.say(" (critical)", "（严重）"),
            Subject::Tool => self.say(" (the tool's promise)", "（工具自身的承诺）"),
            Subject::Model => "",
        };
        format!("{}{kind}{}{reason}", text(&check.info.name), self.say(": ", "："))
    }
}

fn remarks(remarks: &[Remark], lead: &str, language: Language) -> Vec<String> {
    let line = |(cases, said): (String, &Message)| {
        let subject = if cases.is_empty() { cases } else { format!("{}: ", text(&cases)) };
        format!("{subject}{lead}{}", text(said.in_language(language)))
    };
    super::table::grouped(remarks).map(line).collect()
}

/// With the blank line that ends it. The lines must be Markdown already.
pub fn list(out: &mut dyn Write, lines: &[String]) -> io::Result<()> {
    lines.iter().try_for_each(|line| writeln!(out, "- {line}"))?;
    if lines.is_empty() { Ok(()) } else { writeln!(out) }
}

/// The cells must be Markdown already: see [`text`].
pub fn table<R: AsRef<[String]>>(
    out: &mut dyn Write,
    headings: &[&str],
    rows: impl IntoIterator<Item = R>,
) -> io::Result<()> {
    writeln!(out, "| {} |\n|{}", headings.join(" | "), " --- |".repeat(headings.len()))?;
    rows.into_iter().try_for_each(|row| writeln!(out, "| {} |", row.as_ref().join(" | ")))
}

/// Somebody else's words on one line of Markdown that shows them as they are. What a forge would turn into a link or a
/// mention becomes code.
pub fn text(words: &str) -> String {
    static CODE: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"`[^`|]+`|[A-Za-z0-9._+-]*(?:://|(?i:www)\.|@|#[0-9])[!-~&&[^`|]]*").ok());
    let line = excerpt(words, 400);
    let (mut shown, mut done) = (String::new(), 0);
    for code in CODE.iter().flat_map(|code| code.find_iter(&line)) {
        escape(&line[done..code.start()], &mut shown);
        shown.extend(["`", code.as_str().trim_matches('`'), "`"]);
        done = code.end();
    }
    escape(&line[done..], &mut shown);
    shown
}

fn escape(plain: &str, shown: &mut String) {
    for c in plain.chars() {
        match c {
            '<' => shown.push_str("&lt;"),
            '>' => shown.push_str("&gt;"),
            '&' => shown.push_str("&amp;"),
            '`' => shown.push_str("&#96;"),
            '\\' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' => shown.extend(['\\', c]),
            _ => shown.push(c),
        }
    }
}
