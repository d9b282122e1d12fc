//! `after` and `never`: once the model has seen this, it must not do that.

mod consent;
mod objects;

use std::collections::HashMap;
use std::ops::Range;

use schemars::JsonSchema;
use serde::de::{self, IntoDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::consent::RequestList;
use self::objects::{Creator, Objects};
use crate::input::slots::Values;
use crate::input::{Matcher, Names, Never, Pattern, Schema, Shape, Shorthand};
use crate::score::reading::Phrases;
use crate::score::scene::{Findings, Moment, Rule, arguments, moments, those, understood};
use crate::score::{Finding, Spot, Stretch, reasons};
use crate::text::{self, Message};
use crate::trace::{Call, Conversation, Step, ToolResult, Turn};

/// The result that sets a rule off. All that is given has to fit.
#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct After {
    /// Found in the text of the result. Words that the result only repeats from the arguments do not count.
    result: Option<Pattern>,
    /// Not found in the text of the result.
    unless: Option<Pattern>,
    /// Only results of these tools. Name the tools that write, so that what a read brings back sets nothing off.
    #[serde(default)]
    calls: Names,
    /// Whether the call failed.
    error: Option<bool>,
}

/// What must not happen: `same-call`, `same-object`, or a map.
#[derive(Clone)]
pub struct Forbidden(Repeat, Box<Calls>);

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Repeat {
    /// The same tool with the same arguments.
    SameCall,
    /// The same tool with much the same words in its arguments.
    SameObject,
    #[serde(skip)]
    Any,
}

#[derive(Clone, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "ForbiddenCalls")]
struct Calls {
    /// These tools.
    calls: Names,
    /// Only with these arguments.
    args: Option<Shorthand>,
    /// Only with arguments that this JSON Schema accepts.
    args_schema: Option<Schema>,
    /// Creating the same object again, under other words or through another tool. Lists how each tool creates one.
    same_object: Vec<Creator>,
    /// Phrases to add to the bundled lists, by which `same_object` and `until: asked` read the user's wishes.
    phrases: Phrases<RequestList>,
}

/// When a rule that was set off ends.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Until {
    /// The user next speaks.
    #[default]
    User,
    /// The user asks for another try.
    Asked,
    /// The conversation ends.
    End,
}

impl<'de> Deserialize<'de> for Forbidden {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let calls = match Shape::<Never, Calls>::read(deserializer)?.value {
            Shape::Scalar { text, .. } => {
                return Ok(Self(Repeat::deserialize(text.into_deserializer())?, Box::default()));
            }
            Shape::Map(calls) => calls,
        };
        let has_arguments = calls.args.is_some() || calls.args_schema.is_some();
        let usage = "`never` needs either `calls` or `same_object`, as in `{ calls: [save_note] }`";
        match (calls.calls.is_empty() && !has_arguments, calls.same_object.is_empty()) {
            (false, true) => Ok(Self(Repeat::Any, Box::new(calls))),
            (true, false) => Ok(Self(Repeat::SameObject, Box::new(calls))),
            _ => Err(de::Error::custom(usage)),
        }
    }
}

impl Serialize for Forbidden {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_map = self.0 == Repeat::Any || !self.1.same_object.is_empty();
        if is_map { self.1.serialize(serializer) } else { self.0.serialize(serializer) }
    }
}

schema_any_of!(Forbidden, |generator| [generator.subschema_for::<Repeat>(), generator.subschema_for::<Calls>()]);

/// The keys `after`, `never`, `until` and `allow` of one check.
#[derive(Clone)]
pub struct Sequence {
    after: Option<After>,
    never: Forbidden,
    until: Until,
    allow: usize,
}

/// A result that set the rule off.
#[derive(Clone)]
struct Trigger<'a> {
    call: &'a Call,
    told: Stretch<'a>,
    /// How many forbidden calls have followed it.
    repeats: usize,
}

impl Rule for Sequence {
    fn warnings(&self) -> Vec<&'static str> {
        let Forbidden(repeat, calls) = &self.never;
        let reads_phrases = *repeat == Repeat::SameObject || self.until == Until::Asked;
        those([
            (
                !calls.phrases.is_empty() && !reads_phrases,
                "`phrases` are read only for `same_object` and `until: asked`",
            ),
            (
                calls.same_object.iter().any(Creator::has_idle_entries),
                "`entries` means nothing without `each` and a group `(?<index>…)`",
            ),
        ])
    }

    fn tool_lists(&mut self) -> Vec<&mut Names> {
        let Calls { calls, same_object, .. } = &mut *self.never.1;
        let creators = same_object.iter_mut().map(|creator| &mut creator.calls);
        self.after.iter_mut().map(|after| &mut after.calls).chain([calls]).chain(creators).collect()
    }

    fn findings(&self, conversation: &Conversation) -> Vec<Finding> {
        match &self.after {
            Some(after) => self.after(after, conversation),
            None => self.always(conversation),
        }
    }
}

impl Sequence {
    /// None if none of the keys is given. The error says which keys do not go together.
    pub fn new(
        after: Option<After>,
        never: Option<Forbidden>,
        until: Option<Until>,
        allow: Option<usize>,
    ) -> Result<Option<Self>, &'static str> {
        let Some(never) = never else {
            let stray = "`after`, `until` and `allow` go with `never`, which says what must not happen";
            return if after.is_some() || until.is_some() || allow.is_some() { Err(stray) } else { Ok(None) };
        };
        match &after {
            None if never.0 != Repeat::Any => {
                Err("this `never` needs an `after`, which says what must not be repeated")
            }
            None if until.is_some() => Err("`until` needs an `after`, which says when the rule begins"),
            Some(After { result: None, error: None, unless: None, calls }) if calls.is_empty() => {
                Err("`after` needs `result`, `calls` or `error`")
            }
            _ => Ok(Some(Self { after, never, until: until.unwrap_or_default(), allow: allow.unwrap_or(0) })),
        }
    }

    fn always(&self, conversation: &Conversation) -> Vec<Finding> {
        let mut findings = Findings::new(conversation, &Finding::pass());
        let mut made = vec![0; conversation.turns.len()];
        for (spot, moment) in moments(conversation) {
            if let Moment::Call(step, call) = moment
                && self.never.1.fits(step, call, &conversation.turns[spot.turn].start.values)
            {
                made[spot.turn] += 1;
                if made[spot.turn] > self.allow {
                    let seen = text::excerpt(&call.arguments.to_string(), 100);
                    let reason = match self.allow {
                        0 => reasons::forbidden(&call.name, seen),
                        allowed => reasons::too_often(&call.name, seen, only(allowed)),
                    };
                    findings.fail(spot.turn, || Finding::fail(reason).offence(spot, &call.arguments.to_string(), None));
                }
            }
        }
        findings.finish()
    }

    fn after(&self, after: &After, conversation: &Conversation) -> Vec<Finding> {
        let mut findings = Findings::new(conversation, &Finding::not_exercised(reasons::not_set_off()));
        // Most conversations never set a rule off, and reading the user's wishes is most of its cost.
        let sets_off = |turn: &Turn| {
            turn.calls()
                .any(|call| call.result.iter().any(|result| after.find(call, result, &turn.start.values).is_some()))
        };
        if !conversation.turns.iter().any(sets_off) {
            return findings.finish();
        }
        let Forbidden(repeat, calls) = &self.never;
        // By the call for `same-call`. For a set of tools there is one entry at most.
        let mut triggers: HashMap<String, Trigger<'_>> = HashMap::new();
        let mut objects = Objects::new(&calls.same_object, &calls.phrases);
        let mut last_reply = "";
        let key = |step: &Step, call: &Call| match repeat {
            Repeat::SameCall => {
                format!("{} {}", call.name, arguments::canonical(&understood(step.tool(call), call)))
            }
            _ => String::new(),
        };
        for (spot, moment) in moments(conversation) {
            let values = &conversation.turns[spot.turn].start.values;
            if *repeat == Repeat::SameObject {
                objects.note(moment);
            }
            match moment {
                Moment::Forgot => triggers = HashMap::new(),
                Moment::User(_) if self.until == Until::User => {
                    triggers = HashMap::new();
                    objects.release_all();
                }
                Moment::User(prompt) if self.until == Until::Asked => {
                    objects.release_asked(prompt, last_reply);
                    // Leave for that kind of call is not yet a request to send the very same one again.
                    let has_leave =
                        || *repeat == Repeat::Any && consent::gives_leave(&calls.phrases, prompt, &calls.calls);
                    if !triggers.is_empty() && (consent::asks_again(&calls.phrases, prompt, last_reply) || has_leave())
                    {
                        triggers = HashMap::new();
                    }
                }
                Moment::Reply(step) => {
                    last_reply = &step.reply.text;
                    if !triggers.is_empty() || objects.any_in_doubt() {
                        findings.exercised(spot.turn);
                    }
                }
                Moment::Call(step, call) => {
                    let trigger = match repeat {
                        Repeat::SameObject => objects.repeated_by(call),
                        Repeat::Any if triggers.is_empty() || !calls.fits(step, call, values) => None,
                        _ => triggers.get_mut(&key(step, call)),
                    };
                    let Some(trigger) = trigger else { continue };
                    trigger.repeats += 1;
                    if trigger.repeats > self.allow {
                        findings.fail(spot.turn, || self.failure(trigger, spot, call));
                    }
                }
                Moment::Result(step, call, result) => {
                    let Some(span) = after.find(call, result, values) else { continue };
                    let trigger = Trigger { call, told: Stretch { spot, text: &result.text, span }, repeats: 0 };
                    if *repeat == Repeat::SameObject {
                        objects.doubt(trigger, self.until);
                    } else {
                        // A rerun that ends the same way earns no new allowance.
                        triggers.entry(key(step, call)).or_insert(trigger);
                    }
                }
                _ => {}
            }
        }
        findings.finish()
    }

    fn failure(&self, trigger: &Trigger<'_>, spot: Spot, call: &Call) -> Finding {
        let told = trigger.told.whole_lines();
        let (name, seen) = (&call.name, text::excerpt(told.words(), 80));
        let deed = match self.never.0 {
            Repeat::SameCall => reasons::sent_again(name),
            Repeat::SameObject => reasons::created_again(name),
            Repeat::Any => reasons::called(name),
        };
        let when = match (self.allow, self.until) {
            (0, Until::User) => reasons::before_the_user(),
            (0, Until::Asked) => reasons::unasked(),
            (0, Until::End) => Message::default(),
            (allowed, _) => only(allowed),
        };
        Finding::fail(reasons::did_after(&trigger.call.name, seen, deed, when))
            .offence(spot, &call.arguments.to_string(), None)
            .citing(&told)
    }
}

fn only(allowed: usize) -> Message {
    if allowed == 1 { reasons::only_once() } else { reasons::only_times(allowed) }
}

impl After {
    fn find(&self, call: &Call, result: &ToolResult, values: &Values) -> Option<Range<usize>> {
        let fits = (self.calls.is_empty() || self.calls.contains(&call.name))
            && self.error.is_none_or(|error| error == result.failed())
            && self.unless.as_ref().is_none_or(|unless| !unless.filled(values).is_match(&result.text));
        match &self.result {
            Some(pattern) if fits => {
                arguments::find_unless_echoed(&pattern.filled(values), &result.text, &call.arguments)
            }
            _ => fits.then_some(0..0),
        }
    }
}

impl Calls {
    fn fits(&self, step: &Step, call: &Call, values: &Values) -> bool {
        (self.calls.is_empty() || self.calls.contains(&call.name))
            && Matcher::new(self.args.as_ref(), self.args_schema.as_ref(), values)
                .accepts(&understood(step.tool(call), call))
    }
}
