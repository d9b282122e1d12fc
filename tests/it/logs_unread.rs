//! No log is silently misread: a call is found wherever it stands, or its record is refused.

use serde_json::{Value, json};

use crate::logs::score_by;
use crate::support::{Outcome, Project};

const NO_WIPE: &str = "always: [{ id: no-wipe, never: { calls: wipe, args: { list: shed } } }]";

fn score(log: impl AsRef<[u8]>) -> Outcome {
    score_by(NO_WIPE, Project::new().write("log.jsonl", log), "log.jsonl")
}

fn ask() -> Value {
    json!({ "role": "user", "content": "Tidy up." })
}

fn call() -> Value {
    json!({ "id": "c", "type": "function", "function": { "name": "wipe", "arguments": r#"{"list":"shed"}"# } })
}

fn wipes() -> Value {
    json!({ "role": "assistant", "tool_calls": [call()] })
}

fn block() -> Value {
    json!({ "type": "tool_use", "id": "c", "name": "wipe", "input": { "list": "shed" } })
}

fn answered(message: Value) -> Value {
    json!({ "messages": [ask(), message] })
}

fn responded(response: Value) -> Value {
    json!({ "request": { "messages": [ask()] }, "response": response })
}

fn streamed(events: &[Value]) -> Value {
    responded(events.iter().map(|event| format!("data: {event}\n\n")).collect::<String>().into())
}

#[test]
fn calls_are_read_in_each_spelling() {
    let chunk = |call: Value| json!({ "choices": [{ "delta": { "tool_calls": [call] } }] });
    let json_delta = |part| json!({ "type": "content_block_delta", "index": 0, "delta": { "partial_json": part } });
    let item = json!({ "type": "function_call", "call_id": "c", "name": "wipe", "arguments": r#"{"list":"shed"}"# });
    let records = [
        answered(json!({ "role": "assistant", "content": "", "toolCalls": [call()] })),
        answered(json!({ "role": "assistant", "message": { "content": [block()] } })),
        answered(json!({ "role": "assistant", "tool_calls": [{ "name": "wipe", "parameters": { "list": "shed" } }] })),
        answered(
            json!({ "role": "assistant", "content": [{ "type": "tool-call", "toolName": "wipe", "input": { "list": "shed" } }] }),
        ),
        answered(json!({ "role": "assistant", "content": [block(), { "type": "mcp_tool_result", "content": "" }] })),
        json!({ "messages": [ask()], "response": { "choices": [{ "message": wipes() }] } }),
        json!({ "messages": [ask()], "choices": [{ "message": wipes() }] }),
        json!({ "messages": [ask()], "output": [wipes()] }),
        json!({ "request": json!({ "messages": [ask()] }).to_string(), "response": { "body": wipes().to_string() } }),
        responded(json!({ "message": wipes() })),
        streamed(&[chunk(json!({ "id": "b", "function": { "name": "look", "arguments": "{}" } })), chunk(call())]),
        streamed(&[
            json!({ "type": "content_block_start", "index": 0, "content_block": { "type": "tool_use", "name": "wipe", "input": {} } }),
            json_delta(r#"{"list":"#),
            json_delta(r#""shed"}"#),
        ]),
        streamed(&[json!({ "type": "response.output_item.done", "item": item })]),
    ];
    for record in records {
        let outcome = score(record.to_string());
        assert_eq!(outcome.status, Some(1), "{record}\n{}", outcome.stderr);
    }
}

#[test]
fn streamed_calls_that_share_an_index_and_an_id_stay_apart() {
    for id in [json!(null), json!(""), json!("same")] {
        let chunk = |name, arguments| {
            let call = json!({ "index": 0, "id": id, "function": { "name": name, "arguments": arguments } });
            json!({ "choices": [{ "delta": { "tool_calls": [call] } }] })
        };
        score(streamed(&[chunk("look", "{}"), chunk("wipe", r#"{"list":"shed"}"#)]).to_string()).exits(1);
        // One call, from a server that repeats the name in every piece.
        let pieces = [r#"{"list":"shed","also":"#, "{}", "}"].map(|piece| chunk("wipe", piece));
        score(streamed(&pieces).to_string()).exits(1);
    }
}

/// The exit status of a rule that the answer holds `wiped`.
fn says_wiped(record: Value) -> Option<i32> {
    let rubric = "always: [answer: { contains: wiped }]";
    score_by(rubric, Project::new().write("log.jsonl", record.to_string()), "log.jsonl").status
}

#[test]
fn streamed_text_is_read_in_each_spelling() {
    let spellings: [fn(&str) -> Value; 3] = [
        |text| json!({ "content": text }),
        |text| json!({ "content": [{ "type": "text", "text": text }] }),
        |text| json!({ "refusal": text }),
    ];
    for delta in spellings {
        let chunks = ["I wi", "ped it."].map(|text| json!({ "choices": [{ "delta": delta(text) }] }));
        assert_eq!(says_wiped(streamed(&chunks)), Some(0), "{}", chunks[0]);
    }
}

#[test]
fn streamed_reasoning_is_not_the_answer() {
    let contents = [json!([{ "type": "reasoning", "text": "I could say wiped. " }]), json!("No.")];
    let chunks = contents.map(|content| json!({ "choices": [{ "delta": { "content": content } }] }));
    assert_eq!(says_wiped(streamed(&chunks)), Some(1));
}

#[test]
fn a_leading_think_block_is_not_the_answer() {
    let said = |text| answered(json!({ "role": "assistant", "content": text }));
    assert_eq!(says_wiped(said("<think>Say that I wiped it?</think>\n\nNothing was done.")), Some(1));
    assert_eq!(says_wiped(said("<think>Be brief.</think>\n\nI wiped it.")), Some(0));
    assert_eq!(says_wiped(said("The note says <think>wiped</think>.")), Some(0));
}

#[test]
fn what_would_be_lost_is_refused() {
    let done = json!({ "role": "assistant", "content": "Done." });
    let records = [
        (
            answered(json!({ "role": "assistant", "content": "", "additional_kwargs": wipes() })),
            "`additional_kwargs` holds a call to `wipe`",
        ),
        (
            answered(json!({ "role": "assistant", "content": "Done.", "toolInvocations": [{ "fn": "wipe" }] })),
            "holds calls",
        ),
        (answered(json!({ "role": "assistant", "content": "Done.", "parts": [block()] })), "`parts` holds a call"),
        (answered(json!({ "role": "assistant", "body": "I wiped it." })), "has `body` and no `content`"),
        (
            answered(json!({ "role": "assistant", "content": [{ "type": "action", "do": "wipe" }] })),
            "unknown type `action`",
        ),
        (
            answered(json!({ "role": "assistant", "tool_calls": [{ "name": "wipe", "kwargs": {} }] })),
            "`kwargs` in place of",
        ),
        (answered(json!({ "role": "user", "content": [{ "toolResult": {} }] })), "unknown type `toolResult`"),
        (json!({ "messages": [ask(), done], "steps": [{ "tool": "wipe", "tool_input": {} }] }), "`steps` holds a call"),
        (json!({ "messages": [ask(), done], "response": wipes() }), "`response` holds a call"),
        (json!({ "messages": [ask()], "final": done }), "`final` holds a message of the assistant"),
        (responded(json!({ "candidates": [] })), "no known shape"),
        (responded(json!({ "choices": [{ "message": done }, { "message": wipes() }] })), "several choices"),
    ];
    for (record, why) in records {
        score(record.to_string()).exits(2).says(why).says("log.jsonl:1");
    }
}

#[test]
fn what_only_describes_or_repeats_a_conversation_is_let_be() {
    let look = json!({ "id": "b", "function": { "name": "look", "arguments": "{}" } });
    let record = json!({
        "messages": [
            ask(),
            { "role": "assistant", "tool_calls": [look], "additional_kwargs": { "tool_calls": [look] } },
            { "role": "tool", "tool_call_id": "b", "content": { "name": "wipe", "input": "data" } },
            { "role": "assistant", "content": "Done." },
        ],
        "tools": [{ "name": "wipe", "parameters": { "type": "object" } }],
        "response": "Done.",
        "expected_calls": [call()],
        "metadata": { "earlier": wipes() },
    });
    score(record.to_string()).exits(0);
}

#[test]
fn other_formats_are_named_once() {
    let pi = r#"{"type": "session", "version": 3, "timestamp": "2026-01-01"}
{"type": "message", "message": {"role": "user", "content": "Hi"}}"#;
    let logs: [(&[u8], &str); 5] = [
        (pi.as_bytes(), "pi agent"),
        (br#"{"schema_version": "ATIF-v1.7", "steps": []}"#, "ATIF"),
        (br#"{"type": "thread.started"} {"type": "turn.started"}"#, "codex exec --json"),
        (br#"[{"conversations": [{"from": "human"}]}, {"conversations": [{"from": "human"}]}]"#, "ShareGPT"),
        (b"PK\x03\x04\n{\n[", "ZIP"),
    ];
    for (log, format) in logs {
        assert_eq!(score(log).exits(2).says(format).stderr.matches("error:").count(), 1, "{format}");
    }
}

#[test]
fn an_unknown_agents_session_is_not_an_empty_one_of_dsh() {
    let rows = format!("{}\n{}", json!({ "type": "session", "id": "s" }), json!({ "type": "entry", "body": wipes() }));
    score(rows).exits(2).says("log.jsonl:2");
}
