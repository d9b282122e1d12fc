//! `grounded`: a value that the model gives has to come from somewhere.

mod counts;
mod doi;
mod finder;
mod quotations;
mod values;

use std::borrow::Cow;
use std::ops::Range;

use schemars::JsonSchema;
use serde::de::{self, IntoDeserializer};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use self::finder::Finder;
use crate::input::{Names, Never, OneOrMany, Pattern, Shape};
use crate::score::reading::{Phrases, lists};
use crate::score::scene::{Findings, Moment, Rule, arguments, moments, those};
use crate::score::{Finding, Spot, Stretch, reasons};
use crate::text::{self, Message};
use crate::trace::{Call, Conversation, Step};

lists! {
    /// The lists of `grounded.yaml`.
    GroundedList in "grounded.yaml" { Example, Dummy, NotQuoting, NotCounting }
}

/// A kind of value by its name, or a map of options.
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub struct Grounded(Options);

#[derive(Clone, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "GroundedOptions")]
struct Options {
    /// A kind of value that is built in. Give this, `pattern` or `counts`.
    kind: Option<Kind>,
    /// What a value looks like. With a group named `value`, only that part is compared.
    pattern: Option<Pattern>,
    /// How a result gives a count, with groups named `label` and `count`. The answer has to keep each with its label.
    counts: Option<Pattern>,
    /// Where to look. By default in the answer, and with `tools` or `fields` in arguments too.
    #[serde(rename = "in")]
    places: OneOrMany<Place>,
    /// Only the arguments of these tools.
    tools: Names,
    /// Only the arguments of these names.
    fields: Names,
    /// What counts as a source. By default, all three.
    from: OneOrMany<Source>,
    /// Results that vouch for a value although the model supplied it, as a registry does that finds the record.
    confirmed_by: Vec<Confirmation>,
    /// Phrases to add to the bundled lists.
    phrases: Phrases<GroundedList>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "GroundedKind")]
enum Kind {
    Doi,
    Url,
    /// A number of two digits or more.
    Number,
    /// Words in quotation marks or in a block quote. An argument counts as a whole.
    Quotation,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "GroundedPlace")]
enum Place {
    /// All that the model says, in any message of the turn.
    Answer,
    Arguments,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "GroundedSource")]
enum Source {
    User,
    /// The system prompt, the tools' descriptions, and messages of the host or a plugin.
    System,
    Results,
}

#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Confirmation {
    /// The tools that can vouch.
    calls: Names,
    /// Values inside a match of this are confirmed.
    result: Pattern,
}

impl<'de> Deserialize<'de> for Grounded {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let options = match Shape::<Never, Options>::read(deserializer)?.value {
            Shape::Scalar { text, .. } => {
                Options { kind: Some(Kind::deserialize(text.into_deserializer())?), ..Options::default() }
            }
            Shape::Map(options) => options,
        };
        let given = [options.kind.is_some(), options.pattern.is_some(), options.counts.is_some()];
        if given.into_iter().filter(|given| *given).count() != 1 {
            return Err(de::Error::custom("`grounded` needs exactly one of `kind`, `pattern` and `counts`"));
        }
        let has_groups = |counts: &Pattern| {
            ["label", "count"].iter().all(|name| counts.capture_names().any(|group| group == Some(name)))
        };
        if !options.counts.as_ref().is_none_or(has_groups) {
            return Err(de::Error::custom("`counts` needs two groups: `(?<label>…)` and `(?<count>…)`"));
        }
        if options.narrows_arguments() && !options.looks_in(Place::Arguments) {
            return Err(de::Error::custom("`tools` and `fields` choose among arguments; add `arguments` to `in`"));
        }
        Ok(Self(options))
    }
}

schema_any_of!(Grounded, |generator| [generator.subschema_for::<Kind>(), generator.subschema_for::<Options>()]);

/// A value in a text.
pub struct Found {
    pub span: Range<usize>,
    /// The normalised value, and after it other readings, where it is unclear where the value ends.
    pub readings: Vec<String>,
}

/// Something that the model gave without a source.
struct Stray<'a> {
    span: Range<usize>,
    reason: Message,
    /// What had really been said.
    source: Option<Stretch<'a>>,
}

/// Remembers the values of one kind that the model has been given.
trait Memory<'a> {
    fn forget(&mut self);

    /// Learns from a text. What `sent` holds is only an echo there, outside the `vouched` bytes.
    fn learn(&mut self, spot: Spot, text: &'a str, sent: Option<&Sent<'_>>);

    /// `giver` is what a reason calls the text.
    fn strays(&mut self, text: &str, place: Place, giver: &Message) -> Vec<Stray<'a>>;

    /// Whether the text is sure to have no strays, whatever was learnt.
    fn is_free_of_values(&self, _text: &str) -> bool {
        false
    }

    /// The model sent this text to a tool that may keep it, so no later result is a source for what it made up there.
    fn distrust(&mut self, _text: &str) {}
}

/// The call that a result answers.
struct Sent<'a> {
    arguments: Vec<Cow<'a, str>>,
    vouched: Vec<Range<usize>>,
}

/// An argument of a call.
struct Given<'a> {
    text: Cow<'a, str>,
    is_checked: bool,
}

impl Rule for Grounded {
    fn warnings(&self) -> Vec<&'static str> {
        let Self(options) = self;
        let (is_confirmed, has_counts) = (!options.confirmed_by.is_empty(), options.counts.is_some());
        let reads_phrases = has_counts || matches!(options.kind, Some(Kind::Doi | Kind::Quotation));
        those([
            (
                is_confirmed && !options.trusts(Source::Results),
                "`confirmed_by` means nothing unless `from` has `results`",
            ),
            (is_confirmed && has_counts, "`confirmed_by` means nothing beside `counts`"),
            (
                !options.phrases.is_empty() && !reads_phrases,
                "`phrases` are read only for DOIs, quotations and `counts`",
            ),
        ])
    }

    fn tool_lists(&mut self) -> Vec<&mut Names> {
        let Options { tools, confirmed_by, .. } = &mut self.0;
        std::iter::once(tools).chain(confirmed_by.iter_mut().map(|by| &mut by.calls)).collect()
    }

    fn findings(&self, conversation: &Conversation) -> Vec<Finding> {
        let options = &self.0;
        let mut memory = options.memory();
        let mut findings = Findings::new(conversation, &Finding::pass());
        // Where the model gives no value, what it was told need not be read.
        let is_free = |step: &Step| {
            let given = step.calls.iter().flat_map(|call| options.given(step, call)).filter(|it| it.is_checked);
            given.map(|it| it.text).chain([Cow::from(&step.reply.text)]).all(|text| memory.is_free_of_values(&text))
        };
        if conversation.steps().all(is_free) {
            return findings.finish();
        }
        for (spot, moment) in moments(conversation) {
            match moment {
                Moment::Forgot => memory.forget(),
                Moment::User(text) if options.trusts(Source::User) => memory.learn(spot, text, None),
                Moment::Context(text) if options.trusts(Source::System) => memory.learn(spot, text, None),
                Moment::Briefed(briefing) if options.trusts(Source::System) => {
                    briefing.texts().for_each(|text| memory.learn(spot, text, None));
                }
                Moment::Result(step, call, result) if options.trusts(Source::Results) => {
                    memory.learn(spot, &result.text, Some(&options.sent(step, call, &result.text)));
                }
                Moment::Reply(step) if options.looks_in(Place::Answer) => {
                    let text = &step.reply.text;
                    for stray in memory.strays(text, Place::Answer, &reasons::the_answer()) {
                        findings.fail(spot.turn, || stray.finding(spot, text, Some(stray.span.clone())));
                    }
                }
                Moment::Call(step, call) if options.covers(call) => {
                    let may_keep = step.tool(call).is_none_or(|tool| !tool.read_only);
                    for Given { text, is_checked } in options.given(step, call) {
                        let strays =
                            is_checked.then(|| memory.strays(&text, Place::Arguments, &reasons::the_call(&call.name)));
                        for stray in strays.into_iter().flatten() {
                            findings.fail(spot.turn, || {
                                let json = call.arguments.to_string();
                                let value = text.get(stray.span.clone()).unwrap_or(&text);
                                let span = json.find(value).map(|at| at..at + value.len());
                                stray.finding(spot, &json, span)
                            });
                        }
                        if may_keep {
                            memory.distrust(&text);
                        }
                    }
                }
                _ => {}
            }
        }
        findings.finish()
    }
}

impl Options {
    fn memory<'a>(&'a self) -> Box<dyn Memory<'a> + 'a> {
        let values = |finder| Box::new(values::Values::new(finder, &self.phrases));
        match (self.kind, &self.pattern, &self.counts) {
            (_, Some(pattern), _) => values(Finder::Pattern(pattern)),
            (_, _, Some(counts)) => Box::new(counts::Counts::new(counts, &self.phrases)),
            (Some(Kind::Quotation), ..) => Box::new(quotations::Quotations::new(&self.phrases)),
            (Some(Kind::Url), ..) => values(Finder::Url),
            (Some(Kind::Number), ..) => values(Finder::Number),
            (Some(Kind::Doi) | None, ..) => values(Finder::Doi),
        }
    }

    fn narrows_arguments(&self) -> bool {
        !self.tools.is_empty() || !self.fields.is_empty()
    }

    fn looks_in(&self, place: Place) -> bool {
        if self.places.is_empty() {
            return place == Place::Answer || self.narrows_arguments();
        }
        self.places.iter().any(|listed| *listed == place)
    }

    fn covers(&self, call: &Call) -> bool {
        self.tools.is_empty() || self.tools.contains(&call.name)
    }

    fn trusts(&self, source: Source) -> bool {
        self.from.is_empty() || self.from.iter().any(|listed| *listed == source)
    }

    /// A number is among them only where it is checked, since most are limits, which a result may well hold too.
    fn given<'a>(&self, step: &Step, call: &'a Call) -> Vec<Given<'a>> {
        let is_looked_at = self.looks_in(Place::Arguments) && self.covers(call);
        let reads_numbers = self.kind == Some(Kind::Number) || (self.pattern.is_some() && !self.fields.is_empty());
        let is_preset = |number: &Value| {
            let schema = step.tool(call).filter(|_| self.trusts(Source::System)).map(|tool| &tool.parameters);
            schema.into_iter().flat_map(arguments::leaves).any(|(_, preset)| preset == number)
        };
        let given = |(field, value): (&str, &'a Value)| {
            let is_checked = is_looked_at && (self.fields.is_empty() || self.fields.contains(field));
            let counts = value.is_string() || (is_checked && reads_numbers && !is_preset(value));
            counts.then(|| Given { text: arguments::written(value), is_checked })
        };
        arguments::leaves(&call.arguments).into_iter().filter_map(given).collect()
    }

    fn sent<'a>(&self, step: &Step, call: &'a Call, result: &str) -> Sent<'a> {
        let vouching = self.confirmed_by.iter().filter(|by| by.calls.contains(&call.name));
        Sent {
            arguments: self.given(step, call).into_iter().map(|given| given.text).collect(),
            vouched: vouching.flat_map(|by| by.result.find_iter(result)).map(|found| found.range()).collect(),
        }
    }
}

impl Stray<'_> {
    fn finding(&self, spot: Spot, text: &str, span: Option<Range<usize>>) -> Finding {
        self.source.iter().fold(Finding::fail(&self.reason).offence(spot, text, span), Finding::citing)
    }
}

/// Part of a text, fit to stand in a reason.
fn shown(text: &str, span: &Range<usize>) -> String {
    text::excerpt(text.get(span.clone()).unwrap_or_default(), 100)
}
