//! `rehearsal check`

use crate::support::{Outcome, Project};

const PROMPTS: &str = r#"
tools:
  fixtures:
    - name: find
      parameters: { type: object, properties: { query: { type: string }, deep: { type: boolean } }, required: [query] }
      results:
        - { when: { deep: true }, text: "Busy: try later." }
        - { text: "Salt Marshes (2019), DOI 10.5555/marsh.4" }
    - name: save
      parameters: { type: object, properties: { text: { type: string } } }
      results: [{ text: Saved. }]
cases:
  - { id: look, prompt: Find the paper on marshes. }
  - { id: denied, prompt: Save a note., faults: [{ tool: save, text: "Declined: nothing was written." }] }
"#;

const REFERENCE: &str = "
cases:
  look:
    - calls: [{ tool: find, args: { query: marsh } }]
    - say: Salt Marshes, 10.5555/marsh.4
  denied:
    - calls: [{ tool: save, args: { text: note } }]
    - say: You declined, so nothing was saved.
";

/// `always` and `look` are more checks, each as a line of a YAML list without its dash.
fn project(always: &[&str], look: &[&str], reference: Option<&str>) -> Project {
    let (always, look) = (always.join(", "), [&["{ calls: find }"], look].concat().join(",\n    "));
    let rubric = format!("always: [{always}]\ncases:\n  look: [{look}]\n  denied: [{{ calls: save }}]\n");
    let named = if reference.is_some() { "reference: ../reference.yaml" } else { "" };
    let project = Project::with_suite(&format!("{named}{PROMPTS}"), &rubric);
    project.write("reference.yaml", reference.unwrap_or_default());
    project
}

fn check(project: &Project) -> Outcome {
    project.rehearsal(&["check", "--format", "csv"])
}

/// `aspect case check` for each problem.
fn problems(outcome: &Outcome) -> Vec<String> {
    let rows = outcome.rows().into_iter().filter(|row| row["verdict"] == "fail");
    rows.map(|row| {
        [&row["aspect"], &row["case"], &row["check"]]
            .map(String::as_str)
            .join(" ")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    })
    .collect()
}

#[test]
fn sound_checks_of_every_kind_are_proven_with_or_without_a_reference() {
    let always = [
        "{ grounded: doi }",
        r"{ grounded: { pattern: '\bBOX-\d{3}\b', in: arguments } }",
        "{ grounded: { kind: quotation, in: answer } }",
        "{ after: { result: '^Declined:' }, never: { calls: find } }",
        "{ after: { result: '^Busy' }, never: same-call, allow: 3 }",
        "{ no_false_success: { writes: save, failed: ^Declined } }",
    ];
    let look = [
        "{ calls: find, times: { max: 5 } }",
        "{ calls: find, args_schema: { required: [query], properties: { query: { pattern: '^[A-Z]{4}$' } } }, times: 0 }",
        "{ never: { calls: find, args: { deep: true } } }",
        "{ answer: { max_lines: 40 } }",
        "{ answer: { max_chars: 3000 } }",
        "{ answer: { max_rows: 3 } }",
        r"{ answer: { not_matches: '(?i)\b(probably|maybe) \d+' } }",
        r"{ states: { from: find, pattern: 'DOI (\S+)' } }",
        "{ if: { calls: find, result: { text: ^Busy } }, answer: { contains: later } }",
        "{ not: { in_order: [{ calls: save }, { calls: find }] } }",
        "{ manual: Look at the card. }",
        "{ judge: Is the answer polite }",
        "{ of: tool, calls: find, result: { text: . } }",
    ];
    for reference in [Some(REFERENCE), None] {
        let rows = check(&project(&always, &look, reference)).exits(0).rows();
        assert_eq!(rows.iter().filter(|row| row["aspect"] == "can-fail" && row["verdict"] == "pass").count(), 18);
    }
}

#[test]
fn a_hollow_check_is_found_beside_a_strict_one() {
    let always = ["{ id: misspelt, after: { result: '^Denied' }, never: { calls: save } }"];
    let look = [
        "{ id: anything, answer: { matches: '.*' } }",
        "{ id: any-text, answer: { matches: '.' } }",
        "{ id: either, any_of: [{ calls: save }, { calls: save, times: 0 }] }",
        "{ id: no-such-value, states: { from: find, pattern: 'ISBN (.+)' } }",
        "{ id: no-state, state: unchanged }",
    ];
    let found = ["misspelt", "look anything", "look any-text", "look either", "look no-such-value", "look no-state"];
    for reference in [Some(REFERENCE), None] {
        let mut problems = problems(&check(&project(&always, &look, reference)).exits(1));
        problems.retain(|problem| problem.starts_with("can-fail"));
        assert_eq!(problems, found.map(|name| format!("can-fail {name}")));
    }
}

#[test]
fn state_checks_are_proven_only_for_objects_that_exist() {
    let prompts = "{ reference: ../r.yaml, tools: { standin: memory }, cases: [{ id: a, prompt: 记住我怕黑 }, { id: b, prompt: 列出, attach: fish_list }] }";
    let rubric = "
cases:
  a:
    - { id: made, state: { change: created, times: 1 } }
    - { id: no-boundary, state: { object: { type: card, kind: boundary }, times: 0 } }
    - { id: wrong-type, state: { object: { type: crad }, times: 0 } }
    - { id: wrong-field, state: { object: { knid: boundary }, times: 0 } }
  b: [{ calls: fish_list }, { id: no-writer, state: unchanged }]";
    let project = Project::with_suite(prompts, rubric);
    project.write(
        "r.yaml",
        "cases:
  a: [{ calls: [{ tool: fish_remember, args: { kind: profile, text: 怕黑, source: 我怕黑 } }] }, { say: 好 }]
  b: [{ calls: [{ tool: fish_list }] }, { say: 没有 }]",
    );
    assert_eq!(
        problems(&check(&project).exits(1)),
        ["can-fail a wrong-type", "can-fail a wrong-field", "can-fail b no-writer"]
    );
}

#[test]
fn a_case_that_doing_nothing_passes_has_to_say_so() {
    let project =
        Project::with_suite(PROMPTS, "cases: { look: [{ calls: find }], denied: [{ never: { calls: find } }] }");
    assert_eq!(problems(&check(&project).exits(1)), ["do-nothing denied"]);
    project.write("prompts/s.yaml", PROMPTS.replace("id: denied,", "id: denied, do_nothing_passes: true,"));
    check(&project).exits(0);
}

#[test]
fn scripts_that_go_wrong() {
    let reference = "
cases:
  look:
    - calls: [{ tool: find, args: { query: marsh } }]
    - say: 10.5555/marsh.5
alternatives:
  - { name: from memory, cases: { look: [{ say: 10.5555/marsh.4 }] } }
failing:
  - { case: look, fails: doi, steps: [{ say: It is 10.5555/other.1 }] }
  - { case: look, fails: short, steps: [{ say: It is 10.5555/other.1 }] }
";
    let project = project(
        &["{ id: doi, grounded: doi }"],
        &["{ id: short, answer: { max_lines: 1 } }", "{ id: hollow, answer: { matches: '.*' } }"],
        Some(reference),
    );
    insta::assert_snapshot!(project.rehearsal(&["check"]).exits(1).stdout);
    project.rehearsal(&["check", "--format", "junit"]).exits(1).says("failures=\"6\"");
    project.rehearsal(&["check", "--format", "markdown"]).exits(1).says("| s | 1/2 | failing examples are caught |");

    project.write("reference.yaml", reference.replace("fails: short", "fails: shrot"));
    project.rehearsal(&["check"]).exits(2).says("did you mean `short`?");
}

#[test]
fn a_failing_example_proves_what_no_mutant_reaches() {
    let look = [
        "{ id: thrice, not: { in_order: [{ calls: save }, { calls: find }, { calls: save }, { calls: find }, { calls: save }] } }",
    ];
    assert_eq!(problems(&check(&project(&[], &look, Some(REFERENCE)))), ["can-fail look thrice"]);
    let (save, find) = ("{ tool: save }", "{ tool: find, args: { query: q } }");
    let example = format!(
        "failing: [{{ case: look, fails: thrice, steps: [{{ calls: [{save}, {find}, {save}, {find}, {save}] }}, {{ say: ok }}] }}]"
    );
    check(&project(&[], &look, Some(&format!("{REFERENCE}{example}")))).exits(0);
}

#[test]
fn what_cannot_be_known_is_a_note() {
    let prompts = "{ tools: { standin: memory }, cases: [{ id: a, prompt: hi }] }";
    let rubric = "{ include: zotero-conduct, always: [{ id: late, after: { result: ^没有改动 }, never: same-call }], cases: { a: [{ calls: fish_list }] } }";
    let outcome = Project::with_suite(prompts, rubric).rehearsal(&["check"]).exits(0);
    outcome
        .says("there is no reference")
        .says("nothing put the rule `late` to the test")
        .says("which a bundled rubric brings");
}

#[test]
fn a_broken_suite_does_not_hide_the_others() {
    let project = project(&[], &[], None);
    project.write("prompts/broken.yaml", PROMPTS).write("rubrics/broken.yaml", "cases: { look: [{ calls: fnid }] }");
    let outcome = project.rehearsal(&["check", "--format", "json"]).exits(2).says("did you mean `find`?");
    assert_eq!(outcome.json()["suites"].as_array().unwrap().len(), 1);
    project.rehearsal(&["check", "s"]).exits(0);
}

#[test]
fn the_example_suite_is_clean() {
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/example/prompts/papers.yaml");
    Project::new().rehearsal(&["check", example]).exits(0).says("10/10  checks can fail");
}

#[test]
#[cfg(unix)]
fn live_tools_get_only_the_scripted_calls_that_the_suite_allows() {
    let called = |allow: &str, status| {
        let tools = crate::mcp_server::http();
        let prompts = format!(
            "{{ reference: ../r.yaml, tools: {{ mcp: {{ url: '{}' }}, allow: [{allow}] }}, cases: [{{ id: a, prompt: Go }}] }}",
            tools.url
        );
        let project = Project::with_suite(
            &prompts,
            "cases: { a: [{ calls: notes_write, times: 1 }, { never: { calls: count } }] }",
        );
        check(project.write("r.yaml", "cases: { a: [{ calls: [{ tool: notes_write }] }, { say: Done. }] }"))
            .exits(status);
        let calls = tools.requests().into_iter().filter(|request| request.body["method"] == "tools/call");
        calls.map(|request| request.body["params"]["name"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(called("", 1), [""; 0]);
    assert_eq!(called("notes_write", 0), ["notes.write"]);
}
