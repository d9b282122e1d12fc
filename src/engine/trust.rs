//! What a project's labels do to a scored run: they overrule its trials, and say how far the rest can be trusted.

use std::collections::HashMap;

use itertools::Itertools;
use serde::Serialize;

use super::Transcripts;
use crate::compare::Estimate;
use crate::error::Result;
use crate::labels::{Counts, Fitness, Label, LabelFile, Measurements, Source, Store, corrected_rate};
use crate::score::meaning::instructions_digest;
use crate::score::{Results, Rubric, SideResults, Tally, TrialResult};
use crate::text;
use crate::trace::Side;

#[derive(Default)]
pub struct Trust {
    /// None for a run that no judge ruled on.
    pub judge: Option<JudgeTrust>,
    corrected: Vec<(Side, Estimate)>,
}

#[derive(Serialize)]
pub struct JudgeTrust {
    pub name: String,
    #[serde(flatten)]
    pub measured: Measured,
}

#[derive(Serialize)]
#[serde(tag = "measurement", rename_all = "kebab-case")]
pub enum Measured {
    None,
    /// Only this other judge has been measured.
    StaleJudge {
        measured: String,
    },
    StaleInstructions,
    Current {
        day: String,
        fitness: Fitness,
        counts: Counts,
    },
}

impl Trust {
    /// Where this model's random labels allow one.
    pub fn corrected_rate(&self, side: &SideResults) -> Option<Estimate> {
        self.corrected.iter().find(|(other, _)| *other == side.side).map(|(_, estimate)| *estimate)
    }
}

pub(super) fn rubric_digest(rubric: &Rubric) -> String {
    text::digest_of(&rubric.files.iter().map(|(_, file)| &file.text).collect_vec())
}

pub fn apply_labels(results: &mut Results, rubric: &Rubric, transcripts: &Transcripts) -> Result<Trust> {
    let store = Store::of(&results.suite, rubric);
    overrule(results, transcripts, &store.labels()?);
    let kept = store.measurements()?;
    let judge = results.every_trial().flat_map(TrialResult::rulings).last().map(|ruling| ruling.judge.as_str());
    let current = kept.of(judge).filter(|it| judge.is_none() || it.instructions == instructions_digest());
    let counts = current.filter(|it| it.rubric == rubric_digest(rubric)).map(|measurement| &measurement.by_model);
    let corrected = results.sides.iter().filter_map(|side| {
        let labels = *counts?.get(&side.side.model)?;
        let tally: Tally = side.trials().filter_map(|trial| trial.scored_verdict(None)).collect();
        // The turns of one conversation are not independent.
        let conversations = side.trials().map(|trial| (&trial.key, trial.position)).unique().count();
        Some((side.side.clone(), corrected_rate(tally.rate()?, conversations.min(tally.scored()), labels)?))
    });
    let judge = judge.map(|name| JudgeTrust { name: name.to_owned(), measured: measured(&kept, name) });
    Ok(Trust { judge, corrected: corrected.collect() })
}

fn measured(kept: &Measurements, judge: &str) -> Measured {
    match kept.of(Some(judge)) {
        Some(own) if own.instructions != instructions_digest() => Measured::StaleInstructions,
        Some(own) => Measured::Current { day: own.day.clone(), fitness: own.judged.fitness(), counts: own.judged },
        None => {
            let other = kept.measurements.iter().rev().find_map(|measurement| measurement.judge.clone());
            other.map_or(Measured::None, |measured| Measured::StaleJudge { measured })
        }
    }
}

fn overrule(results: &mut Results, transcripts: &Transcripts, file: &LabelFile) {
    let by_key = file.labels().into_group_map_by(|label| &label.key);
    let labels_on = |trial: &TrialResult| -> Vec<&Label> {
        let labels = by_key.get(&trial.key).into_iter().flatten().copied();
        labels.filter(|label| label.case == trial.case && label.trial == trial.trial).collect()
    };
    // A log has no time of its own, so only its words can show that it is the one that was labelled.
    let mut logged = HashMap::new();
    if let Transcripts::Logs(..) = transcripts {
        let named = results.every_trial().filter(|it| !labels_on(it).is_empty()).into_group_map_by(|it| it.position);
        if !named.is_empty() {
            transcripts.read(&mut |position, conversation| {
                let trials = named.get(&position).into_iter().flatten();
                logged.extend(trials.map(|it| ((position, it.turns.clone()), Source::of_log(&conversation, it))));
            });
        }
    }
    let cases = results.sides.iter_mut().flat_map(|side| side.cases.values_mut());
    for trial in cases.flat_map(|case| case.trials.iter_mut().chain(&mut case.confirming)) {
        for label in labels_on(trial) {
            let is_same = match &label.source {
                Source::Started(started) => transcripts.start_of(&trial.key) == Some(started),
                source => logged.get(&(trial.position, trial.turns.clone())) == Some(source),
            };
            if is_same {
                trial.overrule(&label.opinion);
            }
        }
    }
}
