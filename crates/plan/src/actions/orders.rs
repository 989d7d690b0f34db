//! Keeps each pod's orders as they should be, and repeats those that didn't arrive.

use jiff::SignedDuration;
use muster_protocol::{Coordinator, Duty, Orders};

use super::{Change, Plan, start_barrier};
use crate::{frameworks, observed::PodView, resources, snapshot::Snapshot};

/// A kubelet nearly always delivers within a second. When it doesn't, a second write helps.
const DELIVERY_TIMEOUT: SignedDuration = SignedDuration::from_secs(3);
/// So that an agent that never reads its orders can't cause writes for ever.
const MAX_UNREAD: u32 = 3;

pub(super) fn give(job: &Snapshot, mut pods: Vec<&PodView>, plan: &mut Plan) {
    // A pod that is terminating receives nothing.
    pods.retain(|pod| job.spec.agent && pod.termination.is_none() && !pod.stopped);
    let barrier = start_barrier::check(job, &pods);
    plan.wake_by(barrier.wake, job.now);
    let timeouts = resources::first_orders(job.spec).timeouts;
    let coordinator = coordinator(job);
    for pod in pods {
        let mut orders = Orders { timeouts, ..pod.orders.clone() };
        orders.start |= barrier.released.contains(&pod.replica);
        // It travels with the start order where it can, which saves a write.
        let stays =
            matches!(frameworks::duty(job.spec, pod.replica), Duty::Stay | Duty::SaveInStep);
        // The others only ask whether the chief is still there, which is not worth a write.
        let is_free = pod.replica != job.spec.chief && orders != pod.orders;
        if (stays || is_free) && orders.start && coordinator.is_some() {
            orders.coordinator.clone_from(&coordinator);
        }
        if orders != pod.orders || barrier.renewed.contains(&pod.replica) || went_astray(job, pod) {
            (orders.serial, orders.time) = (orders.serial.saturating_add(1), job.now.as_second());
            plan.change(pod, Change::Order(orders));
        }
    }
}

fn coordinator(job: &Snapshot) -> Option<Coordinator> {
    let chief = job.pod(job.spec.chief)?;
    let address = chief.agent_address(job.spec)?;
    Some(Coordinator { address, pod_uid: chief.uid.clone() })
}

fn went_astray(job: &Snapshot, pod: &PodView) -> bool {
    job.heartbeat(pod).is_some_and(|latest| {
        let unread = pod.orders.serial.saturating_sub(latest.heartbeat.orders_serial);
        let waited = latest.time.as_second().saturating_sub(pod.orders.time);
        (1..=MAX_UNREAD).contains(&unread) && waited >= DELIVERY_TIMEOUT.as_secs()
    })
}
