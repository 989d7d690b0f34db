//! Kueue's Workload, trimmed to what plans read.

use std::collections::BTreeMap;

use k8s_openapi::{
    NamespaceResourceScope, api::core::v1::Toleration,
    apimachinery::pkg::apis::meta::v1::ObjectMeta,
};
use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::{Map, Value};

use super::{RelatedKind, request::KUEUE};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Workload {
    pub metadata: ObjectMeta,
    pub(crate) status: WorkloadStatus,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct WorkloadStatus {
    pub conditions: Vec<WorkloadCondition>,
    pub admission: Option<Reservation>,
    pub admission_checks: Vec<Check>,
    pub reclaimable_pods: Vec<Reclaimable>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct WorkloadCondition {
    #[serde(rename = "type")]
    pub kind: String,
    pub status: String,
    pub reason: String,
    pub message: String,
    /// A patch replaces the whole list, so Kueue's own conditions go back as they came.
    #[serde(flatten)]
    pub rest: Map<String, Value>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Reservation {
    pub pod_set_assignments: Vec<Assignment>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Assignment {
    pub name: String,
    /// By resource.
    pub flavors: BTreeMap<String, String>,
    /// It grows with the job, and Kueue itself carries it out.
    #[serde(rename = "topologyAssignment")]
    pub topology: Option<IgnoredAny>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Check {
    pub name: String,
    pub state: String,
    pub message: String,
    pub pod_set_updates: Vec<PodSetUpdate>,
}

/// What an admission check adds to a role's pods. A ResourceFlavor's `spec` reads as one too.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct PodSetUpdate {
    pub name: String,
    pub labels: BTreeMap<String, String>,
    pub annotations: BTreeMap<String, String>,
    #[serde(alias = "nodeLabels")]
    pub node_selector: BTreeMap<String, String>,
    pub tolerations: Vec<Toleration>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reclaimable {
    pub name: String,
    pub count: u32,
}

impl Workload {
    pub fn uid(&self) -> &str {
        self.metadata.uid.as_deref().unwrap_or_default()
    }

    pub(crate) fn name(&self) -> &str {
        self.metadata.name.as_deref().unwrap_or_default()
    }

    pub(crate) fn condition(&self, kind: &str) -> Option<&WorkloadCondition> {
        self.status.conditions.iter().find(|it| it.kind == kind)
    }

    pub(crate) fn holding(&self, kind: &str) -> Option<&WorkloadCondition> {
        self.condition(kind).filter(|it| it.status == "True")
    }

    /// An evicted Workload stays `Admitted` until its job has stopped and given the quota back.
    pub(crate) fn is_admitted(&self) -> bool {
        self.holding("Admitted").is_some()
            && self.status.admission.is_some()
            && self.holding("Evicted").is_none()
            && !self.is_over()
    }

    pub fn is_over(&self) -> bool {
        self.holding("Finished").is_some() || self.metadata.deletion_timestamp.is_some()
    }

    /// Whether its pods have been ready before, under this admission.
    pub(crate) fn has_started(&self) -> bool {
        self.condition("PodsReady").is_some_and(|it| it.reason != "WaitForStart")
    }

    /// After these evictions Kueue expects to be asked again at once. After others, it says when.
    pub(crate) fn requeues_at_once(&self) -> bool {
        self.holding("Evicted")
            .is_some_and(|it| matches!(&*it.reason, "Preempted" | "NodeFailures"))
    }

    pub(crate) fn reclaimed(&self, pod_set: &str) -> u32 {
        let mut entries = self.status.reclaimable_pods.iter();
        entries.find(|it| it.name == pod_set).map_or(0, |it| it.count)
    }
}

impl k8s_openapi::Resource for Workload {
    const API_VERSION: &str = KUEUE;
    const GROUP: &str = "kueue.x-k8s.io";
    const VERSION: &str = "v1beta2";
    const KIND: &str = RelatedKind::Workload.names().1;
    const URL_PATH_SEGMENT: &str = RelatedKind::Workload.names().2;
    type Scope = NamespaceResourceScope;
}

impl k8s_openapi::Metadata for Workload {
    type Ty = ObjectMeta;

    fn metadata(&self) -> &ObjectMeta {
        &self.metadata
    }

    fn metadata_mut(&mut self) -> &mut ObjectMeta {
        &mut self.metadata
    }
}
