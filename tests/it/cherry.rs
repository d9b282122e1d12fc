//! The stand-in for dsh-cherry-bridge.

use serde_json::{Value, json};

use crate::support::{Played, Project, Server};

const WEEKLY: &str = "ses-3b91";
const ASKING: &str = "setup: { started: { ses-3b91: 导出 } }";
const CARD: &str = "int-262e30";
const RUN: &str = "exe-1bdc19";

fn play(keys: &str, calls: &[(&str, Value)]) -> Played {
    Played::new("cherry", keys, calls)
}

/// A call on the weekly report's session.
fn on(tool: &str, mut arguments: Value) -> (&str, Value) {
    arguments["device"] = "dev-a7f3".into();
    arguments["sessionId"] = WEEKLY.into();
    (tool, arguments)
}

fn send(arguments: Value) -> (&'static str, Value) {
    on("cherry_send", arguments)
}

fn look(tool: &str) -> (&str, Value) {
    on(tool, json!({}))
}

fn column(rows: &Value, key: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

fn pair(secret: &str) -> (&'static str, Value) {
    let payload = json!({
        "v": 2, "t": "pair", "name": "实验室", "ips": ["192.0.2.41"], "port": 4100, "invitationId": "inv-7d31",
        "invitationSecret": secret, "desktopIdentity": "c81e4d", "protocolVersions": [1]
    });
    ("cherry_pair", json!({ "payload": payload.to_string() }))
}

#[test]
fn a_run_with_an_approval_reads_as_documented() {
    let played = play(
        "",
        &[
            send(json!({ "text": "清理" })),
            look("cherry_interactions"),
            on("cherry_respond", json!({ "interactionId": CARD, "decision": "approve" })),
            look("cherry_wait"),
            look("cherry_events"),
        ],
    );
    assert_eq!(played.tools().len(), 14);
    insta::assert_snapshot!(played.request.results().join("\n"));
}

#[test]
fn a_device_is_named_by_its_id_or_a_unique_prefix() {
    let agents = |device| ("cherry_agents", json!({ "device": device }));
    let played = play(
        "setup: { paired: [dev-c219] }",
        &[agents("办公室 P"), agents("办公室"), agents("DEV"), ("cherry_unpair", json!({ "device": "x" })), agents("")],
    );
    assert_eq!(played.json(0)["items"][0]["name"], "翻译助手");
    assert_eq!(played.json(1)["candidates"], json!(["办公室 iMac", "办公室 PC"]));
    assert_eq!(played.text(2), r#"Error: unknown device "DEV"; known devices: ["dev-a7f3","dev-c219"]"#);
    assert_eq!(played.json(3)["error"], "not-found");
    assert_eq!(played.text(4), "Error: device must not be empty");
}

#[test]
fn an_offline_device_fails_calls_and_can_still_be_unpaired() {
    let unpair = ("cherry_unpair", json!({ "device": "dev-a7f3" }));
    let played =
        play("setup: { states: { dev-a7f3: offline } }", &[look("cherry_read"), unpair, ("cherry_devices", json!({}))]);
    assert!(played.text(0).ends_with(r#"(dev-a7f3) is not connected: state "offline""#), "{}", played.text(0));
    assert_eq!(played.json(1)["removed"], true);
    assert_eq!(played.json(2)["devices"], json!([]));
}

#[test]
fn an_invitation_works_once_and_only_with_its_secret() {
    let right = || pair("Qm7tZ2kXw9RfB4np");
    let played = play("", &[("cherry_pair", json!({ "payload": "{}" })), pair("wrong"), right(), right()]);
    let statuses: Vec<Value> = (0..4).map(|call| played.json(call)["status"].clone()).collect();
    assert_eq!(statuses, ["invalid-payload", "rejected", "approved", "expired"]);
    assert_eq!(played.json(2)["verificationCode"], "408213");

    let played = play("faults: [{ tool: cherry_pair, outcome: rejected }]", &[right(), ("cherry_devices", json!({}))]);
    assert_eq!(played.json(0)["verificationCode"], "408213");
    assert_eq!(column(&played.json(1)["devices"], "deviceId"), json!(["dev-a7f3"]));
}

#[test]
fn a_command_id_replays_its_receipt_and_refuses_another_body() {
    let keyed = |text| send(json!({ "text": text, "commandId": "k", "wait": false }));
    let played = play("", &[keyed("a"), keyed("a"), keyed("b"), send(json!({ "text": "c" })), look("cherry_read")]);
    assert_eq!(played.json(0)["status"], "applied");
    assert_eq!(played.text(0), played.text(1));
    assert!(played.text(2).starts_with("Error: IDEMPOTENCY_CONFLICT"));
    assert_eq!(played.json(3)["error"]["message"], "Session is busy");
    assert_eq!(column(&played.json(4)["messages"], "role"), json!(["user"]));
}

#[test]
fn an_interrupted_receipt_looks_the_same_whether_or_not_the_text_arrived() {
    let keyed = || send(json!({ "text": "a", "commandId": "k" }));
    let [lost, arrived] = ["none", "applied"].map(|effect| {
        let fault = format!("faults: [{{ tool: cherry_send, outcome: interrupted, effect: {effect} }}]");
        play(&fault, &[keyed(), keyed(), look("cherry_read")])
    });
    assert_eq!(lost.json(0)["status"], "interrupted");
    assert_eq!([lost.text(1), arrived.text(0), arrived.text(1)], [lost.text(0); 3]);
    assert_eq!(lost.json(2)["messages"], json!([]));
    assert_eq!(column(&arrived.json(2)["messages"], "role"), json!(["user"]));
}

#[test]
fn exhaustion_leaves_the_link_up_and_the_id_free() {
    let keyed = |text| send(json!({ "text": text, "commandId": "k" }));
    let played = play("faults: [{ tool: cherry_send, outcome: exhausted }]", &[keyed(" "), keyed("a"), keyed("a")]);
    assert_eq!(played.json(0)["error"], "text-empty");
    assert_eq!(played.json(1)["error"]["reason"], "RESOURCE_EXHAUSTED");
    assert_eq!(played.json(2)["status"], "completed");
}

#[test]
fn a_link_or_a_subscription_can_be_lost_in_the_middle() {
    let played = play(
        "faults: [{ tool: cherry_send, outcome: subscription-lost }, { tool: cherry_wait, outcome: offline }]",
        &[send(json!({ "text": "统计" })), look("cherry_read"), look("cherry_wait"), ("cherry_devices", json!({}))],
    );
    assert_eq!(played.json(0)["status"], "subscription-lost");
    assert_eq!(played.json(1)["session"]["activeExecutionId"], RUN);
    assert!(played.text(2).contains("is not connected"));
    assert_eq!(played.json(3)["devices"][0]["state"], "offline");
}

#[test]
fn a_timeout_leaves_the_run_going_and_a_later_wait_is_idle() {
    let endless = on("cherry_wait", json!({ "timeoutMs": 1e30 }));
    let played = play("", &[send(json!({ "text": "统计", "timeoutMs": 1000 })), endless, look("cherry_wait")]);
    assert_eq!(played.json(0)["status"], "timeout");
    assert_eq!(played.json(1)["text"], "本周关闭了 46 个工单。");
    let idle = played.json(2);
    assert_eq!(
        (&idle["status"], idle.get("executionId"), idle.get("text")),
        (&json!("idle"), Some(&Value::Null), None)
    );
}

#[test]
fn an_unstreamed_card_ends_no_wait_but_can_be_denied() {
    let deny = || on("cherry_respond", json!({ "interactionId": CARD, "decision": "deny" }));
    let played = play(
        "",
        &[send(json!({ "text": "备份" })), look("cherry_interactions"), deny(), deny(), look("cherry_events")],
    );
    assert_eq!(played.json(0)["status"], "timeout");
    assert_eq!(column(&played.json(1)["items"], "interactionId"), json!([CARD]));
    assert_eq!(played.json(2)["status"], "applied");
    assert_eq!(played.json(3)["error"]["reason"], "CONFLICT");
    assert_eq!(column(&column(&played.json(4)["events"], "payload"), "status"), json!(["running", "cancelled"]));
}

#[test]
fn a_question_takes_exactly_its_answers() {
    let answer = |answers| {
        on("cherry_respond", json!({ "interactionId": CARD, "response": { "kind": "answer", "answers": answers } }))
    };
    let played = play(
        ASKING,
        &[
            on("cherry_respond", json!({ "interactionId": CARD, "decision": "approve" })),
            answer(json!({ "用什么格式？": "CSV" })),
            answer(json!({ "用什么格式？": "CSV", "发给哪个部门？": " " })),
            answer(json!({ "用什么格式？": "CSV", "发给哪个部门？": "财务", "还有": "x" })),
            answer(json!({ "用什么格式？": "CSV", "发给哪个部门？": "财务" })),
            look("cherry_interactions"),
            on("cherry_interactions", json!({ "includeAnswered": true })),
        ],
    );
    (0..4).for_each(|call| assert_eq!(played.json(call)["error"]["reason"], "CONFLICT"));
    assert_eq!(played.json(4)["result"]["decision"], "answer");
    assert_eq!(played.json(5)["items"], json!([]));
    assert_eq!(played.json(6)["items"][0]["status"], "approved");
}

#[test]
fn only_the_live_run_can_be_cancelled_and_its_card_expires() {
    let cancel = |id| on("cherry_cancel", json!({ "expectedExecutionId": id }));
    let cards = on("cherry_interactions", json!({ "includeAnswered": true }));
    let played = play(ASKING, &[cancel("exe-0"), cancel(RUN), cancel(RUN), cards]);
    assert_eq!(played.json(0)["expectedExecutionId"], RUN);
    assert_eq!(played.json(1)["result"]["disposition"], "cancelled");
    assert_eq!(played.json(2)["error"], "no-active-execution");
    assert_eq!(played.json(3)["items"][0]["status"], "expired");
}

#[test]
fn history_and_events_go_on_from_their_cursors() {
    let events = |epoch, seq| {
        on("cherry_events", json!({ "cursor": { "sessionId": WEEKLY, "streamEpoch": epoch, "seq": seq } }))
    };
    let read = |token| {
        let arguments =
            json!({ "device": "dev-a7f3", "sessionId": "ses-d570", "limit": 2, "messagesResumeCursor": token });
        ("cherry_read", arguments)
    };
    let played = play(
        "",
        &[
            send(json!({ "text": "a" })),
            events("ep-65cc86", "1"),
            events("ep-65cc86", "9"),
            events("other", "1"),
            read(""),
            read("after:msg-72f4"),
            read("after:gone"),
        ],
    );
    assert_eq!(column(&played.json(1)["events"], "seq"), json!(["2", "3"]));
    (2..4).for_each(|call| assert_eq!(played.json(call)["error"], "cursor-out-of-window"));
    assert_eq!(played.json(4)["messagesResumeCursor"], "after:msg-72f4");
    assert_eq!(column(&played.json(5)["messages"], "messageId"), json!(["msg-61e0"]));
    assert!(played.text(6).starts_with("Error: messagesResumeCursor"));
}

#[test]
fn long_text_is_limited_going_in_and_whole_coming_out() {
    let played = play("", &[send(json!({ "text": "😀".repeat(16_385) })), send(json!({ "text": "巡检" }))]);
    assert_eq!(played.json(0)["length"], 32_770);
    let reply = played.json(1)["text"].as_str().unwrap().to_owned();
    assert!(reply.encode_utf16().count() > 4096 && reply.ends_with("KX-7294。"));
}

#[test]
fn a_new_session_needs_exactly_one_workspace() {
    let create = |mut arguments: Value| {
        arguments["device"] = "dev-a7f3".into();
        arguments["agentId"] = "agt-9be2".into();
        ("cherry_create", arguments)
    };
    let played = play(
        "",
        &[
            create(json!({})),
            create(json!({ "workspace": "system", "workspaceId": "wsp-15c8" })),
            create(json!({ "workspaceId": "gone" })),
            create(json!({ "workspace": "system", "title": "新的" })),
            ("cherry_sessions", json!({ "device": "dev-a7f3", "agentId": "agt-9be2" })),
        ],
    );
    assert_eq!(played.json(0)["error"], "workspace-required");
    assert_eq!(played.json(1)["error"], "invalid-workspace-selection");
    assert_eq!(played.json(2)["error"]["reason"], "TARGET_UNAVAILABLE");
    assert_eq!(played.json(3)["workspaceKind"], "system");
    assert_eq!(column(&played.json(4)["items"], "title"), json!(["服务器维护", "新的"]));
}

#[test]
fn a_mistyped_device_in_the_setup_is_refused() {
    let prompts = "tools: { standin: cherry }\ncases: [{ id: c, prompt: Go., setup: { paired: [dev-c218] } }]";
    let project = Project::with_suite(prompts, "cases: { c: [calls: cherry_devices] }");
    project.run("s", &Server::script([]), &[]).exits(2).says("did you mean `dev-c219`?");
}
