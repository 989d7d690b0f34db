//! What follows when a replica fails or is lost: nothing but its own restart, a new attempt, or
//! the end of the job. One cause is counted once, however many replicas it brings down.

mod backoff;
mod blame;
mod casualty;
mod replace;
mod rules;

use jiff::SignedDuration;
use muster_api::{FailureAction, Replica, Role, StopCause};
use muster_protocol::FailureCause;

use self::{backoff::Account, blame::Finding};
pub(crate) use self::{backoff::time_clean_runs, casualty::Casualty};
use crate::{attempt, pass::Pass, reason::Reason, report::Verdict, watchdog::Diagnosis};

/// Nodes report at their own pace, so the failure that is seen first may be an effect. A fault is
/// judged this long after it happened, by when its cause has been reported too.
const SETTLING: SignedDuration = SignedDuration::from_secs(3);
/// The same, where each error only says that a peer has gone. That peer may still be exiting.
const SETTLING_FOR_A_PEER: SignedDuration = SignedDuration::from_secs(15);
/// A wave of failures must not push its own first cause out of status.
const MOST_RECORDED: usize = 3;

pub(crate) fn judge(pass: &mut Pass, stall: Option<Diagnosis>) {
    judge_evaluators(pass);
    let mut wave = Casualty::all(pass);
    wave.retain(|it| it.replica.role != Role::Evaluator);
    // A replica that has ended may be what the stalled one was waiting for.
    if wave.is_empty() {
        wave.extend(stall.map(|stall| Casualty::stalled(pass, stall)));
    }
    let is_explained = wave.iter().any(|it| !it.is_fault() && !pass.job.restarts_alone(it.replica));
    if wave.is_empty() || !is_explained && is_settling(pass, &wave) {
        return;
    }
    let findings = blame::apportion(pass, wave);
    match findings.iter().find(|it| !pass.job.restarts_alone(it.casualty.replica)) {
        Some(vital) => restart_job(pass, &findings, vital),
        None => restart_alone(pass, &findings, Account::Job),
    }
}

/// They go on being restarted in their grace, when nobody else is.
pub(crate) fn judge_evaluators(pass: &mut Pass) {
    replace::admit_those_due(pass);
    let evaluators = pass.job.replicas_of(Role::Evaluator).filter_map(|it| Casualty::of(pass, it));
    let findings = blame::apportion(pass, evaluators.collect());
    restart_alone(pass, &findings, Account::Evaluators);
}

fn is_settling(pass: &mut Pass, wave: &[Casualty]) -> bool {
    let first_fault = wave.iter().filter(|it| it.is_fault()).filter_map(|it| it.cause.time).min();
    let more_to_hear = pass.seen.pods().any(|pod| pod.is_running() && pod.ending.is_none());
    let faults = || wave.iter().filter(|it| it.is_fault());
    let lacks_cause = faults().all(Casualty::lost_a_peer) && faults().count() == wave.len();
    let wait = if lacks_cause { SETTLING_FOR_A_PEER } else { SETTLING };
    // A time far ahead is a node's wrong clock.
    first_fault.is_some_and(|time| {
        more_to_hear && time < pass.now + SETTLING && !pass.has_come(time + wait)
    })
}

/// `vital` is the replica that the attempt can't do without.
fn restart_job(pass: &mut Pass, findings: &[Finding], vital: &Finding) {
    let Some(first) = findings.first() else { return };
    let causes = findings.iter().take(MOST_RECORDED).filter(|it| it.follows.is_none());
    let mut recorded: Vec<_> = [first].into_iter().chain(causes).collect();
    recorded.extend(pass.job.restarts_alone(first.casualty.replica).then_some(vital));
    recorded.dedup_by_key(|it| it.casualty.replica);
    recorded.iter().for_each(|it| it.casualty.record(pass));

    let is_counted = first.action == FailureAction::Restart;
    let cause = if is_counted { StopCause::Fault } else { StopCause::Disruption };
    match backoff::charge(pass, Account::Job, first.action, &first.casualty) {
        Ok(()) => attempt::end(pass, cause, first.describe()),
        Err(reason) => fail(pass, &first.casualty, reason),
    }
}

fn restart_alone(pass: &mut Pass, findings: &[Finding], account: Account) {
    let Some(first) = findings.first() else { return };
    findings.iter().take(MOST_RECORDED).for_each(|it| it.casualty.record(pass));
    match backoff::charge(pass, account, first.action, &first.casualty) {
        Ok(()) => {
            findings.iter().for_each(|it| replace::begin(pass, it.casualty.replica));
            pass.status
                .announce(Reason::Restarting, format!("{} It restarts alone.", first.describe()));
        }
        Err(reason) if account == Account::Evaluators => {
            findings.iter().for_each(|it| it.casualty.give_up(pass));
            pass.status
                .announce(reason, format!("{} The job goes on without it.", first.describe()));
        }
        Err(reason) => fail(pass, &first.casualty, reason),
    }
}

fn fail(pass: &mut Pass, casualty: &Casualty, reason: Reason) {
    let why = match reason {
        Reason::BackoffLimitExceeded => {
            format!(
                "failure.backoffLimit ({}) allows no more restarts.",
                pass.job.failure.backoff_limit
            )
        }
        _ if casualty.cause.is(FailureCause::BadLaunch) => "No restart would cure that.".to_owned(),
        _ => "A rule in failure.rules fails the job for that.".to_owned(),
    };
    casualty.give_up(pass);
    pass.status.give_verdict(Verdict::Failed, reason, format!("{} {why}", casualty.describe()));
}

/// While a faulty attempt's pods are removed, one may turn out to have been lost all along.
pub(crate) fn reconsider(pass: &mut Pass) {
    let stopping = pass.status.stopping.as_ref().filter(|it| it.cause == StopCause::Fault);
    let Some(judged) = stopping.map(|stopping| stopping.time) else { return };
    let at_the_time = pass.status.failures.iter().filter(|failure| failure.time == judged);
    let weighed: Vec<_> = at_the_time.filter_map(|it| Replica::parse(&it.replica)).collect();
    let mut peers =
        pass.job.replicas().filter(|it| it.role != Role::Evaluator && !weighed.contains(it));
    if let Some(lost) = peers.find_map(|it| Casualty::found_lost(pass, it)) {
        lost.record(pass);
        backoff::refund(pass);
        attempt::end(pass, StopCause::Disruption, lost.describe());
    }
}
