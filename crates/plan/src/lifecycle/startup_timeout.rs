//! A job that holds some of what it needs, and can't get the rest, lets go and tries again.

use std::hash::{DefaultHasher, Hash, Hasher};

use jiff::SignedDuration;
use muster_api::{Phase, StopCause};

use super::{Check, Transition, waits};
use crate::snapshot::Snapshot;

pub(crate) fn check(job: &Snapshot) -> Check {
    if !job.attempt().is_under_way() {
        return back_off(job).into();
    }
    let Some(limit) = job.spec.startup_timeout else { return Check::Nothing };
    // Doubling lets a job outwait an autoscaler, however slow.
    let limit = limit * (1 << job.status.startup.timeouts.min(16));
    Check::from_time(job.status.startup.blocked.reaches(limit), job.now, || {
        let cause = waits::first(job).map(|(_, cause)| cause).unwrap_or_default();
        let message = format!("Let go of its pods after being half started for {limit:#}. {cause}");
        Transition::Stop(StopCause::StartupTimeout, message)
    })
}

/// Whether the clock runs.
pub(crate) fn is_half_started(job: &Snapshot) -> bool {
    if !job.attempt().is_under_way() || job.status.phase != Phase::Starting {
        return false;
    }
    let holds_resources = job.observed.pods().any(|pod| pod.node.is_some() && !pod.terminal);
    // Kueue's quota is held from admission on, even if the API server then allows no pod.
    let wastes_quota = job.status.admission.is_some()
        && job.observed.pods().next().is_none()
        && job.refusals().next().is_some();
    holds_resources && job.spec.roles.keys().any(|&role| job.is_short_of(role)) || wastes_quota
}

/// Jobs that blocked each other must not come back together. The wait starts when the pods are
/// gone, or slow ones would use it up.
fn back_off(job: &Snapshot) -> Option<Transition> {
    let has_timed_out = job.attempt().stop_cause() == Some(StopCause::StartupTimeout);
    if !has_timed_out || job.status.backoff.retry_time.is_some() || !job.is_clear_for_attempt() {
        return None;
    }
    let span = (job.spec.startup_timeout.unwrap_or_default() / 2)
        .clamp(SignedDuration::from_secs(10), SignedDuration::from_secs(60));
    let mut hasher = DefaultHasher::new();
    (&job.spec.uid, job.attempt().number()).hash(&mut hasher);
    let thousandths = 100 + (hasher.finish() % 900) as i32;
    Some(Transition::BackOff(job.now + span / 1000 * thousandths))
}
