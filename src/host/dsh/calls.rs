//! One turn's calls: which of them reach the real plugin, and what the trace is told of them.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value;

use super::dialect::has_object;
use super::protocol::Verdict;
use crate::host::toolbox::{admit, check_size, unplayable};
use crate::tools::{Breakdown, Faults};
use crate::trace::{Context, ResultSource, ToolCall, ToolResult};

#[derive(Default)]
pub struct Calls {
    faults: Faults,
    /// What the model was shown for its latest reply, and the calls of that reply.
    context: Arc<Context>,
    made: Vec<ToolCall>,
    /// By call: results that we gave in the tool's place, and the structured values of those that it gave.
    answered: HashMap<String, ToolResult>,
    values: HashMap<String, Value>,
}

impl Calls {
    pub fn new(faults: Faults) -> Self {
        Self { faults, ..Self::default() }
    }

    pub fn begin_step(&mut self, context: Arc<Context>, made: Vec<ToolCall>) {
        (self.context, self.made) = (context, made);
    }

    pub fn judge(&mut self, id: String, tool: &str, arguments: Value, may_run: bool) -> Result<Verdict, Breakdown> {
        // A call that the model did not make comes from another tool's code.
        let made = self.made.iter().find(|call| call.id == id);
        let arguments = match made.map(|call| admit(&self.context, call)) {
            None => arguments,
            Some(Ok((spec, arguments))) => spec.with_defaults(&arguments),
            Some(Err(refusal)) => {
                // DSH words its own refusals, but is more lenient than a schema: the call might run after all.
                let is_faulted = self.faults.concerns(tool);
                let is_replaced = arguments.is_object() && !made.is_some_and(has_object);
                let is_harmless = may_run && !is_faulted && !is_replaced && self.context.tool(tool).is_some();
                return Ok(if is_harmless {
                    Verdict::Run
                } else {
                    self.answer(id, refusal.given_by(ResultSource::Host))
                });
            }
        };
        Ok(match self.faults.take(tool, &arguments) {
            Some(fault) => {
                let result = fault.literal().ok_or_else(|| unplayable(tool))?;
                self.answer(id, result.given_by(ResultSource::Fault))
            }
            None if may_run => Verdict::Run,
            None => Verdict::Forbid,
        })
    }

    fn answer(&mut self, id: String, result: ToolResult) -> Verdict {
        let verdict = Verdict::Answer { text: result.text.clone(), code: result.code.clone() };
        self.answered.insert(id, result);
        verdict
    }

    pub fn note_value(&mut self, id: String, value: Value) {
        self.values.insert(id, value);
    }

    /// A result of DSH's log, with what the log cannot know.
    pub fn complete(&mut self, id: &str, logged: ToolResult) -> Result<ToolResult, Breakdown> {
        check_size(self.made.iter().find(|call| call.id == id).map_or(id, |call| &call.name), &logged)?;
        Ok(match self.answered.remove(id) {
            Some(ours) => ToolResult { text: logged.text, ..ours },
            None => ToolResult { value: self.values.remove(id), ..logged },
        })
    }
}
