//! `tools`, and a saved snapshot laid over a stand-in.

use serde_json::{Value, json};

use crate::run::papers;
use crate::support::{Project, Server, call, say};

#[test]
fn tools_are_listed_with_their_sizes() {
    insta::assert_snapshot!(papers().rehearsal(&["tools", "papers"]).exits(0).stdout);
    let count = |flags: &[&str]| {
        Project::new().rehearsal(&[&["tools", "zotero", "--format", "json"], flags].concat()).json()["tools"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!([count(&[]), count(&["--case", "G1"]), count(&["--case", "W2"])], [30, 8, 23]);
}

/// The read tools of the stand-in, as a later release of the plugin might have them.
fn project_with_snapshot() -> Project {
    let project = Project::new();
    let mut saved = project.rehearsal(&["tools", "zotero", "--case", "G1", "--format", "json"]).json();
    saved["system"] = json!("The plugin's own words.");
    let tools = saved["tools"].as_array_mut().unwrap();
    let search = tools.iter_mut().find(|tool| tool["name"] == "zotero_search").unwrap();
    search["parameters"]["properties"]["queryVariants"] = json!({ "type": "array" });
    tools.push(json!({ "name": "zotero_match", "description": "New." }));
    project.write("real.json", saved.to_string());
    project
}

#[test]
fn a_snapshot_gives_the_schemas_and_the_stand_in_the_results() {
    let server = Server::script([call("zotero_search", json!({ "query": "qqqzzzxyz" })), say("没有找到，0 条结果。")]);
    let outcome = project_with_snapshot().run("zotero", &server, &["--case", "N4", "--snapshot", "real.json"]).exits(0);
    outcome.says("only the snapshot has zotero_match").says("zotero_search.queryVariants is only in the snapshot");
    let request = &server.requests()[1];
    assert_eq!(
        (&request.messages()[0]["content"], request.body["tools"].as_array().unwrap().len()),
        (&json!("The plugin's own words."), 9)
    );
    assert!(request.results()[0].starts_with("Found 0 of 0"));
}

#[test]
fn what_the_stand_in_or_the_snapshot_lacks_is_not_the_models_failure() {
    let (project, server) = (project_with_snapshot(), Server::start(|_| call("zotero_match", json!({}))));
    project
        .run("zotero", &server, &["--case", "N4", "--snapshot", "real.json"])
        .exits(3)
        .says("the stand-in has no tool `zotero_match`");
    project
        .run("zotero", &server, &["--case", "W2", "--snapshot", "real.json"])
        .exits(3)
        .says("the snapshot has none of the tools");
}

#[test]
fn a_snapshot_is_saved_from_a_dsh_log() {
    let project = Project::new();
    let log = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/dsh-logs/approvals.session.jsonl.zstd");
    project.rehearsal(&["tools", "--from", log, "--save", "real.json"]).exits(0);
    let saved: Value = serde_json::from_str(&project.read("real.json")).unwrap();
    assert!(
        saved["system"].as_str().unwrap().len() > 20 && saved["tools"][0]["parameters"]["type"] == "object",
        "{saved}"
    );
    project
        .write("chat.json", r#"{"messages":[{"role":"user","content":"hi"}]}"#)
        .rehearsal(&["tools", "--from", "chat.json"])
        .exits(2)
        .says("has tools");
}

#[test]
fn a_suites_toolset_can_be_swapped() {
    let swapped = "fixtures: [{ name: lookup, results: [{ text: Mine }] }]";
    let project = papers();
    let names = |flags: &[&str]| {
        project.rehearsal(&[&["tools", "papers", "--format", "csv"], flags].concat()).exits(0).rows().len()
    };
    assert_eq!([names(&[]), names(&["--tools", swapped])], [3, 2]);
    project.write("rehearsal.toml", "[suites.papers.tools]\nstandin = \"memory\"");
    assert_eq!(names(&[]), 5);
}
