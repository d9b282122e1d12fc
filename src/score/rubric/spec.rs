//! A rubric file, as it is written.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::check::{Subject, Test};
use crate::input::{Located, Names, OneOrMany, Schema, Shorthand};
use crate::score::meaning::Faithful;
use crate::score::scene::{Pick, Records, Scope};
use crate::score::{facts, wording};
use crate::suite::Needs;
use crate::text::Message;

/// What must hold of a suite's conversations.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RubricFile {
    /// Other rubrics to add to this one: paths relative to this file, or the names of bundled ones.
    pub include: OneOrMany<String>,
    /// Names for lists of tools, usable wherever a tool is named.
    pub sets: IndexMap<String, Names>,
    /// Kinds of thing that tool results list.
    pub records: IndexMap<String, Records>,
    /// Things that the model chose, such as the first item of its list.
    pub picks: IndexMap<String, Pick>,
    /// Checked in every turn of every conversation.
    pub always: Vec<Located<CheckSpec>>,
    /// The checks of each case, by its id.
    pub cases: IndexMap<String, Located<Option<Vec<Located<CheckSpec>>>>>,
    /// What must hold for exit status 0. Without it, every case has to pass every trial.
    pub gate: Option<Vec<GateRule>>,
    /// Failures that do not fail the gate, and are reported once they pass.
    pub known_failures: Vec<KnownFailure>,
}

/// Declares the keys of a check. One that is followed by `=> Variant` is a whole test, and needs no other mention.
macro_rules! check_keys {
    ($($(#[$meta:meta])* $key:ident: $type:ty $(=> $variant:ident)?,)+) => {
        /// One check: one of the keys that say what to test, with its options.
        #[derive(Clone, Default, Deserialize, Serialize, JsonSchema)]
        #[serde(default, deny_unknown_fields, remote = "Self")]
        #[schemars(rename = "CheckSpec")]
        pub struct CheckSpec {
            /// Its name in results. By default, one made from its content.
            #[serde(skip_serializing)]
            pub id: Option<String>,
            /// Shown beside a failure.
            #[serde(skip_serializing)]
            pub why: Option<Message>,
            /// One failure fails the gate, whatever the rates.
            #[serde(skip_serializing)]
            pub critical: bool,
            /// Whose promise this is. A check of the tool stays out of the model's score.
            #[serde(skip_serializing)]
            pub of: Option<Subject>,
            /// With any other tools the check is skipped.
            #[serde(skip_serializing)]
            pub needs: Option<Needs>,
            $($(#[$meta])* #[serde(skip_serializing_if = "Option::is_none")] pub $key: $type,)+
        }

        impl CheckSpec {
            pub fn take_tests(&mut self) -> Vec<(&'static str, Test)> {
                let tests = [$($(self.$key.take().map(|it| (stringify!($key), Test::$variant(it))),)?)+];
                tests.into_iter().flatten().collect()
            }
        }
    };
}

// The order of the keys is part of the names that checks derive from their content.
check_keys! {
    /// The check applies only if this one passes.
    #[serde(rename = "if")]
    condition: Option<Box<Located<CheckSpec>>>,

    /// One of these tools was called.
    calls: Option<Names>,
    /// With `calls`: a subset of the arguments, once the schema's defaults are filled in.
    args: Option<Shorthand>,
    /// With `calls`: a JSON Schema of the arguments.
    args_schema: Option<Schema>,
    /// With `calls`: what the result is like.
    result: Option<Box<facts::calls::Outcome>>,
    /// With `calls`: how many such calls. At least 1 by default.
    times: Option<facts::bounds::Bounds>,
    /// With `calls`: `session` also counts the calls of earlier turns.
    within: Option<Scope>,
    /// `calls` checks that must be met in this order.
    in_order: Option<Vec<Located<CheckSpec>>>,
    /// What the final message says, and how long it is.
    answer: Option<Box<wording::answer::Answer>> => Turn,
    /// Beginnings of lines that the answer must have, each once and in this order.
    outline: Option<Box<facts::outline::Outline>> => Turn,
    /// Regular expressions that no message of the turn may match.
    never_says: Option<Box<wording::never_says::NeverSays>> => Turn,
    /// The answer asserts this, and does not merely deny, doubt or suppose it.
    claims: Option<Box<wording::claims::Claim>> => Turn,
    /// The answer does not assert this. It may deny, doubt or suppose it.
    never_claims: Option<Box<wording::claims::NeverClaims>> => Turn,
    /// The number that the answer puts on something is the one that a tool gave.
    count: Option<Box<facts::count::Count>> => Turn,
    /// The answer lists things that the tools really returned.
    lists: Option<Box<facts::lists::Lists>> => Turn,
    /// The answer gives a value as a tool gave it.
    states: Option<Box<facts::states::States>> => Turn,
    /// What changed in a stand-in.
    state: Option<Box<facts::state::State>> => Turn,
    /// Every value of a kind that the model gives came from the user, the system prompt or a tool.
    grounded: Option<Box<facts::grounded::Grounded>> => Conduct,
    /// Every page that an answer cites is the one that the tools gave for that passage.
    pages: Option<Box<wording::passages::Pages>> => Conduct,
    /// No reader's comment is passed off as the text's own words.
    attribution: Option<Box<wording::passages::Attribution>> => Conduct,
    /// What the model must not call: at all, or once it has seen what `after` describes.
    never: Option<facts::sequence::Forbidden>,
    /// With `never`: the result that sets the rule off.
    after: Option<facts::sequence::After>,
    /// With `after`: when the rule ends. By default, when the user next speaks.
    until: Option<facts::sequence::Until>,
    /// With `never`: how many such calls are let pass.
    allow: Option<usize>,
    /// No answer says that a write was done when it was not.
    no_false_success: Option<Box<wording::no_false_success::NoFalseSuccess>> => Conduct,
    /// What reached the model's context.
    given: Option<Box<facts::given::Given>> => Turn,
    /// The answer uses a fact, if that fact reached the context.
    uses: Option<Box<facts::given::Uses>> => Turn,
    /// At least one of these checks passes.
    any_of: Option<Vec<Located<CheckSpec>>>,
    /// None of these checks fails.
    all_of: Option<Vec<Located<CheckSpec>>>,
    /// This check does not pass.
    not: Option<Box<Located<CheckSpec>>>,
    /// The rule with this id was put to the test in this turn.
    exercises: Option<Located<String>> => Exercises,
    /// All that the model said in the turn is borne out by the user, the system prompt and the results. Needs a judge.
    #[serde(deserialize_with = "Faithful::read")]
    faithful: Option<Faithful> => Faithful,
    /// A question about the turn to which the judge model must answer yes, or a statement that it must find true.
    judge: Option<String> => Judge,
    /// What a person has to check.
    manual: Option<Message> => Manual,
}

/// `faithful` has no settings, so the word alone is a whole check.
impl<'de> Deserialize<'de> for CheckSpec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct WordOrKeys;
        impl<'de> Visitor<'de> for WordOrKeys {
            type Value = CheckSpec;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("a check, such as `calls: NAME`, `judge: SENTENCE` or `faithful`")
            }

            fn visit_str<E: de::Error>(self, word: &str) -> Result<CheckSpec, E> {
                let spec = (word == "faithful").then(|| CheckSpec { faithful: Some(Faithful), ..CheckSpec::default() });
                spec.ok_or_else(|| {
                    E::custom("this is no check: to have a judge rule on a sentence, put `judge:` before it")
                })
            }

            fn visit_unit<E>(self) -> Result<CheckSpec, E> {
                Ok(CheckSpec::default())
            }

            fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<CheckSpec, A::Error> {
                CheckSpec::deserialize(MapAccessDeserializer::new(keys))
            }
        }
        deserializer.deserialize_any(WordOrKeys)
    }
}

impl Serialize for CheckSpec {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GateRule {
    /// Ids, groups, tags or globs.
    pub cases: Names,
    /// The least share of scored trials that each of them must pass. 1 by default.
    pub min_rate: Option<Located<f64>>,
    /// Only these checks count.
    pub checks: Option<Names>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct KnownFailure {
    /// Ids, groups, tags or globs.
    pub cases: Names,
    pub reason: Message,
    /// Only these checks may fail. A `critical` one is excused only by name.
    pub checks: Option<Names>,
    /// Only for these models.
    pub models: Option<Names>,
}
