//! The `DeviceFilters` condition: applied, not needed, or why not.

use muster_api::{ConditionKind, DeviceFilters, Framework, Role};
use muster_protocol::Filters;

use super::{NextStatus, stalled};
use crate::{
    failure::stall::HOOK_NOT_LOADED,
    observed::{FailureReason, LastHeartbeat, PodView, Termination},
    snapshot::Snapshot,
    text::Reason,
};

pub(super) fn describe(job: &Snapshot, status: &mut NextStatus) {
    let known = job.status.condition(ConditionKind::DeviceFilters).is_some();
    let finding = by_spec(job).or_else(|| by_replicas(job)).or_else(|| {
        let message = "Sessions that need device filters get them. Each pod's log shows which.";
        (!known).then(|| (Reason::Injected, message.to_owned()))
    });
    if let Some((reason, message)) = finding {
        let in_force = matches!(reason, Reason::Injected | Reason::Applied | Reason::UsersOwn);
        status.set(ConditionKind::DeviceFilters, in_force, reason, message);
    }
}

fn by_spec(job: &Snapshot) -> Option<(Reason, String)> {
    let (reason, message) = if job.spec.framework != Framework::TensorFlow {
        (Reason::NotNeeded, "Only TensorFlow has device filters.")
    } else if job.spec.device_filters == DeviceFilters::Disabled {
        (Reason::Disabled, "tensorflow.deviceFilters is Disabled.")
    } else if !job.spec.has(Role::Ps) {
        (Reason::NotNeeded, "The job has no ps.")
    } else if !job.spec.agent {
        (Reason::Disabled, "agent.enabled is false.")
    } else {
        return None;
    };
    Some((reason, message.to_owned()))
}

/// A replica whose hook didn't work matters more than one whose did.
fn by_replicas(job: &Snapshot) -> Option<(Reason, String)> {
    let trainers = job.spec.replicas().filter(|replica| replica.role.trains());
    let findings = trainers.filter_map(|it| Some((it, finding(job, job.last_pod(it)?)?)));
    let rank = |reason| match reason {
        Reason::AgentAbsent | Reason::HookNotLoaded | Reason::Unsupported => 0,
        Reason::Applied | Reason::UsersOwn => 1,
        _ => 2,
    };
    let (replica, (reason, what)) = findings.min_by_key(|(_, (reason, _))| rank(*reason))?;
    Some((reason, format!("{replica} {what}.")))
}

fn finding(job: &Snapshot, pod: &PodView) -> Option<(Reason, &'static str)> {
    // Until a program has made a step or run to its end, it may not have got as far as a session.
    let (filters, is_settled) = match (&pod.report, job.heartbeat(pod)) {
        (Some(report), _) => (report.filters, !report.told_to_go),
        (None, Some(LastHeartbeat { heartbeat, .. })) => {
            (heartbeat.filters, heartbeat.progress.is_some() || heartbeat.stall.is_some())
        }
        (None, None) => {
            let what =
                "ran without the agent, so without device filters: set the container's command";
            return (ended_unreported(pod) || stalled::lacks_agent(job, pod))
                .then_some((Reason::AgentAbsent, what));
        }
    };
    Some(match filters {
        Filters::Applied => (Reason::Applied, "ran with device filters"),
        Filters::UsersOwn => (Reason::UsersOwn, "kept the device filters that its script set"),
        _ if !is_settled => return None,
        Filters::NotNeeded => (Reason::NotNeeded, "made no session that needs device filters"),
        Filters::HookNotLoaded => (Reason::HookNotLoaded, HOOK_NOT_LOADED),
        Filters::Unsupported => (
            Reason::Unsupported,
            "has a TensorFlow that the hook can't patch: set device filters in the script",
        ),
        Filters::Unknown => return None,
    })
}

/// The agent always reports, unless it is killed along with the program.
fn ended_unreported(pod: &PodView) -> bool {
    match &pod.termination {
        Some(Termination::Success) => true,
        Some(Termination::Fault(cause)) => {
            cause.reason == FailureReason::Error && cause.exit_code != Some(137)
        }
        _ => false,
    }
}
