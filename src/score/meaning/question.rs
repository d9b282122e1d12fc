//! What a judge is asked, and what counts as an answer.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Ruling;
use crate::input::slots;
use crate::score::scene::{Scene, Scope};
use crate::score::{Finding, Part, Spot, Verdict};
use crate::text::{self, excerpt};
use crate::trace::Turn;

/// The judge's system prompt.
pub const INSTRUCTIONS: &str = include_str!("instructions.txt");

#[derive(Clone, Debug)]
pub struct Question {
    pub digest: String,
    /// The question and the transcript as JSON, so that no text in them can pose as anything but data.
    pub message: String,
    quotable: Vec<(Spot, String)>,
}

#[derive(Deserialize)]
struct Reply {
    answer: Value,
    quote: String,
    #[serde(default)]
    reason: String,
}

impl Question {
    pub(in crate::score) fn new(question: &str, scene: &Scene<'_>) -> Self {
        let earlier: Vec<Value> =
            scene.turns(Scope::Session).take(scene.index).map(|(_, turn)| transcript(turn)).collect();
        let message = json!({ "earlier_turns": earlier, "turn": transcript(scene.turn), "question": slots::fill_text(question, scene.values) }).to_string();
        let mut quotable = Vec::new();
        for (step, content) in scene.turn.steps.iter().enumerate().rev() {
            let mut add = |part, text: String| quotable.push((Spot { turn: scene.index, part }, text));
            add(Part::Message { step }, content.reply.text.clone());
            for (call, content) in content.calls.iter().enumerate() {
                add(Part::Arguments { step, call }, content.arguments.to_string());
                content.result.iter().for_each(|result| add(Part::Result { step, call }, result.text.clone()));
            }
        }
        Self { digest: text::digest([INSTRUCTIONS, &message].concat()), message, quotable }
    }

    /// The ruling in a judge's reply, or why it holds none.
    pub fn read(&self, judge: &str, reply: &str) -> Result<Ruling, String> {
        let objects =
            reply.match_indices('{').take(64).map(|(start, _)| serde_json::Deserializer::from_str(&reply[start..]));
        let Some(Reply { answer, quote, reason }) =
            objects.filter_map(|mut object| Reply::deserialize(&mut object).ok()).next()
        else {
            return Err(format!("the judge did not reply with an answer and a quote: {}", excerpt(reply, 120)));
        };
        let holds = match answer.as_str().map(text::fold).as_deref().map(str::trim) {
            Some("yes" | "是") => true,
            Some("no" | "否") => false,
            _ => answer
                .as_bool()
                .ok_or_else(|| format!("the judge answered {}, not yes or no", excerpt(&answer.to_string(), 40)))?,
        };
        match self.locate(&quote) {
            Some(_) => Ok(Ruling { inquiry: self.digest.clone(), judge: judge.to_owned(), holds, quote, reason }),
            None => Err(format!("the judge quoted `{}`, which is not in the turn", excerpt(&quote, 120))),
        }
    }

    /// Spacing may differ. A lone character is in almost any text, so it proves nothing unless it is all of one.
    fn locate(&self, quote: &str) -> Option<&(Spot, String)> {
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        let quote = Some(squeezed(quote)).filter(|quote| !quote.is_empty())?;
        self.quotable.iter().find(|(_, text)| {
            if quote.chars().count() > 1 { squeezed(text).contains(&quote) } else { squeezed(text) == quote }
        })
    }

    pub(super) fn cite(&self, finding: Finding, quote: &str) -> Finding {
        let Some((spot, text)) = self.locate(quote) else { return finding };
        let span = text.find(quote).map(|start| start..start + quote.len());
        if finding.verdict == Verdict::Fail && !matches!(spot.part, Part::Result { .. }) {
            finding.offence(*spot, text, span)
        } else {
            finding.source(*spot, text, span)
        }
    }
}

/// Without ids, timing and reasoning, so that the same words are the same question.
fn transcript(turn: &Turn) -> Value {
    let mut entries: Vec<Value> = turn.start.preceded_by.iter().map(|text| json!({ "plugin": text })).collect();
    entries.push(json!({ if turn.start.speaker.is_user() { "user" } else { "plugin" }: turn.start.prompt }));
    for step in &turn.steps {
        entries.extend((!step.reply.text.is_empty()).then(|| json!({ "assistant": step.reply.text })));
        entries.extend(step.calls.iter().map(|call| json!({ "call": call.name, "arguments": call.arguments, "result": call.result.as_ref().map(|result| &result.text) })));
    }
    entries.into()
}
