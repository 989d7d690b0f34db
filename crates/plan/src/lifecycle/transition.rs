//! The moves that a job can make.

use std::collections::BTreeMap;

use jiff::Timestamp;
use muster_api::{Admission, Phase, PodGroup, Replica, Role, StopCause};

use crate::{
    failure::{ReplicaFailure, budget::Restart, stall::Stall},
    text::Reason,
};

/// In each list of failures, the root cause is first.
pub(crate) enum Transition {
    Begin(NewAttempt),
    /// Enough of the programs have started.
    Run,
    /// These replicas restart alone, once their pods have gone and the back-off has passed.
    RestartReplicas {
        failures: Vec<ReplicaFailure>,
        /// `None` where they share the restart that was counted last.
        restart: Option<Restart>,
        message: String,
        stall: Option<Stall>,
    },
    /// Those replicas may now have new pods.
    Replace(Vec<Replica>),
    /// These replicas fit nowhere but on the nodes that the job avoids, so they get pods that may go there.
    Relax(Vec<Replica>),
    /// The job goes on without these replicas.
    GiveUp {
        failures: Vec<ReplicaFailure>,
        event: Option<(Reason, String)>,
    },
    /// Ends the attempt for a failure.
    Restart {
        failures: Vec<ReplicaFailure>,
        restart: Restart,
        pods: NextPods,
        message: String,
        stall: Option<Stall>,
    },
    /// The fault that ended the attempt was an effect of this loss.
    Uncount(ReplicaFailure),
    /// Ends the attempt, though nothing has failed.
    Stop(StopCause, String),
    /// The next attempt begins no sooner than this.
    BackOff(Timestamp),
    /// Between attempts, the job has come to wait for something else.
    Wait(Phase),
    /// Everyone who decides has succeeded, and some role has a grace.
    Finish,
    Succeed(String),
    Fail(Verdict),
}

/// Where the attempt after a failure runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NextPods {
    /// In those of this attempt that are sound.
    Reused,
    New,
    /// Reused ones have failed their trial.
    NewFromNowOn,
}

/// What an attempt keeps to, whatever becomes of the spec and the operator's settings.
pub(crate) struct NewAttempt {
    pub replicas: BTreeMap<Role, u32>,
    pub selector: String,
    pub template_digest: String,
    pub agent_image: Option<String>,
    pub admission: Option<Admission>,
    pub pod_group: Option<PodGroup>,
    pub reused_pods: u32,
}

/// Why a job has failed.
pub(crate) struct Verdict {
    pub reason: Reason,
    pub message: String,
    pub failures: Vec<ReplicaFailure>,
    pub stall: Option<Stall>,
}

impl Verdict {
    pub fn new(reason: Reason, message: String) -> Self {
        Self { reason, message, failures: Vec::new(), stall: None }
    }
}

/// What a check returns.
pub(crate) enum Check {
    Nothing,
    /// Nothing yet. Ask again at this time.
    At(Timestamp),
    Now(Box<Transition>),
}

impl Check {
    /// A transition that applies from `time` on.
    pub fn from_time(
        time: Option<Timestamp>,
        now: Timestamp,
        transition: impl FnOnce() -> Transition,
    ) -> Self {
        match time {
            Some(time) if time <= now => transition().into(),
            Some(time) => Self::At(time),
            None => Self::Nothing,
        }
    }

    /// The first transition, or else the earliest time.
    pub fn or_else(self, next: impl FnOnce() -> Self) -> Self {
        match self {
            Self::Now(_) => self,
            Self::Nothing => next(),
            Self::At(time) => match next() {
                Self::Nothing => self,
                Self::At(other) => Self::At(time.min(other)),
                now @ Self::Now(_) => now,
            },
        }
    }

    pub fn transition(&self) -> Option<&Transition> {
        if let Self::Now(transition) = self { Some(transition) } else { None }
    }

    pub fn wake(&self) -> Option<Timestamp> {
        if let Self::At(time) = self { Some(*time) } else { None }
    }
}

impl From<Transition> for Check {
    fn from(transition: Transition) -> Self {
        Self::Now(transition.into())
    }
}

impl From<Option<Transition>> for Check {
    fn from(transition: Option<Transition>) -> Self {
        transition.map_or(Self::Nothing, Self::from)
    }
}
