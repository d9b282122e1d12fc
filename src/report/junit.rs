//! JUnit XML: a test suite for each side, and a test case for each case. Every trial counts, so flaky is failed.

use std::collections::HashMap;
use std::io::{self, Write};
use std::time::Duration;

use indexmap::IndexMap;
use itertools::Itertools;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestRerun, TestSuite};

use super::figures::{self, fraction, points};
use super::matrix::Column;
use super::translations::Translations;
use crate::compare::{CaseHistory, Comparison, Outcome};
use crate::engine::{CaseSummary, CaseVerdict, Report, Trouble};
use crate::score::{Effort, Remark, Tally, TrialResult, Verdict};
use crate::text::printable;
use crate::trace::{Language, Phase};

/// One test of a listing.
pub struct CiTest {
    pub group: String,
    pub name: String,
    pub verdict: Verdict,
    pub reason: String,
}

pub(super) fn write(report: &Report, words: &Translations<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut document = quick_junit::Report::new("rehearsal");
    for matrix in report.matrices() {
        for column in &matrix.columns {
            let cases = match report.comparison_of(column.run_index, column.side) {
                Some(comparison) => compared_cases(column, comparison, words),
                None if report.is_baseline(column.run_index, column.side) => continue,
                None => plain_cases(column, words),
            };
            document.add_test_suite(test_suite(&format!("{}: {}", matrix.suite, column.label), Some(column), cases));
        }
    }
    for history in &report.histories {
        let cases = history.cases.iter().map(trend_case).collect();
        document.add_test_suite(test_suite(&format!("{}: {}", history.suite, history.label), None, cases));
    }
    finish(&document, out)
}

pub(super) fn write_tests(name: &str, tests: Vec<CiTest>, out: &mut dyn Write) -> io::Result<()> {
    let mut groups: IndexMap<String, Vec<TestCase>> = IndexMap::new();
    for CiTest { group, name, verdict, reason } in tests {
        let told = match verdict {
            Verdict::Pass => Told::Passed,
            Verdict::Fail => Told::Failed(reason),
            _ => Told::Skipped(reason),
        };
        groups.entry(group).or_default().push(TestCase::new(legal(&name), told.status()));
    }
    let mut document = quick_junit::Report::new(name);
    document.add_test_suites(groups.into_iter().map(|(group, cases)| test_suite(&group, None, cases)));
    finish(&document, out)
}

fn finish(document: &quick_junit::Report, out: &mut dyn Write) -> io::Result<()> {
    // Written in one piece, since the crate's error would hide that the reader has gone away.
    out.write_all(document.to_string().map_err(io::Error::other)?.as_bytes())
}

fn test_suite(name: &str, column: Option<&Column<'_>>, cases: Vec<TestCase>) -> TestSuite {
    let mut tests = TestSuite::new(legal(name));
    if let Some(Column { side, run, .. }) = column {
        let properties = [("model", &side.side.model), ("variant", &side.side.variant), ("run", &run.results.run)];
        tests.add_properties(properties.map(|(name, value)| (name.to_owned(), legal(value))));
    }
    for mut case in cases {
        case.set_classname(legal(name));
        tests.add_test_case(case);
    }
    tests
}

/// What a CI server is told of a test.
enum Told {
    Passed,
    Failed(String),
    Erred(String),
    Skipped(String),
}

impl Told {
    fn status(&self) -> TestCaseStatus {
        let (mut status, message) = match self {
            Self::Passed => return TestCaseStatus::success(),
            Self::Failed(message) => (TestCaseStatus::non_success(NonSuccessKind::Failure), message),
            Self::Erred(message) => (TestCaseStatus::non_success(NonSuccessKind::Error), message),
            Self::Skipped(message) => (TestCaseStatus::skipped(), message),
        };
        status.set_message(legal(message));
        status
    }

    fn of(row: CaseSummary<'_>, words: &Translations<'_>) -> Self {
        let first = row.troubles().first().map(|trouble| trouble.check);
        let cause =
            first.map(|check| format!("{}: {}", check.info.name, words.get(&check.finding.reason))).unwrap_or_default();
        match row.verdict() {
            CaseVerdict::Pass => Self::Passed,
            CaseVerdict::Fail | CaseVerdict::Flaky => {
                Self::Failed(format!("passed {}; {cause}", fraction(row.tally())))
            }
            CaseVerdict::Error => Self::Erred(cause),
            CaseVerdict::NotRun => Self::Skipped("not run to the end".to_owned()),
            CaseVerdict::Unscored => Self::Skipped(format!(
                "unscored: {}",
                row.why_unscored().map_or("no check applied", |it| words.get(it))
            )),
            CaseVerdict::Manual => {
                Self::Skipped(format!("manual: {}", row.manual_tasks().map(|task| words.get(task)).join("; ")))
            }
        }
    }
}

fn plain_cases(column: &Column<'_>, words: &Translations<'_>) -> Vec<TestCase> {
    let cases = column.rows().map(|row| {
        let excuse = row.excuse.filter(|_| row.is_wholly_excused);
        let known = |reason| Told::Skipped(format!("known failure: {}", words.get(reason)));
        test_case(row, &excuse.map_or_else(|| Told::of(row, words), known), words)
    });
    let differences = column.run.replay.iter().flat_map(|replayed| &replayed.differences);
    let differences = differences.map(|it| format!("{}, trial {}: {} differs", it.case, it.trial, it.what)).join("; ");
    let replay = (!differences.is_empty()).then(|| TestCase::new("(the replay)", Told::Failed(differences).status()));
    cases.chain(gaps(&column.gate.undecided, words)).chain(replay).collect()
}

/// As the exit status does, these fail only for a regression or a new violation.
fn compared_cases(column: &Column<'_>, comparison: &Comparison, words: &Translations<'_>) -> Vec<TestCase> {
    let changes: HashMap<&str, _> = comparison.cases.iter().map(|case| (case.id.as_str(), case)).collect();
    let cases = column.rows().map(|row| {
        let id = row.info.id.as_str();
        let (change, violation) = (changes.get(id), comparison.new_violations.iter().find(|it| it.case == id));
        let (outcome, baseline) =
            change.map_or((Outcome::NotCompared, Tally::default()), |it| (it.outcome, it.baseline));
        let lead = format!(
            "{}: the baseline passed {}, and this",
            figures::outcome(outcome, Language::En),
            fraction(baseline)
        );
        let told = match (violation, Told::of(row, words)) {
            (Some(it), _) => Told::Failed(format!("new violation of {}: {}", it.check, words.get(&it.reason))),
            (None, Told::Failed(why)) if outcome == Outcome::Regressed => Told::Failed(format!("{lead} {why}")),
            (None, Told::Failed(why)) => Told::Skipped(format!("{lead} {why}")),
            (None, told) => told,
        };
        test_case(row, &told, words)
    });
    let fall = comparison.suite.effect.filter(|_| comparison.suite.outcome == Outcome::Regressed);
    let fall = fall.map(|effect| Told::Failed(format!("regressed: {}", points(effect))));
    let whole = fall.map(|told| TestCase::new("(the whole suite)", told.status()));
    cases.chain(whole).chain(gaps(&comparison.undecided, words)).collect()
}

/// A test for what leaves the run without a verdict, so that a partial run never reads as a pass.
fn gaps(undecided: &[Remark], words: &Translations<'_>) -> Option<TestCase> {
    const LISTED: usize = 10;
    let first = undecided.iter().sorted_by_key(|remark| !remark.case.is_empty()).take(LISTED);
    let told = first.map(|remark| format!("{} {}", remark.case, words.get(&remark.text)).trim().to_owned()).join("; ");
    (!told.is_empty()).then(|| TestCase::new("(the whole run)", Told::Erred(format!("no verdict: {told}")).status()))
}

fn trend_case(case: &CaseHistory) -> TestCase {
    let latest = case.tallies.last().copied().flatten().unwrap_or_default();
    let told = match &case.broke {
        Some(broke) if broke.is_beyond_noise => Told::Failed(format!("broke in {}", broke.run)),
        _ if latest.passed > 0 && latest.failed == 0 => Told::Passed,
        _ => Told::Skipped(format!("in the latest run: {}", fraction(latest))),
    };
    TestCase::new(legal(&case.id), told.status())
}

fn test_case(row: CaseSummary<'_>, told: &Told, words: &Translations<'_>) -> TestCase {
    let (mut status, troubles) = (told.status(), row.troubles());
    if let Some(Trouble { check, .. }) = troubles.first() {
        let description = troubles.iter().map(|trouble| describe(trouble, words)).join("\n\n");
        status.set_type(legal(&check.info.name)).set_description(legal(&description));
    }
    // The status itself stands for the trial that its message comes from.
    let first = troubles.first().and_then(|trouble| trouble.trials.first()).filter(|_| !matches!(told, Told::Passed));
    let others = row.trials().filter(|trial| first.is_none_or(|first| !std::ptr::eq(*first, *trial)));
    status.add_reruns(others.filter_map(|trial| rerun(trial, words)));

    let mut case = TestCase::new(legal(&row.info.id), status);
    if !row.info.title.is_empty() {
        case.add_property(("title".to_owned(), legal(words.get(&row.info.title))));
    }
    if row.trials().next().is_some() {
        case.set_system_out(row.trials().map(|trial| format!("{}: {}", name_of(trial), trial.verdict)).join("\n"));
        case.time = row.trials().map(|trial| trial.effort).sum::<Effort>().latency_ms.map(Duration::from_millis);
    }
    case
}

fn rerun(trial: &TrialResult, words: &Translations<'_>) -> Option<TestRerun> {
    let mut rerun = TestRerun::new(match trial.verdict {
        Verdict::Fail => NonSuccessKind::Failure,
        Verdict::Error => NonSuccessKind::Error,
        _ => return None,
    });
    let check = trial.checks.iter().find(|check| check.finding.verdict == trial.verdict)?;
    let message = format!("{}: {}", name_of(trial), words.get(&check.finding.reason));
    rerun.set_type(legal(&check.info.name)).set_message(legal(&message));
    Some(rerun)
}

fn name_of(trial: &TrialResult) -> String {
    format!("{}trial {}", if trial.phase() == Phase::Confirm { "confirming " } else { "" }, trial.trial)
}

fn describe(Trouble { check, trials }: &Trouble<'_>, words: &Translations<'_>) -> String {
    let (info, finding) = (&check.info, &check.finding);
    let heading =
        format!("{} {} in {}", finding.verdict, info.name, trials.iter().map(|trial| name_of(trial)).join(", "));
    let place = Some(info.place.to_string()).filter(|place| !place.is_empty()).map(|place| format!("rubric: {place}"));
    let quotes =
        finding.evidence.iter().map(|evidence| format!("{}: {}", super::text::speaker(evidence), evidence.quote));
    [heading, words.get(&finding.reason).to_owned()].into_iter().chain(quotes).chain(place).join("\n  ")
}

/// XML has no way to write control characters and these two.
fn legal(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
