//! The use cases, once each. The commands and the public API call them, and every verdict and status is decided here.

pub mod check;
mod compare;
mod history;
pub mod labels;
mod matchup;
mod replay;
mod report;
mod run;
mod score;
mod scoring;
mod status;
mod stored;
mod transcripts;

use std::sync::Arc;

pub use history::HistoryRequest;
pub use report::{Replayed, Report, ScoredRun};
pub use run::{Forecast, Line, Played, RunRequest, Shortfall};
pub use score::Sources;
pub use status::Status;
pub use stored::BUNDLED;
pub use transcripts::Transcripts;

use crate::error::Result;
use crate::input::Origin;
use crate::judge::Judge;
use crate::model::ModelSettings;
use crate::run::{HostedSuite, Progress};
use crate::score::Rubric;
use crate::suite::{self, Overrides, Settings, Suite};

/// What every use case works under. The user's own choices go before `settings`.
pub struct Engine {
    pub settings: Settings,
    pub overrides: Overrides,
    pub judge: JudgeChoice,
    pub progress: Box<dyn Progress + Send>,
}

#[derive(Clone, Debug, Default)]
pub struct JudgeChoice {
    pub name: Option<String>,
    pub provider: ModelSettings,
}

impl Engine {
    pub fn new(settings: Settings, progress: Box<dyn Progress + Send>) -> Self {
        Self { settings, overrides: Overrides::default(), judge: JudgeChoice::default(), progress }
    }

    pub fn load_suite(&self, prompts: Origin) -> Result<Suite> {
        let (mut overrides, chosen) = (self.settings.overrides(&prompts.stem()), self.overrides.clone());
        overrides.values.extend(chosen.values);
        overrides.snapshot = chosen.snapshot;
        overrides.tools = chosen.tools.or(overrides.tools);
        Suite::load(prompts, &overrides)
    }

    fn judge_name(&self) -> Option<&str> {
        self.judge.name.as_deref().or(self.settings.judge.as_deref())
    }

    /// None if no judge is named.
    fn open_judge(&self) -> Result<Option<Judge>> {
        let open = |name| Judge::open(name, &self.settings.for_model(name, self.judge.provider.clone()));
        self.judge_name().map(open).transpose()
    }

    fn warn(&self, text: &str) {
        self.progress.note(&format!("warning: {text}"));
    }
}

pub fn rubric_beside(prompts: &Origin) -> Result<Arc<Rubric>> {
    Rubric::load(&suite::rubric_beside(prompts)?).map(Arc::new)
}

/// By its file or its name, if one is given.
pub fn named_rubric(name: Option<&str>) -> Result<Option<Arc<Rubric>>> {
    name.map(|name| Rubric::load(&suite::find_rubric(name)?).map(Arc::new)).transpose()
}

/// Opens the suite's tools, and refuses a rubric that does not fit them.
async fn host(suite: Suite, rubric: &Rubric) -> Result<HostedSuite> {
    let hosted = HostedSuite::open(suite).await?;
    rubric.lint(&hosted.suite, &hosted.tool_names()).map(|()| hosted)
}
