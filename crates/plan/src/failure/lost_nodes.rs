//! Pods that won't go, because their node doesn't answer.

use jiff::{SignedDuration, Timestamp};

use crate::{observed::PodView, snapshot::Snapshot, text::Reason};

/// Two heartbeats in a row.
const SILENCE: SignedDuration = SignedDuration::from_secs(10);

/// Whether nothing more should be expected of the pod's node.
pub(crate) fn is_lost(job: &Snapshot, pod: &PodView) -> bool {
    is_silent(job, pod) || !pod.terminal && is_overdue(job, pod)
}

/// Where the pod's conditions can't show it, an agent that used to answer and has gone quiet does.
pub(crate) fn is_silent(job: &Snapshot, pod: &PodView) -> bool {
    let heartbeats = job.observed.heartbeats(pod).filter(|it| it.last.is_some() && !it.refuses);
    let has_gone_quiet = heartbeats.is_some_and(|it| it.silence(job.now) >= SILENCE);
    pod.node_is_silent || pod.hides_node_loss && pod.is_running() && has_gone_quiet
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

/// Why a pod hasn't gone, or soon will.
pub(crate) fn explain(job: &Snapshot) -> Option<(Reason, String)> {
    // Muster takes its own finalizer off as fast as it may write.
    let is_going =
        |pod: &PodView| pod.deletion.is_some_and(|it| it.forced) && !pod.has_other_finalizer;
    let pod = (job.observed.pods())
        .find(|pod| !is_going(pod) && (is_silent(job, pod) || is_overdue(job, pod)))?;
    let (replica, node) = (pod.replica, pod.node.as_deref().unwrap_or("its node"));
    let message = match (pod.deletion, job.spec.failure.lost_node_timeout) {
        (None, _) => format!(
            "{replica} is on {node}, which is not answering. Kubernetes evicts it when its \
             toleration of that runs out."
        ),
        (Some(deletion), _) if deletion.forced => {
            let cure = "see its metadata.finalizers";
            return Some((
                Reason::Finalizer,
                format!("{replica} is deleted, but a finalizer keeps it: {cure}."),
            ));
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
    };
    Some((Reason::NodeLost, message))
}
