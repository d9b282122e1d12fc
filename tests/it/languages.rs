//! Reasons, titles and tasks in the reader's language, and in English for programs.

use serde_json::json;

use crate::support::{Project, Response, Server, call, say};

const PROMPTS: &str = "
language: zh
tools:
  fixtures: [{ name: find, parameters: { type: object }, results: [{ text: DOI 10.5555/tidy.1 }] }]
cases:
  - { id: c, title: { en: Finding, zh: 查找 }, prompt: 找一下 }
  - { id: m, manual: { en: Look at the card., zh: 查看卡片。 } }
";

const RUBRIC: &str = r"
cases:
  c:
    - { id: doi, answer: { matches: '(?i)doi\s' }, why: { en: Gives the DOI., zh: 给出 DOI。 } }
    - { id: mode, calls: find, args: { mode: title }, why: Titles only. }
    - manual: { en: Check the link., zh: 检查链接。 }
";

fn played(rubric: &str) -> Project {
    let project = Project::with_suite(PROMPTS, rubric);
    let script = Server::script(vec![call("find", json!({ "mode": "all" })), say("找到了。")]);
    project.run("s", &script, &["--out", "run"]).exits(1);
    project
}

#[test]
fn people_read_the_suites_language() {
    let project = played(RUBRIC);
    let text = project.rehearsal(&["score", "run"]).stdout;
    for words in [
        "查找",
        "给出 DOI。（回答里没有预期的说法",
        r#"参数不符：mode："all" 应为 "title""#,
        "为何重要: Titles only.",
        "1 次中通过 0 次，要求全部通过",
        "gate: failed",
    ] {
        assert!(text.contains(words), "no `{words}` in\n{text}");
    }
    assert_eq!(text.matches("给出 DOI。").count(), 1, "{text}");
    let markdown = project.rehearsal(&["score", "run", "--format", "markdown"]);
    markdown.says("doi：给出 DOI。").says("需人工检查：检查链接。").says("需人工检查：查看卡片。");
    let english = project.rehearsal(&["score", "run", "--lang", "en"]);
    english.says("Finding").says("Gives the DOI. (the answer lacks the expected wording");
    assert!(project.read("run/report.html").contains(r#"["Look at the card.","查看卡片。"]"#));
}

#[test]
fn programs_read_english_unless_they_ask() {
    let project = played(RUBRIC);
    for format in ["json", "csv", "junit"] {
        let usual = project.rehearsal(&["score", "run", "--format", format]).says("Gives the DOI. (");
        assert!(!usual.says("Look at the card.").stdout.contains("给出"), "{format}");
        let asked = project.rehearsal(&["score", "run", "--format", format, "--lang", "zh"]).says("给出 DOI。（");
        assert!(!asked.says("查看卡片。").stdout.contains("Gives the DOI"), "{format}");
    }
    assert!(!project.read("run/results.csv").contains("给出"));
}

#[test]
fn a_translation_does_not_rename_a_check() {
    let names = |rubric: &str| {
        let rows = played(rubric).rehearsal(&["score", "run", "--format", "csv"]).rows();
        rows.iter().map(|row| row["check"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(names(RUBRIC), names(&RUBRIC.replace("{ en: Check the link., zh: 检查链接。 }", "Check the link.")));
}

#[test]
fn a_cut_reply_is_explained_in_chinese() {
    let project = Project::with_suite(PROMPTS, RUBRIC);
    let server = Server::script(vec![Response::completion(json!({ "role": "assistant", "content": "找" }), "length")]);
    project.run("s", &server, &[]).says("回复因输出长度上限被截断");
}

#[test]
fn another_language_is_refused_with_its_place() {
    let project = Project::with_suite(PROMPTS, &RUBRIC.replace("zh: 给出", "cn: 给出"));
    project.rehearsal(&["check", "s"]).exits(2).says("unknown key `cn`").says("rubrics/s.yaml:4");
}
