//! Where a model's requests go, and with which key.

use std::env::{self, VarError};

use http::header::{AUTHORIZATION, HeaderMap, HeaderName, HeaderValue};
use secrecy::{ExposeSecret, SecretString};
use url::Url;

use super::presets::{PRESETS, Preset};
use super::secrets::Secrets;
use super::settings::ModelSettings;
use crate::error::{Error, Result};
use crate::{net, text};

#[derive(Debug)]
pub struct Endpoint {
    /// The model's name as the provider knows it.
    pub model: String,
    pub preset: Option<&'static Preset>,
    pub key_variable: Option<String>,
    pub secrets: Secrets,
    /// The base URL as messages show it: without a password or a query.
    pub shown: String,
    pub url: Url,
    /// `url` up to the end of its path, without a final slash.
    base: String,
    key: SecretString,
    headers: HeaderMap,
}

impl Endpoint {
    pub fn resolve(model: &str, settings: &ModelSettings) -> Result<Self> {
        let (named, name) = Preset::split(model);
        if name.trim().is_empty() {
            return Err(Error::new(format!("`{model}` names no model"))
                .help("write `provider:name`, as in `deepseek:deepseek-flash`"));
        }
        let base_url = settings.base_url.as_deref().or(named.map(|preset| preset.base_url));
        let url = parse_base_url(base_url.ok_or_else(|| no_endpoint(model))?)?;

        // The host decides which key is sent, never the model's prefix.
        let host = Preset::serving(&url);
        let usual = host
            .and_then(|preset| preset.key_variable)
            .filter(|variable| !has_key_in_headers(settings) || env::var_os(variable).is_some());
        let key_variable = settings.api_key_env.as_deref().or(usual);
        let key = key_variable.map(read_key).transpose()?;

        let path = url.path().trim_end_matches('/');
        let path = ["/chat/completions", "/responses", "/messages"]
            .iter()
            .find_map(|end| path.strip_suffix(end))
            .unwrap_or(path);
        Ok(Self {
            model: name.to_owned(),
            preset: named.or(host),
            key_variable: key_variable.map(str::to_owned),
            secrets: secrets(&url, key.as_ref(), settings),
            shown: format!("{}{path}", url.origin().ascii_serialization()),
            base: format!("{}{path}", &url[..url::Position::BeforePath]),
            headers: headers(key.as_ref(), settings)?,
            key: key.unwrap_or_default(),
            url,
        })
    }

    /// Where Anthropic-style Messages go, below the base URL.
    pub fn messages_path(&self) -> &'static str {
        match Preset::serving(&self.url) {
            Some(preset) if self.base == preset.base_url && preset.name == "deepseek" => "/anthropic/v1/messages",
            _ if self.base.ends_with("/v1") => "/messages",
            _ => "/v1/messages",
        }
    }

    pub fn messages_headers(&self) -> HeaderMap {
        let key = HeaderValue::try_from(self.key.expose_secret()).ok().filter(|key| !key.is_empty());
        let version = ("anthropic-version", HeaderValue::from_static("2023-06-01"));
        let headers = key.map(|key| ("x-api-key", key)).into_iter().chain([version]);
        let unset = headers.filter(|(name, _)| !self.headers.contains_key(*name));
        unset.map(|(name, value)| (HeaderName::from_static(name), value)).collect()
    }

    /// The hosted provider that the model's name promises, if the base URL leads elsewhere.
    pub fn bypassed(&self) -> Option<&'static Preset> {
        let serving = Preset::serving(&self.url).map(|preset| preset.name);
        self.preset.filter(|named| named.key_variable.is_some() && serving != Some(named.name))
    }
}

/// The crate's own configuration would send whatever `OPENAI_*` variables hold to any host.
impl async_openai::config::Config for Endpoint {
    fn headers(&self) -> HeaderMap {
        self.headers.clone()
    }

    fn url(&self, path: &str) -> String {
        [&self.base, path, &self.url[url::Position::AfterPath..url::Position::AfterQuery]].concat()
    }

    fn query(&self) -> Vec<(&str, &str)> {
        Vec::new()
    }

    fn api_base(&self) -> &str {
        &self.base
    }

    fn api_key(&self) -> &SecretString {
        &self.key
    }
}

fn no_endpoint(model: &str) -> Error {
    let providers = PRESETS.iter().map(|preset| preset.name);
    match model.split_once(':') {
        Some((provider, _)) => Error::new(format!("unknown provider `{provider}`"))
            .help(format!("{}\nfor any other server, add --base-url URL", text::suggest(provider, providers))),
        None => Error::new(format!("nothing says where `{model}` is served")).help(format!(
            "add --base-url URL, or write PROVIDER:{model} with one of {}",
            providers.collect::<Vec<_>>().join(", ")
        )),
    }
}

/// The errors do not quote the URL, which may hold a password.
fn parse_base_url(written: &str) -> Result<Url> {
    let cause = match Url::parse(written) {
        Ok(url) if matches!(url.scheme(), "http" | "https") => return Ok(url),
        Ok(_) | Err(url::ParseError::RelativeUrlWithoutBase) => "it must start with http:// or https://".to_owned(),
        Err(cause) => cause.to_string(),
    };
    Err(Error::new(format!("the base URL is not valid: {cause}")).help("write it like http://127.0.0.1:8080/v1"))
}

fn has_key_in_headers(settings: &ModelSettings) -> bool {
    settings.headers.keys().any(|name| ["authorization", "x-api-key"].contains(&&*name.to_ascii_lowercase()))
}

fn read_key(variable: &str) -> Result<SecretString> {
    let misplaced_key = || {
        Error::new("--api-key-env takes the name of an environment variable that is set, not the key itself")
            .help("`export MY_KEY=…`, then pass --api-key-env MY_KEY")
    };
    if variable.is_empty() || !variable.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        return Err(misplaced_key());
    }
    let may_be_a_key = variable.len() >= 20 && variable.contains(|c: char| c.is_ascii_lowercase());
    let fault = match env::var(variable).as_deref().map(str::trim) {
        Ok("") => "is empty",
        Ok(key) if key.chars().all(|c| c == ' ' || c.is_ascii_graphic()) => return Ok(key.into()),
        Ok(_) | Err(VarError::NotUnicode(_)) => "holds a character that no key has",
        Err(VarError::NotPresent) if may_be_a_key => return Err(misplaced_key()),
        Err(VarError::NotPresent) => "is not set",
    };
    Err(Error::new(format!("the key variable {variable} {fault}"))
        .help(format!("`export {variable}=…` with your key, or name another variable with --api-key-env")))
}

fn headers(key: Option<&SecretString>, settings: &ModelSettings) -> Result<HeaderMap> {
    let key = key.map(|key| match &settings.api_key_header {
        Some(name) => (name.clone(), key.expose_secret().to_owned()),
        None => (AUTHORIZATION.to_string(), format!("Bearer {}", key.expose_secret())),
    });
    let mut headers = HeaderMap::new();
    for (name, value) in settings.headers.clone().into_iter().chain(key) {
        let (name, value) = net::header(&name, &value)?;
        headers.insert(name, value);
    }
    Ok(headers)
}

fn secrets(url: &Url, key: Option<&SecretString>, settings: &ModelSettings) -> Secrets {
    let mut secrets = Secrets::default();
    key.map(ExposeSecret::expose_secret).into_iter().chain(url.password()).for_each(|secret| secrets.add(secret));
    url.query_pairs().for_each(|(name, value)| secrets.add_if_credential(&name, &value));
    settings.headers.iter().for_each(|(name, value)| secrets.add_if_credential(name, value));
    secrets
}
