//! Rules of conduct, which read a whole conversation and give a finding for each turn.
//!
//! Each walks the conversation once, and compares what it meets with a hash table or with a bounded number of recent
//! things, so that its time is linear in the conversation's length.

mod arguments;
mod grounded;
mod passages;
mod phrases;
mod reading;
mod sequence;
mod success;
mod timeline;

pub use grounded::Grounded;
pub use passages::{Attribution, Pages};
pub use reading::numerals;
pub use sequence::{After, Forbidden, Sequence, Until};
pub use success::NoFalseSuccess;

use super::Finding;
use crate::trace::Conversation;

/// A rule of conduct, which reads a whole conversation at once.
pub trait Rule: std::fmt::Debug + Send + Sync {
    /// One finding for each turn.
    fn findings(&self, conversation: &Conversation) -> Vec<Finding>;
}
