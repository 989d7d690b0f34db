//! Keeps each pod's orders as they should be, and repeats those that didn't arrive.

use jiff::SignedDuration;
use muster_api::StopCause;
use muster_protocol::{Coordinator, Duty, Halt, Orders};

use super::{
    Change, Plan,
    addresses::{self, Directory},
    start_barrier,
};
use crate::{frameworks, observed::PodView, resources, snapshot::Snapshot};

/// A kubelet nearly always delivers within a second. When it doesn't, a second write helps.
const DELIVERY_TIMEOUT: SignedDuration = SignedDuration::from_secs(3);
/// So that an agent that never reads its orders can't cause writes for ever.
const MAX_UNREAD: u32 = 3;

pub(super) fn give(job: &Snapshot, mut pods: Vec<&PodView>, plan: &mut Plan) {
    // A pod that is terminating receives nothing.
    let is_at_work = |pod: &PodView| pod.termination.is_none() || job.has_inherited(pod);
    pods.retain(|pod| job.spec.agent && is_at_work(pod) && !pod.stopped);
    let barrier = start_barrier::check(job, &pods);
    plan.wake_by(barrier.wake, job.now);
    let timeouts = resources::first_orders(job.spec).timeouts;
    let (coordinator, directory) = (coordinator(job), Directory::of(job));
    for pod in pods {
        let mut orders = Orders { timeouts, ..pod.orders.clone() };
        if job.has_inherited(pod) {
            let is_alone = frameworks::hold_seconds(job.spec) == 0;
            (orders.attempt, orders.halt, orders.start) =
                (Some(job.attempt().number()), None, is_alone);
        }
        orders.start |= barrier.released.contains(&pod.replica);
        // It travels with the start order where it can, which saves a write.
        let stays =
            matches!(frameworks::duty(job.spec, pod.replica), Duty::Stay | Duty::SaveInStep);
        // The others only ask whether the chief is still there, which is not worth a write.
        let is_free = pod.replica != job.spec.chief && orders != pod.orders;
        if (stays || is_free) && orders.start && coordinator.is_some() {
            orders.coordinator.clone_from(&coordinator);
        }
        let addresses = directory.for_pod(job, pod);
        if pod.has_hosts && orders.start && orders.addresses != *addresses {
            match addresses::next_turn(job, pod)
                .filter(|&it| orders == pod.orders && !job.is_past(it))
            {
                Some(turn) => plan.wake_by([turn], job.now),
                None => orders.addresses = addresses.clone(),
            }
        }
        if orders != pod.orders || barrier.renewed.contains(&pod.replica) || went_astray(job, pod) {
            send(job, pod, orders, plan);
        }
    }
}

/// Has the program ended, if it hasn't, and its container kept.
pub(super) fn halt(job: &Snapshot, pod: &PodView, plan: &mut Plan) {
    if pod.orders.halt.is_none() || went_astray(job, pod) {
        let after_fault = job.attempt().stop_cause() == Some(StopCause::Fault);
        let halt = pod.orders.halt.or(Some(Halt { time: job.now.as_second(), after_fault }));
        send(job, pod, Orders { halt, ..pod.orders.clone() }, plan);
    }
}

pub(super) fn dismiss(job: &Snapshot, pod: &PodView, plan: &mut Plan) {
    send(job, pod, Orders { dismissed: true, ..pod.orders.clone() }, plan);
}

fn send(job: &Snapshot, pod: &PodView, orders: Orders, plan: &mut Plan) {
    let (serial, time) = (orders.serial.saturating_add(1), job.now.as_second());
    if pod.deletion.is_none() {
        plan.change(pod, Change::Order(Orders { serial, time, ..orders }.into()));
    }
}

fn coordinator(job: &Snapshot) -> Option<Coordinator> {
    let chief = job.intended_pod(job.spec.chief)?;
    let address = chief.agent_address(job.spec)?;
    Some(Coordinator { address, pod_uid: chief.uid.clone() })
}

fn went_astray(job: &Snapshot, pod: &PodView) -> bool {
    job.observed.heartbeats(pod).and_then(|it| it.fresh(job.now)).is_some_and(|latest| {
        let unread = pod.orders.serial.saturating_sub(latest.heartbeat.orders_serial);
        let waited = latest.time.as_second().saturating_sub(pod.orders.time);
        (1..=MAX_UNREAD).contains(&unread) && waited >= DELIVERY_TIMEOUT.as_secs()
    })
}
