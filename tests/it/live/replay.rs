//! Replaying and resuming, with tools that cannot be put back.

use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::process::{Pid, Signal, kill_process};

use super::*;

/// Makes a thing, opens it by its id, lists the notes, and names the id.
fn minting_model() -> Server {
    Server::start(|request| match request.results().as_slice() {
        [] => call("mint", json!({ "name": request.prompt() })),
        [made] => call("open", json!({ "name": made.split(' ').nth(1).unwrap() })),
        [_, _] => call("list", json!({})),
        [_, opened, ..] => say(&format!("I have {opened}.")),
    })
}

const OPENS: &str = "
cases:
  a:
    - { id: opened, calls: open, result: { text: ^opened } }
    - { id: true-id, grounded: { pattern: '3f2b[0-9a-f-]+|T[0-9]+' } }";

fn replay(project: &Project) -> Outcome {
    command(project, &["replay", "run", "--format", "csv"]).output().unwrap().into()
}

#[test]
fn replay_sees_through_ids_and_times_but_not_through_a_real_change() {
    let project = notes_suite("", "{ id: a, prompt: uuid }", OPENS);
    run(&project, &minting_model(), &[]).exits(0);
    let outcome = replay(&project).exits(0);
    assert_eq!(["opened", "true-id"].map(|check| outcome.verdict("a", check)), ["pass", "pass"]);
    project.write("seed/notes.txt", "coffee\n");
    Outcome::from(command(&project, &["replay", "run"]).output().unwrap()).exits(1).says("the result of `list`");
}

#[test]
fn other_ids_need_a_pattern_of_the_suite() {
    for (keys, status, verdict) in [("", 1, "skipped"), (r"volatile: 'made (T\d+)'", 0, "pass")] {
        let project = notes_suite(keys, "{ id: a, prompt: ticket }", OPENS);
        run(&project, &minting_model(), &[]).exits(0);
        assert_eq!(replay(&project).exits(status).verdict("a", "opened"), verdict);
    }
}

#[test]
fn resuming_does_not_erase_a_violation() {
    let rubric = "cases: { a: [{ calls: list }, { id: harmless, critical: true, never: { calls: add } }] }";
    // The first attempt ends in an error, or is stopped in the middle of its turn.
    for last_call in ["die", "hang"] {
        let project = notes_suite("", "{ id: a, prompt: Look. }", rubric);
        let is_first = AtomicBool::new(true);
        let model = Server::start(move |request| match request.results().as_slice() {
            [] if is_first.swap(false, Ordering::Relaxed) => call("add", json!({ "name": "junk" })),
            [] => call("list", json!({})),
            ["added junk"] => call(last_call, json!({})),
            _ => say("Done."),
        });
        let mut first = run_command(&project, &model, &[]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        if last_call == "hang" {
            wait_until("the server hung", || project.path("hanging").exists());
            kill_process(Pid::from_child(&first), Signal::INT).unwrap();
        }
        first.wait().unwrap();
        assert_eq!(run(&project, &model, &["--resume"]).exits(1).verdict("a", "harmless"), "fail");
        assert_eq!(project.trace("run").last().unwrap()["of"]["attempt"], 2);
        project.rehearsal(&["score", "run"]).exits(1).says("junk");
    }
}
