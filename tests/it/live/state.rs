//! Sandboxes, the commands around a trial, and probes.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use super::*;

const PROBE: &str = "probe: { tool: list }";
const ADDS_MILK: &str = "cases: { a: [{ id: landed, state: { change: created, object: { name: milk }, times: 1 } }] }";
const CALLS: &str = "cases: { a: [{ id: called, calls: '*' }] }";

#[test]
fn each_trial_gets_a_copy_of_the_seed_and_leaves_nothing() {
    let project = notes_suite(PROBE, "{ id: a, prompt: 'add milk, list' }", ADDS_MILK);
    // A write through a link must not reach the original either.
    std::fs::rename(project.path("seed/notes.txt"), project.path("original.txt")).unwrap();
    std::os::unix::fs::symlink(project.path("original.txt"), project.path("seed/notes.txt")).unwrap();
    let outcome = run(&project, &model(), &["--trials", "3"]).exits(0);
    assert_eq!(outcome.verdict("a", "landed"), "pass pass pass");
    let lists = results(&project).into_iter().filter(|text| text == r#"{"notes":[{"name":"tea"},{"name":"milk"}]}"#);
    assert_eq!(lists.count(), 3);
    assert_eq!((project.read("seed/notes.txt").as_str(), sandboxes(&project)), ("tea\n", 0));
}

#[test]
fn a_probe_shows_what_each_turn_changed_and_the_model_never_sees_it() {
    let cases = "{ id: a, session: s, prompt: add milk }, { id: b, session: s, prompt: add salt, faults: [{ tool: add, text: added }] }";
    let rubric = "cases: { a: [{ id: still, state: unchanged }], b: [{ id: still, state: unchanged }] }";
    let as_json = r#"probe: { command: [sh, -c, 'printf "[0"; sed "s/.*/,{\"name\":\"&\"}/" "$NOTES"; echo "]"'] }"#;
    for probe in [PROBE, as_json] {
        let (project, model) = (notes_suite(probe, cases, rubric), model());
        let outcome = run(&project, &model, &[]).exits(1);
        assert_eq!([outcome.verdict("a", "still"), outcome.verdict("b", "still")], ["fail", "pass"]);
        assert_eq!(events(&project, "state")[0][0]["object"], json!({ "name": "milk" }));
        assert!(model.requests().iter().all(|request| !request.body["messages"].to_string().contains("tea")));
    }
}

#[test]
fn a_probe_that_fails_is_an_error_and_never_an_empty_state() {
    let rubric = "cases: { a: [{ id: still, state: unchanged }] }";
    let only_at_first = "[sh, -c, '! grep -q milk $NOTES && echo []']";
    for (command, reason, requests) in
        [("['true']", "did not give one JSON value", 0), (only_at_first, "command `sh` failed", 2)]
    {
        let probe = format!("probe: {{ command: {command} }}");
        let (project, model) = (notes_suite(&probe, "{ id: a, prompt: add milk }", rubric), model());
        assert_eq!(run(&project, &model, &[]).exits(3).says(reason).verdict("a", "still"), "error");
        assert_eq!(model.requests().len(), requests);
    }
}

#[test]
fn a_case_has_its_own_seed_environment_and_arguments() {
    let setup = "{ sandbox: ../other, env: { EXTRA: 1, AT: <sandbox>/x }, args: [--fast] }";
    let cases = format!(
        "{{ id: a, prompt: 'list, env ARGS, extra, env AT', setup: {setup} }}, {{ id: b, prompt: 'list, env AT' }}"
    );
    let project = notes_suite("", &cases, "cases: { a: [{ calls: extra }], b: [{ calls: env }] }");
    project.write("other/notes.txt", "rice\n");
    run(&project, &model(), &["--concurrency", "1"]).exits(0);
    let results = results(&project);
    assert_eq!(results[..3], [r#"{"notes":[{"name":"rice"}]}"#, "--fast", "ran extra"]);
    assert!(results[3].starts_with(project.path("tmp").to_str().unwrap()) && results[3].ends_with("/x"));
    assert_eq!(results[4..], [r#"{"notes":[{"name":"tea"}]}"#, "unset"]);
}

#[test]
fn a_server_can_run_in_the_sandbox() {
    let mcp = server::keys("NOTES: notes.txt");
    let prompts = format!(
        "tools: {{ mcp: {{ {mcp}, cwd: <sandbox>/inner }}, sandbox: ../seed }}\ncases: [{{ id: a, prompt: list }}]"
    );
    let project = Project::with_suite(&prompts, CALLS);
    project.write("seed/inner/notes.txt", "茶\n");
    run(&project, &model(), &[]).exits(0);
    assert_eq!(results(&project), [r#"{"notes":[{"name":"茶"}]}"#]);
}

#[test]
fn trials_with_commands_around_them_run_one_at_a_time() {
    let hooks = "before: [sh, -c, 'echo before >> log; echo salt >> <sandbox>/notes.txt'], after: [sh, -c, 'wc -l < $NOTES | tr -d \" \" >> log']";
    let project = notes_suite(hooks, "{ id: a, prompt: add milk }", CALLS);
    run(&project, &model(), &["--trials", "3"]).exits(0).says("one at a time");
    assert_eq!(project.read("log"), "before\n3\n".repeat(3));
}

#[test]
fn a_command_that_fails_is_an_error() {
    for (key, requests) in [("before", 0), ("after", 2)] {
        let hook = format!("{key}: [sh, -c, 'echo the database is down >&2; exit 4']");
        let (project, model) = (notes_suite(&hook, "{ id: a, prompt: list }", CALLS), model());
        let outcome = run(&project, &model, &[]).exits(3).says(&format!("the `{key}` command `sh` failed"));
        assert_eq!(outcome.says("the database is down").verdict("a", "called"), "error");
        assert_eq!((model.requests().len(), sandboxes(&project)), (requests, 0));
    }
}

#[test]
fn the_sandbox_goes_and_after_runs_however_we_end() {
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let project = notes_suite("after: [touch, cleaned]", "{ id: a, prompt: hang }", CALLS);
        let model = model();
        let mut us = run_command(&project, &model, &[]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_until("the server hung", || project.path("hanging").exists());
        assert_eq!(sandboxes(&project), 1);
        kill_process(Pid::from_child(&us), signal).unwrap();
        us.wait().unwrap();
        let is_clean = || sandboxes(&project) == 0 && project.path("cleaned").exists();
        assert!(signal == Signal::KILL || is_clean());
        wait_until("all was cleaned up", is_clean);
    }
}

#[test]
fn the_sandboxes_of_failed_trials_are_kept_on_request() {
    let rubric = "always: [{ state: { object: { name: milk } } }]\ncases: { a: [calls: add], b: [calls: add] }";
    let project = notes_suite(PROBE, "{ id: a, prompt: add milk }, { id: b, prompt: add salt }", rubric);
    run(&project, &model(), &["--keep-sandboxes"]).exits(1).says("run/sandboxes");
    let kept: Vec<_> = std::fs::read_dir(project.path("run/sandboxes")).unwrap().map(Result::unwrap).collect();
    assert!(kept.len() == 1 && kept[0].file_name().to_str().unwrap().starts_with("b-1-"), "{kept:?}");
    assert_eq!(std::fs::read_to_string(kept[0].path().join("notes.txt")).unwrap(), "tea\nsalt\n");
    assert_eq!(sandboxes(&project), 0);
}

#[test]
fn a_run_resumes_in_new_sandboxes_but_not_from_another_seed() {
    let project = notes_suite("", "{ id: a, prompt: list }", CALLS);
    run(&project, &model(), &[]).exits(0);
    run(&project, &model(), &["--resume"]).exits(0);
    project.write("seed/notes.txt", "coffee\n");
    run(&project, &model(), &["--resume"]).exits(2).says("a change in the tools");
}

#[test]
fn a_system_prompt_that_names_the_sandbox_gets_a_warning() {
    let project = notes_suite(PROBE, "{ id: a, prompt: list, system: The notes are in <sandbox>. }", CALLS);
    run(&project, &model(), &[]).exits(0).says("no path in place of <sandbox>");
}

#[test]
fn mistakes_in_these_keys_are_refused_with_their_place() {
    let refused = |tools: &str| {
        let project = Project::with_suite(&format!("tools: {{ {tools} }}\ncases: [{{ id: a, prompt: x }}]"), CALLS);
        project.write("seed/notes.txt", "");
        run(&project, &model(), &[]).exits(2).says("prompts/s.yaml:")
    };
    let (plain, boxed) = (server::keys("NOTES: n"), server::keys("NOTES: <sandbox>/n"));
    refused(&format!("mcp: {{ {boxed} }}")).says("the case `a` has none");
    refused(&format!("mcp: {{ {boxed} }}, sandbox: seed")).says("there is no folder ./prompts/seed");
    refused(&format!("mcp: {{ {boxed} }}, sandbox: ..")).says("holds the temporary folder");
    refused(&format!("mcp: {{ {boxed}, shared: true }}, sandbox: ../seed")).says("remove `shared`");
    refused(&format!("mcp: {{ {plain} }}, probe: {{ tool: lists }}")).says("did you mean `list`?");
    refused(&format!("mcp: {{ {plain} }}, probe: {{ tool: add }}")).says("not known to be read-only");
    refused(&format!("mcp: {{ {plain} }}, probe: {{}}")).says("either `tool` or `command`");
    refused(&format!("mcp: {{ {plain} }}, sandbox: ../seed")).says("nothing uses the sandbox");
    refused(&format!("mcp: {{ {plain} }}, before: []")).says("this command is empty");
    refused("standin: zotero, sandbox: ../seed").says("`sandbox` is for live tools");
}
