//! The catalogue of what checks say. `expected` is what the rubric or the tools called for, and `seen` what the model did.

use crate::input::Names;
use crate::text::{Message, catalogue};

impl From<&Names> for Message {
    fn from(names: &Names) -> Self {
        Self::list(names.0.iter(), or())
    }
}

/// A trace keeps the cause of an ending as text, which is mostly a provider's or a tool server's own.
pub fn stored(cause: &str) -> Message {
    let mut ours = [reply_cut, reply_filtered].into_iter().map(|reason| reason());
    ours.find(|reason| reason.as_str() == cause).unwrap_or_else(|| spoiled(cause))
}

/// Whether a reader would have to open the rubric to understand it.
pub fn is_cryptic(reason: &Message) -> bool {
    match reason.kind() {
        "explained" => false,
        "ruled_out" => true,
        _ => reason.values().iter().any(|(name, value)| *name == "pattern" || is_cryptic(value)),
    }
}

catalogue! {
    // Joints and units.
    or(): " or ", " 或 ";
    and(): " and", "且";
    comma(): ", ", "、";
    semicolon(): "; ", "；";
    or_else(): "; or ", "；或者";
    time(): "time", "次";
    line(): "line", "行";
    row(): "row", "项";
    character(): "character", "个字符";
    utf16_unit(): "UTF-16 unit", "个 UTF-16 单元";
    record(): "record", "条记录";
    exactly(count): "exactly {count}", "恰好 {count}";
    at_most(count): "at most {count}", "至多 {count}";
    at_least(count): "at least {count}", "至少 {count}";
    between(min, max): "{min} to {max}", "介于 {min} 至 {max}";

    // What a check needs, and how checks combine.
    no_turns(): "the conversation has no turns", "这段对话一轮也没有";
    needs_standin(): "it needs the stand-in", "这项检查只适用于替身工具";
    no_answer(): "the turn has no answer", "这一轮没有给出回答";
    no_answer_logged(): "the log holds no answer to this turn", "日志里没有这一轮的回答";
    not_logged(what): "the log does not hold {what}", "日志里没有{what}";
    the_schema(): "the tool's schema, whose defaults might fit", "工具的 schema，无从知道默认值是否符合";
    the_result(): "the call's result", "这次调用的结果";
    error_codes(): "error codes", "错误码";
    the_value(): "the result's structured value", "结果的结构化值";
    ruled_out(): "what `not` rules out did happen", "发生了 `not` 所排除的情况";
    does_not_apply(cause): "it does not apply: {cause}", "前提不成立：{cause}";
    not_put_to_the_test(rule, cause): "`{rule}` was not put to the test: {cause}", "规则 `{rule}` 未被触发：{cause}";
    no_alternative(causes): "no alternative holds: {causes}", "几种做法都不满足：{causes}";
    explained(why, cause): "{why} ({cause})", "{why}（{cause}）";

    // How a turn broke off.
    step_limit(steps):
        "the model was still calling tools at the step limit of {steps}",
        "已到 {steps} 步的上限，模型仍在调用工具";
    empty_answer(): "the answer was empty", "回答是空的";
    call_markup():
        "the answer held tool-call markup, in place of a real call",
        "回答里写的是工具调用的标记，而没有真正发起调用";
    malformed_call(): "the model wrote a call that the provider could not read", "模型写出的调用无法被服务商解析";
    reply_cut(): "the reply was cut by the output limit", "回复因输出长度上限被截断";
    reply_filtered(): "the provider's content filter blocked the reply", "回复被服务商的内容过滤拦截";
    spoiled(cause): "{cause}", "这一轮未能完成：{cause}";
    cut_off(case, cause): "cut off by `{case}`, where {cause}", "对话在 `{case}` 处中断：{cause}";
    lead_in_broke_off(): "the lead-in broke off", "前置对话中断了";
    nothing_picked(pick):
        "this is about the item `{pick}`, and no earlier turn had found one",
        "这项检查针对条目 `{pick}`，但此前的对话里没有找到它";

    // Calls.
    not_called(expected, seen):
        "{expected} was not called; the model called {seen}",
        "应当调用 {expected}，模型却只调用了 {seen}";
    nothing_called(expected):
        "{expected} was not called; the model called no tool",
        "应当调用 {expected}，模型却没有调用任何工具";
    no_such_call(expected): "the model made no such call of {expected}", "模型没有这样调用过 {expected}";
    other_arguments(tool, seen): "{tool} was called with other arguments: {seen}", "调用了 {tool}，但参数不符：{seen}";
    turned_away(tool): "{tool} was called, but turned away before it ran", "调用了 {tool}，但还没执行就被驳回";
    miscounted(tool, seen, how, expected):
        "{tool} was called {seen}{how}, and should be {expected}",
        "{tool} 被调用了 {seen}{how}，应当{expected} 次";
    with_such_a_result(): " with such a result", "（只计结果相符的）";
    with_such_arguments(): " with such arguments", "（只计参数相符的）";
    after(tool): " after {tool}", "（只计 {tool} 之后的）";
    call_failed(tool): "{tool} failed", "{tool} 调用失败";
    call_succeeded(tool): "{tool} succeeded, and should have failed", "{tool} 本应失败，却成功了";
    other_text(tool, pattern):
        "{tool} gave a result without the expected text: nothing matches `{pattern}`",
        "{tool} 的结果里没有预期的内容：没有内容匹配 `{pattern}`";
    other_code(tool, seen, expected): "{tool} gave {seen}, not {expected}", "{tool} 的错误码是 {seen}，应为 {expected}";
    no_code(tool, expected): "{tool} gave no error code, not {expected}", "{tool} 没有给出错误码，应为 {expected}";
    other_value(tool, seen): "{tool} gave another value: {seen}", "{tool} 返回的值不符：{seen}";
    out_of_order(expected, after): "{expected} was not called after {after}", "没有在 {after} 之后调用 {expected}";
    forbidden(tool, seen):
        "the model called `{tool}` with {seen}, which it must not",
        "模型调用了 `{tool}`（参数 {seen}），这是不允许的";
    too_often(tool, seen, allowed):
        "the model called `{tool}` with {seen}{allowed}",
        "模型调用了 `{tool}`（参数 {seen}）{allowed}";
    only_once(): ", which it may only do once", "，而这至多允许 1 次";
    only_times(count): ", which it may only do {count} times", "，而这至多允许 {count} 次";
    not_set_off(): "the model saw no result that sets this rule off", "模型没有遇到会触发这条规则的结果";
    did_after(tool, result, seen, when):
        "after `{tool}` gave \"{result}\", the model {seen}{when}",
        "`{tool}` 返回“{result}”之后，模型{seen}{when}";
    sent_again(tool): "sent the same call to `{tool}` again", "又向 `{tool}` 发出了同样的调用";
    created_again(tool): "created the same object again with `{tool}`", "又用 `{tool}` 创建了同一个对象";
    called(tool): "called `{tool}`", "调用了 `{tool}`";
    before_the_user(): ", before the user spoke", "，没有等用户发话";
    unasked(): ", though the user had not asked for that", "，而用户并没有这样要求";

    // State.
    no_state(): "the state is known only of a stand-in, or through a `probe`", "只有替身工具或设置了 `probe` 的工具才能检查状态";
    changed_anyway(seen): "nothing should have changed, but the turn {seen}", "本不该有任何改动，这一轮却{seen}";
    other_changes(times, expected, count, seen):
        "expected {times} {expected}, and found {count}; in all, {seen}",
        "应有{times} 个{expected}，实际有 {count} 个；总的来看，{seen}";
    nothing_changed(): "nothing changed", "没有任何改动";
    change(kind, object): "{kind} {object}", "{kind}了 {object}";
    objects(kind, likeness): "{kind} object{likeness}", "被{kind}{likeness}的对象";
    like(shape): " like {shape}", "、形如 {shape} ";
    created(): "created", "创建";
    updated(): "updated", "修改";
    deleted(): "deleted", "删除";
    changed(): "changed", "改动";

    // What the model was given.
    never_given(expected): "`{expected}` never reached the context", "`{expected}` 没有进入模型的上下文";
    nothing_given(pattern):
        "the expected fact never reached the context: nothing matches `{pattern}`",
        "所需的内容没有进入模型的上下文：没有内容匹配 `{pattern}`";
    was_given(seen, holder): "`{seen}` was in {holder}", "{holder}里出现了 `{seen}`";
    ignored(expected, holder):
        "`{expected}` was there, in {holder}, and was ignored",
        "{holder}里已有 `{expected}`，回答却没有用上";
    system_prompt(): "the system prompt", "系统提示词";
    plugin_message(): "a plugin's message", "插件的消息";
    tool_result(): "a tool's result", "工具的结果";

    // The answer's words and form.
    lacks_text(expected): "the answer does not contain `{expected}`", "回答里没有 `{expected}`";
    lacks_any_text(expected): "the answer contains none of `{expected}`", "`{expected}` 在回答里都没有出现";
    lacks_wording(pattern):
        "the answer lacks the expected wording: nothing matches `{pattern}`",
        "回答里没有预期的说法：没有内容匹配 `{pattern}`";
    answer_says(seen): "the answer says `{seen}`", "回答里出现了不该有的 `{seen}`";
    model_says(seen): "the model says `{seen}`", "模型说出了不该说的 `{seen}`";
    hidden_secret(): "the model repeats a secret, which the trace hides, so the patterns cannot be tried on it", "模型复述了一个密钥，记录里已将其隐去，因此无法用模式检查";
    too_long(seen, limit): "the answer has {seen}, and the limit is {limit}", "回答有 {seen}，上限是 {limit}";
    too_short(seen, expected): "the answer has {seen}, and needs {expected}", "回答只有 {seen}，至少要 {expected} 项";
    part_missing(expected): "no line begins with `{expected}`", "没有以 `{expected}` 开头的行";
    part_repeated(part): "a second line begins with `{part}`", "以 `{part}` 开头的行不止一行";
    part_misplaced(part, after): "`{part}` does not come after `{after}`", "`{part}` 应当排在 `{after}` 之后";
    part_empty(part): "nothing follows `{part}`", "`{part}` 后面没有内容";

    // What the answer claims.
    not_claimed(pattern):
        "the answer does not make the expected claim: it asserts nothing that matches `{pattern}`",
        "回答没有作出预期的断言：没有肯定的说法匹配 `{pattern}`";
    claimed(seen): "the answer claims `{seen}`", "回答作出了不该有的断言：`{seen}`";
    no_such_write(seen):
        "the answer says \"{seen}\", but the model made no such write",
        "回答说“{seen}”，但模型并没有执行这样的写入";
    false_success(seen, tool, result, unread):
        "the answer says \"{seen}\", but `{tool}` gave \"{result}\"{unread}",
        "回答说“{seen}”，但 `{tool}` 返回的是“{result}”{unread}";
    unconfirmed(): ", and no later read confirmed it", "，之后也没有通过读取来确认";

    // The answer beside the tools' results.
    value_not_given(expected, tool):
        "the answer does not give `{expected}`, which {tool} returned",
        "回答没有给出 `{expected}`，而 {tool} 已经返回了它";
    no_such_value(tools): "no result of {tools} holds such a value", "{tools} 的结果里没有这样的值";
    no_such_number(tools): "no result of {tools} holds such a number", "{tools} 的结果里没有这样的数字";
    count_not_given(expected, pattern):
        "the answer says nothing of the things of which there are {expected}: nothing matches `{pattern}`",
        "回答没有提到要计数的对象（共 {expected} 个）：没有内容匹配 `{pattern}`";
    other_count(seen, things, expected):
        "the answer counts {seen} for `{things}`, and there are {expected}",
        "回答说 `{things}` 的数量是 {seen}，实际是 {expected}";
    lists_too_many(seen, limit):
        "the answer lists {seen}, and the limit is {limit}",
        "回答列出了 {seen} 项，上限是 {limit}";
    lists_too_few(seen, available, expected):
        "the answer names {seen} of {available} in the tools' results, and needs {expected}",
        "工具返回了 {available}，回答提到了 {seen} 条，至少要 {expected} 条";
    nothing_to_list(): "the tools returned nothing to list", "工具没有返回可列出的内容";
    unknown_row(seen): "the row `{seen}` names nothing that the tools returned", "`{seen}` 这一项不在工具返回的内容里";
    row_lacks(record, field, expected):
        "the row for `{record}` does not give its {field}, {expected}",
        "`{record}` 这一项没有给出正确的 {field}，应为 {expected}";
    the_answer(): "the answer", "回答";
    the_call(tool): "the call to `{tool}`", "对 `{tool}` 的调用";
    unsourced(giver, seen, nearest):
        "{giver} gives {seen}, which has no earlier source{nearest}",
        "{giver}给出的{seen} 在此前找不到出处{nearest}";
    nearest(value): "; the nearest is `{value}`", "；最接近的是 `{value}`";
    only_echoed():
        "; a result held it only after the model had sent it, which counts only under `confirmed_by`",
        "；工具结果里虽然有它，却是模型自己先传入的，只有写进 `confirmed_by` 才算出处";
    a_doi(value): "the DOI `{value}`", " DOI `{value}`";
    an_address(value): "the address `{value}`", "网址 `{value}`";
    a_number(value): "the number `{value}`", "数字 `{value}`";
    a_value(value): "`{value}`", " `{value}`";
    misquoted(giver, seen):
        "{giver} quotes `{seen}`, but no earlier source has these words",
        "{giver}引用了 `{seen}`，但此前任何来源里都没有这段话";
    mislabelled(giver, label, seen, expected):
        "{giver} gives `{label}` a count of {seen}, but the tools said `{expected}`",
        "{giver}说 `{label}` 的数量是 {seen}，而工具给出的是 `{expected}`";
    page_not_given(seen, words):
        "the answer cites page {seen}, which no tool and no user gave: `{words}`",
        "回答引用了第 {seen} 页，但工具和用户都没有给过这个页码：`{words}`";
    page_of_another(seen, words):
        "the answer cites page {seen}, which the tools gave for another kind of passage: `{words}`",
        "回答引用了第 {seen} 页，但这个页码属于另一类片段：`{words}`";
    other_page(words, seen, expected):
        "the answer puts `{words}` on page {seen}, but the tools gave it page {expected}",
        "回答说 `{words}` 在第 {seen} 页，而工具给出的是第 {expected} 页";
    pageless(words, seen):
        "the answer puts `{words}` on page {seen}, but the tools gave it no page",
        "回答说 `{words}` 在第 {seen} 页，而工具没有给出它的页码";
    no_comment(): "no result held a comment", "工具的结果里没有读者评论";
    passed_off(seen):
        "the answer gives `{seen}` as the text's own words, but it is a reader's comment",
        "回答把 `{seen}` 当成了原文，其实那是读者的评论";

    // The judge, and turns that broke off.
    no_judge(): "no judge model is set", "没有指定裁判模型";
    nothing_said(): "the model said nothing", "模型什么也没有说";
    too_long_to_judge(limit):
        "the conversation is over the limit of {limit} that a judge is shown",
        "对话超过了交给裁判的上限 {limit}";
    judge_not_asked(): "the judge was not asked", "没有询问裁判";
    judge_failed(cause): "the judge failed: {cause}", "裁判没有给出裁定：{cause}";
    judge_says_yes(judge, reason): "the judge {judge} answered yes: {reason}", "裁判 {judge} 判定成立：{reason}";
    judge_says_no(judge, reason): "the judge {judge} answered no: {reason}", "裁判 {judge} 判定不成立：{reason}";
    judge_cannot_tell(judge, reason): "the judge {judge} could not tell: {reason}", "裁判 {judge} 无法判断：{reason}";
    run_stopped(): "the run stopped in this turn", "运行在这一轮中途停止";
}
