//! Checks that are decided exactly: what was called, stored, listed or quoted.

mod bounds;
mod calls;
mod count;
mod given;
mod grounded;
mod lists;
mod outline;
mod sequence;
mod state;
mod states;

pub use bounds::Bounds;
pub use calls::{Calls, Outcome, in_order};
pub use count::Count;
pub use given::{Given, Uses};
pub use grounded::Grounded;
pub use lists::Lists;
pub use outline::Outline;
pub use sequence::{After, Forbidden, Sequence, Until};
pub use state::State;
pub use states::States;
