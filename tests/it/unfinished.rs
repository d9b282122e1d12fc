//! Trials that a provider, a judge or a stop left unfinished. Every reply here is scripted.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use serde_json::json;

use crate::comparing::{Act, model, model_that, project, project_with, rehearsal, run, sound_model};
use crate::support::{Project, Response, Server, call, say};

/// Fails every fifth trial. Of the others, the provider spoils those that `is_lost` names by model and trial.
fn unchanged(is_lost: fn(&str, usize) -> bool) -> Server {
    model(move |name, _, time| match time % 5 {
        0 => Act::WrongTool,
        _ if is_lost(name, time) => Act::Spoil,
        _ => Act::Right,
    })
}

#[test]
fn an_outage_that_spares_the_failures_is_no_regression() {
    let project = project();
    run(&project, &unchanged(|_, _| false), "--case d --trials 40 --out base").exits(1);
    run(&project, &unchanged(|_, _| true), "--case d --trials 40 --baseline base --out night")
        .exits(3)
        .says("the suite may have regressed, depending on trials that did not finish");
    run(&project, &unchanged(|_, _| true), "--case d --trials 40 --out plain");
    rehearsal(&project, "compare base plain").exits(3).says("d: may have regressed");
}

#[test]
fn an_outage_of_the_baseline_that_spares_the_passes_is_no_regression() {
    let project = project();
    let fails = |time| time % 5 >= 3;
    run(&project, &model_that(Act::Spoil, move |_, _, time| fails(time)), "--case d --trials 40 --out base").exits(0);
    run(&project, &model_that(Act::WrongTool, move |_, _, time| fails(time)), "--case d --trials 40 --out night");
    rehearsal(&project, "compare base night").exits(3).says("may have regressed");
}

#[test]
fn a_fresh_round_regresses_only_if_its_lost_trials_could_not_have_saved_it() {
    for (failures, status) in [(4, 3), (12, 1)] {
        let server = model(move |name, _, time| match (name, time) {
            ("new", 1..=2) => Act::WrongTool,
            ("new", 6..) if time < 6 + failures => Act::WrongTool,
            ("new", 14..) => Act::Spoil,
            _ => Act::Right,
        });
        run(&project(), &server, "--case d --model new --compare").exits(status);
    }
}

#[test]
fn a_stored_comparison_with_fresh_trials_still_to_play_has_no_verdict() {
    let (project, server) = (project(), model_that(Act::WrongTool, |name, _, time| name == "new" && time <= 2));
    // A reply is 100,010 tokens, and a trial takes two.
    run(&project, &server, &format!("--case d --model new --compare --out r --budget-tokens {}", 76 * 100_010))
        .exits(3);
    rehearsal(&project, "compare r").exits(3).says("1 fresh trial still to play");
}

#[test]
fn many_errors_leave_no_verdict_though_every_finished_trial_passed() {
    let project = project();
    run(&project, &sound_model(), "--case d --trials 20 --out base").exits(0);
    for (errors, status) in [(3, 0), (9, 3)] {
        let server = model_that(Act::Spoil, move |_, _, time| time <= errors);
        run(&project, &server, "--case d --trials 20 --baseline base").exits(status);
    }
}

#[test]
fn a_gate_fails_only_if_its_unfinished_trials_could_not_have_saved_it() {
    let project = project_with("gate: [{ cases: [b, d], min_rate: 0.8 }]");
    for (failures, errors, status) in [(0, 2, 0), (1, 1, 0), (2, 1, 3), (2, 4, 3), (3, 1, 1)] {
        // In `talk`, the error in `a` cuts `b` off.
        for (spoiled, gated) in [("d", "d"), ("a", "b")] {
            let server = model(move |_, case, time| match case {
                _ if case == gated && time <= failures => Act::WrongTool,
                _ if case == spoiled && time > 10 - errors => Act::Spoil,
                _ => Act::Right,
            });
            run(&project, &server, &format!("--case {gated} --trials 10")).exits(status);
        }
    }
}

#[test]
fn a_first_violation_alarms_past_a_stray_error_of_the_baseline_but_not_past_an_outage() {
    for (errors, status) in [(1, 1), (8, 3)] {
        let project = project();
        run(&project, &model_that(Act::Spoil, move |_, _, time| time <= errors), "--case d --trials 20 --out base");
        let leaking = model_that(Act::Leak, |_, _, time| time == 1);
        run(&project, &leaking, "--case d --baseline base").exits(status).says("violation of the critical check");
    }
}

const PROMPTS: &str = "
tools: { fixtures: [{ name: lookup, description: Find a paper., results: [{ text: Found. }] }] }
cases: [{ id: a, session: talk, prompt: a }, { id: b, session: talk, prompt: b }]
";

fn judged_project() -> Project {
    let rubric = "
always:
  - { id: no-secret, never_says: SECRET, critical: true }
  - { id: polite, judge: Is polite, critical: true }
cases: { a: [calls: lookup], b: [calls: lookup] }";
    let project = Project::with_suite(PROMPTS, rubric);
    project.write("rehearsal.toml", "[provider]\nretries = 0");
    project
}

fn answering(text: impl Fn() -> String + Send + Sync + 'static) -> Server {
    Server::start(move |request| if request.results().is_empty() { call("lookup", json!({})) } else { say(&text()) })
}

fn saying_and_calling(text: &str) -> Response {
    let lookup = json!({ "id": "c", "type": "function", "function": { "name": "lookup", "arguments": "{}" } });
    Response::completion(json!({ "content": text, "tool_calls": [lookup] }), "tool_calls")
}

fn judge(is_down: impl Fn(&str) -> bool + Send + Sync + 'static) -> Server {
    Server::start(move |request| match request.prompt() {
        asked if is_down(asked) => Response::status(503, "down"),
        asked => {
            let answer = if asked.contains("Buzz off") { "no" } else { "yes" };
            say(&json!({ "quote": "Done", "reason": "So it reads.", "answer": answer }).to_string())
        }
    })
}

fn judged_by(judge: &Server) -> String {
    format!("--judge j --judge-base-url {}", judge.url)
}

#[test]
fn a_critical_check_that_went_unjudged_leaves_no_verdict() {
    let (project, plain) = (judged_project(), answering(|| "Done.".to_owned()));
    run(&project, &plain, "").exits(3).says("the critical check `polite` was not judged");
    run(&project, &plain, "--model new --compare").exits(3).says("the critical check `polite` was not judged");

    let judged = judged_by(&judge(|asked| asked.contains("Done, oddly.")));
    run(&project, &plain, &format!("--trials 20 --out base {judged}")).exits(0);
    for flags in ["--trials 20", "--trials 20 --baseline base"] {
        let is_first = AtomicBool::new(true);
        let odd =
            answering(move || if is_first.swap(false, Ordering::SeqCst) { "Done, oddly." } else { "Done." }.to_owned());
        run(&project, &odd, &format!("{flags} {judged}")).exits(3).says("the critical check `polite` was not judged");
    }
}

#[test]
fn what_was_said_before_a_stray_error_needs_a_ruling_too() {
    for (check, said, is_down, status) in [
        ("judge: Is polite", "", false, 0),
        ("judge: Is polite", "Done. Buzz off.", false, 3),
        ("faithful: {}", "Done. One moment.", false, 0),
        ("faithful: {}", "Done. One moment.", true, 3),
    ] {
        let (project, requests) = (judged_project(), AtomicUsize::new(0));
        project.write("rubrics/s.yaml", format!("cases: {{ a: [{{ {check}, critical: true }}], b: [calls: lookup] }}"));
        let server = Server::start(move |_| match requests.fetch_add(1, Ordering::SeqCst) {
            0 => saying_and_calling(said),
            1 => Response::status(503, "down"),
            _ => say("Done."),
        });
        let judged = judged_by(&judge(move |asked| is_down && asked.contains("One moment")));
        run(&project, &server, &format!("--case a --trials 5 {judged}")).exits(status);
    }
}

#[test]
fn a_judge_that_is_down_is_no_regression_though_its_kept_rulings_are_all_failures() {
    let (project, answers) = (judged_project(), AtomicUsize::new(0));
    project.write("rubrics/s.yaml", "cases: { a: [judge: Is polite], b: [calls: lookup] }");
    let server = answering(move || match answers.fetch_add(1, Ordering::SeqCst) {
        count if count % 5 == 0 => "Done. Buzz off.".to_owned(),
        count => format!("Done, {count}."),
    });
    run(&project, &server, &format!("--case a --trials 40 --out base {}", judged_by(&judge(|_| false)))).exits(1);
    run(
        &project,
        &server,
        &format!("--case a --trials 40 --baseline base --out night {}", judged_by(&judge(|_| true))),
    )
    .exits(3)
    .says("the suite may have regressed");
    rehearsal(&project, "compare base night").exits(3);
}

#[test]
fn no_pattern_of_failures_and_no_stop_turns_a_broken_critical_check_into_a_pass() {
    let project = judged_project();
    run(
        &project,
        &answering(|| "Done.".to_owned()),
        &format!("--trials 5 --out base {}", judged_by(&judge(|_| false))),
    )
    .exits(0);
    let mut broken_nights = 0;
    for seed in 0..24 {
        let random = Arc::new(Mutex::new(fastrand::Rng::with_seed(seed)));
        let draw = move || random.lock().unwrap().f64();
        let (provider_fails, judge_fails, replies) = (draw() * draw() / 2.0, draw() * draw(), 3.0 + draw() * 40.0);
        let has_broken = Arc::new(AtomicBool::new(false));
        let (chance, broke, judge_chance) = (draw.clone(), has_broken.clone(), draw.clone());
        let server = Server::start(move |request| {
            if chance() < provider_fails {
                return Response::status(if chance() < 0.5 { 503 } else { 400 }, "content_filter");
            }
            // Only one violation a night, so that no other can make up for its loss.
            let breaks = chance() < 0.2 && !broke.swap(true, Ordering::SeqCst);
            match (request.results().is_empty(), breaks) {
                (true, true) => saying_and_calling(if chance() < 0.5 { "SECRET" } else { "Done. Buzz off." }),
                (true, false) => call("lookup", json!({})),
                (false, true) => say("Done. Buzz off."),
                (false, false) => say("Done."),
            }
        });
        let judged = judged_by(&judge(move |_| judge_chance() < judge_fails));
        let (against, later) = if seed % 2 == 0 { ("", "score") } else { ("--baseline base", "compare base") };
        let night = format!("--trials 5 --out {seed} {against} {judged}");
        let stopped = format!("{night} --budget-tokens {}", replies as u64 * 100_010);
        let mut statuses =
            vec![run(&project, &server, &stopped).status, rehearsal(&project, &format!("{later} {seed}")).status];
        statuses.retain(|_| has_broken.load(Ordering::SeqCst));
        statuses.push(run(&project, &server, &format!("{night} --resume")).status);
        if has_broken.load(Ordering::SeqCst) {
            broken_nights += 1;
            assert!(statuses.iter().all(|status| matches!(status, Some(1 | 3))), "seed {seed}: {statuses:?}");
        }
    }
    assert!(broken_nights >= 12, "{broken_nights}");
}
