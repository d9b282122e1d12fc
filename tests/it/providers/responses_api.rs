//! The Responses API.

use serde_json::{Value, json};

use super::{PROMPTS, Played, events, ok, play, project};
use crate::support::{Response, Server};

const API: [&str; 2] = ["--api", "responses"];

fn completed(output: Value) -> Value {
    let usage = json!({
        "input_tokens": 90, "input_tokens_details": { "cached_tokens": 64 },
        "output_tokens": 12, "output_tokens_details": { "reasoning_tokens": 7 },
    });
    json!({ "status": "completed", "error": null, "model": "m-1", "output": output, "usage": usage })
}

fn thinks_and_calls() -> Value {
    json!([
        { "type": "reasoning", "id": "r", "summary": [{ "type": "summary_text", "text": "look" }], "encrypted_content": "eA" },
        { "type": "function_call", "id": "f", "call_id": "a", "name": "find", "arguments": "{}" },
    ])
}

fn answers() -> Value {
    json!([{ "type": "message", "role": "assistant", "content": [{ "type": "output_text", "text": "On shelf 4." }] }])
}

fn streamed(output: Value) -> Response {
    let delta = json!({ "type": "response.output_text.delta", "delta": "On" });
    Response::status(200, events(&[delta, json!({ "type": "response.completed", "response": completed(output) })]))
}

/// As from a server whose last event has no `output`.
fn streamed_by_item(output: Value) -> Response {
    let items =
        output.as_array().unwrap().iter().map(|item| json!({ "type": "response.output_item.done", "item": item }));
    let last = json!({ "type": "response.completed", "response": completed(json!([])) });
    Response::status(200, events(&items.chain([last]).collect::<Vec<_>>()))
}

#[test]
fn a_conversation_carries_its_items_back() {
    let whole: fn(Value) -> Response = |output| ok(completed(output));
    for (respond, stream) in [(whole, &[][..]), (streamed, &["--stream"]), (streamed_by_item, &["--stream"])] {
        let project = project("max_tokens = 50");
        project.write("prompts/s.yaml", format!("system: Be brief.\n{PROMPTS}"));
        let server = Server::script([respond(thinks_and_calls()), respond(answers())]);
        let played = Played::of(&project, &server, &[&API, stream].concat()).passes();

        let request = &played.requests[1];
        let (body, tool) = (&request.body, &request.body["tools"][0]);
        assert_eq!(request.path, "/v1/responses");
        assert_eq!(
            json!([body["instructions"], body["max_output_tokens"], tool["name"], tool["strict"]]),
            json!(["Be brief.", 50, "find", false])
        );
        let (items, result) =
            (thinks_and_calls(), json!({ "type": "function_call_output", "call_id": "a", "output": "Shelf 4" }));
        assert_eq!(body["input"], json!([{ "role": "user", "content": "Where is Emma?" }, items[0], items[1], result]));
        let reply = &played.replies[0];
        assert_eq!(reply["reasoning"], "look");
        assert_eq!(reply["usage"], json!({ "input": 90, "cached": 64, "output": 12, "reasoning": 7 }));
    }
}

#[test]
fn an_incomplete_response_is_an_error() {
    for (reason, said) in [("max_output_tokens", "output limit"), ("content_filter", "content filter")] {
        let response =
            json!({ "status": "incomplete", "incomplete_details": { "reason": reason }, "output": answers() });
        assert_eq!(play([ok(response)], &API).outcome.exits(3).says(said).verdict("c", "answers"), "error");
    }
}

#[test]
fn a_failed_response_is_retried() {
    let failed =
        json!({ "status": "failed", "error": { "code": "server_error", "message": "fell over" }, "output": [] });
    for (event, note) in [
        (json!({ "type": "response.failed", "response": failed }), "fell over"),
        (json!({ "type": "error", "code": "server_error", "message": "fell over" }), "fell over"),
        (json!({ "type": "response.output_text.delta", "delta": "On" }), "stream ended before"),
    ] {
        let responses = [Response::status(200, events(&[event])), streamed(answers())];
        let played = play(responses, &["--api", "responses", "--stream"]).passes();
        assert!(played.replies[0]["retried"][0].as_str().unwrap().contains(note), "{}", played.replies[0]);
    }
}
