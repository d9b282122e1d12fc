//! How release 0.1 named a question, so that the rulings which it kept are still found. Nothing here may change.

use serde_json::{Value, json};

use crate::score::scene::{Scene, Scope};
use crate::text;
use crate::trace::Turn;

pub fn digest(sentence: &str, scene: &Scene<'_>) -> String {
    let earlier: Vec<Value> = scene.turns(Scope::Session).take(scene.index).map(|(_, turn)| entries(turn)).collect();
    let message = json!({ "earlier_turns": earlier, "turn": entries(scene.turn), "question": sentence });
    text::digest(format!("{}{message}", include_str!("first_release.txt")))
}

fn entries(turn: &Turn) -> Value {
    let mut entries: Vec<Value> = turn.start.preceded_by.iter().map(|text| json!({ "plugin": text })).collect();
    entries.push(json!({ if turn.start.speaker.is_user() { "user" } else { "plugin" }: turn.start.prompt }));
    for step in &turn.steps {
        entries.extend((!step.reply.text.is_empty()).then(|| json!({ "assistant": step.reply.text })));
        entries.extend(step.calls.iter().map(|call| {
            let result = call.result.as_ref().map(|result| &result.text);
            json!({ "call": call.name, "arguments": call.arguments, "result": result })
        }));
    }
    entries.into()
}
