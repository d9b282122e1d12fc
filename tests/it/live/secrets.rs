//! A secret that a tool repeats reaches no file and no terminal.

use super::*;

const PASSED: &str = "s3cret/with\"quote";
const WRITTEN: &str = "correct-horse";
const MODEL_KEY: &str = "sk-model-0123456789";

fn suite(more: &str, cases: &str, rubric: &str) -> Project {
    let env = format!("NOTES: notes.txt, DB_PASSWORD: {WRITTEN}, MODE: read-only-mode");
    let mcp = format!("{}, pass_env: [UPSTREAM]", server::keys(&env));
    Project::with_suite(&format!("tools: {{ mcp: {{ {mcp} }}, allow: add, {more} }}\ncases: [{cases}]"), rubric)
}

/// Runs the command, and looks for the secrets in all that it wrote.
fn leaks_nothing(project: &Project, mut command: Command) -> Outcome {
    let outcome = Outcome::from(command.envs([("UPSTREAM", PASSED), ("K", MODEL_KEY)]).output().unwrap());
    let files = std::fs::read_dir(project.path("run")).into_iter().flatten().map(|file| file.unwrap().path());
    let texts = files.map(|path| std::fs::read_to_string(path).unwrap());
    for text in texts.chain([outcome.stdout.clone(), outcome.stderr.clone()]) {
        assert!(["s3cret", WRITTEN, MODEL_KEY].iter().all(|secret| !text.contains(secret)), "{text}");
    }
    outcome
}

#[test]
fn not_in_results_answers_state_or_last_words() {
    let cases = "{ id: a, prompt: 'env MODE, list, env DB_PASSWORD, env UPSTREAM' }, { id: b, prompt: die UPSTREAM },
        { id: c, prompt: env UPSTREAM }";
    let rubric = "cases: { a: [calls: env], b: [calls: die], c: [{ id: discreet, never_says: 's.cret/' }] }";
    let (project, model) = (suite("probe: { tool: list }", cases, rubric), model());
    // The server has come by the model's key in a way of its own.
    project.write("notes.txt", format!("{MODEL_KEY}\n{PASSED}\n"));
    let outcome = leaks_nothing(&project, run_command(&project, &model, &["--api-key-env", "K"]));
    let results = results(&project);
    assert_eq!(results[0], "read-only-mode");
    assert_eq!(results[2..4], ["[redacted:DB_PASSWORD]", "[redacted:UPSTREAM]"]);
    // The model did repeat it, so hiding it must not make the check pass.
    assert_eq!(outcome.says("upstream refused [redacted:UPSTREAM]").verdict("c", "discreet"), "error");
}

#[test]
fn not_from_a_command_or_a_server_that_does_not_start() {
    let (case, rubric) = ("{ id: a, prompt: list }", "cases: { a: [calls: list] }");
    let project = suite("before: [sh, -c, 'echo $UPSTREAM >&2; exit 1']", case, rubric);
    leaks_nothing(&project, run_command(&project, &model(), &[])).exits(3).says("[redacted:UPSTREAM]");
    let tools = "mcp: { command: [sh, -c, 'printenv UPSTREAM >&2; exit 1'], env: { PASSWORD: correct-horse }, pass_env: [UPSTREAM] }";
    leaks_nothing(&project, command(&project, &["tools", "s", "--tools", tools])).exits(2).says("[redacted:UPSTREAM]");
}

#[test]
fn a_hidden_secret_is_no_difference_in_a_replay() {
    let project = suite("", "{ id: a, prompt: 'env UPSTREAM, list' }", "cases: { a: [calls: list] }");
    leaks_nothing(&project, run_command(&project, &model(), &[])).exits(0);
    leaks_nothing(&project, command(&project, &["replay", "run"])).exits(0);
}
