//! The eight tools that read the library.

mod browse;
mod changes;
mod details;
mod export;
mod matching;
mod retrieve;
mod search;

pub use browse::Browse;
pub use changes::Changes;
pub use details::{Attachment, Children, Get};
pub use export::Export;
pub use retrieve::Retrieve;
pub use search::Search;

const MAX_OFFSET: usize = 1_000_000;
