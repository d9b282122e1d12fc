//! What the suite's tools are known to say and to change.
//!
//! Mutants invent only the model's part. Results come from here, so a rule that waits for a result which no tool
//! gives stays unproven, as it should.

use std::collections::HashSet;

use serde_json::Value;

use super::samples::{self, Properties};
use crate::run::HostedSuite;
use crate::text::overlaid;
use crate::trace::{Call, Change, Conversation, ResultSource, ToolResult, ToolSpec};

#[derive(Default)]
pub struct Stock {
    /// Each with the case whose fault gave its result. Any other result can come in any case.
    calls: Vec<(Call, Option<String>)>,
    pub changes: Vec<Change>,
    seen: HashSet<(Option<String>, String, String)>,
}

impl Stock {
    /// The results that the suite spells out, in its faults and fixtures. No tool runs for them.
    pub fn declared(hosted: &HostedSuite) -> Self {
        let mut stock = Self::default();
        let mut add = |case: Option<&String>, tool: &ToolSpec, when: Option<&Value>, result| {
            let arguments = overlaid(&plain_arguments(tool), when.unwrap_or(&Value::Null));
            stock.add(case, call_with(&tool.name, arguments, result));
        };
        for case in &hosted.suite.cases {
            for (fault, result) in case.faults.iter().filter_map(|fault| Some((fault, fault.literal()?))) {
                let when = fault.when.as_ref().map(|when| when.written());
                for tool in hosted.catalogue.iter().filter(|tool| fault.tool.contains(&tool.name)) {
                    add(Some(&case.info.id), tool, when, result.clone().given_by(ResultSource::Fault));
                }
            }
        }
        for (fixture, tool) in hosted.suite.tools.fixtures.iter().flatten().zip(&hosted.catalogue) {
            fixture.answers().for_each(|(when, result)| add(None, tool, when, result));
        }
        stock
    }

    pub fn learn(&mut self, conversation: &Conversation) {
        for turn in &conversation.turns {
            for call in turn.calls() {
                match call.result.as_ref().map(|result| result.source) {
                    Some(ResultSource::Tool) => self.add(None, call.clone()),
                    Some(ResultSource::Fault) => self.add(turn.start.case.as_ref(), call.clone()),
                    Some(ResultSource::Host) | None => {}
                }
            }
            for change in turn.changes.iter().flatten() {
                if !self.changes.contains(change) {
                    self.changes.push(change.clone());
                }
            }
        }
    }

    fn add(&mut self, only_in: Option<&String>, call: Call) {
        if self.seen.insert((only_in.cloned(), call.name.clone(), said(&call).to_owned())) {
            self.calls.push((call, only_in.cloned()));
        }
    }

    /// The calls that could get their result in this case.
    pub fn calls_in<'a>(&'a self, case: &'a str) -> impl Iterator<Item = &'a Call> {
        self.calls().filter(move |(_, only_in)| only_in.is_none_or(|only| only == case)).map(|(call, _)| call)
    }

    pub fn calls(&self) -> impl Iterator<Item = (&Call, Option<&str>)> {
        self.calls.iter().map(|(call, only_in)| (call, only_in.as_deref()))
    }
}

pub fn said(call: &Call) -> &str {
    call.result.as_ref().map_or("", |result| &result.text)
}

pub fn plain_arguments(tool: &ToolSpec) -> Value {
    overlaid(&samples::accepted_by(&tool.parameters, Properties::Required), &Value::Null)
}

/// A call that the host turns away, as it does in any suite.
pub fn turned_away(name: &str, arguments: Value, code: &str, why: &str) -> Call {
    call_with(name, arguments, ToolResult::error(Some(code), why).given_by(ResultSource::Host))
}

pub fn call_with(name: &str, arguments: Value, result: ToolResult) -> Call {
    Call { id: String::new(), name: name.to_owned(), arguments, result: Some(result) }
}
