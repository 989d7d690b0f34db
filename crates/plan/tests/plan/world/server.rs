//! An API server for one job, with the rules that plans depend on: versions, graceful deletion
//! and finalizers.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use k8s_openapi::{api::core::v1::Pod, apimachinery::pkg::apis::meta::v1::Time};
use muster_api::{Replica, Status, Stored, labels};
use muster_plan::{Change, PodWrite};
use muster_protocol::Orders;
use serde_json::json;

use super::{Spec, kubelet};

#[derive(Clone, Debug)]
pub enum WatchEvent {
    Pod(Pod),
    PodGone(Pod),
}

pub struct Server {
    pub spec: Spec,
    pub status: Status,
    pub job: Stored,
    pub pods: BTreeMap<Replica, Pod>,
    /// What a watch has yet to deliver.
    pub watch_events: Vec<WatchEvent>,
    pub version: u64,
    pub now: Timestamp,
}

impl Server {
    pub fn new(spec: Spec) -> Self {
        Self {
            job: read(&spec),
            spec,
            status: Status::default(),
            pods: BTreeMap::new(),
            watch_events: Vec::new(),
            version: 1,
            now: "2026-01-01T00:00:00Z".parse().unwrap(),
        }
    }

    pub fn store_status(&mut self, status: Status) {
        // Through JSON, so that only what is really stored is remembered.
        self.status = serde_json::from_value(json!(status)).unwrap();
        self.touch_job();
    }

    pub fn edit(&mut self, spec: Spec) {
        self.job = Stored { generation: self.job.generation + 1, ..read(&spec) };
        self.spec = spec;
        self.touch_job();
    }

    fn touch_job(&mut self) {
        self.version += 1;
        self.job.version.0 = self.version;
        self.job.status = Some(self.status.clone());
    }

    /// `None` if the name is taken.
    pub fn create(&mut self, replica: Replica, mut pod: Pod) -> Option<Pod> {
        if self.pods.contains_key(&replica) {
            return None;
        }
        pod.metadata.uid = Some(format!("pod-{}", self.version));
        self.pods.insert(replica, pod);
        self.update(replica, |_| {})
    }

    /// `None` if that very pod is gone.
    pub fn change(&mut self, write: &PodWrite) -> Option<Pod> {
        self.pods
            .get(&write.replica)
            .filter(|pod| pod.metadata.uid.as_ref() == Some(&write.uid))?;
        let annotate = |pod: &mut Pod, key: &str, value| {
            pod.metadata.annotations.get_or_insert_default().insert(key.into(), value);
        };
        match &write.change {
            Change::Force => self.delete(write.replica, 0),
            Change::Delete => self.delete(write.replica, 30),
            Change::Order(orders) => self.update(write.replica, |pod| {
                annotate(pod, Orders::ANNOTATION, orders.encode());
                let attempt = orders.attempt.map(|it| (labels::ATTEMPT.into(), it.to_string()));
                pod.metadata.labels.as_mut().unwrap().extend(attempt);
            }),
            Change::Stop => self.update(write.replica, |pod| {
                annotate(pod, labels::STOPPED, "true".into());
                pod.spec.as_mut().unwrap().active_deadline_seconds = Some(1);
            }),
            Change::RemoveFinalizer => {
                self.update(write.replica, |pod| pod.metadata.finalizers = None)
            }
        }
    }

    pub fn delete(&mut self, replica: Replica, grace_seconds: i64) -> Option<Pod> {
        let now = self.now;
        self.update(replica, |pod| {
            let needs_kubelet = kubelet::is_bound(pod) && !kubelet::is_terminal(pod);
            let grace = if needs_kubelet { grace_seconds } else { 0 };
            let earlier = pod.metadata.deletion_grace_period_seconds;
            if earlier.is_none_or(|earlier| grace < earlier) {
                // A shorter grace still counts from the first request.
                let due = pod.metadata.deletion_timestamp.as_ref().map_or(now, |due| due.0);
                let change = SignedDuration::from_secs(grace - earlier.unwrap_or(0));
                pod.metadata.deletion_grace_period_seconds = Some(grace);
                pod.metadata.deletion_timestamp = Some(Time(due + change));
            }
        })
    }

    pub fn update(&mut self, replica: Replica, change: impl FnOnce(&mut Pod)) -> Option<Pod> {
        let pod = self.pods.get_mut(&replica)?;
        change(pod);
        self.version += 1;
        pod.metadata.resource_version = Some(self.version.to_string());
        let pod = pod.clone();
        if pod.metadata.deletion_grace_period_seconds == Some(0)
            && pod.metadata.finalizers.is_none()
        {
            self.pods.remove(&replica);
            self.watch_events.push(WatchEvent::PodGone(pod.clone()));
        } else {
            self.watch_events.push(WatchEvent::Pod(pod.clone()));
        }
        Some(pod)
    }
}

fn read(spec: &Spec) -> Stored {
    let metadata = json!({
        "name": spec.name, "namespace": "team", "uid": "job-uid", "resourceVersion": "1", "generation": 1,
        "labels": spec.metadata["labels"],
        "annotations": spec.metadata["annotations"],
        "ownerReferences": spec.metadata["ownerReferences"],
    });
    Stored::read(serde_json::from_value(json!({"metadata": metadata, "spec": spec.json})).unwrap())
}
