//! Keeps keys out of files and messages, even when a server sends them back.

use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;

const HIDDEN: &str = "[redacted]";

/// Anything shorter is a placeholder such as `none` or `ollama`, and may be a word of an honest reply.
const SHORTEST_IN_REPLY: usize = 8;
const SHORTEST_IN_ERROR: usize = 4;

#[derive(Clone, Debug, Default)]
pub struct Secrets(Vec<SecretString>);

impl Secrets {
    pub fn add(&mut self, secret: &str) {
        crate::secrets::add("key", secret);
        self.0.push(secret.into());
    }

    /// Adds the value of a header or of a URL's parameter, if its name suggests a credential.
    pub fn add_if_credential(&mut self, name: &str, value: &str) {
        let name = name.to_ascii_lowercase();
        if ["auth", "key", "token", "secret", "cookie", "password"].iter().any(|word| name.contains(word)) {
            self.add(value.split_whitespace().next_back().unwrap_or(value));
        }
    }

    pub fn hide_in_error(&self, text: &mut String) {
        self.hide(text, SHORTEST_IN_ERROR);
    }

    pub fn hide_in_reply(&self, reply: &mut Value) {
        match reply {
            Value::String(text) => self.hide(text, SHORTEST_IN_REPLY),
            Value::Array(items) => items.iter_mut().for_each(|item| self.hide_in_reply(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.hide_in_reply(field)),
            _ => {}
        }
    }

    fn hide(&self, text: &mut String, shortest: usize) {
        for secret in self.0.iter().map(ExposeSecret::expose_secret) {
            if secret.len() >= shortest && text.contains(secret) {
                *text = text.replace(secret, HIDDEN);
            }
        }
    }
}
