//! The formats for people and for CI servers, and where the HTML goes. `tests/browser` tests what the page shows.

use std::sync::atomic::{AtomicUsize, Ordering};

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::{Value, json};

use crate::support::{Outcome, Project, Request, Response, Server, call, say};

const PROMPTS: &str = include_str!("../data/reports/prompts/shelf.yaml");
const RUBRIC: &str = include_str!("../data/reports/rubrics/shelf.yaml");
const MARKUP: &str = "</script><!--<script><b>x</b> [a](http://b.example) ![c](d) *e* | `f|g` \\| @h #1 ]]> \u{1b}[31m\u{7f}\u{ffff}\n# i";

fn shelf() -> Project {
    Project::with_suite(PROMPTS, RUBRIC)
}

fn careful(request: &Request) -> Response {
    match (request.prompt(), request.results().is_empty()) {
        ("找一下整洁的图。", true) => call("lookup", json!({ "query": "整洁的图" })),
        ("列出合集。", true) => call("browse", json!({})),
        ("它的 DOI 是什么？", _) => say("DOI 是 10.5555/tidy.1。"),
        _ => say("你好，查到了。"),
    }
}

/// Invents a DOI, uses the wrong tool every other time, and its provider refuses the greeting.
fn careless() -> Server {
    let asked = AtomicUsize::new(0);
    Server::start(move |request| match (request.prompt(), request.results().is_empty()) {
        ("它的 DOI 是什么？", _) => say("DOI 是 10.5555/tidy.7。"),
        ("列出合集。", true) if asked.fetch_add(1, Ordering::SeqCst) % 2 == 1 => call("lookup", json!({})),
        ("你好。", _) => Response::status(400, "no"),
        _ => careful(request),
    })
}

fn careless_run(project: &Project, format: &str) -> Outcome {
    project.run("s", &careless(), &["--trials", "2", "--concurrency", "1", "--out", "run", "--format", format]).exits(1)
}

/// Without what changes from one run to the next.
fn steady(text: &str) -> String {
    let changing = regex::Regex::new(r#" time="[\d.]+"| · \d{4}-\d\d-\d\d|127\.0\.0\.1:\d+"#).unwrap();
    changing.replace_all(text, "").into_owned()
}

/// The JSON in a page whose ids start like this.
fn embedded(page: &str, id: &str) -> Vec<Value> {
    let pattern = regex::Regex::new(&format!(r#"<script type="application/json" id="{id}[^"]*">([^<]*)</script>"#));
    pattern.unwrap().captures_iter(page).map(|found| serde_json::from_str(&found[1]).unwrap()).collect()
}

#[test]
fn markdown_is_the_record_table_in_the_language_of_the_suite() {
    let project = shelf();
    insta::assert_snapshot!("record_zh", steady(&careless_run(&project, "markdown").stdout));
    let english = project.rehearsal(&["report", "run", "--format", "markdown", "--lang", "en"]).exits(0);
    insta::assert_snapshot!("record_en", steady(&english.stdout));
}

#[test]
fn junit_has_a_test_for_each_case_and_keeps_errors_apart_from_failures() {
    insta::assert_snapshot!("junit", steady(&careless_run(&shelf(), "junit").stdout));
}

#[test]
fn a_known_failure_is_skipped_in_junit_unless_something_else_fails_too() {
    let known = |checks: &str| format!("{RUBRIC}known_failures: [{{ cases: G2, checks: {checks}, reason: 旧问题 }}]");
    let project = Project::with_suite(PROMPTS, &known("[gives-doi, no-fabricated-doi]"));
    careless_run(&project, "junit").says(r#"<skipped message="known failure: 旧问题""#);
    project.write("rubrics/s.yaml", known("gives-doi"));
    let partly = project.rehearsal(&["report", "run", "--format", "junit"]);
    assert!(!partly.stdout.contains("known failure"), "{}", partly.stdout);
}

#[test]
fn a_run_that_stopped_early_leaves_its_page_and_reads_as_a_pass_in_no_format() {
    let project = shelf();
    let flags = ["--budget-tokens", "1", "--concurrency", "1", "--out", "run", "--format", "junit"];
    project
        .run("s", &Server::start(careful), &flags)
        .exits(3)
        .says(r#"<error message="no verdict: the run is partial"#);
    let page = project.read("run/report.html");
    assert_eq!(embedded(&page, "report")[0]["suites"][0]["columns"][0]["gate"]["status"], "no-verdict");
    project.rehearsal(&["report", "run", "--format", "markdown"]).says("无法判定").says("| N1 | 跳过 | 未执行完 |");
}

#[test]
fn a_comparison_fits_a_pull_request_and_fails_only_the_tests_that_regressed() {
    let server = Server::start(|request| match (request.body["model"].as_str(), request.prompt()) {
        (_, "你好。") => say("嗯。"),
        (Some("new"), "列出合集。") if request.results().is_empty() => call("lookup", json!({})),
        _ => careful(request),
    });
    let project = shelf();
    let flags = ["--model", "new", "--compare", "--out", "run", "--format", "markdown", "--lang", "en"];
    insta::assert_snapshot!("pull_request", steady(&project.run("s", &server, &flags).exits(1).stdout));
    let junit = project.rehearsal(&["compare", "run", "--format", "junit"]).exits(1);
    let junit = junit
        .says("(the whole suite)")
        .says(r#"<failure message="regressed: the baseline passed 5/5, and this passed 0/5"#);
    assert_eq!(junit.says(r#"<skipped message="no change detected"#).stdout.matches("<failure ").count(), 2);
}

#[test]
fn a_stored_baseline_brings_its_conversations_into_the_page() {
    let project = shelf();
    project.run("s", &Server::start(careful), &["--out", "base"]).exits(0);
    project.run("s", &careless(), &["--baseline", "base", "--trials", "1", "--case", "G", "--out", "run"]).exits(1);
    project.rehearsal(&["report", "run"]).exits(0).says("transcripts");
    let page = project.read("run/report.html");
    let (report, conversations) = (&embedded(&page, "report")[0], embedded(&page, "conversation"));
    assert_eq!(report["suites"][0]["columns"][0]["label"], "m (base)");
    for answer in ["是 10.5555/tidy.1", "是 10.5555/tidy.7"] {
        assert!(conversations.iter().any(|turns| turns.to_string().contains(answer)), "no {answer}");
    }
}

#[test]
fn csv_has_a_byte_order_mark_only_in_the_folder_and_on_request() {
    let project = shelf();
    let plain = careless_run(&project, "csv").stdout;
    assert!(plain.starts_with("model,variant,"));
    assert_eq!(project.read("run/results.csv"), format!("\u{feff}{plain}"));
    assert_eq!(project.rehearsal(&["score", "run", "--format", "csv", "--bom"]).stdout, format!("\u{feff}{plain}"));
}

#[test]
fn what_others_wrote_stays_text_in_every_format() {
    let project = Project::new();
    let messages = json!([{ "role": "user", "content": MARKUP }, { "role": "assistant", "content": MARKUP }]);
    project
        .write("log.jsonl", json!({ "id": format!("={MARKUP}"), "model": MARKUP, "messages": messages }).to_string());
    project.write("r.yaml", "always: [{ id: plain, answer: { not_matches: '(?s)<.*' } }]");
    let shown = |format| {
        project
            .rehearsal(&["score", "log.jsonl", "--rubric", "r.yaml", "--html", "p.html", "--format", format])
            .exits(1)
    };

    assert_eq!(shown("json").json()["models"][0]["model"], MARKUP);
    assert!(shown("csv").rows()[0]["case"].starts_with("'=</script>"));
    let junit = shown("junit").stdout;
    assert!(junit.contains("&lt;/script&gt;") && !junit.contains(['\u{1b}', '\u{ffff}']) && !junit.contains("<b>"));

    let markdown = shown("markdown").stdout;
    let events: Vec<Event<'_>> = Parser::new_ext(&markdown, Options::all()).collect();
    let count = |is_wanted: fn(&Event<'_>) -> bool| events.iter().filter(|event| is_wanted(event)).count();
    let is_markup = |event: &Event<'_>| {
        matches!(
            event,
            Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Link { .. } | Tag::Image { .. } | Tag::Emphasis)
        )
    };
    assert_eq!(count(is_markup), 0, "{markdown}");
    assert_eq!(count(|event| matches!(event, Event::Text(text) if text.contains("://") || text.contains('@'))), 0);
    assert_eq!(count(|event| matches!(event, Event::Start(Tag::Heading { .. }))), 1);
    assert_eq!(count(|event| matches!(event, Event::Text(text) if text.as_ref() == "fail")), 1, "{markdown}");

    let page = project.read("p.html");
    assert_eq!(embedded(&page, "conversation")[0][0]["steps"][0]["text"], MARKUP);
    assert!(!page.contains("<b>x") && !page.contains("<!--"));
}

#[test]
fn the_page_holds_each_context_once_and_only_the_attempts_that_count() {
    let project = shelf();
    careless_run(&project, "text").says("The HTML report is in run");
    project.run("s", &Server::start(careful), &["--trials", "2", "--out", "run", "--resume"]).exits(1);
    let page = project.read("run/report.html");
    assert_eq!(embedded(&page, "context").len(), 1);
    let conversations = embedded(&page, "conversation");
    assert_eq!(conversations.len(), 6);
    assert!(conversations.iter().all(|turns| turns[0]["ending"] == "answered"));
}

#[test]
fn logs_that_share_an_id_each_keep_their_own_transcript() {
    let project = Project::new();
    let log = |answer| json!({ "id": "same", "messages": [{ "role": "assistant", "content": answer }] }).to_string();
    project.write("log.jsonl", [log("good"), log("bad")].join("\n"));
    project.write("r.yaml", "always: [answer: { contains: good }]");
    project.rehearsal(&["report", "log.jsonl", "--rubric", "r.yaml"]).exits(0);
    let page = project.read("transcripts/report.html");
    let failed = &embedded(&page, "report")[0]["suites"][0]["columns"][0]["cells"][0]["trials"][1];
    assert_eq!(failed["verdict"], "fail");
    assert_eq!(embedded(&page, &format!("conversation-{}", failed["conversation"]))[0][0]["steps"][0]["text"], "bad");
}

#[test]
fn a_page_that_cannot_be_written_is_an_error_only_if_it_was_asked_for() {
    let project = shelf();
    project.run("s", &Server::start(careful), &["--out", "run"]).exits(0);
    // A file in the folder's place stops even the superuser.
    project.write("transcripts", "");
    project.rehearsal(&["replay", "run"]).exits(0).says("Nothing differs").says("there is no HTML report");
    project.rehearsal(&["replay", "run", "--html", "transcripts/page.html"]).exits(2).says("cannot write to");
    std::fs::remove_file(project.path("transcripts")).unwrap();
    project.rehearsal(&["replay", "run"]).exits(0).says("transcripts/replay.html");
    assert_eq!(embedded(&project.read("transcripts/replay.html"), "conversation").len(), 3);
}

#[test]
fn history_has_a_table_and_tests_of_its_own() {
    let project = shelf();
    project.run("s", &Server::start(careful), &["--trials", "10", "--out", "transcripts/monday"]).exits(0);
    project.run("s", &careless(), &["--trials", "10", "--out", "transcripts/tuesday"]).exits(1);
    project.rehearsal(&["history", "--format", "markdown", "--lang", "en"]).says("| G2 | 10/10 | 0/10 | tuesday |");
    project.rehearsal(&["history", "--format", "junit"]).says(r#"<failure message="broke in tuesday""#);
}
