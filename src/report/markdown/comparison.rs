//! A comparison, short enough for a comment on a pull request, and the trend over runs.

use std::io;

use itertools::Itertools;

use super::page::{Page, list, remarks, table, text};
use crate::compare::{CaseComparison, CaseHistory, Comparison, Estimate, History, Outcome, Violation};
use crate::report::figures::{self, percent};
use crate::score::{GateStatus, Tally};
use crate::text::LineChange;

const MOST_CASES: usize = 30;
const MOST_CHANGED_LINES: usize = 10;
const MOST_RUNS: usize = 12;

impl Page<'_> {
    pub(super) fn comparison(&mut self, comparison: &Comparison) -> io::Result<()> {
        let verdict = match comparison.status {
            GateStatus::Passed => self.say("No regression detected", "未发现退化"),
            GateStatus::NoVerdict => self.say("No verdict", "无法判定"),
            GateStatus::Failed => self.say("Regressed", "出现退化"),
        };
        let (baseline, candidate) = (text(&comparison.baseline.label), text(&comparison.candidate.label));
        writeln!(self.out, "## {verdict}\n\n{baseline} → {candidate}\n")?;
        let findings = self.findings(comparison);
        list(self.out, &findings)?;
        self.changed_cases(comparison)?;
        let setup = self.setup(comparison);
        if !setup.is_empty() {
            writeln!(self.out, "{}\n", self.say("What differs between the sides:", "两边的设置差异："))?;
        }
        list(self.out, &setup)
    }

    fn findings(&self, comparison: &Comparison) -> Vec<String> {
        let mut lines = Vec::new();
        for (lead, violations) in [
            (self.say("New violation", "新的违规"), &comparison.new_violations),
            (self.say("Violation, not shown to be new", "违规（未能证明是新出现的）"), &comparison.other_violations),
        ] {
            let line = |it: &Violation| {
                format!("**{lead}** · {} · {}: {}", text(&it.case), text(&it.check), self.sentence(&it.reason))
            };
            lines.extend(violations.iter().take(MOST_CASES).map(line));
            lines.extend(self.and_more(violations.len(), MOST_CASES));
        }
        let counts = figures::outcome_counts(comparison, self.language).join(self.say(", ", "，"));
        lines.push(format!("{}{counts}", self.say("Cases: ", "用例：")));
        let effect = comparison.suite.effect.map(|effect| format!(" · {}", self.points(effect))).unwrap_or_default();
        let outcome = figures::outcome(comparison.suite.outcome, self.language);
        lines.push(format!("{}{outcome}{effect}", self.say("Whole suite: ", "整个套件：")));
        lines.extend(remarks(&comparison.undecided, "", self.language));
        lines.extend(comparison.too_few_trials.as_deref().map(|notice| {
            let chance = percent(comparison.power);
            self.say(
                text(notice),
                format!("试验次数太少：明显变差的用例只有 {chance} 的机会被发现。请增加 `--trials`。"),
            )
        }));
        lines
    }

    /// Only the cases of which there is something to say: over many cases, some always score a little lower.
    fn changed_cases(&mut self, comparison: &Comparison) -> io::Result<()> {
        let changed =
            comparison.cases.iter().filter(|case| case.behaviour.is_some()).sorted_by_key(|case| case.outcome);
        let (count, rows) = (changed.len(), changed.take(MOST_CASES).map(|case| self.changed_case(case)).collect_vec());
        if rows.is_empty() {
            return Ok(());
        }
        let headings = self.say(
            ["Case", "Outcome", "Passed", "Fresh trials", "Change (95% interval)", "What changed"],
            ["用例", "结论", "通过次数", "复测", "变化（95% 置信区间）", "行为变化"],
        );
        table(self.out, &headings, rows)?;
        writeln!(self.out)?;
        self.and_more(count, MOST_CASES).map_or(Ok(()), |more| writeln!(self.out, "{more}\n"))
    }

    fn changed_case(&self, case: &CaseComparison) -> [String; 6] {
        let shift = |baseline, candidate| format!("{} → {}", self.fraction(baseline), self.fraction(candidate));
        let tools = |calls: &[String]| match calls {
            [] => self.say("no tool", "未调用工具").to_owned(),
            calls => text(&calls.join(", ")),
        };
        let behaviour = case.behaviour.as_ref();
        let calls = behaviour.and_then(|it| it.calls.as_ref());
        let calls = calls.map(|calls| format!("{} → {}", tools(&calls.baseline), tools(&calls.candidate)));
        let reason =
            behaviour.and_then(|it| it.candidate_example.as_ref()?.reason.as_deref()).map(|it| self.sentence(it));
        let outcome = figures::outcome(case.outcome, self.language);
        [
            text(&case.id),
            if case.outcome == Outcome::Regressed { format!("**{outcome}**") } else { outcome.to_owned() },
            shift(case.baseline, case.candidate),
            case.confirmation.map(|fresh| shift(fresh.baseline, fresh.candidate)).unwrap_or_default(),
            case.effect.map(|effect| self.points(effect)).unwrap_or_default(),
            reason.into_iter().chain(calls).join(self.say("; ", "；")),
        ]
    }

    fn setup(&self, comparison: &Comparison) -> Vec<String> {
        let settings = comparison.differences.iter();
        let mut lines =
            settings.map(|it| format!("{}: {} → {}", it.what, text(&it.baseline), text(&it.candidate))).collect_vec();
        let cases = [
            (self.say("cases with another prompt or set-up", "提示词或设置不同的用例"), &comparison.edited_cases),
            (self.say("cases only in the baseline", "仅基线有的用例"), &comparison.only_in_baseline),
            (self.say("cases only in the candidate", "仅候选有的用例"), &comparison.only_in_candidate),
        ];
        let cases = cases.iter().filter(|(_, ids)| !ids.is_empty());
        lines.extend(cases.map(|(what, ids)| format!("{what}: {}", text(&ids.join(", ")))));
        for change in &comparison.text_changes {
            let edits = change.lines.iter().take(MOST_CHANGED_LINES).map(|line| match line {
                LineChange::Removed(words) => format!("{}{}", self.say("removed: ", "删除："), text(words)),
                LineChange::Added(words) => format!("{}{}", self.say("added: ", "新增："), text(words)),
            });
            let edits = edits.chain(self.and_more(change.lines.len(), MOST_CHANGED_LINES));
            lines.push([text(&change.what)].into_iter().chain(edits).join("\n  - "));
        }
        let what = self.say("input tokens of a trial", "每次试验的输入 token");
        lines.extend(figures::rounded(comparison.tokens.input).map(|(was, is)| format!("{what}: {was} → {is}")));
        lines
    }

    pub(super) fn history(&mut self, history: &History) -> io::Result<()> {
        writeln!(self.out, "## {} · {}\n", text(&history.suite), text(&history.label))?;
        let hidden = history.runs.len().saturating_sub(MOST_RUNS);
        let row = |case: &CaseHistory| {
            let tallies = case.tallies.iter().skip(hidden).map(|it| it.map(|it| self.fraction(it)).unwrap_or_default());
            let fall = case.broke.as_ref().map(|broke| {
                let doubt = if broke.is_beyond_noise {
                    ""
                } else {
                    self.say(" (could be noise)", "（可能是随机波动）")
                };
                format!("{}{doubt}", text(&broke.run))
            });
            [text(&case.id)].into_iter().chain(tallies).chain([fall.unwrap_or_default()]).collect_vec()
        };
        let rows = history.cases.iter().map(row).collect_vec();
        let runs = history.runs.iter().skip(hidden).map(|point| text(&point.run)).collect_vec();
        let headings = [self.say("Case", "用例")].into_iter().chain(runs.iter().map(String::as_str));
        let headings = headings.chain([self.say("Fell in", "开始下降")]).collect_vec();
        table(self.out, &headings, rows)
    }

    fn fraction(&self, tally: Tally) -> String {
        let errors = if tally.errors > 0 { format!("（出错 {} 次）", tally.errors) } else { String::new() };
        self.say(figures::fraction(tally), format!("{}/{}{errors}", tally.passed, tally.scored()))
    }

    fn points(&self, effect: Estimate) -> String {
        let english = figures::points(effect);
        let chinese = english.replace("points", "个百分点").replace(" to ", " 至 ");
        self.say(english, chinese)
    }
}
