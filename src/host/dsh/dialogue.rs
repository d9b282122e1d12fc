//! One conversation in DSH: its loop runs, and we answer for the model and for the user.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::Dsh;
use super::calls::Calls;
use super::dialect::{Dialect, edit_updates};
use super::process::{Heard, Process};
use super::protocol::{Card, Order, Report, TurnEnd};
use super::proxy::Exchange;
use super::user::User;
use crate::error::Error;
use crate::host::{ConversationPlan, Halt, after_failure, end_turn, ending_of, spoil_start};
use crate::model::{ModelError, Request};
use crate::suite::Case;
use crate::tools::{Breakdown, Probe};
use crate::trace::logs::dsh::{self, Rows};
use crate::trace::{Change, Decision, Ending, Event, Reply, Sink, TurnStart};

/// A scripted `Retry` would otherwise go on until the time limit.
const MOST_CARDS: u32 = 100;

pub struct Dialogue<'a> {
    host: &'a Dsh,
    plan: ConversationPlan<'a>,
    probe: Option<Probe<'a>>,
    sink: &'a mut dyn Sink,
    process: &'a mut Process,
    rows: Rows,
    replies: Vec<Reply>,
    /// The id of the last context that the trace was told of.
    context: Option<String>,
}

struct Turn<'a> {
    case: &'a Case,
    start: &'a TurnStart,
    user: &'a User,
    calls: Calls<'a>,
    steps: u32,
    cards: u32,
    ran_command: bool,
}

/// What cuts a turn short.
enum Stop {
    Ended(Ending),
    Model(ModelError),
    Trace(Error),
}

impl From<Breakdown> for Stop {
    fn from(Breakdown(reason): Breakdown) -> Self {
        Self::Ended(Ending::Spoiled(reason))
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Trace(error)
    }
}

fn spoiled(reason: impl Into<String>) -> Stop {
    Breakdown(reason.into()).into()
}

impl<'a> Dialogue<'a> {
    pub fn new(
        host: &'a Dsh,
        plan: ConversationPlan<'a>,
        probe: Option<Probe<'a>>,
        sink: &'a mut dyn Sink,
        process: &'a mut Process,
    ) -> Self {
        Self { host, plan, probe, sink, process, rows: Rows::default(), replies: Vec::new(), context: None }
    }

    pub async fn play(mut self) -> Result<(), Halt> {
        if let Err(Breakdown(reason)) = self.changes().await {
            return Ok(spoil_start(self.plan, reason, self.sink)?);
        }
        for &case in self.plan.session {
            let user = &User::in_case(case, &self.host.config)?;
            for start in &case.turns {
                self.sink.emit(Event::Turn(start.clone()))?;
                let calls = Calls::new(case.faults_in(start), start);
                let mut turn = Turn { case, start, user, calls, steps: 0, cards: 0, ran_command: false };
                let (ending, halt) = match self.turn(&mut turn).await {
                    Ok(()) => (Some(Ending::Answered), None),
                    Err(Stop::Ended(ending)) => (Some(ending), None),
                    Err(Stop::Model(error)) => after_failure(error),
                    Err(Stop::Trace(error)) => return Err(error.into()),
                };
                let is_answered = match ending {
                    Some(ending) => end_turn(ending, self.changes().await, self.sink)?,
                    None => false,
                };
                if !is_answered {
                    return halt.map_or(Ok(()), Err);
                }
            }
        }
        Ok(())
    }

    /// What the plugin has changed since this was last asked. None without a probe.
    async fn changes(&mut self) -> Result<Option<Vec<Change>>, Breakdown> {
        let Some(probe) = &mut self.probe else { return Ok(None) };
        let Some((tool, arguments)) = probe.tool() else { return probe.run().await.map(Some) };
        let allowed = self.host.allow.contains(tool) || self.host.config.approve.contains(tool);
        probe.read(&self.process.probe(tool, arguments, allowed).await?).map(Some)
    }

    async fn turn(&mut self, turn: &mut Turn<'_>) -> Result<(), Stop> {
        self.process.restart_clock();
        self.process.order(&Order::prompt(turn.start, turn.start.speaker.is_user())).await?;
        let mut waiting = None;
        loop {
            let report = match self.process.hear().await? {
                Heard::Report(report) => report,
                Heard::Request(_) if waiting.is_some() => return Err(own_request()),
                Heard::Request(exchange) => {
                    waiting = Some(exchange);
                    self.process.order(&Order::Sync).await?;
                    continue;
                }
            };
            match report {
                Report::Synced { session } => {
                    let is_agents = |exchange: &Exchange| {
                        session.is_some() && (exchange.session.is_none() || exchange.session == session)
                    };
                    self.step(turn, waiting.take().filter(is_agents).ok_or_else(own_request)?).await?;
                }
                Report::Idle { .. } if waiting.is_some() => return Err(own_request()),
                Report::Idle { reason } => return conclude(turn, reason),
                report => self.attend(turn, report).await?,
            }
        }
    }

    async fn step(&mut self, turn: &mut Turn<'_>, mut exchange: Exchange) -> Result<(), Stop> {
        if turn.steps == self.plan.max_steps {
            return Err(Stop::Ended(Ending::StepLimit(turn.steps)));
        }
        turn.steps += 1;
        let wanted = exchange.dialect.read(&exchange.body, &self.replies);
        let context = self.host.shown(&wanted, turn.case, self.plan.variant);
        if self.context.as_ref() != Some(&context.id) {
            self.sink.emit(Event::Context(Arc::clone(&context)))?;
            self.context = Some(context.id.clone());
        }
        if exchange.dialect == Dialect::Messages {
            let edit = |own| self.host.system_shown(own, turn.case, self.plan.variant);
            edit_updates(&mut exchange.body, &context, edit);
        }

        let request = Request {
            context: &context,
            history: &wanted.history,
            max_tokens: turn.start.max_tokens,
            messages_body: exchange.body.as_object().filter(|_| exchange.dialect == Dialect::Messages),
        };
        let reply = self.plan.model.reply(request).await.map_err(Stop::Model)?;
        self.sink.emit(Event::Reply(reply.clone()))?;
        if let Some(ending) = ending_of(&reply, turn.start.max_tokens).filter(|ending| *ending != Ending::Answered) {
            return Err(Stop::Ended(ending));
        }
        turn.calls.begin_step(context, reply.calls.clone());
        self.process.restart_clock();
        // If DSH has hung up, it is about to say why.
        exchange.reply.send(exchange.dialect.write(&reply)).ok();
        self.replies.push(reply);
        Ok(())
    }

    async fn attend(&mut self, turn: &mut Turn<'_>, report: Report) -> Result<(), Stop> {
        match report {
            Report::Row { row } => self.trace_row(turn, &row)?,
            Report::Value { call, value } => turn.calls.note_value(call, value),
            Report::Call { ask, call, tool, arguments, reads } => {
                let may_run = reads || self.host.allow.contains(&tool) || turn.user.approves.contains(&tool);
                self.answer(ask, turn.calls.judge(call, &tool, arguments, may_run)?).await?;
            }
            Report::Forbidden { tool } => return Err(Breakdown::not_allowed(&tool).into()),
            Report::Approval { ask, tool } => self.answer(ask, turn.user.approves.contains(&tool)).await?,
            Report::Card { ask, call, tool, card } => self.answer_card(turn, ask, call, tool, &card).await?,
            Report::Command { text, failed } => {
                turn.ran_command = true;
                self.sink.emit(Event::Command(if failed { format!("Error: {text}") } else { text }))?;
            }
            Report::Ready { .. }
            | Report::Probed { .. }
            | Report::Synced { .. }
            | Report::Idle { .. }
            | Report::Failed { .. } => {}
        }
        Ok(())
    }

    fn trace_row(&mut self, turn: &mut Turn<'_>, row: &Value) -> Result<(), Stop> {
        if let Some(text) = dsh::heard(row) {
            return Ok(self.sink.emit(Event::Injected(text))?);
        }
        for event in self.rows.events(row).map_err(|error| spoiled(error.summary()))? {
            self.sink.emit(match event {
                Event::Result { call, result } => Event::Result { result: turn.calls.complete(&call, result)?, call },
                event => event,
            })?;
        }
        Ok(())
    }

    async fn answer_card(
        &mut self,
        turn: &mut Turn<'_>,
        ask: u64,
        call: Option<String>,
        tool: Option<String>,
        card: &Card,
    ) -> Result<(), Stop> {
        turn.cards += 1;
        if turn.cards > MOST_CARDS {
            return Err(spoiled(format!(
                "the plugin put more than {MOST_CARDS} cards in one turn, last `{}`",
                card.id
            )));
        }
        let choice = turn.user.choose(card, tool.as_deref())?;
        let question = [&card.question].into_iter().chain(&card.detail).cloned().collect::<Vec<_>>().join("\n");
        let answer = choice.selected.iter().chain(&choice.custom).cloned().collect::<Vec<_>>().join(", ");
        self.sink.emit(Event::Decision(Decision { call, question, answer }))?;
        self.answer(ask, choice).await
    }

    async fn answer(&mut self, ask: u64, answer: impl Serialize) -> Result<(), Stop> {
        let order = Order::Answer { ask, answer: json!(answer) };
        Ok(self.process.order(&order).await?)
    }
}

/// Its reply would be in no trace, so the trial could be neither accounted for nor replayed.
fn own_request() -> Stop {
    spoiled("a plugin asked the model something outside the conversation, which the dsh host does not serve")
}

fn conclude(turn: &Turn<'_>, reason: Option<TurnEnd>) -> Result<(), Stop> {
    match reason {
        Some(TurnEnd { kind, error }) if kind != "completed" && kind != "max-tokens" => {
            let cause = error["message"].as_str().map(|message| format!(": {message}")).unwrap_or_default();
            Err(spoiled(format!("DSH ended the turn as `{kind}`{cause}")))
        }
        _ if turn.steps == 0 && !turn.ran_command => Err(spoiled("DSH ended the turn without asking the model")),
        _ => Ok(()),
    }
}
