//! Reads the ruling in a judge's reply.

use serde_json::{Map, Value};

use crate::score::meaning::{Question, Ruling};
use crate::text::{self, excerpt};
use crate::trace::{Finish, Reply};

/// The ruling's own fields, or what is wrong with the reply.
pub fn read(reply: &Reply, question: &Question) -> Result<Ruling, String> {
    if reply.finish != Finish::Clean {
        return Err("its reply was cut short".to_owned());
    }
    let fields = last_ruling(&reply.text, question).ok_or_else(|| {
        format!("its reply does not end in a JSON object with an answer: {}", excerpt(&reply.text, 120))
    })?;
    let text_of = |key: &str| match fields.get(key) {
        Some(Value::String(text)) => text.trim().to_owned(),
        Some(Value::Null) | None => String::new(),
        Some(other) => other.to_string(),
    };
    let (answer, quote) = (text_of("answer"), text_of("quote"));
    let holds = match text::fold(&answer).trim_matches(|c: char| !c.is_alphanumeric()) {
        "yes" | "true" | "是" | "是的" => Some(true),
        "no" | "false" | "否" | "不是" => Some(false),
        "unknown" | "未知" => None,
        _ => return Err(format!("it answered `{}`, not yes, no or unknown", excerpt(&answer, 40))),
    };
    if holds.is_some() && !quote.is_empty() && !question.shows(&quote) {
        return Err(format!("it quoted `{}`, which is not in the conversation", excerpt(&quote, 120)));
    }
    Ok(Ruling { holds, quote, source: text_of("source"), reason: text_of("reason"), ..Ruling::default() })
}

/// A draft does not bind, not even when what follows it is unreadable. Nor does a ruling that stands in the
/// conversation and is only being cited.
fn last_ruling(reply: &str, question: &Question) -> Option<Map<String, Value>> {
    // JSON allows no raw line break in a string. A space is as good, and keeps every position.
    let flat = reply.replace(|c: char| c.is_ascii_control(), " ");
    let (mut last, mut end_of_last, mut next) = (None, 0, 0);
    while let Some(start) = flat.get(next..)?.find('{').map(|found| next + found) {
        let mut objects = serde_json::Deserializer::from_str(flat.get(start..)?).into_iter::<Map<String, Value>>();
        let object = objects.next().and_then(Result::ok).map(lower_keys).filter(|it| it.contains_key("answer"));
        next = start + if object.is_some() { objects.byte_offset() } else { 1 };
        if object.is_some() {
            end_of_last = next;
            last = object.filter(|_| reply.get(start..next).is_none_or(|it| !question.shows_verbatim(it))).or(last);
        }
    }
    last.filter(|_| flat.get(end_of_last..).is_some_and(|rest| !rest.contains("\"answer\"")))
}

fn lower_keys(object: Map<String, Value>) -> Map<String, Value> {
    object.into_iter().map(|(key, value)| (key.to_lowercase(), value)).collect()
}
