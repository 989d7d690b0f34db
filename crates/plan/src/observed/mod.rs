//! What is known of one job's surroundings.
//!
//! Watch events, replies to writes and lists come in any order. [`Observed`] keeps the latest
//! version of each pod, so it is never behind a write that was acknowledged.

mod arrival;
mod blocker;
mod claims;
mod clock_skew;
mod discovery;
mod heartbeats;
mod pod;
mod refusal;
mod related;
mod request;
mod settings;
mod sidecar;
mod termination;
mod workload;

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use jiff::Timestamp;
use muster_api::{Replica, Version};

use self::{arrival::Arrival, clock_skew::Lead};
pub(crate) use self::{
    claims::Claims,
    heartbeats::{LastHeartbeat, trim_progress},
    pod::has_fatal_probe,
    workload::{PodSetUpdate, Reclaimable, WorkloadCondition},
};
pub use self::{
    heartbeats::{HeartbeatReply, HeartbeatTarget},
    pod::{PodView, Program, TrimmedPod},
    refusal::{Refusal, RefusalKind, Subject},
    request::{RelatedKind, Request, Verb},
    settings::{AgentImage, OperatorSettings},
    termination::{Cause, FailureReason, Termination},
    workload::Workload,
};

#[derive(Clone, Debug, Default)]
pub struct Observed {
    pub(crate) settings: Arc<OperatorSettings>,
    pods: BTreeMap<Replica, PodEntry>,
    /// The version of the last full list. Older events are stale.
    listed: Version,
    /// The UIDs of the pods in each of the Service's EndpointSlices.
    published: BTreeMap<String, HashSet<String>>,
    /// By name.
    pub(crate) discovery: BTreeMap<String, discovery::DiscoveryEntry>,
    pub(crate) refusals: BTreeMap<Subject, Refusal>,
    heartbeats: BTreeMap<Replica, heartbeats::Heartbeats>,
    pub(crate) related: related::Related,
    pub(crate) status_stored: Option<Timestamp>,
    /// `None` until the nodes have been listed, and for ever where they aren't watched.
    pub marked_nodes: Option<Arc<MarkedNodes>>,
    /// The cluster serves Kubernetes' own PodGroups, and the operator may use them.
    pub has_native_gangs: bool,
}

/// The nodes that the cluster's monitors call unhealthy, each with its mark.
pub type MarkedNodes = BTreeMap<String, String>;

#[derive(Clone, Debug)]
struct PodEntry {
    pod: PodView,
    /// A pod that is gone is remembered: it may have succeeded, and a late event must not revive it.
    gone: bool,
    lead: Lead,
    /// When it was first seen to hold nothing.
    released: Option<Timestamp>,
    arrival: Option<Arrival>,
}

impl Observed {
    pub fn new(settings: Arc<OperatorSettings>) -> Self {
        Self { settings, ..Self::default() }
    }

    pub fn apply_pod(&mut self, pod: PodView, now: Timestamp) {
        self.merge(pod.is_removable(), pod, now);
    }

    /// A list shows what exists, even a pod whose removal was begun and never finished.
    pub fn apply_listed_pod(&mut self, pod: PodView, now: Timestamp) {
        self.merge(false, pod, now);
    }

    pub fn delete_pod(&mut self, pod: PodView, now: Timestamp) {
        self.merge(true, pod, now);
    }

    fn merge(&mut self, gone: bool, pod: PodView, now: Timestamp) {
        let known = self.pods.get(&pod.replica).map(|it| (it.pod.version, it.gone));
        if pod.version > self.listed && Some((pod.version, gone)) > known {
            self.insert(gone, pod, now);
        }
    }

    fn insert(&mut self, gone: bool, mut pod: PodView, now: Timestamp) {
        let known = self.pods.get(&pod.replica).filter(|known| known.pod.uid == pod.uid);
        let seen_before = known.map(|it| it.released);
        let arrival = (pod.is_about_to_run)
            .then(|| known.and_then(|it| it.arrival).unwrap_or(Arrival::expected(now)));
        let lead = known.map(|it| it.lead).unwrap_or_default().correct(&mut pod, now);
        if let Some(last) = self.heartbeats(&pod).and_then(|it| it.last.as_ref()) {
            pod.stand_by(last);
        }
        // One that ended while the operator was away has only its own word for when.
        let ended = seen_before.map_or(pod.exited.or(pod.admitted), |it| it.or(Some(now)));
        let released = (gone || pod.terminal).then(|| ended.unwrap_or(now));
        // A template may be replaced between attempts, under the same name.
        if gone {
            self.related.claims = Claims::default();
        }
        self.pods.insert(pod.replica, PodEntry { pod, gone, lead, released, arrival });
    }

    /// Takes in a list of all the job's pods as they stood at `version`.
    pub fn replace_pods(
        &mut self,
        pods: impl IntoIterator<Item = PodView>,
        version: Version,
        now: Timestamp,
    ) {
        for known in self.pods.values_mut().filter(|known| known.pod.version <= version) {
            known.gone = true;
            known.released.get_or_insert(now);
        }
        for pod in pods {
            if self.pods.get(&pod.replica).is_none_or(|known| known.pod.version <= version) {
                self.insert(false, pod, now);
            }
        }
        self.listed = self.listed.max(version);
    }

    pub fn apply_endpoints(&mut self, slice: String, pod_uids: HashSet<String>) {
        self.published.insert(slice, pod_uids);
    }

    pub fn delete_endpoints(&mut self, slice: &str) {
        self.published.remove(slice);
    }

    pub fn record_status_write(&mut self, now: Timestamp) {
        self.status_stored = Some(now);
    }

    pub fn endpoint_slices(&self) -> impl Iterator<Item = &str> {
        self.published.keys().map(String::as_str)
    }

    /// The pods that exist, whatever their attempt.
    pub fn pods(&self) -> impl Iterator<Item = &PodView> {
        self.pods.values().filter(|it| !it.gone).map(|it| &it.pod)
    }

    /// Each replica's latest pod that has had a node: from when, and until when if it is over.
    pub(crate) fn tenancies(
        &self,
    ) -> impl Iterator<Item = (&PodView, Timestamp, Option<Timestamp>)> {
        let placed = self.pods.values().filter(|it| it.pod.node.is_some());
        placed.filter_map(|it| Some((&it.pod, it.pod.bound.or(it.pod.admitted)?, it.released)))
    }

    /// Whether every pod has ended or gone, so that the job holds nothing.
    pub(crate) fn is_idle(&self) -> bool {
        self.pods().all(|pod| pod.terminal)
    }

    pub(crate) fn pod(&self, replica: Replica) -> Option<&PodView> {
        self.pods.get(&replica).filter(|it| !it.gone).map(|it| &it.pod)
    }

    /// The replica's latest pod, as it was last seen, even if it is gone.
    pub(crate) fn last_pod(&self, replica: Replica) -> Option<&PodView> {
        self.pods.get(&replica).map(|it| &it.pod)
    }

    /// The times at which pods will look different, though nothing has been written.
    pub(crate) fn timers(&self) -> impl Iterator<Item = Timestamp> {
        self.pods().flat_map(|pod| [pod.sandbox_due(), pod.removal_due()]).flatten()
    }

    /// Whether its training container runs, by its kubelet's word or its agent's.
    pub(crate) fn has_arrived(&self, pod: &PodView) -> bool {
        pod.program == Program::Running || self.arrival(pod).is_some_and(|it| it.has_answered)
    }

    fn arrival(&self, pod: &PodView) -> Option<Arrival> {
        self.pods.get(&pod.replica)?.arrival
    }

    pub(crate) fn is_published(&self, pod: &PodView) -> bool {
        self.published.values().any(|slice| slice.contains(&pod.uid))
    }
}
