//! Failures: which are retried, which spoil a trial, and which stop the run.

use std::net::TcpListener;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{Played, answer, finds, ok, play, project, project_of, refusal};
use crate::support::{Response, Server};

fn complaint(status: u16, message: &str) -> Response {
    refusal(status, json!({ "message": message }))
}

#[test]
fn a_passing_failure_is_retried_and_leaves_only_a_note() {
    let partial = |reason| Response::completion(json!({ "content": "On sh" }), reason);
    let in_choice = json!({ "choices": [{ "error": { "code": 502, "message": "host fell" }, "message": {} }] });
    for (failure, note) in [
        (Response::status(408, ""), "HTTP 408"),
        (refusal(429, json!({ "code": 429, "message": "slow down" })), "HTTP 429: slow down"),
        (complaint(429, "You exceeded your current quota for this minute"), "HTTP 429"),
        (Response::status(500, "oops"), "HTTP 500: oops"),
        (Response::status(502, "<html><h1>Bad Gateway</h1></html>"), "HTTP 502: Bad Gateway"),
        (Response::status(503, json!([{ "error": { "code": 503, "message": "busy" } }]).to_string()), "503: busy"),
        (Response::status(200, ""), "empty body"),
        (Response::status(200, "\n\n\n"), "empty body"),
        (Response::status(200, r#"{"choices": [{"mess"#), "not JSON"),
        (ok(json!({ "choices": [] })), "no choices"),
        (ok(json!("fine")), "no choices"),
        (ok(json!({ "choices": [7] })), "no message"),
        (Response::completion(json!({ "tool_calls": [{ "id": "a" }] }), "tool_calls"), "names no function"),
        (refusal(200, json!({ "code": 429, "message": "upstream is full" })), "error 429 in HTTP 200"),
        (ok(in_choice), "host fell"),
        (partial("insufficient_system_resource"), "insufficient_system_resource"),
        (partial("aborted"), "aborted"),
        (refusal(429, json!({ "code": "insufficient_quota", "message": "see /error-code#token-limit" })), "HTTP 429"),
        (refusal(429, json!({ "code": "insufficient_quota", "message": "Allocated quota exceeded" })), "HTTP 429"),
        (
            refusal(402, json!({ "message": "wait", "metadata": { "reason": "in_flight_budget_exhausted" } })),
            "HTTP 402",
        ),
        (refusal(429, json!({ "code": "1302", "message": "并发数过高" })), "HTTP 429"),
        (partial("network_error"), "network_error"),
        (partial("error"), "`error`"),
        (Response::Raw(Vec::new()), "connection broke"),
        (Response::Raw(b"HTTP/1.1 200 OK\r\ncontent-length: 99\r\n\r\n{".to_vec()), "connection broke"),
    ] {
        let played = play([failure, answer()], &[]).passes();
        assert_eq!(played.replies.len(), 1, "{note}");
        let retried = played.replies[0]["retried"][0].as_str().unwrap();
        assert!(retried.contains(note), "no `{note}` in `{retried}`");
        assert_eq!(played.requests[0].body, played.requests[1].body);
    }
}

#[test]
fn a_request_that_cannot_be_served_spoils_only_its_trial() {
    let overflow = json!({ "code": 400, "type": "exceed_context_size_error", "message": "too long", "n_ctx": 4096 });
    let upstream = json!({ "raw": "reasoning_details were not returned" });
    let no_signature = json!([{ "error": { "code": 400, "message": "a call lacks its thought_signature" } }]);
    for (failure, said) in [
        (refusal(400, overflow), "does not fit the model's context"),
        (refusal(400, json!({ "code": "context_length_exceeded", "message": "x" })), "does not fit"),
        (complaint(400, "Your request exceeded model token limit: 262144"), "does not fit"),
        (refusal(400, json!({ "code": "1301", "message": "可能包含不安全或敏感内容" })), "content filter blocked"),
        (complaint(500, "no user query found in the messages"), "OLLAMA_CONTEXT_LENGTH"),
        (complaint(500, "Failed to parse tool call arguments as JSON"), "cannot read the arguments"),
        (refusal(400, json!({ "code": "content_filter", "message": "no" })), "content filter blocked"),
        (complaint(403, "your input was flagged by moderation"), "content filter blocked"),
        (
            complaint(400, "reasoning_content must be passed back").header("content-type", "application/octet-stream"),
            "wants its reasoning back",
        ),
        (Response::status(400, no_signature.to_string()), "wants its reasoning back"),
        (refusal(400, json!({ "code": 400, "message": "host error", "metadata": upstream })), "were not returned"),
        (Response::status(422, json!({ "detail": "something odd" }).to_string()), "HTTP 422: something odd"),
        (Response::status(200, vec![b' '; 33 << 20]), "larger than 32 MiB"),
    ] {
        let played = Played::of(&project_of(2, ""), &Server::script([failure, answer()]), &["--concurrency", "1"]);
        assert_eq!(played.requests.len(), 2, "{said}");
        let outcome = played.outcome.exits(3).says(said);
        assert_eq!([outcome.verdict("c0", "answers"), outcome.verdict("c1", "answers")], ["error", "pass"]);
    }
}

#[test]
fn a_wrong_set_up_stops_the_run_at_once_with_the_cure() {
    let flat = json!({ "message": "property reasoning_content is unsupported", "type": "invalid", "code": "400" });
    let bad_key = json!([{ "error": { "code": 400, "message": "API key not valid", "status": "INVALID_ARGUMENT" } }]);
    let quota = |kind: &str, code: Value| refusal(429, json!({ "type": kind, "code": code, "message": "no" }));
    for (failure, cure) in [
        (complaint(401, "who are you"), "--api-key-env"),
        (Response::status(400, bad_key.to_string()), "--api-key-env"),
        (complaint(402, "pay up"), "top it up"),
        (refusal(200, json!({ "code": 402, "message": "pay up" })), "top it up"),
        (quota("insufficient_quota", json!("credit_balance_exhausted")), "top it up"),
        (quota("other", json!("insufficient_quota")), "top it up"),
        (
            refusal(429, json!({ "code": "insufficient_quota", "message": "Free allocated quota exceeded" })),
            "top it up",
        ),
        (refusal(400, json!({ "code": "Arrearage", "message": "Access denied" })), "top it up"),
        (refusal(429, json!({ "code": "1113", "message": "您的账户已欠费" })), "top it up"),
        (complaint(400, "The supported API model names are a and b"), "the model's name"),
        (complaint(403, "not here"), "region"),
        (Response::status(404, "Not Found"), "/v1"),
        (complaint(400, "max_tokens is not supported, use max_completion_tokens"), "max_tokens_field"),
        (complaint(400, "Unsupported value: temperature must be 1"), "own temperature"),
        (complaint(400, "tools with reasoning_effort are not supported here"), "--api responses"),
        (complaint(400, "Unsupported value `none` for reasoning_effort"), "--api responses"),
        (complaint(400, "thinking mode does not support this tool_choice"), "out of `body`"),
        (complaint(400, "auto needs --enable-auto-tool-choice"), "--tool-call-parser"),
        (complaint(400, "this model does not support tools"), "can call tools"),
        (Response::status(400, flat.to_string()), "`strip`"),
    ] {
        let server = Server::start(move |_| failure.clone());
        let played = Played::of(&project_of(5, ""), &server, &["--concurrency", "1"]);
        assert_eq!(played.requests.len(), 1, "{cure}");
        assert!(played.outcome.stderr.contains(cure), "no `{cure}` in {}", played.outcome.stderr);
        played.outcome.exits(2);
    }
}

#[test]
fn a_400_for_each_of_the_first_prompts_stops_the_run() {
    for (cases, concurrency, most_requests) in [(40, "1", 5), (40, "8", 199), (3, "1", 10)] {
        let server = Server::start(|_| complaint(400, "that schema will not do"));
        let played = Played::of(&project_of(cases, ""), &server, &["--trials", "5", "--concurrency", concurrency]);
        assert!(played.requests.len() <= most_requests, "{}", played.requests.len());
        played.outcome.exits(2).says("refused each of the first prompts: HTTP 400: that schema will not do");
    }
}

#[test]
fn quick_refusals_do_not_stop_the_run_while_a_first_prompt_is_being_answered() {
    let refused = AtomicUsize::new(0);
    let server = Server::start(move |request| {
        if request.prompt() != "q0" {
            refused.fetch_add(1, Ordering::SeqCst);
            return complaint(400, "not this one");
        }
        let patience = Instant::now() + Duration::from_secs(20);
        while refused.load(Ordering::SeqCst) < 11 && Instant::now() < patience {
            std::thread::sleep(Duration::from_millis(5));
        }
        answer()
    });
    let played = Played::of(&project_of(12, ""), &server, &["--concurrency", "2"]);
    assert_eq!((played.requests.len(), played.outcome.exits(3).verdict("c0", "answers")), (12, "pass".to_owned()));
}

#[test]
fn filtered_prompts_and_the_refused_trials_of_a_resumed_run_are_no_sign_of_a_wrong_set_up() {
    for (good, message) in [("q7", "content_filter"), ("q0", "not this one")] {
        let server =
            Server::start(move |request| if request.prompt() == good { answer() } else { complaint(400, message) });
        let project = project_of(8, "");
        Played::of(&project, &server, &["--concurrency", "1"]).outcome.exits(3);
        Played::of(&project, &server, &["--concurrency", "1", "--resume"]).outcome.exits(3);
        assert_eq!(server.requests().len(), 8 + 7);
    }
}

#[test]
fn a_404_is_only_a_hiccup_once_the_endpoint_has_replied() {
    play([finds(), Response::status(404, "no route"), answer()], &[]).passes();
}

#[test]
fn retries_are_bounded() {
    for (flags, tries) in [(&[][..], 6), (&["--retries", "2"], 3), (&["--retries", "0"], 1)] {
        let played = Played::of(&project(""), &Server::start(|_| complaint(503, "busy")), flags);
        assert_eq!(played.requests.len(), tries);
        assert_eq!(played.outcome.exits(3).says("busy").verdict("c", "answers"), "error");
    }
}

#[test]
fn an_endpoint_that_fails_everything_ends_the_run() {
    let served = AtomicUsize::new(0);
    let server =
        Server::start(
            move |_| if served.fetch_add(1, Ordering::SeqCst) < 2 { answer() } else { complaint(503, "down") },
        );
    let played = Played::of(&project_of(40, ""), &server, &["--concurrency", "1"]);
    assert_eq!(played.requests.len(), 2 + 3 * 6);
    let outcome = played.outcome.exits(3).says("is not answering: HTTP 503: down").says("--resume");
    assert_eq!(outcome.verdict("c1", "answers"), "pass");
}

#[test]
fn one_prompt_that_always_fails_does_not_end_the_run() {
    let server = Server::start(|request| if request.prompt() == "q0" { complaint(500, "bug") } else { answer() });
    let outcome = Played::of(&project_of(2, ""), &server, &["--concurrency", "1", "--trials", "4"]).outcome;
    assert_eq!(outcome.verdict("c0", "answers"), "error error error error");
    assert_eq!(outcome.verdict("c1", "answers"), "pass pass pass pass");
}

#[test]
fn a_server_that_is_not_running_ends_the_run() {
    let url = format!("http://{}/v1", TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap());
    let project = project_of(40, "");
    let flags = ["run", "s", "--model", "m", "--base-url", &url, "--concurrency", "1", "--out", "run"];
    project.rehearsal(&flags).exits(3).says("cannot connect").says("check that the server is running");
    assert_eq!(project.trace("run").iter().filter(|line| line["event"].get("turn").is_some()).count(), 1);
}

#[test]
fn the_deadline_covers_a_body_that_never_ends() {
    use std::io::Write;
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/v1", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let (mut socket, _) = listener.accept().unwrap();
        std::io::Read::read_exact(&mut socket, &mut [0; 4]).unwrap();
        socket.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
        while socket.write_all(b"\n").is_ok() {
            std::thread::sleep(Duration::from_millis(20));
        }
    });
    let flags = ["run", "s", "--model", "m", "--base-url", &url, "--timeout", "0.5", "--retries", "0"];
    project("").rehearsal(&flags).exits(3).says("no whole reply within 0.5 s");
}
