//! The start order: a program is held until the addresses that it will look up are published.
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

/// Those of `pods` that are held and needn't be any longer, and when to ask again.
pub(super) fn releasable(
    job: &Snapshot,
    pods: &[&PodView],
) -> (BTreeSet<Replica>, Option<Timestamp>) {
    let mut pods = pods.to_vec();
    pods.retain(|pod| !pod.orders.start && job.observed.is_published(pod));
    if pods.is_empty() || frameworks::hold_seconds(job.spec) == 0 {
        return Default::default();
    }
    let unpublished = || job.spec.replicas().filter(|&replica| is_unpublished(job, replica));
    let missing: BTreeSet<Role> = unpublished().map(|it| it.role).collect();
    let on_the_way: BTreeSet<Role> =
        unpublished().filter(|&it| !job.is_blocked(it)).map(|it| it.role).collect();
    let short: BTreeSet<Role> = missing.iter().copied().filter(|&it| job.is_short_of(it)).collect();
    let courtesy_end = |pod: &PodView| pod.admitted.unwrap_or(job.now) + COURTESY;
    let (held, released): (Vec<_>, Vec<_>) = pods.into_iter().partition(|pod| {
        missing.iter().any(|role| match frameworks::need(job.spec, pod.replica, *role) {
            // A role that can reach its `minReplicas` starts without those that are blocked.
            Need::Always => on_the_way.contains(role) || short.contains(role),
            Need::Perhaps => on_the_way.contains(role) && !job.is_past(courtesy_end(pod)),
            Need::Never => false,
        })
    });
    let wake = held.into_iter().map(courtesy_end).filter(|&it| !job.is_past(it)).min();
    (released.iter().map(|pod| pod.replica).collect(), wake)
}

fn is_unpublished(job: &Snapshot, replica: Replica) -> bool {
    let pod = job.pod(replica).filter(|pod| pod.termination.is_none());
    !job.attempt().is_done(replica) && !pod.is_some_and(|pod| job.observed.is_published(pod))
}
