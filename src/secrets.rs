//! Every secret that this process was given or has passed on, so that none reaches a trace, a report or the terminal.
//!
//! The list is the process's own, as its environment is: a tool server may repeat a key that was read for a model.

use std::borrow::Cow;
use std::path::Path;
use std::sync::{PoisonError, RwLock};

use serde_json::Value;

/// How the text that stands for a secret begins. A name and `]` follow.
pub const MARK: &str = "[redacted:";
/// Anything shorter is a placeholder such as `none`, and may be a word of an honest reply.
const SHORTEST: usize = 8;
const SHORTEST_TOKEN: usize = 16;
const CREDENTIAL_WORDS: [&str; 8] = ["auth", "key", "token", "secret", "cookie", "passw", "pwd", "credential"];

/// Each spelling of a secret with its mark, the longest first, since one may hold another.
static KNOWN: RwLock<Vec<(String, String)>> = RwLock::new(Vec::new());

/// `name` says in the mark which secret it was.
pub fn add(name: &str, secret: &str) {
    let secret = secret.trim();
    if secret.len() < SHORTEST {
        return;
    }
    let mark = format!("{MARK}{}]", name.replace(|c: char| !c.is_alphanumeric() && c != '-', "_"));
    let quoted = Value::from(secret).to_string();
    let in_url: String = url::form_urlencoded::byte_serialize(secret.as_bytes()).collect();
    let mut known = KNOWN.write().unwrap_or_else(PoisonError::into_inner);
    for spelling in [secret, &quoted[1..quoted.len() - 1], &in_url] {
        if known.iter().all(|(other, _)| other != spelling) {
            known.push((spelling.to_owned(), mark.clone()));
        }
    }
    known.sort_by_key(|(spelling, _)| std::cmp::Reverse(spelling.len()));
}

/// For a value from our own environment. It is a secret unless it is one word or a path.
pub fn add_passed(name: &str, value: &str) {
    if !value.chars().all(char::is_alphabetic) && !is_path(value) {
        add(name, value);
    }
    add_written(name, value);
}

/// For a variable or a header that a file spells out. Most are settings, and hiding those would change verdicts.
pub fn add_written(name: &str, value: &str) {
    if let Ok(address) = url::Url::parse(value)
        && address.has_host()
    {
        address.password().into_iter().for_each(|password| add(name, password));
        address.query_pairs().for_each(|(name, value)| add_written(&name, &value));
        return;
    }
    // What follows a scheme such as `Bearer`.
    let last = value.trim().rsplit(' ').next().unwrap_or_default();
    let is_token = last.len() >= SHORTEST_TOKEN
        && last.contains(|c: char| c.is_ascii_digit())
        && last.contains(|c: char| c.is_ascii_alphabetic())
        && last.chars().all(|c| c.is_ascii_alphanumeric() || "-_+=".contains(c));
    let lower = name.to_ascii_lowercase().replace("authorization", "auth").replace("author", "");
    if is_token || (CREDENTIAL_WORDS.iter().any(|word| lower.contains(word)) && !is_path(value)) {
        add(name, value);
        add(name, last);
    }
}

fn is_path(value: &str) -> bool {
    value.contains("<sandbox>") || (Path::new(value).is_absolute() && Path::new(value).exists())
}

pub fn hidden(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    for (secret, mark) in KNOWN.read().unwrap_or_else(PoisonError::into_inner).iter() {
        if text.contains(secret) {
            text = text.replace(secret, mark).into();
        }
    }
    text
}

pub fn hide(text: &mut String) {
    if let Cow::Owned(changed) = hidden(text) {
        *text = changed;
    }
}

pub fn hide_in_json(value: &mut Value) {
    crate::text::edit_strings(value, &mut hide);
}
