//! What the user allows a job: `suspend`, its size, the deadline and the TTL.

use jiff::Timestamp;
use muster_api::{ConditionKind, Role, StopCause, Stored};

use crate::{Observed, Plan, attempt, cleanup, pass::Pass, reason::Reason, report::Verdict};

pub(crate) fn follow_edits(pass: &mut Pass) {
    let suspend = pass.job.suspend;
    if suspend {
        let message = "spec.suspend is true.".to_owned();
        pass.status.set(ConditionKind::Suspended, true, Reason::Suspended, message);
    } else if pass.status.holds(ConditionKind::Suspended) {
        let message = "spec.suspend is false again.".to_owned();
        pass.status.set(ConditionKind::Suspended, false, Reason::Resumed, message);
    }
    if !pass.is_under_way() {
        return;
    }
    if suspend {
        attempt::end(pass, StopCause::Suspension, "Resuming.".to_owned());
    } else if is_resized(pass) {
        let workers = pass.job.count(Role::Worker);
        attempt::end(pass, StopCause::Edit, format!("Resizing to {workers} workers."));
    } else if has_new_templates(pass) {
        attempt::end(pass, StopCause::Edit, "The templates have changed.".to_owned());
    }
}

fn is_resized(pass: &Pass) -> bool {
    let workers = pass.status.roles.get(&Role::Worker).map(|workers| workers.replicas);
    // No resize starts from 0, so that means the count wasn't stored.
    workers.is_some_and(|workers| workers != 0 && workers != pass.job.count(Role::Worker))
}

/// The job was suspended, edited and resumed before any pass saw it suspended.
fn has_new_templates(pass: &Pass) -> bool {
    let built_from = pass.status.template_digest.as_ref();
    pass.status.is_for_new_spec() && built_from.is_some_and(|it| *it != pass.job.template_digest)
}

pub(crate) fn is_past_deadline(pass: &mut Pass) -> bool {
    let due = pass.job.active_deadline.and_then(|limit| pass.status.active_time.reaches(limit));
    due.is_some_and(|due| pass.has_come(due))
}

pub(crate) fn fail_for_deadline(pass: &mut Pass) {
    let limit = pass.job.active_deadline.unwrap_or_default().as_secs();
    let message = format!("The job was active for longer than activeDeadlineSeconds ({limit}).");
    pass.status.give_verdict(Verdict::Failed, Reason::DeadlineExceeded, message);
}

/// Deletes a finished job when its TTL is up. The verdict must be stored already.
pub(crate) fn expire(stored: &Stored, seen: &Observed, now: Timestamp, plan: &mut Plan) {
    let finished = stored.status.as_ref().and_then(|status| status.completion_time);
    let Some(due) = finished.zip(stored.ttl).and_then(|(time, ttl)| time.checked_add(ttl).ok())
    else {
        return;
    };
    let job = stored.job.as_ref().ok();
    let graces = seen.pods().filter_map(|pod| cleanup::sidecar_grace_end(job?, pod, now));
    let due = graces.fold(due, Timestamp::max);
    if now < due {
        plan.wake_by(due);
    } else {
        plan.delete_job = !stored.being_deleted && plan.status.is_none();
    }
}
