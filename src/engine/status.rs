//! How a use case came out, which is the exit status of its command.

use std::process::ExitCode;

use crate::host::Halt;
use crate::score::GateStatus;

/// Where several apply, the latest in this list does.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Success,
    /// Too few trials were scored, the budget ran out, or a shard is missing.
    NoVerdict,
    /// The gate failed, something regressed, or a replay differs.
    Failure,
    /// The command, a file or the set-up is wrong.
    Usage,
    Interrupted,
}

impl Status {
    pub fn failure_if(has_failed: bool) -> Self {
        if has_failed { Self::Failure } else { Self::Success }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Success => 0,
            Status::Failure => 1,
            Status::Usage => 2,
            Status::NoVerdict => 3,
            Status::Interrupted => 130,
        })
    }
}

impl From<GateStatus> for Status {
    fn from(status: GateStatus) -> Self {
        match status {
            GateStatus::Passed => Self::Success,
            GateStatus::NoVerdict => Self::NoVerdict,
            GateStatus::Failed => Self::Failure,
        }
    }
}

impl From<&Halt> for Status {
    fn from(halt: &Halt) -> Self {
        match halt {
            Halt::Following => Self::Success,
            Halt::NoVerdict(_) => Self::NoVerdict,
            Halt::Setup(_) => Self::Usage,
            Halt::Interrupted => Self::Interrupted,
        }
    }
}
