//! What went wrong with one try of a request, read from the many shapes that servers give an error.

use std::time::{Duration, SystemTime};

use http::HeaderMap;
use serde_json::Value;

pub use super::diagnosis::Kind;
use super::diagnosis::diagnose;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Failure {
    pub kind: Kind,
    /// In the server's words, so it may be long and may hold a key.
    pub cause: String,
    pub cure: Option<&'static str>,
    pub retry_after: Option<Duration>,
}

impl Failure {
    pub fn new(kind: Kind, cause: impl Into<String>) -> Self {
        Self { kind, cause: cause.into(), cure: None, retry_after: None }
    }

    pub fn passing(cause: impl Into<String>) -> Self {
        Self::new(Kind::Passing, cause)
    }

    pub fn cured_by(self, cure: &'static str) -> Self {
        Self { cure: Some(cure), ..self }
    }

    /// A response whose status is not a success.
    pub fn of_response(status: u16, headers: &HeaderMap, body: &str) -> Self {
        let said = match serde_json::from_str::<Value>(body) {
            Ok(json) => Complaint::read(error_in(&json).unwrap_or(&json)),
            Err(_) => Complaint { message: without_tags(body), labels: String::new() },
        };
        Self { retry_after: retry_after(headers), ..said.judge(status, &format!("HTTP {status}")) }
    }

    /// Fails if a body, a choice or a chunk of a successful response reports an error.
    pub fn check(part: &Value) -> Result<(), Self> {
        let Some(error) = error_in(part) else { return Ok(()) };
        let code = error["code"].as_u64().or_else(|| error["code"].as_str()?.parse().ok());
        let status = code.and_then(|code| u16::try_from(code).ok()).filter(|code| (400..600).contains(code));
        let heading = status.map_or("an error in HTTP 200".to_owned(), |code| format!("error {code} in HTTP 200"));
        Err(Complaint::read(error).judge(status.unwrap_or(200), &heading))
    }
}

fn error_in(json: &Value) -> Option<&Value> {
    let json = json.get(0).unwrap_or(json);
    match &json["error"] {
        error @ Value::Object(fields) if fields.values().any(is_filled) => Some(error),
        error @ Value::String(_) if is_filled(error) => Some(if json["message"].is_string() { json } else { error }),
        _ => (json["object"] == "error" || json["type"] == "error").then_some(json),
    }
}

/// Some gateways send an `error` of empty fields with every good reply.
fn is_filled(value: &Value) -> bool {
    !(value.is_null() || value == "" || value == 0)
}

struct Complaint {
    message: String,
    /// The error's type, code and the like.
    labels: String,
}

impl Complaint {
    fn read(error: &Value) -> Self {
        let words = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let said =
            ["message", "detail", "msg"].iter().find_map(|field| error.get(field).filter(|text| is_filled(text)));
        let mut message = words(said.unwrap_or(error));
        if let Some(upstream) = error.pointer("/metadata/raw") {
            message = format!("{message}: {}", words(upstream));
        }
        let labels = [&error["type"], &error["code"], &error["status"], &error["metadata"]["reason"]];
        let labels = labels.map(|label| label.as_str().unwrap_or_default()).join(" ");
        Self { message, labels }
    }

    fn judge(self, status: u16, heading: &str) -> Failure {
        let said = format!("{} {}", self.labels, self.message).to_lowercase();
        let (kind, cure) = diagnose(status, &said);
        let cause = match self.message.trim() {
            "" => heading.to_owned(),
            message => format!("{heading}: {message}"),
        };
        Failure { kind, cause, cure, retry_after: None }
    }
}

fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok().map(str::trim);
    let seconds = |text: &str, unit: f64| Duration::try_from_secs_f64(text.parse::<f64>().ok()? * unit).ok();
    let date = |name: &str| httpdate::parse_http_date(header(name)?).ok();
    // By the server's clock where it gives one, since ours may differ.
    let until =
        |then: SystemTime| then.duration_since(date("date").unwrap_or_else(SystemTime::now)).unwrap_or_default();
    header("retry-after-ms")
        .and_then(|text| seconds(text, 0.001))
        .or_else(|| seconds(header("retry-after")?, 1.0))
        .or_else(|| date("retry-after").map(until))
}

/// The words of a body that may be a web page.
pub fn without_tags(body: &str) -> String {
    if !body.trim_start().starts_with('<') {
        return body.to_owned();
    }
    body.split('<').filter_map(|piece| piece.split_once('>')).map(|(_, words)| words).collect::<Vec<_>>().join(" ")
}
