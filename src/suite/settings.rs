//! `rehearsal.toml`: lasting settings. Flags go before them.

use std::num::{NonZeroU32, NonZeroUsize};

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::error::{Error, Place, Result};
use crate::input::slots::Values;
use crate::input::{Located, OneOrMany, Origin};
use crate::model::{ModelSettings, preset_settings};
use crate::tools::ToolsConfig;
use crate::trace::Usage;

const FILE: &str = "rehearsal.toml";

/// Lasting settings of a project.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The model or models to run without `--model`.
    pub model: OneOrMany<String>,
    /// The model that answers `judge` checks.
    pub judge: Option<String>,
    pub trials: Option<NonZeroU32>,
    pub concurrency: Option<NonZeroUsize>,
    /// How to reach every model.
    pub provider: ModelSettings,
    /// How to reach one model, over `provider`.
    pub models: IndexMap<String, ModelSettings>,
    /// By model, for a million tokens, in any one currency.
    pub prices: IndexMap<String, Prices>,
    pub suites: IndexMap<String, SuiteSettings>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SuiteSettings {
    /// Replaces the suite's toolset.
    tools: Option<ToolsConfig>,
    /// Slot values, over the suite's own.
    values: Values,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Prices {
    input: f64,
    /// For input that the provider's cache served. By default, the same as `input`.
    cached: Option<f64>,
    /// For input that was written to the cache. By default, the same as `input`.
    cache_write: Option<f64>,
    output: f64,
}

impl Prices {
    /// None where usage is unknown. Unknown cache hits are priced as misses.
    pub fn cost(&self, usage: Usage) -> Option<f64> {
        let (input, output) = (usage.input?, usage.output?);
        let cached = usage.cached.unwrap_or(0).min(input);
        let written = usage.cache_written.min(input - cached);
        Some(
            ((input - cached - written) as f64 * self.input
                + written as f64 * self.cache_write.unwrap_or(self.input)
                + cached as f64 * self.cached.unwrap_or(self.input)
                + output as f64 * self.output)
                / 1e6,
        )
    }
}

/// What replaces parts of a suite, so that it can run against the user's own plugin and data.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    /// With the file that it was written in.
    pub tools: Option<(Located<ToolsConfig>, Origin)>,
    pub snapshot: Option<Origin>,
    pub values: Values,
}

impl Settings {
    /// From the current folder. A missing file gives the defaults.
    pub fn load() -> Result<Self> {
        let origin = Origin::Disk(FILE.into());
        if !origin.is_file() {
            return Ok(Self::default());
        }
        let file = origin.read()?;
        toml::from_str(&file.text).map_err(|error| {
            let before = error.span().and_then(|span| file.text.get(..span.start)).unwrap_or_default();
            let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
            Error::from_serde(error.message())
                .at(&Place { line: before.matches('\n').count() + 1, column, file: file.clone() })
                .or_lookalike()
        })
    }

    pub fn overrides(&self, suite: &str) -> Overrides {
        let Some(settings) = self.suites.get(suite) else { return Overrides::default() };
        let tools = settings.tools.clone().map(|tools| (Located::nowhere(tools), Origin::Disk(FILE.into())));
        Overrides { tools, snapshot: None, values: settings.values.clone() }
    }

    /// What so many tokens would cost with no cache hit. None without prices.
    pub fn uncached_cost(&self, model: &str, input: u64, output: u64) -> Option<f64> {
        self.prices.get(model)?.cost(Usage { input: Some(input), output: Some(output), ..Usage::default() })
    }

    pub fn for_model(&self, model: &str, flags: ModelSettings) -> ModelSettings {
        flags.or(&self.models.get(model).cloned().unwrap_or_default().or(&self.provider)).or(&preset_settings(model))
    }
}
