//! What a dry run expects requests to take.

use serde::Serialize;

use super::Engine;

/// What the length of a ruling is taken to be.
const RULING_TOKENS: usize = 100;

#[derive(Serialize)]
pub struct Spending {
    pub input_tokens: u64,
    pub output_tokens: u64,
    /// With no cache hit. None unless every model has prices.
    pub cost: Option<f64>,
}

impl Engine {
    pub(super) fn spending(&self, model: Option<&str>, input: usize, output: usize) -> Spending {
        let (input_tokens, output_tokens) = (input as u64, output as u64);
        let cost = model.and_then(|model| self.settings.uncached_cost(model, input_tokens, output_tokens));
        Spending { input_tokens, output_tokens, cost }
    }

    pub(super) fn spending_on_rulings(&self, judge: Option<&str>, questions: usize, input: usize) -> Spending {
        self.spending(judge, input, questions * RULING_TOKENS)
    }
}
