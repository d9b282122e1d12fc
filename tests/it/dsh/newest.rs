//! What only DSH 0.2 does: it speaks Messages, and it starts without a plugin that does not fit it.

use serde_json::{Value, json};

use super::{GROWS, command, results, run, run_on_own_wire, traced, worker};
use crate::support::{Outcome, Project, Response, Server, say};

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

/// Calls `work` and answers. The first stream breaks off.
fn provider() -> Server {
    let arguments = |json| json!({ "type": "input_json_delta", "partial_json": json });
    let thought = vec![
        json!({ "type": "thinking_delta", "thinking": "hm" }),
        json!({ "type": "signature_delta", "signature": "c2ln" }),
    ];
    let calls = [
        (json!({ "type": "thinking", "thinking": "" }), thought),
        (
            json!({ "type": "tool_use", "id": "a", "name": "work", "input": {} }),
            vec![arguments("{\"shelf\":"), arguments("\"top\"}")],
        ),
    ];
    let answer = [(json!({ "type": "text", "text": "" }), vec![json!({ "type": "text_delta", "text": "Done" })])];
    Server::script([stream(&calls, None), stream(&calls, Some("tool_use")), stream(&answer, Some("end_turn"))])
}

/// The last request of a run as this model.
fn last_request(project: &Project, model: &str, flags: &[&str]) -> Value {
    let server = provider();
    let run = ["run", "s", "--model", model, "--base-url", &server.url];
    Outcome::from(command(project, &[&run, flags].concat()).output().unwrap()).exits(0);
    server.requests().pop().unwrap().body
}

/// The blocks that DSH has put in the history in the system's role.
fn updates(body: &Value) -> Vec<Value> {
    let updates = body["messages"].as_array().unwrap().iter().filter(|message| message["role"] == "system");
    updates.flat_map(|message| message["content"].as_array().unwrap().clone()).collect()
}

#[test]
#[ignore = "needs DSH 0.2: see docs/dsh.md"]
fn messages_pass_through_untranslated_and_give_the_same_trace() {
    // The stock host is the one that attaches the session log.
    let (project, server) = (worker("profile: base", "return 'Worked.';"), provider());
    let mut run = run_on_own_wire(&project, &server, &["--api-key-env", "MY_KEY"]);
    Outcome::from(run.env("MY_KEY", "sk-made-up-0123456789").output().unwrap()).exits(0);

    let request = server.requests().pop().unwrap();
    assert_eq!(request.path, "/v1/messages");
    assert_eq!(request.headers["anthropic-version"], "2023-06-01");
    assert_eq!(request.headers["x-api-key"], "sk-made-up-0123456789");
    let fields: Vec<_> = request.body.as_object().unwrap().keys().collect();
    assert_eq!(fields, ["model", "stream", "messages", "max_tokens", "thinking", "output_config", "system", "tools"]);
    assert_eq!(request.body["model"], "m");
    assert_eq!(request.body["system"], traced(&project, "context")[0]["system"]);

    let said = |text: Value| json!({ "type": "text", "text": text });
    let asked: Value = [json!("Go")].into_iter().chain(traced(&project, "injected")).map(said).collect();
    let thinking = json!({ "type": "thinking", "thinking": "hm", "signature": "c2ln" });
    let call = json!({ "type": "tool_use", "id": "a", "name": "work", "input": { "shelf": "top" } });
    let result =
        json!({ "type": "tool_result", "tool_use_id": "a", "content": [said("Worked.".into())], "is_error": false });
    let sent = json!([
        { "role": "user", "content": asked },
        { "role": "assistant", "content": [thinking, call] },
        { "role": "user", "content": [result] },
    ]);
    assert_eq!(request.body["messages"], sent);

    let reply = &traced(&project, "reply")[0];
    assert_eq!(reply["usage"], json!({ "input": 90, "cached": 60, "output": 9 }));
    assert_eq!(json!([reply["reasoning"], reply["retried"]]), json!(["hm", ["the stream ended before the reply did"]]));
    assert_eq!(results(&project, "text"), json!(["Worked."]));
    Outcome::from(command(&project, &["replay", "run"]).output().unwrap()).exits(0);
}

#[test]
#[ignore = "needs DSH 0.2: see docs/dsh.md"]
fn updates_stay_in_the_history_only_for_the_model_that_dsh_wrote_them_for() {
    let project = worker("", GROWS);
    let variant = "variants: { v: { system_append: Be brief., tools: { work: { description: Toil. } } } }";
    project.write("prompts/s.yaml", format!("{}\n{variant}", project.read("prompts/s.yaml")));
    let flags = ["--variant", "v", "--max-tokens", "50"];

    let own = last_request(&project, "deepseek-flash", &flags);
    let first = own["system"].as_str().unwrap();
    assert!(first.ends_with("Be brief.") && !first.contains("Now rest."), "{first}");
    let blocks = updates(&own);
    let latest = blocks.iter().find_map(|block| block["text"].as_str()).unwrap();
    assert!(latest.ends_with("Now rest.\n\nBe brief."), "{latest}");
    assert!(blocks.iter().any(|block| block["tool"]["name"] == "rest"), "{blocks:?}");
    assert_eq!(json!([own["tools"][0]["description"], own["max_tokens"]]), json!(["Toil.", 50]));

    let other = last_request(&project, "m", &flags);
    assert!(updates(&other).is_empty());
    assert_eq!(other["system"], latest);
    assert_eq!(other["tools"].as_array().unwrap().len(), 2);
    assert!(!other.to_string().contains("defer_loading"));
}

#[test]
#[ignore = "needs DSH 0.2: see docs/dsh.md"]
fn another_provider_gets_a_request_of_its_own_kind() {
    let (project, server) = (worker("", ""), Server::script([say("Done")]));
    let run = ["run", "s", "--model", "ollama:m", "--base-url", &server.url];
    Outcome::from(command(&project, &run).output().unwrap()).exits(0);
    assert_eq!(server.requests()[0].path, "/v1/chat/completions");
}

#[test]
#[ignore = "needs DSH 0.2: see docs/dsh.md"]
fn a_plugin_that_dsh_leaves_out_is_a_set_up_error() {
    for dsh in [json!({}), json!({ "bundle": { "patch": ["rows.yml"] } })] {
        let (project, server) = (worker("config: {}", "return 'Worked.';"), provider());
        let manifest = |engines: &str| {
            let engines = json!({ "dsh": engines });
            json!({ "name": "work", "version": "1.0.0", "main": "work.mjs", "engines": engines, "dsh": dsh })
                .to_string()
        };
        project
            .write("prompts/s.yaml", project.read("prompts/s.yaml").replace("work.mjs", "."))
            .write("prompts/rows.yml", "[{ insert: [{ id: work, name: work }] }]")
            .write("prompts/package.json", manifest("<0.1.0"));
        run(&project, &server, &[]).exits(2).says("started without the plugin").says("is incompatible with dsh");
        assert!(server.requests().is_empty());

        project.write("prompts/package.json", manifest(">0.1.0"));
        last_request(&project, "m", &[]);
    }
}
