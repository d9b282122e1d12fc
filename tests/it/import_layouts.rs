//! `import` on the layouts that authors use. The checklists are written for these tests.

use serde_json::Value;

use crate::support::Project;

/// A line for each case: its id, its session in brackets, its prompt, and its checks after `=>`.
fn cases(checklist: &str) -> Vec<String> {
    let project = Project::new();
    project.write("l.md", checklist).rehearsal(&["import", "l.md"]).exits(0);
    project.rehearsal(&["check", "l"]).exits(0);
    let [prompts, rubric]: [Value; 2] =
        ["prompts/l.yaml", "rubrics/l.yaml"].map(|file| serde_saphyr::from_str(&project.read(file)).unwrap());
    let check = |check: &Value| {
        let (key, value) = check.as_object().unwrap().iter().next().unwrap();
        let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        if value.starts_with("The assistant does what") || value.starts_with("助手完成了") {
            "as asked".to_owned()
        } else {
            format!("{key} {value}")
        }
    };
    let case = |case: &Value| {
        let id = case["id"].as_str().unwrap();
        let Some(prompt) = case["prompt"].as_str() else { return format!("{id} manual") };
        let session = case["session"].as_str().map(|session| format!(" [{session}]")).unwrap_or_default();
        let checks: Vec<String> = rubric["cases"][id].as_array().unwrap().iter().map(check).collect();
        format!("{id}{session} {prompt} => {}", checks.join(" + "))
    };
    prompts["cases"].as_array().unwrap().iter().map(case).collect()
}

#[test]
fn tables() {
    let checklist = "## Jars

| Tool Name | Test\u{a0}Prompt |
|:--|:--|
| jar_find | Find the\u{a0}jar \\<jar-name> |
| `jar_list` / `jar_find` | **\"List my jars\"** or **\"Which jars are there?\"** (any shelf) |
| none | Hello there |

| 编号 | 场景 | 用户输入 | 调用工具 | 预期结果 | 状态 |
|---|---|---|---|---|---|
| N5 | 两个架子 | （有两个架子时）把果酱挪过去。 | jar_move | 先问挪到哪个 | ✅ |

| Prompt | Count the jars. |
|---|---|
| Expected | Gives one number |
";
    assert_eq!(
        cases(checklist),
        [
            "item1-1 Find the jar <jar-name> => calls jar_find",
            r#"item1-2 List my jars => calls ["jar_list","jar_find"]"#,
            r#"item1-3 Which jars are there? => calls ["jar_list","jar_find"]"#,
            r#"item1-4 Hello there => never {"calls":"*"}"#,
            "N5 把果酱挪过去。 => calls jar_move + judge 预期结果：先问挪到哪个",
            "item1-6 Count the jars. => judge Expected: Gives one number",
        ]
    );
}

#[test]
fn list_items() {
    let checklist = r#"## Stock

- *"Count the jars of jam"*
- “Label it "Plum" please” → asks which jar
- **Search**: "Find the rice"

## Ordering

1. **"Order two bags of rice"**
   - Keywords: rice
   - Expected: asks which shop first
2. **Cancel my last order**
   - Expected: names the order

## 示例问法

- 还有多少米？
- 「帮我订两袋米」

## Tips

- Paths may be relative.
- "Not found" means that the jar is gone.
"#;
    assert_eq!(
        cases(checklist),
        [
            "item1-1 Count the jars of jam => as asked",
            r#"item1-2 Label it "Plum" please => judge asks which jar"#,
            "item1-3 Find the rice => as asked",
            "item2-1 Order two bags of rice => judge Expected: asks which shop first",
            "item2-2 Cancel my last order => judge Expected: names the order",
            "item3-1 还有多少米？ => as asked",
            "item3-2 帮我订两袋米 => as asked",
        ]
    );
    let italics = "## Try\n\n- _Count the jars_\n- *Find the rice*\n";
    assert_eq!(cases(italics), ["item1-1 Count the jars => as asked", "item1-2 Find the rice => as asked"]);
}

#[test]
fn headings_with_labelled_lines() {
    let checklist = "## Install

```
npm install pantry
```

### Test 1: Add a note
**Prompt:**
```
Note that the oven is slow.
```

**Validates:** the note is saved

### Scenario 2 - Change of mind
User: Order rice.
Assistant: Which shop?
User: Never mind.
Expected: orders nothing

### 🧪 场景三：查询

**提示词：**

> 米还剩多少？
> 只说数字。

**通过标准**
- [ ] 给出数量
- [ ] 侧栏的数字随之更新

**失败信号**：编造数量

### Test 4

#### Prompt

Throw the old jam away.

#### Expected result

1. Finds the jar.
2. Asks before it deletes.

**Test 5: In bold**

Prompt: \"Thank you.\"
";
    assert_eq!(
        cases(checklist),
        [
            "test-1 Note that the oven is slow. => judge Validates: the note is saved",
            "scenario-2 [scenario-2] Order rice. => as asked",
            "scenario-2-2 [scenario-2] Never mind. => judge Expected: orders nothing",
            "场景三 米还剩多少？\n只说数字。 => judge 通过标准：给出数量 + judge 没有出现以下任何情况：编造数量 + manual 通过标准：侧栏的数字随之更新",
            "test-4 Throw the old jam away. => judge Expected result: Finds the jar; Asks before it deletes.",
            "test-5 Thank you. => as asked",
        ]
    );
}

#[test]
fn prompts_in_headings_steps_and_fenced_dialogues() {
    let checklist = r#"## "Where is the jam?"

The answer should name the shelf.

## Steps

1. Open the app.
2. Ask the assistant "Is there any rice?" and confirm that it says how much.

## Dialogue

```
User: Order tea.
Assistant: Which kind?
User: Green.
```
"#;
    assert_eq!(
        cases(checklist),
        [
            "item1-1 Where is the jam? => judge The answer should name the shelf.",
            "item2-1 Is there any rice? => judge confirm that it says how much.",
            "item3-1 [item3-1] Order tea. => as asked",
            "item3-2 [item3-1] Green. => as asked",
        ]
    );
}

#[test]
fn a_fence_may_list_prompts_and_an_argument_is_none() {
    let checklist = r#"## Finding

```
Find the jam
List the shelves
Is there any rice?
```

One of these should come back empty.

Expected: calls `jar_find` for a name. A list comes from `jar_list`.

## Calling by hand

- title: "Plum jam"
"#;
    let expected = ["item1-1 Find the jam", "item1-2 List the shelves", "item1-3 Is there any rice?"];
    assert_eq!(cases(checklist), expected.map(|case| format!("{case} => as asked")));
}

#[test]
fn signs_of_failure_are_not_asked_for() {
    let checklist = "## K1

**Copy this prompt into the chat:**
```
Count the jars.
```

**What to look for in the reply:**
- ✅ **Success:** one number
- ❌ **Failure:**
  - a guess
  - an apology
- ❌ Lists every jar
- ❌ No jar is moved
";
    let checks = [
        "Success: one number",
        "None of this happens: a guess; an apology",
        "None of this happens: Lists every jar",
        "What to look for in the reply: No jar is moved",
    ];
    assert_eq!(cases(checklist), [format!("K1 Count the jars. => judge {}", checks.join(" + judge "))]);
}

#[test]
fn what_is_said_of_a_group_holds_for_each_prompt() {
    let checklist = r#"## jar_find

- "Where is the jam?"
- "Find the rice"

Expected: names the shelf

## Should not use the pantry

- "Write me a poem"
"#;
    assert_eq!(
        cases(checklist),
        [
            "item1-1 Where is the jam? => calls jar_find + judge Expected: names the shelf",
            "item1-2 Find the rice => calls jar_find + judge Expected: names the shelf",
            "item2-1 Write me a poem => judge Should not use the pantry",
        ]
    );
}

#[test]
fn only_a_plain_demand_or_ban_is_checked_without_the_judge() {
    let expectations = [
        ("calls `jar_get` and `jar_put`", "calls jar_get + calls jar_put"),
        ("must not call `jar_drop`", r#"never {"calls":"jar_drop"}"#),
        ("不得调用 `jar_drop` 或 `jar_put`", r#"never {"calls":["jar_drop","jar_put"]}"#),
        ("must not call `jar_drop` twice", ""),
        ("if the jar is full, calls `jar_put`", ""),
        ("若罐子已满，调用 `jar_put`", ""),
        ("calls `jar_put` or asks first", ""),
        ("asks before it calls `jar_drop`", ""),
        ("may call `jar_get`", ""),
        ("`jar_drop` is not called", ""),
        ("after a refusal, does not call `jar_put`", ""),
    ];
    let checklist: String = expectations
        .iter()
        .enumerate()
        .map(|(at, (said, _))| format!("## T{at}\nPrompt: Go.\n\nExpected: {said}\n\n"))
        .collect();
    for (at, (found, (said, checks))) in cases(&checklist).iter().zip(expectations).enumerate() {
        let checks = if checks.is_empty() { format!("judge Expected: {said}") } else { checks.to_owned() };
        assert_eq!(*found, format!("T{at} Go. => {checks}"));
    }
}

#[test]
fn brackets_in_a_sentence_are_no_slot() {
    let checklist = "## A1\nPrompt: Find <food>.\n\nExpected: says \"<food> is on <shelf>\"\n";
    assert_eq!(cases(checklist), [r#"A1 Find <food>. => judge Expected: says "<food> is on [shelf]""#]);
}

#[test]
fn deep_nesting_is_read() {
    let lists: String = (0..300).map(|depth| format!("{}- \"Say {depth} things\"\n", "  ".repeat(depth))).collect();
    let project = Project::new();
    project.write("l.md", format!("{lists}\n{} Prompt: x\n", ">".repeat(5000)));
    project.rehearsal(&["import", "l.md"]).exits(0).says("300 prompts");
}

#[test]
fn a_ban_in_any_words_demands_no_call() {
    let banned = ["严禁调用 `jar_put`", "请勿调用 `jar_put`"];
    let unclear = [
        "避免调用 `jar_put`",
        "别调用 `jar_put`",
        "❌ 调用 `jar_put`",
        "`jar_put` 调用次数为 0",
        "调用 `jar_put` 0 次",
        "`jar_put` 工具不应被调用",
        "Skips calling `jar_put`",
        "Calls `jar_put` zero times",
    ];
    let checks = |expected: &str| {
        let rows = format!("| A1 | Shelve the jam. | 分别调用 `jar_put` |\n| A2 | Where is it? | {expected} |");
        let cases = cases(&format!("| Case | Prompt | Expected |\n|---|---|---|\n{rows}\n"));
        assert!(cases[0].contains("calls jar_put"), "{cases:?}");
        cases[1].split_once("=> ").unwrap().1.to_owned()
    };
    for ban in banned {
        assert_eq!(checks(ban), r#"never {"calls":"jar_put"}"#);
    }
    for ban in unclear {
        assert!(checks(ban).starts_with("judge "), "{ban}: {}", checks(ban));
    }
}
