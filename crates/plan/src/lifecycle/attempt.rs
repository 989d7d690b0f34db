//! Begins an attempt, and notes when it is running. Attempts never overlap: every old program ends
//! first, in every pod.

use muster_api::{Admission, Phase, StopCause, labels};

use super::{Check, NewAttempt, Transition, apply::phase_after, in_place};
use crate::{
    observed::PodView,
    scheduling::{gang, kueue},
    snapshot::Snapshot,
};

pub(crate) fn check(job: &Snapshot) -> Check {
    if job.attempt().is_under_way() {
        let has_started = || job.attempt().has_stepped() || has_quorum(job);
        return (job.status.phase != Phase::Running && has_started())
            .then_some(Transition::Run)
            .into();
    }
    if job.is_due_for_attempt()
        && job.status.pod_group.is_none()
        && let Some(admission) = kueue::admission(job)
    {
        return Transition::Begin(next(job, admission)).into();
    }
    let retry_time = job.status.backoff.retry_time;
    if let Some(reused_pods) = in_place::ready_pods(job) {
        return Check::from_time(retry_time.or(Some(job.now)), job.now, || {
            let (admission, pod_group) =
                (job.status.admission.clone(), job.status.pod_group.clone());
            Transition::Begin(NewAttempt { reused_pods, pod_group, ..next(job, admission) })
        });
    }
    let phase = phase_while_waiting(job);
    if phase != job.status.phase {
        return Transition::Wait(phase).into();
    }
    retry_time.filter(|_| job.is_clear_for_attempt()).map_or(Check::Nothing, Check::At)
}

pub(crate) fn next(job: &Snapshot, admission: Option<Admission>) -> NewAttempt {
    let (spec, settings) = (job.spec, &job.observed.settings);
    NewAttempt {
        replicas: spec.roles.iter().map(|(&role, it)| (role, it.replicas)).collect(),
        selector: labels::selector(&spec.uid),
        template_digest: spec.template_digest.clone(),
        agent_image: spec.agent.then(|| settings.agent_image.image.clone()),
        admission,
        pod_group: gang::choose(job, job.attempt().number().saturating_add(1)),
        reused_pods: 0,
    }
}

fn phase_while_waiting(job: &Snapshot) -> Phase {
    match job.attempt().stop_cause() {
        _ if job.spec.suspend => Phase::Suspended,
        _ if job.is_due_for_attempt() && kueue::wait(job).is_some() => Phase::Queued,
        Some(StopCause::Suspension) | None => Phase::Starting,
        Some(cause) => phase_after(cause),
    }
}

/// Readiness is not asked for: a probe may pass only once the replicas have met.
fn has_quorum(job: &Snapshot) -> bool {
    let spec = job.spec;
    let is_up =
        |&it: &_| job.attempt().has_succeeded(it) || job.pod(it).is_some_and(PodView::is_running);
    let up = |role| spec.replicas_of(role).filter(is_up).count();
    spec.roles.iter().all(|(&role, it)| up(role) >= it.min_replicas as usize)
        && spec.replicas().any(|it| is_up(&it))
        && (is_up(&spec.chief) || !spec.framework.is_collective())
}
