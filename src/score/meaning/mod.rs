//! What an answer means: questions for a judge model, and its rulings.
//!
//! Scoring never calls that model. It looks rulings up by content, and hands back the questions that have none.

mod faithful;
mod first_release;
mod question;
mod quotes;
mod ruling;
mod rulings;
mod transcript;

pub use faithful::Faithful;
pub use question::{Criterion, INSTRUCTIONS, Question, instructions_digest};
pub use ruling::Ruling;
pub(super) use rulings::Consulter;
pub use rulings::{Consultation, Rulings};
