//! Statistics in words.

use itertools::Itertools;

use crate::compare::{Both, Comparison, Estimate, GroupRate, Interval, Outcome, Statistics};
use crate::engine::JudgeUse;
use crate::score::{SideResults, Tally};
use crate::text::{catalogue, counted, excerpt};
use crate::trace::{Language, Usage};

/// With fewer scored results, and a single trial, the table of cases says it all.
const WORTH_A_RATE: usize = 10;
const MOST_LISTED: usize = 8;

/// `82%`. Only a rate of 0 or 1 is shown as such.
pub fn percent(rate: f64) -> String {
    let rounded = (rate * 100.0).round();
    format!("{:.0}%", if rate > 1e-9 && rate < 1.0 - 1e-9 { rounded.clamp(1.0, 99.0) } else { rounded.abs() })
}

/// `-60 points (-85 to -12)`.
pub fn points(effect: Estimate) -> String {
    let signed = |share: f64| match (share * 100.0).round() {
        0.0 => "0".to_owned(),
        points => format!("{points:+.0}"),
    };
    let range = effect.interval.map(|Interval { low, high }| format!(" ({} to {})", signed(low), signed(high)));
    format!("{} points{}", signed(effect.value), range.unwrap_or_default())
}

/// `p = 0.04`, or `p < 0.0001`.
pub fn p_value(p: f64) -> String {
    match p {
        ..0.0001 => "p < 0.0001".to_owned(),
        ..0.1 => format!("p = {p:.4}"),
        _ => format!("p = {p:.2}"),
    }
}

/// `3/4, 1 error`: passes of scored trials, with the errors beside them.
pub fn fraction(tally: Tally) -> String {
    match (tally.scored(), tally.errors) {
        (0, 0) if tally.unscored > 0 => "unscored".to_owned(),
        (0, 0) => "not run".to_owned(),
        (0, errors) => counted(errors, "error"),
        (scored, 0) => format!("{}/{scored}", tally.passed),
        (scored, errors) => format!("{}/{scored}, {}", tally.passed, counted(errors, "error")),
    }
}

/// `12,345`.
pub fn thousands(count: u64) -> String {
    count.to_string().as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

/// A cost, in the currency of the user's prices.
pub fn amount(cost: f64) -> String {
    if cost < 1.0 { format!("{cost:.4}") } else { format!("{cost:.2}") }
}

pub fn outcome(outcome: Outcome, language: Language) -> &'static str {
    let (english, chinese) = match outcome {
        Outcome::Regressed => ("regressed", "退化"),
        Outcome::Suspect => ("suspect", "疑似退化"),
        Outcome::Improved => ("improved", "改善"),
        Outcome::KnownFailure => ("known failure", "已知问题"),
        Outcome::NotCompared => ("not compared", "未比较"),
        Outcome::NoChangeDetected => ("no change detected", "未发现变化"),
    };
    if language == Language::Zh { chinese } else { english }
}

/// `1 regressed`, `3 no change detected`.
pub fn outcome_counts(comparison: &Comparison, language: Language) -> impl Iterator<Item = String> {
    let counts = comparison.cases.iter().map(|case| case.outcome).sorted().dedup_with_count();
    counts.map(move |(count, it)| format!("{count} {}", outcome(it, language)))
}

/// The baseline's and the candidate's whole tokens. None if they are the same.
pub fn rounded(tokens: Option<Both<f64>>) -> Option<(f64, f64)> {
    tokens.map(|it| (it.baseline.round(), it.candidate.round())).filter(|(was, is)| was != is)
}

/// How many of a list's entries are not shown. None if all are.
pub fn left_out(count: usize, shown: usize) -> Option<usize> {
    count.checked_sub(shown).filter(|more| *more > 0)
}

/// The lines of a side's summary in a terminal.
pub(super) fn summary(side: &SideResults, statistics: &Statistics) -> Vec<String> {
    let is_repeated = side.cases.values().any(|case| case.trials.len() > 1);
    let mut lines = Vec::new();
    if is_repeated || side.tally().scored() >= WORTH_A_RATE {
        lines.extend(rates(statistics));
        let flaky = excerpt(&statistics.flaky.join(", "), 300);
        lines.extend((!flaky.is_empty()).then(|| format!("flaky: {flaky}")));
        lines.extend(breakdown("by rule", &statistics.by_rule));
        lines.extend(breakdown("by tag", &statistics.by_tag));
    }
    lines.extend(pace(statistics).filter(|_| is_repeated));
    lines.extend(spending(statistics.effort.usage, statistics.cost).filter(|_| statistics.effort.steps > 0));
    lines
}

fn rates(statistics: &Statistics) -> Option<String> {
    let (rate, Interval { low, high }) = statistics.pass_rate.zip(statistics.interval)?;
    let mut line = format!("pass rate {} ({} to {})", percent(rate), percent(low), percent(high));
    if let (k @ 2.., Some(all), Some(any)) =
        (statistics.pass_hat_k.len(), statistics.pass_hat_k.last(), statistics.pass_at_k.last())
    {
        line += &format!(", pass^{k} {}, pass@{k} {}", percent(*all), percent(*any));
    }
    Some(line)
}

/// The worst first.
fn breakdown(heading: &str, parts: &[GroupRate]) -> Option<String> {
    let scored = parts.iter().filter_map(|part| Some((part, part.pass_rate?))).sorted_by(|a, b| a.1.total_cmp(&b.1));
    let more = left_out(scored.len(), MOST_LISTED).map(|more| format!("{more} more"));
    let shown = |part: &GroupRate| format!("{} {}/{}", excerpt(&part.name, 40), part.tally.passed, part.tally.scored());
    let listed = scored.take(MOST_LISTED).map(|(part, _)| shown(part)).chain(more).join(", ");
    (!listed.is_empty()).then(|| format!("{heading}: {listed}"))
}

fn pace(statistics: &Statistics) -> Option<String> {
    let seconds = |ms: u64| ms as f64 / 1000.0;
    let latency = statistics
        .median_latency_ms
        .zip(statistics.p95_latency_ms)
        .map(|(median, slow)| format!(", median {:.1} s, 95th percentile {:.1} s", seconds(median), seconds(slow)));
    Some(format!("a trial: {:.1} steps{}", statistics.mean_steps?, latency.unwrap_or_default()))
}

/// `judge j: 12 rulings, 2 of them reused; tokens: …`
pub(super) fn judge(JudgeUse { judge, rulings, reused, usage, cost, .. }: &JudgeUse) -> String {
    let reused = if *reused > 0 { format!(", {reused} of them reused") } else { String::new() };
    let spent = usage.and_then(|usage| spending(usage, *cost)).map(|spent| format!("; {spent}")).unwrap_or_default();
    format!("judge {}: {}{reused}{spent}", excerpt(judge, 120), counted(*rulings, "ruling"))
}

catalogue! {
    not_judged(): "meaning was not judged: add `--judge MODEL`", "没有评判回答的含义：请加上 `--judge MODEL`";
    aside(text): " ({text})", "（{text}）";
}

/// What follows a verdict that had to do without a judge.
pub(super) fn unjudged(lacked_judge: bool, language: Language) -> String {
    if lacked_judge { aside(not_judged()).in_language(language).to_owned() } else { String::new() }
}

/// Nothing where no usage is known, as in most logs.
fn spending(usage: Usage, cost: Option<f64>) -> Option<String> {
    if usage.input.is_none() && usage.output.is_none() {
        return None;
    }
    let shown = |tokens: Option<u64>| tokens.map_or_else(|| "unknown".to_owned(), thousands);
    let cached = usage.cached.map(|cached| format!(" ({} cached)", thousands(cached))).unwrap_or_default();
    let cost = cost.map(|cost| format!(", cost {}", amount(cost))).unwrap_or_default();
    Some(format!("tokens: {} in{cached}, {} out{cost}", shown(usage.input), shown(usage.output)))
}
