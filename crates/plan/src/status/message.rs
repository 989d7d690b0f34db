//! What a job that has no verdict is doing, or waiting for.

use muster_api::{
    ConditionKind::{Degraded, SaveAtRisk, Stalled},
    Phase, StopCause, Truth,
};

use super::{NextStatus, activity, last_save};
use crate::{
    actions::Plan,
    failure::{bad_nodes, lost_nodes},
    lifecycle::{completion, in_place, waits},
    observed::Subject,
    scheduling::{gang, kueue},
    snapshot::Snapshot,
    text::{self, Reason},
};

pub(super) fn describe(job: &Snapshot, plan: &Plan, status: &mut NextStatus) {
    let wait = || refused_deletion(job, plan).or_else(|| waits::first(job));
    let (reason, message) = match job.status.phase {
        Phase::Succeeded | Phase::Failed => return,
        Phase::Finishing => (Reason::Finishing, completion::describe(job)),
        Phase::Running => {
            let [stall, waste, risk] = [Stalled, Degraded, SaveAtRisk].map(|kind| {
                let condition = status.condition(kind).filter(|it| it.status == Truth::True);
                condition.map(|it| it.message.clone())
            });
            let named = stall.or_else(|| Some(wait()?.1)).or_else(|| waits::exiting(job));
            status.can_wait = named.is_none();
            let Some(message) = named.or_else(|| activity::describe(job)) else { return };
            let parts =
                [Some(message), failed_sidecar(job), bad_nodes::describe_stay(job), waste, risk];
            (Reason::Running, parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
        }
        _ if job.attempt().is_under_way() => {
            wait().unwrap_or((Reason::Starting, "Starting.".to_owned()))
        }
        _ => between_attempts(job, plan),
    };
    status.set_message(reason, message);
}

/// Sidecars also end badly when their pod is stopped, which is not worth a word.
pub(super) fn failed_sidecar(job: &Snapshot) -> Option<String> {
    let mut pods =
        job.observed.pods().filter(|it| !it.is_told_to_go() && !it.was_ended_from_outside());
    let (pod, sidecar) = pods.find_map(|pod| Some((pod, pod.failed_sidecar.as_ref()?)))?;
    let (replica, name, code) = (pod.replica, &sidecar.name, sidecar.exit_code);
    Some(format!(
        "The sidecar {name} of {replica} exited with code {code}. See: kubectl logs {} -c {name}.",
        pod.name
    ))
}

/// Why a pod that should go hasn't.
pub(super) fn stuck_removal(job: &Snapshot, plan: &Plan) -> Option<(Reason, String)> {
    refused_deletion(job, plan).or_else(|| lost_nodes::explain(job))
}

fn refused_deletion(job: &Snapshot, plan: &Plan) -> Option<(Reason, String)> {
    let is_asking = plan.changes.iter().any(|it| it.change.subject() == Some(Subject::Delete));
    Some(job.refusal(Subject::Delete).filter(|_| is_asking)?.explain(Subject::Delete))
}

/// Why the last attempt ended, whether it saved, and what the next one waits for.
fn between_attempts(job: &Snapshot, plan: &Plan) -> (Reason, String) {
    let reason = match (job.status.phase, job.attempt().stop_cause()) {
        (Phase::Suspended, _) => Reason::Suspended,
        (Phase::Queued, _) => Reason::Queued,
        (Phase::Restarting, _) => Reason::Restarting,
        (_, Some(StopCause::StartupTimeout)) => Reason::StartupTimeout,
        _ => Reason::Starting,
    };
    let why = match job.spec.suspend {
        true => Some("Set spec.suspend to false to go on.".to_owned()),
        false => job.status.stopping.as_ref().map(|stopping| stopping.message.clone()),
    };
    let save = job.status.last_save.as_ref().filter(|it| it.attempt == job.attempt().number());
    let save =
        save.filter(|it| last_save::event(it.outcome).is_some()).and_then(|it| it.message.clone());
    let queued = || job.is_due_for_attempt().then(|| kueue::wait(job)).flatten();
    let named = stuck_removal(job, plan).or_else(|| gang::refusal(job)).or_else(queued);
    let (reason, wait) =
        named.map_or_else(|| (reason, plain_wait(job)), |(it, wait)| (it, Some(wait)));
    (reason, [why, save, wait].into_iter().flatten().collect::<Vec<_>>().join(" "))
}

fn plain_wait(job: &Snapshot) -> Option<String> {
    let is_in_place = in_place::is_under_way(job);
    let (kept, going): (Vec<_>, Vec<_>) =
        job.observed.pods().partition(|pod| is_in_place && in_place::keeps(job, pod));
    if let Some(left) = text::list(going.iter().map(|it| it.replica)) {
        return Some(format!("Waiting for {left} to go."));
    }
    if let Some(left) = text::list(kept.iter().filter(|it| it.is_running()).map(|it| it.replica)) {
        return Some(format!("Waiting for {left} to stop, to restart in place."));
    }
    let time = job.status.backoff.retry_time.filter(|&it| !job.spec.suspend && !job.is_past(it))?;
    Some(format!("The next attempt begins at {time:.0}."))
}
