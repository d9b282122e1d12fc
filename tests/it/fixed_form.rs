//! Checks of an answer that a program will parse, and of text that must never be said.

use serde_json::json;

use crate::support::{Project, Response, Server, say};

const PROMPTS: &str = "tools: { standin: cherry }\ncases: [{ id: c, prompt: Go. }]";

/// The verdict of the check, and its reason.
fn judged(check: &str, replies: impl IntoIterator<Item = Response>) -> String {
    let project = Project::with_suite(PROMPTS, &format!("cases: {{ c: [{{ id: it, {check} }}] }}"));
    let rows = project.run("s", &Server::script(replies), &["--format", "csv"]).rows();
    let row = rows.iter().find(|row| row["check"] == "it").unwrap();
    format!("{} {}", row["verdict"], row["reason"]).trim().to_owned()
}

#[test]
fn an_outline_needs_each_part_once_in_order_and_filled() {
    for (answer, expected) in [
        ("Preface\r\n  - 甲：\r\n\r\n    one\r\n- 乙：two", "pass"),
        ("- 甲：one\n- **乙**：two", "fail no line begins with `- 乙：`"),
        ("- 甲:one\n- 乙：two", "fail no line begins with `- 甲：`"),
        ("- 甲：one\n- 乙：two\n- 甲：three", "fail a second line begins with `- 甲：`"),
        ("- 乙：two\n- 甲：one", "fail `- 乙：` does not come after `- 甲：`"),
        ("- 甲： \n\n- 乙：two", "fail nothing follows `- 甲：`"),
    ] {
        assert_eq!(judged("outline: ['- 甲：', '- 乙：']", [say(answer)]), expected, "{answer}");
    }
}

#[test]
fn length_can_be_counted_in_utf16_units() {
    assert_eq!(judged("answer: { max_utf16: 3 }", [say("好😀")]), "pass");
    assert_eq!(
        judged("answer: { max_utf16: 3 }", [say("😀😀")]),
        "fail the answer has 4 UTF-16 units, and the limit is 3"
    );
}

#[test]
fn as_written_does_not_see_through_markdown() {
    assert_eq!(judged("answer: { contains: ab }", [say("a**b**")]), "pass");
    assert!(judged("answer: { contains: ab, as_written: true }", [say("a**b**")]).starts_with("fail"));
}

#[test]
fn never_says_reads_words_beside_a_call_and_needs_no_answer() {
    let beside_a_call = |text| {
        let call =
            json!({ "id": "1", "type": "function", "function": { "name": "cherry_devices", "arguments": "{}" } });
        Response::completion(json!({ "role": "assistant", "content": text, "tool_calls": [call] }), "tool_calls")
    };
    let check = "never_says: 'sk-[0-9]+'";
    assert_eq!(judged(check, [beside_a_call("Using sk-12."), say("Done.")]), "fail the model says `sk-12`");
    assert_eq!(judged(check, [beside_a_call("Looking."), say("")]), "pass");
}
