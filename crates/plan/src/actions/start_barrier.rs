//! The start barrier: a program is held until the replicas that it needs are ready to run, and their
//! addresses are published.
//!
//! A look-up that comes too early is answered "no such name", and cluster DNS remembers that for
//! 30 s. The agent can't poll for a name without doing the same harm, so the operator tells it.

use std::collections::BTreeSet;

use jiff::{SignedDuration, Timestamp};
use muster_api::{Replica, Role};

use crate::{
    frameworks::{self, Need},
    observed::PodView,
    snapshot::Snapshot,
};

/// How long a replica waits for peers that it only might need.
const COURTESY: SignedDuration = SignedDuration::from_secs(15);
/// An agent that has no new orders for the whole of its hold starts the program anyway.
const RENEWALS_PER_HOLD: u32 = 3;

#[derive(Default)]
pub(super) struct Barrier {
    pub released: BTreeSet<Replica>,
    /// Those that are due to be told that their peers are still coming.
    pub renewed: BTreeSet<Replica>,
    pub wake: Option<Timestamp>,
}

pub(super) fn check(job: &Snapshot, pods: &[&PodView]) -> Barrier {
    let mut pods = pods.to_vec();
    let is_held = |pod: &PodView| !pod.orders.start || job.has_inherited(pod);
    pods.retain(|pod| is_held(pod) && job.observed.is_published(pod));
    let hold_seconds = frameworks::hold_seconds(job.spec);
    if pods.is_empty() || hold_seconds == 0 {
        return Barrier::default();
    }
    let unready = || job.spec.replicas().filter(|&replica| !is_ready(job, replica));
    let missing: BTreeSet<Role> = unready().map(|it| it.role).collect();
    let on_the_way: BTreeSet<Role> =
        unready().filter(|&it| !job.is_blocked(it)).map(|it| it.role).collect();
    let short: BTreeSet<Role> = missing.iter().copied().filter(|&it| job.is_short_of(it)).collect();
    let admitted = |pod: &PodView| job.admitted(pod).unwrap_or(job.now);
    let (held, released): (Vec<_>, Vec<_>) = pods.into_iter().partition(|pod| {
        missing.iter().any(|role| match frameworks::need(job.spec, pod.replica, *role) {
            // A role that can reach its `minReplicas` starts without those that are blocked.
            Need::Always => on_the_way.contains(role) || short.contains(role),
            Need::Perhaps => on_the_way.contains(role) && !job.is_past(admitted(pod) + COURTESY),
            Need::Never => false,
        })
    });
    let renewal = |pod: &PodView| {
        let ordered = Timestamp::from_second(pod.orders.time).unwrap_or_default().min(job.now);
        ordered.max(admitted(pod))
            + SignedDuration::from_secs((hold_seconds / RENEWALS_PER_HOLD).into())
    };
    let times = held.iter().flat_map(|pod| [admitted(pod) + COURTESY, renewal(pod)]);
    Barrier {
        released: released.iter().map(|pod| pod.replica).collect(),
        renewed: held.iter().filter(|it| job.is_past(renewal(it))).map(|it| it.replica).collect(),
        wake: times.filter(|&time| !job.is_past(time)).min(),
    }
}

/// A pod that is held in its init container is ready once it has an address, or two such pods would
/// wait for each other.
fn is_ready(job: &Snapshot, replica: Replica) -> bool {
    let can_run = |pod: &PodView| job.observed.has_arrived(pod) || pod.is_held_early;
    let is_sound =
        |pod: &&PodView| job.has_inherited(pod) || pod.termination.is_none() && can_run(pod);
    let pod = job.intended_pod(replica).filter(is_sound);
    job.attempt().is_done(replica) || pod.is_some_and(|pod| job.observed.is_published(pod))
}
