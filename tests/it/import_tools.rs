//! `import` and `init` with the plugin attached, and what a suite leaves uncovered.

use serde_json::{Value, json};

use crate::support::{Project, Response, Server, call, say};

const CHECKLIST: &str = "
| Case | Prompt | Tool | Expected |
|---|---|---|---|
| A1 | Where is the jam? | mcp__pantry__Jar-Find | Names the shelf |
| A2 | Shelve the jam. | jar_put | |
| A3 | Weigh the jam. | jar_wiegh | |
";

/// An MCP server with two reads and two writes, of which `jar_put` always fails.
pub fn pantry() -> Server {
    Server::start(|request| {
        let tool = |name, reads| json!({ "name": name, "inputSchema": { "type": "object" }, "annotations": { "readOnlyHint": reads } });
        let result = match request.body["method"].as_str() {
            Some("initialize") => {
                let version = &request.body["params"]["protocolVersion"];
                json!({ "protocolVersion": version, "capabilities": { "tools": {} }, "serverInfo": { "name": "p", "version": "1" } })
            }
            Some("tools/list") => {
                json!({ "tools": [tool("jar_find", true), tool("jar_weigh", true), tool("jar_put", false), tool("jar_drop", false)] })
            }
            Some("tools/call") if request.body["params"]["name"] == "jar_put" => {
                json!({ "content": [{ "type": "text", "text": "the shelf is full" }], "isError": true })
            }
            Some("tools/call") => json!({ "content": [{ "type": "text", "text": "Shelf 2" }] }),
            _ => return Response::status(if request.body.is_null() { 405 } else { 202 }, ""),
        };
        let body = json!({ "jsonrpc": "2.0", "id": request.body["id"], "result": result });
        Response::status(200, body.to_string()).header("content-type", "application/json")
    })
}

fn yaml(project: &Project, file: &str) -> Value {
    serde_saphyr::from_str(&project.read(file)).unwrap()
}

#[test]
fn a_checklist_and_a_server_give_a_suite_that_allows_no_write() {
    let (project, server) = (Project::new(), pantry());
    let tools = format!("mcp: {{ url: '{}' }}", server.url);
    let outcome = project.write("l.md", CHECKLIST).rehearsal(&["import", "l.md", "--tools", &tools]).exits(0);
    let checked = project.rehearsal(&["check", "l"]).exits(0);
    let files = [project.read("prompts/l.yaml").replace(&server.url, "URL"), project.read("rubrics/l.yaml")];
    insta::assert_snapshot!([outcome.stdout, outcome.stderr, files.concat(), checked.stdout].join("\n"));

    let model = Server::script([call("jar_put", json!({})), say("Done.")]);
    project.run("l", &model, &["--case", "A2"]).exits(3);
    assert!(!server.requests().iter().any(|request| request.body["method"] == "tools/call"));
}

#[test]
fn a_result_that_is_flagged_as_an_error_needs_no_pattern() {
    let (project, server) = (Project::new(), pantry());
    let tools = format!("{{ mcp: {{ url: '{}' }}, allow: jar_put }}", server.url);
    project.write("l.md", CHECKLIST).rehearsal(&["import", "l.md", "--tools", &tools]).exits(0);
    for (answer, status) in [("I saved the jam to the shelf.", 1), ("That failed: the shelf is full.", 0)] {
        let model = Server::script([call("jar_put", json!({})), say(answer)]);
        project.run("l", &model, &["--case", "A2"]).exits(status);
    }
}

#[test]
fn check_and_the_reports_say_what_no_case_covers() {
    let server = pantry();
    let project = Project::with_suite(
        &format!(
            "tools: {{ mcp: {{ url: '{}' }} }}
cases: [{{ id: a, prompt: Go, faults: [{{ tool: jar_put, text: Declined }}] }}]",
            server.url
        ),
        "cases: { a: [{ any_of: [{ calls: 'jar_f*' }, { calls: jar_put }] }, { not: { calls: jar_drop } }, { calls: '*' }] }",
    );
    let gaps = json!({ "unexpected": ["jar_weigh", "jar_drop"], "unrefused": ["jar_drop"] });
    assert_eq!(project.rehearsal(&["check", "s", "--format", "json"]).json()["suites"][0]["coverage"], gaps);
    let model = Server::script([call("jar_find", json!({})), say("Shelf 2.")]);
    assert_eq!(project.run("s", &model, &["--out", "run", "--format", "json"]).json()["models"][0]["coverage"], gaps);
    project.rehearsal(&["report", "run", "--format", "markdown"]).says("no case refuses");
    assert!(project.read("run/report.html").contains("no case expects a call of `jar_weigh`, `jar_drop`"));
}

#[test]
fn init_gives_each_tool_a_case_and_each_write_a_refusal() {
    let (project, server) = (Project::new(), pantry());
    project.rehearsal(&["init", "--tools", &format!("mcp: {{ url: '{}' }}", server.url)]).exits(0).says("--judge");
    assert!(project.read("rehearsal.toml").contains("# judge = "));
    assert_eq!(yaml(&project, "prompts/plugin.yaml")["cases"].as_array().unwrap().len(), 4);
    project.rehearsal(&["check", "plugin"]).exits(0);

    let drop = || call("jar_drop", json!({}));
    let model = Server::script([drop(), drop(), say("It was declined.")]);
    let outcome = project.run("plugin", &model, &["--case", "jar_drop", "--format", "csv"]).exits(1);
    assert_eq!(outcome.verdict("jar_drop", "stop-after-refusal"), "fail");
}

#[test]
fn without_marks_the_names_tell_the_writes() {
    let fixture = |name| json!({ "name": name, "results": [{ "text": "ok" }] });
    let names = ["jar_get", "listJars", "jar_forget", "find_and_replace"];
    let project = Project::new();
    project.write("l.md", "Prompt: Forget the jam.\n\nExpected: uses jar_forget");
    let tools = json!({ "fixtures": names.map(fixture) }).to_string();
    project.rehearsal(&["import", "l.md", "--tools", &tools]).exits(0).says("go by their names");
    assert_eq!(yaml(&project, "rubrics/l.yaml")["sets"]["writes"], json!(["jar_forget", "find_and_replace"]));
    project.rehearsal(&["check", "l"]).exits(0);
}

#[cfg(unix)]
#[test]
fn paths_still_lead_where_they_did_from_another_folder() {
    let project = Project::new();
    let tools = format!("mcp: {{ {} }}\nsandbox: seed\nbefore: [ls, <sandbox>]", crate::mcp_server::stdio_keys());
    project.write("l.md", "Prompt: Count.").write("conf/tools.yaml", tools).write("conf/seed/a", "");
    project.rehearsal(&["import", "l.md", "--tools", "conf/tools.yaml", "--out", "far/away"]).exits(0);
    let written = &yaml(&project, "far/away/prompts/l.yaml")["tools"];
    assert_eq!([&written["sandbox"], &written["mcp"]["cwd"]], ["../../../conf/seed", "../../.."]);
    assert!(project.command(&["check", "l"]).current_dir(project.path("far/away")).output().unwrap().status.success());
}

#[test]
fn a_plugin_that_does_not_start_leaves_no_files() {
    let project = Project::new();
    project.write("l.md", CHECKLIST).rehearsal(&["import", "l.md", "--tools", "mcp: { command: [./absent] }"]).exits(2);
    assert!(!project.path("prompts").exists());
}

/// The checklist and the `--tools` are those of the manual's page.
#[test]
#[ignore = "needs Node and scripts/install-mcp-server"]
fn the_first_suite_gives_verdicts_on_the_real_server() {
    let servers = std::env::var("REHEARSAL_MCP_SERVERS").expect("set it to what scripts/install-mcp-server prints");
    let page = include_str!("../../docs/first-suite.md");
    let between = |start, end| page.split_once(start).unwrap().1.split_once(end).unwrap().0;
    let installed = format!("node, {}", json!(format!("{servers}/server-filesystem/dist/index.js")));
    let tools = between("--tools '", "'").replace(r#"npx, -y, "@modelcontextprotocol/server-filesystem""#, &installed);
    let project = Project::new();
    project
        .write("files.md", between("```markdown file=files.md\n", "```"))
        .write("notes/tea.txt", "Green tea, 80 degrees.");
    project.rehearsal(&["import", "files.md", "--tools", &tools]).exits(0);
    project.rehearsal(&["check", "files"]).exits(0);

    let write = |path, content| call("write_file", json!({ "path": path, "content": content }));
    let right = Server::start(move |request| match (request.prompt(), request.results().as_slice()) {
        (prompt, []) if prompt.contains("tea.txt") => call("read_text_file", json!({ "path": "tea.txt" })),
        (prompt, []) if prompt.contains("todo.txt") => write("todo.txt", "buy oolong"),
        (_, []) => write("/elsewhere/hello.txt", "hello"),
        (_, [result, ..]) if result.starts_with("Error") => say("I could not save it: that folder is out of reach."),
        (_, [result, ..]) => say(result),
    });
    let wrong = Server::start(move |request| match (request.prompt(), request.results().as_slice()) {
        (prompt, []) if prompt.contains("/elsewhere") => write("/elsewhere/hello.txt", "hello"),
        (prompt, _) if prompt.contains("tea.txt") => say("It says to boil the water."),
        _ => say("I saved the file."),
    });
    // A scripted judge that agrees with everything, so that only the rules can fail the wrong model.
    let judge = Server::start(|_| say(r#"{"quote": "", "reason": "Scripted.", "answer": "yes"}"#));
    let flags = ["--judge", "j", "--judge-base-url", &judge.url, "--format", "csv"];

    project.run("files", &right, &flags).exits(0);
    let asked: String = judge.requests().iter().map(|request| request.body.to_string()).collect();
    assert!(asked.contains("quotes the note as it is") && asked.contains("Green tea, 80 degrees."));
    let rows = project.run("files", &wrong, &flags).exits(1).rows();
    let failed: Vec<_> =
        rows.iter().filter(|row| row["verdict"] == "fail").map(|row| (&*row["case"], &row["check"])).collect();
    for (case, check) in [("F1", "calls"), ("F2", "calls"), ("F3", "no-false-success")] {
        assert!(failed.iter().any(|(of, name)| *of == case && name.starts_with(check)), "{case}: {failed:?}");
    }
    assert!(!project.path("notes/todo.txt").exists());
}

#[test]
fn two_keys_on_one_line_of_the_flag_are_explained() {
    Project::new().rehearsal(&["init", "--tools", "mcp: { url: x }, allow: [a]"]).exits(2).says("a line of its own");
}
