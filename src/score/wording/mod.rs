//! Checks that read an answer by patterns and phrase lists, and so miss a wording that these do not know.

mod answer;
mod claims;
mod never_says;
mod no_false_success;
mod passages;

pub use answer::Answer;
pub use claims::Claim;
pub use never_says::NeverSays;
pub use no_false_success::NoFalseSuccess;
pub use passages::{Attribution, Pages};
