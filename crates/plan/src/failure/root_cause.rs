//! Tells a failure's cause from its effects.

use std::cmp::Reverse;

use jiff::{SignedDuration, Timestamp};
use muster_api::{FailureAction, FailureKind, Phase, Replica, Role};
use muster_protocol::Activity;

use super::{ReplicaFailure, lost_nodes, rules};
use crate::{
    frameworks::{self, Need},
    observed::{FailureReason, LastHeartbeat, PodView, Program},
    snapshot::Snapshot,
};

/// Nodes report at their own pace, so the failure that is seen first may be an effect. A fault is
/// judged this long after it happened, by when its cause has been reported too.
const SETTLING: SignedDuration = SignedDuration::from_secs(3);
/// The same, where each error only says that a peer has gone. That peer may still be exiting.
const SETTLING_FOR_A_PEER: SignedDuration = SignedDuration::from_secs(15);
/// For this long after a replica is back, a peer's failure is still put down to its loss.
const AFTERMATH: SignedDuration = SignedDuration::from_secs(15);

pub(crate) struct Finding {
    pub failure: ReplicaFailure,
    pub action: FailureAction,
    pub follows: Option<Excuse>,
}

/// The peer that brought a replica down.
#[derive(Clone, Copy)]
pub(crate) enum Excuse {
    Lost(Replica),
    NotStarted(Replica),
}

impl Finding {
    pub fn describe(&self) -> String {
        let follows = self.follows.map(|excuse| match excuse {
            Excuse::Lost(peer) => format!(" This followed the loss of {peer}."),
            Excuse::NotStarted(peer) => format!(" It needs {peer}, which had not started."),
        });
        format!("{}{}", self.failure.describe(), follows.unwrap_or_default())
    }
}

/// When concurrent failures can be judged, if they have to wait for more reports.
pub(crate) fn settles_at(job: &Snapshot, failures: &[ReplicaFailure]) -> Option<Timestamp> {
    let first_fault =
        failures.iter().filter(|it| it.is_fault()).filter_map(|it| it.cause.end()).min()?;
    let is_explained =
        failures.iter().any(|it| !it.is_fault() && !job.spec.restarts_alone(it.replica));
    let lacks_cause = failures.iter().all(|it| it.is_fault() && it.lost_a_peer());
    let heard = failures.iter().filter_map(|it| it.cause.heard).min().filter(|_| !lacks_cause);
    let may_hear_more = job.observed.pods().any(|pod| {
        pod.is_running()
            && pod.termination.is_none()
            && !heard.is_some_and(|it| was_well(job, pod, it))
    });
    let end = first_fault + if lacks_cause { SETTLING_FOR_A_PEER } else { SETTLING };
    (!is_explained && may_hear_more && !job.is_past(end)).then_some(end)
}

/// Whether the pod's agent has said since then that its program is neither ending nor about to.
fn was_well(job: &Snapshot, pod: &PodView, since: Timestamp) -> bool {
    job.heartbeat(pod).filter(|it| it.time >= since).is_some_and(
        |LastHeartbeat { heartbeat, .. }| {
            let progress = heartbeat.progress.as_ref();
            let is_through =
                progress.is_some_and(|it| it.total.is_some_and(|total| it.step >= total));
            !(heartbeat.failing
                || heartbeat.lame
                || heartbeat.phase == Activity::Exiting
                || is_through)
        },
    )
}

/// Findings on the replicas that went down together. The first is the one to act on.
pub(crate) fn analyze(job: &Snapshot, mut failures: Vec<ReplicaFailure>) -> Vec<Finding> {
    failures.sort_by_key(rank);
    let (already_lost, absent) = (lately_lost(job), yet_to_start(job));
    let mut findings = Vec::<Finding>::new();
    for failure in failures {
        let concurrent =
            findings.iter().map(|it| &it.failure).filter(|it| came_first(it, &failure));
        // An earlier fault excuses nobody who restarts alone, or a crash loop would never count.
        let is_alone = job.spec.restarts_alone(failure.replica);
        let earlier =
            already_lost.iter().filter(|(_, kind)| !is_alone || *kind != FailureKind::Fault);
        let mut lost = concurrent.map(|it| it.replica).chain(earlier.map(|&(peer, _)| peer));
        let needs = |peer: &&Replica| {
            frameworks::need(job.spec, failure.replica, peer.role) == Need::Always
        };
        let excuse = || {
            let lost = lost.find(|&peer| frameworks::depends_on(job.spec, failure.replica, peer));
            lost.map(Excuse::Lost)
                .or_else(|| absent.iter().find(needs).copied().map(Excuse::NotStarted))
        };
        let follows = could_be_an_effect(job, &failure).then(excuse).flatten();
        let action = match follows {
            Some(_) => FailureAction::RestartUncounted,
            None => rules::action(job, &failure),
        };
        findings.push(Finding { failure, action, follows });
    }
    findings.sort_by_key(|it| (Reverse(it.action), it.follows.is_some()));
    findings
}

/// Sorts the likeliest first cause first. Without a report, times are whole seconds and tie: a
/// program that has lost a peer exits 1, and nobody's loss brings a ps down.
fn rank(failure: &ReplicaFailure) -> impl Ord + use<> {
    (
        failure.is_fault(),
        failure.lost_a_peer(),
        !failure.is_hardware(),
        failure.cause.onset(),
        failure.cause.exit_code == Some(1),
        failure.replica.role != Role::Ps,
    )
}

/// A lost peer makes a program exit with an error. It doesn't make it run out of memory, break its
/// GPU, or choose a code that a rule is waiting for.
fn could_be_an_effect(job: &Snapshot, failure: &ReplicaFailure) -> bool {
    let code = failure.cause.exit_code.unwrap_or(1);
    let is_deliberate =
        code != 1 && job.spec.failure.rules.iter().any(|it| it.exit_codes.contains(&code));
    failure.is_fault()
        && failure.cause.reason == FailureReason::Error
        && !is_deliberate
        && !failure.is_hardware()
}

fn came_first(cause: &ReplicaFailure, effect: &ReplicaFailure) -> bool {
    let times = cause.cause.onset().zip(effect.cause.end());
    let is_earlier = times.is_none_or(|(cause, effect)| cause <= effect + SETTLING);
    cause.had_started && (effect.lost_a_peer() && !cause.lost_a_peer() || is_earlier)
}

/// Peers whose node has gone quiet, or that are restarting alone and not long back.
fn lately_lost(job: &Snapshot) -> Vec<(Replica, FailureKind)> {
    let attempt = job.attempt();
    let silent = job.observed.pods().filter(|pod| lost_nodes::is_silent(job, pod));
    let is_back = |replica| {
        let pod = job.pod(replica).filter(|_| !attempt.is_replacing(replica));
        pod.and_then(|pod| pod.admitted).is_some_and(|it| job.is_past(it + AFTERMATH))
    };
    let restarted = (job.spec.replicas())
        .filter_map(|replica| Some((replica, attempt.last_restart(replica)?)))
        .filter(|&(replica, _)| !is_back(replica));
    silent.map(|pod| (pod.replica, FailureKind::Disruption)).chain(restarted).collect()
}

/// For each role, a replica that the start of the attempt is waiting for. A program that the
/// barrier couldn't hold gives up on it at the rendezvous.
fn yet_to_start(job: &Snapshot) -> Vec<Replica> {
    let attempt = job.attempt();
    let is_coming = |&replica: &Replica| {
        let pod = job.pod(replica);
        let is_waiting =
            pod.is_some_and(|it| it.program == Program::NotStarted && it.termination.is_none());
        (is_waiting || job.lacks_pod(replica))
            && attempt.last_restart(replica).is_none()
            && !attempt.was_rejected(replica)
    };
    let first_of = |&role: &Role| {
        let is_short = job.is_short_of(role);
        job.spec.replicas_of(role).filter(is_coming).find(|&it| is_short || !job.is_blocked(it))
    };
    let roles = job.spec.roles.keys().filter(|_| job.status.phase == Phase::Starting);
    roles.filter_map(first_of).collect()
}
