//! An attempt in reused pods is not trusted until it makes a step. Whatever ends it before that may
//! be something that the last run left, such as a lock or a marker that says "done".

use super::{Check, NextPods, Transition};
use crate::{
    failure::{ReplicaFailure, budget::Restart},
    observed::{PodView, Termination},
    snapshot::Snapshot,
};

pub(crate) fn check(job: &Snapshot) -> Check {
    let pods = job.spec.replicas().filter_map(|it| job.last_pod(it));
    let is_open = job.attempt().is_under_way() && job.status.reused_pods > 0;
    let has_failed = |pod: &&PodView| is_doubted(job, pod) || has_lost_a_sidecar(job, pod);
    let Some(pod) = pods.take_while(|_| is_open).find(has_failed) else {
        return Check::Nothing;
    };
    let vital = job.spec.replicas().filter(|&it| !job.spec.restarts_alone(it));
    if vital.filter_map(|it| ReplicaFailure::of(job, it)).any(|it| !it.is_fault()) {
        return Check::Nothing;
    }
    let failure = ReplicaFailure::of(job, pod.replica);
    let end = failure.as_ref().map(ReplicaFailure::describe);
    let end = end.unwrap_or_else(|| match pod.is_running() {
        true => format!("A sidecar of {} has ended.", pod.replica),
        false => format!("{} exited with code 0.", pod.replica),
    });
    let message = format!(
        "{end} It had made no step since the restart in place, so the attempt is repeated in new \
         pods, as later ones will be."
    );
    let (failures, restart) = (failure.into_iter().collect(), Restart::free(job));
    Transition::Restart { failures, restart, pods: NextPods::NewFromNowOn, message, stall: None }
        .into()
}

/// The last run may have told it to quit. Without a heartbeat, nobody knows that no step has come.
fn has_lost_a_sidecar(job: &Snapshot, pod: &PodView) -> bool {
    pod.has_ended_sidecar
        && pod.is_running()
        && pod.termination.is_none()
        && job.status.finishing_time.is_none()
        && !job.attempt().has_stepped()
        && job.heartbeat(pod).is_some_and(|it| it.heartbeat.progress.is_none())
}

/// Whether the program's end, good or bad, proves nothing.
pub(crate) fn is_doubted(job: &Snapshot, pod: &PodView) -> bool {
    let (attempt, report) = (job.attempt(), pod.report.as_deref());
    let shows_step = |it: &PodView| it.report.as_ref().is_some_and(|it| it.step.is_some());
    let has_stepped = || {
        attempt.has_stepped() || job.observed.pods().any(|it| job.is_current(it) && shows_step(it))
    };
    job.status.reused_pods > 0
        && job.status.finishing_time.is_none()
        && matches!(pod.termination, Some(Termination::Success | Termination::Fault(_)))
        && !attempt.is_done(pod.replica)
        && (attempt.has_launched(pod.replica) || pod.has_succeeded())
        && !shows_step(pod)
        && (report.is_some_and(|it| it.unproven) || job.status.needs_new_pods || !has_stepped())
}
