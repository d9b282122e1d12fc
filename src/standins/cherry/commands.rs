//! The tools that change a desktop. Each gets a receipt, which the desktop keeps under its `commandId`.

use serde_json::{Value, json};

use super::clock::{self, Moment};
use super::request::{Arguments, Decision, Outcome, Tool};
use super::results::{Answer, Problem};
use super::session::{CardStatus, Session};
use super::world::{Command, Desktop, World};
use crate::standins::merged;

/// A call on its way to a desktop.
pub struct Order<'a> {
    /// The `commandId`, which only a command has.
    pub id: String,
    pub tool: Tool,
    pub arguments: &'a Arguments,
    /// What has to be the same when the id is used again.
    pub body: Value,
    pub outcome: Option<Outcome>,
    /// Whether the desktop carries it out, whatever the receipt says.
    pub lands: bool,
    pub now: Moment,
}

impl Order<'_> {
    fn receipt(&self, rest: Value) -> Value {
        let method = match self.tool {
            Tool::Create => "agent.sessions.create",
            Tool::Respond => "agent.interactions.respond",
            Tool::Cancel => "agent.executions.cancel",
            _ => "agent.messages.send",
        };
        merged([json!({ "commandId": self.id, "method": method, "admittedAt": self.now.to_string() }), rest])
    }
}

fn applied(details: Value) -> Value {
    merged([json!({ "status": "applied" }), details])
}

fn rejected(reason: &str, message: &str) -> Value {
    json!({ "status": "rejected", "error": { "reason": reason, "message": message } })
}

fn conflict(message: &str) -> Value {
    rejected("CONFLICT", message)
}

impl Desktop {
    /// Returns the receipt.
    pub fn submit(&mut self, order: &Order<'_>, world: &World) -> Answer {
        match self.commands.get(&order.id) {
            Some(earlier) if earlier.body == order.body => return Ok(earlier.receipt.clone()),
            Some(_) => {
                let message = format!("commandId \"{}\" was used with other parameters; use a new one", order.id);
                return Err(Problem::coded("IDEMPOTENCY_CONFLICT", message));
            }
            None => {}
        }
        let done = if order.lands { Some(self.carry_out(order, world)?) } else { None };
        let receipt = match (order.outcome, done) {
            // With no room for the receipt, the id stays free.
            (Some(Outcome::Exhausted), _) => {
                return Ok(order.receipt(rejected("RESOURCE_EXHAUSTED", "Command receipt capacity is exhausted")));
            }
            (Some(Outcome::Interrupted), _) | (_, None) => order.receipt(json!({ "status": "interrupted" })),
            (_, Some(done)) => order.receipt(done),
        };
        self.commands.insert(order.id.clone(), Command { body: order.body.clone(), receipt: receipt.clone() });
        Ok(receipt)
    }

    fn carry_out(&mut self, order: &Order<'_>, world: &World) -> Answer {
        let Order { arguments, now, .. } = *order;
        if order.tool == Tool::Create {
            return Ok(self.create(arguments, now));
        }
        let session = self.session_mut(&arguments.session_id)?;
        match order.tool {
            Tool::Respond => session.respond(arguments, now),
            Tool::Cancel => {
                let execution = session.run_to_cancel(arguments)?;
                session.cancel(now);
                let result = json!({ "executionId": execution, "disposition": "cancelled" });
                Ok(applied(json!({ "executionId": execution, "result": result })))
            }
            _ if session.active().is_some() => Ok(conflict("Session is busy")),
            _ => {
                let execution = session.start(&arguments.text, world.job_for(&arguments.text), now);
                Ok(applied(json!({ "executionId": execution, "sessionId": session.id })))
            }
        }
    }

    fn create(&mut self, arguments: &Arguments, now: Moment) -> Value {
        let workspace = Some(arguments.workspace_id.clone()).filter(|id| !id.is_empty());
        if workspace.as_ref().is_some_and(|id| !self.workspaces.iter().any(|known| known["workspaceId"] == *id)) {
            return rejected("TARGET_UNAVAILABLE", "No such workspace");
        }
        let session = Session {
            id: clock::id("ses", &self.id, self.sessions.len()),
            agent: arguments.agent_id.clone(),
            workspace,
            title: arguments.title.clone().unwrap_or_default(),
            updated: now,
            ..Session::default()
        };
        let ids = json!({ "sessionId": session.id, "device": self.id });
        let details = merged([ids, session.place(), json!({ "session": session.view() })]);
        self.sessions.push(session);
        applied(details)
    }
}

impl Session {
    pub fn card_to_settle(&self, arguments: &Arguments) -> Answer<usize> {
        self.cards.iter().position(|card| card.id == arguments.interaction_id).ok_or_else(|| {
            Problem::reported("unknown-interaction", "The session has no such card. See cherry_interactions.")
        })
    }

    pub fn run_to_cancel(&self, arguments: &Arguments) -> Answer<String> {
        match self.active() {
            None => Err(Problem::reported("no-active-execution", "Nothing is running in this session.")),
            Some(active) if active.id == arguments.expected_execution_id => Ok(active.id.clone()),
            Some(active) => Err(Problem::Reported(json!({
                "error": "execution-mismatch",
                "message": "Another run is active. Nothing was cancelled.",
                "expectedExecutionId": active.id,
                "supplied": arguments.expected_execution_id,
            }))),
        }
    }

    fn respond(&mut self, arguments: &Arguments, now: Moment) -> Answer {
        let index = self.card_to_settle(arguments)?;
        let card = &mut self.cards[index];
        let execution = card.execution.clone();
        if card.status != CardStatus::Pending {
            return Ok(conflict("Interaction is already settled"));
        }
        let decision = match (&arguments.response, arguments.decision) {
            (Some(_), _) if !card.is_question() => return Ok(conflict("Interaction takes a decision, not answers")),
            (Some(response), _) => {
                let answered = |question| response.answers.get(question).is_some_and(|text| !text.trim().is_empty());
                if response.answers.len() != card.questions.len() || !card.questions.iter().all(answered) {
                    return Ok(conflict("Answers must cover exactly the questions asked"));
                }
                card.answers.clone_from(&response.answers);
                self.approve(index, now);
                "answer"
            }
            (None, Some(Decision::Deny)) => {
                self.deny(index, now);
                "deny"
            }
            (None, _) if card.is_question() => return Ok(conflict("Question requires answers")),
            (None, _) => {
                self.approve(index, now);
                "approve"
            }
        };
        let result = json!({ "interactionId": arguments.interaction_id, "decision": decision });
        Ok(applied(json!({ "executionId": execution, "result": result })))
    }
}
