//! The trend over stored runs. Every reply here is scripted.

use crate::comparing::{Act, model, model_that, project, rehearsal, run, sound_model};

#[test]
fn it_names_the_run_in_which_a_case_broke() {
    let project = project();
    let broken = || model_that(Act::WrongTool, |_, case, _| case == "d");
    let nights = [
        ("mon", sound_model(), ""),
        ("tue", model_that(Act::WrongTool, |_, case, _| case == "b"), ""),
        ("wed", model_that(Act::Spoil, |_, case, _| case == "d"), ""),
        ("thu", broken(), "--temperature 1"),
        ("fri", broken(), "--temperature 1 --case d"),
    ];
    for (name, server, flags) in &nights {
        run(&project, server, &format!("--trials 5 --out transcripts/{name} {flags}"));
    }
    let outcome = rehearsal(&project, "history").exits(0);
    insta::with_settings!({ filters => vec![(r"\d{4}-\d\d-\d\d \d\d:\d\d", "YYYY-MM-DD hh:mm")] }, {
        insta::assert_snapshot!(outcome.stdout);
    });
    let rows = rehearsal(&project, "history --format csv").rows();
    let marked: Vec<_> = rows.iter().filter(|row| !row["change"].is_empty()).collect();
    assert!(matches!(marked[..], [row] if row["case"] == "d" && row["run"] == "thu" && row["change"] == "broke"));
    let latest = rehearsal(&project, "history --last 2 --format json").json();
    assert_eq!(latest["history"][0]["runs"][0]["run"], "thu");
}

#[test]
fn one_failed_trial_is_not_called_a_break() {
    let project = project();
    run(&project, &sound_model(), "").exits(0);
    run(&project, &model_that(Act::WrongTool, |_, case, _| case == "d"), "").exits(1);
    rehearsal(&project, "history").says("d fell in #2").says("could be noise");
}

#[test]
fn the_shards_of_each_night_are_one_run_and_a_copy_counts_once() {
    let (project, server) = (project(), sound_model());
    for (folder, shard) in [("a1", 1), ("a2", 2), ("b1", 1), ("b2", 2), ("c/1", 1), ("c/2", 2), ("d/1", 1)] {
        run(&project, &server, &format!("--trials 2 --shard {shard}/2 --out transcripts/{folder}")).exits(0);
    }
    let report = rehearsal(&project, "history transcripts transcripts/c --format json").exits(0).json();
    let runs = report["history"][0]["runs"].as_array().unwrap().iter();
    let runs: Vec<_> = runs.map(|run| format!("{} {}", run["passed"], run["is_partial"])).collect();
    assert_eq!(runs, ["8 false", "8 false", "8 false", "4 true"]);
}

#[test]
fn with_no_run_it_says_how_to_make_one() {
    rehearsal(&project(), "history").exits(2).says("there is no run in transcripts");
}

#[test]
fn an_outage_that_spares_the_failures_is_no_break() {
    let project = project();
    run(&project, &model_that(Act::WrongTool, |_, _, time| time % 5 == 0), "--case d --trials 40");
    run(&project, &model(|_, _, time| if time % 5 == 0 { Act::WrongTool } else { Act::Spoil }), "--case d --trials 40");
    let outcome = rehearsal(&project, "history").exits(0).says("0/8, 32 errors");
    assert!(!outcome.stdout.contains("broke") && !outcome.stdout.contains("fell"), "{}", outcome.stdout);
}

#[test]
fn a_damaged_run_is_named_and_the_others_are_shown() {
    let (project, server) = (project(), sound_model());
    for name in ["empty", "traceless", "torn", "whole"] {
        run(&project, &server, &format!("--out transcripts/{name}")).exits(0);
    }
    project.write("transcripts/empty/run.json", "").write("transcripts/nested/1/run.json", "{");
    std::fs::remove_file(project.path("transcripts/traceless/trace.jsonl")).unwrap();
    project.write("transcripts/torn/trace.jsonl", project.read("transcripts/torn/trace.jsonl") + "{broken\n");
    let outcome = rehearsal(&project, "history --format json").exits(0);
    for name in ["empty", "nested", "traceless", "torn"] {
        assert!(outcome.stderr.contains(name), "no {name} in {}", outcome.stderr);
    }
    let report = outcome.json();
    let runs = report["history"][0]["runs"].as_array().unwrap().iter();
    let runs: Vec<_> = runs.map(|run| format!("{} {}", run["run"].as_str().unwrap(), run["is_partial"])).collect();
    assert_eq!(runs, ["torn true", "whole false"]);
    rehearsal(&project, "history transcripts/empty").exits(2).says("damaged");
}
