//! Checks that are decided exactly: what was called, stored, listed or quoted.

pub mod bounds;
pub mod calls;
pub mod count;
pub mod given;
pub mod grounded;
pub mod in_order;
pub mod lists;
mod needs;
pub mod outline;
pub mod sequence;
pub mod state;
pub mod states;
