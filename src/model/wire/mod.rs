//! The shapes of requests and responses in each API.

mod chat;
mod chat_stream;
mod messages;
mod messages_stream;
mod passed_through;
mod received;
mod responses;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value, json};

use super::endpoint::Endpoint;
use super::failure::Failure;
use super::request::Request;
use super::settings::{Api, LimitField, ModelSettings};
use crate::error::{Error, Result};
use crate::trace::{Context, Reply};

/// Refuses a name that some provider would answer 400 to.
pub fn check_tool_name(name: &str) -> Result<()> {
    const LONGEST: usize = 64;
    let fault = match name.chars().find(|&c| !(c.is_ascii_alphanumeric() || c == '_' || c == '-')) {
        Some(c) => format!("holds `{c}`"),
        None if name.is_empty() => "is empty".to_owned(),
        None if name.len() > LONGEST => format!("has {} characters", name.len()),
        None => return Ok(()),
    };
    Err(Error::new(format!("the tool name `{name}` {fault}"))
        .help(format!("providers take 1 to {LONGEST} ASCII letters, digits, `_` and `-`")))
}

/// What all requests to one model have in common.
pub struct Wire {
    api: Api,
    /// Whether a request that a host wrote for DeepSeek goes out as it is. Other providers would refuse it.
    passes_through: bool,
    model: String,
    streams: bool,
    parameters: Map<String, Value>,
    limit_field: &'static str,
    max_tokens: Option<u32>,
    strip: Vec<String>,
    /// By context. Tools are most of a request, so they are written out once.
    tools: Mutex<HashMap<String, Option<Arc<RawValue>>>>,
}

impl Wire {
    pub fn new(endpoint: &Endpoint, settings: &ModelSettings) -> Self {
        let api = settings.api.unwrap_or_default();
        let mut parameters = Map::new();
        if let Some(temperature) = settings.temperature {
            parameters.insert("temperature".to_owned(), json!(temperature));
        }
        parameters.extend(settings.body.clone());
        let limit_field = match (api, settings.max_tokens_field.or(endpoint.preset.map(|preset| preset.limit_field))) {
            (Api::Responses, _) => "max_output_tokens",
            (Api::Chat, Some(LimitField::MaxCompletionTokens)) => "max_completion_tokens",
            (Api::Chat | Api::Messages, _) => "max_tokens",
        };
        Self {
            api,
            passes_through: settings.api.is_none() && endpoint.preset.is_none_or(|preset| preset.name == "deepseek"),
            model: endpoint.model.clone(),
            streams: settings.stream.unwrap_or(false),
            parameters,
            limit_field,
            max_tokens: settings.max_tokens,
            strip: settings.strip.clone().unwrap_or_default(),
            tools: Mutex::default(),
        }
    }

    pub fn body<'a>(&'a self, request: Request<'a>) -> Body<'a> {
        let request = Request { messages_body: request.messages_body.filter(|_| self.passes_through), ..request };
        Body { wire: self, request, tools: self.tools_of(request.context) }
    }

    /// Whether every request so far had the same system prompt and tools.
    pub fn has_one_context(&self) -> bool {
        self.written_tools().len() == 1
    }

    fn caching(&self) -> messages::Caching {
        messages::Caching::beside(&self.parameters)
    }

    fn written_tools(&self) -> MutexGuard<'_, HashMap<String, Option<Arc<RawValue>>>> {
        self.tools.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn tools_of(&self, context: &Context) -> Option<Arc<RawValue>> {
        // A plugin may write a new system prompt for every request.
        const MOST_KEPT: usize = 256;
        let mut written = self.written_tools();
        if let Some(tools) = written.get(&context.id) {
            return tools.clone();
        }
        let specs = context.tools.iter().map(Arc::as_ref);
        let tools: Vec<Value> = match self.api {
            Api::Chat => specs.map(chat::tool).collect(),
            Api::Responses => specs.map(responses::tool).collect(),
            Api::Messages => messages::tools(specs, self.caching()),
        };
        let tools = to_raw_value(&tools).ok().filter(|_| !tools.is_empty()).map(Arc::from);
        if written.len() < MOST_KEPT {
            written.insert(context.id.clone(), tools.clone());
        }
        tools
    }
}

/// One request, which serialises straight from the conversation that it borrows.
pub struct Body<'a> {
    wire: &'a Wire,
    request: Request<'a>,
    tools: Option<Arc<RawValue>>,
}

impl Body<'_> {
    pub fn api(&self) -> Api {
        if self.request.messages_body.is_some() { Api::Messages } else { self.wire.api }
    }

    pub fn streams(&self) -> bool {
        self.request.messages_body.map_or(self.wire.streams, |body| body.get("stream") == Some(&Value::Bool(true)))
    }

    fn max_tokens(&self) -> Option<u32> {
        self.wire.max_tokens.into_iter().chain(self.request.max_tokens).min()
    }

    /// The host's own request, with the user's model and parameters over it.
    fn passed_through(&self, written: &Map<String, Value>) -> Map<String, Value> {
        let mut body = passed_through::body(written, self.request.context, &self.wire.model);
        body.insert("model".to_owned(), self.wire.model.as_str().into());
        body.extend(self.wire.parameters.clone());
        body.extend(self.max_tokens().map(|limit| ("max_tokens".to_owned(), limit.into())));
        body
    }

    /// The size of the system prompt and the tools.
    pub fn fixed_bytes(&self) -> usize {
        self.request.context.system.as_ref().map_or(0, String::len)
            + self.tools.as_ref().map_or(0, |tools| tools.get().len())
    }

    pub fn read_reply(&self, response: Value) -> Result<Reply, Failure> {
        Failure::check(&response)?;
        match self.api() {
            Api::Messages => messages::read(response, self.request.history, &self.wire.strip),
            Api::Chat => chat::read(response, self.request.history, &self.wire.strip),
            Api::Responses => responses::read(response, self.request.history, &self.wire.strip),
        }
    }
}

impl Serialize for Body<'_> {
    /// The conversation goes last, so that each request starts with the bytes of the one before.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { wire, request, tools } = self;
        if let Some(written) = request.messages_body {
            return self.passed_through(written).serialize(serializer);
        }
        let mut body = serializer.serialize_map(None)?;
        body.serialize_entry("model", &wire.model)?;
        if wire.streams {
            body.serialize_entry("stream", &true)?;
            if wire.api == Api::Chat && !wire.parameters.contains_key("stream_options") {
                body.serialize_entry("stream_options", &json!({ "include_usage": true }))?;
            }
        }
        wire.parameters.iter().try_for_each(|(field, value)| body.serialize_entry(field, value))?;
        if let Some(limit) = self.max_tokens().or((wire.api == Api::Messages).then_some(messages::USUAL_MAX_TOKENS)) {
            body.serialize_entry(wire.limit_field, &limit)?;
        }
        if let Some(tools) = tools {
            body.serialize_entry("tools", tools)?;
        }
        let system = request.context.system.as_deref().filter(|system| !system.is_empty());
        match wire.api {
            Api::Chat => body.serialize_entry("messages", &chat::messages(system, request.history))?,
            Api::Responses => {
                if let Some(system) = system {
                    body.serialize_entry("instructions", system)?;
                }
                body.serialize_entry("input", &responses::input(request.history))?;
            }
            Api::Messages => {
                if let Some(system) = system {
                    body.serialize_entry("system", &messages::system(system, wire.caching()))?;
                }
                body.serialize_entry("messages", &messages::messages(*request, wire.caching()))?;
            }
        }
        body.end()
    }
}

/// Puts the events of a stream together into the response that the same request gets without streaming.
pub enum Assembler {
    Chat(Box<chat_stream::Chunks>),
    Responses(responses::Events),
    Messages(messages_stream::Events),
}

impl Assembler {
    pub fn new(api: Api) -> Self {
        match api {
            Api::Chat => Self::Chat(Box::default()),
            Api::Messages => Self::Messages(messages_stream::Events::default()),
            Api::Responses => Self::Responses(responses::Events::default()),
        }
    }

    pub fn take(&mut self, event: Value) -> Result<(), Failure> {
        Failure::check(&event)?;
        match self {
            Self::Chat(chunks) => chunks.take(event)?,
            Self::Responses(events) => events.take(event),
            Self::Messages(events) => events.take(event),
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Value, Failure> {
        let response = match self {
            Self::Chat(chunks) => chunks.finish(),
            Self::Responses(events) => events.finish(),
            Self::Messages(events) => events.finish(),
        };
        response.ok_or_else(|| Failure::passing("the stream ended before the reply did"))
    }
}
