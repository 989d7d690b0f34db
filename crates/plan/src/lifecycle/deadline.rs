//! `activeDeadlineSeconds`.

use super::{Check, Transition, Verdict};
use crate::{snapshot::Snapshot, text::Reason};

pub(crate) fn check(job: &Snapshot) -> Check {
    Check::from_time(job.deadline(), job.now, || {
        let limit = job.spec.active_deadline.unwrap_or_default().as_secs();
        let message =
            format!("The job was active for longer than activeDeadlineSeconds ({limit}).");
        Transition::Fail(Verdict::new(Reason::DeadlineExceeded, message))
    })
}
