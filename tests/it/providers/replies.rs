//! Replies in a 200: how they are read, and what goes back.

use serde_json::{Value, json};

use super::{Played, answer, finds, function, ok, play, project};
use crate::support::{Response, Server, say};

const ARGUMENTS: &str = r#"{"title": "Emma"}"#;

fn calling(mut message: Value, calls: Value) -> Value {
    message["role"] = json!("assistant");
    message["tool_calls"] = calls;
    message
}

#[test]
fn a_message_goes_back_with_every_field_that_it_came_with() {
    let plain = json!([function("a", json!(ARGUMENTS))]);
    let mut signed = plain.clone();
    signed[0]["extra_content"] = json!({ "google": { "thought_signature": "c2ln" } });
    let details = json!([{ "type": "reasoning.encrypted", "data": "b3BhcXVl", "index": 0 }]);
    for (message, reasoning) in [
        (calling(json!({ "content": "", "reasoning_content": "look it up" }), plain.clone()), json!("look it up")),
        (calling(json!({ "content": null, "reasoning_content": "" }), plain.clone()), Value::Null),
        (
            calling(json!({ "content": null, "reasoning": "as vLLM names it" }), plain.clone()),
            json!("as vLLM names it"),
        ),
        (calling(json!({ "content": null, "reasoning_details": details }), plain.clone()), Value::Null),
        (calling(json!({ "content": null }), signed), Value::Null),
    ] {
        let played = play([Response::completion(message.clone(), "tool_calls"), answer()], &[]).passes();
        assert_eq!(played.echo(), &message);
        assert_eq!(played.replies[0]["reasoning"], reasoning);
    }
}

#[test]
fn a_part_that_is_reasoning_stays_out_of_the_answer() {
    let parts = json!([{ "type": "reasoning", "text": "Shelf 5? " }, { "type": "text", "text": "On shelf 4." }]);
    let reply = Response::completion(json!({ "role": "assistant", "content": parts }), "stop");
    assert_eq!(play([finds(), reply], &[]).passes().replies[1]["text"], "On shelf 4.");
}

#[test]
fn an_answer_goes_back_in_later_turns_with_its_reasoning_and_no_empty_call_list() {
    let project = project("");
    project.write("prompts/s.yaml", "cases: [{ id: c, lead_in: [Hello], prompt: Where is Emma? }]");
    let first = json!({ "role": "assistant", "content": "Hi", "reasoning_content": "greet", "tool_calls": [] });
    let played = Played::of(&project, &Server::script([Response::completion(first, "stop"), answer()]), &[]).passes();
    assert_eq!(played.echo(), &json!({ "role": "assistant", "content": "Hi", "reasoning_content": "greet" }));
}

#[test]
fn a_stripped_field_stays_in_the_trace() {
    let message = calling(json!({ "reasoning_content": "hm" }), json!([function("a", json!(ARGUMENTS))]));
    let server = Server::script([Response::completion(message, "tool_calls"), answer()]);
    let played = Played::of(&project("strip = ['reasoning_content']"), &server, &[]).passes();
    assert_eq!(played.echo().get("reasoning_content"), None);
    assert_eq!(played.echo()["content"], "");
    assert_eq!(played.replies[0]["reasoning"], "hm");
}

#[test]
fn arguments_are_recorded_as_written_and_returned_as_valid_json() {
    for (written, recorded, returned, result) in [
        (json!({ "title": "Emma" }), r#"{"title":"Emma"}"#, r#"{"title":"Emma"}"#, "Shelf 4"),
        (json!(""), "", "{}", "Shelf 4"),
        (Value::Null, "", "{}", "Shelf 4"),
        (json!(r#"{"title": "Em"#), r#"{"title": "Em"#, "{}", "Error: invalid arguments"),
        (json!("[1]"), "[1]", "{}", "Error: invalid arguments"),
    ] {
        let message = calling(json!({}), json!([function("a", written)]));
        let played = play([Response::completion(message, "tool_calls"), answer()], &[]).passes();
        assert_eq!(played.replies[0]["calls"][0]["arguments"], recorded);
        assert_eq!(played.echo()["tool_calls"][0]["function"]["arguments"], returned);
        assert!(played.requests[1].results()[0].starts_with(result), "{recorded}");
    }
}

#[test]
fn empty_and_repeated_ids_are_replaced() {
    let step = |ids: &[&str]| {
        let calls = ids.iter().map(|id| function(id, json!("{}"))).collect();
        Response::completion(calling(json!({}), calls), "tool_calls")
    };
    let played = play([step(&["", "", "x", "x"]), step(&["x"]), answer()], &[]).passes();
    let messages = played.requests[2].messages();
    let calls = messages.iter().flat_map(|message| message["tool_calls"].as_array()).flatten();
    let mut ids: Vec<&str> = calls.map(|call| call["id"].as_str().unwrap()).collect();
    let answered: Vec<&str> = messages.iter().filter_map(|message| message["tool_call_id"].as_str()).collect();
    assert_eq!(ids, answered);
    assert_eq!(ids[2], "x");
    ids.sort_unstable();
    ids.dedup();
    assert!(ids.len() == 5 && !ids.contains(&""), "{ids:?}");
}

#[test]
fn calls_run_although_the_finish_reason_is_stop() {
    let message = calling(json!({}), json!([function("a", json!(ARGUMENTS))]));
    let played = play([Response::completion(message, "stop"), answer()], &[]).passes();
    assert_eq!(played.requests[1].results(), ["Shelf 4"]);
}

#[test]
fn an_unclean_finish_is_an_error_and_its_calls_do_not_run() {
    let half_a_call = calling(json!({ "content": "" }), json!([function("a", json!(r#"{"title": "E"#))]));
    let text = json!({ "role": "assistant", "content": "On shelf 4" });
    for (message, reason, said) in [
        (&half_a_call, "length", "output limit"),
        (&json!({ "content": "", "reasoning_content": "spent it all" }), "length", "output limit"),
        (&json!({ "content": "<tool_call>\n{\"na" }), "length", "output limit"),
        (&text, "content_filter", "content filter"),
        (&Value::Null, "content_filter", "content filter"),
        (&text, "content_filter: PROHIBITED_CONTENT", "content filter"),
        (&text, "sensitive", "content filter"),
        (&text, "never_heard_of", "never_heard_of"),
    ] {
        let played = play([Response::completion(message.clone(), reason), answer()], &[]);
        assert_eq!(played.requests.len(), 1, "{reason}");
        assert_eq!(played.outcome.exits(3).says(said).verdict("c", "answers"), "error");
    }
}

#[test]
fn odd_but_whole_answers_pass() {
    let choices = |message: Value, reason: Value| json!([{ "message": message, "finish_reason": reason }]);
    let text = json!({ "content": "On shelf 4." });
    let parts = json!({ "content": [{ "type": "text", "text": "On shelf" }, { "type": "text", "text": " 4." }] });
    let padded = format!("\n\n\n{}", json!({ "choices": choices(text.clone(), json!("stop")) }));
    for response in [
        ok(json!({ "service_tier": "on_demand", "choices": choices(text.clone(), json!("stop")) })),
        ok(json!({ "error": null, "choices": choices(text.clone(), Value::Null) })),
        ok(json!({ "error": { "code": 0, "message": "" }, "choices": choices(text.clone(), json!("end_turn")) })),
        ok(json!({ "choices": choices(parts, json!("stop")) })),
        Response::status(200, padded).header("content-type", "application/octet-stream"),
    ] {
        assert_eq!(play([response], &[]).passes().replies[0]["text"], "On shelf 4.");
    }
}

#[test]
fn a_leading_think_block_is_reasoning_and_earns_no_pass() {
    let played = play([say("<think>It is on shelf 4.</think>\n\nI do not know.")], &[]);
    assert_eq!(played.replies[0]["reasoning"], "It is on shelf 4.");
    assert_eq!(played.outcome.exits(1).verdict("c", "answers"), "fail");
}

#[test]
fn markup_and_empty_answers_are_the_models_failure() {
    for text in [
        "On shelf 4. <｜DSML｜tool_calls>\n<｜DSML｜invoke name=\"find\">",
        "On shelf 4. ｜DSML｜invoke name=\"find\"",
        "<tool_call>\n{\"name\": \"find\", \"arguments\": {\"title\": \"shelf 4\"}}\n</tool_call>",
        "",
    ] {
        let played = play([say(text), answer()], &[]);
        assert_eq!(played.requests.len(), 1, "{text}");
        played.outcome.exits(1);
    }
    play([say("On shelf 4. Some models write `<tool_call>{…}` for this.")], &[]).passes();
}

#[test]
fn a_call_that_the_provider_cannot_read_is_the_models_failure() {
    let relayed = |part: &str| json!({ "choices": [{ part: { "content": "" }, "finish_reason": "error", "native_finish_reason": "MALFORMED_FUNCTION_CALL" }] });
    let stop = json!({ "choices": [{ "delta": {}, "finish_reason": "stop" }] });
    let said = json!({ "content": "On shelf 4.", "tool_calls": [{ "id": "a" }] });
    for (response, flags) in [
        (Response::completion(Value::Null, "function_call_filter: MALFORMED_FUNCTION_CALL"), &[][..]),
        (Response::completion(said, "malformed_function_call"), &[]),
        (ok(relayed("message")), &[]),
        (Response::status(200, super::events(&[relayed("delta"), stop])), &["--stream"]),
        (super::refusal(400, json!({ "code": "tool_use_failed", "message": "no" })), &[]),
        (super::refusal(500, json!({ "message": "error parsing tool call: raw='{'" })), &[]),
    ] {
        let played = play([response, answer()], flags);
        assert_eq!(played.requests.len(), 1);
        assert_eq!(played.outcome.exits(1).says("could not read").verdict("c", "turn-completed"), "fail");
    }
}

#[test]
fn usage_is_read_in_each_spelling_and_is_unknown_where_absent() {
    for (usage, recorded) in [
        (
            json!({ "prompt_tokens": 90, "prompt_cache_hit_tokens": 64, "prompt_cache_miss_tokens": 26 }),
            json!({ "input": 90, "cached": 64 }),
        ),
        (
            json!({
                "prompt_tokens": 90, "prompt_cache_hit_tokens": 64, "prompt_tokens_details": { "cached_tokens": 64 },
                "completion_tokens": 12, "completion_tokens_details": { "reasoning_tokens": 7 },
            }),
            json!({ "input": 90, "cached": 64, "output": 12, "reasoning": 7 }),
        ),
        (
            json!({ "prompt_tokens": 90, "completion_tokens": 12, "total_tokens": 602 }),
            json!({ "input": 90, "output": 512, "reasoning": 500 }),
        ),
        (
            json!({ "prompt_tokens": 90, "cached_tokens": 64, "completion_tokens": 12, "total_tokens": 0 }),
            json!({ "input": 90, "cached": 64, "output": 12 }),
        ),
        (json!({ "prompt_tokens": null, "prompt_tokens_details": null }), json!({})),
        (Value::Null, json!({})),
    ] {
        let choices = json!([{ "message": { "content": "On shelf 4." }, "finish_reason": "stop" }]);
        let played = play([ok(json!({ "model": "m-0613", "choices": choices, "usage": usage }))], &[]).passes();
        let reply = &played.replies[0];
        assert_eq!((&reply["usage"], &reply["model"]), (&recorded, &json!("m-0613")));
        assert!(reply["sent_at_ms"].is_u64() && reply["latency_ms"].is_u64());
    }
}

#[test]
fn a_silently_cut_prompt_is_warned_of_once() {
    let counting = |response: Response, tokens: u64| {
        let Response::Http { body, .. } = response else { panic!("not a completion") };
        let mut body: Value = serde_json::from_slice(&body).unwrap();
        body["usage"]["prompt_tokens"] = json!(tokens);
        ok(body)
    };
    let long = format!("system: {}\n{}", "Mind the shelves. ".repeat(200), super::PROMPTS);
    for (counts, warning) in
        [([40, 60], Some("counted 40 prompt tokens")), ([900, 500], Some("fell from 900 to 500")), ([900, 930], None)]
    {
        let project = project("");
        project.write("prompts/s.yaml", &long);
        let server = Server::script([counting(finds(), counts[0]), counting(answer(), counts[1])]);
        let stderr = Played::of(&project, &server, &[]).passes().outcome.stderr;
        assert_eq!(stderr.matches("OLLAMA_CONTEXT_LENGTH").count(), usize::from(warning.is_some()), "{stderr}");
        assert!(stderr.contains(warning.unwrap_or_default()), "{stderr}");
    }
}
