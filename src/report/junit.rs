//! JUnit XML: a test suite for each side, and a test case for each case. Every trial counts, so flaky is failed.

use std::io::{self, Write};
use std::time::Duration;

use itertools::Itertools;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestRerun, TestSuite};

use super::row::{Row, Standing, Trouble};
use super::{Column, Report};
use crate::score::{self, Effort, TrialResult, Verdict};
use crate::text::printable;
use crate::trace::Phase;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut document = quick_junit::Report::new("rehearsal");
    for matrix in report.matrices() {
        document.add_test_suites(matrix.columns.iter().map(|column| test_suite(matrix.suite, column)));
    }
    // Written in one piece, since the crate's error would hide that the reader has gone away.
    out.write_all(document.to_string().map_err(io::Error::other)?.as_bytes())
}

fn test_suite(suite: &str, column: &Column<'_>) -> TestSuite {
    let name = legal(&format!("{suite}: {}", column.label));
    let mut tests = TestSuite::new(&name);
    let (side, results) = (&column.side.side, &column.run.results);
    let properties = [("model", &side.model), ("variant", &side.variant), ("run", &results.run)];
    tests.add_properties(properties.map(|(name, value)| (name.to_owned(), legal(value))));

    let known = score::known_failures(&column.run.rubric, results, column.side);
    let cases = column.rows().map(|row| {
        let declared = known.get(row.info.id.as_str()).map_or(&[][..], Vec::as_slice);
        let mut failed = row.trials().flat_map(|trial| &trial.checks).filter(|check| check.failed());
        let is_excused = failed.all(|check| declared.iter().any(|known| score::excuses(known, check)));
        test_case(row, row.excuse().filter(|_| is_excused))
    });
    for mut case in cases.chain(whole_run(column)) {
        case.set_classname(&name);
        tests.add_test_case(case);
    }
    tests
}

/// What is wrong with the run and with no one case, so that a partial run or a changed tool never reads as a pass.
fn whole_run(column: &Column<'_>) -> Vec<TestCase> {
    let gaps = column.gate.undecided.iter().filter(|remark| remark.case.is_empty()).map(|remark| remark.text.clone());
    let differences = column.run.replay.iter().flat_map(|replayed| &replayed.differences);
    let differences = differences.map(|found| format!("{}, trial {}: {} differs", found.case, found.trial, found.what));
    let test = |name: &str, kind, lines: Vec<String>| {
        let mut status = TestCaseStatus::non_success(kind);
        status.set_message(legal(lines.first()?)).set_description(legal(&lines.join("\n")));
        Some(TestCase::new(name, status))
    };
    let tests = [
        test("(the whole run)", NonSuccessKind::Error, gaps.collect()),
        test("(the replay)", NonSuccessKind::Failure, differences.collect()),
    ];
    tests.into_iter().flatten().collect()
}

fn test_case(row: Row<'_>, excuse: Option<&str>) -> TestCase {
    let (tally, troubles) = (row.tally(), row.troubles());
    let first = troubles.first().map(|trouble| trouble.check);
    let cause = first.map(|check| format!("{}: {}", check.info.name, check.finding.reason)).unwrap_or_default();
    let rate = format!("passed {} of {}", tally.passed, tally.scored());
    let (mut status, message) = match (row.standing(), excuse) {
        (Standing::Pass, _) => (TestCaseStatus::success(), String::new()),
        (Standing::Fail | Standing::Flaky, Some(reason)) => {
            (TestCaseStatus::skipped(), format!("known failure: {reason}"))
        }
        (Standing::Fail | Standing::Flaky, None) => {
            (TestCaseStatus::non_success(NonSuccessKind::Failure), format!("{rate}; {cause}"))
        }
        (Standing::Error, _) => (TestCaseStatus::non_success(NonSuccessKind::Error), cause),
        (Standing::NotRun, _) => (TestCaseStatus::skipped(), "not run".to_owned()),
        (Standing::Unscored, _) => {
            (TestCaseStatus::skipped(), format!("unscored: {}", row.why_unscored().unwrap_or("no check applied")))
        }
        (Standing::Manual, _) => (TestCaseStatus::skipped(), format!("manual: {}", row.manual_tasks().join("; "))),
    };
    status.set_message(legal(&message));
    if let Some(check) = first {
        status.set_type(legal(&check.info.name)).set_description(legal(&troubles.iter().map(describe).join("\n\n")));
    }
    // The status itself stands for the trial that its message comes from.
    let told = troubles.first().and_then(|trouble| trouble.trials.first()).filter(|_| row.standing() != Standing::Pass);
    let others = row.trials().filter(|trial| told.is_none_or(|told| !std::ptr::eq(*told, *trial)));
    status.add_reruns(others.filter_map(rerun));

    let mut case = TestCase::new(legal(&row.info.id), status);
    if !row.info.title.is_empty() {
        case.add_property(("title".to_owned(), legal(&row.info.title)));
    }
    if row.trials().next().is_some() {
        case.set_system_out(row.trials().map(|trial| format!("{}: {}", name_of(trial), trial.verdict)).join("\n"));
        case.time = row.trials().map(|trial| trial.effort).sum::<Effort>().latency_ms.map(Duration::from_millis);
    }
    case
}

fn rerun(trial: &TrialResult) -> Option<TestRerun> {
    let mut rerun = TestRerun::new(match trial.verdict {
        Verdict::Fail => NonSuccessKind::Failure,
        Verdict::Error => NonSuccessKind::Error,
        _ => return None,
    });
    let check = trial.checks.iter().find(|check| check.finding.verdict == trial.verdict)?;
    rerun.set_type(legal(&check.info.name)).set_message(legal(&format!(
        "{}: {}",
        name_of(trial),
        check.finding.reason
    )));
    Some(rerun)
}

fn name_of(trial: &TrialResult) -> String {
    format!("{}trial {}", if trial.phase() == Phase::Confirm { "confirming " } else { "" }, trial.trial)
}

fn describe(Trouble { check, trials }: &Trouble<'_>) -> String {
    let (info, finding) = (&check.info, &check.finding);
    let heading =
        format!("{} {} in {}", finding.verdict, info.name, trials.iter().map(|trial| name_of(trial)).join(", "));
    let place = Some(info.place.to_string()).filter(|place| !place.is_empty()).map(|place| format!("rubric: {place}"));
    let quotes =
        finding.evidence.iter().map(|evidence| format!("{}: {}", super::text::speaker(evidence), evidence.quote));
    [heading, finding.reason.clone()].into_iter().chain(quotes).chain(place).join("\n  ")
}

/// XML has no way to write control characters and these two.
pub(super) fn legal(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
