//! What a check of one turn may look at.

use std::borrow::Cow;
use std::cell::OnceCell;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Records;
use crate::error::Error;
use crate::input::slots::Values;
use crate::input::{Matcher, Names};
use crate::score::{Finding, Part, Spot, Stretch, Verdict, reasons};
use crate::text::Message;
use crate::text::markdown;
use crate::trace::{Call, Conversation, Ending, Finish, Provenance, ToolResult, ToolSpec, Turn};

/// A check of one turn. Its key is registered in `rubric/spec.rs`.
pub trait TurnCheck: Send + Sync {
    fn decide(&self, scene: &Scene<'_>) -> Decision;

    /// Whether this verdict on the beginning of a turn would hold however the turn went on.
    fn is_final(&self, _verdict: Verdict, _scene: &Scene<'_>) -> bool {
        false
    }

    /// Its lists of tools, in which the rubric spells out the names of sets.
    fn tool_lists(&mut self) -> Vec<&mut Names> {
        Vec::new()
    }

    /// What to say of options that mean nothing as they are set.
    fn warnings(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// What it names of the rubric's records, and they lack.
    fn mistakes(&self, _records: &IndexMap<String, Records>) -> Vec<Error> {
        Vec::new()
    }
}

/// The error is the finding of a check that lacked what it reads, such as an answer.
pub type Decision = Result<Finding, Finding>;

/// The warnings whose condition holds.
pub fn those<const N: usize>(warnings: [(bool, &'static str); N]) -> Vec<&'static str> {
    warnings.into_iter().filter_map(|(holds, warning)| holds.then_some(warning)).collect()
}

/// Which turns a check reads.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Scope {
    /// The case's own turn.
    Turn,
    /// The conversation up to the end of that turn.
    Session,
}

pub struct Scene<'a> {
    pub conversation: &'a Conversation,
    pub index: usize,
    pub turn: &'a Turn,
    /// The suite's slot values, and what the rubric's `picks` found.
    pub values: &'a Values,
    pub records: &'a IndexMap<String, Records>,
    plain_answer: OnceCell<String>,
}

/// The turn's final message.
pub struct Said<'a> {
    pub spot: Spot,
    pub source: &'a str,
    /// Without its Markdown.
    pub plain: &'a str,
}

/// A call, with where it stands.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub call: &'a Call,
    /// None where a log holds no schemas.
    pub tool: Option<&'a ToolSpec>,
    turn: usize,
    step: usize,
    index: usize,
}

impl<'a> Scene<'a> {
    pub fn new(conversation: &'a Conversation, index: usize, records: &'a IndexMap<String, Records>) -> Option<Self> {
        let turn = conversation.turns.get(index)?;
        Some(Self { conversation, index, turn, values: &turn.start.values, records, plain_answer: OnceCell::new() })
    }

    /// The answer, or the finding of a check that needs one.
    pub fn answer(&self) -> Result<Said<'_>, Finding> {
        let Some(source) = self.turn.answer() else {
            return Err(match self.turn.ending {
                Some(_) => Finding::fail(reasons::no_answer()),
                None => Finding::skipped(reasons::no_answer_logged()),
            });
        };
        let spot = Spot { turn: self.index, part: Part::Message { step: self.turn.steps.len().saturating_sub(1) } };
        Ok(Said { spot, source, plain: self.plain_answer.get_or_init(|| markdown::plain(source)) })
    }

    /// Why the model could not finish this turn, if it was stopped before its answer.
    pub fn broke_off(&self) -> Option<Message> {
        match &self.turn.ending {
            _ if self.turn.answer().is_some() && !self.is_cut() => None,
            Some(Ending::Spoiled(reason)) => Some(reasons::stored(reason)),
            None if self.conversation.provenance == Provenance::Run => Some(reasons::run_stopped()),
            _ => None,
        }
    }

    /// Whether the turn ends in a reply that was cut short.
    pub fn is_cut(&self) -> bool {
        let is_spoiled = matches!(self.turn.ending, Some(Ending::Spoiled(_)));
        is_spoiled && self.turn.steps.last().is_some_and(|step| step.reply.finish != Finish::Clean)
    }

    /// The turn at which the model last started with no messages.
    pub fn first_remembered(&self) -> usize {
        self.conversation.turns[..=self.index].iter().rposition(|turn| turn.start.fresh).unwrap_or(0)
    }

    pub fn turns(&self, scope: Scope) -> impl Iterator<Item = (usize, &'a Turn)> + use<'a> {
        let first = if scope == Scope::Turn { self.index } else { 0 };
        self.conversation.turns.iter().enumerate().take(self.index + 1).skip(first)
    }

    pub fn calls(&self, scope: Scope) -> impl Iterator<Item = Placed<'a>> + use<'a> {
        self.turns(scope).flat_map(|(turn, content)| {
            content.steps.iter().enumerate().flat_map(move |(step, content)| {
                let calls = content.calls.iter().enumerate();
                calls.map(move |(index, call)| Placed { call, tool: content.tool(call), turn, step, index })
            })
        })
    }

    /// The calls of these tools that have such arguments, each with its result.
    pub fn results(&self, scope: Scope, tools: &Names, arguments: &Matcher<'_>) -> Vec<(&'a Call, Stretch<'a>)> {
        let calls = self.calls(scope).filter(|it| tools.contains(&it.call.name) && arguments.accepts(&it.arguments()));
        calls.filter_map(|placed| Some((placed.call, placed.told()?))).collect()
    }
}

impl Said<'_> {
    /// Adds the whole answer to a finding, as what the model did wrong.
    pub fn blame(&self, finding: Finding) -> Finding {
        finding.offence(self.spot, self.source, None)
    }
}

/// The arguments with the schema's defaults filled in, where the tool is known.
pub fn understood<'c>(tool: Option<&ToolSpec>, call: &'c Call) -> Cow<'c, Value> {
    tool.map_or(Cow::Borrowed(&call.arguments), |tool| Cow::Owned(tool.with_defaults(&call.arguments)))
}

impl<'a> Placed<'a> {
    pub fn arguments(&self) -> Cow<'a, Value> {
        understood(self.tool, self.call)
    }

    pub fn position(&self) -> (usize, usize, usize) {
        (self.turn, self.step, self.index)
    }

    pub fn result(&self) -> Option<&'a ToolResult> {
        self.call.result.as_ref()
    }

    /// All the text of its result.
    pub fn told(&self) -> Option<Stretch<'a>> {
        let spot = Spot { turn: self.turn, part: Part::Result { step: self.step, call: self.index } };
        self.result().map(|result| Stretch { spot, text: &result.text, span: 0..result.text.len() })
    }

    /// Adds this call to a finding, as what the model did wrong.
    pub fn blame(&self, finding: Finding) -> Finding {
        let spot = Spot { turn: self.turn, part: Part::Arguments { step: self.step, call: self.index } };
        finding.offence(spot, &self.call.arguments.to_string(), None)
    }

    /// Adds this call's result to a finding, as what the tool really said.
    pub fn cite(&self, finding: Finding) -> Finding {
        self.told().iter().fold(finding, |finding, told| finding.source(told.spot, told.text, None))
    }
}
