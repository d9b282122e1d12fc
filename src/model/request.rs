//! What a host asks of a model, whichever back end answers.

use async_trait::async_trait;
use serde_json::{Map, Value};

use crate::error::Error;
use crate::trace::{Context, Reply};

#[derive(Clone, Debug)]
pub enum Message {
    User(String),
    Assistant(Box<Reply>),
    Tool { call_id: String, text: String },
}

#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    pub context: &'a Context,
    pub history: &'a [Message],
    /// The case's own output limit. Where the user set one too, the smaller holds.
    pub max_tokens: Option<u32>,
    /// The same request as a host wrote it for the Messages API. DeepSeek gets this one, untranslated.
    pub messages_body: Option<&'a Map<String, Value>>,
}

impl<'a> Request<'a> {
    /// The messages after the model's last one.
    pub fn since_reply(self) -> &'a [Message] {
        self.history.rsplit(|message| matches!(message, Message::Assistant(_))).next().unwrap_or_default()
    }
}

#[derive(Debug)]
pub enum ModelError {
    /// This request failed for good. Its trial is an `error`, and the run goes on.
    Spoiled(String),
    /// The endpoint is down. The run stops, with no verdict.
    Outage(Error),
    /// The set-up is wrong, as with a refused key or an empty account. The run stops.
    Setup(Error),
    /// A recording or a reference has no reply to give.
    Exhausted(String),
    /// The run is stopping, so the request was not sent.
    Withheld,
}

#[async_trait]
pub trait Model: Send + Sync {
    /// A reply that was cut or filtered is still `Ok`: it was paid for, and its `finish` says what happened.
    async fn reply(&self, request: Request<'_>) -> Result<Reply, ModelError>;

    /// Hears that the run is a resumed one, in which this model has replied already.
    fn note_earlier_reply(&self) {}
}
