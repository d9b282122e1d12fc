//! All that the page needs before a conversation is opened. `script/types.d.ts` describes it for the script.

use std::collections::HashMap;
use std::ops::Not;
use std::sync::Arc;

use serde::Serialize;

use super::transcripts::Conversations;
use crate::compare::{Comparison, GroupRate, History, Interval, Statistics, wilson};
use crate::engine::{CaseSummary, CaseVerdict, Headline, Replayed, Report};
use crate::report::figures;
use crate::report::json::CaseName;
use crate::report::listing::Listing;
use crate::report::matrix::{Column, Matrix};
use crate::report::table::Table;
use crate::report::translations::Translations;
use crate::score::{CheckResult, Effort, Evidence, Finding, Gate, Opinion, Subject, Tally, TrialResult, Verdict};
use crate::trace::{Language, Phase, Replies};

#[derive(Default, Serialize)]
pub struct PageData<'a> {
    pub language: Language,
    version: &'static str,
    headline: Headline,
    chinese: Vec<(&'a str, &'a str)>,
    suites: Vec<SuiteData<'a>>,
    comparisons: Vec<ComparisonData<'a>>,
    histories: Vec<&'a History>,
    listing: Option<ListingData>,
    #[serde(flatten)]
    findings: Findings<'a>,
}

#[derive(Serialize)]
struct SuiteData<'a> {
    name: &'a str,
    cases: Vec<CaseName<'a>>,
    columns: Vec<ColumnData<'a>>,
}

#[derive(Serialize)]
struct ColumnData<'a> {
    label: String,
    model: &'a str,
    variant: &'a str,
    run: &'a str,
    paths: Vec<String>,
    run_index: usize,
    started: Option<&'a str>,
    replies: Replies,
    gate: &'a Gate,
    tally: Tally,
    statistics: &'a Statistics,
    replay: Option<&'a Replayed>,
    trust: Translated,
    cells: Vec<Option<CellData<'a>>>,
}

#[derive(Serialize)]
struct Translated {
    en: Vec<String>,
    zh: Vec<String>,
}

#[derive(Serialize)]
struct CellData<'a> {
    standing: CaseVerdict,
    tally: Tally,
    #[serde(skip_serializing_if = "Option::is_none")]
    interval: Option<Interval>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    manual: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    excuse: Option<&'a str>,
    trials: Vec<TrialData<'a>>,
}

#[derive(Serialize)]
struct TrialData<'a> {
    number: u32,
    #[serde(skip_serializing_if = "Not::not")]
    confirming: bool,
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    overruled: Option<Verdict>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    labels: &'a [Opinion],
    /// The findings that labels replaced.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    originals: Vec<usize>,
    conversation: usize,
    turns: &'a [usize],
    findings: Vec<usize>,
    effort: Effort,
}

#[derive(Serialize)]
struct ComparisonData<'a> {
    run_indices: [usize; 2],
    #[serde(flatten)]
    comparison: &'a Comparison,
}

#[derive(Serialize)]
struct ListingData {
    name: &'static str,
    charts: Vec<(String, Vec<GroupRate>)>,
    tables: Vec<Table>,
}

impl<'a> PageData<'a> {
    fn new(language: Language) -> Self {
        Self { language, version: env!("CARGO_PKG_VERSION"), ..Self::default() }
    }

    pub fn of(
        report: &'a Report,
        trends: &'a [History],
        language: Language,
        conversations: &mut Conversations<'a>,
    ) -> Self {
        let mut findings = Findings::default();
        let mut builder = PageBuilder { conversations, findings: &mut findings };
        let suites = report.matrices_with_baseline().iter().map(|matrix| builder.suite(matrix)).collect();
        let comparison = |comparison: &'a Comparison| ComparisonData {
            run_indices: [comparison.baseline.run_index, comparison.candidate.run_index],
            comparison,
        };
        let comparisons = report.comparisons.iter().map(comparison).collect();
        let chinese = Translations::of(report, Language::Zh).pairs();
        let (headline, histories) = (report.headline(), report.histories.iter().chain(trends).collect());
        Self { headline, chinese, suites, comparisons, histories, findings, ..Self::new(language) }
    }

    pub fn of_listing<L: Listing>(listing: &L, language: Language) -> Self {
        let listing = ListingData { name: L::NAME, charts: listing.charts(), tables: listing.overview() };
        Self { listing: Some(listing), ..Self::new(language) }
    }
}

struct PageBuilder<'a, 'b> {
    conversations: &'b mut Conversations<'a>,
    findings: &'b mut Findings<'a>,
}

impl<'a> PageBuilder<'a, '_> {
    fn suite(&mut self, matrix: &Matrix<'a>) -> SuiteData<'a> {
        let cases = matrix.cases.iter().map(|info| CaseName::of(info));
        let columns = matrix.columns.iter().map(|column| self.column(matrix, column));
        SuiteData { name: matrix.suite, cases: cases.collect(), columns: columns.collect() }
    }

    fn column(&mut self, matrix: &Matrix<'a>, column: &Column<'a>) -> ColumnData<'a> {
        let rows: HashMap<&str, CaseSummary<'a>> = column.rows().map(|row| (row.info.id.as_str(), row)).collect();
        let cells = matrix.cases.iter().map(|info| Some(self.cell(column.run_index, *rows.get(info.id.as_str())?)));
        let Column { run, side, .. } = column;
        let caveats = [Vec::from_iter(side.lacked_judge().then(figures::not_judged)), column.caveats()].concat();
        let notes = |language| caveats.iter().map(|note| note.in_language(language).to_owned()).collect();
        ColumnData {
            label: column.label.clone(),
            model: &side.side.model,
            variant: &side.side.variant,
            run: &run.results.run,
            // A replay's own folder is gone once the page is written.
            paths: if run.replay.is_some() { Vec::new() } else { run.transcripts.paths() },
            run_index: column.run_index,
            started: run.results.started.as_deref(),
            replies: run.results.replies,
            gate: column.gate,
            tally: side.tally(),
            statistics: column.statistics,
            replay: run.replay.as_ref(),
            trust: Translated { en: notes(Language::En), zh: notes(Language::Zh) },
            cells: cells.collect(),
        }
    }

    fn cell(&mut self, run_index: usize, row: CaseSummary<'a>) -> CellData<'a> {
        let trial = |trial: &'a TrialResult| TrialData {
            number: trial.trial,
            confirming: trial.phase() == Phase::Confirm,
            verdict: trial.verdict,
            overruled: trial.scored_verdict(None).filter(|scored| *scored != trial.verdict),
            labels: trial.labels(),
            originals: (trial.checks.iter())
                .filter_map(|check| Some(self.findings.number(check, trial.overruled_finding(check)?)))
                .collect(),
            conversation: self.conversations.number(run_index, trial),
            turns: &trial.turns,
            findings: trial.checks.iter().map(|check| self.findings.number(check, &check.finding)).collect(),
            effort: trial.effort,
        };
        CellData {
            standing: row.verdict(),
            tally: row.tally(),
            interval: wilson(row.tally()),
            manual: row.manual_tasks().collect(),
            excuse: row.excuse,
            trials: row.trials().map(trial).collect(),
        }
    }
}

/// Most findings are the same in every trial, so each check and each finding without evidence is written once.
#[derive(Default, Serialize)]
struct Findings<'a> {
    checks: Vec<CheckData<'a>>,
    findings: Vec<FindingData<'a>>,
    /// By the check's address.
    #[serde(skip)]
    check_numbers: HashMap<usize, usize>,
    #[serde(skip)]
    plain_numbers: HashMap<(usize, Verdict, &'a str), usize>,
}

#[derive(Serialize)]
struct CheckData<'a> {
    name: &'a str,
    place: String,
    why: Option<&'a str>,
    critical: bool,
    of: Subject,
}

#[derive(Serialize)]
struct FindingData<'a> {
    check: usize,
    verdict: Verdict,
    reason: &'a str,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    evidence: &'a [Evidence],
}

impl<'a> Findings<'a> {
    fn number(&mut self, CheckResult { info, .. }: &'a CheckResult, finding: &'a Finding) -> usize {
        let check = *self.check_numbers.entry(Arc::as_ptr(info).addr()).or_insert_with(|| {
            let (place, why) = (info.place.to_string(), info.why.as_deref());
            self.checks.push(CheckData { name: &info.name, place, why, critical: info.critical, of: info.of });
            self.checks.len() - 1
        });
        let (verdict, reason) = (finding.verdict, finding.reason.as_str());
        let mut add = || {
            self.findings.push(FindingData { check, verdict, reason, evidence: &finding.evidence });
            self.findings.len() - 1
        };
        if finding.evidence.is_empty() {
            *self.plain_numbers.entry((check, verdict, reason)).or_insert_with(add)
        } else {
            add()
        }
    }
}
