//! The use cases, once each. The commands and the public API call them, and every verdict and status is decided here.

mod case_summary;
pub mod check;
mod compare;
mod headline;
mod history;
mod judge_drift;
mod judging;
pub mod labels;
mod matchup;
mod offer;
mod replay;
mod report;
mod run;
mod score;
mod scoring;
mod spending;
pub mod start;
mod status;
mod stored;
mod transcripts;
mod trust;

use std::num::NonZeroUsize;
use std::sync::Arc;

pub use case_summary::{CaseSummary, CaseVerdict, Trouble};
pub use headline::Headline;
pub use history::HistoryRequest;
pub use judging::JudgeUse;
pub use offer::Offer;
pub use report::{Replayed, Report, ScoredRun};
pub use run::{Forecast, Played, RunRequest};
pub use score::Sources;
pub use spending::Spending;
pub use status::Status;
pub use stored::BUNDLED;
pub use transcripts::Transcripts;
pub use trust::{JudgeTrust, Measured};

use crate::error::{Error, Result};
use crate::input::Origin;
use crate::model::ModelSettings;
use crate::run::{Budget, HostedSuite, Meter, Plan, Progress};
use crate::score::Rubric;
use crate::suite::{self, Overrides, Settings, Suite};

/// What every use case works under. The user's own choices go before `settings`.
pub struct Engine {
    pub settings: Settings,
    pub overrides: Overrides,
    pub judge: JudgeChoice,
    pub concurrency: Option<NonZeroUsize>,
    pub budget: Budget,
    pub progress: Box<dyn Progress + Send>,
}

#[derive(Clone, Debug, Default)]
pub struct JudgeChoice {
    pub name: Option<String>,
    pub provider: ModelSettings,
}

impl Engine {
    pub fn new(settings: Settings, progress: Box<dyn Progress + Send>) -> Self {
        let (overrides, judge, concurrency, budget) = Default::default();
        Self { settings, overrides, judge, concurrency, budget, progress }
    }

    pub fn load_suite(&self, prompts: Origin) -> Result<Suite> {
        let (mut overrides, chosen) = (self.settings.overrides(&prompts.stem()), self.overrides.clone());
        overrides.values.extend(chosen.values);
        overrides.snapshot = chosen.snapshot;
        overrides.tools = chosen.tools.or(overrides.tools);
        Suite::load(prompts, &overrides)
    }

    fn concurrency(&self) -> usize {
        self.concurrency.or(self.settings.concurrency).map_or(Plan::USUAL_CONCURRENCY, usize::from)
    }

    /// Counts what one command spends, on models and the judge together.
    fn meter(&self) -> Arc<Meter> {
        Arc::new(Meter::new(Budget { prices: self.settings.prices.clone(), ..self.budget.clone() }))
    }

    /// Refuses a budget of money that could not be kept.
    fn require_prices(&self, model: &str) -> Result<()> {
        if self.budget.cost.is_none() || self.settings.prices.contains_key(model) {
            return Ok(());
        }
        Err(Error::new(format!("`--budget-cost` needs the prices of `{model}`"))
            .help(format!("set `input` and `output` under [prices.\"{model}\"] in rehearsal.toml")))
    }

    /// Tells of the parts of a suite that can have no effect.
    fn warn_of_idle(&self, hosted: &HostedSuite, rubric: &Rubric) {
        let unknown = [hosted.unknown_arguments(), rubric.unknown_arguments(&hosted.catalogue)];
        rubric.warnings.iter().chain(unknown.iter().flatten()).for_each(|warning| self.warn(&warning.summary()));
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
