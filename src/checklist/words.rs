//! The wording that checklists have in common, in Chinese and English.

use crate::text::{self, is_cjk};

/// A pattern that is compiled once.
macro_rules! regex {
    ($pattern:expr) => {{
        static COMPILED: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).expect("the pattern is valid"));
        &*COMPILED
    }};
}
pub(super) use regex;

const TITLE_CHARS: usize = 48;
const QUOTES: [(char, char); 4] = [('"', '"'), ('“', '”'), ('「', '」'), ('『', '』')];
const AFTER_ID: [char; 9] = [' ', '.', ':', '：', '、', '-', '–', '—', '·'];

/// Without the emoji and the marks that open it.
pub fn undecorated(text: &str) -> &str {
    let marks = regex!(r"^(\d\u{fe0f}?\u{20e3}|[\p{So}\p{Mn}\p{Cf}\s*])*").find(text);
    text[marks.map_or(0, |marks| marks.end())..].trim_end()
}

/// The id that opens a text, such as `G1` or `TC-03`, and what follows it. A range such as `G1–G8` is no id.
pub fn leading_id(text: &str) -> Option<(&str, &str)> {
    let found = regex!(r"^(?:(?i:case|test|scenario) |用例 ?|场景 ?)?([A-Z]{1,6}(?:-[A-Z]{1,6})?[-_]?[0-9]{1,4}(?:[.-][0-9]{1,3})*[a-z]?)")
        .captures(text)?
        .get(1)?;
    let rest = &text[found.end()..];
    let goes_on = regex!(r"^([A-Za-z0-9]|\s*([-–—~～/、]|至|到|to )\s*[A-Z]{1,6}-?[0-9])").is_match(rest);
    (!goes_on).then(|| (found.as_str(), rest.trim_start().trim_start_matches(AFTER_ID)))
}

/// An id made of an opening such as `Test 1:` or `场景二`, and what follows it.
pub fn counted_case(text: &str) -> Option<(String, &str)> {
    let opening = regex!(
        r"(?x)^(?:(?i:(?:test\ )?(test|case|scenario|prompt|task))\s*\#?|(?:测试)?(测试|用例|场景|任务|案例|提示词)\s*)
          (\d{1,4}(?:\.\d{1,3})*[a-z]?|[一二三四五六七八九十]{1,3})"
    );
    let found = opening.captures(text)?;
    let id = match found.get(1) {
        Some(word) => format!("{}-{}", word.as_str().to_lowercase(), &found[3]),
        None => format!("{}{}", &found[2], &found[3]),
    };
    let rest = text[found.get(0)?.end()..].trim_start().trim_start_matches(AFTER_ID);
    Some((id, rest.strip_prefix(['(', '（']).and_then(|rest| rest.strip_suffix([')', '）'])).unwrap_or(rest)))
}

/// What follows the number of a heading such as `2.1 Search` or `三、导出`.
pub fn unnumbered(heading: &str) -> &str {
    let number = regex!(r"^(\d{1,3}(\.\d{1,3})*[.)、]?\s+|\d{1,3}[.)、]|[一二三四五六七八九十]{1,3}、)").find(heading);
    &heading[number.map_or(0, |number| number.end())..]
}

/// The case that a heading such as `Refused (W1 variant)` belongs to, and the heading up to there.
pub fn parent_id(heading: &str) -> Option<(&str, &str)> {
    let brackets = regex!(r"[（(]([^（()）]+)[）)]").captures(heading)?;
    let (id, _) = leading_id(brackets.get(1)?.as_str())?;
    Some((id, &heading[..brackets.get(0)?.end()]))
}

/// The quotations that a text opens with, as in `"A" or "B" (a remark)`, and what follows them.
pub fn quotations(text: &str) -> (Vec<&str>, &str) {
    let (mut quoted, mut rest) = (Vec::new(), text.trim());
    loop {
        let joint = regex!(r"^\s*(,? ?or\b|或者?|[/,，、;；]|\n)?\s*").find(rest).map_or(0, |joint| joint.end());
        let Some((inside, after)) = quotation(&rest[joint..]) else { return (quoted, rest.trim()) };
        quoted.push(inside.trim());
        rest = after;
    }
}

/// A quotation ends at the first closing mark that no word follows, and that closes no quotation inside it.
fn quotation(text: &str) -> Option<(&str, &str)> {
    let (open, close) = QUOTES.into_iter().find(|(open, _)| text.starts_with(*open))?;
    let inside = &text[open.len_utf8()..];
    let ends = regex!(
        r#"^(\s*$|\s*([-–—→⇒:：(（]|=>)|\s*(,? ?or\b|或者?|[/,，、;；]|\n)\s*["“「『]|\s*\n|[.。]$|[.。,，]?\s*(and )?([Ee]xpect|[Ss]hould|[Vv]erify|[Cc]onfirm|[Cc]heck|预期|期望|应))"#
    );
    let mut is_nested = false;
    for (at, mark) in inside.match_indices([open, close]) {
        let after = &inside[at + mark.len()..];
        if mark.starts_with(close) && !is_nested && ends.is_match(after) {
            return Some((&inside[..at], after));
        }
        is_nested = if open == close { !is_nested } else { mark.starts_with(open) };
    }
    None
}

/// A condition in brackets, as in `(With two accounts) Move it.`, and the prompt after it.
pub fn condition(text: &str) -> Option<(&str, &str)> {
    let found = regex!(r"(?s)^[（(]([^（()）]{2,})[）)]\s*(\S.*)$").captures(text)?;
    Some((found.get(1)?.as_str(), found.get(2)?.as_str()))
}

/// Whether the text is long enough to be something that a person says, and not a name or a value.
pub fn is_sentence(text: &str) -> bool {
    let chinese = text.chars().filter(|&c| is_cjk(c)).count();
    (chinese >= 3 || text.split_whitespace().count() >= 2) && !text.ends_with([':', '：'])
}

/// Whether a fence lists prompts: three or more lines that each stand alone, with no full stop, comma or list mark.
pub fn is_one_a_line(text: &str) -> bool {
    let stands_alone =
        |line: &str| regex!(r"^\s*[\p{Lu}\p{Han}].*[^.,:;。，：；、]$").is_match(line) && is_sentence(line);
    text.lines().count() >= 3 && text.lines().all(stands_alone)
}

/// Whether a fence of this language may hold a prompt, and not code.
pub fn is_prose(language: &str) -> bool {
    regex!(r"^(?i:|text|txt|plain(text)?|prompt|user|md|markdown)$").is_match(language)
}

/// Whether text that is not marked as code still is some: JSON, a shell command, a call or a tree of files.
pub fn is_code(text: &str) -> bool {
    regex!(
        r#"(?x)^( \{\s*" | \[\s*[{"] | \$\  | \./ | [\w.]+\(.*\)$ | [A-Z_]+= | https?://\S+$
          | (npm|npx|pnpm|yarn|pip3?|uvx?|python3?|node|cargo|git|cd|curl|docker|sudo|mkdir|export\ [A-Z_]+=)\ ?\b[^\p{Han}?]*$
        ) | [├└]─"#
    )
    .is_match(text)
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

/// The letter of a heading such as `B. Sending`.
pub fn section_letter(heading: &str) -> Option<&str> {
    Some(regex!(r"^([A-Z])[.、)]").captures(heading)?.get(1)?.as_str())
}

/// Word processors and web pages leave these where a plain space was meant.
pub fn with_plain_spaces(text: &str) -> String {
    text.replace(['\u{a0}', '\u{202f}'], " ")
}

/// The first clause, since a heading may have run into its paragraph.
pub fn title(text: &str) -> String {
    let text = text.replace('`', "");
    let end = regex!(r"[，。；：]|[.;:] |\n").find_iter(&text).map(|mark| mark.start()).find(|&at| at > 3);
    text::excerpt(text[..end.unwrap_or(text.len())].trim_end_matches([':', '：']), TITLE_CHARS)
}
