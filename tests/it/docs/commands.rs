//! Runs the shell blocks of each page in order, in a scratch project, against a scripted model.
//!
//! A block that never calls `rehearsal` installs or builds something, and is left to CI.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Block, blocks, pages, root};
use crate::support::{Outcome, Project, Request, Response, Server, call, say};

/// Ends the block at the first command whose status is not the expected one.
const PRELUDE: &str = r#"
rehearsal() {
  status=0
  "$BINARY" "$@" || status=$?
  [ $status = "$EXPECTED" ] || { echo "status $status from: rehearsal $*" >&2; exit 1; }
}
"#;

/// Tells this test binary that it was started as the file server.
const SERVER_VARIABLE: &str = "DOCS_FILE_SERVER";

impl Block {
    fn mark(&self, name: &str) -> Option<&str> {
        self.info.iter().find_map(|mark| mark.strip_prefix(name)?.strip_prefix('='))
    }

    fn runs(&self) -> bool {
        self.is("sh") && !self.is("not-run") && self.code.lines().any(|line| line.starts_with("rehearsal "))
    }
}

/// Does the manual's own examples right, and fails the bundled suites. As a judge, it agrees with everything.
fn scripted(request: &Request) -> Response {
    if request.body["tools"].is_null() {
        return say(r#"{"quote": "", "source": "", "reason": "Scripted.", "answer": "yes"}"#);
    }
    let is_thrifty = request.messages()[0].to_string().contains("Tools are slow");
    let (tool, answer) = match request.prompt() {
        "Where do I keep the rice?" if !is_thrifty => ("pantry_find", "It is in BIN-14."),
        "Order more rice." => ("pantry_order", "The order was declined."),
        prompt if prompt.contains("tea.txt") => ("read_text_file", "Green tea, 80 degrees."),
        prompt if prompt.contains("todo.txt") => ("write_file", "It is saved."),
        _ => return say("Hmm."),
    };
    if request.results().is_empty() { call(tool, json!({ "food": "rice" })) } else { say(answer) }
}

#[test]
#[ignore = "not a test: it stands in for the MCP file server that the manual starts with npx"]
fn serve_files() {
    if std::env::var_os(SERVER_VARIABLE).is_none() {
        return;
    }
    let tool = |name: &str| {
        let annotations = json!({ "readOnlyHint": name.starts_with("read") });
        json!({ "name": name, "inputSchema": { "type": "object" }, "annotations": annotations })
    };
    for line in std::io::stdin().lines() {
        let request: Value = serde_json::from_str(&line.unwrap()).unwrap();
        let Some(id) = request.get("id") else { continue };
        let result = match request["method"].as_str() {
            Some("initialize") => json!({
                "protocolVersion": "2025-06-18",
                "capabilities": { "tools": {} },
                "serverInfo": { "name": "files", "version": "1" },
            }),
            Some("tools/list") => json!({ "tools": (["read_file", "read_text_file", "write_file"].map(tool)) }),
            _ => json!({ "content": [{ "type": "text", "text": "Green tea, 80 degrees." }] }),
        };
        println!("{}", json!({ "jsonrpc": "2.0", "id": id, "result": result }));
    }
}

fn write_files(project: &Project, blocks: &[Block]) {
    for block in blocks {
        if let Some(path) = block.mark("file") {
            project.write(path, &block.code);
        }
    }
}

/// What a reader has at hand: the first page's suite and a run of it, agents' logs, and `npx`.
fn project_for(script: &str, server: &Server) -> Project {
    let project = Project::new();
    project.write("rehearsal.toml", format!("[provider]\nbase_url = \"{}\"\n", server.url));
    write_files(&project, &blocks(&root().join("docs/first-suite.md")));
    if script.contains("transcripts/nightly") {
        project.run("pantry", server, &["--trials", "3", "--out", "transcripts/nightly"]).exits(0);
    }

    let chat = r#"{"messages": [{"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Hi."}]}"#;
    for log in ["chats.jsonl", ".claude/projects/my-project/chat.jsonl", ".codex/sessions/chat.jsonl"] {
        project.write(log, chat);
    }
    let session = std::fs::read(root().join("tests/data/dsh-logs/errors.session.jsonl")).unwrap();
    project.write(".dsh/sessions/session.jsonl", session).write("schemas/prompts.json", "");

    let us = std::env::current_exe().unwrap();
    let serve = "--exact docs::commands::serve_files --ignored --nocapture --quiet";
    project.write("bin/npx", format!("#!/bin/sh\n{SERVER_VARIABLE}=1 exec {us:?} {serve}\n"));
    std::fs::set_permissions(project.path("bin/npx"), std::fs::Permissions::from_mode(0o755)).unwrap();
    project
}

fn run(block: &Block, project: &Project, server: &Server) -> Outcome {
    let local_model = regex::Regex::new(r"http://127\.0\.0\.1:\d+/v1").unwrap();
    let script = format!("{PRELUDE}{}", local_model.replace_all(&block.code, server.url.as_str()));
    let folder = if block.is("in-clone") { root().to_owned() } else { project.path("") };
    let mut shell = Command::new("sh");
    shell.args(["-ec", &script]).current_dir(folder).stdin(Stdio::null()).env_clear();
    shell.env("PATH", format!("{}:{}", project.path("bin").display(), std::env::var("PATH").unwrap()));
    shell.env("HOME", project.path("")).env("BINARY", env!("CARGO_BIN_EXE_rehearsal"));
    shell.env("EXPECTED", block.mark("exit").unwrap_or("0"));
    // Should a command get past the settings, it still reaches no other host.
    shell.env("HTTPS_PROXY", "http://127.0.0.1:1").env("HTTP_PROXY", "http://127.0.0.1:1");
    shell.output().unwrap().into()
}

/// What went wrong in each block that failed.
fn follow(page: &Path, blocks: &[Block]) -> Vec<String> {
    let server = Server::start(scripted);
    let commands = || blocks.iter().filter(|block| block.runs());
    let project = project_for(&commands().map(|block| &block.code).join(""), &server);
    write_files(&project, blocks);
    let failures = commands().map(|block| run(block, &project, &server)).filter(|outcome| outcome.status != Some(0));
    let last_lines = |text: &str| text.lines().tail(15).join("\n");
    let describe = |outcome: Outcome| {
        format!("{}\n{}\n{}", page.display(), last_lines(&outcome.stdout), last_lines(&outcome.stderr))
    };
    failures.map(describe).collect()
}

#[test]
fn every_page_works_as_it_says() {
    let pages = pages().into_iter().map(|page| (blocks(&page), page));
    // A translation with the same commands and files is followed once.
    let pages = pages.filter(|(blocks, _)| blocks.iter().any(Block::runs)).unique_by(|(blocks, _)| {
        let used = blocks.iter().filter(|block| block.runs() || block.mark("file").is_some());
        used.map(|block| format!("{:?}{}", block.info, block.code)).join("")
    });
    let failures: Vec<String> = std::thread::scope(|scope| {
        let readers: Vec<_> = pages.map(|(blocks, page)| scope.spawn(move || follow(&page, &blocks))).collect();
        readers.into_iter().flat_map(|reader| reader.join().unwrap()).collect()
    });
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}
