//! Somebody's own verdict on a trial.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Finding, Verdict};
use crate::text::{Message, catalogue};

/// What a label says.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Opinion {
    /// None for the whole turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub check: Option<String>,
    pub verdict: LabelVerdict,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    pub by: String,
    pub labeller: Labeller,
    pub selection: Selection,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum LabelVerdict {
    Pass,
    Fail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Labeller {
    Person,
    Model,
}

/// How the trial came to be labelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Selection {
    /// For its verdict, so it says nothing of how often verdicts are wrong.
    Picked,
    Random,
    /// Picked, and then drawn. Left out of the sample, it would rob that of its failures.
    PickedAndRandom,
    /// Written for a bundled suite, without sight of any verdict.
    Bundled,
}

/// A trial's labels, and what was scored before them.
#[derive(Clone, Debug)]
pub struct Labelled {
    pub labels: Vec<Opinion>,
    pub(super) verdict: Verdict,
    /// Those that a label replaced, by check.
    pub(super) findings: IndexMap<String, Finding>,
}

impl From<LabelVerdict> for Verdict {
    fn from(verdict: LabelVerdict) -> Self {
        if verdict == LabelVerdict::Pass { Self::Pass } else { Self::Fail }
    }
}

impl Selection {
    pub fn is_picked(self) -> bool {
        matches!(self, Self::Picked | Self::PickedAndRandom)
    }

    pub fn is_random(self) -> bool {
        matches!(self, Self::Random | Self::PickedAndRandom)
    }
}

impl Opinion {
    /// Who gave it, and the note.
    pub fn credit(&self) -> Message {
        let who = if self.labeller == Labeller::Model { a_model(&self.by) } else { Message::from(&self.by) };
        if self.note.is_empty() { who } else { with_note(who, &self.note) }
    }
}

catalogue! {
    a_model(name): "{name} (a model)", "{name}（模型）";
    with_note(who, note): "{who}: {note}", "{who}：{note}";
}
