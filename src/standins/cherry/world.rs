//! The made-up desktops.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::job::Job;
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
        Arc::clone(self.jobs.iter().find(|job| job.is_asked_for(text)).unwrap_or(&self.otherwise))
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

/// A command that a desktop has admitted.
#[derive(Clone)]
pub struct Command {
    /// What has to be the same when its id is used again.
    pub body: Value,
    pub receipt: Value,
}
