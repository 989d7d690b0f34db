//! Names what a job is waiting for.

use muster_api::Role;
use muster_protocol::Activity;

use crate::{
    PodView, Subject, gang, lost, observed::Program, pass::Pass, queue, reason::Reason, text,
};

/// The wait that the user can do most about.
pub(crate) fn first(pass: &mut Pass) -> Option<(Reason, String)> {
    for_removal(pass)
        .or_else(|| refusal(pass))
        .or_else(|| queue::refusal(pass))
        .or_else(|| blocked_pod(pass))
        .or_else(|| gang::wait(pass))
        .or_else(|| no_sandbox(pass))
        .or_else(|| replacing(pass))
        .or_else(|| starting(pass))
        .or_else(|| oversize(pass))
}

/// Why a pod that should go hasn't.
pub(crate) fn for_removal(pass: &mut Pass) -> Option<(Reason, String)> {
    let still_asking =
        pass.plan.changes.iter().any(|it| it.change.subject() == Some(Subject::Delete));
    let refusal = pass.refusal(Subject::Delete).filter(|_| still_asking);
    let refused = refusal.map(|refusal| refusal.explain(Subject::Delete));
    refused.or_else(|| Some((Reason::NodeLost, lost::explain(pass)?)))
}

/// Programs whose main module is over.
pub(crate) fn exiting(pass: &Pass) -> Option<String> {
    let is_exiting = |pod: &&PodView| {
        pass.heard(pod).is_some_and(|heard| heard.heartbeat.phase == Activity::Exiting)
    };
    let deciders = pass.seen.pods().filter(|it| it.is_running() && pass.job.decides(it.replica));
    let exiting = text::list(deciders.filter(is_exiting).map(|pod| pod.replica))?;
    let limit = match pass.job.watchdog.exit_timeout {
        0 => String::new(),
        seconds => format!(" An idle one is ended after watchdog.exitTimeoutSeconds ({seconds})."),
    };
    Some(format!("The program of {exiting} has finished, and has yet to exit.{limit}"))
}

fn no_sandbox(pass: &mut Pass) -> Option<(Reason, String)> {
    let pod =
        pass.seen.pods().find(|pod| pod.sandbox_due().is_some_and(|due| pass.has_come(due)))?;
    let message = format!(
        "{} has a node but has started no container, as when a volume can't be mounted or the \
         node is busy pulling images. See: kubectl describe pod {}.",
        pod.replica, pod.name
    );
    Some((Reason::ContainerCreating, message))
}

fn replacing(pass: &Pass) -> Option<(Reason, String)> {
    let replacing = text::list(pass.job.replicas().filter(|&it| pass.is_replacing(it)))?;
    Some((Reason::Starting, format!("Restarting {replacing}: see status.failures.")))
}

fn refusal(pass: &Pass) -> Option<(Reason, String)> {
    pass.refusals().next().map(|(subject, refusal)| refusal.explain(subject))
}

fn blocked_pod(pass: &Pass) -> Option<(Reason, String)> {
    let blocked = || {
        let pods = pass.seen.pods().filter(|pod| pod.ending.is_none());
        pods.filter_map(|pod| Some((pod.replica, pod.blocker.as_ref()?)))
    };
    // Room on a node may come by itself, and the cure for anything else won't.
    let (replica, blocker) = blocked().min_by_key(|(_, it)| it.reason == Reason::Unschedulable)?;
    let others = blocked().map(|(other, _)| other).filter(|&other| other != replica);
    let also = text::list(others).map(|it| format!(" Also blocked: {it}.")).unwrap_or_default();
    Some((blocker.reason, format!("{}{also}", blocker.explain(replica))))
}

fn starting(pass: &Pass) -> Option<(Reason, String)> {
    let starting = text::list(pass.job.replicas().filter(|&replica| {
        let started = pass.pod(replica).is_some_and(|pod| pod.program != Program::NotStarted);
        !started && !pass.is_done(replica)
    }))?;
    Some((Reason::Starting, format!("Waiting for {starting} to start.")))
}

fn oversize(pass: &Pass) -> Option<(Reason, String)> {
    let (cause, workers) = (pass.oversize.as_ref()?, pass.job.count(Role::Worker));
    Some((Reason::InvalidSpec, format!("Staying at {workers} workers: {cause}.")))
}
