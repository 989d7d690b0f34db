//! Frees what a job holds, when its attempt or the job itself is over.
//!
//! The chief's agent saves when it is told to go, so Muster need only tell the chief first and keep
//! its peers until it has ended. That takes pod status alone: no order and no heartbeat.

use jiff::{SignedDuration, Timestamp};
use muster_api::{Cleanup, Job, Phase, StopCause, Stored};

use super::{Change, Plan, orders};
use crate::{
    failure::lost_nodes,
    frameworks,
    lifecycle::in_place,
    observed::{Observed, PodView, Program, Subject, Termination},
    scheduling::kueue,
    snapshot::Snapshot,
};

/// An order can go astray, and a signal can't.
const TIME_TO_BE_DISMISSED: SignedDuration = SignedDuration::from_secs(5);

pub(super) fn remove_attempt(job: &Snapshot, plan: &mut Plan) {
    let is_in_place = in_place::is_under_way(job);
    for pod in job.observed.pods().filter(|pod| !must_wait_for_chief(job, pod)) {
        if is_in_place && in_place::keeps(job, pod) {
            orders::halt(job, pod, plan);
            plan.wake_by(in_place::deadline(job, pod), job.now);
        } else {
            delete(pod, plan);
        }
    }
}

pub(super) fn release(job: &Snapshot, plan: &mut Plan) {
    // Pods that hold resources go first, in case there are more than one plan can write.
    let (ended, live): (Vec<_>, Vec<_>) = job.observed.pods().partition(|pod| pod.terminal);
    live.iter().chain(&ended).for_each(|pod| dispose(job, pod, plan));
}

/// Ends one pod as `cleanup` says.
pub(super) fn dispose(job: &Snapshot, pod: &PodView, plan: &mut Plan) {
    if pod.is_standing_by {
        return dismiss(job, pod, plan);
    }
    // Whoever Kueue has promised the quota to would wait for ever.
    if job.spec.cleanup == Cleanup::None && !kueue::wants_quota_back(job.observed) {
        return;
    }
    // The siblings of a pod that the API server refused have no logs worth keeping.
    let is_refused = job.attempt().stop_cause() == Some(StopCause::Refusal);
    let is_spare = is_refused || job.status.phase != Phase::Failed && pod.is_active();
    after_sidecar_grace(job, pod, plan, |plan| match job.spec.cleanup {
        _ if !is_refused && must_wait_for_chief(job, pod) => {}
        Cleanup::Delete => delete(pod, plan),
        Cleanup::Auto if is_spare => delete(pod, plan),
        Cleanup::Auto | Cleanup::Stop | Cleanup::None => stop(job, pod, plan),
    });
}

/// Has a container that stands by exit with its program's code, as if it had never waited.
pub(super) fn dismiss(job: &Snapshot, pod: &PodView, plan: &mut Plan) {
    let ordered = Timestamp::from_second(pod.orders.time).unwrap_or_default().min(job.now);
    match ordered + TIME_TO_BE_DISMISSED {
        _ if pod.is_told_to_go() => {}
        _ if !pod.orders.dismissed => orders::dismiss(job, pod, plan),
        due if !job.is_past(due) => plan.wake_by([due], job.now),
        _ if job.refusal(Subject::Stop).is_some() => delete(pod, plan),
        _ => plan.change(pod, Change::Stop),
    }
}

fn must_wait_for_chief(job: &Snapshot, pod: &PodView) -> bool {
    let is_saving = |chief: &PodView| chief.is_running() && !lost_nodes::is_lost(job, chief);
    pod.is_running()
        && frameworks::outlives_chief(job.spec, pod.replica)
        && job.observed.pod(job.spec.chief).is_some_and(is_saving)
}

/// Where the program has ended by itself, a sidecar may still be taking its results away.
pub(super) fn after_sidecar_grace(
    job: &Snapshot,
    pod: &PodView,
    plan: &mut Plan,
    end: impl FnOnce(&mut Plan),
) {
    match sidecar_grace_end(job.spec, pod) {
        Some(time) if !job.is_past(time) => plan.wake_by([time], job.now),
        _ => end(plan),
    }
}

fn sidecar_grace_end(job: &Job, pod: &PodView) -> Option<Timestamp> {
    let is_own_end = matches!(pod.termination, Some(Termination::Success | Termination::Fault(_)));
    let is_open = is_own_end && pod.has_live_sidecar && !pod.terminal && !pod.stopped;
    Some(pod.exited.filter(|_| is_open && pod.deletion.is_none())? + job.sidecar_grace)
}

/// Ends a pod and keeps its logs.
pub(super) fn stop(job: &Snapshot, pod: &PodView, plan: &mut Plan) {
    if pod.terminal || pod.is_told_to_go() {
        return;
    }
    match pod.program {
        // A deadline doesn't keep a pod from starting later, and there are no logs yet.
        Program::NotStarted => delete(pod, plan),
        // The pod is about to end by itself, and a deadline would mark it as failed.
        Program::Ended if !pod.has_live_sidecar => {}
        // Free GPUs matter more than logs.
        _ if job.refusal(Subject::Stop).is_some() => delete(pod, plan),
        Program::Running | Program::Ended => plan.change(pod, Change::Stop),
    }
}

pub(super) fn delete(pod: &PodView, plan: &mut Plan) {
    if pod.deletion.is_none() {
        plan.change(pod, Change::Delete);
    }
}

pub(super) fn force_if_overdue(
    pod: &PodView,
    timeout: Option<SignedDuration>,
    now: Timestamp,
    plan: &mut Plan,
) {
    match lost_nodes::force_time(pod, timeout) {
        Some(time) if time <= now => plan.change(pod, Change::Force),
        time => plan.wake_by(time, now),
    }
}

/// Deletes a finished job when its TTL is up. The verdict must be stored already.
pub(crate) fn expire(stored: &Stored, observed: &Observed, now: Timestamp, plan: &mut Plan) {
    let Some(due) = stored.expiry() else { return };
    let job = stored.job.as_ref().ok();
    let graces = observed.pods().filter_map(|pod| sidecar_grace_end(job?, pod));
    let due = graces.fold(due, Timestamp::max);
    plan.wake_by([due], now);
    plan.delete_job = now >= due && plan.status.is_none();
}
