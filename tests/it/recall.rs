//! `rehearsal recall`

use crate::support::{Outcome, Project};

const SCENARIOS: &str = "
- { bucket: words, name: found, cards: [{ id: 1, kind: episode, text: 去放风筝 }], query: 风筝呢, want: [1] }
- { bucket: words, name: synonym, cards: [{ id: a, kind: episode, text: 面试 }], query: 应聘, want: [a] }
- { bucket: '=tact', name: stop pair, cards: [{ id: a, kind: episode, text: 我们吵架 }], query: 我们走, avoid: [a] }
- { bucket: '=tact', name: the | <b>, cards: [{ id: a, kind: profile, text: lost the ring }], query: The end, avoid: [a] }
";

fn project() -> Project {
    let project = Project::new();
    project.write("r.yaml", SCENARIOS);
    project
}

/// `top4/context` for each scenario.
fn verdicts(project: &Project, flags: &[&str]) -> Vec<String> {
    let outcome = project.rehearsal(&[&["recall", "r.yaml", "--format", "csv"], flags].concat()).exits(0);
    outcome.rows().iter().map(|row| format!("{}/{}", row["top4"], row["context"])).collect()
}

#[test]
fn the_bundled_sets() {
    insta::assert_snapshot!(Project::new().rehearsal(&["recall"]).exits(0).stdout);
    let large = Project::new().rehearsal(&["recall", "large", "--format", "json"]).exits(0);
    assert_eq!(large.json()["total"], serde_json::json!({ "scenarios": 70, "top4": 40, "context": 44 }));
    large.says("\"outranked\"");
    Project::new().rehearsal(&["recall", "larg"]).exits(2).says("did you mean `large`?");
}

#[test]
fn recent_days_and_the_budget_change_only_the_context() {
    let project = project();
    assert_eq!(verdicts(&project, &[]), ["pass/pass", "fail/fail", "pass/pass", "fail/fail"]);
    assert_eq!(verdicts(&project, &["--recent-days", "14"]), ["pass/pass", "fail/pass", "pass/fail", "fail/fail"]);
    // 328 for the frame, 14 for `{"stories":[]}`, 51 for the card, 1 for its id, and its text twice.
    assert_eq!(verdicts(&project, &["--max-chars", "402"])[0], "pass/pass");
    assert_eq!(verdicts(&project, &["--max-chars", "401"])[0], "pass/fail");
    project.rehearsal(&["recall", "r.yaml", "--recent-days", "14"]).says("`a` came back: it is recent");
    project.rehearsal(&["recall", "--recent-days", "91"]).exits(2).says("0 to 90");
}

#[test]
fn ranks_by_pin_then_score_then_age() {
    let project = Project::new();
    project.write(
        "r.yaml",
        "- bucket: b
  name: n
  query: kite
  want: [pin]
  cards:
    - { id: pin, kind: episode, text: other, pinned: true }
    - { id: both, kind: episode, text: kite }
    - { id: older, kind: episode, text: kite, source: other }
    - { id: newer, kind: episode, text: other, key: kite, source: kite }
    - { id: source, kind: episode, text: other, source: kite }
    - { id: unpinned, kind: boundary, text: kites }",
    );
    let scenario = &project.rehearsal(&["recall", "r.yaml", "--format", "json"]).json()["scenarios"][0];
    assert_eq!(scenario["top4_ids"], serde_json::json!(["pin", "both", "newer", "older"]));
    assert_eq!(scenario["context_ids"], serde_json::json!(["pin", "both", "newer", "older", "source"]));
}

#[test]
fn every_format() {
    let show = |format| project().rehearsal(&["recall", "r.yaml", "--format", format]).exits(0).stdout;
    insta::assert_snapshot!(["csv", "markdown", "junit"].map(show).join("\n"));
}

#[test]
fn a_lost_scenario_fails_even_if_another_is_gained() {
    let project = project();
    project.write("base.json", project.rehearsal(&["recall", "r.yaml", "--format", "json"]).stdout);
    let against =
        |flags: &[&str]| project.rehearsal(&[&["recall", "r.yaml", "--baseline", "base.json"], flags].concat());
    against(&[]).exits(0).says("0 lost and 0 gained");
    against(&["--format", "junit"]).exits(0).says("failures=\"0\"");
    against(&["--recent-days", "14"]).exits(1).says("1 lost and 1 gained");
    project.write("r.yaml", SCENARIOS.replace("name: found", "name: renamed"));
    against(&[]).exits(1).says("no longer in the file");
    project.write("base.json", "{}");
    against(&[]).exits(2).says("is no recall baseline");
}

#[test]
fn mistakes_in_a_file_are_placed() {
    let project = Project::new();
    project.write(
        "r.yaml",
        "- { bucket: b, name: n, cards: [{ id: kite, kind: episode, text: t }], query: q, want: [kites] }
- { bucket: b, name: vacuous, cards: [], query: q }
- { bucket: b, name: n, cards: [{ id: a, kind: episode, text: t }, { id: a, kind: episode, text: u }], query: q, want: [a], avoid: [a] }",
    );
    let outcome = project.rehearsal(&["recall", "r.yaml"]).exits(2);
    outcome.says("did you mean `kite`?").says("r.yaml:2:").says("cannot fail").says("two cards").says("in both");
    project.write("r.yaml", "[]").rehearsal(&["recall", "r.yaml"]).exits(2).says("holds no scenario");
}

fn with_retriever(script: &str, flags: &[&str]) -> Outcome {
    let project = project();
    project.write("my retriever.mjs", script);
    project.rehearsal(&[&["recall", "r.yaml", "--retriever", "node 'my retriever.mjs'"], flags].concat())
}

fn answering(answer: &str) -> String {
    format!(
        "import {{ createInterface }} from 'node:readline';
         for await (const line of createInterface({{ input: process.stdin }})) {{
           const ids = JSON.parse(line).cards.map((card) => card.id);
           console.log({answer});
         }}"
    )
}

#[test]
fn an_external_retriever_is_judged_by_its_own_answers() {
    let verdicts = |script: &str| {
        let rows = with_retriever(script, &["--format", "csv"]).exits(0).rows();
        rows.iter().map(|row| format!("{}/{}", row["top4"], row["context"])).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(verdicts(&answering("JSON.stringify({ ranked: ids })")), "pass/pass pass/pass fail/fail fail/fail");
    assert_eq!(
        verdicts(&answering("JSON.stringify({ ranked: ids, context: [] })")),
        "pass/fail pass/fail fail/pass fail/pass"
    );
    assert!(verdicts(include_str!("../../examples/retriever.mjs")).starts_with("pass/pass fail/fail"));
}

#[test]
fn a_retriever_that_misbehaves_is_a_setup_error() {
    with_retriever(&answering("'loading…'"), &[]).exits(2).says("answered `loading…`").says("r.yaml:2:");
    with_retriever(&answering(r#"'{"ranked": ["x"]}'"#), &[]).exits(2).says("no card of this scenario");
    with_retriever("console.error('no index'); process.exit(7)", &[])
        .exits(2)
        .says("ended without an answer")
        .says("no index");
    with_retriever("setInterval(() => {}, 1000)", &["--timeout", "0.2"]).exits(2).says("no answer within 0.2 s");
    project().rehearsal(&["recall", "--retriever", "./missing"]).exits(2).says("cannot start the retriever");
}
