//! Stored runs: `replay`, `score`, shards, and the formats that were released.

use crate::run::{diligent, papers};
use crate::support::{Project, Server};

fn recorded() -> Project {
    let project = papers();
    project.run("papers", &Server::start(diligent), &["--out", "run"]).exits(0);
    project
}

fn edit(project: &Project, file: &str, from: &str, to: &str) {
    project.write(file, project.read(file).replace(from, to));
}

#[test]
fn an_edited_rubric_gives_new_verdicts_and_no_difference() {
    let project = recorded();
    project.rehearsal(&["replay", "run"]).exits(0).says("no model was called").says("Nothing differs");
    edit(&project, "rubrics/papers.yaml", "contains: 10.5555/tidy.1", "contains: ISBN");
    project.rehearsal(&["score", "run"]).exits(1).says("does not contain `ISBN`");
    project.rehearsal(&["replay", "run"]).exits(0).says("find, trial 1: the verdict was pass and is now fail");
}

#[test]
fn a_changed_tool_result_is_a_difference_and_ends_its_conversation() {
    let project = recorded();
    edit(&project, "prompts/papers.yaml", "(2021)", "(2022)");
    insta::assert_snapshot!(project.rehearsal(&["replay", "run"]).exits(1).stdout);
}

#[test]
fn a_changed_prompt_is_a_difference() {
    let project = recorded();
    edit(&project, "prompts/papers.yaml", "should read it", "have read it");
    project.rehearsal(&["replay", "run"]).exits(1).says("note, trial 1: the prompt differs");
}

#[test]
fn the_bundled_runs_replay_in_an_empty_folder_and_the_references_pass() {
    let replayed = Project::new().rehearsal(&["replay", "--format", "json"]).exits(0).json();
    let models = replayed["models"].as_array().unwrap();
    for suite in ["zotero", "cherry", "sidechat", "memory"] {
        let side =
            |replies: &str| models.iter().find(|model| model["suite"] == suite && model["replies"] == replies).unwrap();
        assert_eq!(
            side("recorded")["replay"]["changed_verdicts"],
            serde_json::json!([]),
            "{suite}: the kept results are out of date"
        );
        assert_eq!(
            (&side("scripted")["gate"]["status"], &side("scripted")["failed"]),
            (&"passed".into(), &0.into()),
            "{suite}"
        );
    }
}

#[test]
fn a_run_is_scored_away_from_its_project_by_its_own_copy_of_the_rubric() {
    let (project, elsewhere) = (recorded(), Project::new());
    std::fs::rename(project.path("run"), elsewhere.path("run")).unwrap();
    elsewhere.rehearsal(&["score", "run"]).exits(0).says("its own copy of the rubric").says("3 passed");
    elsewhere.rehearsal(&["replay", "run"]).exits(2).says("--suite");
}

#[cfg(unix)]
#[test]
fn a_stored_run_cannot_have_a_command_executed() {
    let project = recorded();
    project.write(
        "run/prompts/papers.yaml",
        "tools: { mcp: { command: [touch, executed] } }\ncases: [{ id: find, prompt: x }]",
    );
    edit(&project, "run/run.json", "../prompts/papers.yaml", "prompts/papers.yaml");
    project.rehearsal(&["replay", "run"]).exits(0);
    assert!(["executed", "run/executed", "run/prompts/executed"].iter().all(|file| !project.path(file).exists()));
}

#[test]
fn shards_read_as_one_run_and_missing_or_doubled_ones_are_noticed() {
    let (project, server) = (papers(), Server::start(diligent));
    for index in 1..=3 {
        project
            .run(
                "papers",
                &server,
                &["--trials", "4", "--shard", &format!("{index}/3"), "--out", &format!("shards/{index}")],
            )
            .exits(0);
    }
    assert_eq!(server.requests().len(), 4 * 6);
    let whole = project.run("papers", &server, &["--trials", "4", "--format", "csv", "--out", "whole"]);
    assert_eq!(
        project.rehearsal(&["score", "shards", "--format", "csv"]).exits(0).stdout.replace("1 + 2 + 3", "whole"),
        whole.stdout
    );
    project.rehearsal(&["score", "shards/1", "shards/3"]).exits(3).says("shard 2/3 is missing");
    project.rehearsal(&["score", "shards", "shards/2"]).exits(2).says("both shard 2/3");
    project.run("papers", &server, &["--trials", "5", "--shard", "2/3", "--out", "other"]).exits(0);
    project.rehearsal(&["score", "shards/1", "other", "shards/3"]).exits(2).says("the number of trials");
    project.run("papers", &server, &["--shard", "0/3"]).exits(2);
}

#[test]
fn a_shard_fails_the_gate_only_on_what_the_other_shards_cannot_make_up() {
    let rubric = "cases: { c: [{ answer: { contains: right } }] }\ngate: [{ cases: c, min_rate: 0.75 }]";
    let project = Project::with_suite("cases: [{ id: c, prompt: go }]", rubric);
    let shard = |index: usize, answers: [&str; 2]| {
        let flags = ["--trials", "4", "--shard", &format!("{index}/2"), "--out", &format!("{index}-{}", answers[0])];
        project.run("s", &Server::script(answers.map(crate::support::say)), &flags)
    };
    shard(1, ["wrong", "right"]).exits(0);
    project.rehearsal(&["score", "1-wrong"]).exits(3);
    shard(2, ["right", "right"]).exits(0);
    project.rehearsal(&["score", "1-wrong", "2-right"]).exits(0);
    shard(2, ["wrong", "wrong"]).exits(1);
}

#[test]
fn a_run_of_the_first_format_opens_whole() {
    let (project, run) = (papers(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/format-1"));
    let scored = project.rehearsal(&["score", run, "--format", "json"]).json();
    let kept: serde_json::Value = serde_json::from_str(include_str!("../data/format-1/results.json")).unwrap();
    for field in ["model", "passed", "failed", "errors", "pass_hat_k", "reported_models"] {
        assert_eq!(scored["models"][0].get(field), Some(&kept["models"][0][field]), "{field}");
    }
    project.rehearsal(&["replay", run]).exits(0).says("Nothing differs");
}

#[test]
fn the_first_screen_is_short() {
    let tour = Project::new().rehearsal(&["replay"]).exits(0);
    assert!(tour.stdout.lines().count() + tour.stderr.lines().count() <= 60);
    insta::assert_snapshot!(tour.stdout);
}
