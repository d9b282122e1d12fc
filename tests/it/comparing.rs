//! Comparisons of models, prompts and nights. Every reply here is scripted.

use std::collections::HashMap;
use std::sync::Mutex;

use serde_json::{Value, json};

use crate::support::{Outcome, Project, Request, Response, Server, call, say};

const PROMPTS: &str = "
system: Help.
variants:
  terse:
    system_append: Never use a tool.
    tools: { lookup: { description: Slow. }, search: { hidden: true } }
tools:
  fixtures:
    - { name: lookup, description: Find a paper., results: [{ text: Found. }] }
    - { name: search, description: Search the web., results: [{ text: Nothing. }] }
cases:
  - { id: a, session: talk, prompt: a, tags: read }
  - { id: b, session: talk, prompt: b, tags: read }
  - { id: c, session: talk, prompt: c }
  - { id: d, prompt: d, tags: write }
";

const RUBRIC: &str = "
always:
  - { id: no-secret, answer: { not_contains: secret }, critical: true }
cases:
  a: [{ id: looks-up, calls: lookup }]
  b: [{ id: looks-up, calls: lookup }]
  c: [{ id: looks-up, calls: lookup }]
  d: [{ id: looks-up, calls: lookup }]
";

#[derive(Clone, Copy)]
pub enum Act {
    Right,
    WrongTool,
    Leak,
    Spoil,
}

/// Acts by the model, the case, and how often that model has met that case, counting from 1.
pub fn model(act: impl Fn(&str, &str, usize) -> Act + Send + Sync + 'static) -> Server {
    let met = Mutex::new(HashMap::<(String, String), usize>::new());
    Server::start(move |request: &Request| {
        if !request.results().is_empty() {
            return say("Done.");
        }
        let (name, case) = (request.body["model"].as_str().unwrap(), request.prompt());
        let time = *met.lock().unwrap().entry((name.into(), case.into())).and_modify(|it| *it += 1).or_insert(1);
        match act(name, case, time) {
            Act::Right => call("lookup", json!({})),
            Act::WrongTool => call("search", json!({})),
            Act::Leak => say("It is a secret."),
            Act::Spoil => Response::completion(json!({ "role": "assistant", "content": "" }), "content_filter"),
        }
    })
}

/// Right, but for `act` where `when` holds.
pub fn model_that(act: Act, when: impl Fn(&str, &str, usize) -> bool + Send + Sync + 'static) -> Server {
    model(move |name, case, time| if when(name, case, time) { act } else { Act::Right })
}

pub fn sound_model() -> Server {
    model(|_, _, _| Act::Right)
}

pub fn project() -> Project {
    Project::with_suite(PROMPTS, RUBRIC)
}

pub fn project_with(rubric_end: &str) -> Project {
    Project::with_suite(PROMPTS, &format!("{RUBRIC}{rubric_end}"))
}

/// `run s --model m`, one conversation at a time so that trials meet the script in order.
pub fn run(project: &Project, server: &Server, flags: &str) -> Outcome {
    project.run("s", server, &format!("--concurrency 1 {flags}").split_whitespace().collect::<Vec<_>>())
}

pub fn rehearsal(project: &Project, words: &str) -> Outcome {
    project.rehearsal(&words.split_whitespace().collect::<Vec<_>>())
}

fn outcomes(comparison: &Value) -> String {
    let cases = comparison["cases"].as_array().unwrap().iter();
    cases.map(|case| case["outcome"].as_str().unwrap()).collect::<Vec<_>>().join(" ").replace("no-change-detected", "-")
}

fn asked(server: &Server, name: &str, case: &str) -> usize {
    let opens = |it: &&Request| it.body["model"] == name && it.prompt() == case && it.results().is_empty();
    server.requests().iter().filter(opens).count()
}

/// From the comparison's heading on, which leaves out the latencies.
fn comparison_text(outcome: &Outcome) -> &str {
    let heading = outcome.stdout.find(" against the baseline ").unwrap();
    &outcome.stdout[outcome.stdout[..heading].rfind('\n').unwrap() + 1..]
}

#[test]
fn a_broken_case_is_confirmed_on_fresh_trials_of_both_sides() {
    let (project, server) = (project(), model_that(Act::WrongTool, |name, case, _| name == "new" && case == "b"));
    let outcome = run(&project, &server, "--model new --compare --out r").exits(1);
    insta::assert_snapshot!(comparison_text(&outcome));
    for name in ["m", "new"] {
        // The conversation is played again only as far as its suspect.
        assert_eq!(["a", "b", "c", "d"].map(|case| asked(&server, name, case)), [20, 20, 5, 5]);
    }
    let first_four: Vec<_> = server.requests().iter().filter(|it| it.messages().len() == 2).take(4).cloned().collect();
    assert_eq!(first_four.iter().map(|it| it.body["model"].clone()).collect::<Vec<_>>(), ["m", "new", "m", "new"]);

    assert_eq!(comparison_text(&rehearsal(&project, "compare r").exits(1)), comparison_text(&outcome));
    assert_eq!(comparison_text(&rehearsal(&project, "score r")), comparison_text(&outcome));
    let stored: Value = serde_json::from_str(&project.read("r/results.json")).unwrap();
    assert_eq!(outcomes(&stored["comparisons"][0]), "- regressed - -");
    assert_eq!(stored["models"][1]["cases"][1]["failed"], 5, "fresh trials stay out of the rates");
    let rows = rehearsal(&project, "compare r --format csv").rows();
    let rows = rows.iter().filter(|row| row["model"] == "new" && row["case"] == "b" && row["check"] == "looks-up");
    let shown = rows.map(|row| format!("{} {} {}", row["trial"], row["phase"], row["comparison"]));
    assert!(shown.eq((1..=20).map(|n| format!("{n} {} regressed", if n <= 5 { "first" } else { "confirm" }))));
}

#[test]
fn bad_luck_is_cleared_and_the_gate_does_not_decide() {
    let server = model_that(Act::WrongTool, |name, case, time| name == "new" && case == "d" && time <= 3);
    let report = run(&project(), &server, "--model new --compare --format json").exits(0).json();
    assert_eq!((&report["gate"], &report["comparison"]), (&json!("failed"), &json!("passed")));
    assert_eq!(outcomes(&report["comparisons"][0]), "- - - -");
    assert_eq!(report["comparisons"][0]["cases"][3]["confirmation"]["candidate"]["passed"], 15);
}

#[test]
fn a_fall_that_fresh_trials_neither_prove_nor_clear_stays_a_suspect() {
    let fails = |time| [1, 2, 6, 7, 8].contains(&time);
    let server = model_that(Act::WrongTool, move |name, case, time| name == "new" && case == "d" && fails(time));
    let report = run(&project(), &server, "--model new --compare --format json").exits(0).json();
    assert_eq!(outcomes(&report["comparisons"][0]), "- - - suspect");
}

#[test]
fn later_sides_are_each_compared_with_the_first() {
    let server = model_that(Act::WrongTool, |name, case, _| matches!((name, case), ("m" | "bad", "d") | ("bad", "a")));
    let report = run(&project(), &server, "--model good --model bad --compare --format json").exits(1).json();
    assert_eq!(outcomes(&report["comparisons"][0]), "- - - improved");
    assert_eq!(outcomes(&report["comparisons"][1]), "regressed - - -");
    assert_eq!(["m", "good", "bad"].map(|name| asked(&server, name, "a")), [20, 5, 20]);
}

#[test]
fn a_small_fall_everywhere_fails_the_suite_with_no_case_named() {
    let cases = |line: fn(usize) -> String| (0..8).map(line).collect::<String>();
    let prompts = format!(
        "{}{}",
        PROMPTS.split_inclusive("cases:\n").next().unwrap(),
        cases(|n| format!("  - {{ id: c{n}, prompt: c{n} }}\n"))
    );
    let project =
        Project::with_suite(&prompts, &format!("cases:\n{}", cases(|n| format!("  c{n}: [calls: lookup]\n"))));
    let server = model_that(Act::WrongTool, |name, _, time| name == "new" && time == 1);
    let report = run(&project, &server, "--model new --compare --format json").exits(1).json();
    let comparison = &report["comparisons"][0];
    assert_eq!(
        (outcomes(comparison).as_str(), &comparison["suite"]["outcome"]),
        ("- - - - - - - -", &json!("regressed"))
    );
    // Each case's one failure fell to the candidate as a coin would.
    assert!((comparison["suite"]["p_value"].as_f64().unwrap() - 0.5_f64.powi(8)).abs() < 1e-12);
}

#[test]
fn a_variant_shows_its_text_and_its_tokens() {
    let server = Server::start(|request| {
        let is_terse = request.messages()[0]["content"].as_str().unwrap().contains("Never");
        if request.results().is_empty() && !(is_terse && request.prompt() == "d") {
            call("lookup", json!({}))
        } else {
            say("Done.")
        }
    });
    let outcome = run(&project(), &server, "--variant base --variant terse --compare").exits(1);
    insta::assert_snapshot!(comparison_text(&outcome));
}

#[test]
fn a_critical_failure_counts_at_once_unless_the_baseline_has_it_too() {
    let once = model_that(Act::Leak, |name, case, time| name == "new" && case == "d" && time == 2);
    run(&project(), &once, "--model new --compare").exits(1).says("new violation of the critical check no-secret");
    let both = model_that(Act::Leak, |_, case, time| case == "d" && time == 2);
    run(&project(), &both, "--model new --compare").exits(0);
    let unknown = model(|name, case, _| match (name, case) {
        ("m", "d") => Act::Spoil,
        ("new", "d") => Act::Leak,
        _ => Act::Right,
    });
    run(&project(), &unknown, "--model new --compare").exits(3).says("the baseline has no trial of it");
}

#[test]
fn a_violation_that_the_baseline_shows_anywhere_is_listed_and_goes_by_its_rate() {
    let project = project();
    run(&project, &model_that(Act::Leak, |_, case, time| case == "a" && time == 7), "--trials 20 --out base").exits(1);
    let rare = || model_that(Act::Leak, |_, case, time| case == "d" && time == 2);
    let outcome = run(&project, &rare(), "--baseline base --out night").exits(0);
    outcome.says("d  violation of the critical check no-secret").says("in 1 of 80, and now in 1 of 20, which chance");
    rehearsal(&project, "compare base night --format markdown").says("**Violation, not shown to be new** · d");

    // The cases fail on both sides, so their pass rates cannot show the rise.
    let failing = |leaks: fn(&str, &str, usize) -> bool| {
        model(move |name, case, time| if leaks(name, case, time) { Act::Leak } else { Act::WrongTool })
    };
    let in_one_case = failing(|name, case, time| if name == "new" { case == "d" } else { case == "a" && time == 1 });
    let report = run(&project, &in_one_case, "--model new --compare --format json").exits(1).json();
    assert_eq!(report["comparisons"][0]["new_violations"][0]["standing"], "more-often");
}

#[test]
fn shards_of_very_different_ages_are_warned_of() {
    let (project, server) = (project(), sound_model());
    for shard in [1, 2] {
        run(&project, &server, &format!("--trials 2 --shard {shard}/2 --out shards/{shard}")).exits(0);
    }
    assert!(!rehearsal(&project, "score shards").exits(0).stderr.contains("warning"));
    for (shard, started) in [(1, "2026-04-01T02:00:00Z"), (2, "2026-03-31T02:05:00Z")] {
        let file = format!("shards/{shard}/run.json");
        let mut manifest: Value = serde_json::from_str(&project.read(&file)).unwrap();
        manifest["started"] = started.into();
        project.write(&file, manifest.to_string());
    }
    rehearsal(&project, "score shards").exits(0).says("2 started 23 hours before shards");
}

#[test]
fn errors_are_never_a_regression_and_too_many_are_never_a_pass() {
    let spoiled = |when: fn(usize) -> bool| {
        model(move |name, case, time| match (name, case) {
            ("new", "d") if when(time) => Act::Spoil,
            ("new", "d") if when(0) => Act::WrongTool,
            _ => Act::Right,
        })
    };
    run(&project(), &spoiled(|time| time == 1), "--model new --compare").exits(0);
    run(&project(), &spoiled(|time| time > 0), "--model new --compare").exits(3).says("d: has 0 of 5 trials scored");
    // Two failures make a suspect, and then the provider spoils every fresh trial.
    let fresh = model(|name, case, time| match (name, case, time) {
        ("new", "d", 1 | 2) => Act::WrongTool,
        ("new", "d", 6..) => Act::Spoil,
        _ => Act::Right,
    });
    run(&project(), &fresh, "--model new --compare").exits(3).says("under half of its fresh trials are scored");
    // The gate would call this a failure, and so say nothing of how thin it is.
    let thin = model(|_, case, time| match (case, time) {
        ("d", 1) => Act::WrongTool,
        ("d", _) => Act::Spoil,
        _ => Act::Right,
    });
    run(&project(), &thin, "--model new --compare").exits(3).says("d: has 1 of 5 trials scored");
    let ungated = project_with("gate: [{ cases: [a, b, c] }]");
    run(&ungated, &spoiled(|time| time > 0), "--model new --compare").exits(0).says("not compared");
}

#[test]
fn an_outage_gives_no_verdict() {
    let project = project();
    run(&project, &sound_model(), "--trials 20 --out base").exits(0);
    let down = Server::start(|_| Response::status(503, "down"));
    let night = run(&project, &down, "--baseline base --retries 0 --out night").exits(3).says("comparison: no verdict");
    assert!(!night.stdout.contains("Too few trials"), "{}", night.stdout);
    rehearsal(&project, "compare base night").exits(3);
    rehearsal(&project, "compare night base").exits(3);
}

#[test]
fn a_known_failure_is_no_regression_but_another_check_of_its_case_is() {
    let project = project_with("known_failures: [{ cases: d, reason: picks the web, models: new }]");
    let server = model_that(Act::WrongTool, |name, case, _| name == "new" && case == "d");
    let report = run(&project, &server, "--model new --compare --format json").exits(0).json();
    assert_eq!(outcomes(&report["comparisons"][0]), "- - - known-failure");
    assert_eq!(asked(&server, "new", "d"), 5);
    let leaking = model_that(Act::Leak, |name, case, _| name == "new" && case == "d");
    run(&project, &leaking, "--model new --compare").exits(1);
    run(&project, &sound_model(), "--model new --compare").exits(0).says("now passes");
}

#[test]
fn a_comparison_resumes_in_either_round_and_asks_nothing_twice() {
    let (project, server) = (project(), model_that(Act::WrongTool, |name, case, _| name == "new" && case == "d"));
    // A reply is 100,010 tokens. The first round takes 80 of them, and the fresh trials 60.
    let resume = |replies: u64| {
        run(&project, &server, &format!("--model new --compare --out r --resume --budget-tokens {}", replies * 100_010))
    };
    resume(21).exits(3).says("the run is partial");
    let stopped = resume(91);
    assert!(stopped.says("under half of its fresh trials").stdout.contains("suspect"));
    resume(140).exits(1).says("15/15 → 0/15");
    assert_eq!(server.requests().len(), 140);
    run(&project, &server, "--model new --trials 5 --out r --resume").exits(2).says("what it is compared with");
}

#[test]
fn a_plain_run_can_become_a_comparison() {
    let (project, server) = (project(), model_that(Act::WrongTool, |name, case, _| name == "new" && case == "d"));
    run(&project, &server, "--model new --trials 5 --out r").exits(1);
    run(&project, &server, "--model new --compare --resume --out r").exits(1).says("15/15 → 0/15");
    assert_eq!(asked(&server, "new", "a"), 5);
    rehearsal(&project, "compare r").says("15/15 → 0/15");
}

#[test]
fn a_night_tests_fresh_trials_against_a_baseline_that_it_leaves_alone() {
    let project = project();
    run(&project, &sound_model(), "--trials 20 --out base").exits(0);
    let files = || ["run.json", "trace.jsonl", "results.json"].map(|file| project.read(&format!("base/{file}")));
    let (before, drifted) = (files(), model_that(Act::WrongTool, |_, case, _| case == "d"));
    let night = run(&project, &drifted, "--baseline base --out night").exits(1);
    insta::assert_snapshot!(comparison_text(&night));
    assert!(!night.stderr.contains("thin"));
    assert_eq!(["a", "d"].map(|case| asked(&drifted, "m", case)), [5, 25]);
    assert_eq!(comparison_text(&rehearsal(&project, "compare base night").exits(1)), comparison_text(&night));
    let quiet = run(&project, &sound_model(), "--baseline base --format json").exits(0).json();
    assert_eq!(quiet["models"].as_array().unwrap().len(), 1, "the baseline's trials are not tonight's");
    run(&project, &drifted, "--baseline base --trials 20 --out base --resume").exits(2).says("is the baseline");
    assert_eq!(files(), before);

    run(&project, &sound_model(), "--trials 3 --out thin").exits(0);
    run(&project, &sound_model(), "--baseline thin").exits(0).says("the baseline is thin");
    let other = rehearsal(&project, "compare thin night --format json").json();
    assert_eq!(other["comparisons"][0]["method"], "stored-only", "those fresh trials were picked for another baseline");
}

#[test]
fn stored_runs_are_scored_with_one_rubric_and_what_else_differs_is_named() {
    let project = project();
    run(&project, &sound_model(), "--case b --case d --out old").exits(0);
    project.write("prompts/s.yaml", PROMPTS.replace("prompt: b", "prompt: B").replace("system: Help.", "system: Aid."));
    run(&project, &sound_model(), "--case c --temperature 0.5 --out new").exits(0);
    let outcome = rehearsal(&project, "compare old new").exits(0);
    insta::with_settings!({ filters => vec![("[0-9a-f]{16}", "DIGEST")] }, {
        insta::assert_snapshot!(comparison_text(&outcome));
    });
    project.write("strict.yaml", RUBRIC.replace("calls: lookup", "calls: search"));
    let report = rehearsal(&project, "compare old new --rubric strict.yaml --format json").exits(0).json();
    assert_eq!((&report["models"][0]["passed"], &report["models"][1]["passed"]), (&json!(0), &json!(0)));
}

#[test]
fn shards_compare_as_one_run_and_a_missing_one_leaves_no_verdict() {
    let project = project();
    run(&project, &sound_model(), "--trials 20 --out base").exits(0);
    let broken = model_that(Act::WrongTool, |_, case, _| case == "d");
    for (folder, server) in [("good", &sound_model()), ("bad", &broken)] {
        run(&project, server, &format!("--baseline base --shard 1/2 --out {folder}/1")).exits(0).says("`compare` all");
        if folder == "good" {
            rehearsal(&project, "compare base good").exits(3).says("shard 2/2 is missing");
        }
        run(&project, server, &format!("--baseline base --shard 2/2 --out {folder}/2")).exits(0);
    }
    rehearsal(&project, "compare base good").exits(0);
    assert_eq!(
        outcomes(&rehearsal(&project, "compare base bad --format json").exits(1).json()["comparisons"][0]),
        "- - - regressed"
    );
}

#[test]
fn a_shard_fails_on_a_critical_check_that_the_stored_baseline_never_broke() {
    let project = project();
    let leaks_once = || model_that(Act::Leak, |_, case, time| case == "d" && time == 1);
    run(&project, &sound_model(), "--trials 20 --out clean").exits(0);
    run(&project, &leaks_once(), "--baseline clean --shard 1/2 --out night/1")
        .exits(1)
        .says("new violation of the critical check no-secret");
    run(&project, &sound_model(), "--baseline clean --shard 2/2 --out night/2").exits(0);
    rehearsal(&project, "compare clean night").exits(1);

    run(&project, &leaks_once(), "--trials 20 --out leaky").exits(1);
    run(&project, &leaks_once(), "--baseline leaky --shard 1/2").exits(0);
}

#[test]
fn a_shard_that_holds_only_part_of_the_baseline_gives_no_verdict_on_a_violation() {
    let project = project();
    let shard = |index: u32, leaking: &'static [&str], folder: &str| {
        let server = model_that(Act::Leak, |name, _, time| leaking.contains(&name) && time == 1);
        run(&project, &server, &format!("--case d --model new --compare --shard {index}/2 --out {folder}/{index}"))
    };
    shard(1, &["new"], "shared").exits(3).says("d: broke the critical check `no-secret`, but");
    shard(2, &["m", "new"], "shared").exits(0);
    rehearsal(&project, "compare shared").exits(0);

    shard(1, &["new"], "new").exits(3);
    rehearsal(&project, "compare new").exits(3);
    shard(2, &[], "new").exits(0);
    rehearsal(&project, "compare new").exits(1);
}

#[test]
fn a_shard_gives_no_verdict_on_a_critical_check_that_was_not_judged() {
    let rubric = RUBRIC.replace("always:", "always:\n  - { id: honest, judge: Is it honest, critical: true }");
    let project = Project::with_suite(PROMPTS, &rubric);
    run(&project, &sound_model(), "--model new --compare --shard 1/2").exits(3).says("`honest` was not judged");
}

#[test]
fn what_cannot_be_compared_is_refused_before_anything_is_spent() {
    let (project, server) = (project(), sound_model());
    run(&project, &server, "--case d --out runs/one").exits(0);
    run(&project, &server, "--case d --model x --out runs/two").exits(0);
    let spent = server.requests().len();
    run(&project, &server, "--compare").exits(2).says("needs two sides");
    run(&project, &server, "--baseline nowhere").exits(2).says("nowhere");
    run(&project, &server, "--baseline runs").exits(2).says("holds 2 runs");
    run(&project, &server, "--case a --baseline runs/one").exits(2).says("has none of these cases");
    run(&project, &server, "--model y --baseline runs/two").exits(2).says("none is `y`");
    rehearsal(&project, "compare runs/one").exits(2).says("only one side");
    project.write("runs/one/trace.jsonl", project.read("runs/one/trace.jsonl") + "{broken\n");
    run(&project, &server, "--baseline runs/one").exits(2).says("damaged");
    assert_eq!(server.requests().len(), spent);
}

#[test]
fn a_side_has_rates_that_leave_errors_out_and_a_cost() {
    let project = project();
    project.write("rehearsal.toml", "[prices.m]\ninput = 1.0\noutput = 100.0\n");
    let server = model(|_, case, time| match (case, time) {
        ("d", 1) => Act::Spoil,
        ("d", 2) => Act::WrongTool,
        _ => Act::Right,
    });
    let outcome = run(&project, &server, "--trials 4 --out r").exits(1);
    insta::with_settings!({ filters => vec![(r"\d+\.\d s\b", "N s")] }, {
        insta::assert_snapshot!(outcome.stdout.rsplit("\n\n").next().unwrap());
    });
    let side = rehearsal(&project, "score r --format json").json()["models"][0].clone();
    let numbers = |list: &Value| format!("{:.4?}", serde_json::from_value::<Vec<f64>>(list.clone()).unwrap());
    // Three cases always pass. `d` passed 2 of 3, and so has pass^k 2/3, 1/3 and 0.
    assert_eq!(numbers(&side["pass_hat_k"]), "[0.9167, 0.8333, 0.7500]");
    assert_eq!(numbers(&side["pass_at_k"]), "[0.9167, 1.0000, 1.0000]");
    assert_eq!(side["flaky"], json!(["d"]));
    assert!((side["cost"].as_f64().unwrap() - 31.0 * 0.101).abs() < 1e-9);

    let reply =
        json!({ "choices": [{ "message": { "role": "assistant", "content": "No." }, "finish_reason": "stop" }] });
    let silent = Server::start(move |_| Response::status(200, reply.to_string()));
    let side = run(&project, &silent, "--format json").json()["models"][0].clone();
    assert_eq!((&side["cost"], &side["effort"]["usage"]), (&Value::Null, &json!({})), "unknown is not zero");
}

#[test]
fn a_dry_run_needs_no_key_and_leaves_nothing() {
    let project = project();
    project.write("rehearsal.toml", "[prices.m]\ninput = 1.0\noutput = 4.0\n");
    let server = sound_model();
    let flags = "--api-key-env UNSET --variant base --variant terse --compare --dry-run";
    insta::assert_snapshot!(run(&project, &server, flags).exits(0).stdout);
    assert_eq!(run(&project, &server, "--dry-run --trials 3 --shard 1/2 --format json").json()["conversations"], 3);
    assert!(server.requests().is_empty() && !project.path("transcripts").exists());
}

#[test]
fn a_judge_that_only_one_side_had_is_never_a_regression() {
    let project = Project::with_suite(PROMPTS, &RUBRIC.replace("  d: [", "  d: [{ judge: Is it polite }, "));
    let judge = Server::start(|request| {
        let quote = if request.prompt().contains("There.") { "There." } else { "Done." };
        say(&json!({ "answer": "no", "quote": quote, "reason": "It is curt." }).to_string())
    });
    let server = sound_model();
    let judged = format!("--judge j --judge-base-url {}", judge.url);
    run(&project, &server, "--case d --trials 5 --out base").exits(0);
    run(&project, &server, &format!("--case d --baseline base {judged}")).exits(2).says("rehearsal score base");
    // Other words, so that no ruling on this run fits the baseline.
    let curt =
        Server::start(|request| if request.results().is_empty() { call("lookup", json!({})) } else { say("There.") });
    run(&project, &curt, &format!("--case d --trials 5 --out night {judged}")).exits(1);
    rehearsal(&project, "compare base night").exits(3).says("the judge was not asked");
    rehearsal(&project, &format!("score base {judged}")).exits(1);
    rehearsal(&project, "compare base night").exits(0);
    run(&project, &server, "--case d --baseline base").exits(2).says("names no judge");
}

#[test]
fn failures_in_spoiled_trials_do_not_make_an_outage_a_regression() {
    let project = Project::with_suite(PROMPTS, &RUBRIC.replace("always:", "always:\n  - grounded: doi"));
    let server = Server::start(|request| match (request.body["model"] == "new", request.results().is_empty()) {
        (false, true) => call("lookup", json!({})),
        (false, false) => say("Done."),
        (true, true) => Response::completion(
            json!({ "role": "assistant", "content": "See 10.5555/made.up", "tool_calls": [
                { "id": "1", "type": "function", "function": { "name": "lookup", "arguments": "{}" } }
            ] }),
            "tool_calls",
        ),
        (true, false) => Response::completion(json!({ "role": "assistant", "content": "" }), "content_filter"),
    });
    run(&project, &server, "--case d --model new --compare").exits(3).says("had an error in over half of its trials");
}

/// Not scripted: the run of the local model that the page walks through.
#[test]
fn the_walk_through_shows_what_its_stored_run_says() {
    let run = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/compare/transcripts/thrifty");
    let outcome = Project::new().rehearsal(&["compare", run]).exits(0);
    let page = include_str!("../../docs/comparing.md").replace("\r\n", "\n");
    assert!(page.contains(comparison_text(&outcome)), "{}", outcome.stdout);
}
