//! Audits for a reader: each problem at its line, and then what was tested.

use std::io::{self, Write};

use itertools::Itertools;

use super::junit::CiTest;
use super::listing::Listing;
use super::table::{BAD, BOLD, DIM, GOOD, Table};
use crate::engine::check::{Aspect, Audit, Audits, Item};
use crate::error::Error;
use crate::score::Verdict;
use crate::text::{counted, printable};

impl Aspect {
    /// What holds of the things that pass.
    fn claim(self) -> &'static str {
        match self {
            Self::Checklist => "prompts are as the checklist has them",
            Self::Reference => "cases pass with the reference",
            Self::Alternative => "alternative scripts pass",
            Self::FailingExample => "failing examples are caught",
            Self::CanFail => "checks can fail",
            Self::Judged => "judged checks are proven",
            Self::DoNothing => "cases need more than doing nothing, or say that they do not",
            Self::Labels => "labelled verdicts that were right still are",
        }
    }

    fn name(self) -> String {
        serde_json::to_value(self).ok().and_then(|name| name.as_str().map(str::to_owned)).unwrap_or_default()
    }
}

impl Audit {
    fn with(&self, verdict: Verdict) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(move |item| item.verdict == verdict)
    }

    /// `12/13`, and what holds of the 12.
    fn counts(&self) -> impl Iterator<Item = (String, &'static str)> {
        self.items.iter().map(|item| item.aspect).sorted().dedup().map(|aspect| {
            let items = self.items.iter().filter(|item| item.aspect == aspect);
            let all = items.clone().filter(|item| !item.is_further).count();
            (format!("{}/{all}", items.filter(|item| item.verdict == Verdict::Pass).count()), aspect.claim())
        })
    }

    fn text(&self, out: &mut dyn Write) -> io::Result<()> {
        for item in self.with(Verdict::Fail) {
            writeln!(out, "{}\n", Error::new(&item.reason).at(&item.place).help(item.help))?;
        }
        let (style, verdict) = match self.with(Verdict::Fail).count() {
            0 => (GOOD, "no problems".to_owned()),
            problems => (BAD, counted(problems, "problem")),
        };
        writeln!(out, "{BOLD}{}{BOLD:#}: {style}{verdict}{style:#}", printable(&self.suite))?;
        self.counts().try_for_each(|(count, claim)| writeln!(out, "{count:>9}  {claim}"))?;
        let lack =
            (!self.has_reference).then_some("there is no reference, so nothing shows that the rubric can be passed");
        let mut notes = lack.into_iter().chain(self.with(Verdict::Skipped).map(|item| item.reason.as_str()).unique());
        notes.try_for_each(|note| writeln!(out, "  {DIM}note:{DIM:#} {}", printable(note)))?;
        self.coverage.notes().iter().try_for_each(|gap| writeln!(out, "  {DIM}coverage:{DIM:#} {}", printable(gap)))
    }
}

impl Audits {
    fn items(&self) -> impl Iterator<Item = (&String, &Item)> {
        self.suites.iter().flat_map(|audit| audit.items.iter().map(|item| (&audit.suite, item)))
    }

    fn table(&self, is_shown: fn(&Item) -> bool) -> Table {
        let row = |(suite, item): (&String, &Item)| {
            let Item { aspect, case, check, verdict, reason, place, .. } = item;
            [suite, &aspect.name(), case, check, &verdict.to_string(), reason, &place.to_string()]
                .map(String::clone)
                .into()
        };
        let rows = self.items().filter(|(_, item)| is_shown(item)).map(row).collect();
        Table { headings: vec!["suite", "aspect", "case", "check", "verdict", "reason", "line"], rows }
    }
}

impl Listing for Audits {
    const NAME: &'static str = "check";

    fn text(&self, out: &mut dyn Write) -> io::Result<()> {
        for (index, audit) in self.suites.iter().enumerate() {
            if index > 0 {
                writeln!(out)?;
            }
            audit.text(out)?;
        }
        Ok(())
    }

    fn details(&self) -> Table {
        self.table(|_| true)
    }

    fn overview(&self) -> Vec<Table> {
        let (mut counts, mut gaps) = (Vec::new(), Vec::new());
        for audit in &self.suites {
            counts.extend(audit.counts().map(|(count, claim)| vec![audit.suite.clone(), count, claim.to_owned()]));
            gaps.extend(audit.coverage.notes().iter().map(|gap| vec![audit.suite.clone(), gap.to_string()]));
        }
        vec![
            Table { headings: vec!["suite", "count", "what holds"], rows: counts },
            self.table(|item| item.verdict != Verdict::Pass),
            Table { headings: vec!["suite", "coverage"], rows: gaps },
        ]
    }

    fn tests(&self) -> Vec<CiTest> {
        let entry = |(suite, item): (&String, &Item)| CiTest {
            group: format!("{suite}.{}", item.aspect.name()),
            name: format!("{} {}", item.case, item.check).trim().to_owned(),
            verdict: item.verdict,
            reason: item.reason.clone(),
        };
        self.items().map(entry).collect()
    }
}
