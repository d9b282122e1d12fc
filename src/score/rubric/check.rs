//! A check made ready to use.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Place;
use crate::input::{Located, Names};
use crate::score::facts::calls::Calls;
use crate::score::facts::in_order::Step;
use crate::score::meaning::{Criterion, Faithful};
use crate::score::scene::{Rule, TurnCheck};
use crate::text::Message;

/// The name of the built-in check that a turn came to an answer. It appears in results only when it does not hold.
pub const TURN_COMPLETED: &str = "turn-completed";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    #[default]
    Model,
    Tool,
}

/// What results say of a check.
#[derive(Debug, Default)]
pub struct CheckInfo {
    pub name: String,
    pub place: Place,
    pub why: Option<Message>,
    pub critical: bool,
    pub of: Subject,
}

impl CheckInfo {
    /// Of a check that stands in no rubric.
    pub fn built_in(name: &str) -> Arc<Self> {
        Arc::new(Self { name: name.to_owned(), ..Self::default() })
    }
}

pub struct Check {
    pub info: Arc<CheckInfo>,
    pub test: Test,
    /// The `<slots>` that stand in it.
    pub slots: Vec<String>,
    /// Its keys and their values, for `rehearsal check` to make mutants from.
    pub written: serde_json::Value,
    /// An included check of the same name. It decides in place of this one where this needs a judge and none is set.
    pub replaced: Option<Box<Check>>,
}

impl Check {
    /// This check, and then those that may decide in its place.
    pub fn forms(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |check| check.replaced.as_deref())
    }

    /// What it may ask the judge, with its slots still open.
    pub fn criteria(&self) -> impl Iterator<Item = Criterion> {
        self.test.walk().into_iter().filter_map(|test| match test {
            Test::Faithful(_) => Some(Criterion::Faithful),
            Test::Judge(sentence) => Some(Criterion::Sentence(sentence.clone())),
            _ => None,
        })
    }

    pub fn needs_judge(&self) -> bool {
        self.criteria().next().is_some()
    }
}

pub enum Test {
    Calls(Box<Calls>),
    InOrder(Vec<Step>),
    Turn(Box<dyn TurnCheck>),
    Conduct(Box<dyn Rule>),
    AnyOf(Vec<Test>),
    AllOf(Vec<Test>),
    Not(Box<Test>),
    If {
        condition: Box<Test>,
        then: Box<Test>,
    },
    /// A part of a check that has a `why` of its own.
    Explained(Message, Box<Test>),
    Exercises(Located<String>),
    Faithful(Faithful),
    Judge(String),
    Manual(Message),
}

impl Test {
    pub(super) fn tool_lists(&mut self) -> Vec<&mut Names> {
        match self {
            Self::Turn(check) => check.tool_lists(),
            Self::Conduct(rule) => rule.tool_lists(),
            _ => Vec::new(),
        }
    }

    pub(super) fn warnings(&self) -> Vec<&'static str> {
        match self {
            Self::Turn(check) => check.warnings(),
            Self::Conduct(rule) => rule.warnings(),
            _ => Vec::new(),
        }
    }

    /// This test and all that it holds.
    pub fn walk(&self) -> Vec<&Self> {
        let inner: Vec<&Self> = match self {
            Self::AnyOf(tests) | Self::AllOf(tests) => tests.iter().collect(),
            Self::Not(test) | Self::Explained(_, test) => vec![test],
            Self::If { condition, then } => vec![condition, then],
            _ => Vec::new(),
        };
        std::iter::once(self).chain(inner.into_iter().flat_map(Self::walk)).collect()
    }
}
