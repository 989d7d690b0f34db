//! Pods that won't go, because their node doesn't answer.

use jiff::{SignedDuration, Timestamp};

use crate::{observed::PodView, snapshot::Snapshot};

/// Whether nothing more should be expected of the pod's node.
pub(crate) fn is_lost(job: &Snapshot, pod: &PodView) -> bool {
    pod.node_is_silent || !pod.terminal && is_overdue(job, pod)
}

fn is_overdue(job: &Snapshot, pod: &PodView) -> bool {
    pod.removal_due().is_some_and(|due| job.is_past(due))
}

/// When the pod is to be deleted without its kubelet. The wait is bounded, at the price that a
/// process may outlive its pod on a cut-off node.
pub(crate) fn force_time(pod: &PodView, timeout: Option<SignedDuration>) -> Option<Timestamp> {
    // The API server marks a pod and then removes it, and stops halfway if its client dies.
    if pod.is_removable() {
        return Some(Timestamp::MIN);
    }
    Some(pod.deletion.filter(|it| !it.forced)?.due + timeout?)
}

pub(crate) fn explain(job: &Snapshot) -> Option<String> {
    let pod = job
        .observed
        .pods()
        .find(|pod| !pod.is_removable() && (pod.node_is_silent || is_overdue(job, pod)))?;
    let (replica, node) = (pod.replica, pod.node.as_deref().unwrap_or("its node"));
    Some(match (pod.deletion, job.spec.failure.lost_node_timeout) {
        (None, _) => format!(
            "{replica} is on {node}, which is not answering. Kubernetes evicts it when its \
             toleration of that runs out."
        ),
        (Some(deletion), _) if deletion.forced => {
            format!("{replica} is deleted, but a finalizer keeps it: see its metadata.finalizers.")
        }
        (Some(deletion), Some(timeout)) => format!(
            "{replica} is stuck on {node}, which is not answering. It is removed by force at {:.0}.",
            deletion.due + timeout
        ),
        (Some(_), None) => format!(
            "{replica} is stuck on {node}, which is not answering. When the node is surely off, \
             run: kubectl delete pod {} --force.",
            pod.name
        ),
    })
}
