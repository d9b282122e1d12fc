//! Anthropic's Messages API.

use serde_json::{Value, json};

use super::{PROMPTS, Played, ok, play, project};
use crate::support::{Outcome, Response, Server};

const API: [&str; 2] = ["--api", "messages"];

fn usage() -> Value {
    json!({
        "input_tokens": 6, "cache_read_input_tokens": 64, "cache_creation_input_tokens": 20,
        "output_tokens": 12, "output_tokens_details": { "thinking_tokens": 7 },
    })
}

fn whole(content: Value, stop_reason: &str) -> Response {
    ok(json!({ "type": "message", "model": "m-1", "content": content, "stop_reason": stop_reason, "usage": usage() }))
}

fn named(events: &[Value]) -> Response {
    let lines = events.iter().map(|event| format!("event: {}\ndata: {event}\n\n", event["type"].as_str().unwrap()));
    Response::status(200, lines.collect::<String>())
}

fn streamed(content: Value, stop_reason: &str) -> Response {
    let mut opening = usage();
    opening["output_tokens"] = 1.into();
    let message = json!({ "type": "message", "model": "m-1", "content": [], "stop_reason": null, "usage": opening });
    let mut events = vec![json!({ "type": "message_start", "message": message }), json!({ "type": "ping" })];
    for (index, mut block) in content.as_array().unwrap().iter().cloned().enumerate() {
        let mut deltas = Vec::new();
        for (field, piece, empty) in [
            ("text", "text", json!("")),
            ("thinking", "thinking", json!("")),
            ("signature", "signature", json!("")),
            ("input", "partial_json", json!({})),
        ] {
            let Some(value) = block.get_mut(field).filter(|value| **value != empty) else { continue };
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            deltas.extend(text.chars().map(|c| json!({ piece: c.to_string() })));
            *value = empty;
        }
        events.push(json!({ "type": "content_block_start", "index": index, "content_block": block }));
        events.extend(deltas.iter().map(|it| json!({ "type": "content_block_delta", "index": index, "delta": it })));
        events.push(json!({ "type": "content_block_stop", "index": index }));
    }
    let spent = json!({ "input_tokens": null, "output_tokens": 12 });
    events.push(json!({ "type": "message_delta", "delta": { "stop_reason": stop_reason }, "usage": spent }));
    events.push(json!({ "type": "message_stop" }));
    named(&events)
}

fn text(text: &str) -> Value {
    json!({ "type": "text", "text": text })
}

fn finds(id: &str, input: Value) -> Value {
    json!({ "type": "tool_use", "id": id, "name": "find", "input": input })
}

fn answer() -> Response {
    whole(json!([text("On shelf 4.")]), "end_turn")
}

fn cached(mut block: Value) -> Value {
    block["cache_control"] = json!({ "type": "ephemeral" });
    block
}

#[test]
fn a_conversation_carries_its_thinking_back_and_is_cached() {
    let thinking = json!({ "type": "thinking", "thinking": "look", "signature": "c2ln" });
    let hidden = json!({ "type": "redacted_thinking", "data": "eA" });
    let calls = [finds("a", json!({ "title": "Emma" })), finds("b", json!({}))];
    for (respond, stream) in [(whole as fn(Value, &str) -> Response, &[][..]), (streamed, &["--stream"])] {
        let project = project("");
        project.write("prompts/s.yaml", format!("system: Be brief.\n{PROMPTS}"));
        let first = respond(json!([thinking, hidden, text("\n"), calls[0], calls[1]]), "tool_use");
        let server = Server::script([first, respond(json!([text("On shelf 4.")]), "end_turn")]);
        let played = Played::of(&project, &server, &[&API, stream].concat()).passes();

        let request = &played.requests[1];
        assert_eq!((&*request.path, &*request.headers["anthropic-version"]), ("/v1/messages", "2023-06-01"));
        let schema = json!({ "type": "object", "properties": { "title": { "type": "string" } } });
        let tool = json!({ "name": "find", "description": "Find a book.", "input_schema": schema });
        let result = |id| json!({ "type": "tool_result", "tool_use_id": id, "content": "Shelf 4" });
        let mut sent = json!({
            "model": "m", "max_tokens": 16_000, "tools": [cached(tool)], "system": [cached(text("Be brief."))],
            "messages": [
                { "role": "user", "content": [cached(text("Where is Emma?"))] },
                { "role": "assistant", "content": [thinking, hidden, calls[0], calls[1]] },
                { "role": "user", "content": [result("a"), cached(result("b"))] },
            ],
        });
        if !stream.is_empty() {
            sent["stream"] = true.into();
        }
        assert_eq!(request.body, sent);
        let reply = &played.replies[0];
        assert_eq!((&reply["reasoning"], &reply["model"]), (&json!("look"), &json!("m-1")));
        assert_eq!(
            reply["usage"],
            json!({ "input": 90, "cached": 64, "cache_written": 20, "output": 12, "reasoning": 7 })
        );
    }
}

#[test]
fn a_request_never_has_more_than_the_four_marks_allowed() {
    for (settings, marks) in [("", [3, 4, 4, 4]), ("body = { cache_control = { type = 'ephemeral' } }", [1; 4])] {
        let project = project(settings);
        project.write("prompts/s.yaml", format!("system: Be brief.\n{PROMPTS}"));
        let calls = ["a", "b", "c"].map(|id| whole(json!([finds(id, json!({}))]), "tool_use"));
        let played = Played::of(&project, &Server::script(calls.into_iter().chain([answer()])), &API).passes();
        let counted = played.requests.iter().map(|request| request.body.to_string().matches("cache_control").count());
        assert_eq!(counted.collect::<Vec<_>>(), marks);
    }
}

#[test]
fn the_preset_speaks_messages_unless_told_otherwise() {
    for (flags, response, path) in
        [(&[][..], answer(), "/v1/messages"), (&["--api", "chat"], super::answer(), "/v1/chat/completions")]
    {
        let server = Server::script([response]);
        let (project, url) = (project(""), format!("{}/messages", server.url));
        let run = ["run", "s", "--model", "anthropic:m", "--out", "run", "--base-url", &url, "--api-key-env", "MY_KEY"];
        Outcome::from(project.command(&[&run, flags].concat()).env("MY_KEY", "sk-made-up").output().unwrap()).exits(0);
        let request = &server.requests()[0];
        assert_eq!((&*request.path, request.headers.contains_key("x-api-key")), (path, flags.is_empty()));
        assert_eq!(project.read("run/run.json").contains(r#""api": "messages""#), flags.is_empty());
    }
    project("").rehearsal(&["run", "s", "--model", "anthropic:m"]).exits(2).says("ANTHROPIC_API_KEY is not set");
}

#[test]
fn a_judge_has_its_instructions_cached_and_not_its_one_question() {
    let ruling = json!({ "quote": "shelf 4", "reason": "It says where.", "answer": "yes" }).to_string();
    let thinking = json!({ "type": "thinking", "thinking": "{\"answer\": \"no\"}", "signature": "c2ln" });
    let judge = Server::script([whole(json!([thinking, text(&ruling)]), "end_turn")]);
    let project = project("");
    project.write("rubrics/s.yaml", "cases: { c: [{ id: answers, judge: Says where the book is }] }");
    let flags = ["--judge", "anthropic:j", "--judge-base-url", &judge.url];
    let played = Played::of(&project, &Server::script([super::answer()]), &flags).passes();
    assert_eq!(played.outcome.verdict("c", "answers"), "pass");
    let body = &judge.requests()[0].body;
    assert_eq!(body["system"][0]["cache_control"]["type"], "ephemeral");
    assert!(!body["messages"].to_string().contains("cache_control") && body.get("tools").is_none(), "{body}");
}

#[test]
fn writing_to_the_cache_has_its_own_price() {
    let project = project("[prices.m]\ninput = 1000\ncached = 100\ncache_write = 1250\noutput = 5000");
    let outcome = project.run("s", &Server::script([answer()]), &[&API[..], &["--format", "json"]].concat());
    assert_eq!(outcome.json()["models"][0]["cost"], (6 * 1000 + 64 * 100 + 20 * 1250 + 12 * 5000) as f64 / 1e6);
}

#[test]
fn a_stop_reason_says_whose_fault_an_unfinished_answer_is() {
    for (content, reason, status, said) in [
        (json!([text("On shelf 4")]), "max_tokens", 3, "output limit"),
        (json!([text("On shelf 4")]), "model_context_window_exceeded", 3, "output limit"),
        (json!([]), "refusal", 3, "content filter"),
        (json!([]), "end_turn", 1, "the answer was empty"),
    ] {
        play([whole(content, reason)], &API).outcome.exits(status).says(said);
    }
}

#[test]
fn an_overloaded_or_broken_stream_is_retried() {
    let overloaded = json!({ "type": "error", "error": { "type": "overloaded_error", "message": "Overloaded" } });
    let start = json!({ "type": "message_start", "message": { "content": [], "stop_reason": null } });
    for (failure, note) in [
        (Response::status(529, overloaded.to_string()), "Overloaded"),
        (named(&[start.clone(), overloaded]), "Overloaded"),
        (named(&[start]), "stream ended before"),
    ] {
        let responses = [failure, streamed(json!([text("On shelf 4.")]), "end_turn")];
        let played = play(responses, &["--api", "messages", "--stream"]).passes();
        assert!(played.replies[0]["retried"][0].as_str().unwrap().contains(note), "{}", played.replies[0]);
    }
}
