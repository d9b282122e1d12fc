//! `init` and `schema`.

use serde_json::{Value, json};

use crate::support::Project;

fn schema(kind: &str) -> jsonschema::Validator {
    jsonschema::validator_for(&Project::new().rehearsal(&["schema", kind]).exits(0).json()).unwrap()
}

#[test]
fn the_starter_project_passes_check() {
    let project = Project::new();
    let outcome = project.rehearsal(&["init"]).exits(0);
    insta::assert_snapshot!(outcome.stdout + &outcome.stderr);
    project.rehearsal(&["check", "starter"]).exits(0);
}

#[test]
fn a_copy_of_a_bundled_suite_is_whole_and_goes_first() {
    let project = Project::new();
    project.rehearsal(&["init", "--from", "memory"]).exits(0);
    project.rehearsal(&["check", "memory"]).exits(0);
    project
        .write("rubrics/memory.yaml", "cses: {}")
        .rehearsal(&["check", "memory"])
        .exits(2)
        .says("unknown key `cses`");
    project.rehearsal(&["init", "--from", "zotro"]).exits(2).says("did you mean `zotero`?");
}

#[test]
fn nothing_is_overwritten() {
    let project = Project::new();
    project
        .write("new/rehearsal.toml", "trials = 3")
        .rehearsal(&["init", "new"])
        .exits(0)
        .says("kept  new/rehearsal.toml");
    project.write("new/rubrics/starter.yaml", "mine").rehearsal(&["init", "new"]).exits(2).says("nothing was written");
    assert_eq!([project.read("new/rehearsal.toml"), project.read("new/rubrics/starter.yaml")], ["trials = 3", "mine"]);
}

#[test]
fn the_schemas_accept_our_own_files() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let kinds = [
        ("prompts", "prompts", ".yaml"),
        ("rubric", "rubrics", ".yaml"),
        ("reference", "transcripts/bundled", "-reference.yaml"),
    ];
    for (kind, folder, ending) in kinds {
        let schema = schema(kind);
        let bundled = root.join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
        let files = bundled.filter(|path| path.to_string_lossy().ends_with(ending));
        for file in files.chain([root.join(format!("src/engine/start/starter/{kind}.yaml"))]) {
            let value: Value = serde_saphyr::from_str(&std::fs::read_to_string(&file).unwrap()).unwrap();
            let faults: Vec<String> =
                schema.iter_errors(&value).map(|it| format!("{}: {it}", it.instance_path())).collect();
            assert!(faults.is_empty(), "{}: {faults:#?}", file.display());
        }
    }
}

#[test]
fn the_schemas_catch_a_mistyped_key() {
    assert!(!schema("prompts").is_valid(&json!({ "cases": [{ "id": "a", "promt": "b" }] })));
    assert!(!schema("rubric").is_valid(&json!({ "always": [{ "cals": "a" }] })));
    assert!(!schema("reference").is_valid(&json!({ "cases": { "a": [{ "says": "b" }] } })));
    let settings = schema("settings");
    assert!(settings.is_valid(&json!({ "trials": 5 })) && !settings.is_valid(&json!({ "trails": 5 })));
}
