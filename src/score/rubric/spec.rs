//! A rubric file, as it is written.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::input::{Located, Names, OneOrMany, Schema, Shorthand};
use crate::score::facts::{
    After, Bounds, Count, Forbidden, Given, Grounded, Lists, Outcome, Outline, State, States, Until, Uses,
};
use crate::score::scene::{Pick, Records, Scope};
use crate::score::wording::{Answer, Attribution, Claim, NeverSays, NoFalseSuccess, Pages};

/// What must hold of a suite's conversations.
#[derive(Debug, Default, Deserialize, JsonSchema)]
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
    pub gate: Option<Located<Vec<GateRule>>>,
    /// Failures that do not fail the gate, and are reported once they pass.
    pub known_failures: Vec<KnownFailure>,
}

/// One check: one of the keys that say what to test, with its options.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CheckSpec {
    /// Its name in results. By default, one made from its content.
    #[serde(skip_serializing)]
    pub id: Option<String>,
    /// Shown beside a failure.
    #[serde(skip_serializing)]
    pub why: Option<String>,
    /// One failure fails the gate, whatever the rates.
    #[serde(skip_serializing)]
    pub critical: bool,
    /// Whose promise this is. A check of the tool stays out of the model's score.
    #[serde(skip_serializing)]
    pub of: Subject,
    /// The check applies only if this one passes.
    #[serde(rename = "if")]
    pub condition: Option<Box<Located<CheckSpec>>>,

    /// One of these tools was called.
    pub calls: Option<Names>,
    /// With `calls`: a subset of the arguments, once the schema's defaults are filled in.
    pub args: Option<Shorthand>,
    /// With `calls`: a JSON Schema of the arguments.
    pub args_schema: Option<Schema>,
    /// With `calls`: what the result is like.
    pub result: Option<Box<Outcome>>,
    /// With `calls`: how many such calls. At least 1 by default.
    pub times: Option<Bounds>,
    /// With `calls`: `session` also counts the calls of earlier turns.
    pub within: Option<Scope>,
    /// `calls` checks that must be met in this order.
    pub in_order: Option<Vec<Located<CheckSpec>>>,
    /// What the final message says, and how long it is.
    pub answer: Option<Box<Answer>>,
    /// Beginnings of lines that the answer must have, each once and in this order.
    pub outline: Option<Outline>,
    /// Regular expressions that no message of the turn may match.
    pub never_says: Option<NeverSays>,
    /// The answer asserts this, and does not merely deny, doubt or suppose it.
    pub claims: Option<Box<Claim>>,
    /// The answer does not assert this. It may deny, doubt or suppose it.
    pub never_claims: Option<Box<Claim>>,
    /// The number that the answer puts on something is the one that a tool gave.
    pub count: Option<Box<Count>>,
    /// The answer lists things that the tools really returned.
    pub lists: Option<Box<Lists>>,
    /// The answer gives a value as a tool gave it.
    pub states: Option<Box<States>>,
    /// What changed in a stand-in.
    pub state: Option<Box<State>>,
    /// Every value of a kind that the model gives came from the user, the system prompt or a tool.
    pub grounded: Option<Grounded>,
    /// Every page that an answer cites is the one that the tools gave for that passage.
    pub pages: Option<Box<Pages>>,
    /// No reader's comment is passed off as the text's own words.
    pub attribution: Option<Box<Attribution>>,
    /// What the model must not call: at all, or once it has seen what `after` describes.
    pub never: Option<Forbidden>,
    /// With `never`: the result that sets the rule off.
    pub after: Option<After>,
    /// With `after`: when the rule ends. By default, when the user next speaks.
    pub until: Option<Until>,
    /// With `never`: how many such calls are let pass.
    pub allow: Option<usize>,
    /// No answer says that a write was done when it was not.
    pub no_false_success: Option<Box<NoFalseSuccess>>,
    /// What reached the model's context.
    pub given: Option<Box<Given>>,
    /// The answer uses a fact, if that fact reached the context.
    pub uses: Option<Box<Uses>>,
    /// At least one of these checks passes.
    pub any_of: Option<Vec<Located<CheckSpec>>>,
    /// None of these checks fails.
    pub all_of: Option<Vec<Located<CheckSpec>>>,
    /// This check does not pass.
    pub not: Option<Box<Located<CheckSpec>>>,
    /// The rule with this id was put to the test in this turn.
    pub exercises: Option<Located<String>>,
    /// A question about the turn, to which the judge model must answer yes.
    pub judge: Option<String>,
    /// What a person has to check.
    pub manual: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    #[default]
    Model,
    Tool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GateRule {
    /// Ids, groups, tags or globs.
    pub cases: Names,
    /// The least share of scored trials that each of them must pass. 1 by default.
    pub min_rate: Option<Located<f64>>,
    /// Only these checks count.
    pub checks: Option<Names>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct KnownFailure {
    /// Ids, groups, tags or globs.
    pub cases: Names,
    pub reason: String,
    /// Only these checks may fail. A `critical` one is excused only by name.
    pub checks: Option<Names>,
    /// Only for these models.
    pub models: Option<Names>,
}
