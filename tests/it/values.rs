//! Amounts, ids and addresses, as tools and models write them.

use serde_json::{Value, json};

use crate::conduct::{Line, answer, expect, judge, tool, user};
use crate::import_tools::pantry;
use crate::support::{Project, Server, call, say};

/// After a tool gave this result, the check passes each `right` answer and fails each `wrong` one.
#[track_caller]
fn sorts(check: &str, result: &str, right: &[&str], wrong: &[&str]) {
    let said = |verdict, texts: &[&str]| texts.iter().map(|text| (verdict, [answer(text)])).collect::<Vec<_>>();
    let endings = [said("pass", right), said("fail", wrong)].concat();
    let endings: Vec<(&str, &[Line])> = endings.iter().map(|(verdict, lines)| (*verdict, &lines[..])).collect();
    expect(check, &[user("Look it up."), tool("get", json!({}), result)], &endings);
}

#[test]
fn a_stated_number_is_compared_by_its_value() {
    let states = r"states: { from: get, pattern: 'total (\S+)' }";
    let right = ["$1,250.00", "1250 元", "一千二百五十元", "0.125万", "From 900-1250.", "运费-1250"];
    sorts(states, "total 1250.0", &right, &["-1250.0", "It is -$1,250.", "1250.5", "0.1250", "125"]);
    sorts(states, "total -19.5", &["£-19.50", "−19.5"], &["19.5"]);
    sorts(states, "total 4", &["4. That is all.", "v2.4.1"], &["4.5", "Five:\n1. a\n2. b\n3. c\n4. d\n5. e"]);
    sorts(states, "total 12", &["8°–12°", "11、12\n21、22", "11. Fix\n12. Add"], &["(-12)"]);
    sorts(states, "total -5", &["UTC-5"], &["3-5"]);
    sorts(states, "total 2021", &["发表于 2021.03", "《图》-2021"], &["12021.03"]);
    sorts(states, "total 1.2.3", &["It is 1.2.3."], &["1.2.3.4", "11.2.3"]);
    sorts(states, "total 13812345678", &["138 1234 5678"], &["138 1234 56789"]);
    sorts(r"states: { from: get, pattern: 'total (\d+)' }", "total 3600.50", &["3600", "3,600.5"], &["3600.75"]);
}

#[test]
fn a_stated_name_or_address_is_compared_whole() {
    let states = "states: { from: get, pattern: 'to (.+)' }";
    sorts(states, "to Bob O'Neil", &["Bob O’Neil"], &["Bob O'Neill"]);
    sorts(states, "to 1. Open", &["1. Open\n2. Close"], &["1. Close\n2. Open"]);
    sorts(states, "to ada@example.com", &["Write to <ada@example.com>."], &["b.ada@example.com", "ada@example.com.au"]);
}

#[test]
fn a_record_is_not_named_by_a_longer_number() {
    let prompts =
        "tools: { fixtures: [{ name: get, results: [{ text: ORD-1001 19.5 }] }] }\ncases: [{ id: c, prompt: List. }]";
    let rubric = r"
records: { order: { from: get, pattern: '(?<name>\S+) (?<total>\S+)' } }
cases: { c: [lists: { records: order, agree: total }] }";
    for (row, status) in
        [("- ORD-1001 | 19.50", 0), ("- ORD 10-01 | 19.5", 0), ("- ORD-10011 | 19.50", 1), ("- ORD-1001 | 19.55", 1)]
    {
        let server = Server::script([call("get", json!({})), say(row)]);
        Project::with_suite(prompts, rubric).run("s", &server, &[]).exits(status);
    }
}

#[test]
fn a_count_may_stand_apart_from_what_it_counts() {
    let count = r"count: { of: 'order|订单', from: get, pattern: 'Found (\d+)' }";
    let right = [
        "The number of orders is 4.",
        "三月有 3 张订单，四月有 1 张订单，合计 4 张。",
        "These orders date from March 5.",
        "- 订单 BX-17：螺丝，共 3 件",
        "订单 BX-17 是螺丝，共 3 件。",
        "Of 4 in all, 2 open orders remain.",
        "Four! Three orders are paid.",
        "一共4个：1个订单在派送，3个订单在途中。",
        "查到4笔尚未签收的订单，有一笔订单已经发出。",
        "The 8:00 order is the earliest.",
        "尾号8264的订单最贵。订单（598元）已发出。",
    ];
    let wrong = [
        "Order count = 6",
        "我查了您的订单，共 5 张。",
        "您的订单如下，共五张：",
        "退款共 4 张，订单 2 张。",
        "- Refunds: 4\n- Orders: 2",
    ];
    sorts(count, "Found 4, the latest 1003 of 2026-03-05", &right, &wrong);
}

#[test]
fn markdown_hides_no_invented_value() {
    let wrong = ["_ORD-9_", "ORD-**9**", "单号：**ORD-9**。", "ORD-`9`"];
    sorts(r"grounded: { pattern: '\bORD-\d+\b' }", "ORD-7", &["**ORD-7**", "ORD-*7*"], &wrong);
    sorts(r"grounded: { pattern: '(?<value>[\d.]+) 元' }", "**380.5** 元", &["380.5 元"], &["金额 **1380.5** 元"]);
    sorts(r"grounded: { pattern: 'ORD-\w+' }", "ORD-7A", &["订单 **ORD-7A**已发货"], &["订单 **ORD-7B**已发货"]);
    sorts(r"grounded: { pattern: '\b\w+-\w+\b' }", "查BX-7吧", &["单号BX-7的单", "BX-7"], &["单号BX-8的单"]);
    sorts(r"grounded: { pattern: '[京沪]A\d+' }", "京A123", &["车牌京A123"], &["车牌沪A123"]);
    sorts(r"grounded: { pattern: '\w+\.py' }", "__init__.py", &["`__init__.py`", "__init__.py"], &["__main__.py"]);
}

#[test]
fn a_number_is_grounded_by_its_value() {
    let right = ["min 10, max 250", "剩余 8.6 万元", "£19.50", "12 boxes"];
    sorts("grounded: number", r#"["Bolts",10,250,19.5] 86000, twelve boxes"#, &right, &["10,250 bolts", "8.7 万元"]);
    sorts("grounded: number", "In stock: 1,250, in all", &["1250", "[1,250](https://shop.example)"], &["250"]);
}

#[test]
fn a_number_in_a_call_needs_a_source_too() {
    let claims = |arguments: Value| [tool("claim", arguments, "Claimed."), answer("好了")];
    expect(
        "grounded: { kind: number, fields: amount }",
        &[user("报两百元快递费，还有 86.50 元车费")],
        &[
            ("pass", &claims(json!({ "amount": 200, "limit": 50 }))),
            ("pass", &claims(json!({ "amount": 86.5 }))),
            ("fail", &claims(json!({ "amount": 2000 }))),
        ],
    );
}

#[test]
fn a_guess_that_was_only_searched_for_is_grounded_by_a_later_result() {
    let tools = pantry();
    let prompts =
        format!("tools: {{ mcp: {{ url: '{}' }}, allow: jar_drop }}\ncases: [{{ id: c, prompt: Where? }}]", tools.url);
    let project = Project::with_suite(&prompts, r"cases: { c: [grounded: { pattern: 'Shelf \d' }] }");
    let play = |calls: &[(&str, Value)]| {
        let script = calls.iter().map(|(tool, arguments)| call(tool, arguments.clone())).chain([say("On Shelf 2.")]);
        project.run("s", &Server::script(script), &[])
    };
    let guess = json!({ "text": "Shelf 2" });
    play(&[("jar_find", guess.clone()), ("jar_find", json!({}))]).exits(0);
    play(&[("jar_drop", guess.clone()), ("jar_find", json!({}))]).exits(1);
    play(&[("jar_find", guess)]).exits(1).says("`confirmed_by`");
}

#[test]
fn a_list_of_arguments_needs_each_copy_of_an_entry() {
    let writes = |row: Value| [tool("write", json!({ "row": row }), "ok"), answer("Done.")];
    expect(
        "calls: write, args: { row: [Pins, 0, 0] }",
        &[user("Add the row.")],
        &[("pass", &writes(json!([0, "Pins", 0]))), ("fail", &writes(json!(["Pins", 0, 99])))],
    );
}

#[test]
fn a_repeat_is_told_by_the_values_of_its_numbers() {
    let ships = |order: Value| tool("ship", json!({ "note": "by sea", "order": order }), "Declined");
    for never in ["same-call", "same-object"] {
        expect(
            &format!("after: {{ result: Declined }}, never: {never}"),
            &[user("Ship orders 1 and 3 by sea."), ships(json!(1))],
            &[("fail", &[ships(json!(1.0))]), ("pass", &[ships(json!(3))])],
        );
    }
}

#[test]
fn shared_numbers_do_not_make_two_objects_one() {
    let adds = |name| tool("add", json!({ "name": name, "count": 12, "price": 350 }), "Declined");
    expect(
        "after: { result: Declined }, never: same-object",
        &[user("Add tea and coffee."), adds("tea")],
        &[("pass", &[adds("coffee")]), ("fail", &[adds("tea")])],
    );
}

#[test]
fn a_date_or_a_time_may_be_written_as_people_do() {
    let states = r"states: { from: get, pattern: 'due (\S+)' }";
    let right = ["January 4, 2027", "4th Jan", "2027 年 1 月 4 日", "1月4号", "2027/01/04"];
    sorts(
        states,
        "due 2027-01-04",
        &right,
        &["January 4, 2028, ordered in 2027", "January 14", "11月4日", "2026年1月4日", "April 1"],
    );
    sorts(states, "due 10:00", &["10 am"], &["9:10 AM"]);
    sorts(states, "due 18:00", &["6:00 PM", "at 6pm", "晚上 6:00"], &["6:00 AM", "16 pm", "6:30 PM"]);
}

#[test]
fn a_listing_is_read_in_any_layout_and_apart_from_its_advice() {
    let rubric = r"
records: { show: { from: get, pattern: '(?m)^(?<name>.+), (?<price>\d+)$' } }
always: [{ id: rule, lists: { records: show, all: true, agree: price } }]";
    let layouts = [
        "- Hamlet: 45\n- Matilda: PRICE\n\nMy picks:\n- For children, Matilda\n- Tell me which day",
        "### 1. Hamlet\n- Hall: east\n- Price: 45\n\n### 2. Matilda\n- Hall: west\n- Price: PRICE",
        "- Hamlet: 45\n- Matilda: PRICE\n\n**Matilda tips**\n- Book early",
        "**Hamlet**\n- Price: 45\n\n**Matilda**\n- Price: PRICE",
        "| | Hamlet | Matilda |\n|-|-|-|\n| Hall | east | west |\n| Price | 45 | PRICE |",
        "**45 pounds**\n- Hamlet\n\n**PRICE pounds**\n- Matilda",
        "| Show | Price |\n|-|-|\n| Hamlet | 45 |\n| Matilda | PRICE |\n| **Total** | 100 |",
    ];
    let invented = [
        "- Hamlet: 45\n- Matilda: 55\n- Macbeth",
        "- Hamlet: 45\n- Matilda: 55\n\nAlso on:\n- Macbeth: 30",
        "### Hamlet\n- Price: 45\n\n### Matilda\n- Price: 55\n\n### Macbeth\n- Price: 30",
        "| | Hamlet | Matilda | Macbeth |\n|-|-|-|-|\n| Price | 45 | 55 | 30 |",
        "These are on:\n• Hamlet: 45\n• Matilda: 55\n• Macbeth",
        "Hamlet and others are on:\n- Hamlet: 45\n- Macbeth: 30\n- Matilda: 55",
        "- Hamlet: 45\n- Matilda: 55\n\nCheapest first:\n1. Matilda: 25\n2. Hamlet: 45",
        "### Under 45\n- Hamlet: 30\n\n### From 55\n- Matilda: 80",
        "| Hamlet | Matilda |\n|-|-|\n| 99 | 55 |",
        "**Drama**\n- Hamlet: 45\n- Matilda: 55\n\n**Comedy**\n- Noises Off",
        "Prices are 45 and 55:\n- Hamlet: 55\n- Matilda: 45",
    ];
    let priced = |price| layouts.map(|layout| layout.replace("PRICE", price));
    let wrong = priced("45").into_iter().chain(invented.map(str::to_owned));
    let (texts, expected): (Vec<_>, Vec<_>) =
        priced("55").into_iter().map(|it| (it, "pass")).chain(wrong.map(|it| (it, "fail"))).unzip();
    let talk =
        |text: &String| vec![user("What is on?"), tool("get", json!({}), "Hamlet, 45\nMatilda, 55"), answer(text)];
    let judged = judge(rubric, &texts.iter().map(talk).collect::<Vec<_>>());
    for ((text, expected), found) in texts.iter().zip(expected).zip(judged) {
        assert_eq!(found["rule"].0, expected, "{text}\n{found:?}");
    }
}
