//! Stores what pods show, so that it stays known when they are gone, and keeps the clocks.

use muster_api::{Phase, Replica, Role, labels};

use super::{NextStatus, goodput, last_save, progress};
use crate::{
    failure::bad_nodes,
    lifecycle::{startup_timeout, trial},
    observed::PodView,
    scheduling::gang,
    snapshot::Snapshot,
};

pub(crate) fn record(job: &Snapshot, status: &mut NextStatus) {
    if !job.status.phase.is_final() {
        replicas(job, status);
        status.worker_selector =
            job.spec.has(Role::Worker).then(|| labels::worker_selector(&job.spec.uid));
        progress::record(job, status);
        bad_nodes::expire(job, status);
        let is_active = !job.spec.suspend && job.status.phase != Phase::Queued;
        status.active_time.run_while(is_active, job.now);
        status.startup.blocked.run_while(startup_timeout::is_half_started(job), job.now);
    }
    goodput::record(job, status);
    last_save::record(job, status);
    if gang::is_deleted(job) {
        status.pod_group = None;
    }
}

fn replicas(job: &Snapshot, status: &mut NextStatus) {
    let attempt = job.attempt();
    for replica @ Replica { role, index } in job.spec.replicas() {
        if job.pod(replica).is_some() && !attempt.is_replacing(replica) {
            status.roles.entry(role).or_default().launched_indexes.insert(index);
        }
        let is_accepted = |pod: &PodView| pod.admitted.is_some() && pod.termination.is_none();
        if attempt.was_rejected(replica) && job.pod(replica).is_some_and(is_accepted) {
            status.roles.entry(role).or_default().rejected_indexes.remove(index);
        }
        let has_succeeded = |pod: &PodView| pod.has_succeeded() && !trial::is_doubted(job, pod);
        if job.last_pod(replica).is_some_and(has_succeeded) && !attempt.is_done(replica) {
            let role = status.roles.entry(role).or_default();
            role.succeeded_indexes.insert(index);
            role.replacing_indexes.remove(index);
        }
    }
}

/// What follows from the state that the job has moved to.
pub(super) fn counts(job: &Snapshot, status: &mut NextStatus) {
    let status = &mut **status;
    for &role in job.spec.roles.keys() {
        let counts = status.roles.entry(role).or_default();
        (counts.active, counts.ready) = (0, 0);
        for pod in job.observed.pods().filter(|pod| pod.replica.role == role && pod.is_active()) {
            counts.active += 1;
            counts.ready += u32::from(pod.ready);
        }
        counts.succeeded = counts.succeeded_indexes.count();
        counts.failed = counts.failed_indexes.count();
    }
    let ready: u32 = status.roles.values().map(|role| role.ready).sum();
    status.ready = format!("{ready}/{}", job.spec.size());
    for backoff in [&mut status.backoff, &mut status.evaluator_backoff] {
        backoff.clean_run.run_while(status.phase == Phase::Running && backoff.faults > 0, job.now);
    }
}
