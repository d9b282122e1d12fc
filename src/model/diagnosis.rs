//! Whose fault a failed request is, and the cure.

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
    /// A content filter turned this prompt away, which says nothing of the set-up.
    Filtered,
    /// The server could not read the call that the model wrote.
    MalformedCall,
    /// The set-up is wrong, unless the same set-up has worked already.
    Misdirected,
    BadKey,
    Setup,
}

/// `said` is the error's message and labels, in lower case.
pub fn diagnose(status: u16, said: &str) -> (Kind, Option<&'static str>) {
    let known = KNOWN.iter().find(|known| known.fits(status, said));
    known.map_or_else(|| by_status(status, said), |known| (known.kind, Some(known.cure)))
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
    Known { statuses: &[], phrases: &[&["free allocated quota", "freetieronly"]], kind: Kind::Setup, cure: TOP_UP },
    // DashScope and OpenRouter word a limit that soon lifts as others word an empty account.
    Known {
        statuses: &[],
        phrases: &[&["#token-limit", "allocated quota exceeded", "throttling.", "in_flight_budget"]],
        kind: Kind::Throttled,
        cure: "lower --concurrency, or set --rate-limit",
    },
    Known {
        statuses: &[],
        phrases: &[&[
            "insufficient_quota",
            "credit_balance_exhausted",
            "exceeded_current_quota",
            "credit balance is too low",
            "insufficient balance",
            "api usage limits",
            "arrearage",
            "billoverdue",
            "余额不足",
            "欠费",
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
            "maximum model length",
            "exceeded model token limit",
            "range of input length",
            "prompt 超长",
        ]],
        kind: Kind::Refused,
        cure: WIDEN,
    },
    Known {
        statuses: &[200, 400, 403, 451],
        phrases: &[&[
            "content_filter",
            "content_policy",
            "content exists risk",
            "data_inspection_failed",
            "flagged",
            "敏感内容",
        ]],
        kind: Kind::Filtered,
        cure: "the provider's content filter blocked the request",
    },
    Known {
        statuses: &[200, 400, 500],
        phrases: &[&["tool_use_failed", "error parsing tool call", "malformed_function_call"]],
        kind: Kind::MalformedCall,
        cure: "the model wrote a call that the server cannot read",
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
        phrases: &[&["thinking"], &["signature"]],
        kind: Kind::Refused,
        cure: "Claude refuses its earlier thinking if that was edited, and may if the system prompt or the tools have changed",
    },
    Known {
        statuses: BAD_REQUEST,
        phrases: &[&[
            "model_not_found",
            "model not exist",
            "not a valid model",
            "invalid model",
            "unknown model",
            "supported api model names",
            "模型不存在",
        ]],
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
