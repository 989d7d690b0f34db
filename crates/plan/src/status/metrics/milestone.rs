//! What has happened to a job between one stored status and the next.

use jiff::{SignedDuration, Timestamp};
use muster_api::{ConditionKind, Failure, Phase, Status};

use super::restart::{self, RestartCause, Scope};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Milestone {
    Entered(Phase),
    /// An attempt is running, this long after it began.
    Started(SignedDuration),
    Stalled,
    Restarted(Scope, RestartCause),
    /// The job holds nothing, this long after its verdict.
    Released(SignedDuration),
    /// A part of goodput has grown by so many GPU-seconds. Training shrinks when steps are lost.
    Spent(&'static str, i64),
}

/// `after` must have been planned from `before`.
pub fn milestones(before: &Status, after: &Status) -> Vec<Milestone> {
    let mut found = Vec::new();
    if before.phase != after.phase || before.observed_generation.is_none() {
        found.push(Milestone::Entered(after.phase));
    }
    if before.phase != Phase::Running && after.phase == Phase::Running {
        found.extend(
            time_to(ConditionKind::Running, after.attempt_time, after).map(Milestone::Started),
        );
    }
    // A stall that restarts the job is cleared by the reconcile that finds it, and leaves only a failure.
    let is_stall = |failure| RestartCause::of(failure) == RestartCause::Stall;
    if !before.holds(ConditionKind::Stalled)
        && (after.holds(ConditionKind::Stalled) || new_failures(before, after).any(is_stall))
    {
        found.push(Milestone::Stalled);
    }
    let of_job = restart::of_job(before, after).map(|cause| (Scope::Job, cause));
    let alone = restart::of_replicas(before, after).map(|cause| (Scope::Replica, cause));
    found.extend(alone.or(of_job).map(|(scope, cause)| Milestone::Restarted(scope, cause)));
    if !is_over(before) && is_over(after) && after.attempt > 0 {
        found.extend(
            time_to(ConditionKind::Released, after.completion_time, after).map(Milestone::Released),
        );
    }
    let spent = gpu_seconds(before).zip(gpu_seconds(after));
    let spent = spent.map(|((part, before), (_, after))| (part, after - before));
    found.extend(spent.filter(|&(_, it)| it != 0).map(|(part, it)| Milestone::Spent(part, it)));
    found
}

/// The job's GPU-seconds, shared out as its time is.
fn gpu_seconds(status: &Status) -> impl Iterator<Item = (&'static str, i64)> {
    let goodput = status.goodput.unwrap_or_default();
    let gpus = goodput.gpu_seconds as f64 / goodput.seconds().max(1) as f64;
    goodput
        .parts()
        .into_iter()
        .map(move |(part, seconds)| (part, (f64::from(seconds) * gpus) as i64))
}

pub(super) fn new_failures<'a>(
    before: &'a Status,
    after: &'a Status,
) -> impl Iterator<Item = &'a Failure> {
    after.failures.iter().filter(|failure| !before.failures.contains(failure))
}

fn is_over(status: &Status) -> bool {
    status.phase.is_final() && status.holds(ConditionKind::Released)
}

/// Never negative: the two times may be from two operators' clocks.
fn time_to(
    kind: ConditionKind,
    from: Option<Timestamp>,
    status: &Status,
) -> Option<SignedDuration> {
    let reached = status.condition(kind)?.last_transition_time;
    Some(reached.duration_since(from?).max(SignedDuration::ZERO))
}
