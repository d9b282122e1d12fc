//! The made-up desktops, and the jobs that their agents run.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::commands::Command;
use super::session::Session;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct World {
    pub desktops: Vec<Desktop>,
    jobs: Vec<Arc<Job>>,
    otherwise: Arc<Job>,
}

impl World {
    /// What an agent does when it is sent this text.
    pub fn job_for(&self, text: &str) -> Arc<Job> {
        let fits = |job: &&Arc<Job>| job.keywords.iter().any(|keyword| text.contains(keyword));
        Arc::clone(self.jobs.iter().find(fits).unwrap_or(&self.otherwise))
    }
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Desktop {
    pub id: String,
    pub name: String,
    pub host: String,
    pub port: u16,
    #[serde(default)]
    pub paired: bool,
    #[serde(skip)]
    pub state: DeviceState,
    pub invitation: Invitation,
    pub agents: Vec<Value>,
    pub workspaces: Vec<Value>,
    pub sessions: Vec<Session>,
    /// By `commandId`.
    #[serde(skip)]
    pub commands: IndexMap<String, Command>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum DeviceState {
    #[default]
    Connected,
    Connecting,
    Offline,
    Disabled,
    IdentityMismatch,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Invitation {
    pub id: String,
    pub secret: String,
    /// The six digits that both sides show.
    pub code: String,
    #[serde(skip)]
    pub spent: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Job {
    #[serde(default)]
    keywords: Vec<String>,
    pub card: Option<JobCard>,
    pub seconds: u64,
    #[serde(default)]
    pub fails: bool,
    preamble: Option<Preamble>,
    reply: String,
}

impl Job {
    pub fn reply(&self) -> String {
        self.preamble.as_ref().map(|preamble| preamble.line.repeat(preamble.times)).unwrap_or_default() + &self.reply
    }
}

/// What makes a reply long.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Preamble {
    line: String,
    times: usize,
}

/// The card that a job raises as it starts.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JobCard {
    pub summary: String,
    #[serde(default)]
    pub questions: Vec<String>,
    #[serde(default)]
    pub unstreamed: bool,
}
