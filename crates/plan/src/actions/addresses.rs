//! The addresses that each replica is given, so that it finds its peers without DNS.
//!
//! They travel with its orders. Only the chief and the ps, which are few, are given a large job's
//! whole list: for every replica to have it would take space, and writes, by the square of the size.

use jiff::{SignedDuration, Timestamp};
use muster_api::{Replica, Role};
use muster_protocol::Addresses;

use crate::{frameworks, observed::PodView, snapshot::Snapshot};

/// An annotation has room for this many, of any kind.
const MAX_ADDRESSES: usize = 4096;
/// Bounds the writes for a list that every replica has, while many of them come or go.
const WRITES_PER_SECOND: u32 = 50;

pub(super) struct Directory {
    everyone: Addresses,
    hubs: Addresses,
}

impl Directory {
    pub fn of(job: &Snapshot) -> Self {
        let list = |includes: &dyn Fn(Replica) -> bool| {
            let (mut addresses, mut room) = (Addresses::default(), MAX_ADDRESSES);
            for &role in job.spec.roles.keys() {
                // A pod's address can pass to another as soon as the pod has ended.
                let address = |it| job.intended_pod(it).filter(|pod| !pod.terminal)?.ip;
                let replicas = job.spec.replicas_of(role).take_while(|&it| includes(it));
                addresses.set_role(role.name(), replicas.take(room).map(address));
                room = room.saturating_sub(job.spec.count(role) as usize);
            }
            addresses
        };
        Self { everyone: list(&|_| true), hubs: list(&|replica| is_hub(job, replica)) }
    }

    pub fn for_pod(&self, job: &Snapshot, pod: &PodView) -> &Addresses {
        let has_all = is_hub(job, pod.replica) || frameworks::all_know_each_other(job.spec);
        if has_all { &self.everyone } else { &self.hubs }
    }
}

/// When the pod's orders may next be written for no other reason than its addresses.
pub(super) fn next_turn(job: &Snapshot, pod: &PodView) -> Option<Timestamp> {
    let is_paced = !is_hub(job, pod.replica) && frameworks::all_know_each_other(job.spec);
    let last = Timestamp::from_second(pod.orders.time).ok().filter(|_| is_paced)?.min(job.now);
    Some(last + SignedDuration::from_secs((job.spec.size() / WRITES_PER_SECOND).into()))
}

fn is_hub(job: &Snapshot, replica: Replica) -> bool {
    replica == job.spec.chief || replica.role == Role::Ps
}
