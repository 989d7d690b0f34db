//! What each transition changes. Nothing else sets the phase.

use jiff::Timestamp;
use muster_api::{
    EarlierAttempt, FailureKind, Phase, Replica, Role, RoleStatus, Startup, Status, StopCause,
    Stopping,
};

use super::{NewAttempt, NextPods, Transition};
use crate::{
    failure::{
        ReplicaFailure, bad_nodes,
        budget::{self, Restart},
        stall::no_progress,
    },
    snapshot::Attempt,
    text::Reason,
};

const MAX_FAILURES: usize = 10;
/// Concurrent failures must not push their own root cause out of status.
const MAX_FAILURES_AT_ONCE: usize = 4;

pub(crate) fn apply(transition: &Transition, status: &mut Status, now: Timestamp) {
    status.phase = match transition {
        Transition::Begin(attempt) => {
            begin(attempt, status, now);
            Phase::Starting
        }
        Transition::Run => {
            status.startup = Startup::default();
            Phase::Running
        }
        Transition::RestartReplicas { failures, restart, .. } => {
            record(failures, status, now);
            let is_counted = restart.as_ref().is_some_and(|it| it.is_counted);
            bad_nodes::record(failures, is_counted, status, now);
            restart.iter().for_each(|restart| count_alone(restart, status, now));
            failures.iter().for_each(|failure| mark_for_replacement(failure, status));
            if failures.iter().any(|it| it.replica.role != Role::Evaluator) {
                status.replica_restart_time = Some(now);
            }
            status.phase
        }
        Transition::Replace(replicas) => {
            replicas.iter().for_each(|&it| role(status, it).replacing_indexes.remove(it.index));
            status.phase
        }
        Transition::Relax(replicas) => {
            status.avoided_nodes.iter_mut().for_each(|node| node.relaxed = true);
            replicas.iter().for_each(|&replica| unlaunch(replica, status));
            status.phase
        }
        Transition::GiveUp { failures, .. } => {
            record(failures, status, now);
            failures.iter().for_each(|failure| give_up(failure, status));
            status.phase
        }
        Transition::Restart { failures, restart, pods, message, .. } => {
            record(failures, status, now);
            bad_nodes::record(failures, restart.is_counted, status, now);
            status.needs_new_pods |= *pods == NextPods::NewFromNowOn;
            restart.count(status);
            let cause = if restart.is_counted { StopCause::Fault } else { StopCause::Disruption };
            let phase = stop(cause, message, failures, status, now);
            status.stopping.iter_mut().for_each(|it| it.in_place = *pods == NextPods::Reused);
            phase
        }
        Transition::Uncount(loss) => {
            record(std::slice::from_ref(loss), status, now);
            bad_nodes::record(std::slice::from_ref(loss), false, status, now);
            budget::uncount(status);
            stop(StopCause::Disruption, &loss.describe(), &[], status, now)
        }
        Transition::Stop(cause, message) => stop(*cause, message, &[], status, now),
        Transition::BackOff(time) => {
            status.backoff.retry_time = Some(*time);
            status.phase
        }
        Transition::Wait(phase) => *phase,
        Transition::Finish => {
            status.finishing_time = Some(now);
            Phase::Finishing
        }
        Transition::Succeed(_) => {
            status.finishing_time.get_or_insert(now);
            Phase::Succeeded
        }
        Transition::Fail(verdict) => {
            record(&verdict.failures, status, now);
            verdict.failures.iter().take(1).for_each(|failure| give_up(failure, status));
            if verdict.reason == Reason::Refused {
                stop(StopCause::Refusal, &verdict.message, &[], status, now);
            }
            Phase::Failed
        }
    };
    if status.phase.is_final() {
        status.completion_time = Some(now);
    }
    if status.phase.is_final() || status.phase == Phase::Queued {
        status.active_time.run_while(false, now);
    }
}

/// The phase of a job whose attempt has ended for this cause, unless it waits for something else.
pub(super) fn phase_after(cause: StopCause) -> Phase {
    match cause {
        StopCause::Fault | StopCause::Disruption => Phase::Restarting,
        StopCause::Suspension => Phase::Suspended,
        StopCause::Eviction => Phase::Queued,
        StopCause::StartupTimeout | StopCause::Edit | StopCause::Refusal => Phase::Starting,
    }
}

fn begin(attempt: &NewAttempt, status: &mut Status, now: Timestamp) {
    let (ended, earlier) = (status.stopped_attempt(), &mut status.earlier_attempts);
    earlier.extend(ended);
    earlier.drain(..earlier.len().saturating_sub(EarlierAttempt::MAX));
    status.progress = no_progress::close(Attempt(status));
    status.isolated_by_default |= status.attempt == 0;
    status.attempt = status.attempt.saturating_add(1);
    status.attempt_time = Some(now);
    status.start_time.get_or_insert(now);
    status.active_time.run_while(true, now);
    (status.stopping, status.replica_restart_time, status.replica_fault_time) = (None, None, None);
    let mut before = std::mem::take(&mut status.roles);
    let role = |(&role, &replicas)| {
        let restarted_indexes = before.remove(&role).unwrap_or_default().restarted_indexes;
        (role, RoleStatus { replicas, restarted_indexes, ..RoleStatus::default() })
    };
    status.roles = attempt.replicas.iter().map(role).collect();
    status.selector.clone_from(&attempt.selector);
    status.template_digest = Some(attempt.template_digest.clone());
    status.agent_image.clone_from(&attempt.agent_image);
    status.admission.clone_from(&attempt.admission);
    status.pod_group.clone_from(&attempt.pod_group);
    status.reused_pods = attempt.reused_pods;
    status.restarts.in_place = status.restarts.in_place.saturating_add(attempt.reused_pods.min(1));
}

fn stop(
    cause: StopCause,
    message: &str,
    failures: &[ReplicaFailure],
    status: &mut Status,
    time: Timestamp,
) -> Phase {
    let replicas = failures.iter().map(|it| it.replica.to_string()).collect();
    let in_place = status.stopping.as_ref().is_some_and(|it| it.in_place);
    let message = message.to_owned();
    status.stopping = Some(Stopping { cause, message, time, replicas, in_place });
    status.startup.blocked = Default::default();
    if cause == StopCause::StartupTimeout {
        status.startup.timeouts = status.startup.timeouts.saturating_add(1);
        status.backoff.retry_time = None;
    }
    phase_after(cause)
}

fn count_alone(restart: &Restart, status: &mut Status, now: Timestamp) {
    restart.count(status);
    status.restarts.alone = status.restarts.alone.saturating_add(1);
    if restart.is_counted {
        status.replica_fault_time = Some(now);
        status.roles.values_mut().for_each(|role| role.faulted_indexes = Default::default());
    }
}

/// The mark stays until the pod is gone, and the next pod is made only after that is stored. So no
/// failure is judged twice.
fn mark_for_replacement(failure: &ReplicaFailure, status: &mut Status) {
    unlaunch(failure.replica, status);
    let (role, index) = (role(status, failure.replica), failure.replica.index);
    role.note_restart(index);
    if failure.is_rejection {
        role.rejected_indexes.insert(index);
    }
    let (own, other) = match failure.kind {
        FailureKind::Disruption if !failure.had_started => return,
        FailureKind::Fault => (&mut role.faulted_indexes, &mut role.disrupted_indexes),
        FailureKind::Disruption => (&mut role.disrupted_indexes, &mut role.faulted_indexes),
    };
    own.insert(index);
    other.remove(index);
}

fn unlaunch(replica: Replica, status: &mut Status) {
    let role = role(status, replica);
    role.launched_indexes.remove(replica.index);
    role.replacing_indexes.insert(replica.index);
}

fn give_up(failure: &ReplicaFailure, status: &mut Status) {
    role(status, failure.replica).failed_indexes.insert(failure.replica.index);
}

fn record(failures: &[ReplicaFailure], status: &mut Status, now: Timestamp) {
    let (attempt, all) = (status.attempt, &mut status.failures);
    all.extend(failures.iter().take(MAX_FAILURES_AT_ONCE).map(|it| it.record(attempt, now)));
    all.drain(..all.len().saturating_sub(MAX_FAILURES));
}

fn role(status: &mut Status, replica: Replica) -> &mut RoleStatus {
    status.roles.entry(replica.role).or_default()
}
