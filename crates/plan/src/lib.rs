//! Every decision about a job, as a pure function. No async, no clock, no I/O.
//!
//! Status is the only memory. A [`Plan`]'s writes are made only once its status is stored, so a
//! crash at any point leaves something that the next reconcile can carry on from.
//!
//! Each module imports only from those below it:
//!
//! ```text
//! status      conditions, messages, Events, progress and metrics
//! actions     what is written: creations, orders, clean-up, finalizers
//! lifecycle   the transitions, the check for each, and the function that applies one
//! failure     who caused a failure, and what it costs; lost and bad nodes, and stalls
//! scheduling  Kueue and gangs
//! resources   builds pods, Services and the rest
//! snapshot    a job at one moment, and its attempt
//! frameworks  who needs whom, and each framework's variables
//! observed    pods, heartbeats and refusals; `termination` tells each kind of failure apart
//! quantities, text
//! ```

#![forbid(unsafe_code)]

mod actions;
mod failure;
mod frameworks;
mod lifecycle;
mod observed;
mod quantities;
mod resources;
mod scheduling;
mod snapshot;
mod status;
mod text;

use jiff::Timestamp;
use muster_api::{Invalid, Status, Stored};

pub use crate::{
    actions::{Change, Event, FinishedJob, NewPod, Plan, PodWrite, render},
    observed::{
        AgentImage, Cause, FailureReason, HeartbeatReply, HeartbeatTarget, MarkedNodes, Observed,
        OperatorSettings, PodView, Program, Refusal, RefusalKind, RelatedKind, Request, Subject,
        Termination, TrimmedPod, Verb, Workload,
    },
    resources::DiscoveryObject,
    scheduling::kueue::concerns_kueue,
    status::metrics,
    text::Reason,
};
use crate::{
    lifecycle::{
        Check, attempt, avoidance, completion, deadline, edits, eviction, recovery, refusal,
        restored, startup_timeout, trial, unusable,
    },
    snapshot::{Input, Snapshot},
    status::NextStatus,
};

/// Every way in which a job can move. The first that applies wins, so a success that has come by
/// the time that the deadline is noticed stands. [`plan`] keeps some jobs from getting here:
/// one that awaits its code, or its status from a backup, and one whose spec can't be used.
fn next(job: &Snapshot) -> Check {
    if job.status.phase.is_final() {
        return Check::Nothing;
    }
    if completion::has_begun(job) {
        return completion::check(job);
    }
    deadline::check(job)
        .or_else(|| edits::check(job))
        .or_else(|| eviction::check(job))
        .or_else(|| refusal::check(job))
        .or_else(|| trial::check(job))
        .or_else(|| recovery::check(job))
        .or_else(|| avoidance::check(job))
        .or_else(|| startup_timeout::check(job))
        .or_else(|| attempt::check(job))
}

/// Makes one transition at most. If the plan writes anything, the caller asks for another.
fn reconcile(stored: &Snapshot) -> Plan {
    let mut status = NextStatus::new(stored.status, stored.generation, stored.now);

    // Observe.
    status::record(stored, &mut status);
    let recorded = status.clone();

    // Decide.
    let check = next(&stored.with(&recorded));
    if let Some(transition) = check.transition() {
        lifecycle::apply(transition, &mut status, stored.now);
    }
    let decided = status.clone();
    let job = stored.with(&decided);

    // Act.
    let mut plan = actions::plan(&job);
    plan.wake_by(check.wake().into_iter().chain(job.observed.timers()), job.now);
    plan.can_wait = check.transition().is_none() && plan.only_keeps_records(&job);

    // Say what the job is doing.
    status::describe(&job, check.transition(), &plan, &mut status);
    status.store_when_due(job.observed.status_stored, plan)
}

/// Decides what to do next. `stored` is `None` for a job that is gone but has left pods.
pub fn plan(stored: Option<&Stored>, observed: &Observed, now: Timestamp) -> Plan {
    let Some(stored) = stored.filter(|stored| !stored.being_deleted) else {
        return actions::after_deletion(observed, now);
    };
    // A later release wrote a status that can't be read, so the job is left as it is.
    let Some(status) = &stored.status else { return Plan::default() };
    if let Some(deadline) = stored.upload_deadline.filter(|_| stored.is_untouched()) {
        return actions::await_upload(deadline, now);
    }
    if let Some(label) = restored::awaits_status(stored) {
        return reconcile_restored(label, stored, status, now);
    }
    let mut plan = match Input::of(stored) {
        Ok(input) => reconcile(&input.snapshot(status, observed, now)),
        Err(cause) => reconcile_invalid(&cause, status, stored.generation, observed, now),
    };
    actions::expire(stored, observed, now, &mut plan);
    plan
}

fn reconcile_invalid(
    cause: &Invalid,
    stored: &Status,
    generation: i64,
    observed: &Observed,
    now: Timestamp,
) -> Plan {
    let plan = actions::give_quota_back(observed);
    if stored.phase.is_final() {
        return plan;
    }
    let mut status = NextStatus::new(stored, generation, now);
    let transition = unusable::check(cause, stored, observed);
    if let Some(transition) = &transition {
        lifecycle::apply(transition, &mut status, now);
    }
    status::describe_invalid(cause, transition.as_ref(), &mut status);
    status.store(plan)
}

fn reconcile_restored(label: &str, stored: &Stored, status: &Status, now: Timestamp) -> Plan {
    let (check, mut plan) = (restored::check(stored, now), Plan::default());
    plan.wake_by(check.wake(), now);
    let Some(transition) = check.transition() else { return plan };
    let mut status = NextStatus::new(status, stored.generation, now);
    lifecycle::apply(transition, &mut status, now);
    status::describe_restored(label, &mut status);
    status.store(plan)
}
