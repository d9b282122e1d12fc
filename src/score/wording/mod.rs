//! Checks that read an answer by patterns and phrase lists, and so miss a wording that these do not know.

pub mod answer;
mod assertions;
pub mod claims;
pub mod never_says;
pub mod no_false_success;
pub mod passages;
