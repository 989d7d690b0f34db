//! What follows when a replica fails, stalls or is lost: its own restart, a new attempt, or the end
//! of the job. One cause is counted once, however many replicas it brings down.

use muster_api::{Replica, Role, StopCause, WatchdogAction};

use super::{Check, NextPods, Transition, Verdict, in_place};
use crate::{
    failure::{
        ReplicaFailure,
        budget::{self, Budget, Denial},
        missing_rank,
        root_cause::{self, Finding},
        stall::{self, Diagnosis, Stall},
    },
    observed::FailureReason,
    snapshot::Snapshot,
    text::Reason,
};

const MAX_CAUSES: usize = 3;

pub(crate) fn check(job: &Snapshot) -> Check {
    if !job.attempt().is_under_way() {
        return late_loss(job).into();
    }
    stall_verdict(job)
        .or_else(|| replacements(job))
        .or_else(|| evaluators(job))
        .or_else(|| trainers(job))
}

/// They go on being restarted in their grace, when nobody else is.
pub(super) fn evaluators(job: &Snapshot) -> Check {
    let failures =
        job.spec.replicas_of(Role::Evaluator).filter_map(|it| ReplicaFailure::of(job, it));
    recover(job, failures.collect(), None).into()
}

fn trainers(job: &Snapshot) -> Check {
    let trainers = job.spec.replicas().filter(|it| it.role != Role::Evaluator);
    let mut failures: Vec<_> = trainers.filter_map(|it| ReplicaFailure::of(job, it)).collect();
    if let Some(time) = root_cause::settles_at(job, &failures) {
        return Check::At(time);
    }
    // A replica that has ended may be what a stalled one was waiting for.
    if failures.is_empty()
        && job.spec.watchdog.action != WatchdogAction::Report
        && let Some(stall) = Diagnosis::of(job)
    {
        return recover(job, vec![ReplicaFailure::stalled(job, &stall)], Some(stall.into())).into();
    }
    missing_rank::blame(job, &mut failures);
    recover(job, failures, None).into()
}

fn stall_verdict(job: &Snapshot) -> Check {
    // A lost node is the cluster's doing, so the job restarts for it whatever the action.
    let is_nodes =
        || Diagnosis::of(job).is_some_and(|it| !ReplicaFailure::stalled(job, &it).is_fault());
    if job.spec.watchdog.action != WatchdogAction::Fail || is_nodes() {
        return Check::Nothing;
    }
    let fail = |stall: Stall| {
        let verdict = Verdict::new(Reason::Stalled, stall.message.clone());
        Transition::Fail(Verdict { stall: Some(stall), ..verdict })
    };
    stall::find(job).map(fail).into()
}

/// The replicas that are restarting alone, whose pods have gone and whose back-off has passed.
pub(super) fn replacements(job: &Snapshot) -> Check {
    let retry_time = |it: &Replica| Budget::of(it.role).backoff(job.status).retry_time;
    let is_gone = |&it: &Replica| job.attempt().is_replacing(it) && job.observed.pod(it).is_none();
    let (due, waiting): (Vec<_>, Vec<_>) = (job.spec.replicas().filter(is_gone))
        .partition(|it| retry_time(it).is_none_or(|time| job.is_past(time)));
    if !due.is_empty() {
        return Transition::Replace(due).into();
    }
    waiting.iter().filter_map(retry_time).min().map_or(Check::Nothing, Check::At)
}

fn recover(
    job: &Snapshot,
    failures: Vec<ReplicaFailure>,
    stall: Option<Stall>,
) -> Option<Transition> {
    if failures.is_empty() {
        return None;
    }
    let findings = root_cause::analyze(job, failures);
    let first = findings.first()?;
    let vital = findings.iter().find(|it| !job.spec.restarts_alone(it.failure.replica));
    let failures = match vital {
        Some(vital) => causes(job, &findings, vital),
        None => findings.iter().map(|it| it.failure.clone()).collect(),
    };
    let message = first.describe();
    if stall.is_none() && budget::is_counted_already(job, &findings) {
        return Some(Transition::RestartReplicas { failures, restart: None, message, stall });
    }
    Some(match budget::allow(job, first) {
        Ok(restart) if vital.is_some() => {
            let pods = in_place::next_pods(job, &failures);
            let restart =
                if pods == NextPods::Reused { restart.prompt_if_first(job.now) } else { restart };
            Transition::Restart { failures, restart, pods, message, stall }
        }
        Ok(restart) => {
            Transition::RestartReplicas { failures, restart: Some(restart), message, stall }
        }
        Err(denial) if first.failure.replica.role == Role::Evaluator => {
            let event = (reason(denial), format!("{message} The job goes on without it."));
            Transition::GiveUp { failures, event: Some(event) }
        }
        Err(denial) => {
            let message = format!("{} {}", first.failure.describe(), explain(job, first, denial));
            Transition::Fail(Verdict { reason: reason(denial), message, failures, stall })
        }
    })
}

/// The failures worth keeping. `vital` is the replica that the attempt can't do without.
fn causes(job: &Snapshot, findings: &[Finding], vital: &Finding) -> Vec<ReplicaFailure> {
    let is_cause = |&(place, it): &(usize, &Finding)| place == 0 || it.follows.is_none();
    // What is known of a node must not be lost among many failures.
    let is_kept = |&(place, it): &(usize, &Finding)| place < MAX_CAUSES || it.failure.blames_node();
    let causes = findings.iter().enumerate().filter(is_kept).filter(is_cause);
    let mut causes: Vec<_> = causes.map(|(_, it)| it.failure.clone()).collect();
    if causes.iter().all(|it| job.spec.restarts_alone(it.replica)) {
        causes.push(vital.failure.clone());
    }
    causes
}

fn reason(denial: Denial) -> Reason {
    match denial {
        Denial::ByRule => Reason::ReplicaFailed,
        Denial::LimitReached => Reason::BackoffLimitExceeded,
    }
}

fn explain(job: &Snapshot, finding: &Finding, denial: Denial) -> String {
    match denial {
        Denial::LimitReached => {
            let limit = job.spec.failure.backoff_limit;
            format!("failure.backoffLimit ({limit}) allows no more restarts.")
        }
        Denial::ByRule if finding.failure.cause.reason == FailureReason::BadLaunch => {
            "No restart would cure that.".to_owned()
        }
        Denial::ByRule => "A rule in failure.rules fails the job for that.".to_owned(),
    }
}

/// While a faulty attempt's pods are removed, one may turn out to have been lost all along.
fn late_loss(job: &Snapshot) -> Option<Transition> {
    let stopping = job.status.stopping.as_ref().filter(|it| it.cause == StopCause::Fault)?;
    let judged: Vec<_> = stopping.replicas.iter().filter_map(|it| Replica::parse(it)).collect();
    let mut peers =
        job.spec.replicas().filter(|it| it.role != Role::Evaluator && !judged.contains(it));
    peers.find_map(|it| ReplicaFailure::found_lost(job, it)).map(Transition::Uncount)
}
