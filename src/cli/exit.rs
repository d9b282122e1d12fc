//! Exit statuses.

use std::process::ExitCode;

use crate::score::GateStatus;

/// Where several apply, the latest in this list does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success,
    /// Too few trials were scored, the budget ran out, or a shard is missing.
    NoVerdict,
    /// The gate failed, something regressed, or a replay differs.
    Failure,
    /// The command, a file or the set-up is wrong.
    Usage,
    Interrupted,
}

impl Exit {
    pub fn failure_if(has_failed: bool) -> Self {
        if has_failed { Self::Failure } else { Self::Success }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Success => 0,
            Exit::Failure => 1,
            Exit::Usage => 2,
            Exit::NoVerdict => 3,
            Exit::Interrupted => 130,
        })
    }
}

impl From<GateStatus> for Exit {
    fn from(status: GateStatus) -> Self {
        match status {
            GateStatus::Passed => Self::Success,
            GateStatus::NoVerdict => Self::NoVerdict,
            GateStatus::Failed => Self::Failure,
        }
    }
}
