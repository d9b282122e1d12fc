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
/// How a credential's name ends. `AUTH_MODE` and `MAX_TOKENS` are settings.
const CREDENTIAL_ENDINGS: [&str; 12] = [
    "auth",
    "authorization",
    "key",
    "token",
    "secret",
    "cookie",
    "password",
    "passwd",
    "passphrase",
    "pass",
    "pwd",
    "credentials",
];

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
    let is_word = value.len() < SHORTEST_TOKEN && value.chars().all(char::is_alphabetic);
    if !is_word && !is_path(value) {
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
    let is_random = |piece: &str| {
        piece.len() >= SHORTEST_TOKEN && piece.contains(char::is_numeric) && piece.contains(char::is_alphabetic)
    };
    let is_token = value.split(|c: char| !c.is_ascii_alphanumeric()).any(is_random);
    let lower = name.to_ascii_lowercase();
    if (is_token || CREDENTIAL_ENDINGS.iter().any(|ending| lower.ends_with(ending))) && !is_path(value) {
        add(name, value);
        // What follows a scheme such as `Bearer`.
        add(name, value.trim().rsplit(' ').next().unwrap_or_default());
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_are_hidden_and_settings_are_not() {
        add_written("Authorization", "Bearer plain-bearer");
        add_written("CANARY", "zz-0a1b2c3d4e5f6a7b8c");
        add_written("DB", "postgres://app:tiger-lily@localhost/db?access_token=in-the-query");
        add_passed("HOOK", "https://example.org/a b");
        for secret in
            ["plain-bearer", "zz-0a1b2c3d4e5f6a7b8c", "tiger-lily", "in-the-query", "https%3A%2F%2Fexample.org%2Fa+b"]
        {
            assert!(hidden(secret).starts_with(MARK), "{secret}");
        }
        add_written("AUTH_MODE", "switched-off");
        add_written("COLLECTION", "notes-2026-archive");
        add_passed("NODE_ENV", "production");
        let settings = "switched-off, notes-2026-archive, production";
        assert_eq!(hidden(settings), settings);
    }
}
