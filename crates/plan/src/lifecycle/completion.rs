//! From the chief's success to the verdict: each role gets its grace, and no more.

use muster_api::{Completion, Phase, Replica, Role};

use super::{Check, Transition, grace, recovery};
use crate::{failure::ReplicaFailure, snapshot::Snapshot, text};

/// Whether everyone who decides has succeeded, so that all that is open is when the job ends.
pub(crate) fn has_begun(job: &Snapshot) -> bool {
    let mut deciders = job.spec.replicas().filter(|&it| job.spec.decides(it));
    job.status.finishing_time.is_some() || deciders.all(|it| job.attempt().has_succeeded(it))
}

pub(crate) fn check(job: &Snapshot) -> Check {
    let in_grace = || job.spec.replicas().filter(|&it| grace::is_open(job, it));
    let others = in_grace().filter(|it| it.role != Role::Evaluator);
    let failures: Vec<_> = others.filter_map(|it| ReplicaFailure::of(job, it)).collect();
    if !failures.is_empty() {
        return Transition::GiveUp { failures, event: None }.into();
    }
    if awaited(job).next().is_none() {
        let leftovers = leftovers(job).unwrap_or_default();
        return Transition::Succeed(format!("{}{leftovers}{}", done(job), shortfall(job))).into();
    }
    if job.status.phase != Phase::Finishing {
        return Transition::Finish.into();
    }
    let evaluators = match grace::is_open_for(job, Role::Evaluator) {
        true => recovery::replacements(job).or_else(|| recovery::evaluators(job)),
        false => Check::Nothing,
    };
    let ends = in_grace().filter_map(|it| grace::end(job, it));
    let times = ends.chain(job.deadline()).chain(grace::plain_end_for_workers(job));
    evaluators
        .or_else(|| times.filter(|&it| !job.is_past(it)).min().map_or(Check::Nothing, Check::At))
}

/// The message of a job that is finishing.
pub(crate) fn describe(job: &Snapshot) -> String {
    let (done, awaited) = (done(job), text::list(awaited(job)).unwrap_or_default());
    let is_late = grace::plain_end_for_workers(job).is_some_and(|end| job.is_past(end));
    match is_late && grace::is_open_for(job, Role::Worker) {
        true => format!("{done} Waiting for {awaited}, since work is still going on."),
        false => format!("{done} Waiting up to finishGraceSeconds for {awaited}."),
    }
}

fn awaited(job: &Snapshot) -> impl Iterator<Item = Replica> {
    let can_run = |it: Replica| job.pod(it).is_some() || it.role == Role::Evaluator;
    job.spec.replicas().filter(move |&it| can_run(it) && grace::is_open(job, it))
}

fn done(job: &Snapshot) -> String {
    match job.spec.completion {
        Completion::Chief => format!("{} succeeded.", job.spec.chief),
        Completion::All => "Every replica that trains succeeded.".to_owned(),
    }
}

fn leftovers(job: &Snapshot) -> Option<String> {
    let report = job.last_pod(job.spec.chief)?.report.as_ref()?;
    let threads = report.leftover_threads.as_deref().map(text::quote);
    let threads =
        threads.map(|it| format!(" Idle threads kept it alive until they were ended ({it})."));
    let place = report.hung_in.as_deref().map(text::quote);
    threads
        .or(place.map(|it| format!(" It had finished, and sat idle in {it} until it was ended.")))
}

/// Names the replicas that were given a grace and didn't succeed.
fn shortfall(job: &Snapshot) -> String {
    let by = grace::interruption(job).unwrap_or("finishGraceSeconds");
    let with_grace = job.spec.roles.iter().filter(|(_, role)| !role.finish_grace.is_zero());
    let (failed, cut): (Vec<_>, Vec<_>) = with_grace
        .flat_map(|(&role, _)| job.spec.replicas_of(role))
        .filter(|&replica| !job.attempt().has_succeeded(replica))
        .partition(|&replica| job.attempt().is_done(replica));
    let cut = text::list(cut).map(|it| format!(" Cut short by {by}: {it}."));
    let failed = text::list(failed).map(|it| format!(" Failed, as status.failures shows: {it}."));
    cut.into_iter().chain(failed).collect()
}
