//! Whether a candidate regressed from its baseline, and all that a reader needs to see why.

use itertools::Itertools;
use serde::Serialize;

use super::behaviour::Behaviour;
use super::critical::Standing;
use super::decision::{CaseDecision, Confirmation, Method, Outcome, PairingDecision};
use super::intervals::{self, ClusteredMean, Estimate};
use super::pairing::{Pairing, ScoredSide, SharedCase};
use super::power::too_few_trials;
use super::sample::{Both, PairedCase};
use super::setup::{SettingChange, TextChange, TokenChange};
use super::violations::Violation;
use crate::score::{CaseResults, GateStatus, Remark, SideResults, Tally};
use crate::text::{Message, catalogue};

#[derive(Serialize)]
pub struct Comparison {
    pub baseline: SideName,
    pub candidate: SideName,
    pub method: Method,
    /// `Failed` for a regression or a new violation, and else `NoVerdict` if anything is undecided.
    pub status: GateStatus,
    pub suite: SuiteTest,
    /// The cases that both sides have.
    pub cases: Vec<CaseComparison>,
    /// Those of a check that the baseline never broke, or broke less often.
    pub new_violations: Vec<Violation>,
    /// Those that raise no alarm.
    pub other_violations: Vec<Violation>,
    /// What there are too few scored trials to decide.
    pub undecided: Vec<Remark>,
    pub only_in_baseline: Vec<String>,
    pub only_in_candidate: Vec<String>,
    /// Shared cases whose prompts, faults or set-up differ.
    pub edited_cases: Vec<String>,
    pub differences: Vec<SettingChange>,
    pub text_changes: Vec<TextChange>,
    pub tokens: TokenChange,
    /// The chance that a case which fell from 95% to 20% would be named.
    pub power: f64,
    /// A sentence for the reader, where `power` is low.
    pub too_few_trials: Option<String>,
    /// The candidate has a violation that is or may be new, or left a critical check unjudged.
    #[serde(skip)]
    pub has_critical_trouble: bool,
}

/// Which side of which run a comparison speaks of.
#[derive(Serialize)]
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
#[derive(Clone, Copy, Serialize)]
pub struct SuiteTest {
    pub outcome: Outcome,
    /// The mean over cases of the candidate's pass rate less the baseline's, known failures left out.
    pub effect: Option<Estimate>,
    /// One-sided: for a rise if the suite improved, and else for a fall.
    pub p_value: f64,
}

#[derive(Serialize)]
pub struct CaseComparison {
    pub id: String,
    pub title: String,
    pub outcome: Outcome,
    /// The first round.
    pub baseline: Tally,
    pub candidate: Tally,
    /// For a suspect that was played again, the trials that decided. Of a stored baseline, those are its stored ones.
    pub confirmation: Option<Both<Tally>>,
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

impl Comparison {
    pub fn of(pairing: &Pairing<'_>) -> Self {
        let Pairing { baseline, candidate, procedure, .. } = pairing;
        let (samples, rules) = (pairing.samples(), pairing.broken_rules());
        let (decision, standings) = procedure.decide_with(&samples, &rules);
        let power = procedure.power(&samples, decision.level);
        let cases = pairing.cases.iter().zip(&decision.cases).map(|(case, it)| CaseComparison::of(case, it, pairing));
        let rises = samples.iter().filter_map(|case| Some((case.session, case.rise()?)));
        let effect = ClusteredMean::of(rises).map(ClusteredMean::as_difference);

        let (new_violations, other_violations): (Vec<_>, Vec<_>) =
            pairing.violations(&rules, &standings).into_iter().partition(|violation| violation.standing.is_alarm());
        let names = SideName::both(baseline, candidate);
        let mut undecided = other_violations.iter().filter_map(|it| undecided_violation(it, pairing)).collect_vec();
        undecided.extend(candidate.gate.unjudged.iter().cloned());
        undecided.extend(gaps(pairing, &names));
        undecided.extend(undecided_tests(pairing, &samples, &decision));
        // More trials would not help then.
        let is_outage = [baseline, candidate].iter().any(|it| it.side.tally().is_mostly_errors());
        let has_regressed = decision.has_regressed() || !new_violations.is_empty();
        let has_critical_trouble = !new_violations.is_empty()
            || other_violations.iter().any(|violation| violation.baseline_breaks.count == 0)
            || !candidate.gate.unjudged.is_empty();
        let only_in = |one: &ScoredSide<'_>, other: &ScoredSide<'_>| {
            one.side.cases.keys().filter(|id| !other.side.cases.contains_key(*id)).cloned().collect()
        };
        Self {
            baseline: names.0,
            candidate: names.1,
            method: procedure.method,
            status: GateStatus::of(has_regressed, &undecided),
            suite: SuiteTest { outcome: decision.suite, effect, p_value: decision.suite_p },
            cases: cases.collect(),
            new_violations,
            other_violations,
            undecided,
            only_in_baseline: only_in(baseline, candidate),
            only_in_candidate: only_in(candidate, baseline),
            edited_cases: pairing.edited_cases(),
            differences: pairing.differences(),
            text_changes: pairing.text_changes(),
            tokens: pairing.token_change(),
            power,
            too_few_trials: too_few_trials(power, procedure.method).filter(|_| !is_outage),
            has_critical_trouble,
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
    fn of(case: &SharedCase<'_>, decision: &CaseDecision, pairing: &Pairing<'_>) -> Self {
        let (baseline, candidate) = (case.baseline.tally(), case.candidate.tally());
        let fresh = |case: &CaseResults| case.confirming.iter().map(|trial| trial.verdict).collect();
        let confirmation = (decision.confirmation == Confirmation::Tested).then(|| Both {
            baseline: if pairing.procedure.method == Method::FreshOnBoth { fresh(case.baseline) } else { baseline },
            candidate: fresh(case.candidate),
        });
        let deciding = confirmation.unwrap_or(Both { baseline, candidate });
        let mut checks = case.candidate.trials.iter().flat_map(|trial| &trial.checks);
        let known_failure = checks.find_map(|check| pairing.excuse(&case.info.id, check)).map(str::to_owned);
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

fn remark(case: &str, text: Message) -> Remark {
    Remark { case: case.to_owned(), text }
}

fn undecided_violation(Violation { case, check, standing, .. }: &Violation, pairing: &Pairing<'_>) -> Option<Remark> {
    let before = pairing.baseline.side.cases.get(case);
    let doubt = if before.is_some_and(|case| case.tally().total() == case.tally().errors) {
        not_in_baseline()
    } else {
        depends_on_unfinished()
    };
    (*standing == Standing::Undecided).then(|| remark(case, broke_but(check, doubt)))
}

fn undecided_tests(pairing: &Pairing<'_>, samples: &[PairedCase<'_>], decision: &PairingDecision) -> Vec<Remark> {
    let planned = pairing.procedure.method.fresh_trials() as usize;
    let mut remarks = Vec::new();
    for (case, sample, decision) in itertools::izip!(&pairing.cases, samples, &decision.cases) {
        let unplayed = planned.saturating_sub(case.candidate.confirming.len());
        let doubt = match decision.confirmation {
            _ if decision.hangs_on_unfinished => Some(hangs()),
            Confirmation::Lacking => Some(thin_suspect()),
            Confirmation::Tested if unplayed > 0 => Some(unplayed_suspect(Message::counted(unplayed, fresh_trial()))),
            _ => None,
        };
        remarks.extend(doubt.map(|text| remark(&case.info.id, text)).into_iter().chain(spoiled_failures(case, sample)));
    }
    remarks.extend(match decision.suite {
        Outcome::Suspect => Some(remark("", the_suite(hangs()))),
        Outcome::NotCompared => Some(remark("", nothing_shared())),
        _ => None,
    });
    remarks
}

/// What either side lacks. The gate's failures are no concern of a comparison, but its thin cases are.
fn gaps(pairing: &Pairing<'_>, names: &(SideName, SideName)) -> Vec<Remark> {
    let gaps =
        [(&pairing.baseline, &names.0), (&pairing.candidate, &names.1)].into_iter().flat_map(|(scored, name)| {
            let remarks = scored.gate.gaps.iter();
            let relevant =
                remarks.filter(|it| it.case.is_empty() || pairing.candidate.side.cases.contains_key(&it.case));
            relevant.map(move |it| remark(&it.case, on_side(&it.text, &name.label)))
        });
    gaps.unique_by(|it| (it.case.clone(), it.text.clone())).collect()
}

/// A case that has enough scored trials only if its failures in spoiled trials count, as in the tests they do not.
fn spoiled_failures(case: &SharedCase<'_>, sample: &PairedCase<'_>) -> Option<Remark> {
    let sides = [(case.baseline, &sample.baseline), (case.candidate, &sample.candidate)];
    let is_thinned = sides.into_iter().any(|(results, sample)| {
        results.tally().scored() * 2 >= results.planned && sample.tally().scored() * 2 < results.planned
    });
    is_thinned.then(|| remark(&case.info.id, mostly_errors()))
}

catalogue! {
    broke_but(check, doubt): "broke the critical check `{check}`, but {doubt}", "违反了严重级检查 `{check}`，但{doubt}";
    not_in_baseline(): "the baseline has no trial of it", "基线没有这个用例的试验";
    depends_on_unfinished():
        "whether that is worse than the baseline depends on trials that were not finished or not judged",
        "是否比基线更差，取决于未完成或未裁定的试验";
    hangs(): "may have regressed, depending on trials that did not finish", "可能已经退化，取决于未完成的试验";
    the_suite(what): "the suite {what}", "整个套件{what}";
    thin_suspect(): "is a suspect, and under half of its fresh trials are scored", "疑似退化，而得到评分的复测不到一半";
    unplayed_suspect(trials): "is a suspect, with {trials} still to play", "疑似退化，还有 {trials}没有执行";
    fresh_trial(): "fresh trial", "次复测";
    nothing_shared(): "no case has a scored trial on both sides", "没有哪个用例在两边都得到了评分";
    on_side(what, side): "{what}, for {side}", "{what}（{side}）";
    mostly_errors(): "had an error in over half of its trials", "过半的试验出了错";
}
