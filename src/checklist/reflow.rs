//! Puts back the line breaks of Markdown that was pasted onto one line.
//!
//! Headings, fences, list items and table rows can be found again by their marks. Where a heading ended and its
//! first paragraph began is lost for good.

use super::words::{self, regex};

/// Whether most of the text stands on one line, with the marks of blocks in the middle of it.
pub fn is_flattened(text: &str) -> bool {
    let longest = text.lines().max_by_key(|line| line.len()).unwrap_or_default();
    longest.len() * 2 > text.len() && regex!(r"\S +(#{2,6} |``` |- \[[ xX]\] |\| :?-{3})").is_match(longest)
}

pub fn reflow(text: &str) -> String {
    let mut out = String::new();
    let mut rest = text;
    let mut line_start = 0;
    while let Some(c) = rest.chars().next() {
        let line = &out[line_start..];
        let after_space = line.is_empty() || line.ends_with(char::is_whitespace);
        if let Some((block, after)) = after_space.then(|| fence(rest).or_else(|| table(rest))).flatten() {
            out.push_str(&format!("\n\n{block}\n\n"));
            (rest, line_start) = (after.trim_start(), out.len());
            continue;
        }
        if (after_space && starts_block(line, rest)) || starts_labelled_line(line, rest) {
            out.push_str("\n\n");
            line_start = out.len();
        }
        let whole = regex!(r"^(`[^`]{1,500}`|\*\*[^*]{1,200}\*\*|#+|「[^」]{1,200}」)").find(rest);
        let (piece, after) = rest.split_at(whole.map_or(c.len_utf8(), |found| found.end()));
        out.push_str(piece);
        rest = after;
    }
    out
}

fn starts_block(line: &str, rest: &str) -> bool {
    if regex!(r"^(#{1,6} |[-*] \[[ xX]\] |--- )").is_match(rest) {
        return true;
    }
    if !regex!(r"^([-*>]|\d{1,2}\.) ").is_match(rest) {
        return false;
    }
    // A dash or a number may also be part of a sentence, or of a heading such as `## A1 - Title`.
    let before = line.trim_end();
    let opening = before.trim_start_matches(['#', '-', '*', '>', ' ']).trim_end_matches('*');
    let only_opens = opening.is_empty() || words::leading_id(opening).is_some_and(|(_, title)| title.is_empty());
    let in_sentence = before.ends_with(char::is_alphanumeric)
        && !before.starts_with('#')
        && (!rest.starts_with('-') || rest.chars().nth(2).is_some_and(|c| c.is_lowercase()));
    !only_opens && !in_sentence
}

/// Chinese lines are joined without a space, so a label may follow any character.
fn starts_labelled_line(line: &str, rest: &str) -> bool {
    regex!(r"^(\*\*)?(Expected( \w+)?|Prompt|(期望|预期)(结果|表现|工具)?|提示词)(\*\*)?[:：]").is_match(rest)
        && !line.ends_with(|c: char| c.is_ascii_alphabetic())
        && !regex!(r"^\s*([-*>]|#+|\d+\.)?\s*$").is_match(line)
}

fn fence(text: &str) -> Option<(String, &str)> {
    let found = regex!(r"^(`{3,}|~{3,})([\w+-]*) ").captures(text)?;
    let (opening, [mark, language]) = found.extract();
    let (body, after) = text[opening.len()..].split_once(mark)?;
    Some((format!("{mark}{language}\n{}\n{mark}", body.trim()), after))
}

/// The row of dashes says how many cells each row has.
fn table(text: &str) -> Option<(String, &str)> {
    let head = regex!(r"^\|(?:[^|]{1,400}\|){1,20}? +(\|(?: *:?-+:? *\|)+)").captures(text)?;
    let rule = head.get(1)?;
    let bars = rule.as_str().matches('|').count();
    let titles = text[..rule.start()].trim_end();
    if titles.matches('|').count() != bars {
        return None;
    }
    let mut rows = vec![titles, rule.as_str()];
    let mut rest = text[rule.end()..].trim_start();
    while rest.starts_with('|') {
        let mut unescaped = rest.match_indices('|').filter(|(at, _)| !rest[..*at].ends_with('\\'));
        let Some((last, _)) = unescaped.nth(bars - 1) else { break };
        rows.push(&rest[..=last]);
        rest = rest[last + 1..].trim_start();
    }
    Some((rows.join("\n"), rest))
}
