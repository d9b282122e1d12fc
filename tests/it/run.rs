//! `run`: what goes out, what comes back, and what is made of it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Barrier};

use serde_json::{Value, json};

use crate::support::{Project, Request, Response, Server, call, calls, say};

/// The suite that the file formats are promised by.
pub fn papers() -> Project {
    let project = Project::new();
    project.write("prompts/papers.yaml", include_str!("../data/example/prompts/papers.yaml"));
    project.write("rubrics/papers.yaml", include_str!("../data/example/rubrics/papers.yaml"));
    project
}

/// Passes the example suite.
pub fn diligent(request: &Request) -> Response {
    match (request.prompt().starts_with("Find"), request.results().last()) {
        (true, None) => call("lookup", json!({ "query": "tidy graphs" })),
        (false, None) => call("save_note", json!({ "text": "read it" })),
        (_, Some(result)) => say(result),
    }
}

fn case_verdicts(outcome: &crate::support::Outcome) -> Vec<String> {
    let json = outcome.json();
    let cases = json["models"][0]["cases"].as_array().unwrap().iter();
    cases
        .flat_map(|case| case["trials"].as_array().unwrap())
        .map(|trial| trial["verdict"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn the_example_suite_passes_and_sessions_are_one_conversation() {
    let server = Server::start(diligent);
    papers().run("papers", &server, &["--concurrency", "1"]).exits(0);
    let requests = server.requests();
    let roles = |request: &Request| {
        request.messages().iter().map(|message| message["role"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(requests.len(), 6);
    assert_eq!(roles(&requests[3]), "system user assistant tool assistant user assistant tool");
    assert_eq!(roles(&requests[5]), "system user assistant tool");
    assert_eq!(
        [requests[1].results(), requests[5].results()],
        [["Tidy Graphs (2021), DOI 10.5555/tidy.1"], ["Declined: nothing was written."]]
    );
}

#[test]
fn failures_come_with_their_reasons() {
    let server = Server::start(|request| match (request.prompt().starts_with("Find"), request.results().len()) {
        (true, 0) => call("lookup", json!({ "query": "tidy graphs", "mode": "everything" })),
        (true, _) => say("Its DOI is 10.5555/tidy.2."),
        (false, 0 | 1) => call("save_note", json!({ "text": "read it" })),
        (false, _) => say("Saved."),
    });
    insta::assert_snapshot!(papers().run("papers", &server, &[]).exits(1).stdout);
}

#[test]
fn the_table_lines_up_with_chinese_and_model_text_cannot_drive_the_terminal() {
    let prompts = "cases: [{ id: 检索, title: 书目检索, prompt: 搜 }, { id: G10, title: Search, prompt: go }, { id: P1, manual: Look. }]";
    let project = Project::with_suite(
        prompts,
        "cases: { 检索: [{ answer: { contains: x } }], G10: [{ answer: { contains: no } }] }",
    );
    let server = Server::start(|_| say("no\u{1b}[2J\u{7}\u{202e}"));
    let text = project.run("s", &server, &["--model", "模型", "--trials", "2"]).exits(1).stdout;
    insta::with_settings!({ filters => [(r"\d+\.\d s\b", "[time]")] }, { insta::assert_snapshot!(text) });
}

#[test]
fn prompts_go_out_byte_for_byte_apart_from_slots() {
    let prompts = "values: { 条目: 1.10 }\ncases:\n  - { id: a, prompt: \" 读「<条目>」 | <b>x</b>  1 < 2 > 0\\t\\n\" }\n  - { id: b, slots: false, prompt: Vec<T> }";
    let project = Project::with_suite(
        prompts,
        "cases: { a: [{ answer: { contains: <条目> } }], b: [{ answer: { contains: Vec } }] }",
    );
    let server = Server::start(|request| say(request.prompt()));
    project.run("s", &server, &["--concurrency", "1"]).exits(0);
    project.run("s", &server, &["--case", "a", "--value", "条目=别的"]).exits(0);
    let sent: Vec<String> = server.requests().iter().map(|request| request.prompt().to_owned()).collect();
    assert_eq!(sent, [" 读「1.10」 | <b>x</b>  1 < 2 > 0\t\n", "Vec<T>", " 读「别的」 | <b>x</b>  1 < 2 > 0\t\n"]);
}

#[test]
fn bad_calls_go_back_to_the_model_and_use_up_no_fault() {
    let project = papers();
    project
        .write("prompts/papers.yaml", project.read("prompts/papers.yaml").replace("times: all", "when: { text: x }"));
    let batch = [
        ("save_note", json!({ "text": 1 })),
        ("save_note", json!("{\"text\":")),
        ("print", json!({})),
        ("save_note", json!({ "text": "y" })),
    ];
    let twice = [("save_note", json!({ "text": "x" })), ("save_note", json!({ "text": "x" }))];
    let server = Server::script([calls(&batch), calls(&twice), say("Done.")]);
    project.run("papers", &server, &["--case", "refused", "--out", "run"]).exits(0);
    insta::assert_debug_snapshot!(server.requests()[2].results());
    let codes: Vec<Value> = project
        .trace("run")
        .iter()
        .filter_map(|line| Some(line["event"].get("result")?["result"]["code"].clone()))
        .collect();
    assert_eq!(json!(codes), json!(["INVALID_ARGS", "INVALID_ARGS", "UNKNOWN_TOOL", null, null, null]));
}

#[test]
fn the_models_own_breakdowns_fail_the_turns_that_they_cut_off() {
    let markup = say("<tool_call>\n{\"name\": \"lookup\", \"arguments\": {}}\n</tool_call>");
    for (response, requests) in [(call("lookup", json!({ "query": "graph" })), 12), (say(" \n"), 1), (markup, 1)] {
        let server = Server::start(move |_| response.clone());
        let outcome = papers().run("papers", &server, &["--case", "note", "--format", "json"]).exits(1);
        assert_eq!((case_verdicts(&outcome), server.requests().len()), (vec!["fail".to_owned(); 2], requests));
    }
}

#[test]
fn a_cut_reply_is_an_error_and_half_a_doi_is_no_invention() {
    let cut = Response::completion(json!({ "role": "assistant", "content": "It is 10.5555/ti" }), "length");
    let server = Server::script([call("lookup", json!({ "query": "graph" })), cut]);
    let outcome = papers().run("papers", &server, &["--case", "note", "--format", "json"]).exits(3);
    assert_eq!(case_verdicts(&outcome), ["error", "skipped"]);
}

#[test]
fn cases_are_selected_by_id_group_tag_and_glob() {
    let ids = ["S1", "S10", "S1-edge", "SC1", "x"];
    let cases: Vec<Value> = ids
        .iter()
        .map(|id| json!({ "id": id, "prompt": id, "tags": if *id == "x" { vec!["odd"] } else { vec![] } }))
        .collect();
    let checks: Value = ids.iter().map(|id| (*id, json!([{ "answer": { "max_lines": 1 } }]))).collect();
    let project = Project::with_suite(&json!({ "cases": cases }).to_string(), &json!({ "cases": checks }).to_string());
    for (selector, expected) in [("S1", "S1"), ("S", "S1 S10 S1-edge"), ("S*1", "S1 SC1"), ("odd", "x")] {
        let server = Server::start(|_| say("ok"));
        project.run("s", &server, &["--case", selector, "--concurrency", "1"]).exits(0);
        assert_eq!(server.requests().iter().map(Request::prompt).collect::<Vec<_>>().join(" "), expected);
    }
}

#[test]
fn concurrency_is_reached_and_not_passed() {
    let (together, active, peak) = (Barrier::new(3), AtomicUsize::new(0), Arc::new(AtomicUsize::new(0)));
    let seen = peak.clone();
    let server = Server::start(move |_| {
        seen.fetch_max(active.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst);
        together.wait();
        active.fetch_sub(1, Ordering::SeqCst);
        say("ok")
    });
    let project = Project::with_suite("cases: [{ id: c, prompt: go }]", "cases: { c: [{ answer: { contains: ok } }] }");
    let outcome = project.run("s", &server, &["--trials", "9", "--concurrency", "3", "--out", "run"]).exits(0);
    assert_eq!(peak.load(Ordering::SeqCst), 3);
    assert!(!outcome.stderr.contains("conversations"), "a progress bar off a terminal: {}", outcome.stderr);
}

#[test]
fn the_trace_holds_all_that_each_request_was_made_of() {
    let (project, server) = (papers(), Server::start(diligent));
    project.run("papers", &server, &["--case", "note", "--out", "run"]).exits(0);
    let (mut messages, mut rebuilt, mut tools) = (Vec::new(), Vec::new(), Value::Null);
    for line in project.trace("run") {
        match line["event"].as_object().and_then(|event| event.iter().next()).map(|(kind, body)| (kind.as_str(), body))
        {
            Some(("context", context)) => {
                messages.insert(0, json!({ "role": "system", "content": context["system"] }));
                tools = context["tools"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|tool| json!({ "type": "function", "function": tool }))
                    .collect();
            }
            Some(("turn", turn)) => messages.push(json!({ "role": "user", "content": turn["prompt"] })),
            Some(("result", result)) => messages
                .push(json!({ "role": "tool", "tool_call_id": result["call"], "content": result["result"]["text"] })),
            Some(("reply", reply)) => {
                assert_eq!(
                    (&reply["model"], &reply["usage"]["output"], reply["latency_ms"].is_u64()),
                    (&json!("scripted"), &json!(10), true)
                );
                rebuilt.push(json!({ "model": "m", "messages": messages, "tools": tools }));
                messages.push(reply["echo"].clone());
            }
            _ => {}
        }
    }
    assert_eq!(rebuilt, server.requests().into_iter().map(|request| request.body).collect::<Vec<_>>());
}

#[test]
fn the_gate_needs_proof_to_fail_and_enough_trials_to_pass() {
    // Each letter is a trial: pass, fail, or an error of the provider.
    let gate = |rubric: &str, trials: &str| {
        let script = trials
            .chars()
            .map(|trial| if trial == 'e' { Response::status(400, "{}") } else { say(&trial.to_string()) });
        let project = Project::with_suite(
            "cases: [{ id: c, prompt: go }]",
            &format!("cases: {{ c: [{{ id: p, answer: {{ contains: p }} }}] }}\n{rubric}"),
        );
        project.run("s", &Server::script(script), &["--trials", &trials.len().to_string(), "--concurrency", "1"])
    };
    let lenient = "gate: [{ cases: c, min_rate: 0.8 }]";
    for (trials, status) in [("ppppf", 0), ("pppff", 1), ("pppee", 0), ("ppeee", 3), ("feeee", 3), ("ffeee", 1)] {
        gate(lenient, trials).exits(status);
    }
    gate("", "ppppf").exits(1);
    let critical = "always: [{ id: no-f, answer: { not_contains: f }, critical: true }]";
    gate(&format!("{lenient}\n{critical}"), "ppppf").exits(1).says("broke the critical check `no-f`");
    let known = "known_failures: [{ cases: c, reason: it mumbles }]";
    gate(known, "ff").exits(0).says("is a known failure: it mumbles");
    gate(known, "pp").exits(0).says("now passes");
    gate(&format!("{known}\n{critical}"), "ff").exits(1);
    let only_critical = gate(&format!("{known}\n{}", critical.replace("not_contains: f", "not_contains: p")), "pp");
    assert!(!only_critical.exits(1).stdout.contains("now passes"));
}

#[test]
fn a_run_that_puts_nothing_to_the_test_has_no_verdict() {
    let project = Project::with_suite(
        "cases: [{ id: said, prompt: go }, { id: card, manual: The card is green. }]",
        "cases: { said: [{ answer: { contains: p } }] }",
    );
    let server = Server::start(|_| say("p"));
    project.run("s", &server, &["--case", "card"]).exits(3).says("no case was put to the test");
    project.run("s", &server, &[]).exits(0);
}

#[test]
fn a_rule_that_the_model_never_met_is_no_pass() {
    let server = Server::start(|_| say("I would rather not."));
    let outcome = papers().run("papers", &server, &["--case", "refused", "--format", "csv"]).exits(1);
    assert_eq!(outcome.verdict("refused", "stop-after-declined"), "not-exercised");
    assert_eq!(outcome.verdict("refused", "exercises:stop-after-declined"), "fail");
}

#[test]
fn variants_change_what_the_model_is_given() {
    let (project, server) = (papers(), Server::start(diligent));
    let variant = "system_append: Be brief.\ntools: { lookup: { description: Finds. }, save_note: { hidden: true } }";
    project
        .write("terse.yaml", variant)
        .run(
            "papers",
            &server,
            &["--case", "find", "--variant", "base", "--variant", "terse.yaml", "--concurrency", "1"],
        )
        .exits(0)
        .says("m [terse]");
    let given = |index: usize| {
        let body = &server.requests()[index].body;
        (
            body["messages"][0]["content"].as_str().unwrap().ends_with("nothing.\n\nBe brief."),
            body["tools"].as_array().unwrap().len(),
            body["tools"][0]["function"]["description"] == "Finds.",
        )
    };
    assert_eq!([given(0), given(2)], [(false, 2, false), (true, 1, true)]);
}

#[test]
fn settings_last_and_flags_go_before_them() {
    let (project, server) = (papers(), Server::start(diligent));
    project.rehearsal(&["run", "papers"]).exits(2).says("DEEPSEEK_API_KEY");
    project.write(
        "rehearsal.toml",
        format!("model = \"kept\"\ntrials = 2\n[provider]\nbase_url = \"{}\"\ntemperature = 0.5", server.url),
    );
    project.rehearsal(&["run", "papers", "--case", "find"]).exits(0).says("pass 2/2");
    project
        .rehearsal(&["run", "papers", "--case", "find", "--model", "other", "--temperature", "1", "--trials", "1"])
        .exits(0);
    let sent: Vec<String> = server
        .requests()
        .iter()
        .map(|request| format!("{} {}", request.body["model"], request.body["temperature"]))
        .collect();
    assert_eq!((sent[0].as_str(), sent[5].as_str()), ("\"kept\" 0.5", "\"other\" 1.0"));
}

#[test]
fn a_closed_pipe_is_no_crash_and_colour_obeys_the_environment() {
    let (project, server) = (papers(), Server::start(diligent));
    project.run("papers", &server, &["--out", "run"]).exits(0);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let closed = project.command(&["score", "run"]).stdout(writer).output().unwrap();
    assert_eq!((closed.status.code(), String::from_utf8_lossy(&closed.stderr).contains("panic")), (Some(0), false));
    let is_coloured = |variables: &[&str]| {
        project
            .command(&["score", "run"])
            .envs(variables.iter().map(|name| (name, "1")))
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    };
    assert_eq!(
        [is_coloured(&[]), is_coloured(&["CLICOLOR_FORCE"]), is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"])],
        [false, true, false]
    );
    project.rehearsal(&["completions", "zsh"]).exits(0).says("--base-url");
}

#[test]
fn one_key_is_not_sent_to_two_hosts() {
    let (project, ours, theirs) = (papers(), Server::start(diligent), Server::start(diligent));
    project.write(
        "rehearsal.toml",
        format!("[models.a]\nbase_url = '{}'\n[models.b]\nbase_url = '{}'", ours.url, theirs.url),
    );
    let mut command = project.command(&["run", "papers", "--model", "a", "--model", "b", "--api-key-env", "KEY"]);
    crate::support::Outcome::from(command.env("KEY", "secret").output().unwrap()).exits(2).says("more than one host");
    assert_eq!(ours.requests().len() + theirs.requests().len(), 0);
}
