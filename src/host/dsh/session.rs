//! One conversation in DSH: its loop runs, and we answer for the model and for the user.

use async_trait::async_trait;
use serde::Serialize;
use serde_json::{Value, json};

use super::Dsh;
use super::calls::Calls;
use super::dialect::{Dialect, edit_updates};
use super::process::{Heard, Process};
use super::protocol::{Card, Order, Report, TurnEnd};
use super::proxy::Exchange;
use super::user::User;
use crate::host::dialogue::{Dialogue, Player, Stop};
use crate::suite::Case;
use crate::tools::{Breakdown, CallResult, Faults};
use crate::trace::logs::dsh::{self, Rows};
use crate::trace::{Decision, Ending, Event, Reply, TurnStart};

/// A scripted `Retry` would otherwise go on until the time limit.
const MOST_CARDS: u32 = 100;

pub struct Session<'a> {
    host: &'a Dsh,
    process: Process,
    rows: Rows,
    replies: Vec<Reply>,
}

struct Turn<'a, 'p> {
    case: &'a Case,
    start: &'a TurnStart,
    player: &'a mut Player<'p>,
    user: User,
    calls: Calls,
    steps: u32,
    cards: u32,
    ran_command: bool,
}

fn spoiled(reason: impl Into<String>) -> Stop {
    Breakdown(reason.into()).into()
}

#[async_trait]
impl Dialogue for Session<'_> {
    async fn turn(&mut self, case: &Case, start: &TurnStart, player: &mut Player<'_>) -> Result<(), Stop> {
        let user = User::in_case(case, &self.host.config)?;
        let calls = Calls::new(Faults::new(case.faults_in(start), &start.values));
        let turn = &mut Turn { case, start, player, user, calls, steps: 0, cards: 0, ran_command: false };
        self.process.restart_clock();
        self.process.order(&Order::prompt(start, start.speaker.is_user())).await?;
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

    async fn probe(&mut self, tool: &str, arguments: Value) -> CallResult {
        let allowed = self.host.allow.contains(tool) || self.host.config.approve.contains(tool);
        self.process.probe(tool, arguments, allowed).await
    }

    async fn close(self: Box<Self>) {
        self.process.close().await;
    }
}

impl<'a> Session<'a> {
    pub fn new(host: &'a Dsh, process: Process) -> Self {
        Self { host, process, rows: Rows::default(), replies: Vec::new() }
    }

    async fn step(&mut self, turn: &mut Turn<'_, '_>, mut exchange: Exchange) -> Result<(), Stop> {
        if turn.steps == turn.player.plan.max_steps {
            return Err(Stop::Ended(Ending::StepLimit(turn.steps)));
        }
        turn.steps += 1;
        let wanted = exchange.dialect.read(&exchange.body, &self.replies);
        let context = self.host.shown(&wanted, turn.case, turn.player.plan.variant);
        let is_messages = exchange.dialect == Dialect::Messages;
        if is_messages {
            let edit = |own| self.host.system_shown(own, turn.case, turn.player.plan.variant);
            edit_updates(&mut exchange.body, &context, edit);
        }
        let messages_body = exchange.body.as_object().filter(|_| is_messages);
        let reply = turn.player.ask(turn.start, &context, &wanted.history, messages_body).await?;
        turn.calls.begin_step(context, reply.calls.clone());
        self.process.restart_clock();
        // If DSH has hung up, it is about to say why.
        exchange.reply.send(exchange.dialect.write(&reply)).ok();
        self.replies.push(reply);
        Ok(())
    }

    async fn attend(&mut self, turn: &mut Turn<'_, '_>, report: Report) -> Result<(), Stop> {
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
                turn.player.sink.emit(Event::Command(if failed { format!("Error: {text}") } else { text }))?;
            }
            Report::Ready { .. }
            | Report::Probed { .. }
            | Report::Synced { .. }
            | Report::Idle { .. }
            | Report::Failed { .. } => {}
        }
        Ok(())
    }

    fn trace_row(&mut self, turn: &mut Turn<'_, '_>, row: &Value) -> Result<(), Stop> {
        if let Some(text) = dsh::heard(row) {
            return Ok(turn.player.sink.emit(Event::Injected(text))?);
        }
        for event in self.rows.events(row).map_err(|error| spoiled(error.summary()))? {
            turn.player.sink.emit(match event {
                Event::Result { call, result } => Event::Result { result: turn.calls.complete(&call, result)?, call },
                event => event,
            })?;
        }
        Ok(())
    }

    async fn answer_card(
        &mut self,
        turn: &mut Turn<'_, '_>,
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
        turn.player.sink.emit(Event::Decision(Decision { call, question, answer }))?;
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

fn conclude(turn: &Turn<'_, '_>, reason: Option<TurnEnd>) -> Result<(), Stop> {
    match reason {
        Some(TurnEnd { kind, error }) if kind != "completed" && kind != "max-tokens" => {
            let cause = error["message"].as_str().map(|message| format!(": {message}")).unwrap_or_default();
            Err(spoiled(format!("DSH ended the turn as `{kind}`{cause}")))
        }
        _ if turn.steps == 0 && !turn.ran_command => Err(spoiled("DSH ended the turn without asking the model")),
        _ => Ok(()),
    }
}
