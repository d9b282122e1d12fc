//! The wording that checklists have in common, in Chinese and English.

/// A pattern that is compiled once.
macro_rules! regex {
    ($pattern:expr) => {{
        static COMPILED: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).expect("the pattern is valid"));
        &*COMPILED
    }};
}
pub(super) use regex;

/// The id that opens a text, such as `G1` or `TC-03`, and what follows it. A range such as `G1–G8` is no id.
pub fn leading_id(text: &str) -> Option<(&str, &str)> {
    let found = regex!(r"^(?:(?i:case|test|scenario) |用例 ?|场景 ?)?([A-Z]{1,6}(?:-[A-Z]{1,6})?[-_]?[0-9]{1,4}(?:[.-][0-9]{1,3})*[a-z]?)")
        .captures(text)?
        .get(1)?;
    let rest = &text[found.end()..];
    let goes_on = regex!(r"^([A-Za-z0-9]|\s*([-–—~～/、]|至|到|to )\s*[A-Z]{1,6}-?[0-9])").is_match(rest);
    (!goes_on)
        .then(|| (found.as_str(), rest.trim_start_matches([' ', '.', ':', '：', '、', '-', '–', '—', '\u{3000}'])))
}

/// The case that a heading such as `Refused (W1 variant)` belongs to, and the heading up to there.
pub fn parent_id(heading: &str) -> Option<(&str, &str)> {
    let brackets = regex!(r"[（(]([^（()）]+)[）)]").captures(heading)?;
    let (id, _) = leading_id(brackets.get(1)?.as_str())?;
    Some((id, &heading[..brackets.get(0)?.end()]))
}

/// What follows `Prompt:`, or the like, without its quotation marks.
pub fn labelled_prompt(text: &str) -> Option<&str> {
    let label =
        regex!(r"^(?i:(user )?prompt|say|ask|user( says)?|提示词|提问|问法|用户(输入|说)?)\s*[:：]\s*").find(text)?;
    Some(unquoted(text[label.end()..].trim())).filter(|prompt| !prompt.is_empty())
}

pub fn unquoted(text: &str) -> &str {
    let inside = |(open, close): (char, char)| {
        text.strip_prefix(open)?.strip_suffix(close).filter(|inner| !inner.contains([open, close]))
    };
    [('"', '"'), ('“', '”'), ('「', '」')].into_iter().find_map(inside).unwrap_or(text)
}

pub fn heads_prompts(column: &str) -> bool {
    regex!(r"^(?i:(user |test )?(prompt|input|message|question)s?|say|ask|user( says)?|(用户|测试)?(提示词|提问|问法|输入|问题))$")
        .is_match(column.trim())
}

pub fn heads_expectations(text: &str) -> bool {
    regex!(r"^(?i:expect|accept|should|pass(es)? (if|when|criteria)|tools?\b|期望|预期|验收|工具)")
        .is_match(text.trim())
}

pub fn heads_tools(text: &str) -> bool {
    regex!(r"^(?i:(expected )?tools?( calls?)?|(期望|预期|对应)?工具(调用)?)\**\s*([:：]|$)")
        .is_match(text.trim_start_matches('*'))
}

pub fn is_aside(quote: &str) -> bool {
    regex!(r"^(?i:\[!|note|tip|warning|caution|注意?[:：]|提示[:：]|说明|准备|前置)").is_match(quote)
}

/// Whether a fence of this language may hold a prompt, and not code.
pub fn is_prose(language: &str) -> bool {
    regex!(r"^(?i:|text|txt|plain(text)?|prompt|user|md|markdown)$").is_match(language)
}

/// Whether the text says that cases must, not merely may, share a conversation.
pub fn demands_one_session(text: &str) -> bool {
    let phrase = regex!(r"(?i)同一个?(会话|对话)|\b(same|one|single) (session|conversation|chat)\b");
    text.split(['。', '.', '；', ';', '，']).any(|clause| {
        phrase
            .find(clause)
            .is_some_and(|found| !regex!(r"(?i)可|不|无需|\b(can|may|not|never)\b").is_match(&clause[..found.start()]))
    })
}

/// The text of a checkbox item.
pub fn checkbox(item: &str) -> Option<&str> {
    regex!(r"^\[[ xX]\]\s+").find(item).map(|mark| &item[mark.end()..])
}

/// The letter of a heading such as `B. Sending`.
pub fn section_letter(heading: &str) -> Option<&str> {
    Some(regex!(r"^([A-Z])[.、)]").captures(heading)?.get(1)?.as_str())
}
