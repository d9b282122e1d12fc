//! A comparison for a terminal: what differs in the set-up, then in the results, then the verdict.

use std::io::{self, Write};

use anstyle::Style;
use itertools::Itertools;

use super::figures::{fraction, left_out, outcome, outcome_counts, p_value, points, rounded};
use super::table::{self, BAD, BOLD, Cell, DIM, DOUBTFUL, GOOD, remarks};
use super::translations::Translations;
use crate::compare::{Behaviour, CaseComparison, Comparison, Example, Method, Outcome, Share, Standing, Violation};
use crate::score::GateStatus;
use crate::text::{Language, LineChange, counted, excerpt};

const MOST_DIFF_LINES: usize = 40;

/// `caveat` follows the verdict.
pub(super) fn write(
    comparison: &Comparison,
    caveat: &str,
    words: &Translations<'_>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (baseline, candidate) = (excerpt(&comparison.baseline.label, 160), excerpt(&comparison.candidate.label, 160));
    writeln!(out, "\n{BOLD}{candidate} against the baseline {baseline}{BOLD:#}")?;
    setup(comparison, out)?;
    cases(comparison, out)?;
    for case in comparison.cases.iter().sorted_by_key(|case| case.outcome) {
        if let Some(shift) = &case.behaviour {
            writeln!(out, "\n{BOLD}{}{BOLD:#}  {}", excerpt(&case.id, 120), outcome(case.outcome, Language::En))?;
            behaviour(shift, words, out)?;
        }
    }
    let mut violations = comparison.new_violations.iter().chain(&comparison.other_violations);
    violations.try_for_each(|it| violation(it, words, out))?;
    verdict(comparison, caveat, words, out)
}

fn violation(violation: &Violation, words: &Translations<'_>, out: &mut dyn Write) -> io::Result<()> {
    let (kind, style) = if violation.standing.is_alarm() { ("new violation", BAD) } else { ("violation", DOUBTFUL) };
    writeln!(
        out,
        "\n{BOLD}{}{BOLD:#}  {style}{kind}{style:#} of the critical check {}, in {}  {DIM}{}{DIM:#}",
        excerpt(&violation.case, 120),
        excerpt(&violation.check, 120),
        counted(violation.trials, "trial"),
        excerpt(&violation.rubric_line, 200)
    )?;
    writeln!(out, "  trial {}: {}", violation.example.key.trial, excerpt(words.get(&violation.reason), 600))?;
    let weight = match violation.standing {
        Standing::New | Standing::Undecided => return Ok(()),
        Standing::MoreOften => "more than chance explains",
        Standing::WithinChance => "which chance explains",
    };
    let shift = from_to(violation.baseline_breaks, violation.candidate_breaks);
    writeln!(out, "  over all cases, it was broken {shift}, {weight}")
}

fn from_to(was: Share, is: Share) -> String {
    format!("in {} of {}, and now in {} of {}", was.count, was.of, is.count, is.of)
}

fn setup(comparison: &Comparison, out: &mut dyn Write) -> io::Result<()> {
    for difference in &comparison.differences {
        let (was, is) = (excerpt(&difference.baseline, 160), excerpt(&difference.candidate, 160));
        writeln!(out, "  {}: {was} → {is}", difference.what)?;
    }
    let lists = [
        ("cases whose prompts, faults or set-up differ", &comparison.edited_cases),
        ("cases only in the baseline, and not compared", &comparison.only_in_baseline),
        ("cases only in the candidate, and not compared", &comparison.only_in_candidate),
    ];
    for (what, ids) in lists.iter().filter(|(_, ids)| !ids.is_empty()) {
        writeln!(out, "  {what}: {}", excerpt(&ids.join(", "), 600))?;
    }
    for change in &comparison.text_changes {
        writeln!(out, "  {}:", excerpt(&change.what, 160))?;
        let lines = change.lines.iter().map(|line| match line {
            LineChange::Removed(text) => ('-', text, BAD),
            LineChange::Added(text) => ('+', text, GOOD),
        });
        let lines = lines.filter(|(_, text, _)| change.lines.len() == 1 || !text.trim().is_empty()).collect_vec();
        for (sign, text, style) in lines.iter().take(MOST_DIFF_LINES) {
            writeln!(out, "    {style}{sign} {}{style:#}", excerpt(text, 1000))?;
        }
        if let Some(more) = left_out(lines.len(), MOST_DIFF_LINES) {
            writeln!(out, "    and {more} more, which `--format json` has")?;
        }
    }
    let tokens = [
        ("tokens of the system prompt and tools, roughly", comparison.tokens.context),
        ("input tokens of a trial", comparison.tokens.input),
        ("output tokens of a trial", comparison.tokens.output),
    ];
    for (what, change) in tokens {
        if let Some((was, is)) = rounded(change) {
            writeln!(out, "  {what}: {was} → {is} ({:+})", is - was)?;
        }
    }
    Ok(())
}

fn style_of(outcome: Outcome) -> Style {
    match outcome {
        Outcome::Regressed => BAD,
        Outcome::Suspect | Outcome::NotCompared => DOUBTFUL,
        Outcome::Improved => GOOD,
        Outcome::KnownFailure | Outcome::NoChangeDetected => Style::new(),
    }
}

/// Leaves out the cases that have the same rate on both sides.
fn cases(comparison: &Comparison, out: &mut dyn Write) -> io::Result<()> {
    let has_news = |case: &&CaseComparison| {
        case.outcome != Outcome::NoChangeDetected || case.baseline.rate() != case.candidate.rate()
    };
    let row = |case: &CaseComparison| {
        let fresh = case.confirmation.map(|retrial| match comparison.method {
            Method::FreshOnBoth => format!("{} → {}", fraction(retrial.baseline), fraction(retrial.candidate)),
            _ => fraction(retrial.candidate),
        });
        vec![
            Cell::plain(&case.id),
            Cell::plain(fraction(case.baseline)),
            Cell::plain(fraction(case.candidate)),
            Cell::plain(fresh.unwrap_or_default()),
            Cell::plain(case.effect.map(points).unwrap_or_default()),
            Cell::styled(outcome(case.outcome, Language::En), style_of(case.outcome)),
            Cell::styled(if case.behaviour.is_some() { p_value(case.p_value) } else { String::new() }, DIM),
        ]
    };
    let rows = comparison.cases.iter().filter(has_news).sorted_by_key(|case| case.outcome).map(row).collect_vec();
    if rows.is_empty() {
        return Ok(());
    }
    let fresh = if comparison.cases.iter().any(|case| case.confirmation.is_some()) { "fresh trials" } else { "" };
    writeln!(out)?;
    table::write(out, ["case", "baseline", "candidate", fresh, "change (95% interval)", "", ""], rows)
}

fn behaviour(behaviour: &Behaviour, words: &Translations<'_>, out: &mut dyn Write) -> io::Result<()> {
    for shift in behaviour.checks.iter().take(5) {
        let check = excerpt(&shift.check, 120);
        writeln!(out, "  {check} failed {}", from_to(shift.baseline_failures, shift.candidate_failures))?;
    }
    if let Some(shift) = &behaviour.calls {
        let tools =
            |calls: &[String]| if calls.is_empty() { "no tool".to_owned() } else { excerpt(&calls.join(", "), 200) };
        writeln!(out, "  it called {}, and now calls {}", tools(&shift.baseline), tools(&shift.candidate))?;
    }
    for (side, example) in [("baseline", &behaviour.baseline_example), ("candidate", &behaviour.candidate_example)] {
        let Some(Example { key, verdict, answer, reason, .. }) = example else { continue };
        let answer = if answer.is_empty() { "(no answer)" } else { answer };
        writeln!(out, "  {DIM}{side}, trial {}, {verdict}:{DIM:#} {answer}", key.trial)?;
        if let Some(reason) = reason {
            writeln!(out, "    {}", excerpt(words.get(reason), 600))?;
        }
    }
    Ok(())
}

fn verdict(comparison: &Comparison, caveat: &str, words: &Translations<'_>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\ncases: {}", outcome_counts(comparison, Language::En).join(", "))?;
    let suite = comparison.suite;
    let way = if suite.outcome == Outcome::Improved { "rise" } else { "fall" };
    let figures = suite.effect.map(|effect| format!(", {}, {} for a {way}", points(effect), p_value(suite.p_value)));
    writeln!(out, "suite: {}{}", outcome(suite.outcome, Language::En), figures.unwrap_or_default())?;
    if let Some(notice) = &comparison.too_few_trials {
        writeln!(out, "{DOUBTFUL}{notice}{DOUBTFUL:#}")?;
    }
    let (verdict, style) = match comparison.status {
        GateStatus::Passed => ("no regression detected", GOOD),
        GateStatus::NoVerdict => ("no verdict", DOUBTFUL),
        GateStatus::Failed => ("regressed", BAD),
    };
    let violations = match comparison.new_violations.len() {
        0 => String::new(),
        count => format!(", with {}", counted(count, "new violation")),
    };
    writeln!(out, "comparison: {style}{verdict}{style:#}{violations}{caveat}")?;
    remarks(&comparison.undecided, "", words.language, out)
}
