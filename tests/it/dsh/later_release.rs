//! DSH 0.2, which has not been run: `tests/dsh/release-0.2.mjs` plays its documented shapes to the real driver.

use serde_json::{Value, json};

use super::{command, fixture, results, run_command, traced};
use crate::support::{Outcome, Project, Response, Server};

fn project(rest: &str) -> Project {
    let dsh =
        format!("{{ plugin: {}, command: [node, {}], approve: wipe }}", fixture("pantry"), fixture("release-0.2.mjs"));
    let prompts = format!("tools: {{ dsh: {dsh} }}\ncases: [{{ id: c, prompt: Wipe it }}]\n{rest}");
    Project::with_suite(
        &prompts,
        "cases: { c: [{ calls: wipe, args: { shelf: top } }, { answer: { contains: Done } }] }",
    )
}

/// A Messages stream of these blocks, each with its deltas.
fn stream(blocks: &[(Value, Vec<Value>)], stop_reason: Option<&str>) -> Response {
    let usage = json!({ "input_tokens": 30, "cache_read_input_tokens": 60, "output_tokens": 1 });
    let mut events =
        vec![json!({ "type": "message_start", "message": { "model": "m-1", "content": [], "usage": usage } })];
    for (index, (block, deltas)) in blocks.iter().enumerate() {
        events.push(json!({ "type": "content_block_start", "index": index, "content_block": block }));
        events.extend(
            deltas.iter().map(|delta| json!({ "type": "content_block_delta", "index": index, "delta": delta })),
        );
        events.push(json!({ "type": "content_block_stop", "index": index }));
    }
    if let Some(reason) = stop_reason {
        events.push(
            json!({ "type": "message_delta", "delta": { "stop_reason": reason }, "usage": { "output_tokens": 9 } }),
        );
        events.push(json!({ "type": "message_stop" }));
    }
    let events = events.iter().map(|event| format!("event: {}\ndata: {event}\n\n", event["type"].as_str().unwrap()));
    Response::status(200, events.collect::<String>())
}

fn provider() -> Server {
    let arguments = |json| json!({ "type": "input_json_delta", "partial_json": json });
    let thought = vec![
        json!({ "type": "thinking_delta", "thinking": "hm" }),
        json!({ "type": "signature_delta", "signature": "c2ln" }),
    ];
    let calls = [
        (json!({ "type": "thinking", "thinking": "" }), thought),
        (
            json!({ "type": "tool_use", "id": "a", "name": "wipe", "input": {} }),
            vec![arguments("{\"shelf\":"), arguments("\"top\"}")],
        ),
    ];
    let answer = [(json!({ "type": "text", "text": "" }), vec![json!({ "type": "text_delta", "text": "Done" })])];
    Server::script([stream(&calls, None), stream(&calls, Some("tool_use")), stream(&answer, Some("end_turn"))])
}

#[test]
#[ignore = "needs Node 20 or later"]
fn messages_pass_through_untranslated_and_give_the_same_trace() {
    let (project, server) = (project(""), provider());
    let mut run = run_command(&project, &server, &["--api-key-env", "MY_KEY"]);
    Outcome::from(run.env("MY_KEY", "sk-made-up-0123456789").output().unwrap()).exits(0);

    let request = server.requests().pop().unwrap();
    assert_eq!(request.path, "/v1/messages");
    assert_eq!(request.headers["anthropic-version"], "2023-06-01");
    assert_eq!(request.headers["x-api-key"], "sk-made-up-0123456789");
    let thinking = json!({ "type": "thinking", "thinking": "hm", "signature": "c2ln" });
    let call = json!({ "type": "tool_use", "id": "a", "name": "wipe", "input": { "shelf": "top" } });
    let result = json!({ "type": "tool_result", "tool_use_id": "a", "content": [{ "type": "text", "text": "Apply" }], "is_error": false });
    let sent = json!({
        "model": "m", "stream": true, "max_tokens": 4096, "output_config": { "effort": "high" }, "system": "Keep order.",
        "tools": [{ "name": "wipe", "description": "Wipe a shelf.", "input_schema": { "type": "object" } }],
        "messages": [
            { "role": "user", "content": [{ "type": "text", "text": "Wipe it" }, { "type": "text", "text": "Policy: ask." }] },
            { "role": "assistant", "content": [thinking, call] },
            { "role": "user", "content": [result] },
        ],
    });
    assert_eq!(request.body, sent);

    let reply = &traced(&project, "reply")[0];
    assert_eq!(reply["usage"], json!({ "input": 90, "cached": 60, "output": 9 }));
    assert_eq!(json!([reply["reasoning"], reply["retried"]]), json!(["hm", ["the stream ended before the reply did"]]));
    assert_eq!(traced(&project, "injected"), ["Policy: ask."]);
    assert_eq!(traced(&project, "decision")[0]["answer"], "Apply");
    assert_eq!(results(&project, "text"), json!(["Apply"]));
    Outcome::from(command(&project, &["replay", "run"]).output().unwrap()).exits(0);
}

#[test]
#[ignore = "needs Node 20 or later"]
fn variants_and_parameters_apply_to_messages() {
    let (project, server) =
        (project("variants: { v: { system: Be brief., tools: { wipe: { description: Wipe. } } } }"), provider());
    Outcome::from(run_command(&project, &server, &["--variant", "v", "--max-tokens", "50"]).output().unwrap()).exits(0);
    let body = &server.requests()[0].body;
    assert_eq!(
        json!([body["system"], body["tools"][0]["description"], body["max_tokens"]]),
        json!(["Be brief.", "Wipe.", 50])
    );
}
