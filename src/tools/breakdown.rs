//! A failure of the tools.

use crate::error::Error;

/// The tools failed, not the model: the trial is an `error`.
#[derive(Debug)]
pub struct Breakdown(pub String);

impl Breakdown {
    pub fn not_allowed(tool: &str) -> Self {
        Self(format!(
            "`{tool}` was not run, since it may change real things; list it under `tools.allow`, or script a fault"
        ))
    }
}

/// Outside a trial, it is a mistake in the set-up.
impl From<Breakdown> for Error {
    fn from(Breakdown(reason): Breakdown) -> Self {
        Self::new(reason)
    }
}
