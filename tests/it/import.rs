//! `import`, and the drift of a suite from its checklist.

use serde_json::{Value, json};

use crate::support::{Project, Server, call, say};

const ENGLISH: &str = include_str!("../data/checklists/recipes.en.md");
const CHINESE: &str = include_str!("../data/checklists/recipes.zh.md");

fn imported(checklist: impl AsRef<[u8]>) -> Project {
    let project = Project::new();
    project.write("docs/list.md", checklist).rehearsal(&["import", "docs/list.md"]).exits(0);
    project
}

fn yaml(project: &Project, folder: &str) -> Value {
    serde_saphyr::from_str(&project.read(&format!("{folder}/list.yaml"))).unwrap()
}

/// The id and the prompt of each case that has one.
fn prompts(project: &Project) -> Vec<(String, String)> {
    let pair = |case: &Value| Some((case["id"].as_str()?.to_owned(), case["prompt"].as_str()?.to_owned()));
    yaml(project, "prompts")["cases"].as_array().unwrap().iter().filter_map(pair).collect()
}

fn ids(project: &Project) -> Vec<Value> {
    yaml(project, "prompts")["cases"].as_array().unwrap().iter().map(|case| case["id"].clone()).collect()
}

fn flattened(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn drafts_a_suite_and_says_what_it_left_out() {
    for (name, checklist) in [("english", ENGLISH), ("chinese", CHINESE)] {
        let project = Project::new();
        let outcome = project.write("docs/list.md", checklist).rehearsal(&["import", "docs/list.md"]).exits(0);
        let drafts = [outcome.stdout, project.read("prompts/list.yaml"), project.read("rubrics/list.yaml")];
        insta::assert_snapshot!(name, drafts.join("\n"));
    }
}

#[test]
fn lost_line_breaks_cost_no_case_and_no_prompt() {
    for checklist in [ENGLISH, CHINESE] {
        let (intact, flat) = (imported(checklist), imported(flattened(checklist)));
        assert_eq!(prompts(&flat), prompts(&intact));
        assert_eq!(ids(&flat), ids(&intact));
    }
}

#[test]
fn a_checklist_as_windows_saves_it_gives_the_same_files() {
    let clean = imported(CHINESE);
    let crlf = CHINESE.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [marked.as_bytes(), &utf16, &encoding_rs::GBK.encode(&crlf).0] {
        let project = imported(bytes);
        for file in ["prompts/list.yaml", "rubrics/list.yaml"] {
            assert_eq!(project.read(file), clean.read(file));
        }
    }
}

#[test]
fn prompts_reach_the_model_byte_for_byte() {
    let said =
        ["no", "1.10", "a: b # c", "- [x] \"q\" \\n", "two\n  lines", "{a}", "tab\there\u{85}\u{200b}", "*x", "说："];
    let cases =
        said.iter().enumerate().map(|(index, text)| format!("## T{index}\n```\n{text}\n```\nExpected: calls `go`.\n"));
    let project = imported(cases.collect::<String>());
    let server =
        Server::start(|request| if request.results().is_empty() { call("go", json!({})) } else { say("Done.") });
    project.run("list", &server, &["--concurrency", "1"]).exits(0);
    let heard: Vec<String> = server.requests().iter().map(|request| request.prompt().to_owned()).collect();
    assert!(said.iter().all(|text| heard.iter().any(|prompt| prompt == text)), "{heard:?}");
}

#[test]
fn a_checklist_without_ids_is_numbered() {
    let project =
        imported("# Plan\n\n## Search\n\n```\nFind tea.\n```\n\n## Save\n\n1. Type:\n   ```\n   Keep it.\n   ```\n");
    assert_eq!(prompts(&project), [("item2-1".into(), "Find tea.".into()), ("item3-1".into(), "Keep it.".into())]);
    assert_eq!(ids(&imported("## A. Look\n\n- It is blue.\n- It is round.\n")), ["A1", "A2"]);
}

#[test]
fn several_prompts_of_a_case_are_one_conversation() {
    let project =
        imported("## K1 Two turns\n\n```\nFirst.\n```\n\nThen:\n\n```\nSecond.\n```\n\nExpected: calls `go`.\n");
    let cases = &yaml(&project, "prompts")["cases"];
    assert_eq!([&cases[0]["session"], &cases[1]["session"], &cases[1]["id"]], ["K1", "K1", "K1-2"]);
    assert_eq!(yaml(&project, "rubrics")["cases"]["K1-2"][0], json!({ "calls": "go" }));
}

#[test]
fn check_fails_when_suite_and_checklist_drift_apart() {
    let project = imported(ENGLISH);
    let drafted = project.read("prompts/list.yaml");
    let check = |checklist: &str| project.write("docs/list.md", checklist).rehearsal(&["check", "list"]);
    check(ENGLISH).exits(0).says("4/4  prompts are as the checklist has them");
    check(&ENGLISH.replace('\n', "\r\n")).exits(0);
    let drifted = ENGLISH.replace("for six", "for ten").replace("X1 Unknown id | Open", "X9 Unknown id | Shut");
    insta::assert_snapshot!(check(&drifted).exits(1).stdout);

    project.write(
        "prompts/list.yaml",
        drafted.replace("Unknown id\n    source: checklist", "Unknown id\n    source: ours"),
    );
    check(&ENGLISH.replace("Open recipe `zz9`, a \\| b.", "—")).exits(0);
    std::fs::remove_file(project.path("docs/list.md")).unwrap();
    project.rehearsal(&["check", "list"]).exits(2).says("cannot read docs/list.md");
}

#[test]
fn nothing_is_overwritten() {
    let project = Project::new();
    project.write("list.md", ENGLISH).write("out/rubrics/list.yaml", "mine");
    project.rehearsal(&["import", "list.md", "--out", "out"]).exits(2).says("exists, so nothing was written");
    assert_eq!(project.read("out/rubrics/list.yaml"), "mine");
    assert!(!project.path("out/prompts").exists());
    project.rehearsal(&["import", "list.md", "--out", "out", "--name", "other"]).exits(0);
    assert!(project.read("out/prompts/other.yaml").contains("checklist: \"../../list.md\""));
}

#[test]
fn a_text_without_cases_is_refused() {
    Project::new()
        .write("a.md", "# Notes\n\nSome prose.\n")
        .rehearsal(&["import", "a.md"])
        .exits(2)
        .says("no case in a.md");
}

#[test]
fn any_jumble_of_a_checklist_gives_valid_yaml_or_an_error() {
    let mut random = fastrand::Rng::with_seed(8);
    let pieces: Vec<&str> = [ENGLISH, CHINESE].iter().flat_map(|text| text.split_inclusive([' ', '\n', '`'])).collect();
    for round in 0..12 {
        let runs = (0..60).flat_map(|_| pieces.iter().skip(random.usize(..pieces.len())).take(random.usize(1..25)));
        let text: String = runs.copied().collect();
        let project = Project::new();
        project.write("list.md", if round % 2 == 0 { flattened(&text) } else { text });
        let outcome = project.rehearsal(&["import", "list.md"]);
        if outcome.status == Some(2) {
            outcome.says("there is no case");
        } else {
            outcome.exits(0);
            assert_eq!(yaml(&project, "rubrics")["cases"].as_object().unwrap().len(), prompts(&project).len());
        }
    }
}

mod shared_data {
    use super::*;

    fn checklist(name: &str) -> String {
        std::fs::read_to_string(format!("{}/../shared/checklists/{name}.md", env!("CARGO_MANIFEST_DIR"))).unwrap()
    }

    #[test]
    #[ignore = "needs ../shared"]
    fn finds_all_36_zotero_prompts_exactly() {
        let text = checklist("zotero");
        let fenced = text.split("```").skip(1).step_by(2);
        let in_table =
            (1..=6).map(|number| text.split(&format!("| N{number} ")).nth(1).unwrap().split('|').nth(1).unwrap());
        let mut expected: Vec<&str> = fenced.map(str::trim).collect();
        let without_condition = |cell| str::split_once(cell, "时）").map_or(cell, |(_, prompt)| prompt).trim();
        expected.splice(23..23, in_table.map(without_condition));
        let groups = [("G", 8), ("S", 5), ("R", 4), ("E", 3), ("C", 3), ("N", 6), ("W", 7)];
        let ids = groups.iter().flat_map(|(group, count)| (1..=*count).map(move |number| format!("{group}{number}")));
        let expected: Vec<(String, String)> = ids.zip(expected.into_iter().map(str::to_owned)).collect();
        assert_eq!(expected.len(), 36);
        assert_eq!(prompts(&imported(text)), expected);
    }

    #[test]
    #[ignore = "needs ../shared"]
    fn checklists_of_manual_steps_give_no_prompt() {
        for name in ["cherry", "sidechat", "memory"] {
            assert_eq!(prompts(&imported(checklist(name))), [], "{name}");
        }
        let cherry = checklist("cherry");
        assert_eq!(ids(&imported(&cherry)).len(), cherry.matches("- [ ] ").count());
    }
}
