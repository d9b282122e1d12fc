//! What MCP has beyond one server with a fixed list of tools.

use super::*;
use crate::support::Response;

const CALLS: &str = "cases: { a: [{ id: called, calls: '*' }] }";

fn suite(tools: &str, prompt: &str) -> Project {
    Project::with_suite(&format!("tools: {{ {tools} }}\ncases: [{{ id: a, prompt: {prompt} }}]"), CALLS)
}

#[test]
fn several_servers_are_told_apart_by_a_prefix() {
    let (one, other) = (server::keys("NOTES: one"), server::keys("NOTES: other"));
    let prompt = "'env NOTES, b_env NOTES'";
    let (project, model) = (suite(&format!("mcp: [{{ {one} }}, {{ {other}, prefix: b_ }}]"), prompt), model());
    run(&project, &model, &[]).exits(0);
    assert_eq!(results(&project), ["one", "other"]);
    assert_eq!(model.requests()[0].messages()[0]["content"], "The notes are in one.\n\nThe notes are in other.");
    run(&suite(&format!("mcp: [{{ {one} }}, {{ {other} }}]"), prompt), &model, &[]).exits(2).says("a `prefix`");
}

#[test]
fn a_changed_tool_list_reaches_the_model() {
    for env in ["NOTES: n", "NOTES: n, UNDECLARED: 1"] {
        let project = suite(&format!("mcp: {{ {} }}, later: late", server::keys(env)), "'late, unlock, late, unlock'");
        project.write("rubrics/s.yaml", "cases: { a: [{ calls: late }] }");
        run(&project, &model(), &[]).exits(0);
        let unknown = |tool| format!("Error: unknown tool \"{tool}\"");
        assert_eq!(results(&project), [&unknown("late"), "unlocked", "ran late", &unknown("unlock")]);
    }
}

#[test]
fn content_for_the_user_alone_does_not_reach_the_model() {
    let (project, model) = (suite(&format!("mcp: {{ {} }}", server::keys("NOTES: n")), "aside"), model());
    run(&project, &model, &[]).exits(0);
    assert_eq!(model.requests()[1].results(), ["for both"]);
}

#[test]
fn a_question_is_answered_from_the_case_and_otherwise_declined() {
    let asked = |answers: &str| {
        let prompt = format!("'ask tea, ask rum, ask gin', setup: {{ elicit: [{answers}] }}");
        let project = suite(&format!("mcp: {{ {} }}", server::keys("NOTES: n")), &prompt);
        (run(&project, &model(), &[]), project)
    };
    let (outcome, project) = asked("{ message: tea, content: { cups: 2 } }, { message: gin, action: cancel }");
    outcome.exits(0);
    let accepted = r#"{"action":"accept","content":{"cups":2,"milk":false}}"#;
    assert_eq!(results(&project), [accepted, r#"{"action":"decline"}"#, r#"{"action":"cancel"}"#]);
    let decision = &events(&project, "decision")[1];
    assert_eq!([&decision["question"], &decision["answer"]], ["How much rum?", "decline"]);

    asked("{ content: { cups: many } }").0.exits(3).says("does not fit the form");
    asked("{ contents: {} }").0.exits(2).says("did you mean `content`?");
}

#[test]
fn headers_take_values_from_the_environment() {
    let server = crate::mcp_server::http();
    let headers = "{ X-Tenant: pantry, Authorization: 'Token ${PANTRY}', X-Zone: '${ZONE:-north}' }";
    let (project, model) = (suite(&format!("mcp: {{ url: '{}', headers: {headers} }}", server.url), "count"), model());
    run(&project, &model, &[]).exits(2).says("PANTRY is not set");
    Outcome::from(run_command(&project, &model, &[]).env("PANTRY", "t0p").output().unwrap()).exits(0);
    for request in server.requests() {
        let sent = ["x-tenant", "authorization", "x-zone"].map(|name| request.headers[name].as_str());
        assert_eq!(sent, ["pantry", "Token t0p", "north"]);
    }
}

#[test]
fn the_old_sse_transport_is_named_in_the_error() {
    let old = Server::start(|request| match request.body {
        Value::Null => Response::status(200, ": hello\r\n\r\nevent: endpoint\r\ndata: /messages?session=1\r\n\r\n")
            .header("content-type", "text/event-stream"),
        _ => Response::status(405, ""),
    });
    let absent = Server::start(|_| Response::status(404, ""));
    let refusal =
        |server: &Server| run(&suite(&format!("mcp: {{ url: '{}' }}", server.url), "x"), &model(), &[]).exits(2);
    refusal(&old).says("speaks only the old HTTP+SSE transport");
    assert!(!refusal(&absent).stderr.contains("SSE"));
}

#[test]
fn a_server_is_named_from_an_mcp_json() {
    let [program, arguments @ ..] = server::command();
    let env = json!({ "NOTES": "theirs", "PORT": 80, "WHO": "${env:ME}" });
    let notes = json!({ "command": program, "args": arguments, "env": env, "autoApprove": [] });
    let listed = json!({ "mcpServers": { "notes": notes, "other": { "command": "${NOT_SET}" } } });
    let play = |keys: &str| {
        let project = suite(&format!("mcp: {{ from: ../mcp.json, {keys} }}"), "'env NOTES, env PORT, env WHO'");
        project.write("mcp.json", listed.to_string());
        (Outcome::from(run_command(&project, &model(), &[]).env("ME", "Lin").output().unwrap()), project)
    };
    let (outcome, project) = play("name: notes, env: { NOTES: ours }");
    outcome.exits(0);
    assert_eq!(results(&project), ["ours", "80", "Lin"]);
    play("").0.exits(2).says("choose from `notes`, `other`");
    play("name: note").0.exits(2).says("did you mean `notes`?");
}
