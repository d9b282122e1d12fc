//! Writes YAML as a person would, with comments. A serialiser would lose those.

use itertools::Itertools;

/// Text as YAML reads it back, byte for byte. It is quoted only where it has to be.
pub fn scalar(text: &str) -> String {
    const KEYWORDS: [&str; 12] =
        ["true", "false", "null", "yes", "no", "on", "off", "y", "n", "nan", "inf", "infinity"];
    let is_plain = text.starts_with(|c: char| c.is_alphabetic() || matches!(c, '「' | '（'))
        && !text.ends_with(|c: char| c == ':' || c.is_whitespace())
        && !text.contains(is_hidden)
        && ![": ", " #"].iter().any(|mark| text.contains(mark))
        && !KEYWORDS.contains(&text.to_lowercase().as_str());
    if is_plain { text.to_owned() } else { quoted(text) }
}

/// A list on one line, or its one entry.
pub fn one_or_many(names: &[impl AsRef<str>]) -> String {
    let entry = |name: &str| if name.contains([',', '[', ']', '{', '}']) { quoted(name) } else { scalar(name) };
    match names {
        [only] => entry(only.as_ref()),
        _ => format!("[{}]", names.iter().map(|name| entry(name.as_ref())).join(", ")),
    }
}

pub fn comment(text: &str) -> String {
    format!("# {}", text.split(|c: char| c.is_whitespace() || is_hidden(c)).filter(|word| !word.is_empty()).join(" "))
}

fn quoted(text: &str) -> String {
    let escaped = |c: char| if is_hidden(c) { format!("\\U{:08x}", u32::from(c)) } else { c.to_string() };
    serde_json::Value::from(text).to_string().chars().map(escaped).collect()
}

/// Controls, line separators and marks of no width, which YAML refuses or changes.
fn is_hidden(c: char) -> bool {
    c.is_control() || matches!(c, '\u{200b}' | '\u{2028}'..='\u{202e}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}
