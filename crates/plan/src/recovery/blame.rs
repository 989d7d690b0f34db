//! Tells a failure's cause from its effects.

use jiff::SignedDuration;
use muster_api::{FailureAction, FailureKind, Replica, Role};

use super::{Casualty, SETTLING, rules};
use crate::pass::Pass;

/// For this long after a replica is back, a peer's failure is still put down to its loss.
const AFTERMATH: SignedDuration = SignedDuration::from_secs(15);

pub(super) struct Finding {
    pub casualty: Casualty,
    pub action: FailureAction,
    /// The peer whose loss brought this replica down.
    pub follows: Option<Replica>,
}

impl Finding {
    pub fn describe(&self) -> String {
        let follows = self.follows.map(|peer| format!(" This followed the loss of {peer}."));
        format!("{}{}", self.casualty.describe(), follows.unwrap_or_default())
    }
}

/// Findings on the replicas that went down together. The first is the one to act on.
pub(super) fn apportion(pass: &Pass, mut wave: Vec<Casualty>) -> Vec<Finding> {
    wave.sort_by_key(Casualty::suspicion);
    let already_lost = lately_lost(pass);
    let mut findings = Vec::<Finding>::new();
    for casualty in wave {
        let in_wave = findings.iter().map(|it| &it.casualty).filter(|it| came_first(it, &casualty));
        // An earlier fault excuses nobody who restarts alone, or a crash loop would never count.
        let is_alone = pass.job.restarts_alone(casualty.replica);
        let before =
            already_lost.iter().filter(|(_, kind)| !is_alone || *kind != FailureKind::Fault);
        let follows = (in_wave.map(|it| it.replica).chain(before.map(|&(peer, _)| peer)))
            .take_while(|_| could_be_an_effect(pass, &casualty))
            .find(|&peer| depends_on(pass, casualty.replica, peer));
        let action = match follows {
            Some(_) => FailureAction::RestartUncounted,
            None => rules::action(pass.job, &casualty),
        };
        findings.push(Finding { casualty, action, follows });
    }
    findings.sort_by_key(|it| (std::cmp::Reverse(it.action), it.follows.is_some()));
    findings
}

/// A lost peer makes a program exit with an error. It doesn't make it run out of memory, or choose
/// a code that a rule is waiting for.
fn could_be_an_effect(pass: &Pass, casualty: &Casualty) -> bool {
    let code = casualty.cause.exit_code.unwrap_or(1);
    let is_deliberate =
        code != 1 && pass.job.failure.rules.iter().any(|it| it.exit_codes.contains(&code));
    casualty.is_fault() && casualty.cause.reason == "Error" && !is_deliberate
}

fn came_first(cause: &Casualty, effect: &Casualty) -> bool {
    let times = cause.cause.onset().zip(effect.cause.time);
    effect.lost_a_peer() && !cause.lost_a_peer()
        || times.is_none_or(|(cause, effect)| cause <= effect + SETTLING)
}

/// Where there is a ps, workers don't talk to each other.
fn depends_on(pass: &Pass, replica: Replica, peer: Replica) -> bool {
    let job = pass.job;
    let is_plain_worker = |it: Replica| it.role == Role::Worker && it != job.chief;
    let are_strangers = job.has(Role::Ps) && is_plain_worker(replica) && is_plain_worker(peer);
    peer != replica && peer.role != Role::Evaluator && !are_strangers
}

/// Peers whose node has gone quiet, or that are restarting alone and not long back.
fn lately_lost(pass: &Pass) -> Vec<(Replica, FailureKind)> {
    let silent = pass.seen.pods().filter(|pod| pod.node_is_silent);
    let is_back = |replica| {
        let pod = pass.pod(replica).filter(|_| !pass.is_replacing(replica));
        pod.and_then(|pod| pod.admitted).is_some_and(|it| pass.now.duration_since(it) >= AFTERMATH)
    };
    let restarted = (pass.status.failures.iter())
        .filter(|failure| failure.attempt == pass.status.attempt)
        .filter_map(|failure| Some((Replica::parse(&failure.replica)?, failure.kind)))
        .filter(|&(replica, _)| !is_back(replica));
    silent.map(|pod| (pod.replica, FailureKind::Disruption)).chain(restarted).collect()
}
