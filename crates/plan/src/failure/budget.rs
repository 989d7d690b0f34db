//! The restart budget: counts restarts, and spaces them out.

use jiff::{SignedDuration, Timestamp};
use muster_api::{Backoff, FailureAction, FailureKind, Role, Status, Stopwatch};

use super::{root_cause::Finding, stall::no_progress};
use crate::snapshot::Snapshot;

/// This much running without a fault clears a run of them.
const CLEAN_RUN: SignedDuration = SignedDuration::from_hours(1);
/// A pod that lasted this long was not failing in a loop, so its restart is prompt.
const LONG_LIFE: SignedDuration = SignedDuration::from_mins(10);
/// The delay doubles from 1 s this many times, to 128 s.
const MAX_DOUBLINGS: u32 = 7;

/// One fault can bring many replicas down, and their nodes take this long to report them all.
const SAME_FAULT: SignedDuration = SignedDuration::from_secs(30);

/// Whose count a restart goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Budget {
    Job,
    Evaluators,
}

impl Budget {
    pub fn of(role: Role) -> Self {
        if role == Role::Evaluator { Self::Evaluators } else { Self::Job }
    }

    pub fn backoff(self, status: &Status) -> Backoff {
        match self {
            Self::Job => status.backoff,
            Self::Evaluators => status.evaluator_backoff,
        }
    }
}

/// A restart that the budget allows, with the back-off that follows it.
pub(crate) struct Restart {
    budget: Budget,
    backoff: Backoff,
    pub is_counted: bool,
}

/// Why there may be no restart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Denial {
    ByRule,
    LimitReached,
}

pub(crate) fn allow(
    job: &Snapshot,
    Finding { failure, action, .. }: &Finding,
) -> Result<Restart, Denial> {
    let (budget, now) = (Budget::of(failure.replica.role), job.now);
    let mut backoff = budget.backoff(job.status);
    if backoff.clean_run.read(now) >= CLEAN_RUN {
        backoff.faults = 0;
    }
    match action {
        FailureAction::Fail => return Err(Denial::ByRule),
        FailureAction::Restart if backoff.faults >= job.spec.failure.backoff_limit => {
            return Err(Denial::LimitReached);
        }
        FailureAction::Restart => {
            (backoff.faults, backoff.clean_run) = (backoff.faults + 1, Stopwatch::default());
        }
        FailureAction::RestartUncounted => {}
    }
    let born = failure.admitted.or(backoff.retry_time);
    // The job's progress says nothing of a replica that it can do without.
    let is_vital = budget == Budget::Job && !job.spec.restarts_alone(failure.replica);
    if born.is_some_and(|born| now.duration_since(born) >= LONG_LIFE)
        || is_vital && no_progress::is_further_on(job)
    {
        backoff.streak = 0;
    }
    // A restart that is already waiting is not put off by the next one.
    if backoff.retry_time.is_none_or(|time| time <= now) {
        let delay = SignedDuration::from_secs(1 << backoff.streak.min(MAX_DOUBLINGS));
        (backoff.retry_time, backoff.streak) =
            (Some(now + delay), backoff.streak.saturating_add(1));
    }
    let is_counted = *action == FailureAction::Restart && budget == Budget::Job;
    Ok(Restart { budget, backoff, is_counted })
}

/// Whether replicas that restart alone fell to the fault that was just counted. A replica that has
/// been restarted for that fault, and fails again, has a fault of its own.
pub(crate) fn is_counted_already(job: &Snapshot, findings: &[Finding]) -> bool {
    let Some(counted) = job.status.replica_fault_time else { return false };
    let is_late_report = |Finding { failure, action, .. }: &Finding| {
        // By its own time, since the operator may have been down.
        failure.cause.end().map_or(job.now, |it| it.min(job.now)) < counted + SAME_FAULT
            && *action != FailureAction::Fail
            && Budget::of(failure.replica.role) == Budget::Job
            && job.spec.restarts_alone(failure.replica)
            && job.attempt().last_restart(failure.replica) != Some(FailureKind::Fault)
    };
    findings.first().is_some_and(|it| it.action == FailureAction::Restart)
        && findings.iter().all(is_late_report)
}

impl Restart {
    /// One that is neither counted nor put off.
    pub fn free(job: &Snapshot) -> Self {
        Self { budget: Budget::Job, backoff: job.status.backoff, is_counted: false }
    }

    /// The first of a run then has no delay.
    pub fn prompt_if_first(mut self, now: Timestamp) -> Self {
        if self.backoff.streak <= 1 {
            self.backoff.retry_time = Some(now);
        }
        self
    }

    pub fn count(&self, status: &mut Status) {
        match self.budget {
            Budget::Job => status.backoff = self.backoff,
            Budget::Evaluators => status.evaluator_backoff = self.backoff,
        }
        let restarts = &mut status.restarts;
        let own = if self.is_counted { &mut restarts.counted } else { &mut restarts.uncounted };
        *own = own.saturating_add(1);
        restarts.total = restarts.total.saturating_add(1);
    }
}

/// Turns the job's last counted restart into an uncounted one.
pub(crate) fn uncount(status: &mut Status) {
    status.backoff.faults = status.backoff.faults.saturating_sub(1);
    status.restarts.counted = status.restarts.counted.saturating_sub(1);
    status.restarts.uncounted = status.restarts.uncounted.saturating_add(1);
}
