//! Markdown: the checklist's record table for a release note, and a summary for a pull request.

mod comparison;
mod page;

use std::io::{self, Write};

use itertools::Itertools;

pub use page::{table, text};

use self::page::{Page, list, remarks};
use super::figures;
use super::matrix::Column;
use super::translations::Translations;
use crate::engine::{CaseSummary, CaseVerdict, Replayed, Report, Trouble};
use crate::score::{GateStatus, Subject};
use crate::trace::Replies;

pub(super) fn write(report: &Report, words: &Translations<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut page = Page { language: words.language, words, out };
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
        let rows = column.rows().map(|row| [text(&row.info.id), self.word(row.verdict()).to_owned(), self.notes(row)]);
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
        let counts = column.rows().map(|row| self.word(row.verdict())).counts();
        let words = [CaseVerdict::Pass, CaseVerdict::Fail, CaseVerdict::Manual].map(|verdict| self.word(verdict));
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

    /// The checklist has only these three.
    fn word(&self, verdict: CaseVerdict) -> &'static str {
        match verdict {
            CaseVerdict::Pass => self.say("pass", "通过"),
            CaseVerdict::Fail | CaseVerdict::Flaky => self.say("fail", "失败"),
            CaseVerdict::Error | CaseVerdict::NotRun | CaseVerdict::Unscored | CaseVerdict::Manual => {
                self.say("skipped", "跳过")
            }
        }
    }

    fn notes(&self, row: CaseSummary<'_>) -> String {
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
        match row.verdict() {
            CaseVerdict::NotRun => notes.push(self.say("not run to the end", "未执行完").to_owned()),
            CaseVerdict::Unscored => {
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
