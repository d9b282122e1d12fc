//! Tests how a language model uses a plugin's tools.
//!
//! Most people want the `rehearsal` command. The library can load a [`Suite`], [run](Suite::run) it against a model,
//! and [score](Suite::score) a stored trace or a log. `examples/run_suite.rs` is a whole program.

#![warn(missing_docs)]

mod api;
mod checklist;
mod cli;
mod compare;
mod engine;
mod error;
mod host;
mod input;
mod judge;
mod labels;
mod model;
mod net;
mod recall;
mod report;
mod run;
mod score;
mod secrets;
mod standins;
mod suite;
mod text;
mod tools;
mod trace;

pub use api::{CheckOutcome, RunOptions, Scores, Suite};
#[doc(hidden)]
pub use cli::main;
pub use error::{Error, Result};
pub use score::{GateStatus, Verdict};
