//! The `dsh` host.

mod newest;
mod real;
mod set_up;
mod state;

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::support::{Outcome, Project, Server};

/// A body for `worker` that adds a section to the prompt and a tool `rest`.
const GROWS: &str = "ctx.systemPrompt.section({ name: 'rest', order: 200, text: 'Now rest.' });
    ctx.tools.register({ ...this, name: 'rest' });
    return 'Worked.';";
const ANSWERS: &str = "cases: { c: [{ id: answers, answer: { contains: Done } }] }";

/// `dsh` are more keys of `tools.dsh`, and `rest` is the rest of the prompts file after `tools.dsh`.
fn pantry(dsh: &str, rest: &str, rubric: &str) -> Project {
    Project::with_suite(&format!("tools:\n  dsh: {{ plugin: {}, {dsh} }}\n{rest}", fixture("pantry")), rubric)
}

/// A plugin of one file, with a tool `work` that has this body.
fn worker(dsh: &str, body: &str) -> Project {
    let prompts =
        format!("tools: {{ dsh: {{ plugin: work.mjs, {dsh} }}, allow: work }}\ncases: [{{ id: c, prompt: Go }}]");
    let project = Project::with_suite(&prompts, ANSWERS);
    let plugin = format!(
        "export const inject = ['tools', 'llm', 'systemPrompt'];
         export const apply = (ctx, config) => void ctx.tools.register({{
           name: 'work', description: 'Work.', parameters: {{ type: 'object', properties: {{}} }},
           output: {{ schema: {{ type: 'string' }}, render: (_, text) => [{{ type: 'text', text }}] }},
           async execute() {{ {body} }},
         }});"
    );
    project.write("prompts/work.mjs", plugin);
    project
}

/// A file or folder of `tests/dsh`, quoted for YAML.
fn fixture(name: &str) -> String {
    Value::from(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/dsh").join(name).to_str().unwrap()).to_string()
}

fn command(project: &Project, args: &[&str]) -> Command {
    let mut command = project.command(args);
    command.envs(std::env::var_os("REHEARSAL_DSH").map(|dsh| ("REHEARSAL_DSH", dsh)));
    command
}

/// The scripted model speaks Chat Completions, whatever the release speaks.
fn run_command(project: &Project, server: &Server, flags: &[&str]) -> Command {
    run_on_own_wire(project, server, &[&["--api", "chat"], flags].concat())
}

fn run_on_own_wire(project: &Project, server: &Server, flags: &[&str]) -> Command {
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
