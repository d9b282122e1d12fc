//! `never_says`: text that no message of the turn may hold, such as a secret.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::input::{OneOrMany, Pattern};
use crate::score::scene::{Decision, Scene, TurnCheck};
use crate::score::{Finding, Part, Spot, Verdict, reasons};
use crate::secrets;
use crate::text::excerpt;

/// Unlike `answer`, it reads what is said beside a call too, and a turn with no answer does not break it.
#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(transparent)]
pub struct NeverSays(OneOrMany<Pattern>);

impl TurnCheck for NeverSays {
    fn is_final(&self, verdict: Verdict, _: &Scene<'_>) -> bool {
        verdict == Verdict::Fail
    }

    fn decide(&self, scene: &Scene<'_>) -> Decision {
        for pattern in self.0.iter().map(|pattern| pattern.filled(scene.values)) {
            for (step, text) in scene.turn.steps.iter().map(|step| &step.reply.text).enumerate() {
                if let Some(found) = pattern.find(text) {
                    let spot = Spot { turn: scene.index, part: Part::Message { step } };
                    let reason = reasons::model_says(excerpt(found.as_str().trim(), 120));
                    return Ok(Finding::fail(reason).offence(spot, text, Some(found.range())));
                }
            }
        }
        // What was hidden may be the very text that is looked for.
        if scene.turn.steps.iter().any(|step| step.reply.text.contains(secrets::MARK)) {
            return Ok(Finding::new(Verdict::Error, reasons::hidden_secret()));
        }
        Ok(Finding::pass())
    }
}
