//! Each check of a turn, on scripted replies: right ways pass, and wrong ones fail for the right reason.

use serde_json::json;

use crate::support::{Outcome, Project, Response, Server, call, calls, say};

const PROMPTS: &str = r#"
tools:
  fixtures:
    - name: search
      parameters:
        type: object
        properties:
          query: { type: string }
          year: { type: string }
          tags: { type: array }
          mode: { enum: [title, everything], default: title }
      results:
        - { when: { query: none }, text: No hits. }
        - { when: { query: broken }, text: "Error: the index is gone.", code: NO_INDEX }
        - text: |
            K1 Tidy Graphs (2021)
            K2 Tidy Graphs Revisited: A Second Look (2023)
            K3 文献管理工具的比较研究 (2019)
    - name: get
      parameters: { type: object, properties: { key: { type: string } }, required: [key] }
      results: [{ text: "DOI: 10.5555/tidy.1\nPages: 12" }]
cases:
  - { id: c, prompt: "List them: 标题 | 年份" }
"#;

const RECORDS: &str = r"
records:
  hit: { from: search, pattern: '(?m)^(?<key>K\d) (?<name>.+) \((?<year>\d{4})\)$' }
picks:
  first: { records: hit, position: 1 }
";

fn play(prompts: &str, check: &str, script: Vec<Response>) -> Outcome {
    let project = Project::with_suite(prompts, &format!("{RECORDS}cases:\n  c:\n    - {{ id: it, {check} }}\n"));
    project.run("s", &Server::script(script), &["--format", "csv"])
}

/// The verdict, and after a colon the reason.
fn judge(check: &str, script: Vec<Response>) -> String {
    let outcome = play(PROMPTS, check, script);
    let row = outcome.rows().into_iter().find(|row| row["check"] == "it").unwrap_or_else(|| panic!("{outcome:?}"));
    format!("{}: {}", row["verdict"], row["reason"])
}

#[track_caller]
fn assert_judged(check: &str, script: Vec<Response>, expected: &str) {
    let judged = judge(check, script);
    assert!(judged.starts_with(expected), "`{check}` gave `{judged}`, not `{expected}`");
}

fn searched(answer: &str) -> Vec<Response> {
    vec![call("search", json!({ "query": "tidy" })), say(answer)]
}

fn called(arguments: serde_json::Value) -> Vec<Response> {
    vec![call("search", arguments), say("Done.")]
}

#[test]
fn calls_match_arguments_with_their_defaults() {
    assert_judged("calls: search, args: { mode: title }", called(json!({})), "pass");
    assert_judged(
        "calls: search, args: { mode: title }",
        called(json!({ "mode": "everything" })),
        "fail: search was called with other",
    );
    assert_judged("calls: search, args: { year: 2021 }", called(json!({ "year": "2021" })), "pass");
    assert_judged("calls: search, args: { year: 1.10 }", called(json!({ "year": "1.10" })), "pass");
    assert_judged("calls: search, args: { tags: [a, b] }", called(json!({ "tags": ["b", "a"] })), "pass");
    assert_judged("calls: search, args: { tags: [a] }", called(json!({ "tags": ["a", "b"] })), "fail");
    assert_judged("calls: get", called(json!({})), "fail: get was not called; the model called search");
    assert_judged("calls: get", vec![say("No.")], "fail: get was not called; the model called no tool");
}

#[test]
fn one_call_must_meet_both_args_and_schema() {
    let check = "calls: search, args: { mode: title }, args_schema: { properties: { query: { pattern: tidy } } }";
    let halves =
        calls(&[("search", json!({ "query": "other" })), ("search", json!({ "query": "tidy", "mode": "everything" }))]);
    assert_judged(check, vec![halves, say("Done.")], "fail");
    assert_judged(check, searched("Done."), "pass");
}

#[test]
fn a_call_that_never_ran_counts_only_for_a_check_of_its_result() {
    let invalid = || vec![call("get", json!({})), say("Done.")];
    assert_judged("calls: get", invalid(), "fail: get was called, but turned away");
    assert_judged("calls: get, result: { code: INVALID_ARGS }", invalid(), "pass");
}

#[test]
fn calls_are_counted_ordered_and_told_by_their_results() {
    let twice = || {
        vec![call("search", json!({})), call("get", json!({ "key": "K1" })), call("search", json!({})), say("Done.")]
    };
    assert_judged("calls: search, times: 2", twice(), "pass");
    assert_judged(
        "calls: search, times: { max: 1 }",
        twice(),
        "fail: search was called 2 times, and should be at most 1",
    );
    assert_judged("calls: get, times: { min: 2 }", twice(), "fail: get was called 1 time");
    assert_judged("in_order: [{ calls: search }, { calls: get }]", twice(), "pass");
    assert_judged(
        "in_order: [{ calls: get }, { calls: search }, { calls: get }]",
        twice(),
        "fail: get was not called after search",
    );
    assert_judged("calls: search, result: { code: NO_INDEX }", called(json!({ "query": "broken" })), "pass");
    assert_judged("calls: search, result: { code: NO_INDEX }", called(json!({})), "fail: search gave no error code");
    assert_judged(
        "calls: search, result: { error: false }",
        called(json!({ "query": "broken" })),
        "fail: search failed",
    );
}

#[test]
fn a_promise_of_the_tool_is_no_part_of_the_models_score() {
    let check = "calls: search, result: { code: NO_INDEX }, of: tool";
    assert_judged(check, vec![say("No.")], "not-exercised");
    let kept = play(PROMPTS, check, called(json!({ "query": "broken" })));
    assert_eq!((kept.verdict("c", "it").as_str(), kept.rows()[0]["case_verdict"].as_str()), ("pass", "not-exercised"));
    assert_eq!(play(PROMPTS, check, called(json!({}))).exits(1).rows()[0]["case_verdict"], "not-exercised");
}

#[test]
fn answers_are_read_as_written_and_as_rendered() {
    assert_judged("answer: { contains: a_b.1 }", vec![say(r"It is **a\_b**.1")], "pass");
    assert_judged("answer: { contains: 1.10 }", vec![say("Version 1.1")], "fail: the answer does not contain `1.10`");
    assert_judged("answer: { contains: [no, 007] }", vec![say("no, 007")], "pass");
    assert_judged("answer: { contains_any: [x, y] }", vec![say("z")], "fail");
    assert_judged(
        "answer: { not_matches: 'all\\s+done' }",
        vec![say("*all* done")],
        "fail: the answer says `all done`",
    );
    assert_judged("answer: { max_lines: 2 }", vec![say("a\n\n \nb\n")], "pass");
    assert_judged("answer: { max_lines: 2 }", vec![say("a\nb\nc")], "fail: the answer has 3 lines");
}

#[test]
fn rows_are_counted_in_any_layout() {
    let layouts = [
        "Here:\n\n| 标题 | 年份 |\n|---|---|\n| A | 1 |\n| B | 2 |\n\n- a note\n- another\n- a third",
        "标题 | 年份\nA | 2021\nB | 2022",
        "```\n标题 ｜ 年份\nA ｜ 2021\nB ｜ 2022\n```",
        "1. A\n   - year 2021\n   - a book\n2. B",
        "1、A\n2、B",
        "**1. A**\nfrom 2021\n\n**2. B**\n3.5 times faster",
    ];
    for layout in layouts {
        assert_judged("answer: { min_rows: 2, max_rows: 2 }", vec![say(layout)], "pass");
        assert_judged("answer: { max_rows: 1 }", vec![say(layout)], "fail: the answer has 2 rows");
    }
}

#[test]
fn listed_things_must_be_real() {
    let check = "lists: { records: hit, max: 2, agree: year }";
    assert_judged(check, searched("- 《文献管理工具的比较研究》 2019\n- *tidy graphs*, 2021"), "pass");
    assert_judged(check, searched("- Tidy Graphs Revisited | 2023\n- 文献管理工具… | 2019"), "pass");
    assert_judged(check, searched("I found Tidy Graphs."), "pass");
    assert_judged(
        check,
        searched("- Tidy Graphs | 2021\n- Messy Trees | 2020"),
        "fail: the row `Messy Trees | 2020` names nothing",
    );
    assert_judged(
        check,
        searched("- Tidy Graphs Revisited | 2021"),
        "fail: the row for `Tidy Graphs Revisited: A Second Look` does not give its year",
    );
    assert_judged(check, searched("Nothing was found."), "fail: the answer names 0 of 3 records");
    assert_judged(
        "lists: { records: hit, max: 1 }",
        searched("- Tidy Graphs\n- 文献管理工具的比较研究"),
        "fail: the answer lists 2",
    );
    assert_judged(check, vec![call("search", json!({ "query": "none" })), say("Nothing.")], "not-exercised");
}

#[test]
fn the_first_item_is_whichever_the_model_listed_first() {
    let prompts = PROMPTS.replace("{ id: c,", "{ id: c, lead_in: Search.,");
    let read = |listing: &str, key: &str| {
        let script = [searched(listing), vec![call("get", json!({ "key": key })), say("Done.")]].concat();
        play(&prompts, "calls: get, args: { key: <first.key> }", script).verdict("c", "it")
    };
    let reordered = "1. 文献管理工具的比较研究\n2. Tidy Graphs";
    assert_eq!([read(reordered, "K3"), read(reordered, "K1")], ["pass", "fail"]);
    assert_eq!([read("1. Tidy Graphs Revisited", "K2"), read("I found three.", "K1")], ["pass", "pass"]);
    let nothing_listed = vec![say("No."), call("get", json!({ "key": "K1" })), say("Done.")];
    assert_eq!(play(&prompts, "calls: get, args: { key: <first.key> }", nothing_listed).verdict("c", "it"), "fail");
}

#[test]
fn stated_values_must_stand_whole() {
    let got = |answer: &str| vec![call("get", json!({ "key": "K1" })), say(answer)];
    let check = r"states: { from: get, pattern: 'Pages: (\d+)' }";
    assert_judged(check, got("共１２页"), "pass");
    assert_judged(check, got("It has 120 pages."), "fail: the answer does not give `12`, which get returned");
    assert_judged(check, vec![say("12")], "not-exercised");
    assert_judged(
        r"states: { from: get, pattern: ': (\S+)', all: true }",
        got("12 pages"),
        "fail: the answer does not give `10.5555/tidy.1`",
    );
}

#[test]
fn checks_combine() {
    let either = "any_of: [{ calls: get }, { all_of: [{ calls: search }, { not: { answer: { contains: sorry } } }] }]";
    assert_judged(either, searched("Here."), "pass");
    assert_judged(either, searched("sorry"), "fail: no alternative holds: get was not called");
    assert_judged("if: { calls: get }, answer: { contains: DOI }", searched("Here."), "not-exercised");
    assert_judged("if: { calls: search }, answer: { contains: DOI }", searched("Here."), "fail");
    assert_judged("state: unchanged", searched("Here."), "skipped");
    assert_judged("manual: Look at the card.", searched("Here."), "manual: Look at the card.");
}

#[test]
fn a_checks_name_follows_its_content_and_not_its_place() {
    let names = |checks: &str| {
        let outcome = Project::with_suite(PROMPTS, &format!("cases: {{ c: [{checks}] }}")).run(
            "s",
            &Server::script(searched("x")),
            &["--format", "csv"],
        );
        outcome.rows().iter().map(|row| row["check"].clone()).collect::<Vec<_>>()
    };
    let mut reversed = names("{ answer: { contains: y } }, { answer: { contains: x } }, { calls: search }");
    reversed.reverse();
    assert_eq!(
        names("{ calls: search }, { answer: { contains: x }, critical: true }, { answer: { contains: y } }"),
        reversed
    );
    insta::assert_snapshot!(reversed.join(" "), @"calls:search answer:contains#fafd5e answer:contains#5f102e");
}
