//! Our side of a session: it notes that the tools have changed, and answers the server's questions for the user.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rmcp::model::{
    ClientConfig, ElicitRequestParams, ElicitResult, ElicitationAction, ElicitationCapability, Implementation,
};
use rmcp::service::{NotificationContext, RequestContext};
use rmcp::{ClientHandler, ErrorData, RoleClient};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::error::{Error, Result};
use crate::input::Pattern;
use crate::tools::Breakdown;
use crate::trace::{Decision, ToolSpec};

/// The key of a case's `setup` that holds its answers.
pub const ELICIT_KEY: &str = "elicit";

/// What the user does when the server asks.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    /// To find in the server's message. Without it, any message.
    message: Option<Pattern>,
    #[serde(default)]
    action: Action,
    /// The fields of the form.
    #[serde(default)]
    content: Map<String, Value>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Action {
    #[default]
    Accept,
    Decline,
    Cancel,
}

impl Answer {
    pub fn all_in(setup: &Value) -> Result<Vec<Self>> {
        let Some(written) = setup.get(ELICIT_KEY) else { return Ok(Vec::new()) };
        Vec::deserialize(written)
            .map_err(|error| Error::from_serde(&error.to_string()).within(format!("`setup.{ELICIT_KEY}`")))
    }
}

#[derive(Default)]
pub struct User {
    pub has_new_tools: AtomicBool,
    call: Mutex<Call>,
}

/// The script for the call that is under way, and what came of it.
#[derive(Default)]
struct Call {
    answers: Vec<Answer>,
    decisions: Vec<Decision>,
    mistake: Option<Breakdown>,
}

impl User {
    fn call(&self) -> MutexGuard<'_, Call> {
        self.call.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn begin_call(&self, answers: &[Answer]) {
        self.call().answers = answers.to_vec();
    }

    /// An answer that the form does not take is the suite's mistake.
    pub fn end_call(&self) -> Result<Vec<Decision>, Breakdown> {
        let Call { decisions, mistake, .. } = std::mem::take(&mut *self.call());
        mistake.map_or(Ok(decisions), Err)
    }

    fn answer(&self, question: String, form: Value) -> ElicitResult {
        let mut call = self.call();
        let fits = |answer: &&Answer| answer.message.as_ref().is_none_or(|pattern| pattern.is_match(&question));
        let (answer, result) = match call.answers.iter().find(fits).map(|it| (it.action, it.content.clone())) {
            None | Some((Action::Decline, _)) => ("decline".to_owned(), ElicitResult::new(ElicitationAction::Decline)),
            Some((Action::Cancel, _)) => ("cancel".to_owned(), ElicitResult::new(ElicitationAction::Cancel)),
            Some((Action::Accept, content)) => {
                // A form is filled in and checked as a tool's arguments are.
                let form = ToolSpec::new(String::new(), String::new(), Some(form), false);
                let content = form.with_defaults(&content.into());
                if let Some(why) = form.schema().ok().and_then(|schema| schema.violations(&content).pop()) {
                    call.mistake = Some(Breakdown(format!(
                        "the answer under `setup.{ELICIT_KEY}` does not fit the form “{question}”: {why}"
                    )));
                    return ElicitResult::new(ElicitationAction::Cancel);
                }
                (format!("accept {content}"), ElicitResult::new(ElicitationAction::Accept).with_content(content))
            }
        };
        call.decisions.push(Decision { call: None, question, answer });
        result
    }
}

impl ClientHandler for User {
    fn get_info(&self) -> ClientConfig {
        let mut us = ClientConfig::default();
        us.client_info = Implementation::new("rehearsal", env!("CARGO_PKG_VERSION"));
        // Forms only: nobody is there to open an address.
        us.capabilities.elicitation = Some(ElicitationCapability::new());
        us
    }

    async fn create_elicitation(
        &self,
        request: ElicitRequestParams,
        _: RequestContext<RoleClient>,
    ) -> Result<ElicitResult, ErrorData> {
        Ok(match request {
            ElicitRequestParams::FormElicitationParams { message, requested_schema, .. } => {
                self.answer(message, serde_json::to_value(requested_schema).unwrap_or_default())
            }
            _ => ElicitResult::new(ElicitationAction::Decline),
        })
    }

    async fn on_tool_list_changed(&self, _: NotificationContext<RoleClient>) {
        self.has_new_tools.store(true, Ordering::Relaxed);
    }
}
