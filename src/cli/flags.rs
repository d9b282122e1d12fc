//! Flags that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::engine::{Engine, JudgeChoice};
use crate::error::Result;
use crate::input::{Origin, parse_yaml};
use crate::model::{Api, ModelSettings};
use crate::run::Budget;
use crate::suite::{Overrides, Settings};

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Provider")]
pub struct ProviderFlags {
    /// An OpenAI-compatible endpoint, such as http://127.0.0.1:8080/v1
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// The environment variable that holds the key
    #[arg(long, value_name = "VAR")]
    api_key_env: Option<String>,
    /// Which API to speak [default: messages for anthropic:NAME, else chat]
    #[arg(long, value_enum)]
    api: Option<Api>,
    /// Stream the replies
    #[arg(long)]
    stream: bool,
    /// Sent only if given
    #[arg(long, value_name = "T")]
    temperature: Option<f64>,
    /// A limit on the output tokens of each reply, sent only if given
    #[arg(long, value_name = "N")]
    max_tokens: Option<u32>,
    #[command(flatten)]
    pub pace: PaceFlags,
}

/// These hold for the judge too.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct PaceFlags {
    /// The deadline of one request
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<f64>,
    /// How often to try a failed request again
    #[arg(long, value_name = "N")]
    retries: Option<u32>,
    /// The most requests a minute
    #[arg(long, value_name = "N")]
    rate_limit: Option<f64>,
}

impl PaceFlags {
    fn settings(&self) -> ModelSettings {
        ModelSettings {
            timeout: self.timeout,
            retries: self.retries,
            rate_limit: self.rate_limit,
            ..Default::default()
        }
    }
}

impl ProviderFlags {
    pub fn settings(&self) -> ModelSettings {
        let Self { base_url, api_key_env, api, stream, temperature, max_tokens, pace } = self.clone();
        ModelSettings {
            base_url,
            api_key_env,
            api,
            stream: stream.then_some(true),
            temperature,
            max_tokens,
            ..pace.settings()
        }
    }
}

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Your own plugin")]
pub struct SuiteFlags {
    /// Replace the suite's toolset: a YAML file, or YAML such as 'dsh: { plugin: . }'
    #[arg(long, value_name = "TOOLS")]
    tools: Option<String>,
    /// Give the model the system prompt and schemas that `rehearsal tools --save` wrote
    #[arg(long, value_name = "FILE")]
    snapshot: Option<PathBuf>,
    /// Fill a <slot> of the prompts with your own value (repeatable)
    #[arg(long = "value", value_name = "SLOT=TEXT", value_parser = slot_value)]
    values: Vec<(String, String)>,
}

fn slot_value(text: &str) -> Result<(String, String), &'static str> {
    let (slot, value) = text.split_once('=').ok_or("write it as SLOT=TEXT")?;
    Ok((slot.trim_start_matches('<').trim_end_matches('>').to_owned(), value.to_owned()))
}

impl SuiteFlags {
    pub fn engine(&self, settings: Settings) -> Result<Engine> {
        let mut overrides = Overrides::default();
        overrides.values.extend(self.values.iter().cloned());
        overrides.snapshot = self.snapshot.clone().map(Origin::Disk);
        if let Some(tools) = &self.tools {
            let (file, origin) = crate::tools::read_given(tools)?;
            overrides.tools = Some((parse_yaml(&file)?, origin));
        }
        Ok(Engine { overrides, ..super::engine(settings) })
    }
}

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Judge")]
pub struct JudgeFlags {
    /// The model that rules on `faithful` and `judge` checks. Without one, meaning is not judged
    #[arg(long, value_name = "MODEL")]
    judge: Option<String>,
    /// The judge's endpoint, if its name has no provider
    #[arg(long, value_name = "URL")]
    judge_base_url: Option<String>,
    /// The environment variable that holds the judge's key
    #[arg(long, value_name = "VAR")]
    judge_api_key_env: Option<String>,
    /// Which API the judge speaks [default: messages for anthropic:NAME, else chat]
    #[arg(long, value_enum, value_name = "API")]
    judge_api: Option<Api>,
}

/// For a command that calls no model but the judge.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct JudgingFlags {
    #[command(flatten)]
    judge: JudgeFlags,
    /// The most requests in flight [default: 8]
    #[arg(long, value_name = "N")]
    concurrency: Option<NonZeroUsize>,
    /// Stop asking once this many tokens are spent. The rulings so far are kept
    #[arg(long, value_name = "N")]
    budget_tokens: Option<u64>,
    /// Stop asking once this much is spent at the prices in rehearsal.toml
    #[arg(long, value_name = "AMOUNT")]
    budget_cost: Option<f64>,
    #[command(flatten)]
    pace: PaceFlags,
}

impl JudgeFlags {
    pub fn choice(&self, pace: &PaceFlags) -> JudgeChoice {
        let Self { judge: name, judge_base_url: base_url, judge_api_key_env: api_key_env, judge_api: api } =
            self.clone();
        JudgeChoice { name, provider: ModelSettings { base_url, api_key_env, api, ..pace.settings() } }
    }
}

impl JudgingFlags {
    pub fn apply(&self, engine: Engine) -> Engine {
        let budget = Budget { tokens: self.budget_tokens, cost: self.budget_cost, ..Budget::default() };
        Engine { judge: self.judge.choice(&self.pace), concurrency: self.concurrency, budget, ..engine }
    }
}
