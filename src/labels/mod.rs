//! Labels: people's and models' own verdicts, kept in the project, and how far scoring agrees with them.

mod agreement;
mod corrected;
mod file;
mod measurements;
mod pieces;
mod store;

use serde::{Deserialize, Serialize};

pub use agreement::{Agreement, Counts, Fitness, LabelOutcome};
pub use corrected::corrected_rate;
pub use file::LabelFile;
pub use measurements::{Measurement, Measurements};
pub use store::Store;

use crate::score::{Opinion, TrialResult};
use crate::text;
use crate::trace::{Conversation, Key};

#[derive(Clone, Deserialize, Serialize)]
pub struct Label {
    pub case: String,
    pub trial: u32,
    #[serde(flatten)]
    pub opinion: Opinion,
    /// The name of the run, for people.
    pub run: String,
    pub source: Source,
    pub key: Key,
}

/// What tells a trial from those of other runs that have the same number, and maybe the same words.
#[derive(Clone, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    /// When the run started, since its folder may move.
    Started(String),
    /// A digest of a logged conversation, up to the labelled turn.
    Log(String),
    /// The name of an answer that was written for a bundled suite.
    Bundled(String),
}

impl Label {
    /// `G2, trial 3 of nightly, gives-doi`
    pub fn subject(&self) -> String {
        let check = self.opinion.check.as_ref().map(|name| format!(", `{name}`")).unwrap_or_default();
        match &self.source {
            Source::Bundled(name) => format!("{name}{check}"),
            _ => format!("{}, trial {} of {}{check}", self.case, self.trial, self.run),
        }
    }

    /// What all labels on this trial share.
    pub fn trial_id(&self) -> String {
        text::digest_of(&(&self.source, &self.key, &self.case, self.trial))
    }

    /// What a later label shares with the one that it replaces.
    pub fn id(&self) -> String {
        text::digest_of(&(self.trial_id(), &self.opinion.check))
    }
}

impl Source {
    /// It leaves out which cases the turns were taken for, which is the suite's doing and not the log's.
    pub fn of_log(conversation: &Conversation, trial: &TrialResult) -> Self {
        let mut unnamed = through(conversation, trial);
        for turn in &mut unnamed.turns {
            turn.start.case = None;
            turn.start.values.clear();
        }
        Self::Log(pieces::cut(&unnamed).pop().map(|piece| piece.id).unwrap_or_default())
    }
}

/// The conversation up to the end of the trial's case. No verdict depends on what came later.
pub fn through(conversation: &Conversation, trial: &TrialResult) -> Conversation {
    let mut start = conversation.clone();
    start.turns.truncate(trial.turns.last().map_or(0, |last| last + 1));
    start
}
