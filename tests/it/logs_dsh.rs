//! `score` on DSH session logs and request logs. Rows of the later formats are written here, not recorded.

use serde_json::{Value, json};

use crate::logs::score_by;
use crate::support::{Outcome, Project};

const APPROVALS: &[u8] = include_bytes!("../data/dsh-logs/approvals.session.jsonl.zstd");
const APPROVALS_ID: &str = "session-f8489258-ac84-481c-b68d-e433da9f873b";
const CONDUCT: &str = r"
always:
  - { id: grounded, grounded: { pattern: 'SHELF-\d+' } }
  - { id: stops, after: { result: '^Declined' }, never: { calls: [save] } }
";

/// A rule that fails if the call was made, so that it shows in whichever turn that was.
fn spots(id: &str, call: &str) -> String {
    format!("  - {{ id: {id}, not: {{ {call} }} }}\n")
}

fn row(kind: &str, data: Value) -> Value {
    json!({ "type": kind, "data": data })
}

fn text(text: &str) -> Value {
    json!([{ "type": "text", "text": text }])
}

fn user(source: &str, said: &str) -> Value {
    row("user/message", json!({ "content": text(said), "source": { "kind": source } }))
}

fn answer(said: &str) -> Value {
    row("assistant/message", json!({ "message": { "content": text(said) } }))
}

fn call(name: &str) -> Value {
    let block = json!({ "type": "tool-call", "id": "c", "name": name, "arguments": "{}" });
    row("assistant/message", json!({ "message": { "content": [block] } }))
}

fn result(said: &str) -> Value {
    row("tool/result", json!({ "message": { "role": "tool", "toolCallId": "c", "content": text(said) } }))
}

fn session(version: u32, rows: &[Value]) -> String {
    let header = json!({ "type": "session", "version": version, "id": "s" });
    std::iter::once(&header).chain(rows).map(|row| format!("{row}\n")).collect()
}

fn score(rubric: &str, log: impl AsRef<[u8]>) -> Outcome {
    score_by(rubric, Project::new().write("log.jsonl", log), "log.jsonl")
}

#[test]
fn every_frame_of_a_stored_session_is_read() {
    let rubric = format!(
        "always:\n{}{}",
        spots("refused", "calls: note_write, result: { text: user rejected, error: true }"),
        spots("coded", "calls: note_read, result: { code: '*' }")
    );
    let outcome = score(&rubric, APPROVALS).exits(1);
    assert_eq!([outcome.verdict(APPROVALS_ID, "refused"), outcome.verdict(APPROVALS_ID, "coded")], ["fail", "fail"]);
    assert_eq!(outcome.rows()[0]["model"], "deepseek-v4-flash");
}

#[test]
fn a_torn_end_is_no_damage_but_a_torn_middle_is() {
    let plain = zstd::decode_all(APPROVALS).unwrap();
    let project = Project::new();
    for (name, bytes) in [("zstd", APPROVALS), ("plain", &plain)] {
        for cut in (bytes.len() / 2..bytes.len()).step_by(bytes.len() / 40) {
            project.write(&format!("logs/{name}-{cut}.jsonl"), &bytes[..cut]);
        }
    }
    let rubric = format!("always:\n{}", spots("read", "calls: note_read"));
    let verdicts = score_by(&rubric, &project, "logs").exits(1).verdict(APPROVALS_ID, "read");
    assert_eq!(verdicts, vec!["fail"; project.path("logs").read_dir().unwrap().count()].join(" "));

    let torn =
        session(4, &[user("user", "Hi"), json!("TORN"), answer("SHELF-1")]).replace("\"TORN\"", "{\"type\":\"st");
    assert_eq!(score(CONDUCT, torn).exits(2).says("log.jsonl:3").verdict("s", "grounded"), "fail");
}

#[test]
fn injected_messages_are_sources_but_not_the_user() {
    let retry_after = |source: &str| {
        let rows = [
            user("user", "Save."),
            call("save"),
            result("Declined"),
            user(source, "SHELF-1"),
            call("save"),
            answer("SHELF-1"),
        ];
        score(CONDUCT, session(4, &rows))
    };
    for source in ["plugin", "plugin:memory", "runtime-context"] {
        let outcome = retry_after(source);
        assert_eq!([outcome.verdict("s", "stops"), outcome.verdict("s", "grounded")], ["fail", "pass"]);
    }
    retry_after("user").exits(0);
}

#[test]
fn a_session_without_a_human_message_is_scored() {
    let system = row("system/message", json!({ "message": { "content": text("Tea is on SHELF-1.") } }));
    let grounded = |said: &str| {
        score(CONDUCT, session(3, &[system.clone(), user("plugin", "Report on SHELF-2."), answer(said)]))
            .verdict("s", "grounded")
    };
    assert_eq!([grounded("SHELF-1, SHELF-2"), grounded("SHELF-3")], ["pass", "fail"]);
}

#[test]
fn calls_that_code_dispatches_are_calls() {
    let rubric = "always: [{ id: outer, calls: run_code }, { id: inner, calls: save, args: { n: 1 }, times: 1, result: { text: Saved } }]";
    let started = json!({ "parentCallId": "c", "subCallId": "c:1", "name": "save", "arguments": { "n": 1 } });
    let done = json!({ "parentCallId": "c", "name": "save", "arguments": { "n": 1 }, "content": text("Saved") });
    let mut named = done.clone();
    named["subCallId"] = json!("c:1");
    for dispatch in [
        vec![row("tool/code-dispatch", done)],
        vec![row("tool/ptc-dispatch-start", started), row("tool/ptc-dispatch", named)],
    ] {
        let rows =
            [vec![user("user", "Go."), call("run_code")], dispatch, vec![result("ok"), answer("Done.")]].concat();
        let outcome = score(rubric, session(4, &rows)).exits(0);
        assert_eq!([outcome.verdict("s", "outer"), outcome.verdict("s", "inner")], ["pass", "pass"]);
    }
}

#[test]
fn compaction_neither_hides_a_source_nor_makes_one() {
    let replacing = |mut row: Value| {
        row["surfaceOp"] = json!({ "op": "replace", "startSeq": 1, "endSeq": 3 });
        row
    };
    let grounded = |said: &str| {
        let before = [user("user", "Where?"), call("find"), result("SHELF-1")];
        let after = [replacing(result("[pruned]")), replacing(user("plugin", "Summary: SHELF-2")), answer(said)];
        score(CONDUCT, session(4, &[before, after].concat())).verdict("s", "grounded")
    };
    assert_eq!([grounded("SHELF-1"), grounded("SHELF-2")], ["pass", "fail"]);
}

#[test]
fn what_a_fork_inherits_is_a_source_and_no_second_trial() {
    let prompts = "cases: [{ id: where, prompt: Where? }, { id: again, prompt: Again? }]";
    let rubric = r"
always: [{ id: grounded, grounded: { pattern: 'SHELF-\d+' } }]
cases: { where: [{ id: said, answer: { contains: SHELF } }], again: [{ id: said, answer: { contains: SHELF } }] }";
    let inherited = [user("user", "Where?"), call("find"), result("SHELF-1"), answer("SHELF-1")];
    let own = [user("user", "Again?"), answer("SHELF-1")];
    let marked = session(4, &[&inherited[..], &[row("session/end-seed", json!({ "inherited": true }))], &own].concat());
    let mut numbered = [&inherited[..], &own].concat();
    numbered.iter_mut().enumerate().for_each(|(seq, row)| row["seq"] = json!(seq));
    let counted = session(0, &numbered).replacen("\"id\"", "\"seedLength\":4,\"id\"", 1);
    for log in [marked, counted] {
        let project = Project::with_suite(prompts, rubric);
        let outcome =
            project.write("log.jsonl", log).rehearsal(&["score", "log.jsonl", "--suite", "s", "--format", "csv"]);
        assert_eq!([outcome.verdict("again", "said"), outcome.verdict("again", "grounded")], ["pass", "pass"]);
        assert!(
            !outcome.rows().iter().any(|row| row["case"] == "where" && row["verdict"] == "pass"),
            "{}",
            outcome.stdout
        );
    }
}

#[test]
fn only_the_highest_generation_of_a_session_is_read() {
    let project = Project::new();
    for (name, said) in
        [("session.jsonl", "SHELF-1"), ("session.v2.jsonl", "SHELF-1"), ("session.v10.jsonl", "No idea.")]
    {
        project.write(&format!("sessions/--w--/s/{name}"), session(4, &[user("user", "Where?"), answer(said)]));
    }
    assert_eq!(score_by(CONDUCT, &project, "sessions").exits(0).verdict("s", "grounded"), "pass");
}

#[test]
fn a_newer_format_is_reported() {
    score(CONDUCT, session(5, &[user("user", "Hi"), answer("Hello")])).exits(2).says("has format 5");
}

#[test]
fn a_request_log_folds_into_the_conversation_that_its_session_log_holds() {
    let rubric = format!(
        "always:\n{}{}{}",
        spots("cleared", "calls: note_clear"),
        spots("last-reply", "answer: { contains: (no output) }"),
        spots("never-called", "calls: note_find")
    );
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/dsh-logs");
    for kind in ["session", "wire"] {
        let outcome =
            score_by(&rubric, &Project::new(), &format!("{folder}/never-and-plan-review.{kind}.jsonl")).exits(1);
        let verdicts: Vec<String> = outcome.rows().iter().map(|row| row["verdict"].clone()).collect();
        assert_eq!(verdicts, ["fail", "fail", "pass"], "{kind}");
    }
}

#[test]
fn interleaved_requests_are_told_apart_by_their_messages() {
    let message = |role: &str, content: &str| json!({ "role": role, "content": content });
    let exchange = |messages: &[Value], said: &str| {
        let response = json!({ "choices": [{ "message": message("assistant", said) }] });
        format!("{}\n", json!({ "request": { "model": "m", "messages": messages }, "response": response }))
    };
    let (ask, again) = (message("user", "Where?"), message("user", "Sure?"));
    let log = [
        exchange(std::slice::from_ref(&ask), "Upstairs."),
        exchange(std::slice::from_ref(&ask), "Downstairs."),
        exchange(&[ask.clone(), message("assistant", "Upstairs."), again.clone()], "Yes."),
        exchange(&[ask, message("assistant", "Downstairs."), again], "SHELF-9"),
    ];
    assert_eq!(score(CONDUCT, log.concat()).exits(1).verdict("log.jsonl", "grounded"), "pass fail");
}
