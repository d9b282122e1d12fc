//! Whether a candidate regressed from its baseline, and all that a reader needs to see why.

use std::collections::HashSet;

use itertools::Itertools;
use serde::Serialize;

use super::behaviour::{Behaviour, Example};
use super::decision::{BREAKAGE, CaseDecision, Confirmation, Method, Outcome, PairedCase};
use super::intervals::{self, ClusteredMean, Estimate};
use super::pairing::{Excuses, Pairing, ScoredSide, SharedCase};
use super::setup::{Difference, TextChange, TokenChange};
use crate::score::{CaseResults, GateStatus, Remark, Rubric, SideResults, Tally, TrialResult};

/// Below this chance of naming a broken case, the trials are too few.
const ENOUGH_POWER: f64 = 0.8;

#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    pub baseline: SideName,
    pub candidate: SideName,
    pub method: Method,
    /// `Failed` for a regression or a new violation, and else `NoVerdict` if anything is undecided.
    pub status: GateStatus,
    pub suite: SuiteTest,
    /// The cases that both sides have.
    pub cases: Vec<CaseComparison>,
    pub new_violations: Vec<Violation>,
    /// What there are too few scored trials to decide.
    pub undecided: Vec<Remark>,
    pub only_in_baseline: Vec<String>,
    pub only_in_candidate: Vec<String>,
    /// Shared cases whose prompts, faults or set-up differ.
    pub edited_cases: Vec<String>,
    pub differences: Vec<Difference>,
    pub text_changes: Vec<TextChange>,
    pub tokens: TokenChange,
    /// The chance that a case which fell from 95% to 20% would be named.
    pub power: f64,
    /// A sentence for the reader, where `power` is low.
    pub too_few_trials: Option<String>,
}

/// Which side of which run a comparison speaks of.
#[derive(Clone, Debug, Serialize)]
pub struct SideName {
    /// Tells it from the other side.
    pub label: String,
    pub model: String,
    pub variant: String,
    pub run: String,
    /// The run's place among those of the report.
    #[serde(skip)]
    pub run_index: usize,
}

/// The test of all shared cases together, on the first round.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct SuiteTest {
    pub outcome: Outcome,
    /// The mean over cases of the candidate's pass rate less the baseline's, known failures left out.
    pub effect: Option<Estimate>,
    /// One-sided: for a rise if the suite improved, and else for a fall.
    pub p_value: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct CaseComparison {
    pub id: String,
    pub title: String,
    pub outcome: Outcome,
    /// The first round.
    pub baseline: Tally,
    pub candidate: Tally,
    /// For a suspect that was played again.
    pub confirmation: Option<Retrial>,
    /// The candidate's pass rate less the baseline's. From `confirmation` if there is one, since the first round
    /// overstates the fall of a case that it picked.
    pub effect: Option<Estimate>,
    /// One-sided: for a rise if the case improved, and else for a fall.
    pub p_value: f64,
    /// The reason of a known failure that the candidate showed. Its checks count in the tallies, but not in the tests.
    pub known_failure: Option<String>,
    /// For a case that regressed, improved or is suspect.
    pub behaviour: Option<Behaviour>,
}

/// The trials that decided on a suspect. Against a stored baseline, `baseline` is its stored trials.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Retrial {
    pub baseline: Tally,
    pub candidate: Tally,
}

/// A `critical` check that fails in a case where the baseline never failed it.
#[derive(Clone, Debug, Serialize)]
pub struct Violation {
    pub case: String,
    pub check: String,
    pub reason: String,
    pub rubric_line: String,
    /// In how many of the candidate's trials.
    pub trials: usize,
    pub example: Example,
}

impl Comparison {
    pub fn of(pairing: &Pairing<'_>, rubric: &Rubric) -> Self {
        let Pairing { baseline, candidate, procedure, .. } = pairing;
        let excuses = pairing.excuses(rubric);
        let samples = pairing.samples(&excuses);
        let decision = procedure.decide(&samples);
        let power = procedure.power(&samples, decision.level);
        let decided = || pairing.cases.iter().zip(&decision.cases);
        let cases: Vec<CaseComparison> =
            decided().map(|(case, decision)| CaseComparison::of(case, decision, procedure.method, &excuses)).collect();
        let rises = samples.iter().filter_map(|case| Some((case.session, case.rise()?)));
        let effect = ClusteredMean::of(rises).map(ClusteredMean::as_difference);

        let (new_violations, mut undecided) = violations(pairing, &excuses);
        let names = SideName::both(baseline, candidate);
        undecided.extend(gaps(pairing, &names));
        undecided.extend(decided().filter(|(_, it)| it.confirmation == Confirmation::Lacking).map(|(case, _)| {
            remark(&case.info.id, "is a suspect, and under half of its fresh trials are scored".to_owned())
        }));
        undecided
            .extend(pairing.cases.iter().zip(&samples).filter_map(|(case, sample)| spoiled_failures(case, sample)));
        if decision.suite == Outcome::NotCompared {
            undecided.push(remark("", "no case has a scored trial on both sides".to_owned()));
        }
        // More trials would not help then.
        let is_outage = [baseline, candidate].map(|it| it.side.tally()).iter().any(|it| it.errors > it.scored());
        let has_regressed = decision.has_regressed() || !new_violations.is_empty();
        let only_in = |one: &ScoredSide<'_>, other: &ScoredSide<'_>| {
            one.side.cases.keys().filter(|id| !other.side.cases.contains_key(*id)).cloned().collect()
        };
        Self {
            baseline: names.0,
            candidate: names.1,
            method: procedure.method,
            status: match (has_regressed, undecided.is_empty()) {
                (true, _) => GateStatus::Failed,
                (false, false) => GateStatus::NoVerdict,
                (false, true) => GateStatus::Passed,
            },
            suite: SuiteTest { outcome: decision.suite, effect, p_value: decision.suite_p },
            cases,
            new_violations,
            undecided,
            only_in_baseline: only_in(baseline, candidate),
            only_in_candidate: only_in(candidate, baseline),
            edited_cases: pairing.edited_cases(),
            differences: pairing.differences(),
            text_changes: pairing.text_changes(),
            tokens: pairing.token_change(),
            power,
            too_few_trials: too_few_trials(power, procedure.method).filter(|_| !is_outage),
        }
    }

    /// The verdict, in the words that people read.
    pub fn verdict(&self) -> &'static str {
        match self.status {
            GateStatus::Failed => "regressed",
            GateStatus::NoVerdict => "no verdict",
            GateStatus::Passed => "no regression detected",
        }
    }
}

impl SideName {
    pub fn is(&self, run_index: usize, side: &SideResults) -> bool {
        (self.run_index, &self.model, &self.variant) == (run_index, &side.side.model, &side.side.variant)
    }

    fn both(baseline: &ScoredSide<'_>, candidate: &ScoredSide<'_>) -> (Self, Self) {
        let name = |scored: &ScoredSide<'_>, role: &str| Self {
            label: match scored.side.label() {
                label if baseline.run_index == candidate.run_index => label,
                label if baseline.results.run == candidate.results.run => format!("{label} ({role})"),
                label => format!("{label} ({})", scored.results.run),
            },
            model: scored.side.side.model.clone(),
            variant: scored.side.side.variant.clone(),
            run: scored.results.run.clone(),
            run_index: scored.run_index,
        };
        (name(baseline, "baseline"), name(candidate, "candidate"))
    }
}

impl CaseComparison {
    fn of(case: &SharedCase<'_>, decision: &CaseDecision, method: Method, excuses: &Excuses<'_>) -> Self {
        let (baseline, candidate) = (case.baseline.tally(), case.candidate.tally());
        let fresh = |case: &CaseResults| case.confirming.iter().map(|trial| trial.verdict).collect();
        let confirmation = (decision.confirmation == Confirmation::Tested).then(|| Retrial {
            baseline: if method == Method::FreshOnBoth { fresh(case.baseline) } else { baseline },
            candidate: fresh(case.candidate),
        });
        let deciding = confirmation.unwrap_or(Retrial { baseline, candidate });
        let mut checks = case.candidate.trials.iter().flat_map(|trial| &trial.checks);
        let known_failure = checks.find_map(|check| excuses.reason(&case.info.id, check)).map(str::to_owned);
        let outcome = match decision.outcome {
            Outcome::NoChangeDetected if known_failure.is_some() => Outcome::KnownFailure,
            outcome => outcome,
        };
        Self {
            id: case.info.id.clone(),
            title: case.info.title.clone(),
            outcome,
            baseline,
            candidate,
            confirmation,
            effect: intervals::difference(deciding.baseline, deciding.candidate),
            p_value: decision.p,
            known_failure,
            behaviour: matches!(outcome, Outcome::Regressed | Outcome::Suspect | Outcome::Improved)
                .then(|| Behaviour::of(case.baseline, case.candidate, outcome == Outcome::Improved)),
        }
    }
}

fn remark(case: &str, text: String) -> Remark {
    Remark { case: case.to_owned(), text }
}

fn all_trials(case: &CaseResults) -> impl Iterator<Item = &TrialResult> {
    case.trials.iter().chain(&case.confirming)
}

/// The new violations, and the critical failures that cannot be called new because the baseline's trials were spoiled.
fn violations(pairing: &Pairing<'_>, excuses: &Excuses<'_>) -> (Vec<Violation>, Vec<Remark>) {
    let (mut new, mut unsure) = (Vec::new(), Vec::new());
    for (id, case) in &pairing.candidate.side.cases {
        let before = pairing.baseline.side.cases.get(id);
        let checks = before.into_iter().flat_map(all_trials).flat_map(|trial| &trial.checks);
        let failed_before: HashSet<&str> = checks.filter(|it| it.failed()).map(|it| it.info.name.as_str()).collect();
        let failures = all_trials(case).flat_map(|trial| trial.checks.iter().map(move |check| (trial, check)));
        let failures: Vec<_> = failures
            .filter(|(_, check)| check.failed() && check.info.critical && excuses.reason(id, check).is_none())
            .filter(|(_, check)| !failed_before.contains(check.info.name.as_str()))
            .collect();
        for (trial, check) in failures.iter().unique_by(|(_, check)| &check.info.name) {
            let name = &check.info.name;
            if before.map(CaseResults::tally).is_some_and(|tally| tally.total() == tally.errors) {
                unsure.push(remark(
                    id,
                    format!("broke the critical check `{name}`, but the baseline has no trial of it"),
                ));
                continue;
            }
            new.push(Violation {
                case: id.clone(),
                check: name.clone(),
                reason: check.finding.reason.to_string(),
                rubric_line: check.info.place.to_string(),
                trials: failures.iter().filter(|(_, other)| other.info.name == *name).count(),
                example: Example::of(trial),
            });
        }
    }
    (new, unsure)
}

/// What either side lacks. The gate's failures are no concern of a comparison, but its thin cases are.
fn gaps(pairing: &Pairing<'_>, names: &(SideName, SideName)) -> Vec<Remark> {
    let gaps =
        [(&pairing.baseline, &names.0), (&pairing.candidate, &names.1)].into_iter().flat_map(|(scored, name)| {
            let remarks = scored.gate.undecided.iter().chain(&scored.gate.thin_failures);
            let relevant =
                remarks.filter(|it| it.case.is_empty() || pairing.candidate.side.cases.contains_key(&it.case));
            relevant.map(move |it| remark(&it.case, format!("{}, for {}", it.text, name.label)))
        });
    gaps.unique_by(|it| (it.case.clone(), it.text.clone())).collect()
}

/// A case that has enough scored trials only if its failures in spoiled trials count, as in the tests they do not.
fn spoiled_failures(case: &SharedCase<'_>, sample: &PairedCase<'_>) -> Option<Remark> {
    let sides = [(case.baseline, &sample.baseline), (case.candidate, &sample.candidate)];
    let is_thinned = sides.into_iter().any(|(results, sample)| {
        results.tally().scored() * 2 >= results.planned && sample.tally().scored() * 2 < results.planned
    });
    is_thinned.then(|| remark(&case.info.id, "had an error in over half of its trials".to_owned()))
}

fn too_few_trials(power: f64, method: Method) -> Option<String> {
    let advice = match method {
        Method::FreshOnBoth => "Use `--trials 5` or more.",
        Method::FreshAgainstStored => "Record the baseline with `--trials 20`, and run 5 or more against it.",
        Method::StoredOnly => "Record 20 trials on each side, or use `run --compare`, which plays suspects again.",
    };
    let [from, to, chance] = [BREAKAGE.0, BREAKAGE.1, power].map(|share| share * 100.0);
    (power < ENOUGH_POWER).then(|| {
        format!(
            "Too few trials to tell: a case that fell from {from:.0}% to {to:.0}% would be named {chance:.0}% of the \
             time. {advice}"
        )
    })
}
