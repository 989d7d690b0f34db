//! Slips in a container that the CRD lets by, and that the API server then refuses in each pod.

use std::collections::BTreeSet;

use muster_api::{labels, name_rules};
use serde_json::Value;

use super::{Fault, metadata};

/// Each once for a role, however many replicas it has.
pub fn faults(objects: &[Value]) -> Vec<Fault> {
    let mut faults = BTreeSet::new();
    for pod in objects {
        let role = pod.pointer("/metadata/labels").and_then(|it| it.get(labels::ROLE)?.as_str());
        let Some(role) = role else { continue };
        let lists = ["/spec/initContainers", "/spec/containers"];
        let containers = lists.iter().filter_map(|list| pod.pointer(list)?.as_array()).flatten();
        faults.extend(containers.filter_map(cause).map(|cause| (role, cause)));
    }
    faults
        .into_iter()
        .map(|(role, cause)| Fault::new(format!("spec.roles.{role}"), cause))
        .collect()
}

fn cause(container: &Value) -> Option<String> {
    let text = |field| container.get(field).and_then(Value::as_str).unwrap_or_default();
    let name = text("name");
    if !name_rules::is_dns_label(name) {
        return Some(format!("the name of container {name:?} {}", metadata::LABEL));
    }
    text("image").is_empty().then(|| {
        format!("container {name:?} has no image: give it one, or the name of a shared container")
    })
}
