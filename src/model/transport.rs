//! One try of one request: async-openai over a service of ours, which sees status, headers and bytes first.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use async_openai::config::Config;
use async_openai::error::OpenAIError;
use async_openai::middleware::HttpRequestFactory;
use async_openai::traits::RequestOptionsBuilder;
use async_openai::{Chat, Client};
use bytes::Bytes;
use futures::{StreamExt, stream};
use serde_json::Value;

use super::endpoint::Endpoint;
use super::failure::{Failure, Kind, without_tags};
use super::settings::Api;
use super::wire::{Assembler, Body};
use crate::error::{Error, Result};
use crate::input::limits;
use crate::net;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

type ApiClient = Client<Arc<dyn Config>>;

pub struct Transport {
    endpoint: Arc<Endpoint>,
    for_whole: ApiClient,
    for_streams: ApiClient,
    deadline: Duration,
}

impl Transport {
    pub fn open(endpoint: &Arc<Endpoint>, deadline: Duration) -> Result<Self> {
        let http = http_client(endpoint)?;
        let client = |streams: bool| {
            let http = http.clone();
            let client = Client::build(http.clone(), Arc::clone(endpoint) as Arc<dyn Config>);
            client.with_http_service(tower::service_fn(move |request: HttpRequestFactory| {
                let http = http.clone();
                async move {
                    let response = exchange(&http, request.build().await?, streams).await;
                    response.map_err(|failure| OpenAIError::Boxed(Box::new(failure)))
                }
            }))
        };
        Ok(Self { endpoint: Arc::clone(endpoint), for_whole: client(false), for_streams: client(true), deadline })
    }

    /// The response as one JSON value. A stream is put together into what an unstreamed response would be.
    pub async fn send(&self, body: &Body<'_>) -> Result<Value, Failure> {
        let response =
            async { if body.streams() { Box::pin(self.streamed(body)).await } else { self.whole(body).await } };
        tokio::time::timeout(self.deadline, response).await.unwrap_or_else(|_| {
            let cause = format!("no whole reply within {} s", self.deadline.as_secs_f64());
            Err(Failure::new(Kind::TimedOut, cause).cured_by("if the model is only slow, raise --timeout"))
        })
    }

    /// With our own types, the APIs differ only in their path and headers.
    fn route<'a>(&self, client: &'a ApiClient, api: Api) -> Result<Chat<'a, Arc<dyn Config>>, OpenAIError> {
        Ok(match api {
            Api::Chat => client.chat(),
            Api::Responses => client.chat().path("/responses")?,
            Api::Messages => {
                client.chat().path(self.endpoint.messages_path())?.headers(self.endpoint.messages_headers())
            }
        })
    }

    async fn whole(&self, body: &Body<'_>) -> Result<Value, Failure> {
        Ok(self.route(&self.for_whole, body.api())?.create_byot(body).await?)
    }

    async fn streamed(&self, body: &Body<'_>) -> Result<Value, Failure> {
        let mut events = self.route(&self.for_streams, body.api())?.create_stream_byot::<_, Value>(body).await?;
        let mut assembler = Assembler::new(body.api());
        while let Some(event) = events.next().await {
            match event {
                Err(OpenAIError::JSONDeserialize(_, data)) if data.trim().is_empty() => {}
                event => assembler.take(event?)?,
            }
        }
        assembler.finish()
    }
}

fn http_client(endpoint: &Endpoint) -> Result<reqwest::Client> {
    let builder = net::client_for(&endpoint.url)
        .user_agent(concat!("rehearsal/", env!("CARGO_PKG_VERSION")))
        .connect_timeout(CONNECT_TIMEOUT);
    builder.build().map_err(|cause| {
        Error::new(format!("cannot set up a connection to {}: {}", endpoint.shown, root_cause(cause)))
            .help("install the system's CA certificates, or name a file of them in SSL_CERT_FILE")
    })
}

async fn exchange(
    http: &reqwest::Client,
    request: reqwest::Request,
    streams: bool,
) -> Result<reqwest::Response, Failure> {
    let mut response = http.execute(request).await?;
    let body = read_body(&mut response).await;
    if !response.status().is_success() {
        return Err(Failure::of_response(response.status().as_u16(), response.headers(), &body.unwrap_or_default()));
    }
    let body = body?;
    let body = match body.trim_start().chars().next() {
        None => return Err(Failure::passing("HTTP 200 with an empty body")),
        Some('<') => return Err(not_json(&body)),
        // Some servers ignore `stream`, and most report errors without it.
        Some('{' | '[') if streams => events(format!("data: {}", body.replace(['\r', '\n'], " "))),
        Some(_) if streams => events(body),
        Some(_) => body.into(),
    };
    Ok(http::Response::new(body).into())
}

async fn read_body(response: &mut reqwest::Response) -> Result<String, Failure> {
    const AFTER_DONE: Duration = Duration::from_millis(200);
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if body.len() + chunk.len() > limits::RESPONSE_BYTES {
            let cause = format!("the response is larger than {}", limits::in_mib(limits::RESPONSE_BYTES));
            return Err(Failure::new(Kind::Refused, cause).cured_by("set --max-tokens"));
        }
        body.extend_from_slice(&chunk);
        if body.ends_with(b"\ndata: [DONE]\n\n") {
            // Reading to the end frees the connection for reuse, but some servers never end it.
            let _ = tokio::time::timeout(AFTER_DONE, response.chunk()).await;
            break;
        }
    }
    Ok(String::from_utf8(body).unwrap_or_else(|invalid| String::from_utf8_lossy(invalid.as_bytes()).into_owned()))
}

/// In small pieces, because the crate's event parser copies the rest of its buffer after each line.
fn events(mut text: String) -> reqwest::Body {
    const PIECE: usize = 4096;
    text.push_str("\n\n");
    let bytes = Bytes::from(text);
    let pieces = (0..bytes.len()).step_by(PIECE).map(move |at| bytes.slice(at..bytes.len().min(at + PIECE)));
    reqwest::Body::wrap_stream(stream::iter(pieces.map(Ok::<_, Infallible>)))
}

fn not_json(body: &str) -> Failure {
    let failure = Failure::passing(format!("the reply is not JSON: {}", without_tags(body)));
    match body.trim_start() {
        body if body.starts_with("data:") => failure.cured_by("the endpoint only streams: add --stream"),
        body if body.starts_with('<') => failure.cured_by("check the base URL, which often ends in /v1"),
        _ => failure,
    }
}

fn root_cause(error: reqwest::Error) -> String {
    net::root_cause(&error.without_url())
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        if !error.is_connect() {
            return Self::passing(format!("the connection broke: {}", root_cause(error)));
        }
        let cause = root_cause(error);
        let failure = Self::new(Kind::Unreachable, format!("cannot connect: {cause}"));
        if cause.contains("certificate") {
            failure.cured_by("to trust a private authority, name its certificate file in SSL_CERT_FILE")
        } else {
            failure.cured_by("check that the server is running, and the base URL, the network and any proxy")
        }
    }
}

impl From<OpenAIError> for Failure {
    fn from(error: OpenAIError) -> Self {
        match error {
            OpenAIError::Boxed(boxed) => {
                boxed.downcast().map_or_else(|other| Self::passing(other.to_string()), |failure| *failure)
            }
            OpenAIError::Reqwest(error) => error.into(),
            OpenAIError::JSONDeserialize(_, body) => not_json(&body),
            other => Self::passing(other.to_string()),
        }
    }
}
