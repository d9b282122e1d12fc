//! Tests how a language model uses a plugin's tools.

mod audit;
mod checklist;
mod cli;
mod compare;
mod error;
mod host;
mod input;
mod model;
mod recall;
mod report;
mod run;
mod score;
mod suite;
mod text;
mod tools;
mod trace;

#[doc(hidden)]
pub use cli::main;
