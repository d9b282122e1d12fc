//! The streamable HTTP transport.

use std::time::Duration;

use http::header::ACCEPT;
use http::{HeaderName, HeaderValue};
use rmcp::transport::StreamableHttpClientTransport;
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use url::Url;

use crate::input::limits;
use crate::net;

type Headers = [(HeaderName, HeaderValue)];

const FIRST_EVENT_WAIT: Duration = Duration::from_secs(3);
const FIRST_EVENT_BYTES: usize = 4096;

pub fn transport(url: &Url, headers: &Headers) -> reqwest::Result<StreamableHttpClientTransport<reqwest::Client>> {
    // A new session would go on without the state of the old one, and the model would get the blame.
    let mut config = StreamableHttpClientTransportConfig::with_uri(url.as_str())
        .reinit_on_expired_session(false)
        .max_json_response_size(limits::RESPONSE_BYTES)
        .max_sse_event_size(limits::RESPONSE_BYTES);
    config.custom_headers = headers.iter().cloned().collect();
    Ok(StreamableHttpClientTransport::with_client(net::client_for(url).build()?, config))
}

/// The specification's test for the transport of 2024: a GET opens a stream whose first event is `endpoint`.
pub async fn speaks_old_sse(url: &Url, headers: &Headers) -> bool {
    let first_event = async {
        let request = net::client_for(url).build().ok()?.get(url.clone()).headers(headers.iter().cloned().collect());
        let mut response = request.header(ACCEPT, "text/event-stream").send().await.ok()?;
        let mut stream = Vec::new();
        while stream.len() < FIRST_EVENT_BYTES {
            stream.extend(response.chunk().await.ok()??);
            let text = String::from_utf8_lossy(&stream);
            if text.lines().any(|line| line.strip_prefix("event:").is_some_and(|name| name.trim() == "endpoint")) {
                return Some(());
            }
        }
        None
    };
    matches!(tokio::time::timeout(FIRST_EVENT_WAIT, first_event).await, Ok(Some(())))
}
