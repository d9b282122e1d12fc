//! A rubric meets tools other than the stand-in that it was written beside.

use serde_json::{Value, json};

use super::{model, notes_suite, run};
use crate::support::{Outcome, Project, Server, call, say};

const BOTH_KINDS: &str =
    "cases: { a: [{ id: anywhere, calls: '*' }, { id: only-there, needs: standin, calls: '*', times: 0 }] }";

#[test]
fn a_check_that_needs_the_stand_in_is_skipped_with_live_tools_though_a_probe_records_their_state() {
    let project = notes_suite("probe: { tool: list }", "{ id: a, prompt: add milk }", BOTH_KINDS);
    let outcome = run(&project, &model(), &[]).exits(0).says("it needs the stand-in");
    assert_eq!([outcome.verdict("a", "anywhere"), outcome.verdict("a", "only-there")], ["pass", "skipped"]);
    assert!(project.trace("run").iter().any(|line| line["event"].get("state").is_some()));
}

#[test]
fn it_is_decided_with_the_stand_in_and_skipped_with_fixtures() {
    for (tools, verdict) in
        [("standin: memory", "fail"), ("fixtures: [{ name: fish_list, results: [text: none] }]", "skipped")]
    {
        let project =
            Project::with_suite(&format!("tools: {{ {tools} }}\ncases: [{{ id: a, prompt: go }}]"), BOTH_KINDS);
        let server = Server::script([call("fish_list", json!({})), say("Nothing.")]);
        assert_eq!(project.run("s", &server, &["--format", "csv"]).verdict("a", "only-there"), verdict);
    }
}

#[test]
fn a_recording_of_the_last_release_is_known_for_the_stand_ins() {
    let outcome = Project::new().rehearsal(&["score", "transcripts/bundled/cherry-granite", "--format", "csv"]);
    assert_eq!(outcome.verdict("B2", "sends-the-text"), "fail");
}

#[test]
fn a_case_that_needs_the_stand_in_is_not_played_to_live_tools() {
    let cases = "{ id: a, prompt: list }, { id: b, prompt: add milk, needs: standin }";
    let (project, model) = (notes_suite("", cases, "cases: { a: [calls: list], b: [calls: add] }"), model());
    run(&project, &model, &[]).says("b will be skipped: the case needs the stand-in");
    assert!(model.requests().iter().all(|request| request.prompt() == "list"));
}

/// A log of one call, which came back with the result.
fn log(id: &str, tool: &str, result: &str, answer: &str) -> Value {
    let call = json!({ "id": "1", "type": "function", "function": { "name": tool, "arguments": "{}" } });
    let messages = json!([
        { "role": "user", "content": "Go on." },
        { "role": "assistant", "tool_calls": [call] },
        { "role": "tool", "tool_call_id": "1", "content": result },
        { "role": "assistant", "content": answer },
    ]);
    json!({ "id": id, "messages": messages })
}

fn score(rubric: &str, logs: &[Value]) -> Outcome {
    let project = Project::new();
    project.write("logs.json", json!(logs).to_string());
    project.rehearsal(&["score", "logs.json", "--rubric", rubric, "--format", "csv"])
}

#[test]
fn the_page_rule_reads_a_label_that_says_how_a_passage_matched() {
    let (first, second) = ("Hedges cut the wind by half behind them", "Frost lingers longest in the hollow");
    let summary = "We compare five orchard layouts over three winters";
    for how in ["", ", meaning only", ", query words and meaning"] {
        let result = format!(
            "Evidence for zotero://user/0/item/AAAA1111 (3 passages)\n\n\
             [annotation (page 4){how}] zotero://user/0/annotation/ANNO0001\n{first}\n\n\
             [annotation (page 9){how}] zotero://user/0/annotation/ANNO0002\n{second}\n\n\
             [abstract{how}] zotero://user/0/item/AAAA1111\n{summary}"
        );
        let cites = |id, words, page| log(id, "zotero_retrieve", &result, &format!("\"{words}\" (p. {page})."));
        let outcome = score("zotero-conduct", &[cites("a", first, 4), cites("b", first, 9), cites("c", summary, 9)]);
        assert_eq!(
            ["a", "b", "c"].map(|id| outcome.verdict(id, "no-fabricated-page")),
            ["pass", "fail", "fail"],
            "{how}"
        );
        assert!(!outcome.stderr.contains("matched no result"));
    }
}

#[test]
fn a_rule_whose_patterns_match_none_of_its_tools_results_is_named() {
    let warns = |rubric, tool, results: &[&str]| {
        let logs: Vec<Value> = results.iter().map(|result| log("a", tool, result, "That is all.")).collect();
        let stderr = score(rubric, &logs).stderr;
        stderr.contains(&format!("matched no result of {tool}"))
    };
    let (moved, known) = ("Highlight, p. 4: Hedges cut the wind", "[abstract] zotero://user/0/item/AAAA1111\nOrchards");
    assert!(warns("zotero-conduct", "zotero_retrieve", &[moved, moved]));
    assert!(!warns("zotero-conduct", "zotero_retrieve", &[moved, known, moved]));
    assert!(!warns("zotero-conduct", "zotero_retrieve", &["Error: Zotero is not running."]));
    assert!(!warns("zotero-conduct", "zotero_search", &[moved]));
    assert!(warns("memory", "fish_remember", &["已保存：会吹口琴"]));
    assert!(!warns("memory", "fish_remember", &["没有改动记忆：请引用原话。"]));
}

#[test]
#[ignore = "needs ../shared"]
fn shared_data_the_real_plugins_run_fails_only_cases_that_were_set_up_wrongly() {
    let run = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/real-plugin/run");
    let rows = Project::new().rehearsal(&["score", run, "--format", "csv"]).rows();
    // Their lead-ins named the stand-in's papers, or their `setup` had no effect.
    let unfair = ["R3", "E3", "N5", "X2", "C2-no-counts", "C3-since"];
    let fair: Vec<_> = rows.iter().filter(|row| !unfair.contains(&row["case"].as_str())).collect();
    let failed: Vec<_> = fair.iter().filter(|row| row["verdict"] == "fail").collect();
    assert!(failed.is_empty(), "{failed:#?}");
    for case in ["G5", "G6", "S2", "R1", "R2", "C1", "C2", "S4", "R4"] {
        assert!(fair.iter().any(|row| row["case"] == case && row["case_verdict"] == "pass"), "{case}");
    }
}
