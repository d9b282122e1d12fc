//! Files as people write and save them: mistakes are placed and explained before any request, and the rest works.

use serde_json::json;

use crate::support::{Project, Server, call, say};

const PROMPTS: &str = "\
tools:
  fixtures:
    - name: lookup
      results: [{ text: 找到了 }]
cases:
  - id: find
    prompt: |
      搜索文献
      管理工具
";
const RUBRIC: &str = "cases:\n  find:\n    - calls: lookup\n    - answer: { contains: 找到了 }\n";

fn refusal(project: &Project, flags: &[&str]) -> String {
    let server = Server::script([]);
    let outcome = project.run("s", &server, flags).exits(2);
    assert!(server.requests().is_empty() && !project.path("transcripts").exists());
    outcome.stderr
}

#[test]
fn mistakes_in_prompts() {
    let edits = [
        ("    prompt:", "    promt:"),
        ("管理工具", "<主题>"),
        ("- id: find\n", "- id: find\n    faults: [{ tool: lookpu, text: x }]\n"),
        ("- id: find\n", "- id: find\n    faults: [{ tool: lookup, times: often, text: x }]\n"),
        ("cases:\n", "cases:\n  - { id: find, prompt: again }\n"),
        ("cases:\n", "cases:\n  - { id: other, prompt: unchecked }\n"),
        ("  fixtures:", "  standin: zotoro\n  fixtures:"),
        ("      results", "      parameters: { type: objekt }\n      results"),
        ("      results", "      parameters: { $ref: 'http://127.0.0.1:1/schema.json' }\n      results"),
        ("    prompt: |", "\tprompt: |"),
    ];
    let messages = edits.map(|(from, to)| refusal(&Project::with_suite(&PROMPTS.replace(from, to), RUBRIC), &[]));
    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
fn mistakes_in_rubrics() {
    let edits = [
        ("calls:", "cals:"),
        ("calls: lookup", "calls: [lookup, lokup]"),
        ("contains: 找到了", "matches: '(找到'"),
        ("contains: 找到了", "max_line: 2"),
        ("contains: 找到了", "max_lines: two"),
        ("{ contains: 找到了 }", "{}"),
        ("{ contains: 找到了 }", "\n        contains: #1"),
        ("contains: 找到了", r#"matches: "\d+""#),
        ("    - answer", "      answer"),
        ("    - answer: { contains: 找到了 }", "    - args: { a: b }"),
        ("    - answer: { contains: 找到了 }", "    - calls: lookup"),
        ("    - answer: { contains: 找到了 }", "    - exercises: nothing"),
        ("  find:", "  fnid:"),
        ("cases:", "gate: [{ cases: find, min_rate: 80 }]\ncases:"),
        ("cases:", "include: s.yaml\ncases:"),
        ("cases:", "include: zotero-conduc\ncases:"),
    ];
    let messages = edits.map(|(from, to)| refusal(&Project::with_suite(PROMPTS, &RUBRIC.replace(from, to)), &[]));
    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
fn mistakes_in_settings_and_flags() {
    let project = Project::with_suite(PROMPTS, RUBRIC);
    let mut messages =
        [["--case", "fnd"], ["--variant", "terse"], ["--value", "a=b"], ["--model", "m"], ["--budget-cost", "1"]]
            .map(|flags| refusal(&project, &flags))
            .to_vec();
    messages.push(refusal(project.write("rehearsal.toml", "[provider]\nbase_ulr = \"x\"\n"), &[]));
    messages.push(Project::new().rehearsal(&["run", "zotro"]).exits(2).stderr);
    insta::assert_snapshot!(messages.join("\n"));
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn files_work_however_they_were_saved() {
    let savers: [fn(&str) -> Vec<u8>; 6] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes),
        |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        |text| encoding_rs::GBK.encode(text).0.into(),
    ];
    for save in savers {
        let (project, server) = (Project::new(), Server::script([call("lookup", json!({})), say("找到了")]));
        project
            .write("prompts/s.yaml", save(PROMPTS))
            .write("rubrics/s.yaml", save(RUBRIC))
            .write("rehearsal.toml", save("# 设置\nmodel = \"模型\"\n"));
        project.rehearsal(&["run", "s", "--base-url", &server.url]).exits(0);
        assert_eq!(
            (server.requests()[0].prompt(), &server.requests()[0].body["model"]),
            ("搜索文献\n管理工具\n", &json!("模型"))
        );
    }
}

#[test]
fn a_guessed_encoding_is_named() {
    let samples = [
        (encoding_rs::GBK, "找到这篇论文的作者"),
        (encoding_rs::GBK, "茶"),
        (encoding_rs::GBK, "删除"),
        (encoding_rs::WINDOWS_1252, "Où est le résumé de cet été ?"),
    ];
    for (encoding, prompt) in samples {
        let project = Project::with_suite("", "cases: { find: [{ answer: { contains: ok } }] }");
        project.write("prompts/s.yaml", encoding.encode(&format!("cases:\n  - id: find\n    prompt: {prompt}\n")).0);
        let server = Server::script([say("ok")]);
        let told = format!("prompts/s.yaml is not UTF-8, and was read as {}.", encoding.name());
        project.run("s", &server, &[]).exits(0).says(&told);
        assert_eq!(server.requests()[0].prompt(), prompt);
    }
    let big5 =
        encoding_rs::BIG5.encode(&PROMPTS.replace("搜索文献", "搜尋文獻").replace("找到了", "ok")).0.into_owned();
    Project::with_suite("", RUBRIC).write("prompts/s.yaml", big5).rehearsal(&["tools", "s"]).says("is not UTF-8");
}

#[test]
fn bytes_that_are_no_text_are_refused() {
    let stray_byte = ["\u{feff}".as_bytes(), PROMPTS.as_bytes(), b"# \xff\n"].concat();
    for (bytes, line) in [(stray_byte, 10), (utf16(PROMPTS, u16::to_le_bytes), 1)] {
        let message = refusal(Project::with_suite("", RUBRIC).write("prompts/s.yaml", bytes), &[]);
        assert!(
            message.contains(&format!("prompts/s.yaml:{line}")) && message.contains("save the file as"),
            "{message}"
        );
    }
}

#[test]
fn ids_and_texts_that_look_like_other_types_stay_text() {
    let ids = ["1.10", "1.1", "007", "no", "true", "1e3", "2026-01-02"];
    let prompts: String = ids.iter().map(|id| format!("  - {{ id: {id}, session: {id}, prompt: {id} }}\n")).collect();
    let rubric: String =
        ids.iter().map(|id| format!("  {id}: [{{ id: same, answer: {{ contains: {id} }} }}]\n")).collect();
    let project = Project::with_suite(
        &format!("cases:\n{prompts}"),
        &format!("cases:\n{rubric}gate: [{{ cases: [1.10, no, 007] }}]"),
    );
    let outcome = project.run("s", &Server::start(|request| say(request.prompt())), &["--format", "csv"]).exits(0);
    assert_eq!(ids.map(|id| outcome.verdict(id, "same")), ["pass"; 7]);
}

#[test]
fn input_past_a_limit_is_refused_at_once() {
    let bomb: String =
        (1..30).map(|level| format!("  a{level}: &a{level} [*a{0}, *a{0}, *a{0}, *a{0}]\n", level - 1)).collect();
    let deep = format!("setup: {{ a: {}{} }}\n", "[".repeat(5000), "]".repeat(5000));
    for extra in [format!("setup:\n  a0: &a0 [x]\n{bomb}"), deep, format!("# {}\n", "x".repeat(33 << 20))] {
        let message = refusal(&Project::with_suite(&format!("{PROMPTS}{extra}"), RUBRIC), &[]);
        assert!(message.contains("prompts/s.yaml") && message.contains("limit") && message.len() < 2000, "{message}");
    }
    let huge = RUBRIC.replace("contains: 找到了", r"matches: '(\w{1000}){1000}'");
    assert!(refusal(&Project::with_suite(PROMPTS, &huge), &[]).contains("size limit"));
}

#[test]
fn a_character_that_only_looks_right_is_named() {
    let pasted = [
        ("id: find", "id:\u{a0}find", "no-break"),
        ("id: find", "id：find", "full-width"),
        ("tools:", "```yaml\ntools:", "fence"),
    ];
    for (from, to, cause) in pasted {
        let message = refusal(&Project::with_suite(&PROMPTS.replace(from, to), RUBRIC), &[]);
        assert!(message.contains(cause), "{message}");
    }
}
