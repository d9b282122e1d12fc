//! A live model.

use std::sync::Arc;
use std::time::Instant;

use async_trait::async_trait;

use super::endpoint::Endpoint;
use super::failure::{Failure, Kind};
use super::request::{Message, Model, ModelError, Request};
use super::retry::{LONGEST_RETRY_AFTER, Next, Retries};
use super::settings::ModelSettings;
use super::throttle::Throttle;
use super::transport::Transport;
use super::warnings::{Topic, Warnings, sign_of_cut};
use super::wire::{Body, Wire};
use crate::error::{Error, Result};
use crate::net;
use crate::text;
use crate::trace::{Finish, Reply, Usage};

pub struct Gateway {
    /// As the user wrote it.
    name: String,
    endpoint: Arc<Endpoint>,
    wire: Wire,
    transport: Transport,
    throttle: Throttle,
    retries: Retries,
    warnings: Warnings,
}

impl Gateway {
    /// Checks the settings and reads the key. Sends nothing.
    pub fn open(model: &str, settings: &ModelSettings, concurrency: usize) -> Result<Self> {
        settings.check()?;
        let endpoint = Arc::new(Endpoint::resolve(model, settings)?);
        let gateway = Self {
            name: model.to_owned(),
            wire: Wire::new(&endpoint, settings),
            transport: Transport::open(&endpoint, settings.deadline()?)?,
            throttle: Throttle::new(concurrency, settings.spacing()?),
            retries: Retries::new(settings.retries, settings.first_retry_wait()?),
            warnings: Warnings::default(),
            endpoint,
        };
        gateway.warn_of(settings);
        Ok(gateway)
    }

    /// The host that is sent the key in this variable, if this gateway sends it.
    pub fn recipient_of(&self, variable: &str) -> Option<url::Origin> {
        (self.endpoint.key_variable.as_deref() == Some(variable)).then(|| self.endpoint.url.origin())
    }

    /// The warnings since the last call. Each kind comes once in a run.
    pub fn take_warnings(&self) -> Vec<String> {
        self.warnings.take()
    }

    fn warn(&self, topic: Topic, warning: impl FnOnce() -> String) {
        self.warnings.once(topic, || format!("{}: {}", self.name, warning()));
    }

    fn warn_of(&self, settings: &ModelSettings) {
        let endpoint = &self.endpoint;
        if endpoint.key_variable.is_some() && !net::is_encrypted(&endpoint.url) && !net::is_loopback(&endpoint.url) {
            self.warn(Topic::KeyInTheClear, || format!("the key goes to {} unencrypted", endpoint.shown));
        }
        if let Some(preset) = endpoint.bypassed() {
            self.warn(Topic::OtherHost, || format!("requests go to {}, not to {}", endpoint.shown, preset.base_url));
        }
        let thinks = settings.body.get("thinking").is_none_or(|thinking| thinking["type"] != "disabled");
        if endpoint.preset.is_some_and(|preset| preset.name == "deepseek") && thinks && settings.temperature.is_some() {
            self.warn(Topic::IdleTemperature, || {
                "DeepSeek ignores the temperature while it thinks, so expect trials to differ".to_owned()
            });
        }
    }

    async fn try_once(&self, body: &Body<'_>) -> Result<Reply, Failure> {
        let (sent_at, started) = (jiff::Timestamp::now(), Instant::now());
        let response = self.transport.send(body).await;
        let latency_ms = u64::try_from(started.elapsed().as_millis()).ok();
        let read = response.and_then(|mut response| {
            self.endpoint.secrets.hide_in_reply(&mut response);
            body.read_reply(response)
        });
        let reply = match read {
            // Another try would hide the model's failure. Like any failed request, it counts for no tokens.
            Err(Failure { kind: Kind::MalformedCall, .. }) => {
                let usage = Usage { input: Some(0), output: Some(0), ..Usage::default() };
                Reply { finish: Finish::MalformedCall, usage, ..Reply::default() }
            }
            read => read?,
        };
        Ok(Reply { sent_at_ms: Some(sent_at.as_millisecond()), latency_ms, ..reply })
    }

    fn check_for_cut(&self, request: Request<'_>, body: &Body<'_>, reply: &Reply) {
        if let Some(sign) = sign_of_cut(request.history, body.fixed_bytes(), self.wire.has_one_context(), reply) {
            self.warn(Topic::CutPrompt, || {
                format!(
                    "{sign}, so it may have cut the prompt or dropped the tools; check its context size \
                     (OLLAMA_CONTEXT_LENGTH for Ollama) and that the model's chat template has tools"
                )
            });
        }
    }

    /// One line that is safe to show and to store.
    fn describe(&self, failure: &Failure) -> String {
        let mut cause = failure.cause.clone();
        self.endpoint.secrets.hide_in_error(&mut cause);
        let cause = text::excerpt(&cause, 400);
        match failure.retry_after.filter(|wait| *wait > LONGEST_RETRY_AFTER) {
            Some(wait) => format!("{cause}; it asks for a wait of {} s", wait.as_secs()),
            None => cause,
        }
    }

    fn spoiled(&self, failure: &Failure, retries: usize) -> String {
        let tries = if retries > 0 { format!(", after {} tries", retries + 1) } else { String::new() };
        let cure = failure.cure.map(|cure| format!(" ({cure})")).unwrap_or_default();
        format!("{}{tries}{cure}", self.describe(failure))
    }

    /// `what` completes a sentence about the endpoint.
    fn fatal(&self, what: &str, failure: &Failure) -> Error {
        let cure = match (failure.kind, &self.endpoint.key_variable) {
            (Kind::BadKey, Some(variable)) => format!("check the key in {variable}"),
            (Kind::BadKey, None) => "no key was sent: name the variable that holds it with --api-key-env".to_owned(),
            (Kind::Throttled, _) => "wait for the provider's limit to lift, and set --rate-limit below it".to_owned(),
            (Kind::Refused, _) => {
                failure.cure.unwrap_or("check the model's name, the settings and the tools' schemas").to_owned()
            }
            _ => failure.cure.unwrap_or("check the server's log or the provider's status page").to_owned(),
        };
        Error::new(format!("{} at {} {what}: {}", self.name, self.endpoint.shown, self.describe(failure))).help(cure)
    }
}

#[async_trait]
impl Model for Gateway {
    async fn reply(&self, request: Request<'_>) -> Result<Reply, ModelError> {
        let body = self.wire.body(request);
        let mut tries = self.retries.begin(latest_prompt(request.history));
        let mut retried = Vec::new();
        loop {
            let slot = self.throttle.slot().await;
            let failure = match self.try_once(&body).await {
                Ok(reply) => {
                    slot.served();
                    tries.succeeded();
                    self.check_for_cut(request, &body, &reply);
                    return Ok(Reply { retried, ..reply });
                }
                Err(failure) => failure,
            };
            let crowded = Some(slot).filter(|_| failure.kind == Kind::Throttled).is_some_and(|slot| slot.throttled());
            if crowded {
                self.warn(Topic::Throttled, || {
                    "the provider is limiting requests (429), so fewer go out at once; \
                     --concurrency or --rate-limit avoids the waits"
                        .to_owned()
                });
            }
            match tries.failed(&failure, crowded) {
                Next::RetryIn(wait) => {
                    retried.push(self.describe(&failure));
                    tokio::time::sleep(wait).await;
                }
                Next::Spoil => return Err(ModelError::Spoiled(self.spoiled(&failure, retried.len()))),
                Next::Outage => return Err(ModelError::Outage(self.fatal("is not answering", &failure))),
                Next::Setup => return Err(ModelError::Setup(self.fatal("refused the request", &failure))),
                Next::RefusesAll => {
                    return Err(ModelError::Setup(self.fatal("refused each of the first prompts", &failure)));
                }
            }
        }
    }

    fn note_earlier_reply(&self) {
        self.retries.note_earlier_reply();
    }
}

fn latest_prompt(history: &[Message]) -> &str {
    let prompt = history.iter().rev().find_map(|message| match message {
        Message::User(text) => Some(text.as_str()),
        _ => None,
    });
    prompt.unwrap_or_default()
}
