//! `run.json`: what a run set out to do. It holds no command, address or key.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::input::Names;
pub use crate::text::Language;

/// The version of the files in a run's folder.
pub const FORMAT: u32 = 1;

pub const MANIFEST_FILE: &str = "run.json";
pub const TRACE_FILE: &str = "trace.jsonl";
pub const RUBRIC_FILE: &str = "rubric.json";
pub const RULINGS_FILE: &str = "rulings.jsonl";
pub const RESULTS_FILE: &str = "results.json";

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Manifest {
    pub format: u32,
    /// The version of rehearsal that started the run.
    pub rehearsal: String,
    /// RFC 3339.
    pub started: String,
    pub suite: String,
    /// The prompts file, relative to the run's folder. None for a bundled suite.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prompts: Option<String>,
    pub language: Language,
    pub replies: Replies,
    pub sides: Vec<Side>,
    pub trials: u32,
    pub max_steps: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// What the run is compared with, which says how its confirming trials were chosen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub against: Option<Against>,
    /// A digest of the toolset and the system prompt.
    pub tools: String,
    /// Every case of the suite, selected or not.
    pub cases: Vec<CaseInfo>,
    /// Runs of the first release have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub surface: Option<Surface>,
}

/// The toolset's names, from which a report tells what the suite leaves untested.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Surface {
    pub tools: Vec<String>,
    /// The writes that no case scripts a fault for.
    pub unrefused: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Against {
    /// Its own first side.
    FirstSide,
    /// A stored run, known by the time at which it started, since its folder may move.
    Baseline { started: String },
}

/// Where the model's replies came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Replies {
    Live,
    /// A real model's, played again.
    Recorded,
    /// A reference. No model's result.
    Scripted,
    /// A log from elsewhere.
    Imported,
}

/// A model under a variant: one column of the results.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Side {
    pub model: String,
    pub variant: String,
    /// The request parameters that the user set.
    #[serde(default)]
    pub parameters: Value,
    /// A digest of what the variant changes.
    #[serde(default)]
    pub changes: String,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct CaseInfo {
    pub id: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// Where the title is given in two languages, its Chinese.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title_zh: Option<String>,
    pub session: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<PromptSource>,
    /// What a person has to check, for a case with no prompt.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub manual: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub manual_zh: Option<String>,
    /// A digest of its prompts, faults and set-up.
    #[serde(default)]
    pub digest: String,
    pub selected: bool,
    /// Why it was not played, if the toolset could not give it a fair trial.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skipped: Option<String>,
}

impl CaseInfo {
    /// Whether the run owes it trials. Those of a skipped case are not played.
    pub fn is_planned(&self) -> bool {
        self.selected && self.manual.is_none()
    }

    pub fn is_played(&self) -> bool {
        self.is_planned() && self.skipped.is_none()
    }
}

/// Who wrote a case's prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum PromptSource {
    /// It stands in the checklist, word for word.
    Checklist,
    /// The suite's authors wrote it.
    Ours,
}

/// The cases that a selector names: one id, or else a glob, a tag, or a group such as `G` for `G1` and `G2-edge`.
pub fn select<'a>(selector: &str, cases: &'a [CaseInfo]) -> Vec<&'a CaseInfo> {
    if let Some(exact) = cases.iter().find(|case| case.id == selector) {
        return vec![exact];
    }
    let ends_in_digit = selector.ends_with(|c: char| c.is_ascii_digit());
    let starts_member = |c: char| matches!(c, '-' | '.' | '_') || (c.is_ascii_digit() && !ends_in_digit);
    let is_named = |case: &&CaseInfo| {
        Names::fits(selector, &case.id)
            || case.tags.iter().any(|tag| tag == selector)
            || case.id.strip_prefix(selector).is_some_and(|rest| rest.starts_with(starts_member))
    };
    cases.iter().filter(is_named).collect()
}

/// One of several parts of a run. `index` counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

impl Shard {
    /// Trials are dealt out in turn. All sides of a trial fall to one shard, so they stay interleaved.
    pub fn holds(self, session_index: usize, trial: u32, trials: u32) -> bool {
        let position = session_index as u64 * u64::from(trials) + u64::from(trial.saturating_sub(1));
        position.checked_rem(u64::from(self.count)).is_some_and(|rest| rest + 1 == u64::from(self.index))
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
        match numbers {
            Some((index, count)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err("write it as I/N with I from 1 to N, such as 2/4".to_owned()),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl Manifest {
    /// The sessions that run, in order, each with the trials of the first round that fall to this shard.
    pub fn schedule(&self) -> indexmap::IndexMap<&str, Vec<u32>> {
        let played = self.cases.iter().filter(|case| case.is_planned());
        let sessions: indexmap::IndexSet<&str> = played.map(|case| case.session.as_str()).collect();
        let trials_of = |index| {
            (1..=self.trials)
                .filter(move |&trial| self.shard.is_none_or(|shard| shard.holds(index, trial, self.trials)))
        };
        sessions.into_iter().enumerate().map(|(index, session)| (session, trials_of(index).collect())).collect()
    }

    /// What keeps this from being the same experiment as `other`, whatever their shards.
    pub fn differences(&self, other: &Self) -> Vec<&'static str> {
        let names = |manifest: &Self| {
            manifest.sides.iter().map(|side| (side.model.clone(), side.variant.clone())).collect::<Vec<_>>()
        };
        let selected =
            |manifest: &Self| manifest.cases.iter().filter(|case| case.selected).cloned().collect::<Vec<_>>();
        let (ours, theirs) = (selected(self), selected(other));
        let same_cases =
            ours.iter().map(|case| (&case.id, &case.session)).eq(theirs.iter().map(|case| (&case.id, &case.session)));
        let same_names = names(self) == names(other);
        [
            (self.suite != other.suite, "the suite"),
            (!same_names, "the models or variants"),
            (same_names && self.sides != other.sides, "the request parameters or what a variant changes"),
            (!same_cases, "the selected cases"),
            (same_cases && ours.iter().zip(&theirs).any(|(a, b)| a.digest != b.digest), "the prompts"),
            (self.tools != other.tools, "the tools or the system prompt"),
            (self.trials != other.trials, "the number of trials"),
            (self.max_steps != other.max_steps, "the step limit"),
        ]
        .into_iter()
        .filter_map(|(differs, what)| differs.then_some(what))
        .collect()
    }
}
