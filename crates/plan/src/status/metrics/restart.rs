//! Which restarts a change of status shows, and why they happened.

use muster_api::{Failure, FailureKind, Replica, Role, Status, StopCause};

use super::milestone::new_failures;
use crate::observed::FailureReason;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Job,
    Replica,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RestartCause {
    Fault,
    OutOfMemory,
    Stall,
    Disruption,
    StartupTimeout,
    Edit,
    QueueEviction,
}

impl Scope {
    pub const ALL: [Self; 2] = [Self::Job, Self::Replica];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Job => "job",
            Self::Replica => "replica",
        }
    }

    /// Everything that can cause a restart of this scope.
    pub const fn causes(self) -> &'static [RestartCause] {
        use RestartCause::*;
        match self {
            Self::Job => {
                &[Fault, OutOfMemory, Stall, Disruption, StartupTimeout, Edit, QueueEviction]
            }
            Self::Replica => &[Fault, OutOfMemory, Stall, Disruption],
        }
    }
}

impl RestartCause {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fault => "fault",
            Self::OutOfMemory => "out_of_memory",
            Self::Stall => "stall",
            Self::Disruption => "disruption",
            Self::StartupTimeout => "startup_timeout",
            Self::Edit => "edit",
            Self::QueueEviction => "queue_eviction",
        }
    }

    pub(super) fn of(failure: &Failure) -> Self {
        match (failure.kind, FailureReason::parse(&failure.reason)) {
            (FailureKind::Disruption, _) => Self::Disruption,
            (FailureKind::Fault, FailureReason::OomKilled) => Self::OutOfMemory,
            (FailureKind::Fault, FailureReason::Stalled) => Self::Stall,
            (FailureKind::Fault, _) => Self::Fault,
        }
    }
}

/// Known only as the next attempt begins: until then, a fault may turn out to be a disruption.
pub(super) fn of_job(before: &Status, after: &Status) -> Option<RestartCause> {
    if before.attempt == 0 || after.attempt <= before.attempt {
        return None;
    }
    let Some(stopping) = &before.stopping else { return Some(RestartCause::Edit) };
    let judged = before.failures.iter().filter(|it| it.time == stopping.time && !is_evaluator(it));
    let mut causes = judged.map(RestartCause::of);
    Some(match stopping.cause {
        StopCause::Suspension | StopCause::Refusal => return None,
        StopCause::StartupTimeout => RestartCause::StartupTimeout,
        StopCause::Edit => RestartCause::Edit,
        StopCause::Eviction => RestartCause::QueueEviction,
        StopCause::Fault => causes.next().unwrap_or(RestartCause::Fault),
        // That only says that it was not counted, which a rule may have asked for.
        StopCause::Disruption => (causes.clone().find(|&it| it == RestartCause::Disruption))
            .or_else(|| causes.next())
            .unwrap_or(RestartCause::Disruption),
    })
}

pub(super) fn of_replicas(before: &Status, after: &Status) -> Option<RestartCause> {
    let is_alone = after.restarts.total > before.restarts.total && after.stopping.is_none();
    new_failures(before, after).next().filter(|_| is_alone).map(RestartCause::of)
}

fn is_evaluator(failure: &Failure) -> bool {
    Replica::parse(&failure.replica).is_some_and(|replica| replica.role == Role::Evaluator)
}
