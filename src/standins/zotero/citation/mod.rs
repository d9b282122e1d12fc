//! Items as references: in files for other programs, and in citation styles.

mod files;
mod styles;

pub use files::{Dialect, bibtex, csl_json, ris};
pub use styles::{Markup, Style};
