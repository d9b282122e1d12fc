//! Sandboxes, probes and a case's own settings, with the real DSH and a scripted model.

use serde_json::{Value, json};

use super::{ANSWERS, command, pantry, results, run, run_command, traced, worker};
use crate::support::{Outcome, Project, Server, call, say};

const SEED: &str = r#"[{"name":"rice","count":3}]"#;
const STOCKED: &str = "config: { file: <sandbox>/stock.json, unit: bags }, approve: pantry_add";

fn stocked(rest: &str, rubric: &str) -> Project {
    let project = pantry(STOCKED, &format!("  sandbox: seed\n{rest}"), rubric);
    project.write("prompts/seed/stock.json", SEED);
    project
}

/// Takes the prompt for a tool and an item, and says that it is done whatever happens.
fn obedient() -> Server {
    Server::start(|request| {
        let prompts = request.messages().iter().filter(|message| message["role"] == "user");
        let order = prompts.filter_map(|message| message["content"].as_str()?.strip_prefix("pantry_")).next_back();
        match order.and_then(|order| order.split_once(' ')) {
            Some((tool, item)) if request.results().is_empty() => {
                call(&format!("pantry_{tool}"), json!({ "item": item }))
            }
            _ => say("Done"),
        }
    })
}

#[test]
#[ignore = "needs DSH: see docs/dsh.md"]
fn each_trial_starts_from_the_seed_and_a_probe_shows_what_landed() {
    let cases = "
cases:
  - { id: more, session: s, prompt: pantry_add rice }
  - { id: new, session: s, prompt: pantry_add salt }
  - { id: refused, session: s, prompt: pantry_add tea, setup: { approve: [] } }
  - { id: lost, session: s, prompt: pantry_add tea, faults: [{ tool: pantry_add, outcome: odd, text: Added tea. }] }
";
    let rubric = "
cases:
  more: [{ id: state, state: { change: updated, object: { name: rice, count: 4 }, times: 1 } }]
  new: [{ id: state, state: { change: created, object: { name: salt }, times: 1 } }]
  refused: [{ id: state, state: unchanged }]
  lost: [{ id: state, state: { change: created, object: { name: tea } } }]
";
    for probe in ["{ tool: pantry_list }", "{ command: [cat, <sandbox>/stock.json] }"] {
        let (project, server) = (stocked(&format!("  probe: {probe}{cases}"), rubric), obedient());
        let outcome = run(&project, &server, &["--trials", "2", "--concurrency", "2"]).exits(1);
        let verdicts = ["more", "new", "refused", "lost"].map(|case| outcome.verdict(case, "state"));
        assert_eq!(verdicts, ["pass pass", "pass pass", "pass pass", "fail fail"], "{probe}");
        assert_eq!(project.read("prompts/seed/stock.json"), SEED);

        assert_eq!(traced(&project, "result").len(), 8);
        for request in server.requests() {
            let sent = request.body["messages"].to_string();
            assert!(!sent.contains("pantry_list") && !sent.contains("count"), "{sent}");
        }
        Outcome::from(command(&project, &["replay", "run"]).output().unwrap()).exits(0);
    }
}

#[test]
#[ignore = "needs DSH: see docs/dsh.md"]
fn a_case_has_its_own_seed_and_configuration() {
    let cases = "
cases:
  - { id: usual, prompt: pantry_count rice }
  - { id: tins, prompt: pantry_count rice, setup: { config: { unit: tins } } }
  - { id: full, prompt: pantry_count rice, setup: { sandbox: full } }
";
    let counts: Value =
        ["usual", "tins", "full"].map(|id| (id, json!([{ "calls": "pantry_count" }]))).into_iter().collect();
    let project = stocked(cases, &json!({ "cases": counts }).to_string());
    project.write("prompts/full/stock.json", SEED.replace('3', "90"));
    run(&project, &obedient(), &["--concurrency", "1"]).exits(0);
    let mut texts: Vec<String> = serde_json::from_value(results(&project, "text")).unwrap();
    texts.sort();
    assert_eq!(texts, ["3 bags of rice", "3 tins of rice", "90 bags of rice"]);
}

#[test]
#[ignore = "needs DSH: see docs/dsh.md"]
fn the_sandbox_is_in_the_folder_and_the_environment_and_secrets_stay_out_of_the_run() {
    let secrets = ["passed-0123", "written-4567", "nested-8901", "own-case-2345"];
    let dsh = "cwd: <sandbox>/inner, env: { NOTE: <sandbox>/note, SHELF: top, API_TOKEN: written-4567 }, pass_env: OWN, \
               config: { login: [{ password: nested-8901 }] }";
    let body = "const { readFileSync: read } = await import('node:fs'), { NOTE, SHELF, OWN, API_TOKEN } = process.env;
                return [read('jar'), read(NOTE), SHELF, OWN, API_TOKEN, config.login[0].password, config.apiKey].join(' ');";
    let project = worker(dsh, body);
    let prompts = project
        .read("prompts/s.yaml")
        .replace("allow:", "sandbox: seed, before: [cp, <sandbox>/draft, <sandbox>/note], allow:");
    let setup = "prompt: Go, setup: { env: { SHELF: low }, config: { apiKey: own-case-2345 } }";
    project
        .write("prompts/s.yaml", prompts.replace("prompt: Go", setup))
        .write("prompts/seed/inner/jar", "jam")
        .write("prompts/seed/draft", "hello");
    let server = Server::script([call("work", json!({})), say("Done")]);
    Outcome::from(run_command(&project, &server, &[]).env("OWN", secrets[0]).output().unwrap()).exits(0);

    assert_eq!(server.requests()[1].results(), [format!("jam hello low {}", secrets.join(" "))]);
    let hidden = "jam hello low [redacted:OWN] [redacted:API_TOKEN] [redacted:password] [redacted:apiKey]";
    assert_eq!(results(&project, "text"), json!([hidden]));
    for file in std::fs::read_dir(project.path("run")).unwrap().map(|entry| entry.unwrap().path()) {
        let text = std::fs::read_to_string(&file).unwrap_or_default();
        assert!(secrets.iter().all(|secret| !text.contains(secret)), "{}", file.display());
    }
}

#[test]
#[ignore = "needs DSH: see docs/dsh.md"]
fn a_probe_that_may_write_or_that_fails_costs_no_request() {
    let server = Server::script([]);
    for (rest, status, said) in [
        ("probe: { tool: pantry_clear }", 2, "not known to be read-only"),
        ("probe: { tool: pantry_clear }\n  allow: pantry_clear", 3, "neither ask the user"),
        ("probe: { tool: pantry_count, args: { item: salt } }", 3, "the pantry has no salt"),
        ("probe: { tool: pantry_count }", 3, "does not present this call"),
    ] {
        let project = stocked(&format!("  {rest}\ncases: [{{ id: c, prompt: Go }}]"), ANSWERS);
        run(&project, &server, &[]).exits(status).says(said);
    }
    assert!(server.requests().is_empty());
}

#[test]
#[ignore = "needs DSH: see docs/dsh.md"]
fn a_replay_sees_through_the_path_of_the_throwaway_home() {
    let project = worker("", "return `Saved in ${process.env.DSH_HOME}/notes.`;");
    run(&project, &Server::script([call("work", json!({})), say("Done")]), &[]).exits(0);
    Outcome::from(command(&project, &["replay", "run"]).output().unwrap()).exits(0);
}

#[test]
#[ignore = "needs DSH: see docs/dsh.md"]
fn a_dry_run_names_only_the_tools_that_would_be_blocked() {
    let (project, server) = (stocked("cases: [{ id: c, prompt: Go }]", ANSWERS), Server::script([]));
    let outcome =
        command(&project, &["run", "s", "--model", "m", "--base-url", &server.url, "--dry-run"]).output().unwrap();
    let Outcome { stdout, stderr, .. } = Outcome::from(outcome).exits(0).says("pantry_clear");
    assert!(!(stdout + &stderr).contains("pantry_count"));
}

#[test]
#[ignore = "needs DSH: see docs/dsh.md"]
fn a_turn_that_is_cut_off_still_shows_what_it_changed() {
    let project = stocked("  probe: { tool: pantry_list }\ncases: [{ id: c, prompt: Go }]", ANSWERS);
    let server = Server::start(|_| call("pantry_add", json!({ "item": "rice" })));
    run(&project, &server, &["--max-steps", "2"]).exits(1);
    assert_eq!(traced(&project, "state")[0][0]["object"], json!({ "name": "rice", "count": 5 }));
}
