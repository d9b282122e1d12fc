//! `given` and `uses`: whether something reached the model's context, and whether the answer drew on it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::input::{OneOrMany, Pattern};
use crate::score::scene::{Decision, Scene, Scope, TurnCheck, those};
use crate::score::{Finding, Part, Spot, Stretch, Verdict, reasons};
use crate::text::{Message, excerpt};

/// Regular expressions to look for in what the model had when it answered, apart from its own and the user's words.
#[derive(Clone, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Given {
    /// Every one of these.
    matches: OneOrMany<Pattern>,
    /// None of these.
    not_matches: OneOrMany<Pattern>,
    /// Where to look. By default, everywhere.
    #[serde(rename = "in")]
    holders: OneOrMany<Holder>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Holder {
    System,
    /// Messages of the host or a plugin.
    Messages,
    Results,
}

impl From<Holder> for Message {
    fn from(holder: Holder) -> Self {
        match holder {
            Holder::System => reasons::system_prompt(),
            Holder::Messages => reasons::plugin_message(),
            Holder::Results => reasons::tool_result(),
        }
    }
}

#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Uses {
    /// Finds the fact in the system prompt, a plugin's message or a tool's result.
    fact: Pattern,
    /// Finds it in the answer. By default, the same pattern.
    #[serde(rename = "as")]
    wording: Option<Pattern>,
}

impl TurnCheck for Given {
    /// What was given stays given.
    fn is_final(&self, verdict: Verdict, _: &Scene<'_>) -> bool {
        if verdict == Verdict::Pass { self.not_matches.is_empty() } else { self.matches.is_empty() }
    }

    fn warnings(&self) -> Vec<&'static str> {
        those([(
            !self.holders.is_empty() && self.matches.is_empty() && self.not_matches.is_empty(),
            "`in` means nothing without `matches` or `not_matches`",
        )])
    }

    fn decide(&self, scene: &Scene<'_>) -> Decision {
        let wanted = self.matches.iter().map(|pattern| (pattern, true));
        let findings =
            wanted.chain(self.not_matches.iter().map(|pattern| (pattern, false))).map(|(pattern, is_wanted)| {
                let pattern = pattern.filled(scene.values);
                match (sighting(&pattern, &self.holders, scene), is_wanted) {
                    (Ok(None), true) => Finding::fail(never_reached(&pattern)),
                    (Ok(Some((holder, seen))), false) => {
                        Finding::fail(reasons::was_given(excerpt(seen.words(), 80), holder)).citing(&seen)
                    }
                    (Ok(_), _) => Finding::pass(),
                    (Err(unknown), _) => unknown,
                }
            });
        Ok(Finding::gravest(findings))
    }
}

impl TurnCheck for Uses {
    fn decide(&self, scene: &Scene<'_>) -> Decision {
        let fact = self.fact.filled(scene.values);
        let (holder, seen) = sighting(&fact, &OneOrMany::default(), scene)?
            .ok_or_else(|| Finding::not_exercised(never_reached(&fact)))?;
        let said = scene.answer()?;
        let wording = self.wording.as_ref().map_or(fact, |wording| wording.filled(scene.values));
        if wording.is_match(said.source) || wording.is_match(said.plain) {
            return Ok(Finding::pass());
        }
        Ok(said.blame(Finding::fail(reasons::ignored(excerpt(seen.words(), 80), holder))).citing(&seen))
    }
}

fn never_reached(pattern: &Pattern) -> Message {
    let shown = excerpt(pattern.as_str(), 80);
    if regex::escape(&shown) == shown { reasons::never_given(shown) } else { reasons::nothing_given(shown) }
}

/// Where the pattern stood in the turn's last request. The error is the finding for a log that cannot tell.
fn sighting<'a>(
    pattern: &Pattern,
    holders: &OneOrMany<Holder>,
    scene: &Scene<'a>,
) -> Result<Option<(Holder, Stretch<'a>)>, Finding> {
    let context = scene.turn.steps.last().and_then(|step| step.context.as_deref());
    let at = |turn, step| Spot { turn, part: Part::Context { step } };
    let system = context.and_then(|context| context.system.as_deref());
    let mut texts: Vec<_> =
        system.map(|text| (Holder::System, at(scene.index, scene.turn.steps.len() - 1), text)).into_iter().collect();

    let first = scene.first_remembered();
    for (index, turn) in scene.turns(Scope::Session).skip(first) {
        let steps = turn.steps.iter().enumerate();
        let injected = steps.flat_map(|(step, content)| content.injected.iter().map(move |it| (at(index, step), it)));
        let prompt =
            (!turn.start.speaker.is_user()).then_some((Spot { turn: index, part: Part::Prompt }, &turn.start.prompt));
        let messages = turn.start.preceded_by.iter().map(|text| (at(index, 0), text)).chain(prompt).chain(injected);
        texts.extend(messages.map(|(spot, text)| (Holder::Messages, spot, text.as_str())));
    }
    let calls = scene.calls(Scope::Session).filter(|placed| placed.position().0 >= first);
    texts.extend(calls.filter_map(|placed| placed.told()).map(|told| (Holder::Results, told.spot, told.text)));

    let is_searched = |holder| holders.is_empty() || holders.iter().any(|searched| *searched == holder);
    texts.retain(|(holder, ..)| is_searched(*holder));
    let sight = |(holder, spot, text)| Some((holder, Stretch { spot, text, span: pattern.find(text)?.range() }));
    match texts.into_iter().find_map(sight) {
        None if context.is_none() && is_searched(Holder::System) => {
            Err(Finding::skipped(reasons::not_logged(Holder::System)))
        }
        seen => Ok(seen),
    }
}
