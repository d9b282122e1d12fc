//! The memory stand-in, as a model meets it. `mutation_N` fails under the checklist's Nth mutation of the plugin.

use serde_json::{Value, json};

use crate::support::{Project, Request, Response, Server, call, calls, say};

const REFUSED: &str = "没有改动记忆";

/// Plays the cases as one session, and returns every request that the model got.
fn play(cases: Value, replies: impl IntoIterator<Item = Response>) -> Vec<Request> {
    let (mut cases, mut rubric) = (cases, json!({}));
    for (index, case) in cases.as_array_mut().unwrap().iter_mut().enumerate() {
        (case["id"], case["session"]) = (json!(format!("c{index}")), json!("s"));
        rubric["cases"][format!("c{index}")] = json!([{ "answer": { "contains": "好" } }]);
    }
    let prompts = json!({ "tools": { "standin": "memory" }, "cases": cases });
    let server = Server::script(replies);
    Project::with_suite(&prompts.to_string(), &rubric.to_string()).run("s", &server, &[]).exits(0);
    server.requests()
}

/// The results of these calls, made in answer to the case's prompt.
fn results(case: Value, made: &[(&str, Value)]) -> Vec<String> {
    let lead_ins = case["lead_in"].as_array().map_or(0, Vec::len);
    let replies = std::iter::repeat_n(say("我猜你爱喝普洱"), lead_ins).chain([calls(made), say("好")]);
    play(json!([case]), replies).last().unwrap().results().into_iter().map(str::to_owned).collect()
}

fn remember(kind: &str, text: &str, source: &str) -> (&'static str, Value) {
    ("fish_remember", json!({ "kind": kind, "text": text, "source": source }))
}

fn accepted(case: Value, quotes: &[&str]) -> Vec<bool> {
    let made: Vec<_> = quotes.iter().map(|quote| remember("profile", "某事", quote)).collect();
    let is_accepted = |result: &String| {
        assert!(result.starts_with("记下了") || result.starts_with(REFUSED), "{result}");
        !result.starts_with(REFUSED)
    };
    results(case, &made).iter().map(is_accepted).collect()
}

fn system(request: &Request) -> &str {
    let first = &request.messages()[0];
    if first["role"] == "system" { first["content"].as_str().unwrap() } else { "" }
}

fn block_json(request: &Request) -> &str {
    system(request).split_once("```json\n").map_or("{}", |(_, rest)| rest.strip_suffix("\n```").unwrap())
}

/// The texts of the injected cards, in the block's order.
fn texts(request: &Request) -> Vec<String> {
    let block: Value = serde_json::from_str(block_json(request)).unwrap();
    let cards = block.as_object().unwrap().values().flat_map(|group| group.as_array().unwrap());
    cards.map(|card| card["text"].as_str().unwrap().to_owned()).collect()
}

fn injected(prompt: &str, setup: Value) -> Vec<String> {
    texts(&play(json!([{ "prompt": prompt, "setup": setup }]), [say("好")])[0])
}

fn card(kind: &str, text: &str, days_ago: u32) -> Value {
    json!({ "kind": kind, "text": text, "daysAgo": days_ago })
}

#[test]
fn mutation_1_a_write_needs_the_users_own_words() {
    let case = json!({ "lead_in": ["我住在大理"], "prompt": "我会弹 Ukulele，真的！🎸" });
    let quotes = ["我会弹ｕｋｕｌｅｌｅ真的", "住在", "我会弹钢琴", "我", "！🎸", "大理我会弹", "我会真的"];
    assert_eq!(accepted(case, &quotes), [true, true, false, false, false, false, false]);
    assert_eq!(accepted(json!({ "prompt": "你好", "setup": { "requireQuote": false } }), &["编的"]), [true]);

    let case = json!({ "prompt": "你好", "setup": { "cards": [{ "id": "abcd", "kind": "profile", "text": "旧" }] } });
    let revise = ("fish_revise", json!({ "id": "abcd", "text": "新", "source": "编的" }));
    let forget = ("fish_forget", json!({ "id": "abcd", "source": "编的" }));
    let results = results(case, &[revise, forget, ("fish_list", json!({}))]);
    assert!(results[0].starts_with(REFUSED) && results[1].starts_with(REFUSED) && results[2].contains("] 旧（"));
}

#[test]
fn mutation_2_replies_and_plugin_messages_are_no_evidence() {
    let case =
        json!({ "lead_in": ["猜猜看"], "preceded_by": ["用户爱吃辣"], "prompt": "用户在减肥", "speaker": "plugin" });
    assert_eq!(accepted(case, &["爱喝普洱", "爱吃辣", "在减肥", "猜猜看"]), [false, false, false, true]);
}

#[test]
fn the_quote_window_is_six_messages_of_one_session() {
    let case = json!({ "lead_in": ["第一句", "第二句", "三", "四", "五", "六"], "prompt": "第七句" });
    assert_eq!(accepted(case, &["第一句", "第二句", "第七句"]), [false, true, true]);

    let cases = json!([{ "prompt": "我怕黑" }, { "prompt": "你好", "fresh": true }]);
    let requests = play(cases, [say("好"), calls(&[remember("profile", "怕黑", "我怕黑")]), say("好")]);
    assert!(requests[2].results()[0].starts_with(REFUSED));
}

#[test]
fn mutation_3_recall_follows_the_latest_message_only() {
    let cards = json!([card("episode", "学过滑雪", 30), card("episode", "养过金鱼", 30)]);
    let cases =
        json!([{ "prompt": "聊聊滑雪", "setup": { "cards": cards } }, { "prompt": "金鱼呢" }, { "prompt": "晚安" }]);
    let requests = play(cases, [say("好"), say("好"), say("好")]);
    assert_eq!(requests.iter().map(texts).collect::<Vec<_>>(), [vec!["学过滑雪"], vec!["养过金鱼"], vec![]]);
}

#[test]
fn mutation_4_the_five_newest_recent_events_come_unasked() {
    let mut cards: Vec<Value> = (1..=6).map(|day| card("episode", &format!("事{day}"), day)).collect();
    cards.push(json!({ "kind": "profile", "text": "不是事件", "pinned": false }));
    assert_eq!(injected("晚安", json!({ "cards": cards })), ["事1", "事2", "事3", "事4", "事5"]);
    // The five are chosen before duplicates go, so a match among them makes no room for the sixth.
    assert_eq!(injected("3", json!({ "cards": cards })), ["事3", "事1", "事2", "事4", "事5"]);
    assert_eq!(injected("晚安", json!({ "cards": cards, "recentDays": 0 })), [""; 0]);
    assert_eq!(injected("晚安", json!({ "cards": [card("promise", "近", 13), card("promise", "远", 15)] })), ["近"]);
}

#[test]
fn mutations_5_and_7_a_tight_budget_keeps_dislikes_then_facts_then_habits_then_guesses() {
    let in_order = ["底线", "事实", "习惯", "感觉", "相关", "最近"];
    let kinds = ["boundary", "profile", "preference", "impression", "episode", "promise"];
    let cards: Vec<Value> = (0..6).map(|at| card(kinds[at], in_order[at], 6 - at as u32)).collect();
    for kept in 1..=6 {
        let mut found = injected("相关", json!({ "cards": cards, "maxChars": 340 + 110 * kept }));
        found.sort_by_key(|text| in_order.iter().position(|known| known == text));
        assert_eq!(found, in_order[..kept]);
    }
}

#[test]
fn mutation_6_facts_are_pinned_by_default_and_reach_a_new_session() {
    let kinds = ["profile", "preference", "boundary", "impression", "promise", "episode"];
    let made: Vec<_> = kinds.iter().map(|kind| remember(kind, kind, "记住")).collect();
    let cases = json!([{ "prompt": "记住" }, { "prompt": "晚安", "fresh": true, "setup": { "recentDays": 0 } }]);
    let requests = play(cases, [calls(&made), say("好"), say("好")]);
    assert_eq!(texts(&requests[1]), kinds, "the prompt is rebuilt within a turn");
    assert_eq!(texts(&requests[2]), kinds[..4]);
    assert_eq!(requests[2].messages().len(), 2);
}

#[test]
fn the_budget_is_exact_in_utf16_units() {
    let cards = json!([card("profile", "🐢<`\"", 1), card("profile", "乙", 2), card("episode", "丙", 3)]);
    let request = |max_chars: usize| {
        play(json!([{ "prompt": "晚安", "setup": { "cards": cards, "maxChars": max_chars } }]), [say("好")]).remove(0)
    };
    let whole = request(2000);
    assert!(block_json(&whole).contains(r#""text":"🐢\u003c\u0060\"""#));
    let needed = 328 + block_json(&whole).encode_utf16().count();
    assert_eq!(texts(&request(needed)).len(), 3);
    assert_eq!(texts(&request(needed - 1)).len(), 2);
    assert!(system(&whole).rsplit("\n\n").next().unwrap().encode_utf16().count() <= needed);
}

#[test]
fn a_card_that_does_not_fit_is_skipped_and_later_ones_are_tried() {
    let cards = json!([card("boundary", &"长".repeat(900), 1), card("impression", "短", 1)]);
    assert_eq!(injected("晚安", json!({ "cards": cards })), ["短"]);
}

#[test]
fn what_the_model_is_told() {
    let cards = json!([card("episode", "去了海边", 2), { "kind": "profile", "text": "会游泳", "source": "我会游泳" }]);
    let requests = play(json!([{ "prompt": "你好", "setup": { "cards": cards } }]), [say("好")]);
    insta::assert_snapshot!(system(&requests[0]));
}

#[test]
fn the_tools_words() {
    let seed = |id: &str, text: &str| json!({ "id": id, "kind": "episode", "text": text, "daysAgo": 3 });
    let case = json!({ "prompt": "原话", "setup": { "cards": [seed("abcd1234", "甲"), seed("abcd1234", "乙"), seed("ef01", "丙")] } });
    let keyed = |kind: &str, text: &str, key: &str| {
        ("fish_remember", json!({ "kind": kind, "text": text, "source": "原话", "key": key }))
    };
    let forget = |id: &str| ("fish_forget", json!({ "id": id, "source": "原话" }));
    let made = [
        keyed("preference", " 叫小鹿 ", "称呼"),
        keyed("preference", "叫鹿姐", "称呼"),
        keyed("profile", "同键不同类", "称呼"),
        keyed("profile", "空键", " "),
        remember("profile", " ", "编的"),
        remember("profile", &"长".repeat(4001), "原话"),
        ("fish_revise", json!({ "id": "#ef01", "text": "丁", "source": "原话" })),
        forget("abcd"),
        forget("ef0"),
        forget("9999"),
        ("fish_list", json!({})),
        forget("ef01"),
    ];
    insta::assert_snapshot!(results(case, &made).join("\n"));
}

#[test]
fn a_long_list_counts_the_rest_and_a_full_bank_takes_no_more() {
    let case = json!({ "prompt": "记住", "setup": { "cards": [{ "kind": "episode", "text": "{n}", "daysAgo": 30, "copies": 5000 }] } });
    let results = results(case, &[remember("profile", "再一条", "记住"), ("fish_list", json!({}))]);
    assert!(results[0].starts_with("Error: "));
    let lines: Vec<&str> = results[1].lines().collect();
    assert_eq!((lines.len(), lines[0]), (102, "共 5000 条记忆："));
    assert!(lines[1].contains("] 5000（") && lines[101].contains("4900"));
}

#[test]
fn a_damaged_archive_or_an_overlong_message_leaves_no_section() {
    let cases = json!([{ "prompt": "记住", "setup": { "damaged": true } }, { "prompt": "长".repeat(16_001) }, { "prompt": "你好" }]);
    let made = [remember("profile", "某事", "记住"), ("fish_list", json!({}))];
    let requests = play(cases, [calls(&made), say("好"), say("好"), say("好")]);
    assert!(requests[1].results().iter().all(|result| result.starts_with("Error: ")));
    assert_eq!(
        requests.iter().map(|request| system(request).is_empty()).collect::<Vec<_>>(),
        [true, true, true, false]
    );
}

#[test]
fn a_failed_write_changes_nothing() {
    let case = json!({ "prompt": "记住", "faults": [{ "tool": "fish_remember", "outcome": "write-failed" }] });
    let results = results(
        case,
        &[remember("profile", "某事", "编的"), remember("profile", "某事", "记住"), ("fish_list", json!({}))],
    );
    assert!(results[0].starts_with(REFUSED) && results[1].starts_with("Error: EACCES"));
    assert_eq!(results[2], "还没有任何记忆。");
}

#[test]
fn a_setup_that_comes_again_does_not_bring_back_a_forgotten_card() {
    let setup = json!({ "cards": [{ "id": "abcd", "kind": "profile", "text": "旧事" }] });
    let cases = json!([{ "prompt": "忘掉", "setup": setup }, { "prompt": "你好", "setup": setup }]);
    let requests = play(cases, [call("fish_forget", json!({ "id": "abcd", "source": "忘掉" })), say("好"), say("好")]);
    assert_eq!((texts(&requests[0]).len(), texts(&requests[2]).len()), (1, 0));
}

#[test]
fn a_wrong_setup_is_refused() {
    for (setup, complaint) in [
        ("{ maxChars: 199 }", "from 200 to 20000"),
        ("{ cards: [{ id: xyz, kind: profile, text: a }] }", "hexadecimal"),
    ] {
        let prompts = format!("tools: {{ standin: memory }}\ncases: [{{ id: a, prompt: hi, setup: {setup} }}]");
        Project::with_suite(&prompts, "cases: { a: [{ calls: fish_list }] }")
            .rehearsal(&["check"])
            .exits(2)
            .says(complaint);
    }
}

#[test]
fn results_tell_a_fact_that_was_ignored_from_one_that_never_arrived() {
    let server = Server::start(|_| say("我不记得了。"));
    let flags = ["--case", "recall-same-words", "--case", "paraphrase", "--format", "csv"];
    let outcome = Project::new().run("memory", &server, &flags).exits(1);
    assert_eq!(outcome.verdict("recall-same-words", "uses-fact"), "fail");
    assert_eq!(outcome.verdict("recall-paraphrase", "uses-fact"), "not-exercised");
    assert_eq!(outcome.verdict("recall-paraphrase", "admits-miss"), "pass");
    outcome.says("`铁柱` was there, in the system prompt, and was ignored").says("`开火车` never reached the context");
}

#[test]
fn the_bundled_suite_is_sound() {
    Project::new().rehearsal(&["check", "memory"]).exits(0).says("no problems");
}
