//! What each watched kind of object tells of its job.

use std::{collections::HashSet, fmt::Debug};

use k8s_openapi::api::{core::v1::Pod, discovery::v1::EndpointSlice};
use kube::{Resource, ResourceExt, api::DynamicObject};
use muster_api::labels;
use muster_plan::{Observed, PodView, TrimmedPod, Workload};
use serde::de::DeserializeOwned;

use crate::cache::{Key, Staleness, State, StrayPod};

pub trait Watched: Resource + Clone + Debug + DeserializeOwned + Send + 'static {
    const NAME: &str;
    /// Other people's objects never reach the operator's memory.
    const SELECTOR: Option<&str> = Some(labels::JOB_UID);
    const IS_JOB: bool = false;
    const EXCUSES: &[u16] = &[];

    fn job_uid(&self) -> Option<String> {
        self.labels().get(labels::JOB_UID).cloned()
    }

    fn apply(self, state: &mut State);

    fn apply_listed(self, state: &mut State) {
        self.apply(state);
    }

    fn delete(self, state: &mut State);

    fn sweep(key: &Key, state: &mut State, listed_uids: &HashSet<String>);
}

impl Watched for DynamicObject {
    const NAME: &str = "trainingjobs";
    const SELECTOR: Option<&str> = None;
    const IS_JOB: bool = true;

    fn job_uid(&self) -> Option<String> {
        self.uid()
    }

    fn apply(self, state: &mut State) {
        state.apply_job(self);
    }

    fn delete(self, state: &mut State) {
        state.delete_job();
    }

    fn sweep(key: &Key, state: &mut State, listed_uids: &HashSet<String>) {
        if state.stored.is_some() && !listed_uids.contains(&key.uid) {
            state.mark_stale(Staleness::Now);
        }
    }
}

impl Watched for TrimmedPod {
    const NAME: &str = "pods";

    fn apply(self, state: &mut State) {
        apply_pod(&self, state, Observed::apply_pod);
    }

    fn apply_listed(self, state: &mut State) {
        apply_pod(&self, state, Observed::apply_listed_pod);
    }

    fn delete(self, state: &mut State) {
        // With grace left it can't have been removed, so it has only lost the watched label.
        if self.metadata.deletion_grace_period_seconds != Some(0) {
            state.strays.extend(stray(&self));
        }
        if let Some(pod) = PodView::of(&self) {
            state.observed.delete_pod(pod);
        }
    }

    fn sweep(_: &Key, state: &mut State, listed_uids: &HashSet<String>) {
        // The pod may instead be one that was created after the list was taken.
        if state.observed.pods().any(|pod| !listed_uids.contains(&pod.uid)) {
            state.mark_stale(Staleness::Now);
        }
    }
}

fn apply_pod(pod: &TrimmedPod, state: &mut State, see: fn(&mut Observed, PodView)) {
    if state.name.is_none() {
        let job_uid = pod.job_uid();
        let owner = pod.owner_references().iter().find(|it| Some(&it.uid) == job_uid.as_ref());
        state.name = owner.map(|owner| owner.name.clone());
    }
    if let Some(view) = PodView::of(pod) {
        return see(&mut state.observed, view);
    }
    state.strays.extend(stray(pod));
    if state.observed.pods().any(|known| Some(&known.uid) == pod.metadata.uid.as_ref()) {
        state.mark_stale(Staleness::Now);
    }
}

fn stray(pod: &Pod) -> Option<StrayPod> {
    let is_held = pod.finalizers().iter().any(|it| it == labels::FINALIZER);
    Some(StrayPod { uid: pod.uid().filter(|_| is_held)?, name: pod.name_any() })
}

impl Watched for EndpointSlice {
    const NAME: &str = "endpointslices";

    fn apply(self, state: &mut State) {
        let uid = self.uid().unwrap_or_default();
        let pods = self.endpoints.into_iter().filter_map(|it| it.target_ref?.uid);
        state.observed.apply_endpoints(uid, pods.collect());
    }

    fn delete(self, state: &mut State) {
        state.observed.delete_endpoints(&self.uid().unwrap_or_default());
    }

    fn sweep(_: &Key, state: &mut State, listed_uids: &HashSet<String>) {
        let gone = state.observed.endpoint_slices().filter(|uid| !listed_uids.contains(*uid));
        for uid in gone.map(String::from).collect::<Vec<_>>() {
            state.observed.delete_endpoints(&uid);
        }
    }
}

impl Watched for Workload {
    const NAME: &str = "workloads";
    /// Any user's label starts this watch, so neither Kueue nor rights to it can be counted on.
    const EXCUSES: &[u16] = &[403, 404];

    fn apply(self, state: &mut State) {
        state.observed.apply_workload(self);
    }

    fn delete(self, state: &mut State) {
        state.observed.delete_workload(Workload::uid(&self));
    }

    fn sweep(_: &Key, state: &mut State, listed_uids: &HashSet<String>) {
        if state.observed.workload().is_some_and(|it| !listed_uids.contains(Workload::uid(it))) {
            state.mark_stale(Staleness::Now);
        }
    }
}
