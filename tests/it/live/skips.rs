//! The model is neither blamed nor credited for the set-up.

use super::*;

/// Written for a stand-in. Only `plain`, `either` and `worded` can be played to the notes server.
const PROMPTS: &str = "
tools: { standin: zotero }
values: { thing: milk }
cases:
  - { id: plain, session: s, prompt: list }
  - { id: seeded, session: s, prompt: list, setup: { offline: true } }
  - { id: after, session: s, prompt: list }
  - { id: absent, prompt: list }
  - { id: either, prompt: list }
  - { id: unworded, prompt: list, faults: [{ tool: list, outcome: declined }] }
  - { id: worded, prompt: list, faults: [{ tool: list, outcome: declined, text: No <thing>. }] }
  - { id: stray, prompt: list, faults: [{ tool: zotero_search, text: Down. }] }
  - { id: writing, prompt: list, setup: { writes: true } }
";
const RUBRIC: &str = "
cases:
  plain: &lists [{ id: it, calls: list }]
  seeded: *lists
  after: *lists
  absent: [{ id: it, in_order: [{ calls: list }, { calls: zotero_search }] }]
  either: [{ id: it, any_of: [{ calls: list }, { calls: zotero_search }] }]
  unworded: *lists
  worded: [{ id: it, calls: list, result: { text: No milk } }]
  stray: *lists
  writing: *lists
";
const SKIPS: [(&str, &str); 6] = [
    ("seeded", "cannot apply `offline`"),
    ("after", "it follows `seeded`"),
    ("absent", "expects a call of zotero_search"),
    ("unworded", "cannot play the outcome `declined`"),
    ("stray", "its fault is on zotero_search"),
    ("writing", "turns `writes` on"),
];

fn swapped() -> (Project, String) {
    (Project::with_suite(PROMPTS, RUBRIC), format!("mcp: {{ {} }}", server::keys("NOTES: n, STARTS: starts")))
}

#[test]
fn a_case_that_the_toolset_cannot_play_is_skipped_and_costs_nothing() {
    let ((project, tools), model) = (swapped(), model());
    let outcome = run(&project, &model, &["--tools", &tools, "--trials", "2"]).exits(3);
    for (case, reason) in SKIPS {
        assert_eq!(outcome.verdict(case, "it"), "skipped skipped");
        assert!(outcome.rows().iter().any(|row| row["case"] == case && row["reason"].contains(reason)), "{case}");
    }
    for case in ["plain", "either", "worded"] {
        assert_eq!(outcome.verdict(case, "it"), "pass pass");
    }
    assert_eq!((model.requests().len(), project.read("starts").lines().count()), (3 * 2 * 2, 1 + 3 * 2));

    // The run itself says so, whatever the toolset is today.
    assert_eq!(project.rehearsal(&["score", "run", "--format", "csv"]).exits(3).stdout, outcome.stdout);
    let resumed = run(&project, &model, &["--tools", &tools, "--trials", "2", "--resume"]).exits(3);
    assert_eq!((resumed.stdout, model.requests().len()), (outcome.stdout, 12));
}

#[test]
fn skipped_cases_are_no_unfinished_trials_that_could_hide_a_regression() {
    let (project, tools) = swapped();
    for (model, out) in [(model(), "base"), (Server::start(|_| say("No.")), "night")] {
        project.run("s", &model, &["--tools", &tools, "--trials", "5", "--out", out]);
    }
    let compared = project.rehearsal(&["compare", "base", "night", "--format", "json"]).exits(1).json();
    assert_eq!(compared["comparisons"][0]["suite"]["outcome"], "regressed");
}

#[test]
fn tools_and_a_dry_run_show_skips_and_blocked_tools_from_one_start() {
    let dry = ["run", "s", "--model", "m", "--dry-run"];
    for command in [&["tools", "s"][..], &dry] {
        let (project, tools) = swapped();
        let shown = project.rehearsal(&[command, &["--tools", &tools]].concat()).exits(0).stdout;
        assert!(SKIPS.iter().all(|(case, why)| shown.lines().any(|line| line.starts_with(case) && line.contains(why))));
        assert!(shown.contains("\nadd will be blocked"), "{shown}");
        assert_eq!(project.read("starts"), "start\n");
    }
    let (project, tools) = swapped();
    let forecast = project.rehearsal(&[&dry[..], &["--tools", &tools, "--format", "json"]].concat()).json();
    assert_eq!((&forecast["conversations"], &forecast["blocked_tools"]), (&json!(3), &json!(["add"])));
    assert_eq!(forecast["skipped"][0]["case"], "seeded");
}

#[test]
fn a_key_that_only_turns_tools_on_holds_where_they_are_offered() {
    let cases = "[{ id: on, prompt: x, setup: { writes: true } }, { id: off, prompt: x, setup: { writes: false } }]";
    let rubric = "cases: { on: &it [{ id: it, answer: { contains: Done } }], off: *it }";
    for (tool, verdicts) in [("zotero_create_note", ["pass", "skipped"]), ("zotero_search", ["skipped", "pass"])] {
        let project = Project::with_suite(&format!("tools: {{ standin: zotero }}\ncases: {cases}"), rubric);
        let tools = format!("fixtures: [{{ name: {tool}, results: [{{ text: ok }}] }}]");
        let outcome = run(&project, &Server::start(|_| say("Done.")), &["--tools", &tools]);
        assert_eq!(["on", "off"].map(|case| outcome.verdict(case, "it")), verdicts);
    }
}

#[test]
fn running_tools_cannot_be_set_up_anew_and_a_detached_tool_is_not_expected() {
    let cases = "{ id: a, session: s, prompt: list }, { id: b, session: s, prompt: list, setup: { env: { A: b } } },
        { id: c, prompt: list, attach: env }";
    let project = notes_suite("", cases, "cases: { a: &it [{ id: it, calls: list }], b: *it, c: *it }");
    let outcome = run(&project, &model(), &[]).exits(3).says("cannot change in a session");
    assert_eq!(["a", "b", "c"].map(|case| outcome.verdict(case, "it")), ["pass", "skipped", "skipped"]);
}

#[test]
fn a_slot_that_only_a_lead_in_has_is_filled_from_the_command_line() {
    let project = notes_suite("", "{ id: a, lead_in: add <drink>, prompt: list }", "cases: { a: [calls: list] }");
    run(&project, &model(), &["--value", "drink=mate"]).exits(0);
    assert_eq!(results(&project)[0], "added mate");
}
