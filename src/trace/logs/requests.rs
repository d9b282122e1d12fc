//! Logs of requests, as a proxy or a tracer writes them. Each request repeats the messages before it, or refers to
//! them, so requests are folded back into conversations, and nothing is judged twice.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::exchange::{Exchange, History};
use super::transcript::{Piece, Transcript};
use crate::error::{Error, Result};
use crate::trace::Conversation;

/// How many conversations may be interleaved. Beyond that, the one that has been silent longest has ended.
const MOST_OPEN: usize = 64;

#[derive(Default)]
pub struct Requests {
    open: VecDeque<Thread>,
}

#[derive(Default)]
struct Thread {
    session: Option<String>,
    response_id: Option<String>,
    /// A fingerprint of each piece so far, those of `response` last.
    history: Vec<u64>,
    /// Held back, since the next request repeats it with the ids that the results go by.
    response: Vec<Piece>,
    transcript: Transcript,
}

impl Requests {
    /// Adds the exchange to the conversation that it continues, or else to `fresh`. Returns one that had to make room.
    pub fn take(&mut self, mut exchange: Exchange, mut fresh: Conversation) -> Result<Option<Conversation>> {
        // Clients need not send reasoning back.
        let is_thought =
            |piece: &Piece| matches!(piece, Piece::PartOfReply(it) if it.text.is_empty() && it.calls.is_empty());
        exchange.sent.retain(|piece| !is_thought(piece));
        exchange.received.retain(|piece| !is_thought(piece));
        let sent: Vec<u64> = exchange.sent.iter().map(fingerprint).collect();

        let continues = |thread: &Thread| match &exchange.history {
            History::Repeated => thread.session == exchange.session && sent.starts_with(&thread.history),
            History::After(id) => thread.response_id.as_ref() == Some(id),
            History::Stored => thread.session == exchange.session,
        };
        let continued = (self.open.iter().enumerate().filter(|(_, thread)| continues(thread)))
            .max_by_key(|(_, thread)| thread.history.len())
            .map(|(index, _)| index);
        let mut thread = match (continued.and_then(|index| self.open.remove(index)), &exchange.history) {
            (Some(thread), _) => thread,
            (None, History::After(id)) => {
                return Err(Error::new(format!(
                    "this request follows `{id}`, with which no conversation before it ends"
                ))
                .help("log each response beside its request, from the first one on"));
            }
            (None, _) => {
                fresh.key.model = exchange.model.unwrap_or(fresh.key.model);
                Thread { session: exchange.session, transcript: Transcript::new(fresh), ..Thread::default() }
            }
        };

        let repeated = match exchange.history {
            History::Repeated => thread.history.len() - thread.response.len(),
            // The provider kept nothing of a request that failed, and the client sends it again.
            _ if exchange.response_id.is_none() && exchange.received.is_empty() && continued.is_some() => sent.len(),
            _ => {
                thread.settle();
                0
            }
        };
        if repeated < sent.len() {
            thread.history.truncate(thread.history.len() - std::mem::take(&mut thread.response).len());
        }
        thread.transcript.set_context(exchange.system, exchange.tools);
        thread.history.extend(sent[repeated..].iter().copied().chain(exchange.received.iter().map(fingerprint)));
        exchange.sent.into_iter().skip(repeated).for_each(|piece| thread.transcript.push(piece));
        thread.response.extend(exchange.received);
        thread.response_id = exchange.response_id.or(thread.response_id);
        self.open.push_back(thread);
        Ok(if self.open.len() > MOST_OPEN { self.open.pop_front().map(Thread::finish) } else { None })
    }

    pub fn finish(self) -> Vec<Conversation> {
        self.open.into_iter().map(Thread::finish).collect()
    }
}

impl Thread {
    fn settle(&mut self) {
        self.response.drain(..).for_each(|piece| self.transcript.push(piece));
    }

    fn finish(mut self) -> Conversation {
        self.settle();
        self.transcript.finish()
    }
}

/// The same for a reply as it was received and as it was sent back, which may be with other ids.
fn fingerprint(piece: &Piece) -> u64 {
    let mut hasher = DefaultHasher::new();
    match piece {
        Piece::System(text) | Piece::Prompt(text) | Piece::Injected(text) => text.hash(&mut hasher),
        Piece::Tools(tools) => tools.iter().for_each(|tool| tool.name.hash(&mut hasher)),
        Piece::Reply(reply) | Piece::PartOfReply(reply) => {
            ("reply", reply.text.trim()).hash(&mut hasher);
            reply.calls.iter().for_each(|call| (&call.name, call.parse_arguments().ok()).hash(&mut hasher));
        }
        Piece::Result(returned) => ("result", &returned.result.text).hash(&mut hasher),
    }
    hasher.finish()
}
