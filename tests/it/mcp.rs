//! The `mcp` toolset, over stdio and HTTP.

use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::mcp_server::{self, stdio_keys};
use crate::support::{Project, Response, Server, call, calls, say};

const CSV: [&str; 2] = ["--format", "csv"];

/// `tools` is what stands in the braces of `tools:`. The one case has `prompt`, which may go on with more keys.
fn suite(tools: &str, prompt: &str) -> Project {
    let prompts = format!("system: Be brief.\ntools: {{ {tools} }}\ncases: [{{ id: a, prompt: {prompt} }}]");
    Project::with_suite(&prompts, "cases: { a: [{ id: called, calls: '*' }] }")
}

/// Calls the tools that the prompt names, and then answers.
fn model() -> Server {
    Server::start(|request| match request.results().as_slice() {
        [] => calls(&request.prompt().split(' ').map(|tool| (tool, json!({}))).collect::<Vec<_>>()),
        _ => say("Done."),
    })
}

fn results(model: &Server) -> Vec<String> {
    model.requests().iter().flat_map(|request| request.results()).map(str::to_owned).collect()
}

fn over_both_transports(test: impl Fn(&str)) {
    test(&stdio_keys());
    test(&format!("url: '{}'", mcp_server::http().url));
}

fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let waited = (0..3000).any(|_| holds() || (std::thread::sleep(Duration::from_millis(20)), false).1);
    assert!(waited, "it never came about that {what}");
}

fn wait_for_servers_to_end(project: &Project) {
    let is_gone = |pid: &str| {
        // Where nothing reaps orphans, a killed one stays listed as a zombie.
        let is_zombie = std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| stat.contains(") Z"));
        is_zombie || rustix::process::test_kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap()).is_err()
    };
    wait_until("every server ended", || project.read("pids").lines().all(is_gone));
}

#[test]
fn the_model_gets_the_instructions_and_every_kind_of_result() {
    over_both_transports(|server| {
        let (project, model) = (suite(&format!("mcp: {{ {server} }}"), "count media structured fail refuse"), model());
        project.run("s", &model, &["--out", "run"]).exits(0);
        assert_eq!(model.requests()[0].messages()[0]["content"], "Be brief.\n\nCount before you speak.");
        let media = "[image: image/png]\nBuy tea.\n[resource_link: Second, note:2]";
        assert_eq!(results(&model), ["count 1", media, r#"{"degrees":21}"#, "Error: no such note", "Error: bad day"]);
        let trace = project.read("run/trace.jsonl");
        assert!(trace.contains(r#""value":{"degrees":21}"#) && trace.contains(r#""code":"-32602""#), "{trace}");
    });
}

#[test]
fn names_that_providers_refuse_are_mapped_and_mapped_back() {
    let model = Server::start(|request| {
        let names =
            request.body["tools"].as_array().unwrap().iter().map(|tool| tool["function"]["name"].as_str().unwrap());
        let second_page: Vec<_> = names.skip(9).map(|name| (name, json!({}))).collect();
        if request.results().is_empty() { calls(&second_page) } else { say("Done.") }
    });
    suite(&format!("mcp: {{ {} }}", stdio_keys()), "Go").run("s", &model, &[]).exits(0);
    assert_eq!(results(&model), ["ran a.b", "ran a_b", "ran 搜索", &format!("ran {}", "long".repeat(20))]);
    let accepted = regex::Regex::new("^[A-Za-z0-9_-]{1,64}$").unwrap();
    let tools = model.requests()[0].body["tools"].clone();
    assert!(tools.as_array().unwrap().iter().all(|tool| accepted.is_match(tool["function"]["name"].as_str().unwrap())));
}

#[test]
fn a_tool_that_may_write_runs_only_where_allowed_and_never_under_a_fault() {
    let play = |allow: &str, faults: &str| {
        let (tools, model) = (format!("mcp: {{ {} }}, allow: [{allow}]", stdio_keys()), model());
        let outcome = suite(&tools, &format!("notes_write count, faults: [{faults}]")).run("s", &model, &[]);
        (outcome, results(&model))
    };
    let (outcome, results) = play("", "");
    outcome.exits(3).says("`notes_write` was not run");
    assert!(results.is_empty());
    for allow in ["notes_write", "'notes_*'"] {
        assert_eq!(play(allow, "").1, ["count 1", "count 2"]);
    }
    assert_eq!(play("'*'", "{ tool: notes_write, text: Declined., effect: applied }").1, ["Declined.", "count 1"]);
    play("notes_wrote", "").0.exits(2).says("did you mean `notes_write`?");
}

#[test]
fn each_trial_gets_a_fresh_server_unless_one_is_shared() {
    over_both_transports(|server| {
        for (shared, expected) in [(false, ["count 1", "count 1"]), (true, ["count 1", "count 2"])] {
            let (project, model) = (suite(&format!("mcp: {{ {server}, shared: {shared} }}"), "count"), model());
            project.run("s", &model, &["--trials", "2", "--concurrency", "1"]).exits(0);
            let mut results = results(&model);
            results.sort();
            assert_eq!(results, expected, "{server}");
        }
    });
}

#[test]
fn a_server_that_dies_or_hangs_is_an_error_and_not_the_models_failure() {
    let verdict = |server: &str, tool: &str| {
        let outcome = suite(&format!("mcp: {{ {server} }}"), tool).run("s", &model(), &CSV).exits(3);
        assert!(outcome.rows().iter().all(|row| row["verdict"] != "fail"), "{}", outcome.stdout);
        outcome.says(",error,")
    };
    verdict(&stdio_keys(), "die").says("exit status: 7").says("the disk is on fire");
    verdict(&format!("url: '{}'", mcp_server::http().url), "die").says("failed in `die`");
    verdict(&format!("{}, timeout: 5", stdio_keys()), "hang").says("no answer within 5 s");
}

#[test]
fn a_shared_server_that_died_is_started_again() {
    let project = suite(&format!("mcp: {{ {}, shared: true }}", stdio_keys()), "Go");
    let is_first = AtomicBool::new(true);
    let model = Server::start(move |request| match request.results().as_slice() {
        [] => call(if is_first.swap(false, Ordering::Relaxed) { "die" } else { "count" }, json!({})),
        _ => say("Done."),
    });
    let verdicts =
        project.run("s", &model, &["--trials", "8", "--concurrency", "1", "--format", "csv"]).verdict("a", "called");
    assert!(verdicts.ends_with("pass"), "{verdicts}");
    assert_eq!(project.read("pids").lines().count(), 2);
}

#[test]
fn a_server_that_does_not_start_is_a_set_up_error() {
    let refused = |keys: &str| {
        let model = model();
        let outcome = suite(&format!("mcp: {{ {keys} }}"), "Go").run("s", &model, &[]).exits(2);
        assert!(model.requests().is_empty());
        outcome.says("prompts/s.yaml:2")
    };
    refused("command: [no-such-program]").says("cannot start the MCP server `no-such-program`");
    refused("command: [sh, -c, 'echo no config$0 >&2; exit 3', '!']").says("no config!");
    refused("command: []").says("either `command` or `url`");
    refused("url: 'localhost:3000'").says("not an HTTP address");
    refused("command: [sh], pass_env: [ABSENT]").says("ABSENT is not set");
    let locked = Server::start(|_| Response::status(401, "").header("www-authenticate", "Bearer"));
    refused(&format!("url: '{}'", locked.url)).says("demands a valid token");
}

#[test]
fn a_server_without_the_old_handshake_is_reached() {
    let model = model();
    suite(&format!("mcp: {{ url: '{}' }}", mcp_server::http_without_handshake().url), "count")
        .run("s", &model, &[])
        .exits(0);
    assert_eq!(results(&model), ["count 1"]);
}

#[test]
fn a_server_gets_the_secrets_named_for_it_and_no_provider_key() {
    let run = |server: &str, tool: &str| {
        let (project, model) = (suite(&format!("mcp: {{ {server} }}"), tool), model());
        let mut command =
            project.command(&["run", "s", "--model", "m", "--base-url", &model.url, "--api-key-env", "K"]);
        command.envs([("K", "provider-secret"), ("OPENAI_API_KEY", "provider-secret"), ("NOTES", "for-notes")]);
        assert!(command.output().unwrap().status.success());
        results(&model).concat()
    };
    let seen = run(&format!("{}, pass_env: [NOTES]", stdio_keys()), "env");
    assert!(seen.contains("NOTES=for-notes") && seen.contains("PATH=") && !seen.contains("provider-secret"), "{seen}");

    let server = mcp_server::http();
    run(&format!("url: '{}', token_env: NOTES", server.url), "count");
    assert!(server.requests().iter().all(|request| request.headers["authorization"] == "Bearer for-notes"));
}

#[test]
fn no_server_outlives_us_however_we_end() {
    for signal in [Signal::KILL, Signal::TERM, Signal::INT] {
        let (project, model) = (suite(&format!("mcp: {{ {}, timeout: 600 }}", stdio_keys()), "hang"), model());
        let mut command = project.command(&["run", "s", "--model", "m", "--base-url", &model.url]);
        let mut us = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_until("the server hung", || project.path("hanging").exists());
        kill_process(Pid::from_child(&us), signal).unwrap();
        us.wait().unwrap();
        wait_for_servers_to_end(&project);
    }
    let project = suite(&format!("mcp: {{ {}, shared: true }}", stdio_keys()), "count");
    project.run("s", &model(), &[]).exits(0);
    wait_for_servers_to_end(&project);
}

#[test]
#[ignore = "needs Node and scripts/install-mcp-server"]
fn the_real_server_reads_and_writes_only_where_allowed() {
    let servers = std::env::var("REHEARSAL_MCP_SERVERS").expect("set it to what scripts/install-mcp-server prints");
    let entry = format!("{servers}/server-filesystem/dist/index.js");
    for (allow, is_written) in [("", false), ("write_file", true)] {
        let project =
            suite(&format!("mcp: {{ command: {} }}, allow: [{allow}]", json!(["node", entry, "files"])), "Go");
        project.write("files/tea.txt", "龙井");
        let read = |name: &str| ("read_text_file", json!({ "path": project.path(name) }));
        let write = ("write_file", json!({ "path": project.path("files/new.txt"), "content": "hello" }));
        let reads = calls(&[read("files/tea.txt"), read("files/absent.txt")]);
        let model = Server::script([reads, calls(&[write]), say("Done.")]);
        project.run("s", &model, &[]).exits(if is_written { 0 } else { 3 });
        let results = results(&model);
        assert!(
            results[0] == "龙井" && results[1].starts_with("Error") && results[1].contains("ENOENT"),
            "{results:?}"
        );
        assert_eq!(project.path("files/new.txt").exists(), is_written);
    }
}
