//! Statistics over scored runs: what one side's trials say, whether another side is worse, and the trend over runs.

mod behaviour;
mod comparison;
mod critical;
mod decision;
mod exact;
mod history;
mod intervals;
mod pairing;
mod power;
mod sample;
mod setup;
#[cfg(test)]
mod simulation;
mod statistics;
mod violations;

pub use behaviour::{Behaviour, Example};
pub use comparison::{CaseComparison, Comparison};
pub use critical::Standing;
pub use decision::{Method, Outcome};
pub use history::{CaseHistory, History, HistoryBuilder};
pub use intervals::{Estimate, Interval, Share, Z, wilson};
pub use pairing::{Pairing, ScoredSide};
pub use sample::Both;
pub use setup::rough_context_tokens;
pub use statistics::{GroupRate, Statistics, reliability};
pub use violations::Violation;
