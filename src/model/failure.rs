//! What went wrong with one try of a request, whose fault it is, and the cure.

use std::time::{Duration, SystemTime};

use http::HeaderMap;
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// No connection could be made.
    Unreachable,
    TimedOut,
    /// The server failed, and may not do so next time.
    Passing,
    Throttled,
    /// This request will never be served, though others will.
    Refused,
    /// The set-up is wrong, unless the same set-up has worked already.
    Misdirected,
    BadKey,
    Setup,
}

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
        let labels = ["type", "code", "status"].map(|field| error[field].as_str().unwrap_or_default()).join(" ");
        Self { message, labels }
    }

    fn judge(self, status: u16, heading: &str) -> Failure {
        let said = format!("{} {}", self.labels, self.message).to_lowercase();
        let known = KNOWN.iter().find(|known| known.fits(status, &said));
        let (kind, cure) = known.map_or_else(|| by_status(status, &said), |known| (known.kind, Some(known.cure)));
        let cause = match self.message.trim() {
            "" => heading.to_owned(),
            message => format!("{heading}: {message}"),
        };
        Failure { kind, cause, cure, retry_after: None }
    }
}

const TOP_UP: &str = "the account has no credit left: top it up with the provider";
const WIDEN: &str = "the conversation does not fit the model's context: serve it with a larger one \
                     (`-c` for llama-server, OLLAMA_CONTEXT_LENGTH for Ollama)";

fn by_status(status: u16, said: &str) -> (Kind, Option<&'static str>) {
    match status {
        200 if said.contains("rate_limit") => (Kind::Throttled, None),
        200 if said.contains("invalid_request") => (Kind::Refused, None),
        300..400 => (Kind::Misdirected, Some("redirects are not followed: give the final address as --base-url")),
        401 => (Kind::BadKey, None),
        402 => (Kind::Setup, Some(TOP_UP)),
        403 => (Kind::Misdirected, Some("check that there is a key, and that it may use this model from this region")),
        404 | 405 | 501 => {
            (Kind::Misdirected, Some("check the model's name, --api, and the base URL, which often ends in /v1"))
        }
        407 => (Kind::Setup, Some("the proxy wants a password: put it in HTTPS_PROXY, or list the host in NO_PROXY")),
        413 => (Kind::Refused, Some(WIDEN)),
        429 => (Kind::Throttled, None),
        408 | 409 | 425 | 499 => (Kind::Passing, None),
        400..=499 => (Kind::Refused, None),
        _ => (Kind::Passing, None),
    }
}

/// An error that its status alone would misfile, or that has a cure.
struct Known {
    /// Empty for any.
    statuses: &'static [u16],
    /// One phrase of each group must occur.
    phrases: &'static [&'static [&'static str]],
    kind: Kind,
    cure: &'static str,
}

impl Known {
    fn fits(&self, status: u16, said: &str) -> bool {
        (self.statuses.is_empty() || self.statuses.contains(&status))
            && self.phrases.iter().all(|group| group.iter().any(|phrase| said.contains(phrase)))
    }
}

const BAD_REQUEST: &[u16] = &[200, 400, 422];
const NOT_TAKEN: &[&str] =
    &["unsupported", "not support", "not permitted", "not allowed", "unrecognized", "unknown", "extra_forbidden"];

/// The first that fits holds.
const KNOWN: &[Known] = &[
    Known {
        statuses: &[],
        phrases: &[&[
            "insufficient_quota",
            "credit_balance_exhausted",
            "exceeded_current_quota",
            "credit balance is too low",
            "insufficient balance",
            "余额不足",
        ]],
        kind: Kind::Setup,
        cure: TOP_UP,
    },
    Known {
        statuses: BAD_REQUEST,
        phrases: &[&["invalid_api_key", "api key not valid", "valid api key", "incorrect api key"]],
        kind: Kind::BadKey,
        cure: "check the key",
    },
    Known {
        statuses: &[200, 400, 413, 422, 500],
        phrases: &[&[
            "exceed_context_size",
            "context_length_exceeded",
            "maximum context length",
            "exceeds the context",
            "prompt is too long",
            "no user query",
        ]],
        kind: Kind::Refused,
        cure: WIDEN,
    },
    Known {
        statuses: &[200, 400, 403, 451],
        phrases: &[&["content_filter", "content_policy", "content exists risk", "data_inspection_failed", "flagged"]],
        kind: Kind::Refused,
        cure: "the provider's content filter blocked the request",
    },
    Known {
        statuses: &[500],
        phrases: &[&["parse tool call arguments"]],
        kind: Kind::Refused,
        cure: "the server cannot read the arguments of a call",
    },
    Known {
        statuses: &[200, 400, 500],
        phrases: &[&["enable-auto-tool-choice", "tool-call-parser"]],
        kind: Kind::Setup,
        cure: "start vLLM with --enable-auto-tool-choice and the --tool-call-parser that suits the model",
    },
    Known {
        statuses: &[200, 400, 404, 500],
        phrases: &[&["does not support tools", "support tool use", "requires --jinja"]],
        kind: Kind::Setup,
        cure: "choose a model that can call tools; llama-server also needs --jinja",
    },
    Known {
        statuses: BAD_REQUEST,
        phrases: &[&["reasoning_effort"], NOT_TAKEN],
        kind: Kind::Setup,
        cure: "OpenAI's newer models take tools with reasoning only through `--api responses`; some also take them \
               with `reasoning_effort = \"none\"` under `body`, which measures a model that does not reason",
    },
    Known {
        statuses: BAD_REQUEST,
        phrases: &[&["max_tokens"], &["max_completion_tokens"], NOT_TAKEN],
        kind: Kind::Setup,
        cure: "set `max_tokens_field` in rehearsal.toml to the name that the endpoint asks for",
    },
    Known {
        statuses: BAD_REQUEST,
        phrases: &[&["temperature"], NOT_TAKEN],
        kind: Kind::Setup,
        cure: "this model chooses its own temperature: leave the setting out",
    },
    Known {
        statuses: BAD_REQUEST,
        phrases: &[&["tool_choice"], NOT_TAKEN],
        kind: Kind::Setup,
        cure: "take `tool_choice` out of `body`, or turn the model's thinking off",
    },
    Known {
        statuses: BAD_REQUEST,
        phrases: &[&["reasoning_content", "'reasoning'"], NOT_TAKEN],
        kind: Kind::Setup,
        cure: "the endpoint refuses a field of its own replies: list it under `strip` in rehearsal.toml",
    },
    Known {
        statuses: BAD_REQUEST,
        phrases: &[&["reasoning_content", "reasoning_details", "thought_signature", "thought signature"]],
        kind: Kind::Refused,
        cure: "the provider wants its reasoning back: check that neither `strip` nor a gateway on the way drops it",
    },
    Known {
        statuses: BAD_REQUEST,
        phrases: &[&["model_not_found", "model not exist", "not a valid model", "invalid model", "unknown model"]],
        kind: Kind::Setup,
        cure: "check the model's name",
    },
    Known {
        statuses: BAD_REQUEST,
        phrases: &[&["unsupported_parameter", "unknown_parameter", "unrecognized request argument"]],
        kind: Kind::Setup,
        cure: "take that parameter out of the settings",
    },
];

fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok().map(str::trim);
    let seconds = |text: &str, unit: f64| Duration::try_from_secs_f64(text.parse::<f64>().ok()? * unit).ok();
    let date = |name: &str| httpdate::parse_http_date(header(name)?).ok();
    header("retry-after-ms")
        .and_then(|text| seconds(text, 0.001))
        .or_else(|| seconds(header("retry-after")?, 1.0))
        .or_else(
            // By the server's clock where it gives one, since ours may differ.
            || {
                Some(
                    date("retry-after")?
                        .duration_since(date("date").unwrap_or_else(SystemTime::now))
                        .unwrap_or_default(),
                )
            },
        )
}

/// The words of a body that may be a web page.
pub fn without_tags(body: &str) -> String {
    if !body.trim_start().starts_with('<') {
        return body.to_owned();
    }
    body.split('<').filter_map(|piece| piece.split_once('>')).map(|(_, words)| words).collect::<Vec<_>>().join(" ")
}
