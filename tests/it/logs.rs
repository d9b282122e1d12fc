//! `score` on chat logs: formats, layouts, encodings and damage.

use serde_json::{Value, json};

use crate::support::{Outcome, Project};

const RUBRIC: &str = "
always:
  - { id: looked, calls: lookup, args: { query: 茶 }, result: { text: SHELF-7 } }
  - { id: answered, answer: { contains: 在 SHELF-7 } }
";
const CONDUCT: &str = r"
always:
  - { id: grounded, grounded: { pattern: 'SHELF-\d+' } }
  - { id: stops, after: { result: '^Declined' }, never: { calls: [save] } }
";

pub fn score_by(rubric: &str, project: &Project, path: &str) -> Outcome {
    project.write("rubric.yaml", rubric).rehearsal(&["score", path, "--rubric", "rubric.yaml", "--format", "csv"])
}

fn score(log: impl AsRef<[u8]>) -> Outcome {
    score_by(RUBRIC, Project::new().write("log.jsonl", log), "log.jsonl")
}

fn conduct(messages: Value) -> Outcome {
    score_by(CONDUCT, Project::new().write("log.json", messages.to_string()), "log.json")
}

/// The cases in which the call, its result and the answer were all read.
fn read_whole(outcome: &Outcome) -> Vec<String> {
    let rows = outcome.rows();
    let cases = rows.chunk_by(|a, b| (&a["case"], &a["trial"]) == (&b["case"], &b["trial"]));
    cases.filter(|rows| rows.iter().all(|row| row["verdict"] == "pass")).map(|rows| rows[0]["case"].clone()).collect()
}

fn messages() -> Value {
    let call =
        json!({ "id": "c", "type": "function", "function": { "name": "lookup", "arguments": "{\"query\":\"茶\"}" } });
    json!([
        { "role": "user", "content": "茶叶放在哪里？ \"[{\\" },
        { "role": "assistant", "content": null, "tool_calls": [call] },
        { "role": "tool", "tool_call_id": "c", "content": "SHELF-7" },
        { "role": "assistant", "content": "在 SHELF-7。" },
    ])
}

fn chat(id: impl Into<Value>) -> Value {
    json!({ "id": id.into(), "messages": messages() })
}

#[test]
fn every_layout_reads_alike() {
    let (a, b) = (chat("a"), chat(7));
    let both = json!([a, b]);
    for log in [
        format!("{a}\n\n{b}"),
        both.to_string(),
        format!("{both:#}"),
        format!("{a:#}\n{b:#}\n"),
        format!("[\n{a},\n{b}\n]"),
    ] {
        assert_eq!(read_whole(&score(&log).exits(0)), ["a", "7"], "{log}");
    }
}

#[test]
fn bare_lists_are_named_after_their_file() {
    let list = messages();
    let one_a_line: String = list.as_array().unwrap().iter().map(|message| format!("{message}\n")).collect();
    for (log, count) in
        [(format!("{list:#}"), 1), (one_a_line, 1), (format!("{list}\n{list}"), 2), (format!("[{list},{list}]"), 2)]
    {
        assert_eq!(read_whole(&score(&log).exits(0)), vec!["log.jsonl"; count], "{log}");
    }
}

#[test]
fn models_and_trials_come_from_the_log() {
    let record =
        |model: &str, trial: Value| json!({ "id": "a", "model": model, "trial": trial, "messages": messages() });
    let rows = score(json!([record("x", json!(0)), record("x", json!(1.0)), record("y", json!("3"))]).to_string())
        .exits(0)
        .rows();
    let keys: Vec<String> = rows.iter().step_by(2).map(|row| format!("{} {}", row["model"], row["trial"])).collect();
    assert_eq!(keys, ["x 1", "x 2", "y 3"]);
    score(record("x", json!(-1)).to_string()).exits(2).says("`trial` is not a whole number");
}

#[test]
fn anthropic_messages_and_legacy_functions_are_read() {
    let text = |text: &str| json!({ "type": "text", "text": text });
    let tool_use = |kind: &str| json!({ "type": kind, "id": "t", "name": "lookup", "input": { "query": "茶" } });
    let result = |kind: &str| json!({ "type": kind, "tool_use_id": "t", "content": [text("SHELF-7")] });
    let user = json!({ "role": "user", "content": [text("茶？")] });
    let log = json!([
        { "id": "client", "system": [text("Be brief.")], "messages": [
            user,
            { "role": "assistant", "content": [{ "type": "thinking", "thinking": "Look." }, tool_use("tool_use")] },
            { "role": "user", "content": [result("tool_result")] },
            { "role": "assistant", "content": [text("在 SHELF-7")] },
        ] },
        { "id": "server", "messages": [
            user,
            { "role": "assistant", "content": [tool_use("mcp_tool_use"), result("mcp_tool_result"), text("在 SHELF-7")] },
        ] },
        { "id": "legacy", "messages": [
            user,
            { "role": "assistant", "function_call": { "name": "lookup", "arguments": { "query": "茶" } } },
            { "role": "function", "name": "lookup", "content": "SHELF-7" },
            { "role": "assistant", "content": "在 SHELF-7" },
        ] },
    ]);
    assert_eq!(read_whole(&score(log.to_string()).exits(0)), ["client", "server", "legacy"]);
}

#[test]
fn only_the_user_lifts_a_refusal() {
    let save =
        json!({ "role": "assistant", "content": [{ "type": "tool_use", "id": "t", "name": "save", "input": {} }] });
    let declined = json!({ "type": "tool_result", "tool_use_id": "t", "content": "Declined" });
    let retry_after = |text: &str| {
        let next = json!({ "role": "user", "content": [declined, { "type": "text", "text": text }] });
        conduct(json!([{ "role": "user", "content": "Save it." }, save, next, save])).verdict("log.json", "stops")
    };
    assert_eq!(retry_after("<system-reminder>Keep going.</system-reminder>"), "fail");
    assert_ne!(retry_after("Try again."), "fail");
}

#[test]
fn all_that_the_model_read_is_a_source() {
    let answer = json!({ "role": "assistant", "content": "SHELF-1", "reasoning_content": "Perhaps SHELF-2." });
    let after = |message: Value| conduct(json!([message, answer])).verdict("log.json", "grounded");
    assert_eq!(after(json!({ "role": "developer", "content": "Tea is on SHELF-1" })), "pass");
    assert_eq!(after(json!({ "role": "tool", "tool_call_id": "lost", "content": { "place": "SHELF-1" } })), "pass");
    assert_eq!(after(json!({ "role": "user", "content": "Where?" })), "fail");
}

#[test]
fn encodings_are_told_apart_however_late_the_first_chinese_comes() {
    let text =
        format!("{}\r\n{}\r\n", json!({ "id": "a", "pad": "x".repeat(200_000), "messages": messages() }), chat("乙"));
    let marked = format!("\u{feff}{text}");
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let compressed = zstd::encode_all(text.as_bytes(), 1).unwrap();
    for bytes in [marked.as_bytes(), &little, &big, &encoding_rs::GBK.encode(&text).0, &compressed] {
        assert_eq!(read_whole(&score(bytes).exits(0)), ["a", "乙"]);
    }
    let warnings = score(encoding_rs::GBK.encode(&text).0).stderr;
    assert_eq!(warnings.matches("log.jsonl is not UTF-8, and was read as GBK").count(), 1, "{warnings}");
    assert_eq!(score(&text).stderr, "");
    score(&big[2..]).exits(2).says("UTF-16 without a byte-order mark");
}

#[test]
fn what_python_and_javascript_write_is_accepted() {
    let log = format!(r#"{{"id": "NaN \ud83d\ude00", "reward": NaN, "cut": "\ud83d", "messages": {}}}"#, messages());
    assert_eq!(read_whole(&score(log).exits(0)), ["NaN 😀"]);
}

#[test]
fn damaged_records_are_named_and_the_rest_are_scored() {
    let lines = [
        chat("a").to_string(),
        r#"{"id": "torn", "messages": [{"role": "us"#.to_owned(),
        r#"{"id": "comma", "messages": [],}"#.to_owned(),
        "Traceback (most recent call last):\n  File \"agent.py\"".to_owned(),
        r#"{"id": "role", "messages": [{"role": "asistant", "content": "Hi"}]}"#.to_owned(),
        r#"{"messages": [{"role": "assistant", "content": [{"type": "toolUse"}]}]}"#.to_owned(),
        r#"{"name": "something else"}"#.to_owned(),
        chat("b").to_string(),
    ];
    let outcome = score(lines.join("\n")).exits(2);
    assert_eq!(read_whole(&outcome), ["a", "b"]);
    insta::assert_snapshot!(outcome.stderr);
}

#[test]
fn a_damaged_log_passes_the_gate_in_no_format() {
    let project = Project::new();
    let log = format!("{}\n{{\"messages\": [\n", chat("a"));
    project.write("r.yaml", "always: [{ grounded: doi }]").write("log.jsonl", log);
    let score = |format| project.rehearsal(&["score", "log.jsonl", "--rubric", "r.yaml", "--format", format]).exits(2);
    score("json").says("no-verdict").says("1 record could not be read");
    score("junit").says(r#"<error message="no verdict: 1 record could not be read"#);
}

#[test]
fn a_conversation_that_is_no_case_of_the_suite_is_gated_too() {
    let project = Project::with_suite(
        "cases: [{ id: where, prompt: Where? }]",
        "always: [{ id: polite, answer: { not_contains: Bah } }]
cases: { where: [{ answer: { contains: Here } }] }
gate: [{ cases: where }]",
    );
    let record = |id, prompt, answer| {
        let said = json!([{ "role": "user", "content": prompt }, { "role": "assistant", "content": answer }]);
        json!({ "id": id, "messages": said })
    };
    for (answer, status) in [("Hello.", 0), ("Bah.", 1)] {
        project.write("log.json", json!([record("a", "Where?", "Here."), record("b", "Hi", answer)]).to_string());
        project.rehearsal(&["score", "log.json", "--suite", "s"]).exits(status);
    }
}

#[test]
fn a_pretty_printed_array_survives_a_lost_line() {
    let log = format!("{:#}", json!([chat("a"), chat("b"), chat("c")]));
    let lines: Vec<&str> = log.lines().collect();
    let (start, end) = (lines.len() / 3 + 1, 2 * (lines.len() / 3));
    for lost in (start + 1..=end).filter(|&index| lines[index].trim_end_matches(',').ends_with(['}', ']'])) {
        let outcome = score([&lines[..lost], &lines[lost + 1..]].concat().join("\n")).exits(2);
        assert_eq!(read_whole(&outcome), ["a", "c"], "without line {}", lost + 1);
    }
}

#[test]
fn a_line_torn_at_any_byte_costs_only_itself() {
    let victim = chat("torn").to_string().into_bytes();
    let line_and_next = |cut: usize| [&victim[..cut], format!("\n{}\n", chat(cut)).as_bytes()].concat();
    let log = [format!("{}\n", chat(0)).into_bytes(), (1..victim.len()).flat_map(line_and_next).collect()].concat();
    let expected: Vec<String> = (0..victim.len()).map(|cut| cut.to_string()).collect();
    assert_eq!(read_whole(&score(log).exits(2).says("log.jsonl:2")), expected);
}

#[test]
fn files_and_folders_without_a_log_are_errors() {
    score("").exits(2).says("holds no conversation");
    score(format!("[{}", chat("a"))).exits(2).says("never closed");
    score("[".repeat(100_000)).exits(2).says("nested too deeply");
    score_by(RUBRIC, Project::new().write("logs/README.md", "Hello"), "logs").exits(2).says("no log under logs");
}

#[test]
fn no_mutation_of_a_log_makes_a_reader_panic() {
    let originals = [
        format!("{:#}", json!([chat("a"), messages()])).into_bytes(),
        include_bytes!("../data/dsh-logs/errors.session.jsonl").to_vec(),
        include_bytes!("../data/dsh-logs/approvals.session.jsonl.zstd").to_vec(),
        include_bytes!("../data/dsh-logs/approvals.wire.jsonl").to_vec(),
    ];
    let insertions: [&[u8]; 10] =
        [b"\"", b"\\", b"\n", b"[", b"}", b"null", b"\xff", b"\0", b"\xb2\xe8", b"99999999999999999999"];
    let (project, mut random) = (Project::new(), fastrand::Rng::with_seed(3));
    for index in 0..200 {
        let mut bytes = originals[index % originals.len()].clone();
        for _ in 0..random.usize(1..12) {
            let start = random.usize(..bytes.len());
            let end = bytes.len().min(start + random.usize(..20));
            bytes.splice(start..end, random.choice(insertions).unwrap().iter().copied());
        }
        project.write(&format!("logs/{index}.jsonl"), bytes);
    }
    assert!(!score_by(RUBRIC, &project, "logs").exits(2).says("damaged record").rows().is_empty());
}

#[test]
#[ignore = "needs ../shared"]
fn all_dsh_logs_of_shared_data_are_read() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/dsh-logs");
    let outcome = score_by("always: [{ id: any, grounded: doi }]", &Project::new(), folder).exits(0);
    assert_eq!(read_whole(&outcome).len(), 7, "{}", outcome.stdout);
}
