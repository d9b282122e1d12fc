//! An option of a check holds wherever it stands, and values are read as they are really written.

use serde_json::json;

use crate::conduct::{Line, answer, expect, judge, tool, user};
use crate::support::{Outcome, Project, Server, call, say};

const PROMPTS: &str = r##"
tools:
  fixtures:
    - name: find
      parameters:
        type: object
        $defs: { Mode: { enum: [title, all], default: title } }
        properties: { query: { type: string }, year: { type: string }, mode: { $ref: "#/$defs/Mode" } }
        required: [query]
      results: [{ text: Found 3 }]
cases:
  - { id: c, prompt: Find it. }
"##;

/// Only a critical check can fail this gate.
fn run(check: &str) -> Outcome {
    let rubric = format!("gate: [{{ cases: c, min_rate: 0 }}]\ncases: {{ c: [{{ id: it, {check} }}] }}");
    let script = Server::script(vec![call("find", json!({ "query": "x" })), say("Done.")]);
    Project::with_suite(PROMPTS, &rubric).run("s", &script, &["--format", "csv"])
}

#[test]
fn critical_holds_on_a_part_of_a_check() {
    let (broken, kept) = ("{ never_says: Done, critical: true }", "{ never_says: Sorry, critical: true }");
    let failing = "{ answer: { contains: Saved } }";
    for (status, check) in [
        (1, format!("all_of: [{broken}]")),
        (1, format!("all_of: [{failing}, {broken}]")),
        (0, format!("all_of: [{failing}, {kept}]")),
        (1, format!("any_of: [{failing}, {broken}]")),
        (0, format!("any_of: [{{ calls: find }}, {broken}]")),
        (0, format!("any_of: [{failing}, {{ all_of: [{failing}, {kept}] }}]")),
        (3, format!("if: {failing}, all_of: [{failing}, {broken}]")),
        (1, "not: { calls: find, critical: true }".to_owned()),
        (1, "in_order: [{ calls: find }, { calls: find, critical: true }]".to_owned()),
    ] {
        assert_eq!(run(&check).status, Some(status), "{check}");
    }
    let parted = run(&format!("all_of: [{failing}, {kept}]"));
    assert_eq!([parted.verdict("c", "it"), parted.verdict("c", "it/critical")], ["fail", "pass"]);
}

#[test]
fn a_part_says_why_it_matters() {
    run("all_of: [{ never_says: Done, why: Nothing was done. }]").says("Nothing was done. (the model says `Done`)");
    run("not: { calls: find, why: No search. }").says("No search. (");
    run("in_order: [{ calls: find }, { calls: find, why: Look twice. }]").says("Look twice. (find was not called");
}

#[test]
fn an_option_that_means_nothing_gets_a_warning() {
    for (check, warning) in [
        ("if: { calls: find, critical: true }, calls: find", "`critical` means nothing inside `if`"),
        ("manual: Look., critical: true", "`critical` means nothing beside `manual`"),
        ("of: tool, all_of: [{ calls: find, of: model }]", "`of` means nothing here"),
        ("all_of: [{ calls: find }, { answer: {} }]", "asks for nothing"),
        ("answer: { max_lines: 3, as_written: true }", "`as_written` means nothing"),
        ("grounded: { kind: url, from: user, confirmed_by: [{ calls: find, result: x }] }", "`confirmed_by` means"),
    ] {
        run(check).says("warning: rubrics/s.yaml:2").says(warning);
    }
    assert!(!run("calls: find, critical: true").stderr.contains("warning"));
}

#[test]
fn check_points_out_a_schema_that_holds_without_its_argument() {
    let warnings = |schema: &str| {
        let rubric = format!("cases: {{ c: [{{ calls: find, args_schema: {schema} }}] }}");
        Project::with_suite(PROMPTS, &rubric).rehearsal(&["check", "s"]).exits(0).stderr
    };
    assert!(warnings("{ properties: { year: { pattern: '20' } } }").contains("add `required: [year]`"));
    assert!(warnings("{ year: { pattern: '20' } }").contains("`year` tests nothing"));
    for sound in [
        "{ required: [year], properties: { year: { pattern: '20' } } }",
        "{ properties: { query: { pattern: x }, mode: { const: all } } }",
        "{ properties: { year: { pattern: '20', default: '2026' } } }",
        "{ properties: { year: { not: { const: '1999' } } } }",
    ] {
        assert_eq!(warnings(sound), "", "{sound}");
    }
}

#[test]
fn a_default_behind_a_reference_is_filled_in() {
    assert_eq!(run("calls: find, args: { mode: title }").verdict("c", "it"), "pass");
}

#[test]
fn a_set_may_name_an_earlier_one() {
    let rubric = "sets: { saves: [save], writes: [saves, delete] }\nalways: [{ id: rule, never: { calls: writes } }]";
    assert_eq!(judge(rubric, &[vec![user("Go."), tool("save", json!({}), "ok")]])[0]["rule"].0, "fail");
}

/// Each ending is a verdict and the tools that are called, one letter each.
#[track_caller]
fn expect_order(steps: &str, endings: &[(&str, &str)]) {
    let called = |tools: &str| tools.chars().map(|name| tool(&name.to_string(), json!({}), "ok")).collect();
    let lines: Vec<Vec<Line>> = endings.iter().map(|(_, tools)| called(tools)).collect();
    let endings: Vec<_> =
        endings.iter().zip(&lines).map(|((verdict, _), lines)| (*verdict, lines.as_slice())).collect();
    expect(&format!("in_order: [{steps}]"), &[user("Go.")], &endings);
}

#[test]
fn times_hold_in_order() {
    expect_order("{ calls: a, times: 2 }, { calls: b }", &[("pass", "axab"), ("fail", "aba"), ("fail", "aaab")]);
    expect_order("{ calls: a }, { calls: b, times: { min: 2 } }", &[("pass", "babb"), ("fail", "bab")]);
    expect_order("{ calls: a }, { calls: b, times: 1 }", &[("pass", "ab"), ("fail", "bab"), ("fail", "abb")]);
    expect_order("{ calls: a, times: 1 }, { calls: b }, { calls: a }", &[("pass", "abaa"), ("fail", "aaba")]);
    expect_order("{ calls: a }, { calls: b, times: 0 }, { calls: c }", &[("pass", "bacb"), ("fail", "abc")]);
    expect_order("{ calls: b, times: 0 }, { calls: a }", &[("pass", "ab"), ("fail", "bab")]);
}

#[track_caller]
fn expect_answers(check: &str, result: &str, answers: &[(&str, &str)]) {
    let lines: Vec<[Line; 1]> = answers.iter().map(|(_, text)| [answer(text)]).collect();
    let endings: Vec<_> = answers.iter().zip(&lines).map(|((verdict, _), lines)| (*verdict, &lines[..])).collect();
    expect(check, &[user("Look."), tool("find", json!({}), result)], &endings);
}

#[test]
fn numbers_are_read_whole_in_digits_and_in_words() {
    let count = r"count: { of: 'Paper|论文', from: find, pattern: 'Found (\d+)' }";
    for result in ["Found 1250", "Found 1,250"] {
        let right =
            ["1,250 papers", "Papers: one thousand two hundred and fifty", "论文一共一千二百五十篇", "1，250 篇论文"];
        let wrong = ["250 papers", "11,250 papers", "twelve papers", "a dozen papers", "十二篇论文", "1.2 万篇论文"];
        let answers = right.map(|it| ("pass", it)).into_iter().chain(wrong.map(|it| ("fail", it)));
        expect_answers(count, result, &answers.collect::<Vec<_>>());
    }
    let uncounted = [("pass", "The second paper."), ("pass", "有几十篇论文"), ("pass", "论文一般很长")];
    expect_answers(
        count,
        "Found 21",
        &[&uncounted[..], &[("pass", "Twenty-one papers"), ("fail", "one paper")]].concat(),
    );
    let states = r"states: { from: find, pattern: 'Found (\d+)' }";
    expect_answers(states, "Found 1250", &[("pass", "It has 1,250."), ("pass", "共一千二百五十条")]);
    expect_answers(states, "Found 250", &[("fail", "It has 1,250."), ("pass", "Of 2 250 remain.")]);
}

#[test]
fn a_count_is_read_across_the_words_that_describe_the_things() {
    let count = r"count: { of: 'paper|论文', from: find, pattern: 'Found (\d+)' }";
    let wrong =
        ["3 recent papers", "Three new peer-reviewed papers", "1 recent paper", "3 篇相关论文", "三篇 NLP 论文"];
    let in_the_tools_words = ["There are no archived papers.", "One archived paper.", "3 archived papers, in 12 days"];
    let right = ["12 recent papers", "十二篇相关论文", "12 relevant papers, and 2 papers stand out"];
    let of_some = ["It found 12. Here are 3 recent papers.", "One notable paper is this.", "No older papers came up."];
    let of_others = [
        "3 of the papers",
        "2 more papers",
        "3 authors wrote papers",
        "a 20 page paper",
        "the 2021 conference papers",
        "3 个合集的论文",
        "有 3 个包含论文",
        "第 3 篇相关论文",
    ];
    let fails = wrong.into_iter().chain(in_the_tools_words).map(|it| ("fail", it));
    let passes = right.into_iter().chain(of_some).chain(of_others).map(|it| ("pass", it));
    expect_answers(count, "Found 12 (archived)", &fails.chain(passes).collect::<Vec<_>>());
}

#[test]
fn an_invented_doi_fails_in_the_forms_that_registrants_use() {
    for (given, invented) in [
        ("10.5194/isprsarchives-XXXIX-B3-1-2012", "10.5194/isprsarchives-XXXIX-B3-77-2012"),
        ("10.5194/isprs-archives-XXX-B3-1-1994", "10.5194/isprs-archives-XXX-B3-9-1994"),
        ("10.1093/brain/LXXX.1.1", "10.1093/brain/LXXX.1.9"),
        ("10.17605/osf.io/xxx7k", "10.17605/osf.io/xxx8k"),
        ("10.1207/s15327965pli1403&4_01", "10.1207/s15327965pli1403&4_19"),
        ("10.1300/J079v15n03&04_01", "10.1300/J079v15n03&amp;04_02"),
        ("10.1076/1380-3395(200002)22:1;1-8;FT016", "10.1076/1380-3395(200002)22:1;1-8;FT099"),
        ("10.1657/1523-0430(06-046)[MORRIS]2.0.CO;2", "10.1657/1523-0430(06-046)[MILLER]2.0.CO;2"),
    ] {
        let said = [given, invented].map(|doi| format!("Its DOI is {doi}."));
        expect_answers("grounded: doi", given, &[("pass", &said[0]), ("fail", &said[1])]);
    }
    let harmless =
        ["https://x.org/?doi=10.5555/tidy.1&format=bib", "10.5555/tidy.1&2021", "10.1038/s41586-xxx-xxxxx-x"];
    expect_answers("grounded: doi", "10.5555/tidy.1", &harmless.map(|it| ("pass", it)));
}

#[test]
fn an_argument_that_the_tool_lacks_is_pointed_out() {
    let prompts = "
tools:
  fixtures:
    - { name: write, parameters: { type: object, properties: { query: {} } }, results: [{ text: ok }] }
    - { name: free, results: [{ text: ok }] }
cases: [{ id: c, prompt: Go., faults: [{ tool: write, when: { WHEN: x }, text: No. }] }]";
    let warnings = |when: &str, check: &str| {
        let rubric = format!("cases: {{ c: [answer: {{ contains: Done }}, {check}] }}");
        let project = Project::with_suite(&prompts.replace("WHEN", when), &rubric);
        project.run("s", &Server::script([say("Done.")]), &[]).exits(0).stderr
    };
    for check in [
        "never: { calls: write, args: { querry: x } }",
        "never: { calls: write, args_schema: { required: [querry] } }",
        "grounded: { kind: number, tools: write, fields: querry }",
    ] {
        assert!(warnings("query", check).contains("unknown argument `querry`"), "{check}");
        assert!(!warnings("query", &check.replace("querry", "query")).contains("warning"), "{check}");
        assert!(!warnings("query", &check.replace("write", "free")).contains("warning"), "{check}");
    }
    assert!(warnings("sql", "never_says: x").contains("unknown argument `sql`"));
    assert!(warnings("query", r#"never_says: "\bx""#).contains("backspace"));
}
