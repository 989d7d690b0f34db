//! The `Stalled` condition.

use jiff::SignedDuration;
use muster_api::{ConditionKind::Stalled, Role, Truth};

use super::NextStatus;
use crate::{
    failure::stall::{self, Stall, no_progress},
    lifecycle::{Transition, Verdict},
    observed::PodView,
    snapshot::Snapshot,
    text::{self, Reason},
};

/// A few lost heartbeats mean nothing.
const UNREACHABLE: SignedDuration = SignedDuration::from_secs(30);

pub(super) fn describe(job: &Snapshot, transition: Option<&Transition>, status: &mut NextStatus) {
    let is_finishing = job.status.finishing_time.is_some();
    let is_watched = job.spec.agent && job.attempt().is_under_way() && !is_finishing;
    let acted_on = transition.and_then(stall_behind).cloned();
    match acted_on.or_else(|| is_watched.then(|| stall::find(job)).flatten()) {
        Some(Stall { reason, message }) => status.set(Stalled, true, reason, message),
        None if is_watched => describe_health(job, status),
        None => {}
    }
    // A stall ends with its attempt, unless it is about the attempts themselves or it ended the job.
    let is_verdict =
        matches!(transition, Some(Transition::Fail(it)) if it.reason == Reason::Stalled);
    if !is_watched && !is_verdict && status.holds(Stalled) {
        match no_progress::find(job).filter(|_| !is_finishing) {
            Some(Stall { reason, message }) => status.set(Stalled, true, reason, message),
            None => status.set(Stalled, false, Reason::Cleared, "The attempt is over.".into()),
        }
    }
}

fn stall_behind(transition: &Transition) -> Option<&Stall> {
    match transition {
        Transition::RestartReplicas { stall, .. }
        | Transition::Restart { stall, .. }
        | Transition::Fail(Verdict { stall, .. }) => stall.as_ref(),
        _ => None,
    }
}

fn describe_health(job: &Snapshot, status: &mut NextStatus) {
    let observed = job.observed;
    let running =
        || observed.pods().filter(|it| it.is_running() && it.replica.role != Role::Evaluator);
    // An operator that has just started knows nothing yet, which is not a sign of health.
    if running().next().is_none() || running().any(|pod| observed.heartbeats(pod).is_none()) {
        return;
    }
    let is_silent = |pod: &&PodView| {
        observed.heartbeats(pod).is_some_and(|it| it.silence(job.now) >= UNREACHABLE)
    };
    if let Some(silent) = text::list(running().filter(is_silent).map(|it| it.replica)) {
        let port = job.spec.agent_port_of(running().find(is_silent).and_then(|it| it.agent_port));
        let message = format!(
            "No heartbeat from {silent}, so a hang there would go unnoticed. Let the operator \
             reach port {port}, and see the DeviceFilters condition."
        );
        status.set(Stalled, Truth::Unknown, Reason::Unreachable, message);
    } else if running().all(|pod| job.heartbeat(pod).is_some()) {
        status.set(Stalled, false, Reason::Healthy, "No timeout is exceeded.".to_owned());
    }
}

/// Whether a pod that can be reached has had nothing listening for a good while.
pub(super) fn lacks_agent(job: &Snapshot, pod: &PodView) -> bool {
    let heartbeats = job.observed.heartbeats(pod);
    heartbeats
        .is_some_and(|it| it.refuses && it.last.is_none() && it.silence(job.now) >= UNREACHABLE)
}
