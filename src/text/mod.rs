//! Text helpers that know nothing about suites or traces.

mod diff;
pub mod markdown;
mod message;
mod terminal;

use serde_json::Value;
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

pub use diff::{LineChange, changed_lines};
pub(crate) use message::catalogue;
pub use message::{Language, Message};
pub use terminal::{excerpt, pad, printable, width};

/// One spelling for text that a reader would call the same: no full-width forms and no capitals.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let (mut folded, mut rest) = (String::with_capacity(text.len()), text);
    // Normalising is slow. An ideograph needs none, and joins with no neighbour.
    while !rest.is_empty() {
        let (others, after) = rest.split_at(rest.find(is_ideograph).unwrap_or(rest.len()));
        if others.is_ascii() {
            folded.push_str(others);
        } else {
            folded.extend(others.nfkc().flat_map(char::to_lowercase));
        }
        rest = after.trim_start_matches(is_ideograph);
        folded.push_str(&after[..after.len() - rest.len()]);
    }
    folded.make_ascii_lowercase();
    folded
}

/// The common Chinese characters, which have one form and no case.
pub fn is_ideograph(c: char) -> bool {
    matches!(c, '\u{4e00}'..='\u{9fff}')
}

/// Whether the character belongs to a script that is written without spaces between words.
pub fn is_cjk(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
}

/// A guess at a text's tokens, whatever the model: one for a Chinese character, and one for four others.
pub fn rough_tokens(text: &str) -> usize {
    text.chars().map(|c| if is_cjk(c) { 4 } else { 1 }).sum::<usize>().div_ceil(4)
}

/// A short name for content, the same on every machine.
pub fn digest(content: impl AsRef<[u8]>) -> String {
    format!("{:016x}", Sha256::digest(content).first_chunk().map_or(0, |start| u64::from_be_bytes(*start)))
}

/// A digest of settings that stays the same when a later version adds optional keys.
pub fn digest_of(settings: &impl serde::Serialize) -> String {
    let mut value = serde_json::to_value(settings).unwrap_or_default();
    drop_nulls(&mut value);
    digest(value.to_string())
}

/// Leaves out every field that is null, at any depth.
pub fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

/// `base`, with the entries of `over` in place of its own.
pub fn overlaid(base: &Value, over: &Value) -> Value {
    let entries = [base, over].into_iter().filter_map(Value::as_object).flatten();
    entries.map(|(name, value)| (name.clone(), value.clone())).collect()
}

/// Edits every text in a JSON value, keys included.
pub fn edit_strings(value: &mut Value, edit: &mut dyn FnMut(&mut String)) {
    match value {
        Value::String(text) => edit(text),
        Value::Array(items) => items.iter_mut().for_each(|item| edit_strings(item, edit)),
        Value::Object(fields) => {
            for (mut key, mut field) in std::mem::take(fields) {
                edit(&mut key);
                edit_strings(&mut field, edit);
                fields.insert(key, field);
            }
        }
        _ => {}
    }
}

/// `1 case`, `2 cases`.
pub fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {noun}s") }
}

/// Advice for a mistyped name: the nearest valid one, or else the choices.
pub fn suggest<S: AsRef<str>>(typed: &str, valid: impl IntoIterator<Item = S>) -> String {
    const LISTED: usize = 30;
    let valid: Vec<S> = valid.into_iter().collect();
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(&fold(typed), &fold(name));
    let nearest =
        valid.iter().map(|name| (likeness(name.as_ref()), name.as_ref())).rev().max_by(|a, b| a.0.total_cmp(&b.0));
    match nearest {
        None => "there is none to choose from".to_owned(),
        Some((score, name)) if score >= 0.5 => format!("did you mean `{name}`?"),
        Some(_) => {
            let names: Vec<String> = valid.iter().take(LISTED).map(|name| format!("`{}`", name.as_ref())).collect();
            format!("choose from {}{}", names.join(", "), if valid.len() > LISTED { ", …" } else { "" })
        }
    }
}

#[test]
fn folding_in_pieces_is_folding_the_whole() {
    let alphabet =
        ['A', 'e', ' ', '文', '献', '，', 'Ｆ', '\u{301}', '\u{323}', 'İ', 'ﬁ', '㈠', '\u{f900}', 'ᄀ', 'ᅡ', 'Σ'];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let text: String = (0..random.usize(..8)).filter_map(|_| random.choice(alphabet)).collect();
        assert_eq!(fold(&text), text.nfkc().flat_map(char::to_lowercase).collect::<String>(), "{text:?}");
    }
}
