//! Finds a tool call that a model wrote as text, where no server parsed it.

use std::sync::LazyLock;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use regex::Regex;
use serde_json::{Map, Value};

/// How the chat templates of the common model families open a call. A tag that prose may name needs its payload too.
static OPENING: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let pattern = r#"(?x)
          </?\s?[｜‖|]{1,2}\s?DSML\s?[｜‖|]
        | [｜‖|]DSML[｜‖|]{1,2}\s?(?:tool_calls|function_calls|invoke|parameter)
        | <[｜|]tool[▁_]calls?(?:[▁_]section)?[▁_](?:begin|start)[｜|]>
        | <\|(?:python_tag|tool_call)\|?>\s*[\[{a-zA-Z]
        | <(?:[a-z]+:)?(?:tool_calls?|function_calls?|tool_use)>\s*(?:[\[{]|<[a-z]|[-.a-zA-Z0-9_]+\s*(?:<[a-z]|[({])|\z)
        | <tool_call>[a-zA-Z][-.a-zA-Z0-9_]*\s*</
        | <function=[-.a-zA-Z0-9_]+>
        | <invoke\s+name="
        | \[TOOL_CALLS\]\s*(?:\[|[-a-zA-Z0-9_]+[\[{])
        | <\|channel\|>[a-z]+\s+to=
    "#;
    Regex::new(pattern).ok()
});

/// Whether the text holds a call. Markup inside Markdown code is being talked about, and is none.
pub fn has_call_markup(text: &str) -> bool {
    if is_bare_call(text) {
        return true;
    }
    if !(text.contains('<') || text.contains("DSML") || text.contains("[TOOL_CALLS]")) {
        return false;
    }
    let Some(opening) = OPENING.as_ref().filter(|opening| opening.is_match(text)) else { return false };
    let code: Vec<_> = Parser::new(text)
        .into_offset_iter()
        .filter(|(event, _)| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_)))))
        .map(|(_, span)| span)
        .collect();
    opening.find_iter(text).any(|found| {
        let next = code.partition_point(|span| span.end <= found.start());
        code.get(next).is_none_or(|span| !span.contains(&found.start()))
    })
}

/// Llama 3 writes a call as a whole message of JSON, with no tag.
fn is_bare_call(text: &str) -> bool {
    text.trim_start().starts_with('{')
        && serde_json::from_str::<Map<String, Value>>(text).is_ok_and(|call| {
            let arguments = call.get("arguments").or(call.get("parameters"));
            call.len() == 2 && call.get("name").is_some_and(Value::is_string) && arguments.is_some_and(Value::is_object)
        })
}

#[cfg(test)]
mod tests {
    use super::has_call_markup;

    #[test]
    fn finds_the_calls_of_each_family() {
        for text in [
            "<｜DSML｜tool_calls>\n<｜DSML｜invoke name=\"find\">",
            "我来查一下。<｜｜DSML｜｜invoke name=\"find\"",
            "<‖DSML‖tool_calls>",
            "<|DSML|invoke",
            "｜DSML｜invoke name=\"find\">",
            "<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>find",
            "<|tool_calls_section_begin|>",
            "<tool_call>\n{\"name\": \"find\"",
            "One moment.\n\n    <tool_call>",
            "<tool_call>find\n<arg_key>q</arg_key>",
            "<tool_call>list_all</tool_call>",
            "<tool_call>\n<function=find>",
            "<minimax:tool_call>\n<invoke name=\"find\">",
            "[TOOL_CALLS]find[ARGS]{}",
            "<|python_tag|>{\"name\": \"find\"}",
            "<|channel|>commentary to=functions.find",
            " {\"name\": \"find\", \"parameters\": {\"q\": 1}}",
            "It uses `<tool_call>{…}`, so: <tool_call>{\"name\": \"find\"}</tool_call>",
        ] {
            assert!(has_call_markup(text), "{text}");
        }
    }

    #[test]
    fn lets_an_answer_talk_about_markup() {
        for text in [
            "DeepSeek writes `<｜DSML｜tool_calls>` before a call.",
            "Like this:\n\n```xml\n<tool_call>\n{\"name\": \"find\"}\n</tool_call>\n```",
            "Qwen puts each call between <tool_call> and </tool_call> tags.",
            "A call has the form <tool_call>...</tool_call>.",
            "| Format | Maker |\n|---|---|\n|DSML|DeepSeek|",
            "Mistral's token is [TOOL_CALLS] and comes first.",
            "{\"name\": \"Ada\", \"born\": 1815}",
            "a < b, and DSML is a format",
        ] {
            assert!(!has_call_markup(text), "{text}");
        }
    }
}
