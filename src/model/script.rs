//! A back end that gives prepared replies: a recording, or a reference.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use async_trait::async_trait;

use super::{Message, Model, ModelError, Request};
use crate::trace::{Conversation, Finish, Reply};

/// The replies of one conversation.
pub struct Script {
    cues: Mutex<VecDeque<Cue>>,
    /// Why the recording ends early, if it does.
    spoiled: Option<String>,
}

struct Cue {
    /// The tool results that the reply answered, where that is known.
    heard: Option<Vec<String>>,
    reply: Reply,
}

impl Script {
    /// Gives the replies in order, whatever the tools say.
    pub fn written(replies: impl IntoIterator<Item = Reply>) -> Self {
        Self { cues: Mutex::new(replies.into_iter().map(|reply| Cue { heard: None, reply }).collect()), spoiled: None }
    }

    /// Gives a recording's replies for as long as the tools say what they said then.
    pub fn recorded(conversation: &Conversation) -> Self {
        let mut heard = Vec::new();
        let cues = conversation.steps().map(|step| {
            let results = step
                .calls
                .iter()
                .take(step.reply.calls.len())
                .filter_map(|call| Some(call.result.as_ref()?.text.clone()));
            Cue { heard: Some(std::mem::replace(&mut heard, results.collect())), reply: step.reply.clone() }
        });
        Self { cues: Mutex::new(cues.collect()), spoiled: conversation.spoiled().map(str::to_owned) }
    }

    /// The part of an earlier attempt that need not be paid for again.
    pub fn salvaged(conversation: &Conversation) -> Self {
        let mut cues = Self::recorded(conversation).cues.into_inner().unwrap_or_else(PoisonError::into_inner);
        cues.retain(|cue| matches!(cue.reply.finish, Finish::Clean | Finish::MalformedCall));
        cues.iter_mut().for_each(|cue| cue.reply.reused = true);
        Self { cues: Mutex::new(cues), spoiled: None }
    }
}

#[async_trait]
impl Model for Script {
    async fn reply(&self, request: Request<'_>) -> Result<Reply, ModelError> {
        let mut cues = self.cues.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(cue) = cues.pop_front() else {
            return Err(self.spoiled.clone().map_or_else(
                || ModelError::Exhausted("the script has no reply for this".to_owned()),
                ModelError::Spoiled,
            ));
        };
        let results = request.since_reply().iter().filter_map(|message| match message {
            Message::Tool { text, .. } => Some(text),
            _ => None,
        });
        if cue.heard.is_some_and(|heard| !results.eq(&heard)) {
            cues.clear();
            return Err(ModelError::Exhausted("a tool result is not the recorded one".to_owned()));
        }
        Ok(cue.reply)
    }
}
