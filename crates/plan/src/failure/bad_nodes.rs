//! The nodes that a job keeps off: which, why and for how long.

use jiff::{SignedDuration, Timestamp};
use muster_api::{AvoidReason, AvoidedNode, HardwareFault, Status};

use super::ReplicaFailure;
use crate::{observed::PodView, snapshot::Snapshot};

const MAX_AVOIDED: usize = 32;
/// A survivor's last step is stored after the fault, and is no progress.
const AFTER_A_FAULT: SignedDuration = SignedDuration::from_secs(60);
/// Where each attempt counts its steps from 0, going on for so long passes for progress too.
const LONG_RUN: SignedDuration = SignedDuration::from_hours(1);

const fn lifetime(reason: AvoidReason) -> SignedDuration {
    match reason {
        AvoidReason::HardwareFault => SignedDuration::from_hours(24),
        AvoidReason::RepeatedFaults | AvoidReason::Rejected => SignedDuration::from_hours(1),
        AvoidReason::Marked => SignedDuration::from_mins(10),
    }
}

/// Takes in failures that have just been judged. The root cause is first.
pub(crate) fn record(
    failures: &[ReplicaFailure],
    is_counted: bool,
    status: &mut Status,
    now: Timestamp,
) {
    if let Some(first) = failures.first().filter(|_| is_counted) {
        let last = std::mem::replace(&mut status.node_faults.last_node, first.node.clone());
        if last == first.node {
            avoid(first, AvoidReason::RepeatedFaults, status, now);
        }
    }
    for failure in failures {
        if failure.mark.is_some() {
            avoid(failure, AvoidReason::Marked, status, now);
        } else if failure.is_rejection {
            avoid(failure, AvoidReason::Rejected, status, now);
        } else if failure.is_hardware() {
            avoid(failure, AvoidReason::HardwareFault, status, now);
            let step = status.progress.as_ref().map(|it| it.step);
            status.node_faults.hardware =
                Some(HardwareFault { attempt: status.attempt, time: now, step });
        }
    }
}

fn avoid(failure: &ReplicaFailure, reason: AvoidReason, status: &mut Status, now: Timestamp) {
    let Some(name) = failure.node.clone() else { return };
    let (nodes, until) = (&mut status.avoided_nodes, now + lifetime(reason));
    let mut node = AvoidedNode { name, reason, mark: failure.mark.clone(), until, relaxed: false };
    if let Some(known) = nodes.extract_if(.., |it| it.name == node.name).next() {
        // Weak evidence is not worth a second wait for room elsewhere.
        node.relaxed = known.relaxed && reason < AvoidReason::HardwareFault;
        (node.reason, node.until) = (reason.max(known.reason), until.max(known.until));
        node.mark = node.mark.or(known.mark);
    }
    nodes.push(node);
    // To forget a mark would be to move for it again.
    if nodes.len() > MAX_AVOIDED {
        nodes.remove(nodes.iter().position(|it| it.mark.is_none()).unwrap_or(MAX_AVOIDED));
    }
}

/// Forgets marks that have been lifted, and nodes whose time is up.
pub(crate) fn expire(job: &Snapshot, status: &mut Status) {
    let is_known = job.observed.marked_nodes.is_some() || !job.observed.settings.watches_nodes;
    status.avoided_nodes.retain_mut(|node| {
        node.mark.take_if(|mark| is_known && mark_of(job, &node.name) != Some(mark));
        node.mark.is_some() || !job.is_past(node.until)
    });
}

/// Whether the pod is to leave its node at the next restart.
pub(crate) fn is_misplaced(job: &Snapshot, pod: &PodView) -> bool {
    entry(job, pod).is_some_and(|it| !it.relaxed)
}

/// The mark of the pod's node, if the job has yet to move for it.
pub(super) fn new_mark<'a>(job: &Snapshot<'a>, pod: &PodView) -> Option<&'a String> {
    let mark = mark_of(job, pod.node.as_ref()?).filter(|_| job.status.finishing_time.is_none())?;
    let marks = job.status.avoided_nodes.iter().filter(|it| it.mark.is_some());
    let has_moved = entry(job, pod).is_some_and(|it| it.mark.as_ref() == Some(mark));
    (!has_moved && marks.count() < MAX_AVOIDED).then_some(mark)
}

pub(crate) fn describe_stay(job: &Snapshot) -> Option<String> {
    job.observed.pods().filter(|it| it.is_running() && !it.is_told_to_go()).find_map(|pod| {
        let (replica, node) = (pod.replica, pod.node.as_ref()?);
        let mark = mark_of(job, node).filter(|_| new_mark(job, pod).is_none())?;
        Some(format!(
            "{replica} is on {node}, which is marked unhealthy ({mark}). It stays, as the job has \
             tried to move off it."
        ))
    })
}

/// Only the first hardware fault since the job last made progress is uncounted.
pub(super) fn excuses_hardware(status: &Status) -> bool {
    let Some(last) = status.node_faults.hardware else { return true };
    status.progress.as_ref().is_some_and(|it| {
        (it.attempt > last.attempt || it.time > last.time + AFTER_A_FAULT)
            && (Some(it.step) > last.step || !it.is_global && it.time > last.time + LONG_RUN)
    })
}

fn entry<'a>(job: &Snapshot<'a>, pod: &PodView) -> Option<&'a AvoidedNode> {
    job.status.avoided_nodes.iter().find(|it| Some(&it.name) == pod.node.as_ref())
}

fn mark_of<'a>(job: &Snapshot<'a>, node: &str) -> Option<&'a String> {
    job.observed.marked_nodes.as_ref()?.get(node)
}
