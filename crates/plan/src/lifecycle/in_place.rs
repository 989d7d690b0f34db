//! Restart in place: which pods of an attempt that has failed are kept for the next.
//!
//! ```text
//! stopping.inPlace ─▶ halt ─▶ standing by ─▶ Begin ─▶ the next attempt's label and orders
//!                      └─▶ unsound, or no answer ─▶ deleted, and made anew
//! ```
//!
//! Only a heartbeat shows that a pod stands by. Without one the pod is deleted, which shows it too.

use jiff::{SignedDuration, Timestamp};

use super::{NextPods, edits};
use crate::{
    failure::{ReplicaFailure, bad_nodes, lost_nodes},
    observed::{FailureReason, PodView},
    resources,
    scheduling::kueue,
    snapshot::Snapshot,
};

/// For an agent to show that it has read its order to halt. A peer that has been evicted is waiting.
const TIME_TO_HEAR: SignedDuration = SignedDuration::from_secs(6);
/// Past its own timeout, for an agent to clear up.
const TIME_TO_CLEAR_UP: SignedDuration = SignedDuration::from_secs(30);

/// Where the attempt after these failures is to run.
pub(super) fn next_pods(job: &Snapshot, failures: &[ReplicaFailure]) -> NextPods {
    let spoils_pods =
        |it: &ReplicaFailure| it.cause.reason == FailureReason::OomKilled || it.is_hardware();
    let is_sound = job.spec.failure.in_place
        && !job.status.needs_new_pods
        && job.attempt().has_stepped()
        && !failures.iter().any(spoils_pods)
        && job.observed.pods().any(|pod| can_run_again(job, pod));
    if is_sound { NextPods::Reused } else { NextPods::New }
}

/// Whether the attempt that is over may leave any pod to the next.
pub(crate) fn is_under_way(job: &Snapshot) -> bool {
    job.status.stopping.as_ref().is_some_and(|it| it.in_place)
        && job.spec.failure.in_place
        && edits::asks_for_the_same(job)
        && kueue::admission(job).is_some_and(|it| it == job.status.admission)
        && job.observed.pods().any(|pod| keeps(job, pod) && may_time_the_trial(pod))
}

/// Only an agent that has seen a first step knows how long the next may take.
fn may_time_the_trial(pod: &PodView) -> bool {
    !pod.is_standing_by || pod.report.as_ref().is_some_and(|it| it.step.is_some())
}

/// Whether a restart in place is still to keep the pod.
pub(crate) fn keeps(job: &Snapshot, pod: &PodView) -> bool {
    can_run_again(job, pod) && deadline(job, pod).is_none_or(|time| !job.is_past(time))
}

/// How many pods the next attempt reuses, once no other is left and no program runs.
pub(super) fn ready_pods(job: &Snapshot) -> Option<u32> {
    let is_ready = |pod| keeps(job, pod) && pod.is_standing_by && pod.orders.halt.is_some();
    let count = job.observed.pods().try_fold(0, |count, pod| is_ready(pod).then_some(count + 1))?;
    (count > 0 && is_under_way(job)).then_some(count)
}

/// When a pod whose program has yet to end is given up.
pub(crate) fn deadline(job: &Snapshot, pod: &PodView) -> Option<Timestamp> {
    let timeout = resources::shutdown_timeout(job.spec, pod.replica.role);
    let to_end = SignedDuration::from_secs(timeout.into()) + TIME_TO_CLEAR_UP;
    let Some(halt) = pod.orders.halt else {
        // A ps is halted only when the chief has ended.
        return Some(job.status.stopping.as_ref()?.time + to_end + to_end);
    };
    let halted = Timestamp::from_second(halt.time).unwrap_or_default().min(job.now);
    let has_heard = job.heartbeat(pod).is_some_and(|it| it.heartbeat.lame);
    (!pod.is_standing_by).then(|| halted + if has_heard { to_end } else { TIME_TO_HEAR })
}

fn can_run_again(job: &Snapshot, pod: &PodView) -> bool {
    job.is_current(pod)
        && pod.orders.attempt.is_some()
        && !pod.orders.dismissed
        && pod.has_agent_running()
        && !pod.is_told_to_go()
        && pod.failed_sidecar.is_none()
        && !pod.has_ended_sidecar
        && !job.attempt().is_done(pod.replica)
        && !job.attempt().is_replacing(pod.replica)
        && !lost_nodes::is_silent(job, pod)
        && !bad_nodes::is_misplaced(job, pod)
}
