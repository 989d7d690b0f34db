//! Keeping off a bad node must never leave a job unschedulable.

use jiff::SignedDuration;
use muster_api::AvoidReason;

use super::{Check, Transition};
use crate::{observed::PodView, snapshot::Snapshot};

pub(crate) fn check(job: &Snapshot) -> Check {
    let is_waiting = |pod: &&PodView| {
        pod.avoids_nodes
            && pod.node.is_none()
            && pod.termination.is_none()
            && job.is_current(pod)
            && !job.attempt().is_replacing(pod.replica)
    };
    let waiting: Vec<_> = job.observed.pods().filter(is_waiting).map(|pod| pod.replica).collect();
    if waiting.is_empty() || !job.attempt().is_under_way() {
        return Check::Nothing;
    }
    let firm = job.status.avoided_nodes.iter().filter(|it| !it.relaxed);
    let patience = firm.map(|it| patience(it.reason)).max().unwrap_or_default();
    let made = job.status.attempt_time.max(job.status.backoff.retry_time);
    Check::from_time(made.map(|it| it + patience), job.now, || Transition::Relax(waiting))
}

/// How long the job waits for room on another node, while its other pods hold their GPUs.
const fn patience(reason: AvoidReason) -> SignedDuration {
    match reason {
        AvoidReason::HardwareFault | AvoidReason::Marked => SignedDuration::from_secs(60),
        AvoidReason::RepeatedFaults | AvoidReason::Rejected => SignedDuration::from_secs(10),
    }
}
