//! The conditions and Events of a transition, and `Suspended`, `Released`, `SidecarFailed` and `TensorBoard`.

use muster_api::{Cleanup, ConditionKind, Phase};

use super::{NextStatus, message};
use crate::{
    actions::{Plan, tensorboard},
    failure::bad_nodes,
    lifecycle::Transition,
    observed::Subject,
    resources::{TENSORBOARD_PORT, network},
    snapshot::Snapshot,
    text::{self, Reason},
};

pub(super) fn after(transition: &Transition, status: &mut NextStatus) {
    match transition {
        Transition::Begin(_) if status.condition(ConditionKind::Released).is_some() => {
            let message = "A new attempt has begun.".to_owned();
            status.set(ConditionKind::Released, false, Reason::Starting, message);
        }
        Transition::RestartReplicas { message, .. } => {
            status.announce(Reason::Restarting, format!("{message} It restarts alone."));
        }
        Transition::Relax(replicas) => {
            let replicas = text::list(replicas.iter().copied()).unwrap_or_default();
            let note =
                format!("No other node took {replicas}, so status.avoidedNodes may be used.");
            status.announce(Reason::Unschedulable, note);
        }
        Transition::GiveUp { event: Some((reason, note)), .. } => {
            status.announce(*reason, note.clone());
        }
        Transition::Succeed(message) => {
            verdict(ConditionKind::Succeeded, Reason::Completed, message, status);
        }
        Transition::Fail(it) => verdict(ConditionKind::Failed, it.reason, &it.message, status),
        _ => {}
    }
}

fn verdict(kind: ConditionKind, reason: Reason, message: &str, status: &mut NextStatus) {
    status.set_message(reason, message.to_owned());
    status.set(kind, true, reason, message.to_owned());
    status.set(ConditionKind::Finished, true, reason, message.to_owned());
}

/// Says which pods a restart in place has kept, and why not the others.
pub(super) fn reuse(job: &Snapshot, transition: Option<&Transition>, status: &mut NextStatus) {
    let Some(Transition::Begin(attempt)) = transition else { return };
    let unsound = job.spec.replicas().find_map(|replica| {
        let pod =
            job.observed.last_pod(replica).filter(|it| it.attempt == status.before().attempt)?;
        let why = match pod.report.as_ref().and_then(|it| it.unsound.as_ref()) {
            Some(why) => text::quote(why),
            None if attempt.reused_pods > 0 && bad_nodes::is_misplaced(job, pod) => {
                "its node is avoided".to_owned()
            }
            None => return None,
        };
        Some(format!(" {replica} needs a new pod: {why}."))
    });
    if attempt.reused_pods > 0 || unsound.is_some() {
        let (number, reused, all) = (status.attempt, attempt.reused_pods, job.spec.size());
        let unsound = unsound.unwrap_or_default();
        status.announce(
            Reason::InPlace,
            format!("Attempt {number} reuses {reused} of {all} pods.{unsound}"),
        );
    }
}

pub(super) fn suspended(job: &Snapshot, status: &mut NextStatus) {
    if job.spec.suspend && !job.status.phase.is_final() {
        let message = "spec.suspend is true.".to_owned();
        status.set(ConditionKind::Suspended, true, Reason::Suspended, message);
    } else if !job.spec.suspend && job.status.holds(ConditionKind::Suspended) {
        let message = "spec.suspend is false again.".to_owned();
        status.set(ConditionKind::Suspended, false, Reason::Resumed, message);
    }
}

pub(super) fn released(job: &Snapshot, plan: &Plan, status: &mut NextStatus) {
    let lets_go = match job.status.phase {
        Phase::Succeeded | Phase::Failed | Phase::Suspended => true,
        // A job that has had no pod yet has released nothing.
        Phase::Queued => job.attempt().number() > 0,
        Phase::Starting => !job.attempt().is_under_way(),
        Phase::Running | Phase::Restarting | Phase::Finishing => false,
    };
    if !lets_go {
        return;
    }
    let live = text::list(job.observed.pods().filter(|pod| !pod.terminal).map(|pod| pod.replica));
    let (reason, message) = match live {
        None => (Reason::Released, "Every pod has ended or gone.".to_owned()),
        Some(live) if job.spec.cleanup == Cleanup::None && job.status.phase.is_final() => {
            (Reason::LeftRunning, format!("cleanup is None. Still running: {live}."))
        }
        Some(live) => message::stuck_removal(job, plan)
            .unwrap_or_else(|| (Reason::PodsRemain, format!("Waiting for {live} to end."))),
    };
    status.set(ConditionKind::Released, reason == Reason::Released, reason, message);
}

pub(super) fn sidecar(job: &Snapshot, status: &mut NextStatus) {
    let kind = ConditionKind::SidecarFailed;
    if let Some(message) = message::failed_sidecar(job) {
        status.set(kind, true, Reason::SidecarFailed, message);
    } else if job.attempt().is_under_way() && job.status.holds(kind) {
        status.set(
            kind,
            false,
            Reason::Cleared,
            "No pod that remains has a failed sidecar.".into(),
        );
    }
}

/// It is there only while the job goes without the isolation that it is meant to have.
pub(super) fn isolated(job: &Snapshot, status: &mut NextStatus) {
    if network::wants_isolation(job) && network::uses_host_network(job.spec) {
        let message = "No NetworkPolicy can guard a pod with hostNetwork, so whoever can reach its \
                       node can reach its ports. Use the nodes' firewall.";
        status.set(ConditionKind::Isolated, false, Reason::HostNetwork, message.into());
    } else {
        status.conditions.retain(|it| it.kind != ConditionKind::Isolated);
    }
}

pub(super) fn tensorboard(job: &Snapshot, status: &mut NextStatus) {
    if !tensorboard::is_due(job) {
        return;
    }
    if tensorboard::creation(job).is_none() {
        let name = job.spec.names.tensorboard();
        let message = format!("Run: kubectl port-forward service/{name} {TENSORBOARD_PORT}");
        status.set(ConditionKind::TensorBoard, true, Reason::Created, message);
    } else if let Some(refusal) = job.refusal(Subject::TensorBoard) {
        let (reason, message) = refusal.explain(Subject::TensorBoard);
        status.set(ConditionKind::TensorBoard, false, reason, message);
    }
}
