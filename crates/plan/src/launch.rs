//! Gives every replica that still has work to do a pod.

use muster_api::{Cleanup, ConditionKind, Phase, Role, Truth};

use crate::{
    Plan, PodView, Subject, children::Blueprint, cleanup, gang, orders, pass::Pass, progress,
    queue, reason::Reason, startup, waits,
};

pub(crate) fn fill_gaps(pass: &mut Pass) {
    // The ps come first because everyone else waits for them.
    create_missing(pass, &[Role::Ps, Role::Chief, Role::Master, Role::Worker, Role::Evaluator]);
    let mut at_work = Vec::new();
    for pod in pass.seen.pods() {
        // A creation that timed out can still land after its attempt is over.
        if pass.is_replacing(pod.replica) || pod.attempt < pass.status.attempt {
            cleanup::delete(pass, pod);
        } else if !pass.is_done(pod.replica) {
            at_work.push(pod);
        } else if pass.job.cleanup != Cleanup::None && !cleanup::is_in_sidecar_grace(pass, pod) {
            // A sidecar would otherwise hold the pod's GPUs until the job ends.
            cleanup::stop(pass, pod);
        }
    }
    orders::give(pass, at_work);
    report(pass);
}

pub(crate) fn create_missing(pass: &mut Pass, roles: &[Role]) {
    let blueprint = Blueprint::new(pass);
    let support = blueprint.support(|name| !pass.seen.support.contains(name));
    let mut support = support.peekable();
    if support.peek().is_some() {
        let room = allowance(pass, Subject::Support);
        pass.plan.support.extend(support.by_ref().take(room));
        if support.peek().is_some() {
            return;
        }
    }
    for &role in roles {
        let missing: Vec<_> = pass.job.replicas_of(role).filter(|&it| pass.lacks_pod(it)).collect();
        if missing.is_empty() {
            continue;
        }
        let Some(placements) = queue::placements(pass).filter(|_| gang::is_ready(pass)) else {
            return;
        };
        let room =
            allowance(pass, Subject::Pods(role)).min(Plan::MOST_WRITES - pass.plan.pods.len());
        for replica in missing.into_iter().take(room) {
            let Some(mut pod) = blueprint.pod(replica) else { continue };
            placements.apply(role, &mut pod);
            gang::enrol(pass, role, &mut pod);
            pass.plan.pods.push((replica, pod));
        }
    }
}

/// After a refusal, one creation at a time finds out whether it still stands.
fn allowance(pass: &mut Pass, subject: Subject) -> usize {
    match pass.refusal(subject) {
        None => Plan::MOST_WRITES,
        Some(refusal) => usize::from(pass.has_come(refusal.retry_time())),
    }
}

fn report(pass: &mut Pass) {
    let running =
        pass.status.phase == Phase::Running || progress::has_stepped(pass) || has_quorum(pass);
    let wait = waits::first(pass);
    if running {
        startup::note_started(pass);
        let stall =
            pass.status.condition(ConditionKind::Stalled).filter(|it| it.status == Truth::True);
        let message = stall.map(|it| it.message.clone()).or(wait.map(|(_, message)| message));
        let message = message.or_else(|| waits::exiting(pass));
        let message = message.unwrap_or_else(|| "Training.".to_owned());
        pass.status.enter(Phase::Running, Reason::Running, message);
    } else {
        let (reason, message) = wait.unwrap_or((Reason::Starting, "Starting.".to_owned()));
        pass.status.enter(Phase::Starting, reason, message);
    }
}

/// Readiness is not asked for: a probe may pass only once the replicas have met.
fn has_quorum(pass: &Pass) -> bool {
    let is_up = |&it: &_| pass.has_succeeded(it) || pass.pod(it).is_some_and(PodView::is_running);
    let up = |role| pass.job.replicas_of(role).filter(is_up).count();
    let mut roles = pass.job.roles.iter();
    roles.all(|(&role, spec)| up(role) >= spec.min_replicas as usize)
        && pass.job.replicas().any(|it| is_up(&it))
        && (is_up(&pass.job.chief) || !pass.job.framework.is_collective())
}
