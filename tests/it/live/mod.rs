//! Live tools get what a stand-in has: fresh state, state checks, faults and replay.

mod memory;
mod portable;
mod protocol;
mod replay;
mod secrets;
mod server;
mod skips;
mod state;

use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Outcome, Project, Server, call, say};

/// A suite over the notes server, whose file is in the sandbox. `tools` are further keys beside `mcp`.
fn notes_suite(tools: &str, cases: &str, rubric: &str) -> Project {
    let mcp = server::keys("NOTES: <sandbox>/notes.txt");
    let prompts = format!("tools: {{ mcp: {{ {mcp} }}, allow: add, sandbox: ../seed, {tools} }}\ncases: [{cases}]");
    let project = Project::with_suite(&prompts, rubric);
    project.write("seed/notes.txt", "tea\n");
    project
}

/// Takes a prompt such as `add milk, list` for calls to make in turn, and then repeats the last result.
fn model() -> Server {
    Server::start(|request| {
        let results = request.results();
        match request.prompt().split(", ").nth(results.len()) {
            Some(order) => {
                let (tool, name) = order.split_once(' ').unwrap_or((order, ""));
                call(tool, json!({ "name": name }))
            }
            None => say(&format!("Done: {}", results.last().unwrap())),
        }
    })
}

/// The binary, with the project's `tmp` as its temporary folder.
fn command(project: &Project, args: &[&str]) -> Command {
    std::fs::create_dir_all(project.path("tmp")).unwrap();
    let mut command = project.command(args);
    command.env("TMPDIR", project.path("tmp"));
    command
}

fn run_command(project: &Project, model: &Server, flags: &[&str]) -> Command {
    let run = ["run", "s", "--model", "m", "--base-url", &model.url, "--out", "run", "--format", "csv"];
    command(project, &[&run, flags].concat())
}

fn run(project: &Project, model: &Server, flags: &[&str]) -> Outcome {
    run_command(project, model, flags).output().unwrap().into()
}

fn sandboxes(project: &Project) -> usize {
    std::fs::read_dir(project.path("tmp")).unwrap().count()
}

/// The events of one kind in the run's trace.
fn events(project: &Project, kind: &str) -> Vec<Value> {
    project.trace("run").iter().filter_map(|line| line["event"].get(kind).cloned()).collect()
}

fn results(project: &Project) -> Vec<String> {
    events(project, "result").iter().map(|event| event["result"]["text"].as_str().unwrap().to_owned()).collect()
}

fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let waited = (0..3000).any(|_| holds() || (std::thread::sleep(Duration::from_millis(20)), false).1);
    assert!(waited, "it never came about that {what}");
}
