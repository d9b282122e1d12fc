//! Puts a label's verdict in the place of the scored one.

use std::sync::{Arc, LazyLock};

use indexmap::IndexMap;

use super::opinion::{Labelled, Opinion};
use super::rubric::CheckInfo;
use super::{CheckResult, Finding, Subject, TURN_COMPLETED, TrialResult, Verdict, case_verdict};
use crate::text::{Message, catalogue};

/// Carries a label on a whole turn, where no check of the rubric can.
static LABEL: LazyLock<Arc<CheckInfo>> = LazyLock::new(|| CheckInfo::built_in("(label)"));

impl TrialResult {
    /// Where two labels contradict each other, the later one holds.
    pub fn overrule(&mut self, opinion: &Opinion) {
        let (wanted, ending) =
            (Verdict::from(opinion.verdict), self.check(TURN_COMPLETED).map(|it| it.finding.verdict));
        // A replay that diverged is no longer the conversation that was labelled.
        if self.turns.is_empty() || ending == Some(Verdict::Skipped) {
            return;
        }
        let is_spoiled = ending == Some(Verdict::Error);
        let unlabelled = Labelled { labels: Vec::new(), verdict: self.verdict, findings: IndexMap::new() };
        let labelled = self.labelled.get_or_insert_with(|| Box::new(unlabelled));
        labelled.labels.push(opinion.clone());
        let stands_against = |CheckResult { info, finding, .. }: &CheckResult| match &opinion.check {
            Some(name) => info.name == *name && finding.verdict != wanted,
            None if wanted == Verdict::Fail || info.of == Subject::Tool => false,
            None => finding.verdict == Verdict::Fail || (finding.verdict == Verdict::Error && !is_spoiled),
        };
        for check in self.checks.iter_mut().filter(|check| stands_against(check)) {
            let original = labelled.findings.entry(check.info.name.clone()).or_insert_with(|| check.finding.clone());
            check.finding = Finding::new(wanted, overruled(original, opinion));
        }
        let verdict = case_verdict(self.checks.iter());
        if opinion.check.is_none() && verdict != wanted && !(is_spoiled && wanted == Verdict::Pass) {
            let original = labelled.findings.entry(LABEL.name.clone()).or_insert(Finding::new(verdict, ""));
            let finding = Finding::new(wanted, overruled(original, opinion));
            self.checks.push(CheckResult::new(&LABEL, true, finding));
        }
        self.verdict = case_verdict(self.checks.iter());
    }

    pub fn check(&self, name: &str) -> Option<&CheckResult> {
        self.checks.iter().find(|check| check.info.name == name)
    }

    pub fn labels(&self) -> &[Opinion] {
        self.labelled.as_ref().map_or(&[], |labelled| &labelled.labels)
    }

    /// What a label replaced, if one did.
    pub fn overruled_finding(&self, check: &CheckResult) -> Option<&Finding> {
        self.labelled.as_ref()?.findings.get(&check.info.name)
    }

    /// The verdict of the trial or of one check, before any label.
    pub fn scored_verdict(&self, check: Option<&str>) -> Option<Verdict> {
        match check {
            Some(name) => self.check(name).map(|it| self.overruled_finding(it).unwrap_or(&it.finding).verdict),
            None => Some(self.labelled.as_ref().map_or(self.verdict, |labelled| labelled.verdict)),
        }
    }

    /// The labels that differ from what was scored, each with that verdict.
    pub fn overrulings(&self) -> impl Iterator<Item = (&Opinion, Verdict)> {
        let scored = self.labels().iter().filter_map(|it| Some((it, self.scored_verdict(it.check.as_deref())?)));
        scored.filter(|(label, scored)| *scored != label.verdict.into())
    }
}

fn overruled(Finding { verdict, reason, .. }: &Finding, opinion: &Opinion) -> Message {
    if reason.is_empty() { was(*verdict, opinion.credit()) } else { was_because(*verdict, reason, opinion.credit()) }
}

impl From<Verdict> for Message {
    fn from(verdict: Verdict) -> Self {
        let chinese = match verdict {
            Verdict::Pass => "通过",
            Verdict::Fail => "失败",
            Verdict::Error => "出错",
            Verdict::NotExercised => "未触发",
            Verdict::Skipped => "跳过",
            Verdict::Manual => "待人工检查",
        };
        Self::translated(verdict.as_str(), chinese)
    }
}

catalogue! {
    was(verdict, who): "was {verdict}, overruled by {who}", "原判{verdict}，改判人 {who}";
    was_because(verdict, reason, who): "was {verdict} ({reason}), overruled by {who}", "原判{verdict}（{reason}），改判人 {who}";
}
