//! The library's public API.

use rehearsal::{GateStatus, RunOptions, Suite, Verdict};

use crate::run::{diligent, papers};
use crate::support::{Project, Server, say};

#[tokio::test]
async fn a_program_loads_a_suite_runs_it_and_scores_the_trace() {
    let (project, server) = (papers(), Server::start(diligent));
    let load = || Suite::load(project.path("prompts/papers.yaml").to_str().unwrap());
    let options = RunOptions::new("m").base_url(&server.url).case("find").trials(2.try_into().unwrap());
    let scores = load().unwrap().run(&options, project.path("run")).await.unwrap();
    assert_eq!((scores.gate(), server.requests().len()), (GateStatus::Passed, 4));
    project.rehearsal(&["replay", "run"]).exits(0);

    project.write("rubrics/papers.yaml", project.read("rubrics/papers.yaml").replace("10.5555/tidy.1", "ISBN"));
    let scores = load().unwrap().score(project.path("run")).unwrap();
    let failures: Vec<_> =
        scores.checks().filter(|check| check.verdict == Verdict::Fail).map(|check| (check.case, check.trial)).collect();
    assert_eq!((scores.gate(), failures), (GateStatus::Failed, vec![("find", 1), ("find", 2)]));

    project.write("rubrics/papers.yaml", "case: {}");
    assert!(load().unwrap_err().to_string().contains("did you mean `cases`?"));
}

#[test]
fn the_library_and_the_command_agree_on_a_judged_run() {
    let project = Project::with_suite(
        "cases: [{ id: c, prompt: Save it. }]",
        "cases: { c: [{ id: saves, answer: { contains: Saved } }, { id: polite, judge: Is it polite? }] }",
    );
    let judge = Server::start(|_| say(r#"{"quote": "you oaf", "reason": "It insults.", "answer": "no"}"#));
    let flags = ["--out", "run", "--judge", "j", "--judge-base-url", &judge.url, "--format", "csv"];
    let command = project.run("s", &Server::script([say("Saved, you oaf.")]), &flags).exits(1);

    let scores = Suite::load(project.path("prompts/s.yaml").to_str().unwrap()).unwrap().score(project.path("run"));
    let scores = scores.unwrap();
    let library: Vec<_> =
        scores.checks().map(|it| [it.check, it.verdict.as_str(), it.reason].map(String::from)).collect();
    let rows = command.rows();
    let command: Vec<_> = rows.iter().map(|row| ["check", "verdict", "reason"].map(|key| row[key].clone())).collect();
    assert_eq!((scores.gate(), library), (GateStatus::Failed, command));
}

#[tokio::test]
async fn a_run_can_be_spawned_as_a_task() {
    let (project, server) = (papers(), Server::start(diligent));
    let suite = Suite::load(project.path("prompts/papers.yaml").to_str().unwrap()).unwrap();
    let (options, folder) = (RunOptions::new("m").base_url(&server.url).case("find"), project.path("run"));
    let scores = tokio::spawn(async move { suite.run(&options, folder).await }).await.unwrap();
    assert_eq!(scores.unwrap().gate(), GateStatus::Passed);
}
