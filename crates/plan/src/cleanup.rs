//! Frees what a finished job holds.

use jiff::Timestamp;
use muster_api::{Cleanup, ConditionKind, Job, Phase};

use crate::{
    Change, PodView, Subject,
    observed::{Ending, Program},
    pass::Pass,
    queue,
    reason::Reason,
    report::Verdict,
    shutdown, text, waits,
};

pub(crate) fn release(pass: &mut Pass) {
    let succeeded = pass.status.phase == Phase::Succeeded;
    let verdict = if succeeded { Verdict::Succeeded } else { Verdict::Failed };
    // Pods that hold resources go first, in case there are more than one pass can write.
    let (ended, live): (Vec<_>, Vec<_>) = pass.seen.pods().partition(|pod| pod.terminal);
    for pod in live.iter().chain(&ended) {
        dispose(pass, pod, verdict);
    }
    report_release(pass);
}

pub(crate) fn report_release(pass: &mut Pass) {
    let live = text::list(pass.seen.pods().filter(|pod| !pod.terminal).map(|pod| pod.replica));
    let (reason, message) = match (live, waits::for_removal(pass)) {
        (None, _) => (Reason::Released, "Every pod has ended or gone.".to_owned()),
        (Some(live), _) if pass.job.cleanup == Cleanup::None && pass.status.phase.is_final() => {
            (Reason::LeftRunning, format!("cleanup is None. Still running: {live}."))
        }
        (Some(_), Some(stuck)) => stuck,
        (Some(live), None) => (Reason::PodsRemain, format!("Waiting for {live} to end.")),
    };
    pass.status.set(ConditionKind::Released, reason == Reason::Released, reason, message);
}

/// Ends one pod as `cleanup` says.
pub(crate) fn dispose(pass: &mut Pass, pod: &PodView, verdict: Verdict) {
    // The siblings of a pod that the API server refused have no logs worth keeping.
    let refused = pass.status.has_reason(ConditionKind::Failed, Reason::Refused);
    match (pass.job.cleanup, verdict) {
        // Whoever Kueue has promised the quota to would wait for ever.
        (Cleanup::None, _) if !queue::wants_quota_back(pass) => {}
        _ if is_in_sidecar_grace(pass, pod) => {}
        _ if !refused && shutdown::must_wait(pass, pod) => {}
        (Cleanup::Delete, _) => delete(pass, pod),
        (Cleanup::Auto, Verdict::Succeeded) if pod.is_active() => delete(pass, pod),
        (Cleanup::Auto, Verdict::Failed) if refused => delete(pass, pod),
        (Cleanup::Auto | Cleanup::Stop | Cleanup::None, _) => stop(pass, pod),
    }
}

/// Whether the program has ended by itself, and a sidecar may still be taking its results away.
pub(crate) fn is_in_sidecar_grace(pass: &mut Pass, pod: &PodView) -> bool {
    sidecar_grace_end(pass.job, pod, pass.now).is_some_and(|end| !pass.has_come(end))
}

pub(crate) fn sidecar_grace_end(job: &Job, pod: &PodView, now: Timestamp) -> Option<Timestamp> {
    let is_own_end = matches!(pod.ending, Some(Ending::Success | Ending::Fault(_)));
    let is_open = is_own_end && pod.has_live_sidecar && !pod.terminal && !pod.stopped;
    let exited = pod.exited.filter(|_| is_open && pod.deletion.is_none())?;
    // A time far ahead is a node's wrong clock.
    (exited <= now + job.sidecar_grace).then(|| exited + job.sidecar_grace)
}

/// Ends a pod and keeps its logs.
pub(crate) fn stop(pass: &mut Pass, pod: &PodView) {
    if pod.terminal || pod.stopped || pod.deletion.is_some() {
        return;
    }
    match pod.program {
        // A deadline doesn't keep a pod from starting later, and there are no logs yet.
        Program::NotStarted => delete(pass, pod),
        // The pod is about to end by itself, and a deadline would mark it as failed.
        Program::Ended if !pod.has_live_sidecar => {}
        // Free GPUs matter more than logs.
        _ if pass.refusal(Subject::Stop).is_some() => delete(pass, pod),
        Program::Running | Program::Ended => pass.plan.change(pod, Change::Stop),
    }
}

pub(crate) fn delete(pass: &mut Pass, pod: &PodView) {
    if pod.deletion.is_none() {
        pass.plan.change(pod, Change::Delete);
    }
}
