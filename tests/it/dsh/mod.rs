//! The `dsh` host.

mod later_release;
mod real;
mod set_up;

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::support::{Outcome, Project, Server};

/// A file or folder of `tests/dsh`, quoted for YAML.
fn fixture(name: &str) -> String {
    Value::from(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/dsh").join(name).to_str().unwrap()).to_string()
}

fn command(project: &Project, args: &[&str]) -> Command {
    let mut command = project.command(args);
    command.envs(std::env::var_os("REHEARSAL_DSH").map(|dsh| ("REHEARSAL_DSH", dsh)));
    command
}

fn run_command(project: &Project, server: &Server, flags: &[&str]) -> Command {
    let run = ["run", "s", "--model", "m", "--base-url", &server.url, "--out", "run", "--format", "csv"];
    command(project, &[&run, flags].concat())
}

fn run(project: &Project, server: &Server, flags: &[&str]) -> Outcome {
    run_command(project, server, flags).output().unwrap().into()
}

/// The run's events of one kind.
fn traced(project: &Project, kind: &str) -> Vec<Value> {
    project.trace("run").iter().filter_map(|line| line["event"].get(kind).cloned()).collect()
}

/// One field of each of the run's tool results.
fn results(project: &Project, field: &str) -> Value {
    traced(project, "result").iter().map(|event| event["result"][field].clone()).collect()
}
