//! Keeps each pod's orders as they should be, and repeats those that didn't arrive.

use jiff::SignedDuration;
use muster_api::Job;
use muster_protocol::{Coordinator, Duty, Orders, Timeouts};

use crate::{Change, PodView, pass::Pass, shutdown, start};

/// A kubelet nearly always delivers within a second. When it doesn't, a second write helps.
const PATIENCE: SignedDuration = SignedDuration::from_secs(3);
/// So that an agent that never reads its orders can't cause writes for ever.
const MOST_UNREAD: u32 = 3;

/// The orders that a pod is created with.
pub(crate) fn first(job: &Job) -> Orders {
    Orders { timeouts: timeouts(job), ..Orders::default() }
}

fn timeouts(Job { watchdog, .. }: &Job) -> Timeouts {
    Timeouts {
        heartbeat: watchdog.heartbeat_timeout,
        first_step: watchdog.first_step_timeout,
        step: watchdog.step_timeout,
        exit: watchdog.exit_timeout,
    }
}

pub(crate) fn give(pass: &mut Pass, mut pods: Vec<&PodView>) {
    // A pod that is terminating receives nothing.
    pods.retain(|pod| pass.job.agent && pod.ending.is_none() && !pod.stopped);
    let released = start::releasable(pass, &pods);
    let coordinator = coordinator(pass);
    for pod in pods {
        let mut orders = Orders { timeouts: timeouts(pass.job), ..pod.orders.clone() };
        orders.start |= released.contains(&pod.replica);
        // It travels with the start order where it can, which saves a write.
        let stays = matches!(shutdown::duty(pass.job, pod.replica), Duty::Stay | Duty::SaveInStep);
        // The others only ask whether the chief is still there, which is not worth a write.
        let is_free = pod.replica != pass.job.chief && orders != pod.orders;
        if (stays || is_free) && orders.start && coordinator.is_some() {
            orders.coordinator.clone_from(&coordinator);
        }
        if orders != pod.orders || went_astray(pass, pod) {
            (orders.serial, orders.time) = (orders.serial.saturating_add(1), pass.now.as_second());
            pass.plan.change(pod, Change::Order(orders));
        }
    }
}

fn coordinator(pass: &Pass) -> Option<Coordinator> {
    let chief = pass.pod(pass.job.chief)?;
    let address = chief.agent_address(pass.job)?;
    Some(Coordinator { address, pod_uid: chief.uid.clone() })
}

fn went_astray(pass: &Pass, pod: &PodView) -> bool {
    pass.heard(pod).is_some_and(|heard| {
        let unread = pod.orders.serial.saturating_sub(heard.heartbeat.orders_serial);
        let waited = heard.time.as_second().saturating_sub(pod.orders.time);
        (1..=MOST_UNREAD).contains(&unread) && waited >= PATIENCE.as_secs()
    })
}
