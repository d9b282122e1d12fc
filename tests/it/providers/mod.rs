//! The gateway against scripted servers. The shapes are those that real providers are reported to send.

mod failures;
mod keys;
mod messages_api;
mod pacing;
mod replies;
mod requests;
mod responses_api;
mod streams;

use serde_json::{Value, json};

use crate::support::{Outcome, Project, Request, Response, Server, call, say};

const PROMPTS: &str = "
tools:
  fixtures:
    - name: find
      description: Find a book.
      parameters: { type: object, properties: { title: { type: string } } }
      results: [{ text: Shelf 4 }]
cases:
  - { id: c, prompt: Where is Emma? }
";
const RUBRIC: &str = "cases: { c: [{ id: answers, answer: { contains: shelf 4 } }] }";

/// A project whose retries take no time. `settings` are further lines of `[provider]`.
fn project(settings: &str) -> Project {
    let project = Project::with_suite(PROMPTS, RUBRIC);
    project.write("rehearsal.toml", format!("[provider]\nretry_wait = 0.001\n{settings}"));
    project
}

/// A project of this many cases, with the prompts `q0`, `q1` and so on.
fn project_of(cases: usize, settings: &str) -> Project {
    let prompts: Vec<Value> = (0..cases).map(|n| json!({ "id": format!("c{n}"), "prompt": format!("q{n}") })).collect();
    let checks = json!([{ "id": "answers", "answer": { "contains": "shelf 4" } }]);
    let rubric: Value = (0..cases).map(|n| (format!("c{n}"), checks.clone())).collect();
    let project = project(settings);
    project.write("prompts/s.yaml", json!({ "cases": prompts }).to_string());
    project.write("rubrics/s.yaml", json!({ "cases": rubric }).to_string());
    project
}

struct Played {
    outcome: Outcome,
    requests: Vec<Request>,
    /// As the trace has them.
    replies: Vec<Value>,
}

impl Played {
    fn of(project: &Project, server: &Server, flags: &[&str]) -> Self {
        let outcome = project.run("s", server, &[&["--out", "run", "--format", "csv"], flags].concat());
        assert!(project.path("run").exists(), "{outcome:?}");
        let replies = project.trace("run").iter().filter_map(|line| line["event"].get("reply").cloned()).collect();
        Self { outcome, requests: server.requests(), replies }
    }

    #[track_caller]
    fn passes(self) -> Self {
        Self { outcome: self.outcome.exits(0), ..self }
    }

    /// The first reply, as the second request returned it.
    fn echo(&self) -> &Value {
        &self.requests[1].messages()[1]
    }
}

fn play(responses: impl IntoIterator<Item = Response>, flags: &[&str]) -> Played {
    Played::of(&project(""), &Server::script(responses), flags)
}

fn finds() -> Response {
    call("find", json!({ "title": "Emma" }))
}

fn answer() -> Response {
    say("On shelf 4.")
}

fn ok(body: Value) -> Response {
    Response::status(200, body.to_string())
}

fn refusal(status: u16, error: Value) -> Response {
    Response::status(status, json!({ "error": error }).to_string())
}

fn function(id: &str, arguments: Value) -> Value {
    json!({ "id": id, "type": "function", "function": { "name": "find", "arguments": arguments } })
}

fn events(events: &[Value]) -> String {
    events.iter().map(|event| format!("data: {event}\n\n")).collect()
}
