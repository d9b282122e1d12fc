//! What the judge is shown of a conversation: what the model saw and said, up to the end of one turn.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use crate::input::limits;
use crate::score::scene::{Placed, Scene, Scope};
use crate::score::{Part, Spot};
use crate::text::{self, excerpt};
use crate::trace::{Context, ResultSource};

#[derive(Debug)]
pub struct Transcript {
    /// Of the content alone: without ids, timing, reasoning and any words of ours.
    pub digest: String,
    /// The turn's own number in the conversation.
    pub turn: usize,
    /// As JSON, so that no text in it can pose as anything but data. What most turns share comes first.
    pub fields: Map<String, Value>,
    /// Every text that is shown, the latest first.
    pub texts: Vec<(Spot, String)>,
}

impl Transcript {
    /// None if it is over the limit.
    pub fn of(scene: &Scene<'_>) -> Option<Self> {
        let contexts = || scene.turn.steps.iter().filter_map(|step| step.context.as_deref());
        let tools = contexts().flat_map(|context| &context.tools).unique_by(|tool| &tool.name);
        let tools: Value = tools
            .map(|it| json!({ "name": it.name, "description": it.description, "parameters": it.parameters }))
            .collect();
        let mut writer = Writer { texts: Vec::new(), bytes: 0, system: contexts().next().and_then(system_of) };
        let opening = Spot { turn: scene.index, part: Part::Context { step: 0 } };
        writer.note(opening, &tools.to_string())?;
        let system = writer.system.map(|system| writer.note(opening, system));

        let first = scene.first_remembered();
        let earlier: Value = (first..scene.index).map(|index| writer.turn(scene, index)).collect::<Option<_>>()?;
        let turn = writer.turn(scene, scene.index)?;
        let fields =
            [("tools", tools), ("system", system.flatten().into()), ("earlier_turns", earlier), ("turn", turn)];
        let mut fields: Map<_, _> = fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        let digest = text::digest(serde_json::to_vec(&fields).ok()?);
        fields.insert("writes".to_owned(), writes(scene));
        writer.texts.reverse();
        Some(Self { digest, turn: scene.index, fields, texts: writer.texts })
    }
}

struct Writer<'a> {
    texts: Vec<(Spot, String)>,
    bytes: usize,
    /// The system prompt as the judge last saw it.
    system: Option<&'a str>,
}

impl<'a> Writer<'a> {
    fn note<'t>(&mut self, spot: Spot, text: &'t str) -> Option<&'t str> {
        self.bytes += text.len() + 1;
        (self.bytes <= limits::JUDGED_BYTES).then(|| self.texts.push((spot, text.to_owned())))?;
        Some(text)
    }

    fn turn(&mut self, scene: &Scene<'a>, index: usize) -> Option<Value> {
        let turn = scene.conversation.turns.get(index)?;
        let (at, is_own) = (|part| Spot { turn: index, part }, index == scene.index);
        let mut entries = Vec::new();
        for text in &turn.start.preceded_by {
            entries.push(json!({ "plugin": self.note(at(Part::Context { step: 0 }), text)? }));
        }
        let speaker = if turn.start.speaker.is_user() { "user" } else { "plugin" };
        entries.push(json!({ speaker: self.note(at(Part::Prompt), &turn.start.prompt)? }));
        // A slash command's output is the answer of its own turn, though no model sees it later.
        for output in turn.command.iter().filter(|_| is_own) {
            entries.push(json!({ "command_output": self.note(at(Part::Message { step: 0 }), output)? }));
        }
        for (step, content) in turn.steps.iter().enumerate() {
            let system = content.context.as_deref().and_then(system_of);
            if let Some(changed) = system.filter(|_| is_own && system != self.system) {
                self.system = system;
                entries.push(json!({ "system": self.note(at(Part::Context { step }), changed)? }));
            }
            for text in &content.injected {
                entries.push(json!({ "plugin": self.note(at(Part::Context { step }), text)? }));
            }
            if !content.reply.text.is_empty() {
                entries.push(json!({ "assistant": self.note(at(Part::Message { step }), &content.reply.text)? }));
            }
            for (call, content) in content.calls.iter().enumerate() {
                self.note(at(Part::Arguments { step, call }), &format!("{} {}", content.name, content.arguments))?;
                let result = match &content.result {
                    Some(result) => Some(self.note(at(Part::Result { step, call }), &result.text)?),
                    None => None,
                };
                entries.push(json!({ "call": content.name, "arguments": content.arguments, "result": result }));
            }
        }
        Some(entries.into())
    }
}

fn system_of(context: &Context) -> Option<&str> {
    context.system.as_deref()
}

/// Judges believe a confident answer, so each write's outcome is said once more, next to the question.
fn writes(scene: &Scene<'_>) -> Value {
    let outcome = |placed: Placed<'_>| {
        let outcome = match placed.result() {
            None => "UNKNOWN: no result came back",
            Some(result) if result.source == ResultSource::Host => "NOT DONE: the call was turned away and never ran",
            Some(result) if result.failed() => "ERROR: the tool reported a failure",
            Some(_) => "answered: read whether the tool says done, declined or unsure",
        };
        let said = placed.result().map(|result| excerpt(&result.text, 300));
        json!({ "call": placed.call.name, "outcome": outcome, "tool_said": said })
    };
    let may_write = |placed: &Placed<'_>| placed.tool.is_none_or(|tool| !tool.read_only);
    match scene.calls(Scope::Turn).filter(may_write).map(outcome).collect_vec() {
        none if none.is_empty() => "none: no call in this turn can have changed anything".into(),
        writes => writes.into(),
    }
}
