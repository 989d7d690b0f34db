//! A pod that decides the verdict can't disappear before its end is in status.

use super::{Change, Plan};
use crate::{observed::PodView, snapshot::Snapshot};

pub(super) fn release(job: &Snapshot, plan: &mut Plan) {
    // With the verdict stored, freeing the GPUs comes first.
    let is_allowed = |subject| job.refusal(subject).is_none();
    let is_freeing = plan.changes.iter().any(|it| it.change.subject().is_some_and(is_allowed));
    if job.status.phase.is_final() && is_freeing {
        return;
    }
    for pod in job.observed.pods().filter(|pod| pod.has_finalizer && is_accounted_for(job, pod)) {
        plan.change(pod, Change::RemoveFinalizer);
    }
}

fn is_accounted_for(job: &Snapshot, pod: &PodView) -> bool {
    let attempt = job.attempt();
    let is_judged = !attempt.is_under_way()
        || attempt.is_replacing(pod.replica)
        || pod.attempt < attempt.number();
    // A program that is being removed may yet report that it had finished first.
    let has_no_more_to_say =
        !pod.is_active() && !pod.is_standing_by || pod.deletion.is_some_and(|it| it.forced);
    job.status.phase.is_final() || attempt.is_done(pod.replica) || is_judged && has_no_more_to_say
}
