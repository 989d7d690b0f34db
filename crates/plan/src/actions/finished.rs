//! A finished job for which nothing is left to do. It is all that need be kept of one in memory.

use jiff::Timestamp;
use muster_api::{Cleanup, ConditionKind, Phase, StopCause, Stored, Version};

use crate::{
    observed::{Observed, PodView, Workload},
    snapshot::Attempt,
};

#[derive(Clone, Copy, Debug)]
pub struct FinishedJob {
    pub version: Version,
    pub phase: Phase,
    /// When its TTL is up, so that it needs a plan again.
    pub expiry: Option<Timestamp>,
    keeps_pods: bool,
}

impl FinishedJob {
    /// Going by the job alone. Its pods and its Workload may still need something.
    pub fn of(stored: &Stored) -> Option<Self> {
        let (status, spec) = (stored.status.as_ref()?, stored.job.as_ref().ok());
        let lacks_tensorboard = spec.is_some_and(|it| it.tensorboard.is_some())
            && status.attempt > 0
            && !status.holds(ConditionKind::TensorBoard);
        let is_done = status.phase.is_final()
            && status.holds(ConditionKind::Released)
            && status.observed_generation == Some(stored.generation)
            && status.pod_group.is_none()
            && !lacks_tensorboard
            && !stored.being_deleted;
        let keeps_pods = spec.is_none_or(|it| it.cleanup != Cleanup::Delete)
            && Attempt(status).stop_cause() != Some(StopCause::Refusal);
        let (version, phase, expiry) = (stored.version, status.phase, stored.expiry());
        is_done.then_some(Self { version, phase, expiry, keeps_pods })
    }

    pub fn is_done_with(&self, observed: &Observed) -> bool {
        observed.pods().all(|pod| self.keeps(pod) && !pod.is_removable())
            && observed.workload().is_none_or(Workload::is_over)
    }

    /// Whether the pod is left as it is.
    pub fn keeps(&self, pod: &PodView) -> bool {
        self.keeps_pods && pod.terminal && !pod.has_finalizer
    }
}
