//! Things that do not stop a run but may change what it measures.

use std::sync::{Mutex, PoisonError};

use super::request::Message;
use crate::trace::Reply;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    CutPrompt,
    Throttled,
    KeyInTheClear,
    OtherHost,
    IdleTemperature,
}

#[derive(Default)]
pub struct Warnings(Mutex<Raised>);

#[derive(Default)]
struct Raised {
    topics: Vec<Topic>,
    unread: Vec<String>,
}

impl Warnings {
    pub fn once(&self, topic: Topic, warning: impl FnOnce() -> String) {
        let mut raised = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !raised.topics.contains(&topic) {
            raised.topics.push(topic);
            raised.unread.push(warning());
        }
    }

    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner).unread)
    }
}

/// The sign, if any, that the server read less than it was sent.
///
/// `fixed_bytes` is the size of the system prompt and the tools, and `always_same` says that they never changed.
pub fn sign_of_cut(history: &[Message], fixed_bytes: usize, always_same: bool, reply: &Reply) -> Option<String> {
    /// Tokenisers take 3 to 6 bytes a token, in English, Chinese and JSON alike.
    const MOST_BYTES_A_TOKEN: usize = 10;
    const SMALLEST_JUDGED: usize = 1000;

    let counted = reply.usage.input.filter(|&tokens| tokens > 0)?;
    let sent = fixed_bytes + history.iter().map(visible_bytes).sum::<usize>();
    if sent >= SMALLEST_JUDGED && counted < (sent / MOST_BYTES_A_TOKEN) as u64 {
        return Some(format!("the server counted {counted} prompt tokens where about {} were sent", sent / 4));
    }

    let (at, previous) = history.iter().enumerate().rev().find_map(|(at, message)| match message {
        Message::Assistant(reply) => Some((at, reply)),
        _ => None,
    })?;
    // Between turns a prompt may shrink for good reasons: other tools, or reasoning that the server drops.
    let same_turn = history.iter().skip(at + 1).all(|message| matches!(message, Message::Tool { .. }));
    let comparable = same_turn || (always_same && previous.reasoning.is_none() && previous.usage.reasoning.is_none());
    let before = previous.usage.input.filter(|&before| comparable && counted < before - before / 10)?;
    Some(format!("the server's count of prompt tokens fell from {before} to {counted} while the conversation grew"))
}

fn visible_bytes(message: &Message) -> usize {
    match message {
        Message::User(text) | Message::Tool { text, .. } => text.len(),
        Message::Assistant(reply) => reply.text.len(),
    }
}
