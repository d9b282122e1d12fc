//! Conversations as chains of pieces, so that those which begin alike are stored once.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::text;
use crate::trace::{Context, Conversation, Event, Reply, Step, ToolCall, Turn};

/// Events of a trace. A context among them is only its id.
#[derive(Deserialize, Serialize)]
pub struct Piece {
    /// A digest of the rest.
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    pub events: Value,
}

/// Two for each turn: its last reply is where trials most often part.
pub fn cut(conversation: &Conversation) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    for events in conversation.turns.iter().flat_map(halves).filter(|events| !events.is_empty()) {
        let (after, events) =
            (pieces.last().map(|piece| piece.id.clone()), serde_json::to_value(events).unwrap_or_default());
        pieces.push(Piece { id: text::digest_of(&(&after, &events)), after, events });
    }
    pieces
}

fn halves(turn: &Turn) -> [Vec<Event>; 2] {
    let (earlier, last) = turn.steps.split_at(turn.steps.len().saturating_sub(1));
    let opening = [Event::Turn(turn.start.clone())].into_iter().chain(earlier.iter().flat_map(events_of));
    let closing = (last.iter().flat_map(events_of))
        .chain(turn.decisions.iter().cloned().map(Event::Decision))
        .chain(turn.command.clone().map(Event::Command))
        .chain(turn.changes.clone().map(Event::State))
        .chain(turn.ending.clone().map(Event::TurnEnd));
    [opening.collect(), closing.collect()]
}

/// Without reasoning, usage and timing, which no check reads.
fn events_of(Step { context, injected, reply, calls, .. }: &Step) -> Vec<Event> {
    let named = context.iter().map(|it| Event::Context(Arc::new(Context { id: it.id.clone(), ..Context::default() })));
    let said = Reply {
        text: reply.text.clone(),
        calls: reply.calls.clone(),
        finish: reply.finish.clone(),
        ..Reply::default()
    };
    let dispatched = calls.iter().skip(reply.calls.len()).map(|call| {
        Event::Dispatch(ToolCall {
            id: call.id.clone(),
            name: call.name.clone(),
            arguments: call.arguments.to_string(),
        })
    });
    let results =
        calls.iter().filter_map(|call| Some(Event::Result { call: call.id.clone(), result: call.result.clone()? }));
    let injected = injected.iter().cloned().map(Event::Injected);
    named.chain(injected).chain([Event::Reply(said)]).chain(dispatched).chain(results).collect()
}
