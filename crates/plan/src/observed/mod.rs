//! What is known of one job's surroundings.
//!
//! News comes from watches, from replies to writes and from lists, in any order. [`Observed`]
//! keeps the latest version of each pod, so it is never behind a write that was acknowledged.

mod blocker;
mod ending;
mod hearing;
mod neighbours;
mod pod;
mod refusal;
mod workload;

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    sync::Arc,
};

use jiff::Timestamp;
use muster_api::{Replica, Version};

pub(crate) use self::{
    ending::{Cause, Ending},
    hearing::{Heard, trim_progress},
    pod::Program,
    workload::{PodSetUpdate, Reclaimable, WorkloadCondition},
};
pub use self::{
    hearing::{Answer, Listener},
    pod::{PodView, TrimmedPod},
    refusal::{Refusal, RefusalKind, Subject},
    workload::Workload,
};
use crate::OperatorSettings;

#[derive(Clone, Debug, Default)]
pub struct Observed {
    pub(crate) settings: Arc<OperatorSettings>,
    pods: BTreeMap<Replica, Sighting>,
    /// The version of the last full list. Older news is stale.
    listed: Version,
    /// The UIDs of the pods in each of the Service's EndpointSlices.
    published: BTreeMap<String, HashSet<String>>,
    /// The Services and ConfigMaps that are known to exist.
    pub(crate) support: BTreeSet<String>,
    pub(crate) refusals: BTreeMap<Subject, Refusal>,
    hearings: BTreeMap<Replica, hearing::Hearing>,
    pub(crate) neighbours: neighbours::Neighbours,
    pub(crate) status_stored: Option<Timestamp>,
}

#[derive(Clone, Debug)]
struct Sighting {
    pod: PodView,
    /// A pod that is gone is remembered: it may have succeeded, and old news must not revive it.
    gone: bool,
}

impl Observed {
    pub fn new(settings: Arc<OperatorSettings>) -> Self {
        Self { settings, ..Self::default() }
    }

    pub fn see_pod(&mut self, pod: PodView) {
        self.see(Sighting { gone: pod.is_removable(), pod });
    }

    /// A list shows what exists, even a pod whose removal was begun and never finished.
    pub fn see_pod_listed(&mut self, pod: PodView) {
        self.see(Sighting { pod, gone: false });
    }

    pub fn see_pod_gone(&mut self, pod: PodView) {
        self.see(Sighting { pod, gone: true });
    }

    fn see(&mut self, news: Sighting) {
        let age = |it: &Sighting| (it.pod.version, it.gone);
        let known = self.pods.get(&news.pod.replica);
        if news.pod.version > self.listed && known.is_none_or(|known| age(&news) > age(known)) {
            self.pods.insert(news.pod.replica, news);
        }
    }

    /// Takes in a list of all the job's pods as they stood at `version`.
    pub fn see_all_pods(&mut self, pods: impl IntoIterator<Item = PodView>, version: Version) {
        for known in self.pods.values_mut().filter(|known| known.pod.version <= version) {
            known.gone = true;
        }
        for pod in pods {
            if self.pods.get(&pod.replica).is_none_or(|known| known.pod.version <= version) {
                self.pods.insert(pod.replica, Sighting { pod, gone: false });
            }
        }
        self.listed = self.listed.max(version);
    }

    pub fn see_endpoints(&mut self, slice: String, pod_uids: HashSet<String>) {
        self.published.insert(slice, pod_uids);
    }

    pub fn see_endpoints_gone(&mut self, slice: &str) {
        self.published.remove(slice);
        // Slices go with their Service, which nothing else would notice the loss of.
        if self.published.is_empty() {
            self.support.clear();
        }
    }

    pub fn see_support(&mut self, name: &str) {
        self.support.insert(name.to_owned());
    }

    pub fn see_status_stored(&mut self, now: Timestamp) {
        self.status_stored = Some(now);
    }

    pub fn endpoint_slices(&self) -> impl Iterator<Item = &str> {
        self.published.keys().map(String::as_str)
    }

    /// The pods that exist, whatever their attempt.
    pub fn pods(&self) -> impl Iterator<Item = &PodView> {
        self.pods.values().filter(|it| !it.gone).map(|it| &it.pod)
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

    pub(crate) fn is_published(&self, pod: &PodView) -> bool {
        self.published.values().any(|slice| slice.contains(&pod.uid))
    }
}
