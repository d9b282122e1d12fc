//! Scores a suite's labels with today's rubric and judge, and counts where they differ.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::rescore::{Rescored, labels_of, settle};
use crate::engine::trust::rubric_digest;
use crate::engine::{Engine, Spending, Status};
use crate::error::{Error, Result};
use crate::host::Halt;
use crate::input::Origin;
use crate::judge::kept;
use crate::labels::{Agreement, Counts, Fitness, Label, LabelOutcome, Measurement, Store};
use crate::score::meaning::{INSTRUCTIONS, Rulings, instructions_digest};
use crate::score::{Labeller, Rubric, TrialResult};
use crate::suite;
use crate::text::rough_tokens;
use crate::trace::{Conversation, Language};

pub struct CalibrateRequest {
    /// A suite, or the rubric that scored some logs.
    pub suite: String,
    /// Take only so many labels. A larger sample holds every smaller one, whose rulings then serve again.
    pub sample: Option<usize>,
    pub without_bundled: bool,
    /// Stop guarding the labels whose verdicts have turned wrong.
    pub accepts: bool,
}

pub struct PreparedCalibration<'a> {
    engine: &'a Engine,
    request: CalibrateRequest,
    name: String,
    language: Language,
    rubric: Arc<Rubric>,
    labels: Vec<(Label, Conversation)>,
}

/// What the judge would be asked.
#[derive(Serialize)]
pub struct CalibrationForecast {
    pub suite: String,
    pub labels: usize,
    pub judge: Option<String>,
    pub questions: usize,
    #[serde(flatten)]
    pub spending: Spending,
}

#[derive(Serialize)]
pub struct Calibration {
    pub suite: String,
    pub model_labelled: usize,
    /// Each label, against the verdict on its turn or its check.
    pub verdicts: Agreement,
    pub judge: Option<JudgeResult>,
    /// The rubric has checks for a judge, and none was named.
    pub lacks_judge: bool,
    /// The judge or the budget gave out first, so the figures say nothing of its fitness and are not kept.
    pub is_partial: bool,
    pub checks: BTreeMap<String, Agreement>,
    pub disagreements: Vec<Disagreement>,
    /// How many labels got no verdict, by the reason.
    pub undecided: BTreeMap<String, usize>,
}

#[derive(Serialize)]
pub struct JudgeResult {
    pub name: String,
    /// By the labels that were not picked.
    pub fitness: Fitness,
    #[serde(flatten)]
    pub agreement: Agreement,
}

#[derive(Serialize)]
pub struct Disagreement {
    pub outcome: LabelOutcome,
    pub reason: String,
    pub label: Label,
}

impl Engine {
    pub fn prepare_calibration(&self, request: CalibrateRequest) -> Result<PreparedCalibration<'_>> {
        let (name, rubric, suite) = match suite::find_prompts(&request.suite) {
            Ok(prompts) if is_suite(&prompts) => {
                (prompts.stem(), crate::engine::rubric_beside(&prompts)?, Some(self.load_suite(prompts)?))
            }
            found => {
                let origin = suite::find_rubric(&request.suite).or(found)?;
                (origin.stem(), Arc::new(Rubric::load(&origin)?), None)
            }
        };
        let store = Store::of(&name, &rubric);
        let mut labels = labels_of(&store, suite.as_ref().filter(|_| !request.without_bundled))?;
        if labels.is_empty() {
            return Err(Error::new(format!("there are no labels in {}", store.path().display()))
                .help("give some with `rehearsal review RUN`"));
        }
        if let Some(size) = request.sample {
            // An id is a digest, so their order is as good as random.
            let drawn: HashSet<String> =
                labels.iter().map(|(label, _)| label.id()).k_smallest(size.min(labels.len())).collect();
            labels.retain(|(label, _)| drawn.contains(&label.id()));
        }
        let language = suite.map(|suite| suite.language).unwrap_or_default();
        Ok(PreparedCalibration { engine: self, request, name, language, rubric, labels })
    }
}

/// Any file can be named as prompts. Only those have a rubric that is another file.
fn is_suite(file: &Origin) -> bool {
    suite::rubric_beside(file).is_ok_and(|rubric| rubric != file.join(""))
}

impl PreparedCalibration<'_> {
    /// Rulings that were kept cost nothing again.
    pub fn forecast(&self) -> CalibrationForecast {
        let judge = self.engine.judge_name().filter(|_| self.rubric.needs_judge());
        let mut rulings = Rulings::default();
        rulings.judge = judge.map(str::to_owned);
        rulings.extend(kept::read(&kept::in_project()));
        let rescored = judge.map(|_| self.rescore(&rulings)).unwrap_or_default();
        let open =
            rescored.iter().flat_map(|it| &it.trial).flat_map(TrialResult::open_questions).unique_by(|it| &it.digest);
        let sizes = open.map(|it| rough_tokens(INSTRUCTIONS) + rough_tokens(&it.message(self.language, None)));
        let (questions, input) = sizes.fold((0, 0), |(questions, input), size| (questions + 1, input + size));
        let (suite, spending) = (self.name.clone(), self.engine.spending_on_rulings(judge, questions, input));
        CalibrationForecast { suite, labels: self.labels.len(), judge: rulings.judge, questions, spending }
    }

    pub async fn measure(&self) -> Result<Calibration> {
        let judge = self.engine.open_judge(self.rubric.needs_judge(), self.engine.meter())?;
        let unjudged = self.rescore(&Rulings::default());
        let mut rulings = Rulings::default();
        let mut asked = Status::Success;
        if let Some(mut judge) = judge {
            match settle(&mut judge, &mut rulings, &self.rubric, &self.labels, self.language).await {
                Err(Halt::Setup(error)) => return Err(error),
                settled => asked = self.engine.after_judging(settled),
            }
        }
        let judged = rulings.judge.is_some().then(|| self.rescore(&rulings));
        let rescored = judged.as_ref().unwrap_or(&unjudged);
        let calibration = self.count(rescored, rulings.judge);
        if asked != Status::Success {
            let judge = calibration.judge.map(|judge| JudgeResult { fitness: Fitness::NotYetKnown, ..judge });
            return Ok(Calibration { is_partial: true, judge, ..calibration });
        }
        // The figures are worth showing even where they cannot be kept.
        self.keep(&calibration, rescored, &unjudged).unwrap_or_else(|error| self.engine.warn(&error.summary()));
        Ok(calibration)
    }

    fn rescore(&self, rulings: &Rulings) -> Vec<Rescored<'_>> {
        Rescored::all(&self.rubric, rulings, &self.labels)
    }

    fn count(&self, all: &[Rescored<'_>], judge: Option<String>) -> Calibration {
        let (mut verdicts, mut judged) = (Agreement::default(), Agreement::default());
        let (mut checks, mut disagreements) = (BTreeMap::<String, Agreement>::new(), Vec::new());
        let on_checks: HashSet<_> =
            all.iter().filter_map(|it| Some((it.label.trial_id(), it.label.opinion.check.as_deref()?))).collect();
        for rescored in all {
            let (label, outcome) = (rescored.label, rescored.outcome());
            let selection = label.opinion.selection;
            verdicts.add(selection, outcome);
            rescored.outcome_of_judge().into_iter().for_each(|outcome| judged.add(selection, outcome));
            for (check, outcome) in rescored.outcome_by_check() {
                if label.opinion.check.is_some() || !on_checks.contains(&(label.trial_id(), check)) {
                    checks.entry(check.to_owned()).or_default().add(selection, outcome);
                }
            }
            if outcome.is_wrong() {
                disagreements.push(Disagreement { outcome, reason: rescored.reason(), label: label.clone() });
            }
        }
        Calibration {
            suite: self.name.clone(),
            model_labelled: all.iter().filter(|it| it.label.opinion.labeller == Labeller::Model).count(),
            verdicts,
            is_partial: false,
            lacks_judge: judge.is_none() && self.rubric.needs_judge(),
            judge: judge.map(|name| JudgeResult { name, fitness: judged.unpicked.fitness(), agreement: judged }),
            checks,
            disagreements,
            undecided: all.iter().filter_map(Rescored::why_undecided).counts().into_iter().collect(),
        }
    }

    fn keep(&self, calibration: &Calibration, rescored: &[Rescored<'_>], unjudged: &[Rescored<'_>]) -> Result<()> {
        let mut by_model = BTreeMap::<String, Counts>::new();
        for drawn in
            rescored.iter().filter(|it| it.label.opinion.selection.is_random() && it.label.opinion.check.is_none())
        {
            by_model.entry(drawn.label.key.model.clone()).or_default().add(drawn.outcome());
        }
        let measurement = Measurement {
            judge: calibration.judge.as_ref().map(|judge| judge.name.clone()),
            instructions: instructions_digest(),
            rubric: rubric_digest(&self.rubric),
            day: jiff::Timestamp::now().to_string().chars().take("YYYY-MM-DD".len()).collect(),
            judged: calibration.judge.as_ref().map(|judge| judge.agreement.unpicked).unwrap_or_default(),
            by_model,
        };
        Store::of(&self.name, &self.rubric).edit_measurements(|kept| {
            for (judge, all) in [(None, unjudged), (measurement.judge.as_deref(), rescored)] {
                let agreed = kept.agreed(judge);
                for rescored in all {
                    if rescored.outcome().is_right() {
                        agreed.insert(rescored.label.id());
                    } else if self.request.accepts {
                        agreed.remove(&rescored.label.id());
                    }
                }
            }
            let is_fuller = |earlier: &Measurement| {
                (&earlier.instructions, &earlier.rubric) == (&measurement.instructions, &measurement.rubric)
                    && earlier.judged.labels() >= measurement.judged.labels()
            };
            if self.request.sample.is_none() || !kept.of(measurement.judge.as_deref()).is_some_and(is_fuller) {
                kept.replace(measurement);
            }
        })
    }
}

impl Calibration {
    pub fn status(&self) -> Status {
        if self.is_partial {
            return Status::NoVerdict;
        }
        Status::failure_if(self.judge.as_ref().is_some_and(|judge| judge.fitness == Fitness::Unfit))
    }
}
