//! Kueue takes the job's quota back.

use muster_api::StopCause;

use super::{Check, Transition};
use crate::{scheduling::kueue, snapshot::Snapshot};

pub(crate) fn check(job: &Snapshot) -> Check {
    let message = kueue::eviction(job).filter(|_| job.attempt().is_under_way());
    message.map(|message| Transition::Stop(StopCause::Eviction, message)).into()
}
