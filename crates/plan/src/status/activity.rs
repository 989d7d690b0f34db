//! What the programs of a running job are doing, when that is not training.

use std::collections::BTreeMap;

use muster_api::{ConditionKind, Framework, Phase, Replica};
use muster_protocol::{Activity, Doing, Filters, Heartbeat};

use crate::{
    failure::stall::{self, Hang},
    observed::PodView,
    snapshot::Snapshot,
    text::{self, Reason},
};

const TRAINING: &str = "Training.";
const MAX_ACTIVITIES: usize = 3;

/// `None` where nothing has been heard that could replace what is stored.
pub(super) fn describe(job: &Snapshot) -> Option<String> {
    let trainers = || job.observed.pods().filter(|it| it.is_running() && it.replica.role.trains());
    let heard: Vec<_> =
        trainers().filter_map(|pod| Some((pod, &*job.heartbeat(pod)?.heartbeat))).collect();
    if heard.is_empty() {
        return unheard(job, trainers().any(|pod| job.observed.heartbeats(pod).is_none()));
    }
    let hang = Hang::of(job).filter(|it| it.is_notable(job)).map(|it| it.describe());
    let said = hang.or_else(|| starting(job, &heard)).or_else(|| pause(job, &heard));
    Some(said.unwrap_or_else(|| TRAINING.to_owned()))
}

fn unheard(job: &Snapshot, is_early: bool) -> Option<String> {
    let reason = |kind| job.status.condition(kind).and_then(Reason::of);
    let was_running = job.status.phase == Phase::Running
        && reason(ConditionKind::Running) == Some(Reason::Running);
    let lacks_agent = reason(ConditionKind::DeviceFilters) == Some(Reason::AgentAbsent);
    Some(match is_early {
        _ if !job.spec.agent || lacks_agent => TRAINING.to_owned(),
        // The operator has just started, and what its predecessor heard is the best there is.
        true if was_running && job.attempt().has_stepped() => return None,
        false if reason(ConditionKind::Stalled) == Some(Reason::Unreachable) => {
            "Running, with no heartbeat to say more.".to_owned()
        }
        _ if was_running && job.status.replica_restart_time.is_none() => return None,
        _ => "The programs have started.".to_owned(),
    })
}

fn starting(job: &Snapshot, heard: &[(&PodView, &Heartbeat)]) -> Option<String> {
    let has_stepped =
        job.attempt().has_stepped() || heard.iter().any(|(_, it)| it.progress.is_some());
    // As when torchrun starts its ranks again.
    let is_starting_again = |it: &Heartbeat| it.progress.is_some() && it.starting.is_some();
    if has_stepped && !heard.iter().all(|(_, it)| is_starting_again(it)) {
        return None;
    }
    let mut replicas = BTreeMap::<Doing, Vec<Replica>>::new();
    for &(pod, heartbeat) in heard {
        if let Some(doing) = before_training(job, heartbeat) {
            replicas.entry(doing).or_default().push(pod.replica);
        }
    }
    let clauses = replicas.into_iter().take(MAX_ACTIVITIES).filter_map(|(doing, replicas)| {
        let is = if replicas.len() > 1 { "are" } else { "is" };
        Some(format!("{} {is} {}", text::list(replicas)?, stall::activity(doing)))
    });
    let when = if has_stepped { "since a process failed" } else { "yet" };
    Some(format!("No step {when}: {}.", clauses.reduce(|all, next| format!("{all}; {next}"))?))
}

/// The hook speaks once a framework is loaded, so until then only the job's spec says that one is due.
fn before_training(job: &Snapshot, heartbeat: &Heartbeat) -> Option<Doing> {
    let awaits_framework = job.spec.chose_framework
        && job.spec.framework != Framework::Generic
        && heartbeat.awaits_framework
        && heartbeat.filters != Filters::HookNotLoaded;
    let is_held = heartbeat.phase == Activity::Starting && heartbeat.filters == Filters::Unknown;
    (heartbeat.starting.or(awaits_framework.then_some(Doing::Importing)))
        .or(is_held.then_some(Doing::Working))
}

/// Steps have stopped, and no rank waits for another.
fn pause(job: &Snapshot, heard: &[(&PodView, &Heartbeat)]) -> Option<String> {
    let seconds = heard.iter().filter_map(|(_, it)| it.seconds_since_step).min()?;
    let usual = heard.iter().filter_map(|(_, it)| Some(it.ledger?.step_seconds)).max();
    if seconds < stall::notable_seconds(job, usual.unwrap_or_default()) {
        return None;
    }
    let states = heard.iter().flat_map(|&(pod, it)| it.ranks.iter().map(move |state| (pod, state)));
    let place =
        states.min_by_key(|(_, it)| (it.doing == Doing::Left, it.doing)).map(|(pod, state)| {
            let predicate = stall::alone(state, state.ranks.len() > 1);
            format!(": {} {predicate}", stall::subject(&state.ranks, pod))
        });
    Some(format!("No step for {}{}.", text::duration(seconds), place.unwrap_or_default()))
}
