//! The library's public API.

use rehearsal::{GateStatus, RunOptions, Suite, Verdict};

use crate::run::{diligent, papers};
use crate::support::Server;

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
