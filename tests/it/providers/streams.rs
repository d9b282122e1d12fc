//! Streamed Chat Completions.

use serde_json::{Value, json};

use super::{answer, events, function, play, refusal};
use crate::support::Response;

const DONE: &str = "data: [DONE]\n\n";

fn delta(delta: Value) -> Value {
    json!({ "choices": [{ "index": 0, "delta": delta, "finish_reason": null }] })
}

fn piece(call: Value) -> Value {
    delta(json!({ "tool_calls": [call] }))
}

fn finish(reason: &str) -> Value {
    json!({ "choices": [{ "index": 0, "delta": {}, "finish_reason": reason }] })
}

fn stream(chunks: &[Value]) -> Response {
    Response::status(200, events(chunks) + DONE)
}

fn opening(index: Option<u64>, id: &str, arguments: &str) -> Value {
    let mut call = function(id, json!(arguments));
    call["index"] = json!(index);
    piece(call)
}

fn more(index: Option<u64>, arguments: &str) -> Value {
    piece(json!({ "index": index, "function": { "arguments": arguments } }))
}

#[test]
fn calls_are_put_together_however_they_are_numbered() {
    let (a, b) = (r#"{"title":"A"}"#, r#"{"title":"B"}"#);
    let (start, end_a, end_b) = (r#"{"title":"#, r#""A"}"#, r#""B"}"#);
    let (first, second) = (Some(0), Some(1));
    for (shape, mut chunks) in [
        ("in order", vec![opening(first, "a", start), more(first, end_a), opening(second, "b", ""), more(second, b)]),
        ("interleaved", vec![opening(first, "a", start), opening(second, "b", b), more(first, end_a)]),
        ("all at index 0", vec![opening(first, "a", a), opening(first, "b", start), more(first, end_b)]),
        ("no index", vec![opening(None, "a", start), more(None, end_a), opening(None, "b", b)]),
        ("no index and empty ids", vec![opening(None, "", a), opening(None, "", b)]),
        ("id and name repeated", vec![opening(first, "a", start), opening(first, "a", end_a), opening(second, "b", b)]),
    ] {
        // Gemini ends a reply of calls with `stop`.
        chunks.push(finish("stop"));
        let played = play([stream(&chunks), answer()], &["--stream"]).passes();
        let calls = played.replies[0]["calls"].as_array().unwrap().iter();
        let calls: Value = calls.map(|call| json!([call["name"], call["arguments"]])).collect();
        assert_eq!(calls, json!([["find", a], ["find", b]]), "{shape}");
        assert_eq!(played.requests[1].results(), ["Shelf 4", "Shelf 4"], "{shape}");
    }
}

#[test]
fn reasoning_and_signatures_go_back_whole() {
    let signature = json!({ "google": { "thought_signature": "c2ln" } });
    let detail = |text| json!({ "reasoning_details": [{ "type": "reasoning.text", "index": 0, "text": text }] });
    let chunks = [
        delta(json!({ "role": "assistant", "content": null, "reasoning_content": "" })),
        delta(detail("look ")),
        delta(detail("it up")),
        opening(None, "a", "{}"),
        piece(json!({ "extra_content": signature })),
        finish("tool_calls"),
    ];
    let played = play([stream(&chunks), answer()], &["--stream"]).passes();
    let mut call = function("a", json!("{}"));
    call["extra_content"] = signature;
    let mut expected = json!({ "role": "assistant", "content": null, "reasoning_content": "", "tool_calls": [call] });
    expected["reasoning_details"] = detail("look it up")["reasoning_details"].clone();
    assert_eq!(played.echo(), &expected);
}

#[test]
fn comments_and_chunks_without_a_delta_are_passed_over() {
    let chunks = [
        json!({ "id": "", "model": "", "choices": [] }),
        json!({ "model": "m-1", "choices": [{ "delta": { "content": "书在 " }, "finish_reason": "" }] }),
        json!({ "choices": [{ "index": 0, "content_filter_results": {} }] }),
        delta(json!({ "role": "assistant", "content": "shelf 4".to_owned() + &"。".repeat(3000) })),
        finish("stop"),
        json!({ "choices": [], "usage": { "prompt_tokens": 80, "completion_tokens": 5 } }),
    ];
    let body = format!(": keep-alive\n\n: STILL WORKING\n\n{}", events(&chunks));
    for body in [body.clone() + DONE, body.replace('\n', "\r\n"), body.trim_end().to_owned()] {
        let played = play([Response::status(200, body)], &["--stream"]).passes();
        let reply = &played.replies[0];
        assert_eq!(reply["text"], format!("书在 shelf 4{}", "。".repeat(3000)));
        assert_eq!((&reply["model"], &reply["usage"]), (&json!("m-1"), &json!({ "input": 80, "output": 5 })));
        let sent = &played.requests[0].body;
        assert_eq!((&sent["stream"], &sent["stream_options"]["include_usage"]), (&json!(true), &json!(true)));
    }
}

#[test]
fn a_broken_stream_is_retried_and_none_of_it_is_kept() {
    let begun = delta(json!({ "content": "On shelf 9" }));
    let failed = json!({ "choices": [], "error": { "code": 502, "message": "host fell" } });
    for (broken, note) in [
        (Response::status(200, events(&[delta(json!({ "reasoning_content": "hm" }))])), "stream ended before"),
        (stream(&[begun.clone(), finish("")]), "stream ended before"),
        (Response::status(200, ": keep-alive\n\n"), "stream ended before"),
        (Response::status(200, events(std::slice::from_ref(&begun)) + "data: {\"cho"), "not JSON"),
        (stream(&[begun.clone(), failed, finish("stop")]), "host fell"),
        (stream(&[begun, finish("error")]), "`error`"),
        (refusal(200, json!({ "code": 503, "message": "not a stream" })), "not a stream"),
    ] {
        // The answer that follows is not streamed either, as from a server that ignores `stream`.
        let played = play([broken, answer()], &["--stream"]).passes();
        assert_eq!(played.replies.len(), 1);
        assert!(played.replies[0]["retried"][0].as_str().unwrap().contains(note), "{}", played.replies[0]);
    }
}

#[test]
fn markup_is_found_across_chunks() {
    let chunks =
        [delta(json!({ "content": "shelf 4 <‖DS" })), delta(json!({ "content": "ML‖invoke" })), finish("stop")];
    play([stream(&chunks)], &["--stream"]).outcome.exits(1);
}
