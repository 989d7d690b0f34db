//! Edits that end an attempt: `suspend`, the job's size, its templates, and a request to restart.

use muster_api::{Role, StopCause};

use super::{Check, Transition};
use crate::snapshot::Snapshot;

pub(crate) fn check(job: &Snapshot) -> Check {
    let (cause, message) = if !job.attempt().is_under_way() {
        return cut_back_off_short(job).into();
    } else if job.spec.suspend {
        (StopCause::Suspension, "Resuming.".to_owned())
    } else if is_resized(job) {
        (StopCause::Edit, format!("Resizing to {} workers.", job.spec.count(Role::Worker)))
    } else if has_new_templates(job) {
        (StopCause::Edit, "The templates have changed.".to_owned())
    } else if is_asked_to_restart(job) {
        (StopCause::Edit, "Restarting in new pods, as asked.".to_owned())
    } else {
        return Check::Nothing;
    };
    Transition::Stop(cause, message).into()
}

/// What the job was backing off from may just have been mended.
fn cut_back_off_short(job: &Snapshot) -> Option<Transition> {
    let is_waiting = job.status.backoff.retry_time.is_some_and(|it| !job.is_past(it));
    let is_mended = has_new_templates(job) || is_asked_to_restart(job);
    (is_waiting && is_mended).then_some(Transition::BackOff(job.now))
}

fn is_asked_to_restart(job: &Snapshot) -> bool {
    job.spec.attempt_to_restart == Some(job.attempt().number())
}

/// Whether the spec still asks for the pods that the attempt was begun with.
pub(super) fn asks_for_the_same(job: &Snapshot) -> bool {
    let has_same_templates = job.status.template_digest.as_ref() == Some(&job.spec.template_digest);
    !job.spec.suspend && !is_resized(job) && has_same_templates && !is_asked_to_restart(job)
}

fn is_resized(job: &Snapshot) -> bool {
    let workers = job.status.roles.get(&Role::Worker).map(|workers| workers.replicas);
    // No resize starts from 0, so that means the count wasn't stored.
    workers.is_some_and(|workers| workers != 0 && workers != job.spec.count(Role::Worker))
}

/// The job has yet to run, or was edited during a suspension that no reconcile saw.
fn has_new_templates(job: &Snapshot) -> bool {
    let built_from = job.status.template_digest.as_ref();
    job.is_edited && built_from.is_some_and(|it| *it != job.spec.template_digest)
}
