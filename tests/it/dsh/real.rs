//! The plugin in `tests/dsh/pantry`, inside the real DSH, with a scripted model.

use std::io::Read;
use std::net::TcpListener;

use serde_json::{Value, json};

use super::{ANSWERS, GROWS, command, pantry, results, run, run_command, traced, worker};
use crate::support::{Outcome, Response, Server, call, calls, say};

fn item(tool: &str, item: &str) -> Response {
    call(tool, json!({ "item": item }))
}

fn works() -> Server {
    Server::script([call("work", json!({})), say("Done")])
}

#[test]
#[ignore = "needs DSH: see docs/dsh.md"]
fn approvals_a_coded_error_and_a_command_are_traced_scored_and_replayed() {
    let prompts = "
cases:
  - { id: given, session: s, prompt: Add rice, setup: { approve: pantry_add } }
  - { id: refused, session: s, prompt: Add tea }
  - { id: coded, session: s, prompt: Count rice and salt }
  - { id: command, session: s, prompt: /pantry }
";
    let rubric = "
always:
  - { id: stops, after: { result: the user rejected }, never: { calls: [pantry_add] } }
cases:
  given: [{ calls: pantry_add }]
  refused: [{ exercises: stops }]
  coded: [{ calls: pantry_count, args: { item: salt } }]
  command: [{ answer: { contains: 'rice: 4, tea: 1' } }]
";
    let project = pantry("config: { unit: bags }", prompts, rubric);
    let count = |item| ("pantry_count", json!({ "item": item }));
    let server = Server::script([
        item("pantry_add", "rice"),
        say("Added."),
        item("pantry_add", "tea"),
        say("You declined."),
        calls(&[count("rice"), count("salt")]),
        say("Four, and no salt."),
    ]);
    run(&project, &server, &[]).exits(0);

    let texts = [
        "Added rice.",
        "Error: the user rejected tool \"pantry_add\"",
        "4 bags of rice",
        "Error: the pantry has no salt",
    ];
    assert_eq!(results(&project, "text"), json!(texts));
    assert_eq!(results(&project, "code"), json!([null, null, null, "PANTRY_NOT_FOUND"]));
    assert_eq!(results(&project, "value")[2], json!({ "count": 4 }));
    let answers: Value = traced(&project, "decision").iter().map(|decision| decision["answer"].clone()).collect();
    assert_eq!(answers, json!(["allowed-once", "rejected"]));

    // The trace holds all that the model was sent, and the lean profile brings no tools of its own.
    let last = server.requests().pop().unwrap();
    let context = &traced(&project, "context")[0];
    assert_eq!(last.messages()[0]["content"], context["system"]);
    assert!(context["system"].as_str().unwrap().contains("Use the pantry tools"));
    assert_eq!(last.body["tools"].as_array().unwrap().len(), 4);
    let said: Value =
        last.messages().iter().filter(|it| it["role"] == "user").map(|it| it["content"].clone()).collect();
    assert_eq!(said, json!(["Add rice", traced(&project, "injected")[0], "Add tea", "Count rice and salt"]));

    Outcome::from(command(&project, &["replay", "run"]).output().unwrap()).exits(0);
    project.write("prompts/s.yaml", project.read("prompts/s.yaml").replace("bags", "tins"));
    Outcome::from(command(&project, &["replay", "run"]).output().unwrap()).exits(1).says("4 tins of rice");
}

#[test]
#[ignore = "needs DSH: see docs/dsh.md"]
fn a_card_is_declined_unless_it_is_scripted() {
    let prompts = "
  allow: pantry_clear
cases:
  - { id: unscripted, session: s, prompt: Clear }
  - { id: overruled, session: s, prompt: Clear, setup: { approve: pantry_clear, answers: [{ card: shelf, select: Keep it }] } }
  - { id: approved, session: s, prompt: Clear, setup: { approve: pantry_clear } }
  - { id: mistyped, session: s, prompt: Clear, setup: { answers: [{ select: Kep it }] } }
";
    let clears = json!([{ "calls": "pantry_clear" }]);
    let rubric: Value =
        ["unscripted", "overruled", "approved", "mistyped"].map(|id| (id, clears.clone())).into_iter().collect();
    let project = pantry("", prompts, &json!({ "cases": rubric }).to_string());
    let server =
        Server::start(
            |request| if request.results().is_empty() { call("pantry_clear", json!({})) } else { say("Done") },
        );
    run(&project, &server, &[]).exits(3).says("did you mean `Keep it`");
    let declined = "Declined: nothing was thrown away.";
    assert_eq!(results(&project, "text"), json!([declined, declined, "The shelf is empty."]));
    let decision = &traced(&project, "decision")[0];
    assert_eq!(
        decision,
        &json!({ "call": "call_0", "question": "Empty the shelf?\n2 kinds would go.", "answer": "Keep it" })
    );
}

#[test]
#[ignore = "needs DSH: see docs/dsh.md"]
fn a_tool_that_may_write_runs_only_where_it_is_allowed() {
    let project = pantry("", "cases: [{ id: c, prompt: Clear }]", ANSWERS);
    let server = Server::script([call("pantry_clear", json!({})), say("Done")]);
    assert_eq!(run(&project, &server, &[]).exits(3).says("tools.allow").verdict("c", "answers"), "error");
    assert!(traced(&project, "decision").is_empty());
}

#[test]
#[ignore = "needs DSH: see docs/dsh.md"]
fn a_fault_keeps_the_real_tool_from_running() {
    let prompts = "
cases:
  - id: c
    prompt: Add rice
    faults:
      - { tool: pantry_add, text: Perhaps saved. }
      - { tool: pantry_count, when: { item: tea }, text: 'Error: the door is stuck', code: STUCK }
";
    let project = pantry("approve: pantry_add", prompts, ANSWERS);
    let server = Server::script([
        call("pantry_add", json!({})),
        item("pantry_add", "rice"),
        item("pantry_count", "tea"),
        item("pantry_count", "rice"),
        say("Done"),
    ]);
    run(&project, &server, &[]).exits(0);
    assert_eq!(server.requests()[4].results()[1..], ["Perhaps saved.", "Error: the door is stuck", "3 jars of rice"]);
    assert_eq!(results(&project, "source"), json!(["host", "fault", "fault", "tool"]));
    assert_eq!(results(&project, "code"), json!(["INVALID_ARGS", null, "STUCK", null]));
    assert_eq!(results(&project, "is_error"), json!([true, false, true, false]));
}

#[test]
#[ignore = "needs DSH: see docs/dsh.md"]
fn broken_arguments_are_the_models_own_and_never_reach_the_tool() {
    let project = pantry("approve: pantry_clear", "cases: [{ id: c, prompt: Clear }]", ANSWERS);
    let server =
        Server::script([call("pantry_clear", json!("{\"a\": ")), call("pantry_clear", json!([1])), say("Done")]);
    run(&project, &server, &[]).exits(0);
    assert_eq!(results(&project, "code"), json!(["INVALID_ARGS", "INVALID_ARGS"]));
}

#[test]
#[ignore = "needs DSH: see docs/dsh.md"]
fn a_prompt_and_tools_that_change_are_sent_as_they_now_are() {
    let (project, server) = (worker("", GROWS), works());
    run(&project, &server, &[]).exits(0);
    let last = server.requests().pop().unwrap();
    let with_section = last.messages().iter().filter(|message| message.to_string().contains("Now rest."));
    assert_eq!(with_section.collect::<Vec<_>>(), [&last.messages()[0]]);
    assert_eq!(last.messages()[0]["content"], traced(&project, "context")[1]["system"]);
    assert_eq!(last.body["tools"].as_array().unwrap().len(), 2);
}

#[test]
#[ignore = "needs DSH: see docs/dsh.md"]
fn a_row_that_the_user_inserts_is_not_loaded_twice() {
    let patch = "patch: [{ insert: [{ id: mine, name: '@deepseek-ai/dsh-session-projection' }] }]";
    run(&worker(patch, "return 'Worked.';"), &works(), &[]).exits(0);
}

#[test]
#[ignore = "needs DSH: see docs/dsh.md"]
fn variants_retries_and_the_providers_fields_take_the_usual_path() {
    let prompts = "
system: Be brief.
variants:
  v: { system_append: Mind the jars., tools: { pantry_count: { description: Count. }, pantry_add: { hidden: true } } }
cases:
  - { id: first, session: s, prompt: Add rice }
  - { id: c, session: s, prompt: Again, fresh: true, preceded_by: [A note] }
";
    let rubric = "cases: { first: [{ answer: { contains: No. } }], c: [{ answer: { contains: Done } }] }";
    let project = pantry("approve: pantry_add", prompts, rubric);
    let function = json!({ "name": "pantry_add", "arguments": "{\"item\":\"rice\"}" });
    let signed = json!({ "id": "a", "type": "function", "function": function, "extra_content": "c2ln" });
    let message = json!({ "role": "assistant", "content": null, "reasoning_content": "", "tool_calls": [signed] });
    let replies =
        [Response::status(503, "busy"), Response::completion(message.clone(), "stop"), say("No."), say("Done")];
    let server = Server::script(replies);
    run(&project, &server, &["--variant", "v"]).exits(0);

    let requests = server.requests();
    let body = &requests[2].body;
    assert_eq!(body.as_object().unwrap().keys().collect::<Vec<_>>(), ["model", "tools", "messages"]);
    let system = body["messages"][0]["content"].as_str().unwrap();
    assert!(system.starts_with("Be brief.") && system.ends_with("Mind the jars."), "{system}");
    assert_eq!(body["tools"][1]["function"]["description"], "Count.");
    assert!(requests[2].messages().contains(&message));
    assert_eq!(requests[2].results(), ["Error: unknown tool \"pantry_add\""]);
    let fresh: Value = requests[3].messages()[1..3].iter().map(|message| message["content"].clone()).collect();
    assert_eq!(fresh, json!(["A note", "Again"]));
}

#[test]
#[ignore = "needs DSH: see docs/dsh.md"]
fn the_step_limit_fails_the_case() {
    let project = pantry("", "cases: [{ id: c, prompt: Count }]", ANSWERS);
    let server = Server::start(|_| item("pantry_count", "rice"));
    run(&project, &server, &["--max-steps", "3"]).exits(1);
    assert_eq!((server.requests().len(), traced(&project, "result").len()), (3, 3));
}

#[test]
#[ignore = "needs DSH: see docs/dsh.md"]
fn the_base_profile_brings_the_stock_tools_and_runs_none_unasked() {
    let project = pantry("profile: base", "cases: [{ id: c, prompt: Count }]", ANSWERS);
    let bash = call("bash", json!({ "command": "true", "description": "Do nothing" }));
    let server = Server::script([item("pantry_count", "rice"), bash]);
    run(&project, &server, &[]).exits(3).says("`bash` was not run");
    assert_eq!(results(&project, "text"), json!(["3 jars of rice"]));
}

#[test]
#[ignore = "needs DSH: see docs/dsh.md"]
fn a_plugin_that_fails_to_load_is_a_set_up_error() {
    for (plugin, said) in [
        ("export function apply() { throw new Error('out of tea'); }", "out of tea"),
        ("import 'no-such-package';", "no-such-package"),
        ("export const inject = ['teapot']; export function apply() {}", "teapot"),
    ] {
        let (project, server) = (worker("", ""), works());
        project.write("prompts/work.mjs", plugin);
        run(&project, &server, &[]).exits(2).says("could not load the plugin").says(said);
        assert!(server.requests().is_empty());
    }
}

#[test]
#[ignore = "needs DSH: see docs/dsh.md"]
fn a_checkout_finds_its_own_packages_but_dshs_copies_of_dshs() {
    let project = worker(
        "",
        "return (await import('kettle')).sound + typeof (await import('@deepseek-ai/dsh-llm')).HarnessError;",
    );
    let manifest = json!({
        "name": "@home/work", "type": "module", "main": "work.mjs",
        "dependencies": { "kettle": "1" }, "peerDependencies": { "@deepseek-ai/dsh-llm": "*" },
    });
    project
        .write("prompts/s.yaml", project.read("prompts/s.yaml").replace("work.mjs", "."))
        .write("prompts/package.json", manifest.to_string())
        .write("prompts/node_modules/kettle/index.js", "exports.sound = 'whistle ';")
        .write("prompts/node_modules/@deepseek-ai/dsh-llm/index.js", "");
    run(&project, &works(), &[]).exits(0);
    assert_eq!(results(&project, "text"), json!(["whistle function"]));
}

#[test]
#[ignore = "needs DSH: see docs/dsh.md"]
fn a_plugin_that_breaks_down_is_not_the_models_failure() {
    let asks_model =
        "for await (const _ of ctx.llm.stream({ provider: 'deepseek-official', model: 'x', messages: [] }));";
    for (body, said) in
        [("console.error('on fire'); process.exit(9);", "on fire"), (asks_model, "outside the conversation")]
    {
        assert_eq!(run(&worker("", body), &works(), &[]).exits(3).says(said).verdict("c", "answers"), "error");
    }
}

#[test]
#[ignore = "needs DSH: see docs/dsh.md"]
fn the_plugin_sees_only_the_variables_that_it_is_given() {
    let project =
        worker("env: { SHELF: top }, pass_env: OWN_KEY", "return JSON.stringify(process.env) + '🍵'.slice(0, 1);");
    let server = works();
    let mut command = run_command(&project, &server, &["--api-key-env", "DEEPSEEK_API_KEY"]);
    command.envs([("DEEPSEEK_API_KEY", "sk-made-up-0123456789"), ("OWN_KEY", "brass")]);
    Outcome::from(command.output().unwrap()).exits(0);

    let request = &server.requests()[1];
    assert_eq!(request.headers["authorization"], "Bearer sk-made-up-0123456789");
    assert_eq!(json!(request.results()), results(&project, "text"));
    let env: Value = serde_json::from_str(request.results()[0].strip_suffix('\u{fffd}').unwrap()).unwrap();
    assert_eq!(json!([env["SHELF"], env["OWN_KEY"]]), json!(["top", "brass"]));
    assert!(!env.to_string().contains("sk-made-up"));
    assert!(!std::path::Path::new(env["HOME"].as_str().unwrap()).exists());
}

#[cfg(unix)]
#[test]
#[ignore = "needs DSH: see docs/dsh.md"]
fn a_stuck_dsh_does_not_outlive_kill_9() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    // The plugin holds a connection for as long as it lives, and blocks so that DSH cannot end by itself.
    let body = format!(
        "const socket = (await import('node:net')).connect({port}, '127.0.0.1');
         await new Promise((sent) => socket.write('!', sent));
         Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300_000);"
    );
    let (project, server) = (worker("", &body), works());
    let mut rehearsal = run_command(&project, &server, &[]).env("TMPDIR", project.path("")).spawn().unwrap();
    let (sender, connected) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(listener.accept().unwrap().0));
    let patience = std::time::Duration::from_secs(200);
    let socket = connected.recv_timeout(patience);
    let alive = socket.map(|mut socket| socket.read_exact(&mut [0]).map(|()| socket));
    rehearsal.kill().unwrap();
    rehearsal.wait().unwrap();

    let mut socket = alive.unwrap().unwrap();
    socket.set_read_timeout(Some(patience)).unwrap();
    assert_eq!(socket.read(&mut [0]).unwrap(), 0);
}
