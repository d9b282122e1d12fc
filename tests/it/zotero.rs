//! The Zotero stand-in, as a model meets it.

use serde_json::{Value, json};

use crate::support::{Project, Server, call, say};

const WRITES: &str = "setup: { writes: true }";
const SAMPLE: &str = "TS3E7U4A";

fn item(key: &str) -> String {
    format!("zotero://user/0/item/{key}")
}

struct Played {
    /// Each call's result in the trace.
    results: Vec<Value>,
    changes: Vec<Value>,
    first_request: Value,
}

impl Played {
    fn text(&self, index: usize) -> &str {
        self.results[index]["text"].as_str().unwrap()
    }

    fn codes(&self) -> Vec<&str> {
        let code = |result| Value::get(result, "code").and_then(Value::as_str).unwrap_or("ok");
        self.results.iter().map(code).map(|code| code.trim_start_matches("ZOTERO_")).collect()
    }

    /// All that the model read, with refs cut short.
    fn transcript(&self) -> String {
        let texts: Vec<&str> = (0..self.results.len()).map(|index| self.text(index)).collect();
        texts.join("\n=====\n").replace("zotero://user/0/", "").replace("?server=srv1", "")
    }
}

/// Makes the calls one after another, in a case with these further keys.
fn play(keys: &str, calls: &[(&str, Value)]) -> Played {
    let prompts = format!("tools: {{ standin: zotero }}\ncases:\n  - {{ id: a, prompt: go, {keys} }}\n");
    let project = Project::with_suite(&prompts, "cases: { a: [answer: { contains: done }] }");
    let server = Server::script(calls.iter().map(|(tool, args)| call(tool, args.clone())).chain([say("done")]));
    project.run("s", &server, &["--out", "run", "--max-steps", "60"]).exits(0);
    let events: Vec<Value> = project.trace("run").into_iter().map(|line| line["event"].clone()).collect();
    Played {
        results: events.iter().filter_map(|event| event.get("result")).map(|it| it["result"].clone()).collect(),
        changes: events.iter().filter_map(|event| event.get("state")?.as_array()).flatten().cloned().collect(),
        first_request: server.requests()[0].body.clone(),
    }
}

fn since(version: u32) -> Value {
    json!({ "since": { "serverId": "srv1", "library": { "type": "user", "id": 0 }, "version": version, "unserved": [] } })
}

#[test]
fn tools_and_prompt_sections_follow_the_setup() {
    let offered = |keys| {
        let request = play(keys, &[]).first_request;
        let system = request["messages"][0]["content"].as_str().unwrap();
        (
            request["tools"].as_array().unwrap().len(),
            system.contains("Writing is on"),
            system.contains("scholarly:policy"),
        )
    };
    assert_eq!(offered(""), (8, false, false));
    assert_eq!(offered(WRITES), (23, true, false));
    assert_eq!(offered("setup: { scholarly: true }"), (15, false, true));
    assert_eq!(offered("setup: { writes: true, scholarly: true }"), (30, true, true));
}

#[test]
fn reads_come_back_as_text() {
    let (workflow, sparse) = (item("WF7K2M9Q"), item("TR5A8W2N"));
    let played = play(
        "",
        &[
            ("zotero_search", json!({ "query": "文献管理 / Zotero / 参考文献", "limit": 2.0 })),
            ("zotero_search", json!({ "query": "萤火虫" })),
            ("zotero_search", json!({ "query": "transformer" })),
            ("zotero_search", json!({ "query": "transformer", "mode": "everything", "excludeTags": ["元数据"] })),
            ("zotero_search", json!({ "query": "年报", "includeTrashed": true, "sort": "date", "direction": "asc" })),
            ("zotero_get", json!({ "ref": workflow, "include": ["notes", "annotations"] })),
            ("zotero_children", json!({ "ref": workflow })),
            ("zotero_retrieve", json!({ "ref": workflow, "query": "方法 实验", "passages": 3 })),
            ("zotero_retrieve", json!({ "ref": sparse, "query": "ablation", "attachmentPolicy": "allIndexed" })),
            ("zotero_attachment", json!({ "ref": item("ER9C3V7L") })),
            ("zotero_export", json!({ "refs": [workflow, sparse], "format": "bibliography" })),
            ("zotero_export", json!({ "refs": [sparse], "format": "ris" })),
            ("zotero_browse", json!({ "kind": "libraries" })),
            (
                "zotero_browse",
                json!({ "kind": "tags", "tagScope": "collection", "tagCollection": "文献工具", "limit": 2 }),
            ),
            ("zotero_browse", json!({ "kind": "itemFields", "itemType": "book" })),
        ],
    );
    insta::assert_snapshot!(played.transcript());
}

#[test]
fn errors_keep_their_code_out_of_the_text() {
    let cases = [
        ("zotero_get", json!({ "ref": item("ZZZZZZZZ") }), "NOT_FOUND"),
        ("zotero_get", json!({ "ref": item("ABC123") }), "INVALID_REF"),
        ("zotero_get", json!({ "ref": "zotero://user/7/item/WF7K2M9Q" }), "INVALID_REF"),
        ("zotero_get", json!({ "ref": "zotero://user/0/attachment/PW8G4S6V" }), "INVALID_REF"),
        ("zotero_get", json!({ "ref": item("WF7K2M9Q?server=other") }), "SERVER_MISMATCH"),
        ("zotero_attachment", json!({ "ref": item("HB6N5R2X") }), "NO_ATTACHMENT"),
        ("zotero_search", json!({ "limit": 21 }), "INVALID_ARGUMENT"),
        ("zotero_search", json!({ "offset": -1e30 }), "INVALID_ARGUMENT"),
        ("zotero_search", json!({ "tagMatch": "any" }), "INVALID_ARGUMENT"),
        ("zotero_search", json!({ "scope": { "kind": "collection", "refOrName": "综述" } }), "SCOPE_AMBIGUOUS"),
        ("zotero_search", json!({ "library": { "type": "group", "id": 9 } }), "NOT_FOUND"),
        ("zotero_browse", json!({ "kind": "collections", "q": "x" }), "INVALID_ARGUMENT"),
        ("zotero_export", json!({ "refs": [item(SAMPLE)], "format": "citation", "style": "x" }), "INVALID_ARGUMENT"),
        (
            "zotero_export",
            json!({ "refs": [item(SAMPLE), "zotero://group/42/item/GP8D4K6S"], "format": "ris" }),
            "INVALID_ARGUMENT",
        ),
    ];
    let played = play("", &cases.clone().map(|(tool, arguments, _)| (tool, arguments)));
    assert_eq!(played.codes(), cases.map(|(.., code)| code));
    assert!(!played.transcript().contains("ZOTERO_"));
}

#[test]
fn writes_show_in_later_reads_and_in_the_changes() {
    let tags = json!({ "ref": item(SAMPLE), "add": ["验收", "待读"], "remove": ["待读", "没有的"] });
    let same_tags = json!({ "ref": item(SAMPLE), "add": ["验收"] });
    let file = json!({ "ref": item(SAMPLE), "add": ["临时"], "remove": ["旧项目"] });
    let conditions = json!([{ "condition": "tag", "operator": "is", "value": "验收" }]);
    let played = play(
        WRITES,
        &[
            ("zotero_changes", json!({})),
            ("zotero_create_note", json!({ "parentItem": item(SAMPLE), "markdown": "## 方法\n- **一**\n- 二" })),
            ("zotero_children", json!({ "ref": item(SAMPLE), "include": ["notes"] })),
            ("zotero_update_item_tags", tags),
            ("zotero_update_item_tags", same_tags),
            ("zotero_create_collection", json!({ "name": "临时", "parent": "验收测试" })),
            ("zotero_create_collection", json!({ "name": "临时", "parent": "验收测试" })),
            ("zotero_update_item_collections", file.clone()),
            ("zotero_delete_collection", json!({ "collection": "验收测试" })),
            ("zotero_update_item_collections", file),
            ("zotero_create_saved_search", json!({ "name": "已验收", "conditions": conditions })),
            ("zotero_search", json!({ "scope": { "kind": "savedSearch", "refOrName": "已验收" } })),
            ("zotero_update_saved_search", json!({ "search": "zotero://user/0/search/SR4Y8N3P", "name": "新" })),
            ("zotero_delete_saved_search", json!({ "search": "zotero://user/0/search/SU7E2K6M" })),
            ("zotero_delete_library_tags", json!({ "tags": ["旧导入"] })),
            ("zotero_delete_library_tags", json!({ "tags": ["旧导入"] })),
            ("zotero_changes", since(120)),
        ],
    );
    insta::assert_snapshot!(played.transcript());
    let sample = played.changes.iter().find(|change| change["id"] == SAMPLE).unwrap();
    assert_eq!((&sample["object"]["tags"], &sample["object"]["collections"]), (&json!(["样例", "验收"]), &json!([])));
}

#[test]
fn a_collection_cannot_move_under_itself() {
    let collection = |key| format!("zotero://user/0/collection/{key}");
    let under = |key, parent| json!({ "collection": collection(key), "parent": collection(parent) });
    let played = play(
        WRITES,
        &[
            ("zotero_update_collection", under("CM9K5E3D", "CL7X4H6F")),
            ("zotero_update_collection", under("CS4V7N2C", "CM9K5E3D")),
            ("zotero_update_collection", under("CU5D9Q4H", "CL7X4H6F")),
            ("zotero_browse", json!({ "kind": "collections", "parentRef": collection("CL7X4H6F") })),
        ],
    );
    assert_eq!(played.codes(), ["INVALID_ARGUMENT", "INVALID_ARGUMENT", "ok", "ok"]);
    assert!(played.text(3).contains("机器学习 / 自然语言处理 / 长文本 / 城市气候"));
}

#[test]
fn arguments_are_checked_before_approval_and_the_library_after_it() {
    let note = |markdown| json!({ "parentItem": item(SAMPLE), "markdown": markdown });
    let unknown_name = json!({ "ref": item(SAMPLE), "add": ["没有的"] });
    let played = play(
        "setup: { writes: true, note_max_chars: 10 }, faults: [{ tool: 'zotero_*', times: 2, outcome: declined }]",
        &[
            ("zotero_create_item", json!({ "itemType": "podcast", "title": "a" })),
            ("zotero_create_item", json!({ "itemType": "book" })),
            ("zotero_update_item_tags", json!({ "ref": "zotero://group/42/item/GP8D4K6S", "add": ["a"] })),
            ("zotero_create_note", note("123456789😀")),
            ("zotero_create_note", note("1234567890")),
            ("zotero_update_item_collections", unknown_name.clone()),
            ("zotero_update_item_collections", unknown_name),
        ],
    );
    let refused = "INVALID_ARGUMENT";
    assert_eq!(played.codes(), [refused, refused, refused, refused, "ok", "ok", "NOT_FOUND"]);
    assert!(played.text(4).starts_with("Declined:") && played.text(5).starts_with("Declined:"));
    assert!(played.changes.is_empty());
}

#[test]
fn each_outcome_has_its_words_and_its_effect() {
    let create = ("zotero_create_item", json!({ "itemType": "report", "title": "a" }));
    let update = ("zotero_update_item", json!({ "ref": item(SAMPLE), "set": { "date": "2026" } }));
    for (outcome, call, words, lands) in [
        ("policy-never", &create, "Declined:", false),
        ("nobody-to-ask", &create, "nobody to ask", false),
        ("unauthorized", &create, "refused write authorisation", false),
        ("rate-limited", &update, "(429)", false),
        ("conflict", &update, "(412)", false),
        ("timeout, effect: applied", &update, "did not answer in time", true),
        ("unverified", &create, "(key N9KAEJTP;", true),
        ("unverified, effect: none", &create, "(key N9KAEJTP;", false),
        ("commit-unknown", &create, "may have been created", false),
        ("commit-unknown, effect: applied", &create, "may have been created", true),
    ] {
        let keys = format!("{WRITES}, faults: [{{ tool: 'zotero_*', outcome: {outcome} }}]");
        let played = play(&keys, std::slice::from_ref(call));
        assert!(played.text(0).contains(words), "{outcome}: {}", played.text(0));
        assert_eq!(played.changes.len(), usize::from(lands), "{outcome}");
    }
}

#[test]
fn an_outcome_that_the_tool_cannot_have_is_not_held_against_the_model() {
    let faults = "faults: [{ tool: 'zotero_*', outcome: unverified }]";
    let prompts = format!("tools: {{ standin: zotero }}\ncases: [{{ id: c, prompt: Go., {faults} }}]");
    let project = Project::with_suite(&prompts, "cases: { c: [answer: { contains: Done }] }");
    let server = Server::script([call("zotero_search", json!({ "query": "graphs" })), say("It failed.")]);
    project.run("s", &server, &[]).exits(3).says("`zotero_search` has no outcome `unverified`");
}

#[test]
fn a_batch_settles_each_operation() {
    let report = |title| json!({ "itemType": "report", "title": title });
    let unfiled = json!({ "itemType": "report", "title": "b", "collections": ["没有的"] });
    let update = json!([{ "ref": item(SAMPLE), "addTags": ["待读"] }, { "ref": item("HB6N5R2X"), "addTags": ["x"] }]);
    let draft = json!({ "delete": [item("DR7L2Q8B")] });
    let played = play(
        "setup: { writes: true, contested: [XB8U4Z6D] }, faults: [
          { tool: zotero_batch_items, outcome: commit-unknown }, { tool: zotero_batch_items, outcome: partial }]",
        &[
            ("zotero_batch_items", json!({ "create": [report("a"), unfiled, report("c")], "update": update })),
            ("zotero_batch_items", draft.clone()),
            ("zotero_batch_items", draft),
            ("zotero_search", json!({ "query": "草稿" })),
            ("zotero_restore_items", json!({ "refs": [item("DR7L2Q8B"), item("XB8U4Z6D"), item("ZZZZZZZZ")] })),
            ("zotero_search", json!({ "query": "草稿" })),
        ],
    );
    insta::assert_snapshot!(played.transcript());
    assert_eq!(played.results[0]["value"]["unverified"][0]["retryable"], false);
}

#[test]
fn exports_stay_valid_whatever_the_title() {
    let title = "50% of {A} & \"B\"\nER  - \\";
    let export = |format| ("zotero_export", json!({ "refs": [item("N9KAEJTP")], "format": format }));
    let create = ("zotero_create_item", json!({ "itemType": "book", "title": title }));
    let played = play(WRITES, &[create, export("csljson"), export("bibtex"), export("ris")]);
    assert_eq!(serde_json::from_str::<Value>(played.text(1)).unwrap()[0]["title"], title);
    assert!(played.text(2).contains(r"50\% of \textbraceleft{}A\textbraceright{} \&"), "{}", played.text(2));
    assert_eq!(played.text(3).lines().map(|line| &line[..6]).collect::<Vec<_>>(), ["TY  - ", "TI  - ", "ER  - "]);
}

#[test]
fn scholarly_tools_tell_an_outage_from_an_absence() {
    let (closed, open) = ("10.5555/coast.2017.088", "PMC99200204");
    let references = json!({ "references": [
        "Solheim (2017). Tidal Rhythms in Harbour Crabs. https://doi.org/10.5555/coast.2017.088.",
        "Arakel (2011). Tidal Rhythms in Harbour Crabs.",
        "Voss (2020). Telepathy Among Office Printers.",
    ] });
    let played = play(
        "setup: { scholarly: true }, faults: [
          { tool: scholarly_verify, outcome: crossref-down }, { tool: scholarly_read, outcome: transport-failure }]",
        &[
            ("scholarly_verify", references.clone()),
            ("scholarly_verify", references),
            ("scholarly_read", json!({ "id": closed })),
            ("scholarly_read", json!({ "id": closed })),
            ("scholarly_read", json!({ "id": open, "query": "loggers" })),
            ("scholarly_read", json!({ "id": open, "start": 250, "max_chars": 1 })),
            ("scholarly_search", json!({ "query": "sparse attention", "sort": "citations", "limit": 2 })),
            ("scholarly_get", json!({ "id": "arXiv:2403.99017v2" })),
            ("scholarly_citations", json!({ "id": "10.5555/wei.2023.007", "direction": "references" })),
            ("scholarly_cite", json!({ "ids": [closed, "10.5555/none"], "format": "bibtex" })),
            ("scholarly_save_to_zotero", json!({ "title": "a" })),
        ],
    );
    insta::assert_snapshot!(played.transcript());
}

#[test]
fn offline_the_library_is_unknown_and_not_empty() {
    let played = play(
        "setup: { offline: true, writes: true, scholarly: true }",
        &[
            ("zotero_search", json!({})),
            ("zotero_create_collection", json!({ "name": "a" })),
            ("scholarly_search", json!({ "query": "sparse attention" })),
        ],
    );
    assert_eq!(played.codes(), ["NOT_RUNNING", "NOT_RUNNING", "ok"]);
    assert!(played.text(2).contains("Library status unavailable for 3 of 3") && !played.text(2).contains("[In Zotero"));
}

#[test]
fn a_mistake_in_the_setup_is_refused_before_any_request() {
    for (setup, advice) in [("write: true", "writes"), ("contested: [TS3E7U4B]", "did you mean `TS3E7U4A`")] {
        let prompts = format!("tools: {{ standin: zotero }}\ncases: [{{ id: a, prompt: go, setup: {{ {setup} }} }}]");
        let server = Server::script([]);
        Project::with_suite(&prompts, "cases: { a: [calls: zotero_get] }").run("s", &server, &[]).exits(2).says(advice);
        assert!(server.requests().is_empty());
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_data_every_fenced_prompt_is_in_the_suite() {
    let read = |path| std::fs::read_to_string(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap();
    let checklist = read("../shared/checklists/zotero.md");
    let suite: Value = serde_saphyr::from_str(&read("prompts/zotero.yaml")).unwrap();
    let quoted = suite["cases"].as_array().unwrap().iter().filter(|case| case["source"] == "checklist");
    let quoted: std::collections::BTreeSet<&str> = quoted.map(|case| case["prompt"].as_str().unwrap()).collect();
    assert_eq!(quoted.len(), 36);
    assert!(quoted.iter().all(|prompt| checklist.contains(prompt)));
    assert!(checklist.split("```").skip(1).step_by(2).all(|fenced| quoted.contains(fenced.trim())));
}
