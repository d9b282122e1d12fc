//! Checks of a single turn.

mod answer;
mod bounds;
mod calls;
mod claims;
mod count;
mod given;
mod lists;
mod never_says;
mod outline;
mod records;
mod rows;
mod scene;
mod state;
mod states;

pub use answer::Answer;
pub use bounds::Bounds;
pub use calls::{Calls, Outcome, in_order};
pub use claims::Claim;
pub use count::Count;
pub use given::{Given, Uses};
pub use lists::Lists;
pub use never_says::NeverSays;
pub use outline::Outline;
pub use records::{Pick, Records};
pub use scene::{Scene, Scope};
pub use state::State;
pub use states::States;
