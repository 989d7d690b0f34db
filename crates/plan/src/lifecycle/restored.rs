//! A job from a backup may have finished already, and its status is written after it is created.

use jiff::{SignedDuration, Timestamp};
use muster_api::{Phase, Stored};

use super::{Check, Transition};

/// Any sooner, a status that names the wait could make the restore's own write fail.
const QUIET: SignedDuration = SignedDuration::from_mins(1);

/// The label, if the job has no status yet and must not be run.
pub(crate) fn awaits_status(stored: &Stored) -> Option<&'static str> {
    let has_verdict = stored.status.as_ref().is_some_and(|it| it.phase.is_final());
    stored.restore_label.filter(|_| stored.is_untouched() && !has_verdict)
}

pub(crate) fn check(stored: &Stored, now: Timestamp) -> Check {
    let due = stored.created.map(|created| created + QUIET);
    Check::from_time(due, now, || Transition::Wait(Phase::Suspended))
}
