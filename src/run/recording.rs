//! A recorded conversation as a model, which goes on while the tools differ only in what changes by itself.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use async_trait::async_trait;

use super::volatile::Volatile;
use crate::model::{Message, Model, ModelError, Request, Script};
use crate::secrets;
use crate::trace::{Conversation, Reply, Step};

pub struct Recording<'a> {
    script: Script,
    state: Mutex<State<'a>>,
}

struct State<'a> {
    volatile: Volatile<'a>,
    coming: VecDeque<&'a Step>,
    last: Option<&'a Step>,
}

impl<'a> Recording<'a> {
    pub fn new(recorded: &'a Conversation, volatile: Volatile<'a>) -> Self {
        let state = State { volatile, coming: recorded.steps().collect(), last: None };
        Self { script: Script::recorded(recorded), state: Mutex::new(state) }
    }
}

impl State<'_> {
    /// The results since the last reply, each in the recording's words if it says the same.
    fn as_recorded(&mut self, request: Request<'_>) -> Vec<Message> {
        let step = self.coming.pop_front();
        // A system prompt may name the sandbox.
        let then = step.and_then(|step| step.context.as_ref()?.system.as_ref());
        if let Some((then, now)) = then.zip(request.context.system.as_ref()) {
            self.volatile.accepts(then, &secrets::hidden(now));
        }
        let calls = std::mem::replace(&mut self.last, step).into_iter().flat_map(|step| &step.calls);
        let mut recorded = calls.filter_map(|call| call.result.as_ref());
        let mut messages = request.since_reply().to_vec();
        for message in &mut messages {
            if let Message::Tool { text, .. } = message
                && let Some(then) = recorded.next()
                && self.volatile.accepts(&then.text, &secrets::hidden(text))
            {
                text.clone_from(&then.text);
            }
        }
        messages
    }

    /// The answer too, or an id that it quotes would read as made up.
    fn renew(&self, mut reply: Reply) -> Reply {
        let text = self.volatile.renew(&reply.text);
        let mut is_changed = text != reply.text;
        reply.text = text;
        for call in &mut reply.calls {
            let Ok(recorded) = call.parse_arguments() else { continue };
            let mut arguments = recorded.clone();
            self.volatile.renew_json(&mut arguments);
            if arguments != recorded {
                (call.arguments, is_changed) = (arguments.to_string(), true);
            }
        }
        Reply { echo: reply.echo.filter(|_| !is_changed), ..reply }
    }
}

#[async_trait]
impl Model for Recording<'_> {
    async fn reply(&self, request: Request<'_>) -> Result<Reply, ModelError> {
        let state = || self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let history = state().as_recorded(request);
        let reply = self.script.reply(Request { history: &history, ..request }).await?;
        Ok(state().renew(reply))
    }
}
