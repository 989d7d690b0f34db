//! From the chief's success to the verdict: each role gets its grace, and no more.

use jiff::{SignedDuration, Timestamp};
use muster_api::{Completion, Phase, Replica, Role};

use crate::{
    PodView, cleanup, launch, limits, orders,
    pass::Pass,
    queue,
    reason::Reason,
    recovery::{self, Casualty},
    report::Verdict,
    text,
};

/// A replica that was at work after the chief has this long to show more work. A file that is only
/// ever appended to shows it about every 35 s, when its page has been written back.
const AFTER_WORK: SignedDuration = SignedDuration::from_secs(40);
/// An agent looks at its program this often, so work that it dates earlier may precede the chief's end.
const AGENTS_LOOK: SignedDuration = SignedDuration::from_secs(7);
/// By when a new operator has asked every agent.
const FIRST_HEARTBEATS: SignedDuration = SignedDuration::from_secs(10);

/// Everyone who decides has succeeded, so all that is open is when the job ends.
pub(crate) fn advance(pass: &mut Pass) {
    let now = pass.now;
    pass.status.finishing_time.get_or_insert(now);
    if has_evaluator_in_grace(pass) {
        recovery::judge_evaluators(pass);
    }
    let mut awaited = Vec::new();
    for replica in pass.job.replicas() {
        if !is_in_grace(pass, replica) {
            continue;
        }
        if let Some(casualty) = Casualty::of(pass, replica) {
            casualty.record(pass);
            casualty.give_up(pass);
        } else if pass.pod(replica).is_some() || replica.role == Role::Evaluator {
            awaited.push(replica);
        }
    }
    let done = match pass.job.completion {
        Completion::Chief => format!("{} succeeded.", pass.job.chief),
        Completion::All => "Every replica that trains succeeded.".to_owned(),
    };
    match text::list(awaited) {
        Some(awaited) => {
            let message = match is_extended(pass) {
                true => format!("{done} Waiting for {awaited}, since work is still going on."),
                false => format!("{done} Waiting up to finishGraceSeconds for {awaited}."),
            };
            pass.status.enter(Phase::Finishing, Reason::Finishing, message);
        }
        None => {
            let message =
                format!("{done}{}{}", leftovers(pass).unwrap_or_default(), shortfall(pass));
            pass.status.give_verdict(Verdict::Succeeded, Reason::Completed, message);
        }
    }
}

/// Clears away every replica that is not in its grace.
pub(crate) fn wind_down(pass: &mut Pass) {
    let (in_grace, rest): (Vec<_>, Vec<_>) =
        pass.seen.pods().partition(|pod| is_in_grace(pass, pod.replica));
    for pod in &in_grace {
        if pass.is_replacing(pod.replica) {
            cleanup::delete(pass, pod);
        }
    }
    for pod in rest {
        cleanup::dispose(pass, pod, Verdict::Succeeded);
    }
    // An evaluator may have been waiting for the very quota that is now coming free.
    if has_evaluator_in_grace(pass) {
        launch::create_missing(pass, &[Role::Evaluator]);
    }
    orders::give(pass, in_grace);
}

fn is_extended(pass: &mut Pass) -> bool {
    let (job, began) = (pass.job, pass.status.finishing_time.unwrap_or(pass.now));
    job.roles.get(&Role::Worker).is_some_and(|workers| pass.now >= began + workers.finish_grace)
        && job.replicas_of(Role::Worker).any(|it| is_in_grace(pass, it))
}

fn has_evaluator_in_grace(pass: &mut Pass) -> bool {
    pass.job.replicas_of(Role::Evaluator).any(|replica| is_in_grace(pass, replica))
}

fn is_in_grace(pass: &mut Pass, replica: Replica) -> bool {
    let Some(role) = pass.job.roles.get(&replica.role) else { return false };
    let began = pass.status.finishing_time.unwrap_or(pass.now);
    let usual = began + role.finish_grace;
    let end = extension(pass, replica, began).map_or(usual, |it| it.max(usual));
    let end = end.min(began + role.max_finish_grace);
    !pass.is_done(replica)
        && (replica.role == Role::Evaluator || !pass.is_replacing(replica))
        && !role.finish_grace.is_zero()
        && interruption(pass).is_none()
        && !pass.has_come(end)
}

/// Until when a replica may be taken to be at work.
fn extension(pass: &Pass, replica: Replica, began: Timestamp) -> Option<Timestamp> {
    let is_left = |pod: &&PodView| pod.is_running() && pod.ending.is_none() && !pod.stopped;
    let pod = pass.pod(replica).filter(is_left).filter(|it| pass.job.agent && it.ip.is_some())?;
    let Some(hearing) = pass.seen.hearing(pod) else {
        return Some(pass.seen.status_stored.unwrap_or(pass.now) + FIRST_HEARTBEATS);
    };
    let heard = hearing.last.as_ref()?;
    let last_work = heard.ago(heard.heartbeat.seconds_since_work?);
    (last_work > began + AGENTS_LOOK).then(|| last_work + AFTER_WORK)
}

/// What ends every grace early, if anything.
fn interruption(pass: &mut Pass) -> Option<&'static str> {
    if pass.job.suspend {
        Some("suspend")
    } else if pass.status.stopping.is_some() {
        Some("the end of the attempt")
    } else if queue::eviction(pass).is_some() {
        Some("Kueue")
    } else {
        limits::is_past_deadline(pass).then_some("activeDeadlineSeconds")
    }
}

fn leftovers(pass: &Pass) -> Option<String> {
    let report = pass.last_pod(pass.job.chief)?.report.as_ref()?;
    let threads = report.leftover_threads.as_deref().map(text::quote);
    let threads =
        threads.map(|it| format!(" Idle threads kept it alive until they were ended ({it})."));
    let place = report.hung_in.as_deref().map(text::quote);
    threads
        .or(place.map(|it| format!(" It had finished, and sat idle in {it} until it was ended.")))
}

/// Names the replicas that were given a grace and didn't succeed.
fn shortfall(pass: &mut Pass) -> String {
    let by = interruption(pass).unwrap_or("finishGraceSeconds");
    let with_grace = pass.job.roles.iter().filter(|(_, role)| !role.finish_grace.is_zero());
    let (failed, cut): (Vec<_>, Vec<_>) = with_grace
        .flat_map(|(&role, _)| pass.job.replicas_of(role))
        .filter(|&replica| !pass.has_succeeded(replica))
        .partition(|&replica| pass.is_done(replica));
    let cut = text::list(cut).map(|it| format!(" Cut short by {by}: {it}."));
    let failed = text::list(failed).map(|it| format!(" Failed, as status.failures shows: {it}."));
    cut.into_iter().chain(failed).collect()
}
