//! What is done for a job that can't be run: one that is gone, or whose spec is not understood.

use jiff::Timestamp;

use super::{Change, Plan, cleanup};
use crate::{observed::Observed, scheduling::kueue};

/// The garbage collector removes the children.
pub(crate) fn after_deletion(observed: &Observed, now: Timestamp) -> Plan {
    let mut plan = Plan::default();
    for pod in observed.pods() {
        cleanup::force_if_overdue(pod, pod.lost_node_timeout, now, &mut plan);
    }
    for pod in observed.pods().filter(|pod| pod.has_finalizer) {
        plan.change(pod, Change::RemoveFinalizer);
    }
    plan
}

/// If the uploader has died, the job goes, and takes what was stored with it.
pub(crate) fn await_upload(deadline: Timestamp, now: Timestamp) -> Plan {
    let mut plan = Plan { delete_job: now >= deadline, ..Plan::default() };
    plan.wake_by([deadline], now);
    plan
}

/// A job that can't be understood must still not keep quota from others.
pub(crate) fn give_quota_back(observed: &Observed) -> Plan {
    let mut plan = Plan::default();
    let Some(workload) = observed.workload().filter(|it| !it.is_over()) else { return plan };
    if observed.is_idle() {
        plan.requests.push(kueue::deletion(workload));
    } else if kueue::wants_quota_back(observed) {
        observed.pods().filter(|pod| !pod.terminal).for_each(|pod| cleanup::delete(pod, &mut plan));
    }
    plan
}
