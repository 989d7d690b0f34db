//! How waiting for a job can end, and the exit code of each. 1 and 2 are errors, as everywhere.

use std::process::ExitCode;

use muster_api::Phase;

use crate::view::JobView;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Outcome {
    Succeeded = 0,
    Failed = 3,
    Deleted = 4,
    /// As `timeout` has it.
    TimedOut = 124,
    /// As a shell has it.
    Interrupted = 130,
}

impl Outcome {
    pub fn verdict(job: &JobView) -> Option<Self> {
        match job.status.phase {
            Phase::Succeeded => Some(Self::Succeeded),
            Phase::Failed => Some(Self::Failed),
            _ => None,
        }
    }
}

impl From<Outcome> for ExitCode {
    fn from(outcome: Outcome) -> Self {
        Self::from(outcome as u8)
    }
}
