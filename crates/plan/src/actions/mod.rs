//! The writes that bring the cluster in line with status. They decide nothing about the job.

mod addresses;
mod cleanup;
mod create;
mod finalizers;
mod finished;
mod orders;
mod plan;
mod render;
mod start_barrier;
pub(crate) mod tensorboard;
mod unusable;

use muster_api::{Cleanup, Phase, Role};

pub(crate) use self::{
    cleanup::expire,
    unusable::{after_deletion, await_upload, give_quota_back},
};
pub use self::{
    create::NewPod,
    finished::FinishedJob,
    plan::{Change, Event, Plan, PodWrite},
    render::render,
};
use crate::{
    lifecycle::grace,
    scheduling::{gang, kueue},
    snapshot::Snapshot,
};

pub(crate) fn plan(job: &Snapshot) -> Plan {
    let mut plan = Plan::default();
    match job.status.phase {
        Phase::Succeeded | Phase::Failed => cleanup::release(job, &mut plan),
        Phase::Finishing => wind_down(job, &mut plan),
        _ if job.attempt().is_under_way() => run(job, &mut plan),
        _ => cleanup::remove_attempt(job, &mut plan),
    }
    for pod in job.observed.pods() {
        cleanup::force_if_overdue(pod, job.spec.failure.lost_node_timeout, job.now, &mut plan);
    }
    for request in [kueue::sync(job), gang::deletion(job), tensorboard::creation(job)] {
        plan.request(job, request);
    }
    finalizers::release(job, &mut plan);
    plan
}

/// Gives every replica that still has work to do a pod, and its orders.
fn run(job: &Snapshot, plan: &mut Plan) {
    // The ps come first because everyone else waits for them.
    let roles = [Role::Ps, Role::Chief, Role::Master, Role::Worker, Role::Evaluator];
    create::missing(job, &roles, plan);
    let (attempt, mut at_work) = (job.attempt(), Vec::new());
    for pod in job.observed.pods() {
        // A creation that timed out can still land after its attempt is over.
        if job.has_inherited(pod) {
            at_work.push(pod);
        } else if attempt.is_replacing(pod.replica) || pod.attempt < attempt.number() {
            cleanup::delete(pod, plan);
        } else if !attempt.is_done(pod.replica) {
            // Its failure has yet to be judged, and its agent won't wait long without a word.
            if pod.is_standing_by {
                orders::halt(job, pod, plan);
            }
            at_work.push(pod);
        } else if pod.is_standing_by {
            cleanup::dismiss(job, pod, plan);
        } else if job.spec.cleanup != Cleanup::None {
            // A sidecar would otherwise hold the pod's GPUs until the job ends.
            cleanup::after_sidecar_grace(job, pod, plan, |plan| cleanup::stop(job, pod, plan));
        }
    }
    orders::give(job, at_work, plan);
}

/// Clears away every replica that is not in its grace.
fn wind_down(job: &Snapshot, plan: &mut Plan) {
    let (in_grace, rest): (Vec<_>, Vec<_>) =
        job.observed.pods().partition(|pod| grace::is_open(job, pod.replica));
    for pod in in_grace.iter().filter(|pod| job.attempt().is_replacing(pod.replica)) {
        cleanup::delete(pod, plan);
    }
    rest.into_iter().for_each(|pod| cleanup::dispose(job, pod, plan));
    // An evaluator may have been waiting for the very quota that is now coming free.
    if grace::is_open_for(job, Role::Evaluator) {
        create::missing(job, &[Role::Evaluator], plan);
    }
    orders::give(job, in_grace, plan);
}
