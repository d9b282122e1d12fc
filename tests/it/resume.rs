//! Runs that stop: nothing that was paid for is lost, and a part never reads as a pass.

use std::collections::HashMap;
use std::process::{Child, Stdio};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, mpsc};

use crate::run::{diligent, papers};
use crate::support::{Outcome, Project, Response, Server, say};

const ONE_AT_A_TIME: [&str; 4] = ["--out", "run", "--concurrency", "1"];

fn start(project: &Project, server: &Server, flags: &[&str]) -> Child {
    let args = [&["run", "papers", "--model", "m", "--base-url", &server.url], flags].concat();
    project.command(&args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// A run that has had `answered` replies, and waits for the next for ever.
fn stalled(project: &Project, answered: usize) -> Child {
    let ((arrived, waiting), count) = (mpsc::channel(), AtomicUsize::new(0));
    let server = Server::start(move |request| {
        if count.fetch_add(1, Ordering::SeqCst) == answered {
            arrived.send(()).unwrap();
            loop {
                std::thread::park();
            }
        }
        diligent(request)
    });
    let child = start(project, &server, &ONE_AT_A_TIME);
    waiting.recv().unwrap();
    child
}

fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

/// How many requests it takes to finish the run.
fn resume(project: &Project) -> usize {
    let server = Server::start(diligent);
    project.run("papers", &server, &["--out", "run", "--resume"]).exits(0).says("3 passed");
    server.requests().len()
}

#[test]
fn after_a_kill_only_what_was_in_flight_is_asked_again() {
    for answered in 0..6 {
        let project = papers();
        kill(stalled(&project, answered));
        project.rehearsal(&["score", "run"]).exits(3).says("the run is partial");
        assert_eq!((resume(&project), resume(&project)), (6 - answered, 0));
    }
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_a_readable_run_and_says_how_to_go_on() {
    use rustix::process::{Pid, Signal, kill_process};
    for signal in [Signal::INT, Signal::TERM] {
        let project = papers();
        let child = stalled(&project, 3);
        kill_process(Pid::from_child(&child), signal).unwrap();
        Outcome::from(child.wait_with_output().unwrap())
            .exits(130)
            .says("--resume --out run")
            .says("1 passed")
            .says("no verdict");
        assert_eq!(resume(&project), 3);
    }
}

#[test]
fn a_trial_that_ended_in_an_error_goes_on_from_where_it_broke_and_counts_once() {
    let project = papers();
    let server =
        Server::start(
            |request| if request.messages().len() == 8 { Response::status(400, "{}") } else { diligent(request) },
        );
    project.run("papers", &server, &ONE_AT_A_TIME).exits(3);
    assert_eq!(resume(&project), 1);
    assert_eq!(project.rehearsal(&["score", "run", "--format", "csv"]).verdict("note", "calls:save_note"), "pass");
}

#[test]
fn a_folder_is_protected_from_a_second_process_a_second_run_and_a_changed_one() {
    let (project, server) = (papers(), Server::start(diligent));
    let first = stalled(&project, 1);
    let before = project.read("run/trace.jsonl");
    let again = |flags: &[&str]| project.run("papers", &server, &[&["--out", "run"], flags].concat()).exits(2);
    again(&["--resume"]).says("another process is writing to run");
    kill(first);
    again(&[]).says("already holds a run");
    again(&["--resume", "--model", "other"]).says("the models");
    again(&["--resume", "--temperature", "0"]).says("the request parameters");
    let prompts = project.read("prompts/papers.yaml");
    for (from, what) in
        [("give me its DOI", "the prompts"), ("Find a paper by", "the tools"), ("Tidy Graphs (2021)", "the tools")]
    {
        project.write("prompts/papers.yaml", prompts.replace(from, "changed"));
        again(&["--resume"]).says(what);
    }
    assert_eq!((project.read("run/trace.jsonl"), server.requests().len()), (before, 0));
}

#[test]
fn a_torn_last_line_is_dropped_and_other_damage_is_named() {
    let project = papers();
    project.run("papers", &Server::start(diligent), &ONE_AT_A_TIME).exits(0);
    let trace = project.read("run/trace.jsonl");
    project.write("run/trace.jsonl", &trace[..trace.rfind("\"reply\"").unwrap()]);
    project.rehearsal(&["score", "run"]).exits(3).says("is incomplete");
    assert_eq!(resume(&project), 1);

    project.write("run/trace.jsonl", trace.replacen("\"result\":{", "\"result\":", 1));
    project.rehearsal(&["score", "run"]).exits(2).says("trace.jsonl:5").says("refused");
}

#[test]
fn a_line_belongs_to_its_conversation_however_its_key_is_spaced() {
    let project = papers();
    project.run("papers", &Server::start(diligent), &ONE_AT_A_TIME).exits(0);
    let trace = project.read("run/trace.jsonl");
    let scored = || project.rehearsal(&["score", "run", "--format", "csv"]).stdout;
    let before = scored();
    let respaced = trace.replacen(r#""trial":1"#, r#""trial": 1"#, 3);
    assert_ne!(respaced, trace);
    project.write("run/trace.jsonl", respaced);
    assert_eq!(scored(), before);
}

#[test]
fn a_newer_format_is_refused_and_left_alone() {
    for file in ["run/trace.jsonl", "run/run.json"] {
        let (project, server) = (papers(), Server::start(diligent));
        project.run("papers", &server, &ONE_AT_A_TIME).exits(0);
        let newer = project.read(file).replacen("\"format\":1", "\"format\":99", 1).replacen(
            "\"format\": 1",
            "\"format\": 99",
            1,
        ) + " ";
        project.write(file, &newer).rehearsal(&["score", "run"]).exits(2).says("format 99").says("upgrade");
        project.run("papers", &server, &["--out", "run", "--resume"]).exits(2);
        assert_eq!(project.read(file), newer);
    }
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_up_stops_the_run_and_loses_only_the_last_reply() {
    let (project, server) = (papers(), Server::start(diligent));
    let limited = "trap '' XFSZ; ulimit -f 6; exec \"$@\"";
    let args = [
        "-c",
        limited,
        "sh",
        env!("CARGO_BIN_EXE_rehearsal"),
        "run",
        "papers",
        "--model",
        "m",
        "--base-url",
        &server.url,
    ];
    let output =
        std::process::Command::new("sh").args(args).args(ONE_AT_A_TIME).current_dir(project.path("")).output().unwrap();
    Outcome::from(output).exits(2).says("cannot write to run/trace.jsonl").says("--resume");
    assert!((1..6).contains(&server.requests().len()));
    assert!(server.requests().len() + resume(&project) <= 7);
}

#[test]
fn a_budget_stops_the_run_cleanly() {
    for (flag, amount) in [("--budget-tokens", "250000"), ("--budget-cost", "0.5")] {
        let (project, server) = (papers(), Server::start(diligent));
        project.write("rehearsal.toml", "[prices.m]\ninput = 2.0\noutput = 8.0");
        let limited = [&ONE_AT_A_TIME[..], &[flag, amount, "--resume"]].concat();
        project.run("papers", &server, &limited).exits(3).says("ran out");
        project.run("papers", &server, &limited).exits(3);
        assert_eq!((server.requests().len(), resume(&project)), (3, 3));
    }
}

/// The model's behaviour depends on nothing but the request, so every run must come to the same verdicts.
fn wayward(request: &crate::support::Request) -> Response {
    if request.prompt().contains("library") && !request.results().is_empty() {
        say("See 10.5555/made.up")
    } else {
        diligent(request)
    }
}

#[test]
fn soak_with_failures_and_kills_gives_the_verdicts_of_a_clean_run() {
    let flags = ["--trials", "25", "--concurrency", "4", "--format", "csv", "--out", "run", "--resume"];
    let clean = papers().run("papers", &Server::start(wayward), &flags).exits(1);

    let failures = [
        Response::status(500, "oops"),
        Response::status(429, r#"{"error":{"code":429,"message":"slow down"}}"#).header("retry-after-ms", "1"),
        Response::status(503, "<html>busy</html>"),
        Response::status(200, "\n\n"),
        Response::status(200, r#"{"error":{"code":502,"message":"upstream"}}"#),
        Response::status(400, r#"{"error":{"message":"a stray refusal"}}"#),
        Response::Raw(Vec::new()),
        Response::Raw(b"HTTP/1.1 200 OK\r\ncontent-length: 999\r\n\r\n{\"choices\":[".to_vec()),
    ];
    let (random, served, stormy) = (
        Mutex::new(fastrand::Rng::with_seed(7)),
        Arc::new(Mutex::new(HashMap::new())),
        Arc::new(AtomicBool::new(true)),
    );
    let ((tick, ticks), tally, is_stormy) = (mpsc::channel(), served.clone(), stormy.clone());
    let server = Server::start(move |request| {
        let draw = random.lock().unwrap().usize(0..5 * failures.len());
        let failure = failures.get(draw).filter(|_| is_stormy.load(Ordering::SeqCst));
        *tally.lock().unwrap().entry(failure.is_some()).or_insert(0) += 1;
        let _ = tick.send(());
        failure.cloned().unwrap_or_else(|| wayward(request))
    });

    let (project, mut random, kills) = (papers(), fastrand::Rng::with_seed(11), 10);
    project.write("rehearsal.toml", "[provider]\nretry_wait = 0.001");
    for _ in 0..kills {
        ticks.try_iter().count();
        let child = start(&project, &server, &flags);
        ticks.iter().take(random.usize(1..10)).count();
        std::thread::sleep(std::time::Duration::from_micros(random.u64(0..1500)));
        kill(child);
    }
    let is_whole = |outcome: &Outcome| outcome.rows().iter().all(|row| row["verdict"] != "error");
    let last = (0..20).map(|_| project.run("papers", &server, &flags)).find(is_whole).unwrap();
    assert_eq!(last.exits(1).stdout, clean.stdout);

    stormy.store(false, Ordering::SeqCst);
    let served = served.lock().unwrap();
    assert!(served[&true] > 20, "too few failures to be a test: {served:?}");
    assert!(served[&false] <= 25 * 6 + kills * 4, "more than the requests in flight were repeated: {served:?}");
}
