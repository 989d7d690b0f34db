//! Names what a job is waiting for.

use muster_api::Role;
use muster_protocol::Activity;

use crate::{
    failure::lost_nodes,
    observed::{PodView, Program},
    scheduling::{gang, kueue},
    snapshot::Snapshot,
    text::{self, Reason},
};

/// The wait that the user can do most about.
pub(crate) fn first(job: &Snapshot) -> Option<(Reason, String)> {
    lost_nodes::explain(job)
        .or_else(|| refusal(job))
        .or_else(|| kueue::refusal(job))
        .or_else(|| blocked_pod(job))
        .or_else(|| rejected(job))
        .or_else(|| gang::wait(job))
        .or_else(|| no_sandbox(job))
        .or_else(|| replacing(job))
        .or_else(|| starting(job))
        .or_else(|| oversize(job))
}

fn rejected(job: &Snapshot) -> Option<(Reason, String)> {
    let rejected = text::list(job.spec.replicas().filter(|&it| job.attempt().was_rejected(it)))?;
    let message = format!(
        "The last pod of {rejected} was rejected by its node, as status.failures shows. Muster keeps \
         trying; mend or cordon that node."
    );
    Some((Reason::Rejected, message))
}

/// Programs whose main module is over.
pub(crate) fn exiting(job: &Snapshot) -> Option<String> {
    let is_exiting = |pod: &&PodView| {
        job.heartbeat(pod).is_some_and(|latest| latest.heartbeat.phase == Activity::Exiting)
    };
    let deciders = job.observed.pods().filter(|it| it.is_running() && job.spec.decides(it.replica));
    let exiting = text::list(deciders.filter(is_exiting).map(|pod| pod.replica))?;
    let limit = match job.spec.watchdog.exit_timeout {
        0 => String::new(),
        seconds => format!(
            " An idle one is ended after watchdog.exitTimeoutSeconds ({seconds}), or within \
             seconds if it has failed."
        ),
    };
    Some(format!("The program of {exiting} has finished or failed, and has yet to exit.{limit}"))
}

fn no_sandbox(job: &Snapshot) -> Option<(Reason, String)> {
    let pod = job.observed.pods().find(|pod| job.lacks_sandbox(pod))?;
    let message = format!(
        "{} has a node but has started no container, as when a volume can't be mounted or the \
         node is busy pulling images. See: kubectl describe pod {}.",
        pod.replica, pod.name
    );
    Some((Reason::ContainerCreating, message))
}

fn replacing(job: &Snapshot) -> Option<(Reason, String)> {
    let replacing = text::list(job.spec.replicas().filter(|&it| job.attempt().is_replacing(it)))?;
    Some((Reason::Starting, format!("Restarting {replacing}: see status.failures.")))
}

fn refusal(job: &Snapshot) -> Option<(Reason, String)> {
    job.refusals().next().map(|(subject, refusal)| refusal.explain(subject))
}

fn blocked_pod(job: &Snapshot) -> Option<(Reason, String)> {
    let blocked = || {
        let pods = job.observed.pods().filter(|pod| pod.termination.is_none());
        pods.filter_map(|pod| Some((pod.replica, pod.blocker.as_ref()?)))
    };
    // Room on a node may come by itself, and the cure for anything else won't.
    let (replica, blocker) = blocked().min_by_key(|(_, it)| it.reason == Reason::Unschedulable)?;
    let others = blocked().map(|(other, _)| other).filter(|&other| other != replica);
    let also = text::list(others).map(|it| format!(" Also blocked: {it}.")).unwrap_or_default();
    Some((blocker.reason, format!("{}{also}", blocker.explain(replica))))
}

fn starting(job: &Snapshot) -> Option<(Reason, String)> {
    let starting = text::list(job.spec.replicas().filter(|&replica| {
        let started = job.pod(replica).is_some_and(|pod| pod.program != Program::NotStarted);
        !started && !job.attempt().is_done(replica)
    }))?;
    Some((Reason::Starting, format!("Waiting for {starting} to start.")))
}

fn oversize(job: &Snapshot) -> Option<(Reason, String)> {
    let (cause, workers) = (job.oversize?, job.spec.count(Role::Worker));
    Some((Reason::InvalidSpec, format!("Staying at {workers} workers: {cause}.")))
}
