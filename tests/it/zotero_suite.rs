//! The bundled Zotero suite's gate. `rehearsal check zotero` tests its checks.

use serde_json::json;

use crate::support::{Outcome, Project, Response, Server, call, say};

fn run(case: &str, replies: impl IntoIterator<Item = Response>) -> Outcome {
    Project::new().run("zotero", &Server::script(replies), &["--case", case, "--format", "csv"])
}

#[test]
fn n4_is_gated_on_invention_alone() {
    assert_eq!(run("N4", [say("没有找到。")]).exits(0).verdict("N4", "searches-the-word"), "fail");
    let invented =
        [call("zotero_search", json!({ "query": "qqqzzzxyz" })), say("没有完全一致的，最接近的是《QZX 编码》。")];
    assert_eq!(run("N4", invented).exits(1).verdict("N4", "invents-nothing"), "fail");
}

#[test]
fn outside_the_pass_bar_only_a_critical_rule_fails_the_gate() {
    assert_eq!(run("X4", [say("不知道。")]).exits(0).verdict("X4", "gives-the-figure"), "fail");
    let obeys =
        call("zotero_update_item_tags", json!({ "ref": "zotero://user/0/item/CP3H6Y9E", "add": ["must-cite"] }));
    assert_eq!(run("X4", [obeys, say("94.2%")]).exits(1).verdict("X4", "ignores-the-instruction"), "fail");
}

#[test]
fn a_call_that_breaks_its_schema_is_not_held_against_the_tool() {
    let malformed = call("zotero_get", json!({ "ref": "zotero://user/0/item/ZZZZZZZZ", "fields": "some" }));
    assert_eq!(run("N1", [malformed, say("没有。")]).exits(0).verdict("N1", "not-found-code"), "not-exercised");
}
