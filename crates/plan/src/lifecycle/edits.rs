//! Edits that end an attempt: `suspend`, the job's size and its templates.

use muster_api::{Role, StopCause};

use super::{Check, Transition};
use crate::snapshot::Snapshot;

pub(crate) fn check(job: &Snapshot) -> Check {
    let (cause, message) = if !job.attempt().is_under_way() {
        return Check::Nothing;
    } else if job.spec.suspend {
        (StopCause::Suspension, "Resuming.".to_owned())
    } else if is_resized(job) {
        (StopCause::Edit, format!("Resizing to {} workers.", job.spec.count(Role::Worker)))
    } else if has_new_templates(job) {
        (StopCause::Edit, "The templates have changed.".to_owned())
    } else {
        return Check::Nothing;
    };
    Transition::Stop(cause, message).into()
}

/// Whether the spec still asks for the pods that the attempt was begun with.
pub(super) fn asks_for_the_same(job: &Snapshot) -> bool {
    let has_same_templates = job.status.template_digest.as_ref() == Some(&job.spec.template_digest);
    !job.spec.suspend && !is_resized(job) && has_same_templates
}

fn is_resized(job: &Snapshot) -> bool {
    let workers = job.status.roles.get(&Role::Worker).map(|workers| workers.replicas);
    // No resize starts from 0, so that means the count wasn't stored.
    workers.is_some_and(|workers| workers != 0 && workers != job.spec.count(Role::Worker))
}

/// The job was suspended, edited and resumed before any reconcile saw it suspended.
fn has_new_templates(job: &Snapshot) -> bool {
    let built_from = job.status.template_digest.as_ref();
    job.is_edited && built_from.is_some_and(|it| *it != job.spec.template_digest)
}
