//! The recall evaluation: whether a retriever brings back the right memory cards. No model takes part.

mod baseline;
mod external;
mod outcome;
pub mod scenario;

use indexmap::IndexMap;
use serde::Serialize;

pub use baseline::{Baseline, Shift};
pub use external::External;
pub use outcome::{Level, Outcome};

use self::baseline::Comparison;
use self::scenario::{NOW, Scenario};
use crate::error::Result;
use crate::score::Verdict;
use crate::standins::memory::{Budget, Card, Query};

/// What a retriever made of one query.
pub struct Retrieved<'c> {
    ranked: Vec<&'c Card>,
    /// The cards that tried for a place in the context.
    offered: Vec<&'c Card>,
    context: Vec<&'c Card>,
}

impl<'c> Retrieved<'c> {
    /// Builds the context from a ranking, as the plugin does.
    fn packed(cards: &'c [Card], ranked: Vec<&'c Card>, budget: Budget) -> Self {
        let offered = budget.offer(cards, &ranked, NOW);
        Self { context: budget.fill(&offered).cards, ranked, offered }
    }
}

#[derive(Serialize)]
pub struct Evaluation {
    pub max_chars: usize,
    pub recent_days: u16,
    pub buckets: Vec<Bucket>,
    pub total: Tally,
    pub scenarios: Vec<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Comparison>,
}

#[derive(Serialize)]
pub struct Bucket {
    pub bucket: String,
    #[serde(flatten)]
    pub tally: Tally,
}

/// How many scenarios there are, and how many of them pass at each level.
#[derive(Default, Serialize)]
pub struct Tally {
    pub scenarios: usize,
    pub top4: usize,
    pub context: usize,
}

impl Tally {
    fn add(&mut self, outcome: &Outcome) {
        self.scenarios += 1;
        self.top4 += usize::from(outcome.top4 == Verdict::Pass);
        self.context += usize::from(outcome.context == Verdict::Pass);
    }
}

/// Puts every scenario to the external retriever, or else to the stand-in's.
pub async fn evaluate(
    scenarios: &[Scenario],
    budget: Budget,
    mut external: Option<External>,
    baseline: Option<&Baseline>,
) -> Result<Evaluation> {
    let mut outcomes = Vec::new();
    for scenario in scenarios {
        let cards = scenario.cards();
        outcomes.push(match &mut external {
            Some(external) => {
                let retrieved = external.retrieve(&cards, &scenario.query, budget).await;
                Outcome::judge(scenario, &retrieved.map_err(|error| error.at(&scenario.name.place))?, None)
            }
            None => {
                let query = Query::new(&scenario.query);
                Outcome::judge(scenario, &Retrieved::packed(&cards, query.rank(&cards), budget), Some(&query))
            }
        });
    }
    let (mut buckets, mut total) = (IndexMap::<String, Tally>::new(), Tally::default());
    for outcome in &outcomes {
        buckets.entry(outcome.bucket.clone()).or_default().add(outcome);
        total.add(outcome);
    }
    Ok(Evaluation {
        max_chars: budget.max_chars,
        recent_days: budget.recent_days,
        buckets: buckets.into_iter().map(|(bucket, tally)| Bucket { bucket, tally }).collect(),
        total,
        baseline: baseline.map(|baseline| baseline.compare(&outcomes)),
        scenarios: outcomes,
    })
}

impl Evaluation {
    pub fn lost_any(&self) -> bool {
        self.baseline.as_ref().is_some_and(|comparison| !comparison.lost.is_empty())
    }
}
