//! The first rank to die is often a victim: its framework gave up waiting for another.

use muster_protocol::{Doing, RankState};

use super::{
    ReplicaFailure,
    stall::{self, Diagnosis, Hang},
};
use crate::{observed::FailureReason, snapshot::Snapshot, text};

/// What gloo, NCCL, PyTorch's store, JAX and TensorFlow say, in lower case.
const TIMEOUTS: [&str; 4] = ["timed out", "timeout", "deadline_exceeded", "deadlineexceeded"];
/// NCCL's watchdog and JAX's runtime abort the process.
const ABORTED: u8 = 134;

/// Puts the rank that the others were waiting for among the failures, or names it in them.
pub(crate) fn blame(job: &Snapshot, failures: &mut Vec<ReplicaFailure>) {
    let is_effect = |it: &ReplicaFailure| {
        it.is_fault()
            && it.cause.reason == FailureReason::Error
            && !it.is_hardware()
            && (it.lost_a_peer() || has_timed_out(it) || has_aborted(it))
    };
    if failures.is_empty() || !failures.iter().all(is_effect) {
        return;
    }
    if let Some(missing) = awaited(job, failures) {
        failures.retain(|it| it.replica != missing.replica);
        failures.insert(0, missing);
    } else if let Some(leaver) = leaver(job) {
        let note = format!("{leaver} had finished while its peers still needed it.");
        let victims = failures.iter_mut().filter(|it| it.lost_a_peer());
        victims.for_each(|it| it.note = Some(text::capitalized(&note)));
    }
}

fn has_timed_out(failure: &ReplicaFailure) -> bool {
    let process = failure.cause.process.as_ref();
    let said = process.and_then(|it| it.exception.as_ref()).map(|it| it.to_lowercase());
    said.is_some_and(|said| TIMEOUTS.iter().any(|it| said.contains(it)))
}

fn has_aborted(failure: &ReplicaFailure) -> bool {
    let own = failure.cause.process.as_ref().and_then(|it| it.exit_code);
    own.map(i32::from).or(failure.cause.exit_code) == Some(ABORTED.into())
}

/// Heartbeats keep the ranks as they stood before any failed.
fn awaited(job: &Snapshot, failures: &[ReplicaFailure]) -> Option<ReplicaFailure> {
    let hang = Hang::of(job).filter(Hang::is_whole)?;
    let was_waiting = |failure: &ReplicaFailure| {
        let rank = failure.cause.process.as_ref().and_then(|it| it.rank);
        let mut waiting = hang.waiting.iter().filter(|it| it.pod.replica == failure.replica);
        waiting.any(|it| rank.is_none_or(|rank| it.ranks.contains(&rank)))
    };
    let missing = hang.awaited.first().filter(|it| !it.pod.has_succeeded())?;
    // An abort has many causes, and passes for a timeout only after a long wait.
    let gave_up = |it| has_timed_out(it) || has_aborted(it) && hang.is_notable(job);
    failures.iter().any(|it| gave_up(it) && was_waiting(it)).then(|| {
        let message = format!("{} The framework's own timeout ended the wait.", hang.describe());
        ReplicaFailure::stalled(job, &Diagnosis { message, ..Diagnosis::of_hang(&hang, missing) })
    })
}

fn leaver(job: &Snapshot) -> Option<String> {
    let trainers =
        job.spec.replicas().filter(|it| it.role.trains() && job.spec.framework.is_collective());
    trainers.filter_map(|replica| job.last_pod(replica)).find_map(|pod| {
        let heartbeat = job.observed.heartbeats(pod).and_then(|it| it.last.as_ref());
        let mut states = heartbeat.iter().flat_map(|it| &it.heartbeat.ranks);
        let has_left = |it: &&RankState| it.doing == Doing::Left || pod.has_succeeded();
        let ranks = match pod.report.as_ref().and_then(|it| it.left_early) {
            Some(rank) => Some(vec![rank]),
            None => states.find(has_left).map(|it| it.ranks.clone()),
        };
        Some(stall::subject(&ranks.or(pod.has_succeeded().then(Vec::new))?, pod))
    })
}
