//! What a check may look at: one turn, or a whole conversation in the order that the model lived it.

pub mod arguments;
pub mod listed;
pub mod records;
mod timeline;
mod turn;

pub use listed::Pick;
pub use records::Records;
pub use timeline::{Findings, Landmarks, Moment, Rule, moments};
pub use turn::{Decision, Placed, Said, Scene, Scope, TurnCheck, those, understood};
