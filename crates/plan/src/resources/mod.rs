//! The objects that a job is made of.

mod agent;
mod avoidance;
mod code;
mod discovery;
mod environment;
mod hosts;
mod in_place;
mod installer;
mod kubeflow;
pub(crate) mod network;
mod pod;
mod shared_memory;
mod tensorboard;

use std::{collections::BTreeMap, sync::OnceLock};

use k8s_openapi::{
    api::{core::v1::VolumeMount, networking::v1::NetworkPolicy},
    apimachinery::pkg::apis::meta::v1::ObjectMeta,
};
use muster_api::{AvoidedNode, Job, labels};
use serde_json::{Value, json};

pub use self::discovery::DiscoveryObject;
pub(crate) use self::{
    agent::{first_orders, shutdown_timeout},
    tensorboard::{PORT as TENSORBOARD_PORT, tensorboard},
};
use crate::{
    frameworks,
    observed::{AgentImage, Claims, RelatedKind},
    snapshot::Snapshot,
};

/// Replicas. A pod grows by some 100 bytes for each.
const MAX_LISTED_IN_PODS: u32 = 8;

/// Everything that the children of one attempt are built from.
pub(crate) struct Blueprint {
    job: Job,
    attempt: u32,
    agent_image: AgentImage,
    /// The attempt was begun before an upgrade, so its agent may lack what this release's has.
    has_older_agent: bool,
    avoided_nodes: Vec<AvoidedNode>,
    marked_nodes: Vec<String>,
    /// The name of the ConfigMap that holds the framework's shared values.
    cluster_map: String,
    /// Those values, once a pod of a small job has needed them.
    shared_values: OnceLock<BTreeMap<String, String>>,
    policy: Option<NetworkPolicy>,
    claims: Claims,
}

impl Blueprint {
    pub fn new(job: &Snapshot) -> Self {
        let mut agent_image = job.observed.settings.agent_image.clone();
        agent_image.image = job.status.agent_image.clone().unwrap_or(agent_image.image);
        Self {
            job: job.spec.clone(),
            attempt: job.attempt().number(),
            has_older_agent: agent_image.image != job.observed.settings.agent_image.image,
            agent_image,
            avoided_nodes: job.status.avoided_nodes.clone(),
            marked_nodes: avoidance::marked_nodes(job),
            cluster_map: job.spec.names.cluster_map(&frameworks::shape(job.spec)),
            shared_values: OnceLock::new(),
            policy: network::policy(job),
            claims: job.observed.related.claims.clone(),
        }
    }

    /// A small job's pods hold the framework's shared values themselves, which saves it an object.
    fn needs_cluster_map(&self) -> bool {
        frameworks::shares_values(&self.job) && self.job.size() > MAX_LISTED_IN_PODS
    }

    /// The prefix of each name tells a service mesh not to guess at the protocol.
    fn ports(&self) -> impl Iterator<Item = (&'static str, i32)> {
        let agent = self.job.agent.then_some(("tcp-agent", self.job.agent_port.into()));
        [("tcp-training", self.job.port.into())].into_iter().chain(agent)
    }
}

pub(crate) fn metadata(job: &Job, name: String) -> ObjectMeta {
    ObjectMeta {
        name: Some(name),
        namespace: Some(job.namespace.clone()),
        labels: Some(strings([(labels::JOB, job.names.prefix()), (labels::JOB_UID, &job.uid)])),
        owner_references: Some(vec![job.as_owner()]),
        ..ObjectMeta::default()
    }
}

/// An object for a request to create. A null in `spec` stands for a field that is left out.
pub(crate) fn manifest(kind: RelatedKind, metadata: ObjectMeta, mut spec: Value) -> Value {
    muster_api::drop_nulls(&mut spec);
    let (api_version, kind, _) = kind.names();
    json!({"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec})
}

fn mount((volume, path): (&str, &str)) -> VolumeMount {
    VolumeMount { name: volume.to_owned(), mount_path: path.to_owned(), ..VolumeMount::default() }
}

fn strings<const N: usize>(pairs: [(&str, &str); N]) -> BTreeMap<String, String> {
    pairs.map(|(key, value)| (key.to_owned(), value.to_owned())).into()
}
