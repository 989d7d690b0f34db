//! What a plan asks of the API server.

use jiff::Timestamp;
use muster_api::{Phase, Replica, Status, labels};
use muster_protocol::Orders;
use serde_json::{Value, json};

use super::NewPod;
use crate::{
    observed::{PodView, Program, Request, Subject},
    resources::DiscoveryObject,
    snapshot::Snapshot,
};

/// One reconcile's worth of writes, in the order in which they must be made.
#[derive(Debug, Default)]
pub struct Plan {
    /// Stored first, and only over the version that was planned from. If that fails, so does the
    /// whole plan.
    pub status: Option<Status>,
    pub changes: Vec<PodWrite>,
    /// What pods need in order to work. If one can't be made, `pods` are not made either.
    pub discovery: Vec<DiscoveryObject>,
    pub pods: Vec<NewPod>,
    pub events: Vec<Event>,
    pub requests: Vec<Request>,
    /// Delete the job, if it is still at the version that was planned from.
    pub delete_job: bool,
    /// It only keeps records, so it may give way to other jobs' pods for a few seconds.
    pub can_wait: bool,
    /// When to plan again even if nothing has changed.
    pub wake: Option<Timestamp>,
}

impl Plan {
    /// A plan stays short however large the job, so that a verdict never queues behind a launch.
    pub(crate) const MAX_WRITES: usize = 500;

    pub(crate) fn change(&mut self, pod: &PodView, change: Change) {
        if self.changes.len() < Self::MAX_WRITES {
            let (name, uid) = (pod.name.clone(), pod.uid.clone());
            self.changes.push(PodWrite { replica: pod.replica, name, uid, change });
        }
    }

    /// One request a subject in each plan, so that a refusal is always of the one that is due.
    pub(super) fn request(&mut self, job: &Snapshot, request: Option<Request>) {
        let Some(request) = request else { return };
        let subject = request.kind.subject();
        let is_busy = self.requests.iter().any(|it| it.kind.subject() == subject);
        if !is_busy && self.room_for(job, subject) > 0 {
            self.requests.push(request);
        }
    }

    /// After a refusal, one write at a time finds out whether it still stands. Until that write is
    /// due there is no room, and the plan asks to be woken for it.
    pub(super) fn room_for(&mut self, job: &Snapshot, subject: Subject) -> usize {
        let Some(refusal) = job.refusal(subject) else { return Self::MAX_WRITES };
        self.wake_by([refusal.retry_time()], job.now);
        usize::from(job.is_past(refusal.retry_time()))
    }

    /// Asks to be woken at the first of these times that is still to come.
    pub(crate) fn wake_by(&mut self, times: impl IntoIterator<Item = Timestamp>, now: Timestamp) {
        self.wake = times.into_iter().filter(|&time| time > now).chain(self.wake).min();
    }

    /// Whether no pod would start, end or go any later if the plan were put off.
    pub(crate) fn only_keeps_records(&self, job: &Snapshot) -> bool {
        let is_launched = job.status.phase == Phase::Starting
            && job.attempt().is_under_way()
            && job.observed.pods().all(|pod| pod.program == Program::NotStarted);
        let is_tidying = job.status.phase.is_final()
            && self.changes.iter().all(|it| it.change == Change::RemoveFinalizer);
        (is_launched && self.changes.is_empty() || is_tidying)
            && self.discovery.is_empty()
            && self.pods.is_empty()
            && self.requests.is_empty()
    }

    /// Whether others that [can wait](Self::can_wait) are to give way to it.
    pub fn moves_pods(&self) -> bool {
        !self.can_wait && self.pods.len() + self.changes.len() > 0
    }

    /// Whether the plan writes anything. If so, there may be more to do straight after it.
    pub fn writes(&self) -> bool {
        self.status.is_some()
            || self.delete_job
            || !self.changes.is_empty()
            || !self.discovery.is_empty()
            || !self.pods.is_empty()
            || !self.requests.is_empty()
    }
}

/// A change to one pod, and never to a later pod of the same name.
#[derive(Clone, Debug, PartialEq)]
pub struct PodWrite {
    pub replica: Replica,
    pub name: String,
    pub uid: String,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Order(Box<Orders>),
    /// End the pod's containers and keep its logs.
    Stop,
    RemoveFinalizer,
    Delete,
    /// Delete without waiting for the kubelet.
    Force,
}

impl Change {
    /// What to note a refusal of this change under, where the planner has a use for it.
    pub fn subject(&self) -> Option<Subject> {
        match self {
            Self::Stop => Some(Subject::Stop),
            Self::Delete | Self::Force => Some(Subject::Delete),
            Self::Order(_) | Self::RemoveFinalizer => None,
        }
    }

    /// The change as a strategic merge patch to the pod with this UID, unless it is a deletion.
    pub fn patch(&self, uid: &str) -> Option<Value> {
        Some(match self {
            Self::Order(orders) => {
                let annotations = json!({Orders::ANNOTATION: orders.encode()});
                // In one write, so that the label never differs from what the agent runs next.
                match orders.attempt.map(|it| json!({labels::ATTEMPT: it.to_string()})) {
                    Some(labels) => {
                        json!({"metadata": {"uid": uid, "annotations": annotations, "labels": labels}})
                    }
                    None => json!({"metadata": {"uid": uid, "annotations": annotations}}),
                }
            }
            Self::Stop => json!({
                "metadata": {"uid": uid, "annotations": {labels::STOPPED: "true"}},
                "spec": {"activeDeadlineSeconds": 1},
            }),
            Self::RemoveFinalizer => json!({
                "metadata": {"uid": uid, "$deleteFromPrimitiveList/finalizers": [labels::FINALIZER]},
            }),
            Self::Delete | Self::Force => return None,
        })
    }
}

/// A Kubernetes Event about the job.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub warning: bool,
    pub reason: String,
    pub note: String,
}
