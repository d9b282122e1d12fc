//! Takes secrets out of events, before they are written.

use std::sync::Arc;

use serde_json::value::RawValue;

use super::{Context, Ending, Event, Reply, ToolSpec};
use crate::secrets::{hidden, hide, hide_in_json};

impl Event {
    /// A prompt is left as it is: it stands in the suite already.
    pub fn hide_secrets(&mut self) {
        match self {
            Self::Context(context) => {
                let tools = context.tools.iter().map(|tool| Arc::new(tool.edited(&mut hide))).collect();
                *context = Context::new(context.system.as_deref().map(|text| hidden(text).into_owned()), tools);
            }
            Self::Injected(text) | Self::Command(text) | Self::TurnEnd(Ending::Spoiled(text)) => hide(text),
            Self::Reply(reply) => hide_in_reply(reply),
            Self::Dispatch(call) => hide(&mut call.arguments),
            Self::Decision(decision) => [&mut decision.question, &mut decision.answer].into_iter().for_each(hide),
            Self::Result { result, .. } => {
                result.code.iter_mut().chain([&mut result.text]).for_each(hide);
                result.value.iter_mut().for_each(hide_in_json);
            }
            Self::State(changes) => {
                for change in changes {
                    hide(&mut change.id);
                    hide_in_json(&mut change.object);
                }
            }
            Self::Turn(_) | Self::TurnEnd(_) | Self::End => {}
        }
    }
}

/// The model may repeat what a tool told it.
fn hide_in_reply(reply: &mut Reply) {
    let arguments = reply.calls.iter_mut().map(|call| &mut call.arguments);
    arguments.chain(&mut reply.reasoning).chain(&mut reply.retried).chain([&mut reply.text]).for_each(hide);
    reply.echo = reply.echo.take().and_then(|echo| RawValue::from_string(hidden(echo.get()).into_owned()).ok());
}

impl ToolSpec {
    /// A copy, with every text of its description and its schema edited.
    pub fn edited(&self, edit: &mut dyn FnMut(&mut String)) -> Self {
        let (mut description, mut parameters) = (self.description.clone(), self.parameters.clone());
        edit(&mut description);
        crate::text::edit_strings(&mut parameters, edit);
        Self::new(self.name.clone(), description, Some(parameters), self.read_only)
    }
}
