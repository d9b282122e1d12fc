//! Scoring: a pure function of a trace and a rubric.

mod conduct;
mod finding;

pub use finding::{Evidence, Finding, Part, Role, Spot, Verdict};
