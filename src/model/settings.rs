//! How to reach a model and what to ask of it, as the user wrote it.

use std::collections::BTreeMap;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use url::Url;

use crate::error::{Error, Result};

/// The API that requests are written for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Api {
    /// Chat Completions
    #[default]
    Chat,
    /// The Responses API, which OpenAI's models need for tools with reasoning
    Responses,
    /// Anthropic's Messages API, which Claude needs for prompt caching and thinking
    Messages,
}

/// The name of the output limit in a Chat Completions request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LimitField {
    MaxTokens,
    MaxCompletionTokens,
}

/// How to reach a model and what to ask of it. A parameter that is not set is not sent.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ModelSettings {
    /// The endpoint, without `/chat/completions`, `/responses` or `/messages`.
    pub base_url: Option<String>,
    /// The environment variable that holds the key.
    pub api_key_env: Option<String>,
    /// A header that takes the bare key, such as `api-key`, in place of `Authorization: Bearer`.
    pub api_key_header: Option<String>,
    /// Extra HTTP headers.
    pub headers: BTreeMap<String, String>,
    pub api: Option<Api>,
    /// Whether to ask for replies as streams.
    pub stream: Option<bool>,
    pub temperature: Option<f64>,
    /// The most tokens in one reply.
    pub max_tokens: Option<u32>,
    /// What the endpoint calls that limit.
    pub max_tokens_field: Option<LimitField>,
    /// Extra fields of every request.
    pub body: Map<String, Value>,
    /// Fields to leave out when the model's own messages are sent back to it.
    pub strip: Option<Vec<String>>,
    /// Seconds that one try of a request may take, to its last byte. 600 if not set.
    pub timeout: Option<f64>,
    /// How often a failed request is tried again. 5 if not set.
    pub retries: Option<u32>,
    /// Seconds before the first retry, doubled for each later one. 0.5 if not set.
    pub retry_wait: Option<f64>,
    /// The most requests in a minute.
    pub rate_limit: Option<f64>,
}

impl ModelSettings {
    /// These settings, with `fallback` for what they leave open.
    ///
    /// A key and headers belong to the endpoint that they were written beside, and do not follow a new one.
    #[must_use]
    pub fn or(self, fallback: &Self) -> Self {
        let origin = |url: &Option<String>| url.as_deref().and_then(|url| Url::parse(url).ok()).map(|url| url.origin());
        let moved = self.base_url.is_some() && origin(&self.base_url) != origin(&fallback.base_url);
        let credentials = if moved { &Self::default() } else { fallback };
        Self {
            base_url: self.base_url.or_else(|| fallback.base_url.clone()),
            api_key_env: self.api_key_env.or_else(|| credentials.api_key_env.clone()),
            api_key_header: self.api_key_header.or_else(|| credentials.api_key_header.clone()),
            headers: credentials.headers.clone().into_iter().chain(self.headers).collect(),
            api: self.api.or(fallback.api),
            stream: self.stream.or(fallback.stream),
            temperature: self.temperature.or(fallback.temperature),
            max_tokens: self.max_tokens.or(fallback.max_tokens),
            max_tokens_field: self.max_tokens_field.or(fallback.max_tokens_field),
            body: fallback.body.clone().into_iter().chain(self.body).collect(),
            strip: self.strip.or_else(|| fallback.strip.clone()),
            timeout: self.timeout.or(fallback.timeout),
            retries: self.retries.or(fallback.retries),
            retry_wait: self.retry_wait.or(fallback.retry_wait),
            rate_limit: self.rate_limit.or(fallback.rate_limit),
        }
    }

    /// What changes the thing measured, and so may be stored with a run: no key, header or URL.
    pub fn parameters(&self) -> Value {
        let set = [
            ("api", json!(self.api.filter(|api| *api != Api::default()))),
            ("temperature", json!(self.temperature)),
            ("max_tokens", json!(self.max_tokens)),
            ("body", json!(Some(&self.body).filter(|body| !body.is_empty()))),
            ("strip", json!(self.strip.as_ref().filter(|fields| !fields.is_empty()))),
        ];
        set.into_iter().filter(|(_, value)| !value.is_null()).collect()
    }

    pub(super) fn deadline(&self) -> Result<Duration> {
        match self.timeout.unwrap_or(600.0) {
            0.0 => Err(Error::new("`timeout` cannot be 0").help("give the seconds that a request may take")),
            timeout => seconds("timeout", timeout, timeout),
        }
    }

    pub(super) fn first_retry_wait(&self) -> Result<Duration> {
        let wait = self.retry_wait.unwrap_or(0.5);
        seconds("retry_wait", wait, wait)
    }

    /// The least time between the starts of two requests.
    pub(super) fn spacing(&self) -> Result<Option<Duration>> {
        self.rate_limit.map(|limit| seconds("rate_limit", limit, 60.0 / limit)).transpose()
    }

    /// Refuses what would make a request say one thing twice, or something else than it seems to.
    pub(super) fn check(&self) -> Result<()> {
        let reserved = self.body.keys().filter_map(|field| {
            let help = match field.as_str() {
                "model" | "stream" | "temperature" => format!("use the `{field}` setting"),
                "max_tokens" | "max_completion_tokens" | "max_output_tokens" => {
                    "use the `max_tokens` setting, and `max_tokens_field` to choose its name".to_owned()
                }
                "messages" | "input" | "instructions" | "tools" => "it comes from the suite".to_owned(),
                "system" if self.api == Some(Api::Messages) => "it comes from the suite".to_owned(),
                _ => return None,
            };
            Some(Error::new(format!("`body` cannot set `{field}`")).help(help))
        });
        let temperature = self.temperature.filter(|value| !(value.is_finite() && *value >= 0.0));
        let temperature =
            temperature.map(|value| Error::new(format!("`temperature` cannot be {value}")).help("give 0 or more"));
        let max_tokens = (self.max_tokens == Some(0))
            .then(|| Error::new("`max_tokens` cannot be 0").help("leave it out for no limit"));
        Error::all(reserved.chain(temperature).chain(max_tokens))
    }
}

fn seconds(setting: &str, written: f64, seconds: f64) -> Result<Duration> {
    const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);
    Duration::try_from_secs_f64(seconds)
        .map(|duration| duration.min(YEAR))
        .map_err(|_| Error::new(format!("`{setting}` cannot be {written}")).help("give a number above 0"))
}
