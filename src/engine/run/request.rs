//! What the user asks of a run.

use std::path::PathBuf;

use crate::model::ModelSettings;
use crate::trace::Shard;

/// What is left unset comes from the settings, the suite or a default.
#[derive(Clone, Debug, Default)]
pub struct RunRequest {
    pub models: Vec<String>,
    pub provider: ModelSettings,
    pub variants: Vec<String>,
    pub cases: Vec<String>,
    pub trials: Option<u32>,
    pub max_steps: Option<u32>,
    pub shard: Option<Shard>,
    pub out: Option<PathBuf>,
    pub resume: bool,
    /// Each later side is compared with the first.
    pub compare: bool,
    pub baseline: Option<PathBuf>,
    /// Those of trials that fail or err are copied into the run's folder.
    pub keep_sandboxes: bool,
}
