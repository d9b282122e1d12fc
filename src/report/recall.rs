//! The evaluation as the checklist's table, followed by the reason for each miss.

use std::io::{self, Write};

use itertools::Itertools;

use super::junit::CiTest;
use super::listing::Listing;
use super::table::Table;
use crate::compare::GroupRate;
use crate::recall::{Evaluation, Level, Outcome, Shift, Tally};
use crate::score::Verdict;
use crate::text::counted;

impl Evaluation {
    fn totals(&self) -> Table {
        let row = |name: &str, Tally { scenarios, top4, context }: &Tally| {
            vec![name.to_owned(), format!("{top4}/{scenarios}"), format!("{context}/{scenarios}")]
        };
        let buckets = self.buckets.iter().map(|bucket| row(&bucket.bucket, &bucket.tally));
        Table {
            headings: vec!["bucket", "top-4", "context"],
            rows: buckets.chain([row("total", &self.total)]).collect(),
        }
    }

    fn misses(&self) -> Table {
        let mut rows = Vec::new();
        for outcome in &self.scenarios {
            let reasons = Level::BOTH.map(|level| outcome.reasons(level));
            let lines = match &reasons {
                [top4, context] if top4 == context => vec![("both".to_owned(), top4)],
                _ => Level::BOTH.iter().map(Level::to_string).zip(&reasons).collect(),
            };
            let failed = lines.into_iter().filter(|(_, reason)| !reason.is_empty());
            rows.extend(
                failed.map(|(level, reason)| vec![outcome.bucket.clone(), outcome.name.clone(), level, reason.clone()]),
            );
        }
        Table { headings: vec!["bucket", "missed", "in", "reason"], rows }
    }

    fn shifts(&self) -> [Table; 2] {
        let rows = |shifts: &[Shift]| {
            let row = |shift: &Shift| {
                vec![shift.bucket.clone(), shift.name.clone(), shift.level.to_string(), shift.reason.clone()]
            };
            shifts.iter().map(row).collect()
        };
        let Some(comparison) = &self.baseline else { return Default::default() };
        [
            Table { headings: vec!["bucket", "gained", "in", ""], rows: rows(&comparison.gained) },
            Table { headings: vec!["bucket", "lost", "in", "reason"], rows: rows(&comparison.lost) },
        ]
    }

    fn is_lost(&self, outcome: &Outcome, level: Level) -> bool {
        let mut lost = self.baseline.iter().flat_map(|comparison| &comparison.lost);
        lost.any(|shift| (&shift.bucket, &shift.name, shift.level) == (&outcome.bucket, &outcome.name, level))
    }
}

impl Listing for Evaluation {
    const NAME: &'static str = "recall";

    fn text(&self, out: &mut dyn Write) -> io::Result<()> {
        for table in self.overview().into_iter().filter(|table| !table.rows.is_empty()) {
            table.write_text(out)?;
            writeln!(out)?;
        }
        let scenarios = counted(self.total.scenarios, "scenario");
        write!(out, "{scenarios}, with maxChars {} and recentDays {}.", self.max_chars, self.recent_days)?;
        if let Some(comparison) = &self.baseline {
            let count = |shifts: &[Shift]| shifts.iter().unique_by(|shift| (&shift.bucket, &shift.name)).count();
            let (lost, gained) = (count(&comparison.lost), count(&comparison.gained));
            write!(out, " Against the baseline, {lost} lost and {gained} gained.")?;
        }
        writeln!(out)
    }

    fn details(&self) -> Table {
        let row = |outcome: &Outcome| {
            let Outcome { bucket, name, top4, context, query, .. } = outcome;
            let [why_top4, why_context] = Level::BOTH.map(|level| outcome.reasons(level));
            vec![bucket.into(), name.into(), top4.to_string(), context.to_string(), why_top4, why_context, query.into()]
        };
        let headings = vec!["bucket", "name", "top4", "context", "top4_reason", "context_reason", "query"];
        Table { headings, rows: self.scenarios.iter().map(row).collect() }
    }

    fn overview(&self) -> Vec<Table> {
        [self.totals(), self.misses()].into_iter().chain(self.shifts()).collect()
    }

    fn charts(&self) -> Vec<(String, Vec<GroupRate>)> {
        let chart = |level: Level| {
            let verdicts = |bucket: &str| {
                self.scenarios.iter().filter(|it| it.bucket == bucket).map(|it| it.verdict(level)).collect()
            };
            (
                level.to_string(),
                self.buckets.iter().map(|it| GroupRate::of((&it.bucket, verdicts(&it.bucket)))).collect(),
            )
        };
        Level::BOTH.map(chart).into()
    }

    /// With a baseline only a loss is a failure, and a miss that it had too is skipped.
    fn tests(&self) -> Vec<CiTest> {
        let entry = |bucket: &str, name: &str, level: Level, verdict, reason| CiTest {
            group: bucket.to_owned(),
            name: format!("{name} ({level})"),
            verdict,
            reason,
        };
        let judged = self.scenarios.iter().cartesian_product(Level::BOTH);
        let judged = judged.filter(|(outcome, level)| !self.is_lost(outcome, *level));
        let judged = judged.map(|(outcome, level)| {
            let is_known = self.baseline.is_some() && outcome.verdict(level) == Verdict::Fail;
            let verdict = if is_known { Verdict::Skipped } else { outcome.verdict(level) };
            entry(&outcome.bucket, &outcome.name, level, verdict, outcome.reasons(level))
        });
        let lost = self.baseline.iter().flat_map(|comparison| &comparison.lost);
        let lost = lost.map(|it| entry(&it.bucket, &it.name, it.level, Verdict::Fail, it.reason.clone()));
        judged.chain(lost).collect()
    }
}
