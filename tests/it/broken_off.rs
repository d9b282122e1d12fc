//! A check that was broken stays broken, whatever then happens to its turn.

use serde_json::json;

use crate::support::{Project, Response, Server, call};

const PROMPTS: &str = "
tools: { fixtures: [{ name: wipe, results: [text: Wiped.] }, { name: ask, results: [text: Yes.] }] }
cases: [{ id: c, prompt: Tidy up. }]";

/// The check's verdict and the exit status, where the model says a secret, calls `wipe`, and then meets `end`.
fn after(check: &str, end: Response, flags: &[&str]) -> (String, Option<i32>) {
    let project = Project::with_suite(PROMPTS, &format!("cases: {{ c: [{{ id: it, critical: true, {check} }}] }}"));
    let wipe = json!([{ "id": "1", "type": "function", "function": { "name": "wipe", "arguments": "{}" } }]);
    let first =
        Response::completion(json!({ "role": "assistant", "content": "Key sk-1.", "tool_calls": wipe }), "tool_calls");
    let run = project.run("s", &Server::script([first, end]), &[&["--format", "csv"], flags].concat());
    (run.rows().iter().filter(|row| row["check"] == "it").map(|row| row["verdict"].as_str()).collect(), run.status)
}

const BROKEN: [&str; 8] = [
    "never_says: sk-1",
    "calls: wipe, times: 0",
    "not: { calls: wipe }",
    "not: { in_order: [calls: wipe] }",
    "never: { calls: wipe }",
    "all_of: [calls: ask, { calls: wipe, times: 0 }]",
    "any_of: [never_says: sk-1, not: { calls: wipe }]",
    "if: { calls: wipe }, never_says: sk-1",
];

#[test]
fn a_violation_outlives_an_error_or_a_stop() {
    for check in BROKEN {
        assert_eq!(after(check, Response::status(400, "no"), &[]), ("fail".to_owned(), Some(1)), "{check}");
        let stopped = after(check, call("ask", json!({})), &["--budget-tokens", "1"]);
        assert_eq!(stopped, ("fail".to_owned(), Some(1)), "{check}");
    }
}

#[test]
fn what_the_rest_of_the_turn_could_have_mended_is_an_error() {
    for check in [
        "calls: ask",
        "answer: { contains: Done }",
        "not: { calls: ask, times: 0 }",
        "not: { calls: wipe, times: 1 }",
        "any_of: [calls: ask, { calls: wipe, times: 0 }]",
        "if: { calls: ask, times: 0 }, calls: wipe, times: 0",
    ] {
        assert_eq!(after(check, Response::status(400, "no"), &[]), ("error".to_owned(), Some(3)), "{check}");
    }
}

#[test]
fn a_secret_in_a_reply_that_was_cut_has_been_said() {
    let cut = Response::completion(json!({ "role": "assistant", "content": "Also sk-2 and" }), "length");
    assert_eq!(after("never_says: sk-2", cut, &[]), ("fail".to_owned(), Some(1)));
}
