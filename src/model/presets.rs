//! The providers that `provider:name` can name.

use itertools::Itertools;
use url::Url;

use super::settings::{Api, LimitField, ModelSettings};
use crate::error::Error;

#[derive(Debug)]
pub struct Preset {
    pub name: &'static str,
    pub base_url: &'static str,
    pub key_variable: Option<&'static str>,
    pub api: Api,
    pub limit_field: LimitField,
}

pub const PRESETS: [Preset; 9] = [
    Preset::new("deepseek", "https://api.deepseek.com", Some("DEEPSEEK_API_KEY")),
    Preset {
        limit_field: LimitField::MaxCompletionTokens,
        ..Preset::new("openai", "https://api.openai.com/v1", Some("OPENAI_API_KEY"))
    },
    Preset {
        api: Api::Messages,
        ..Preset::new("anthropic", "https://api.anthropic.com/v1", Some("ANTHROPIC_API_KEY"))
    },
    Preset::new("openrouter", "https://openrouter.ai/api/v1", Some("OPENROUTER_API_KEY")),
    Preset::new("gemini", "https://generativelanguage.googleapis.com/v1beta/openai", Some("GEMINI_API_KEY")),
    Preset::new("dashscope", "https://dashscope.aliyuncs.com/compatible-mode/v1", Some("DASHSCOPE_API_KEY")),
    Preset::new("moonshot", "https://api.moonshot.cn/v1", Some("MOONSHOT_API_KEY")),
    Preset::new("zhipu", "https://open.bigmodel.cn/api/paas/v4", Some("ZHIPUAI_API_KEY")),
    Preset::new("ollama", "http://localhost:11434/v1", None),
];

impl Preset {
    const fn new(name: &'static str, base_url: &'static str, key_variable: Option<&'static str>) -> Self {
        Self { name, base_url, key_variable, api: Api::Chat, limit_field: LimitField::MaxTokens }
    }

    /// Splits `provider:name`. What stands before a colon may also be part of a bare name, as in `qwen3:8b`.
    pub fn split(model: &str) -> (Option<&'static Self>, &str) {
        let named = model
            .split_once(':')
            .and_then(|(provider, name)| Some((PRESETS.iter().find(|preset| preset.name == provider)?, name)));
        named.map_or((None, model), |(preset, name)| (Some(preset), name))
    }

    /// The provider whose own scheme, host and port these are.
    pub fn serving(url: &Url) -> Option<&'static Self> {
        PRESETS.iter().find(|preset| Url::parse(preset.base_url).is_ok_and(|own| own.origin() == url.origin()))
    }
}

/// What `provider:name` sets, where the user does not.
pub fn preset_settings(model: &str) -> ModelSettings {
    // The usual API stays unset, since only then does a host's own Messages request pass through.
    let api = Preset::split(model).0.map(|preset| preset.api).filter(|api| *api != Api::default());
    ModelSettings { api, ..ModelSettings::default() }
}

/// Says how to get a model.
pub fn no_model_configured() -> Error {
    let presets = PRESETS.iter().map(|preset| {
        let needs = preset.key_variable.map_or("no key".to_owned(), |variable| format!("the key in {variable}"));
        format!("  {:<29}with {needs}", format!("--model {}:NAME", preset.name))
    });
    Error::new("no model is configured").help(format!(
        "name one, here or in rehearsal.toml:\n{}\n  {:<29}any OpenAI-compatible server; add --api-key-env VAR for a key\n\
         without a key, `scripts/local-model` starts a small real model, and `rehearsal replay` needs none",
        presets.format("\n"),
        "--model NAME --base-url URL",
    ))
}

#[test]
fn a_preset_sets_only_an_unusual_api() {
    assert_eq!(["deepseek:m", "anthropic:m"].map(|model| preset_settings(model).api), [None, Some(Api::Messages)]);
}
