//! Reads Chinese and English text well enough to tell what a sentence is about.

mod calendar;
mod clauses;
mod haystack;
mod lines;
mod mapped;
pub mod numerals;
pub mod phrases;
pub mod rows;
mod terms;

pub use clauses::Cut;
pub use haystack::Haystack;
pub use lines::{Line, NAME, lines, lines_naming};
pub use mapped::Mapped;
pub(crate) use phrases::lists;
pub use phrases::{Phrases, Words, built_in};
pub use terms::{Term, Terms, spelled, tokens};
