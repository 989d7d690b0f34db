//! Tells a failure's cause from its effects.

use std::cmp::Reverse;

use jiff::{SignedDuration, Timestamp};
use muster_api::{FailureAction, FailureKind, Replica, Role};

use super::{ReplicaFailure, rules};
use crate::{frameworks, observed::FailureReason, snapshot::Snapshot};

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
    /// The peer whose loss brought this replica down.
    pub follows: Option<Replica>,
}

impl Finding {
    pub fn describe(&self) -> String {
        let follows = self.follows.map(|peer| format!(" This followed the loss of {peer}."));
        format!("{}{}", self.failure.describe(), follows.unwrap_or_default())
    }
}

/// When concurrent failures can be judged, if they have to wait for more reports.
pub(crate) fn settles_at(job: &Snapshot, failures: &[ReplicaFailure]) -> Option<Timestamp> {
    let first_fault =
        failures.iter().filter(|it| it.is_fault()).filter_map(|it| it.cause.time).min()?;
    let is_explained =
        failures.iter().any(|it| !it.is_fault() && !job.spec.restarts_alone(it.replica));
    let may_hear_more =
        job.observed.pods().any(|pod| pod.is_running() && pod.termination.is_none());
    let lacks_cause = failures.iter().all(|it| it.is_fault() && it.lost_a_peer());
    let end = first_fault + if lacks_cause { SETTLING_FOR_A_PEER } else { SETTLING };
    // A time far ahead is a node's wrong clock.
    let is_plausible = first_fault < job.now + SETTLING;
    (!is_explained && may_hear_more && is_plausible && !job.is_past(end)).then_some(end)
}

/// Findings on the replicas that went down together. The first is the one to act on.
pub(crate) fn analyze(job: &Snapshot, mut failures: Vec<ReplicaFailure>) -> Vec<Finding> {
    failures.sort_by_key(rank);
    let already_lost = lately_lost(job);
    let mut findings = Vec::<Finding>::new();
    for failure in failures {
        let concurrent =
            findings.iter().map(|it| &it.failure).filter(|it| came_first(it, &failure));
        // An earlier fault excuses nobody who restarts alone, or a crash loop would never count.
        let is_alone = job.spec.restarts_alone(failure.replica);
        let earlier =
            already_lost.iter().filter(|(_, kind)| !is_alone || *kind != FailureKind::Fault);
        let follows = (concurrent.map(|it| it.replica).chain(earlier.map(|&(peer, _)| peer)))
            .take_while(|_| could_be_an_effect(job, &failure))
            .find(|&peer| frameworks::depends_on(job.spec, failure.replica, peer));
        let action = match follows {
            Some(_) => FailureAction::RestartUncounted,
            None => rules::action(job.spec, &failure),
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
        failure.cause.onset(),
        failure.cause.exit_code == Some(1),
        failure.replica.role != Role::Ps,
    )
}

/// A lost peer makes a program exit with an error. It doesn't make it run out of memory, or choose
/// a code that a rule is waiting for.
fn could_be_an_effect(job: &Snapshot, failure: &ReplicaFailure) -> bool {
    let code = failure.cause.exit_code.unwrap_or(1);
    let is_deliberate =
        code != 1 && job.spec.failure.rules.iter().any(|it| it.exit_codes.contains(&code));
    failure.is_fault() && failure.cause.reason == FailureReason::Error && !is_deliberate
}

fn came_first(cause: &ReplicaFailure, effect: &ReplicaFailure) -> bool {
    let times = cause.cause.onset().zip(effect.cause.time);
    effect.lost_a_peer() && !cause.lost_a_peer()
        || times.is_none_or(|(cause, effect)| cause <= effect + SETTLING)
}

/// Peers whose node has gone quiet, or that are restarting alone and not long back.
fn lately_lost(job: &Snapshot) -> Vec<(Replica, FailureKind)> {
    let attempt = job.attempt();
    let silent = job.observed.pods().filter(|pod| pod.node_is_silent);
    let is_back = |replica| {
        let pod = job.pod(replica).filter(|_| !attempt.is_replacing(replica));
        pod.and_then(|pod| pod.admitted).is_some_and(|it| job.is_past(it + AFTERMATH))
    };
    let restarted = (job.spec.replicas())
        .filter_map(|replica| Some((replica, attempt.last_restart(replica)?)))
        .filter(|&(replica, _)| !is_back(replica));
    silent.map(|pod| (pod.replica, FailureKind::Disruption)).chain(restarted).collect()
}
