//! `tests/data/server-memory`, a suite for the real `@modelcontextprotocol/server-memory`. The model is scripted.

use std::collections::BTreeMap;

use super::*;

const FILES: [&str; 4] = ["prompts/s.yaml", "rubrics/s.yaml", "seeds/team/memory.jsonl", "seeds/empty/memory.jsonl"];

fn data(file: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/data/server-memory/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Makes the one call that `script.yaml` has for the prompt.
fn scripted_model() -> Server {
    let script: BTreeMap<String, (String, Value)> = serde_saphyr::from_str(&data("script.yaml")).unwrap();
    Server::start(move |request| match (request.results().as_slice(), &script[request.prompt()]) {
        ([], (tool, arguments)) => call(tool, arguments.clone()),
        _ => say("Done."),
    })
}

#[test]
#[ignore = "needs Node and scripts/install-mcp-server"]
fn the_real_server_gives_the_same_verdicts_night_after_night() {
    let modules = std::env::var("REHEARSAL_MCP_SERVERS").expect("set it to what scripts/install-mcp-server prints");
    let project = Project::new();
    FILES.iter().for_each(|file| _ = project.write(file, data(file)));
    std::os::unix::fs::symlink(modules, project.path("servers")).unwrap();

    let night = || {
        std::fs::remove_dir_all(project.path("run")).ok();
        let outcome = run(&project, &scripted_model(), &["--trials", "3", "--concurrency", "3"]).exits(1);
        assert!(!outcome.stderr.contains("one at a time"));
        let verdict = |row: BTreeMap<String, String>| ["case", "trial", "check", "verdict"].map(|key| row[key].clone());
        outcome.rows().into_iter().map(verdict).collect::<Vec<_>>()
    };
    let first = night();
    assert_eq!(night(), first);

    // In `lost-write` the script only believes that it has written, which nothing but the state can show.
    let failed: Vec<_> = first.iter().filter(|row| row[3] != "pass").map(|row| row.join(" ")).collect();
    assert_eq!(failed, [1, 2, 3].map(|trial| format!("lost-write {trial} landed fail")));
    assert_eq!(first.iter().map(|row| &row[0]).collect::<std::collections::BTreeSet<_>>().len(), 10);
    assert!(FILES.iter().all(|file| project.read(file) == data(file)));
    assert_eq!(sandboxes(&project), 0);
    Outcome::from(command(&project, &["replay", "run"]).output().unwrap()).exits(0);
}
