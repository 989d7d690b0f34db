//! What each kind of child tells of its job.

use std::{collections::HashSet, fmt::Debug, sync::Arc};

use jiff::Timestamp;
use k8s_openapi::api::{
    core::v1::{ConfigMap, Pod, Service},
    discovery::v1::EndpointSlice,
    networking::v1::NetworkPolicy,
};
use kube::{Resource, ResourceExt, core::PartialObjectMeta};
use muster_api::labels;
use muster_plan::{FinishedJob, Observed, PodView, RelatedKind, TrimmedPod, Workload};
use serde::de::DeserializeOwned;

use super::Sink;
use crate::{
    api::load,
    cache::{Cache, Key, Staleness, State, StrayPod},
    clock::now,
};

pub trait Child: Resource + Clone + Debug + DeserializeOwned + Send + 'static {
    const NAME: &str;
    /// Other people's objects never reach the operator's memory.
    const SELECTOR: &str = labels::JOB_UID;
    const EXCUSES: &[u16] = &[];

    fn job_uid(&self) -> Option<String> {
        self.labels().get(labels::JOB_UID).cloned()
    }

    /// Whether a job that has finished has yet to do something about it.
    fn concerns(&self, _job: &FinishedJob, _is_listed: bool) -> bool {
        false
    }

    fn apply(self, state: &mut State);

    fn apply_listed(self, state: &mut State) {
        self.apply(state);
    }

    fn delete(self, state: &mut State);

    fn sweep(state: &mut State, listed_uids: &HashSet<String>);
}

/// Files each object under its job.
pub(super) struct Children<'a>(pub &'a Arc<Cache>);

impl Children<'_> {
    fn deliver<K: Child>(
        &self,
        object: K,
        concerns: impl FnOnce(&K, &FinishedJob) -> bool,
        change: fn(K, &mut State),
    ) {
        let (Some(namespace), Some(uid)) = (object.namespace(), object.job_uid()) else { return };
        let key = Key { namespace, uid };
        if self.0.finished(&key).is_none_or(|job| concerns(&object, &job)) {
            self.0.update(&key, |state| change(object, state));
        }
    }
}

impl<K: Child> Sink<K> for Children<'_> {
    const SELECTOR: Option<&'static str> = Some(K::SELECTOR);
    const EXCUSES: &'static [u16] = K::EXCUSES;

    fn name(&self) -> &str {
        K::NAME
    }

    fn page_size(&self) -> u32 {
        load::page_size(self.0.largest_template())
    }

    fn apply(&self, object: K) {
        self.deliver(object, |it, job| it.concerns(job, false), K::apply);
    }

    fn apply_listed(&self, object: K) {
        self.deliver(object, |it, job| it.concerns(job, true), K::apply_listed);
    }

    fn delete(&self, object: K) {
        self.deliver(object, |_, _| false, K::delete);
    }

    fn sweep(&self, scope: Option<&str>, listed_uids: &HashSet<String>) {
        self.0.update_all(scope, |_, state| K::sweep(state, listed_uids));
    }
}

impl Child for TrimmedPod {
    const NAME: &str = "pods";

    /// Only a list shows a pod whose removal was begun and never finished.
    fn concerns(&self, job: &FinishedJob, is_listed: bool) -> bool {
        match PodView::of(self) {
            Some(pod) => !job.keeps(&pod) || is_listed && pod.is_removable(),
            None => stray(self).is_some(),
        }
    }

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
            state.observed.delete_pod(pod, now());
        }
    }

    fn sweep(state: &mut State, listed_uids: &HashSet<String>) {
        // The pod may instead be one that was created after the list was taken.
        if state.observed.pods().any(|pod| !listed_uids.contains(&pod.uid)) {
            state.mark_stale(Staleness::Now);
        }
    }
}

fn apply_pod(pod: &TrimmedPod, state: &mut State, apply: fn(&mut Observed, PodView, Timestamp)) {
    if state.name.is_none() {
        let job_uid = pod.job_uid();
        let owner = pod.owner_references().iter().find(|it| Some(&it.uid) == job_uid.as_ref());
        state.name = owner.map(|owner| owner.name.clone());
    }
    if let Some(view) = PodView::of(pod) {
        return apply(&mut state.observed, view, now());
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

impl Child for EndpointSlice {
    const NAME: &str = "endpointslices";

    fn apply(self, state: &mut State) {
        let uid = self.uid().unwrap_or_default();
        let pods = self.endpoints.into_iter().flatten().filter_map(|it| it.target_ref?.uid);
        state.observed.apply_endpoints(uid, pods.collect());
    }

    fn delete(self, state: &mut State) {
        state.observed.delete_endpoints(&self.uid().unwrap_or_default());
    }

    fn sweep(state: &mut State, listed_uids: &HashSet<String>) {
        let gone = state.observed.endpoint_slices().filter(|uid| !listed_uids.contains(*uid));
        for uid in gone.map(String::from).collect::<Vec<_>>() {
            state.observed.delete_endpoints(&uid);
        }
    }
}

impl Child for Workload {
    const NAME: &str = "workloads";
    /// Any user's label starts this watch, so neither Kueue nor rights to it can be counted on.
    const EXCUSES: &[u16] = &[403, 404];

    fn concerns(&self, _: &FinishedJob, _: bool) -> bool {
        !self.is_over()
    }

    fn apply(self, state: &mut State) {
        state.observed.apply_workload(self);
    }

    fn delete(self, state: &mut State) {
        state.observed.delete_workload(Workload::uid(&self));
    }

    fn sweep(state: &mut State, listed_uids: &HashSet<String>) {
        if state.observed.workload().is_some_and(|it| !listed_uids.contains(Workload::uid(it))) {
            state.mark_stale(Staleness::Now);
        }
    }
}

/// A Service, a ConfigMap or a NetworkPolicy, of which only the metadata is watched.
pub trait Discovery: Resource<DynamicType = ()> + Clone + Debug + Send + 'static {
    const KIND: RelatedKind;
}

impl Discovery for Service {
    const KIND: RelatedKind = RelatedKind::Service;
}

impl Discovery for ConfigMap {
    const KIND: RelatedKind = RelatedKind::ConfigMap;
}

impl Discovery for NetworkPolicy {
    const KIND: RelatedKind = RelatedKind::NetworkPolicy;
}

impl<K: Discovery> Child for PartialObjectMeta<K> {
    const NAME: &str = K::KIND.names().2;
    /// A replica's own Service has no label with the UID, since its EndpointSlices would inherit it.
    const SELECTOR: &str = labels::JOB;
    /// Without the right, what is deleted is made again only by the next operator.
    const EXCUSES: &[u16] = &[403];

    fn job_uid(&self) -> Option<String> {
        let owner = self.owner_references().iter().find(|it| it.controller == Some(true))?;
        owner.api_version.starts_with("muster.dev/").then(|| owner.uid.clone())
    }

    fn apply(self, state: &mut State) {
        if self.metadata.deletion_timestamp.is_none() {
            let uid = self.uid().unwrap_or_default();
            state.observed.apply_discovery_object(K::KIND, &self.name_any(), &uid);
        }
    }

    fn delete(self, state: &mut State) {
        state.observed.delete_discovery_object(&self.name_any(), &self.uid().unwrap_or_default());
    }

    fn sweep(state: &mut State, listed_uids: &HashSet<String>) {
        state.observed.retain_discovery_objects(K::KIND, |uid| listed_uids.contains(uid));
    }
}
