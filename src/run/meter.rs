//! Counts what a run spends, and holds back further requests once it has to stop.

use std::sync::{Mutex, MutexGuard, PoisonError};

use async_trait::async_trait;
use indexmap::IndexMap;

use crate::error::Error;
use crate::host::Halt;
use crate::model::{Model, ModelError, Request, Script};
use crate::suite::Prices;
use crate::trace::{Reply, Usage};

/// Limits on a whole run, with what it spent before it was resumed. Requests in flight still finish.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    pub tokens: Option<u64>,
    pub cost: Option<f64>,
    pub prices: IndexMap<String, Prices>,
}

#[derive(Default)]
pub struct Meter {
    budget: Budget,
    state: Mutex<Reading>,
}

#[derive(Default)]
struct Reading {
    tokens: u64,
    cost: f64,
    saw_unknown_usage: bool,
    halt: Option<Halt>,
}

impl Meter {
    pub fn new(budget: Budget) -> Self {
        Self { budget, state: Mutex::default() }
    }

    fn reading(&self) -> MutexGuard<'_, Reading> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn charge(&self, model: &str, usage: Usage) {
        let mut reading = self.reading();
        reading.saw_unknown_usage |= usage.input.is_none() || usage.output.is_none();
        reading.tokens =
            reading.tokens.saturating_add(usage.input.unwrap_or(0)).saturating_add(usage.output.unwrap_or(0));
        reading.cost += self.budget.prices.get(model).and_then(|prices| prices.cost(usage)).unwrap_or(0.0);
    }

    /// The first reason stands.
    pub fn stop(&self, halt: Halt) {
        if !matches!(halt, Halt::Following) {
            self.reading().halt.get_or_insert(halt);
        }
    }

    pub fn halt(&self) -> Option<Halt> {
        self.reading().halt.clone()
    }

    /// Asked only when there is more to do, so that a run which ends on its budget is complete.
    pub fn allows_more(&self) -> bool {
        let mut reading = self.reading();
        let raise = "raise the budget, and run the same command with `--resume`";
        let spent = match (self.budget.tokens, self.budget.cost) {
            (Some(most), _) if reading.tokens >= most => {
                Some(Error::new(format!("the budget of {most} tokens ran out, at {}", reading.tokens)).help(raise))
            }
            (_, Some(most)) if reading.cost >= most => {
                Some(Error::new(format!("the cost budget of {most} ran out, at {:.4}", reading.cost)).help(raise))
            }
            (None, None) => None,
            _ => reading.saw_unknown_usage.then(|| {
                Error::new("the provider reports no usage, so the budget cannot be kept")
                    .help("resume without a budget")
            }),
        };
        reading.halt = reading.halt.take().or(spent.map(Halt::NoVerdict));
        reading.halt.is_none()
    }
}

/// The model of one conversation: first what an earlier attempt paid for, then the real one, under the meter.
pub(super) struct Metered<'a> {
    pub name: &'a str,
    pub salvaged: Option<Script>,
    pub model: &'a dyn Model,
    pub meter: &'a Meter,
}

#[async_trait]
impl Model for Metered<'_> {
    async fn reply(&self, request: Request<'_>) -> Result<Reply, ModelError> {
        if let Some(script) = &self.salvaged
            && let Ok(reply) = script.reply(request).await
        {
            return Ok(reply);
        }
        if !self.meter.allows_more() {
            return Err(ModelError::Withheld);
        }
        let reply = self.model.reply(request).await?;
        self.meter.charge(self.name, reply.usage);
        Ok(reply)
    }
}
