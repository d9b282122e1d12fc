//! Reads the user's files, however their editor saved them, into values that remember where they stood.

mod encoding;
pub mod limits;
mod matcher;
mod memo;
mod origin;
mod pattern;
pub mod slots;
mod translated;
mod violation;
mod warning;
mod yaml;

pub use encoding::{decode, encoding_of};
pub use matcher::{Matcher, Schema, Shorthand};
pub use memo::Memo;
pub use origin::Origin;
pub use pattern::{Names, Pattern};
pub use warning::warn_once;
pub use yaml::{Located, Never, OneOrMany, Shape, parse_yaml};
