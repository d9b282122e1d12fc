//! Gives and removes labels.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::Deserialize;

use super::rescore::Rescored;
use crate::engine::{Engine, Report, ScoredRun, Sources, Transcripts, stored};
use crate::error::{Error, Place, Result};
use crate::input::Origin;
use crate::labels::{self, Label, Source, Store};
use crate::score::meaning::Rulings;
use crate::score::{self, LabelVerdict, Opinion, TrialResult, Verdict};
use crate::text::excerpt;
use crate::trace::{Conversation, StoredRun};

/// Scored runs or logs, open for labels.
pub struct Labelling(pub(super) Report);

/// What is left out may be anything, as long as only one trial fits.
#[derive(Deserialize)]
pub struct TrialName {
    pub started: Option<String>,
    pub model: Option<String>,
    pub variant: Option<String>,
    pub case: String,
    pub trial: Option<u32>,
}

/// A label with all that keeping it needs.
pub struct NewLabel {
    pub store: Store,
    pub label: Label,
    conversation: Conversation,
    pub scored: Verdict,
    /// The judges under which scoring agrees with it, so that `check` can guard it from now on. None is no judge.
    agreed_under: Vec<Option<String>>,
}

/// The file that the HTML report saves.
#[derive(Deserialize)]
pub struct SavedLabels {
    pub by: Option<String>,
    pub labels: Vec<SavedLabel>,
}

#[derive(Deserialize)]
pub struct SavedLabel {
    run: String,
    #[serde(default)]
    paths: Vec<PathBuf>,
    #[serde(flatten)]
    pub name: TrialName,
    pub check: Option<String>,
    pub verdict: LabelVerdict,
    #[serde(default)]
    pub note: String,
}

impl Engine {
    /// Calls no model. Judged checks get the rulings that were kept.
    pub fn open_for_labels(&self, sources: Sources) -> Result<Labelling> {
        Labelling::of(self.report(sources)?)
    }
}

impl Labelling {
    pub fn of(mut report: Report) -> Result<Self> {
        Error::all(report.damage.drain(..)).map(|()| Self(report))
    }

    /// Reads the conversations once for all of the labels.
    pub fn prepare(&self, wanted: Vec<(TrialName, Opinion)>) -> Result<Vec<NewLabel>> {
        let found: Vec<_> = wanted.iter().map(|(name, _)| self.find(name)).try_collect()?;
        let conversations = self.conversations(&found)?;
        let all = itertools::izip!(found, conversations, wanted);
        all.map(|((run, trial), conversation, (_, opinion))| NewLabel::of(run, trial, conversation, opinion)).collect()
    }

    /// Each up to the end of its trial's case.
    pub fn conversations(&self, trials: &[(&ScoredRun, &TrialResult)]) -> Result<Vec<Conversation>> {
        let mut found = HashMap::new();
        for run in self.0.every_run() {
            let own = trials.iter().enumerate().filter(|(_, (of, _))| std::ptr::eq(*of, run));
            let wanted =
                own.map(|(index, (_, trial))| ((trial.position, trial.key.clone()), (index, *trial))).into_group_map();
            if wanted.is_empty() {
                continue;
            }
            let suite = if let Transcripts::Logs(_, suite) = &run.transcripts { suite.as_deref() } else { None };
            let recognise = score::recogniser(suite);
            run.transcripts.read(&mut |position, mut conversation| {
                let Some(trials) = wanted.get(&(position, conversation.key.clone())) else { return };
                recognise(&mut conversation);
                found.extend(trials.iter().map(|(index, trial)| (*index, labels::through(&conversation, trial))));
            });
        }
        let lost = || Error::new("the conversation cannot be read a second time").help("give a file, not a pipe");
        (0..trials.len()).map(|index| found.remove(&index).ok_or_else(lost)).collect()
    }

    fn find(&self, name: &TrialName) -> Result<(&ScoredRun, &TrialResult)> {
        let is_meant = |shard: &StoredRun| name.started.as_ref() == Some(&shard.manifest.started);
        let runs = self.0.runs.iter();
        let runs =
            runs.filter(|run| name.started.is_none() || run.transcripts.shards().iter().any(is_meant)).collect_vec();
        if runs.is_empty() {
            return Err(Error::new("these labels were given on the page of another run")
                .help("name the run that the page shows, as in `rehearsal label RUN --from FILE`"));
        }
        let mut trials = runs.iter().flat_map(|run| run.results.every_trial().map(move |it| (*run, it))).collect_vec();
        let number = name.trial.map(|number| number.to_string());
        type ValueOf = fn(&TrialResult) -> String;
        let parts: [(&str, Option<&String>, ValueOf); 4] = [
            ("case", Some(&name.case), |trial| trial.case.clone()),
            ("model", name.model.as_ref(), |trial| trial.key.model.clone()),
            ("variant", name.variant.as_ref(), |trial| trial.key.variant.clone()),
            ("trial", number.as_ref(), |trial| trial.trial.to_string()),
        ];
        for (what, given, value_of) in parts {
            let values = trials.iter().map(|(_, trial)| value_of(trial)).unique().collect_vec();
            match given {
                Some(given) if values.contains(given) => trials.retain(|(_, trial)| value_of(trial) == *given),
                Some(given) => return Err(Error::unknown(what, given, &values)),
                None if values.len() > 1 => {
                    return Err(Error::new(format!("`{}` has more than one {what} here", name.case))
                        .help(format!("give `--{what}`, with one of: {}", excerpt(&values.join(", "), 200))));
                }
                None => {}
            }
        }
        trials
            .into_iter()
            .exactly_one()
            .map_err(|_| Error::new("several runs have that trial").help("name one of them"))
    }
}

impl NewLabel {
    pub fn of(run: &ScoredRun, trial: &TrialResult, conversation: Conversation, opinion: Opinion) -> Result<Self> {
        if trial.turns.is_empty() {
            return Err(Error::new(format!("trial {} broke off before `{}`", trial.trial, trial.case))
                .help("label the case in which it broke off"));
        }
        let check = opinion.check.as_deref();
        let scored = trial.scored_verdict(check).ok_or_else(|| {
            Error::unknown("check", check.unwrap_or_default(), trial.checks.iter().map(|check| &check.info.name))
        })?;
        let label = label_on(run, trial, &conversation, opinion);
        let rescored = Rescored::of(&run.rubric, &Rulings::default(), &label, &conversation);
        let judge = trial.rulings().last().filter(|_| scored == label.opinion.verdict.into());
        let agreed_under = rescored.outcome().is_right().then_some(None).into_iter();
        let agreed_under = agreed_under.chain(judge.map(|ruling| Some(ruling.judge.clone()))).collect();
        Ok(Self { store: run.store(), label, conversation, scored, agreed_under })
    }

    pub fn keep(labels: &[Self]) -> Result<()> {
        for (store, labels) in labels.iter().into_group_map_by(|new| &new.store) {
            // Damage in the second file must not leave the first one changed.
            store.measurements()?;
            store.edit_labels(|file| {
                labels.iter().for_each(|new| file.add(new.label.clone(), &new.conversation));
                Ok(())
            })?;
            store.edit_measurements(|kept| {
                for Self { label, agreed_under, .. } in labels {
                    kept.forget(&label.id());
                    agreed_under.iter().for_each(|judge| kept.agreed(judge.as_deref()).extend([label.id()]));
                }
            })?;
        }
        Ok(())
    }

    /// Removes the label that this one would replace, and gives its file.
    pub fn remove(&self) -> Result<PathBuf> {
        let (id, path) = (self.label.id(), self.store.path());
        if self.store.labels()?.get(&id).is_none() {
            return Err(Error::new(format!("{} has no such label", path.display()))
                .help("for a label on one check, give its `--check`"));
        }
        self.store.edit_labels(|file| file.remove(&id))?;
        self.store.edit_measurements(|kept| kept.forget(&id)).map(|()| path)
    }
}

pub(super) fn label_on(run: &ScoredRun, trial: &TrialResult, conversation: &Conversation, opinion: Opinion) -> Label {
    let source = match run.transcripts.start_of(&trial.key) {
        Some(started) => Source::Started(started.to_owned()),
        None => Source::of_log(conversation, trial),
    };
    let (case, key) = (trial.case.clone(), trial.key.clone());
    Label { case, trial: trial.trial, opinion, run: run.results.run.clone(), source, key }
}

impl SavedLabels {
    pub fn read(path: &Path) -> Result<Self> {
        let file = Origin::Disk(path.to_owned()).read()?;
        serde_json::from_str(&file.text).map_err(|error| {
            Error::new(format!("this is not a file of labels that a report saved: {error}"))
                .at(&Place::line_of(&file.name, error.line()))
                .help("to label a run or a log, give `--case`, `--trial` and `--verdict`")
        })
    }
}

impl SavedLabel {
    /// Where its run was when the page was written, or else the run of that name.
    pub fn find_paths(&self) -> Result<Vec<PathBuf>> {
        let holds_it = |paths: &Vec<PathBuf>| {
            let is_it = |path: &PathBuf| {
                stored::runs_at(path).is_ok_and(|runs| self.name.started.is_none() || !runs.is_empty())
            };
            !paths.is_empty() && paths.iter().all(is_it)
        };
        [self.paths.clone(), vec![self.run.clone().into()]].into_iter().find(holds_it).ok_or_else(|| {
            Error::new(format!("these labels are on the run `{}`, which is not here", self.run))
                .help("name it, as in `rehearsal label RUN --from FILE`")
        })
    }
}
