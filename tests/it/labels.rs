//! Labels overrule single trials, and `calibrate` measures verdicts by them. Every model and judge here is scripted.

use std::process::Stdio;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use crate::support::{Outcome, Project, Response, Server, call, say};

const PROMPTS: &str = "
system: You keep a pantry.
tools: { fixtures: [{ name: find, description: Finds food., results: [{ text: BIN-14 holds 2 bags }] }] }
cases:
  - { id: where, session: main, prompt: Where is the rice? }
  - { id: count, session: main, prompt: How many bags? }
";
const RUBRIC: &str = "
cases:
  where: [{ id: looks, calls: find }]
  count: [{ id: says-two, answer: { contains: '2' }, critical: true }]
";

/// Plays `count` with these answers, one a trial.
pub fn play(project: &Project, folder: &str, answers: &[&'static str]) -> Outcome {
    let (trials, answers, next) = (answers.len().to_string(), answers.to_vec(), AtomicUsize::new(0));
    let server = Server::start(move |request| match request.prompt() {
        "How many bags?" => say(answers[next.fetch_add(1, Ordering::Relaxed)]),
        _ if request.results().is_empty() => call("find", json!({})),
        _ => say("In BIN-14."),
    });
    project.run("s", &server, &["--out", folder, "--trials", &trials, "--concurrency", "1"])
}

/// A run in which the check is unjust to the second trial.
pub fn unjust_night() -> Project {
    let project = Project::with_suite(PROMPTS, RUBRIC);
    play(&project, "night", &["2 bags.", "Two bags."]).exits(1);
    project
}

fn command(project: &Project, line: &str) -> Outcome {
    project.rehearsal(&line.split(' ').collect::<Vec<_>>())
}

/// `labels`, `missed` and `false_alarms` of one row of `calibrate`.
fn counts(project: &Project, flags: &str, check: &str) -> [usize; 3] {
    let rows = command(project, &format!("calibrate {flags} --format csv")).rows();
    let row = rows.iter().find(|row| row["check"] == check).unwrap();
    ["labels", "missed", "false_alarms"].map(|column| row[column].parse().unwrap())
}

pub fn kept(project: &Project) -> Vec<Value> {
    let lines = project.read("labels/s.jsonl");
    lines.lines().filter_map(|line| serde_json::from_str::<Value>(line).unwrap().get("label").cloned()).collect()
}

#[test]
fn a_false_alarm_outlives_its_run_until_the_check_is_mended_and_is_guarded_after() {
    let project = unjust_night();
    command(&project, "label night --case count --trial 2 --check says-two --verdict pass --by ann --note spelt")
        .exits(0);
    command(&project, "score night")
        .exits(0)
        .says("overruled: count `says-two`, trial 2, from fail to pass, by ann: spelt");
    std::fs::remove_dir_all(project.path("night")).unwrap();

    assert_eq!(counts(&project, "s", "says-two"), [1, 0, 1]);
    insta::assert_snapshot!(command(&project, "calibrate s").exits(0).stdout);
    command(&project, "check s").exits(0);

    project.write("rubrics/s.yaml", RUBRIC.replace("contains: '2'", "matches: '2|Two'"));
    assert_eq!(counts(&project, "s", "says-two"), [1, 0, 0]);
    command(&project, "check s").exits(0).says("1/1  labelled verdicts");

    project.write("rubrics/s.yaml", RUBRIC);
    command(&project, "calibrate s").exits(0);
    command(&project, "check s").exits(1).says("count, trial 2 of night");
    command(&project, "calibrate s --accept").exits(0);
    command(&project, "check s").exits(0);
}

#[test]
fn a_label_overrules_only_its_own_trial_wherever_the_run_moves() {
    let project = Project::with_suite(PROMPTS, RUBRIC);
    play(&project, "good", &["2", "2"]).exits(0);
    for folder in ["night", "twin"] {
        play(&project, folder, &["Two.", "Two."]).exits(1);
    }
    let verdicts = |run: &str| command(&project, &format!("score {run} --format csv")).verdict("count", "says-two");
    command(&project, "label night --case count --trial 2 --verdict pass").exits(0);
    std::fs::rename(project.path("night"), project.path("moved")).unwrap();
    assert_eq!([verdicts("moved"), verdicts("twin")], ["fail pass", "fail fail"]);

    command(&project, "compare good moved").exits(1);
    command(&project, "label moved --case count --trial 1 --verdict pass").exits(0);
    command(&project, "compare good moved").exits(0).says("overruled");
    let suite = rehearsal::Suite::load(project.path("prompts/s.yaml").to_str().unwrap()).unwrap();
    assert_eq!(suite.score(project.path("moved")).unwrap().gate(), rehearsal::GateStatus::Passed);

    command(&project, "label moved --case count --trial 2 --remove").exits(0);
    assert_eq!(verdicts("moved"), "pass fail");
    let file = project.read("labels/s.jsonl");
    assert_eq!([file.matches("You keep a pantry.").count(), file.matches("BIN-14 holds").count()], [1, 1]);
}

#[test]
fn every_format_shows_the_original_beside_the_label() {
    let project = unjust_night();
    command(&project, "label night --case count --trial 2 --verdict pass --by-model big").exits(0);
    command(&project, "label night --case where --trial 1 --verdict fail --by ann --note <b>curt").exits(0);
    let rows = command(&project, "score night --format csv").exits(1).rows();
    let changed = rows.iter().filter(|row| !row["overruled"].is_empty());
    let changed: Vec<_> =
        changed.map(|row| ["case", "check", "verdict", "overruled"].map(|it| row[it].as_str())).collect();
    assert_eq!(changed, [["where", "(label)", "fail", "pass"], ["count", "says-two", "pass", "fail"]]);

    let json = command(&project, "score night --format json").json();
    let trial = &json["models"][0]["cases"][1]["trials"][1];
    assert_eq!([&trial["verdict"], &trial["overruled"], &trial["labels"][0]["labeller"]], ["pass", "fail", "model"]);
    assert_eq!(trial["checks"][0]["overruled"]["verdict"], "fail");
    command(&project, "report night --format markdown --lang zh").says("原判通过，改为失败，改判人 ann：&lt;b&gt;curt");
    command(&project, "report night --format junit").says("overruled by ann");
}

#[test]
fn a_turn_that_is_wrong_though_it_passed_is_a_miss_and_picked_labels_count_apart() {
    let project = unjust_night();
    for flags in
        ["count --trial 1 --verdict pass", "count --trial 1 --verdict fail", "where --trial 1 --verdict pass --random"]
    {
        command(&project, &format!("label night --case {flags}")).exits(0);
    }
    assert_eq!(kept(&project).len(), 2, "the second label replaces the first");
    let verdicts = command(&project, "calibrate s --format json").json()["verdicts"].clone();
    assert_eq!(
        [&verdicts["picked"]["missed"], &verdicts["random"]["missed"], &verdicts["random"]["labelled_pass"]],
        [1, 0, 1]
    );
}

#[test]
fn a_logged_conversation_is_labelled_by_its_words() {
    let project = Project::with_suite(PROMPTS, RUBRIC);
    project.write("rubrics/talk.yaml", "always: [{ id: no-sorry, never_says: sorry }]");
    let log = |ending: &str| {
        let answer = format!("No need to be sorry. {}{ending}", "Indeed. ".repeat(50));
        json!({ "id": "chat", "messages": [{ "role": "user", "content": "How many bags?" }, { "role": "assistant", "content": answer }] }).to_string()
    };
    project.write("a.jsonl", log("Two.")).write("b.jsonl", log("Nine."));
    for (scored_by, case, calibrated, check) in
        [("--rubric talk", "chat", "rubrics/talk.yaml", "no-sorry"), ("--suite s", "count", "s", "says-two")]
    {
        command(&project, &format!("score a.jsonl {scored_by}")).exits(1);
        command(&project, &format!("label a.jsonl {scored_by} --case {case} --verdict pass")).exits(0);
        assert_eq!(command(&project, &format!("score a.jsonl {scored_by} --format csv")).verdict(case, check), "pass");
        assert_eq!(command(&project, &format!("score b.jsonl {scored_by} --format csv")).verdict(case, check), "fail");
        assert_eq!(counts(&project, calibrated, check), [1, 0, 1]);
    }
}

#[test]
fn a_stored_conversation_scores_as_it_did_in_its_run() {
    let project = Project::new();
    let run = command(&project, "score cherry-granite --format json").json();
    let cases = run["models"][0]["cases"].as_array().unwrap().iter();
    let played = cases.filter(|case| case["trials"][0]["steps"] != 0 && case["passed"] != case["failed"]);
    let label =
        |case: &Value| json!({ "run": "cherry-granite", "case": case["id"], "verdict": case["trials"][0]["verdict"] });
    let labels: Vec<Value> = played.map(label).collect();
    assert!(labels.len() > 20);
    project.write("saved.json", json!({ "labels": labels }).to_string());
    command(&project, "label saved.json").exits(0);
    let all = command(&project, "calibrate cherry --own --format json").json()["verdicts"]["all"].clone();
    assert_eq!([&all["missed"], &all["false_alarms"], &all["undecided"]], [0, 0, 0]);
}

#[test]
fn labels_given_at_once_are_all_kept() {
    let project = unjust_night();
    let label =
        |(case, trial)| project.command(&["label", "night", "--case", case, "--trial", trial, "--verdict", "pass"]);
    let commands = itertools::iproduct!(["where", "count"], ["1", "2"]).map(label);
    let children: Vec<_> =
        commands.map(|mut it| it.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()).collect();
    assert!(children.into_iter().all(|mut child| child.wait().unwrap().success()));
    assert_eq!(kept(&project).len(), 4);
}

#[test]
fn mistakes_are_named_and_lose_nothing() {
    let project = unjust_night();
    command(&project, "label night --case count --trial 2 --verdict pass").exits(0);
    let saved = |started: &str, trial: u32| json!({ "run": "night", "started": started, "case": "where", "trial": trial, "verdict": "fail" });
    let started = serde_json::from_str::<Value>(&project.read("night/run.json")).unwrap()["started"].clone();
    project.write(
        "old.json",
        json!({ "labels": [saved(started.as_str().unwrap(), 1), saved("2020-01-01T00:00:00Z", 2)] }).to_string(),
    );
    let before = project.read("labels/s.jsonl");
    let mistakes = [
        "label night --case cuont --trial 1 --verdict pass",
        "label night --case count --verdict pass",
        "label night --case count --trial 9 --verdict pass",
        "label night --case count --trial 1 --check says-too --verdict pass",
        "label night --case count --trial 1 --remove",
        "label night",
        "label old.json",
        "review night",
        "calibrate zotero-conduct",
    ];
    insta::assert_snapshot!(
        mistakes.map(|line| format!("$ {line}\n{}", command(&project, line).exits(2).stderr)).join("\n")
    );
    assert_eq!(project.read("labels/s.jsonl"), before);

    project.write("labels/s.jsonl", format!("\u{feff}{}", before.repeat(2).replace('\n', "\r\n")));
    assert_eq!(counts(&project, "s", "(suite)"), [1, 0, 1], "as Windows and a merge leave it");
    project.write("labels/s.jsonl", format!("{before}<<<<<<< HEAD\n"));
    for line in ["score night", "label night --case count --trial 1 --verdict pass", "calibrate s"] {
        command(&project, line).exits(2).says("labels/s.jsonl:").says("conflict");
    }
}

/// A judge that fails an answer if it holds one of these words.
pub fn judge_against(words: &'static [&str]) -> Server {
    Server::start(|request| {
        let answer = if words.iter().any(|word| request.body.to_string().contains(word)) { "no" } else { "yes" };
        say(&json!({ "quote": "", "reason": "So it reads.", "answer": answer }).to_string())
    })
}

#[test]
fn a_judge_is_measured_and_the_reports_say_how_far() {
    let project = Project::with_suite(
        "cases: [{ id: c, prompt: How many bags? }]",
        "cases: { c: [{ id: true-count, judge: Is the count right? }] }",
    );
    let next = AtomicUsize::new(0);
    let model = Server::start(move |_| {
        let number = next.fetch_add(1, Ordering::Relaxed);
        say(&format!("{} ({number})", ["Plenty", "Heaps", "Exactly 2", "Exactly 2"][number % 4]))
    });
    project.run("s", &model, &["--out", "night", "--trials", "40", "--concurrency", "1"]);
    let label = |number: usize| json!({ "run": "night", "case": "c", "trial": number + 1, "verdict": if number % 4 < 2 { "fail" } else { "pass" } });
    project.write("saved.json", json!({ "labels": (0..40).map(label).collect::<Vec<_>>() }).to_string());
    let (keen, lax) = (judge_against(&["Plenty", "Heaps"]), judge_against(&["Plenty"]));
    let [with_keen, with_lax] =
        [("keen", &keen), ("lax", &lax)].map(|(name, it)| format!("--judge {name} --judge-base-url {}", it.url));

    command(&project, &format!("score night {with_keen}")).says("the judge keen has not been measured");
    command(&project, "label saved.json").exits(0);
    command(&project, &format!("calibrate s {with_keen}")).exits(0).says("not yet known");
    command(&project, "label saved.json --random").exits(0);
    command(&project, &format!("calibrate s {with_keen}")).exits(0).says("The judge keen is fit for use.");
    command(&project, "report night").says("the judge keen is fit for use, by 40 labels");

    command(&project, &format!("score night {with_lax}")).says("the measurement of keen is stale");
    command(&project, &format!("calibrate s {with_lax}")).exits(1).says("The judge lax is unfit.");
    let side = command(&project, &format!("score night {with_lax} --format json")).json()["models"][0].clone();
    assert_eq!(side["corrected_pass_rate"]["value"], 0.5, "it passed 75%, with half of the wrong answers");

    project.write("rubrics/s.yaml", project.read("rubrics/s.yaml") + "\n# edited");
    assert!(!command(&project, &format!("score night {with_lax}")).stdout.contains("corrected"));
    let kept = project.read("labels/s.calibration.json").replace(r#""instructions": ""#, r#""instructions": "old"#);
    project.write("labels/s.calibration.json", kept);
    command(&project, &format!("score night {with_lax}")).says("other instructions").says("stale");
}

#[test]
fn the_bundled_labels_measure_a_judge_at_a_cost_that_is_shown_first() {
    let (project, judge) = (Project::new(), judge_against(&[]));
    project.write("rehearsal.toml", "[prices.j]\ninput = 1\noutput = 4\n");
    project.write("prompts/sidechat.yaml", include_str!("../../prompts/sidechat.yaml"));
    project.write("rubrics/sidechat.yaml", "always: [{ faithful: true }]");
    let flags = format!("calibrate sidechat --sample 8 --judge j --judge-base-url {}", judge.url);
    let forecast = command(&project, &format!("{flags} --dry-run --format json")).exits(0).json();
    assert!(
        forecast["cost"].as_f64().unwrap() > 0.0 && judge.requests().is_empty() && !project.path("labels").exists()
    );
    command(&project, &flags).exits(0).says("8 labels (8 model-labelled)").says("not yet known");
    assert_eq!(forecast["questions"], judge.requests().len());
    assert_eq!(command(&project, &format!("{flags} --dry-run --format json")).json()["questions"], 0);

    project.write("prompts/sidechat.yaml", PROMPTS).write("rubrics/sidechat.yaml", RUBRIC);
    command(&project, "calibrate sidechat").exits(2).says("there are no labels");
}

#[test]
fn every_bundled_label_is_measured() {
    for (suite, labels) in [("zotero", 236), ("cherry", 133)] {
        command(&Project::new(), &format!("calibrate {suite}"))
            .says(&format!("{labels} labels ({labels} model-labelled)"));
    }
}

#[test]
fn a_reworded_question_that_turns_a_labelled_verdict_fails_check_and_a_dead_judge_is_not_unfit() {
    let rubric =
        |question| format!("cases: {{ where: [{{ calls: find }}], count: [{{ id: right, judge: {question} }}] }}");
    let (project, judge) = (Project::with_suite(PROMPTS, &rubric("Is it so?")), judge_against(&["digits"]));
    let answers: Vec<&str> = (1..=12).map(|shelf| &*format!("Two bags, on shelf {shelf}.").leak()).collect();
    play(&project, "night", &answers);
    let with_judge = |line: &str, url: &str| command(&project, &format!("{line} --judge j --judge-base-url {url}"));
    with_judge("score night", &judge.url).exits(0);
    let label = |trial| json!({ "run": "night", "case": "count", "trial": trial, "verdict": "pass" });
    project.write("saved.json", json!({ "labels": (1..=12).map(label).collect::<Vec<_>>() }).to_string());
    command(&project, "label saved.json --random").exits(0);
    with_judge("check s", &judge.url).says("12/12  labelled verdicts");

    project.write("rubrics/s.yaml", rubric("Is it in digits?")).write("rehearsal.toml", "[provider]\nretries = 0\n");
    let dead = Server::start(|_| Response::status(503, "down"));
    with_judge("calibrate s", &dead.url).exits(3).says("not yet known").says("partial");
    with_judge("check s", &judge.url).exits(1).says("used to be scored so, but now `right` fails");
}
