//! Topology-aware scheduling. Kueue picks each pod's node, and opens a gate once it has said so on the pod.

use std::collections::BTreeMap;

use muster_api::{ResolvedRole, Role, labels};
use serde_json::{Value, json};

use crate::observed::{PodSetUpdate, Workload};

pub(super) const GATE: &str = "kueue.x-k8s.io/topology";
const REQUIRED: &str = "kueue.x-k8s.io/podset-required-topology";
const PREFERRED: &str = "kueue.x-k8s.io/podset-preferred-topology";
const UNCONSTRAINED: &str = "kueue.x-k8s.io/podset-unconstrained-topology";
const GROUP: &str = "kueue.x-k8s.io/podset-group-name";
const SLICE_LEVEL: &str = "kueue.x-k8s.io/podset-slice-required-topology";
const SLICE_SIZE: &str = "kueue.x-k8s.io/podset-slice-size";
const SLICE_LAYERS: &str = "kueue.x-k8s.io/podset-slice-required-topology-constraints";
const WORKLOAD: &str = "kueue.x-k8s.io/workload";
const POD_SET: &str = "kueue.x-k8s.io/podset";

fn annotation<'a>(role: &'a ResolvedRole, key: &str) -> Option<&'a String> {
    role.template.metadata.as_ref()?.annotations.as_ref()?.get(key)
}

/// What the template's annotations ask for. A value of the wrong type is Kueue's to refuse by name.
pub(super) fn request(role: &ResolvedRole) -> Value {
    let text = |key| annotation(role, key);
    let typed = |key| text(key).map(|it| serde_json::from_str(it).unwrap_or_else(|_| json!(it)));
    json!({
        "required": text(REQUIRED),
        "preferred": text(PREFERRED),
        "unconstrained": typed(UNCONSTRAINED),
        "podSetGroupName": text(GROUP),
        "podSetSliceRequiredTopology": text(SLICE_LEVEL),
        "podSetSliceSize": typed(SLICE_SIZE),
        "podsetSliceRequiredTopologyConstraints": typed(SLICE_LAYERS),
        // Neighbouring ranks are then neighbours in the network too.
        "podIndexLabel": labels::INDEX,
    })
}

/// What lets Kueue find a role's pods. It passes over those that ask for no topology.
pub(super) fn marks(workload: &Workload, role: Role, resolved: &ResolvedRole) -> PodSetUpdate {
    let mut annotations = BTreeMap::from([(WORKLOAD.to_owned(), workload.name().to_owned())]);
    if [REQUIRED, PREFERRED, UNCONSTRAINED].iter().all(|key| annotation(resolved, key).is_none()) {
        annotations.insert(UNCONSTRAINED.to_owned(), "true".to_owned());
    }
    let labels = [(POD_SET.to_owned(), role.name().to_owned())].into();
    PodSetUpdate { labels, annotations, ..PodSetUpdate::default() }
}
