//! Sends pods to the nodes whose quota they were given.

use k8s_openapi::api::core::v1::Pod;
use muster_api::Role;

use super::{QueueState, state};
use crate::{
    observed::{PodSetUpdate, RelatedKind, Request, Verb},
    snapshot::Snapshot,
};

/// What a role's flavors and admission checks add to its pods.
#[derive(Default)]
pub(crate) struct Placement(Vec<PodSetUpdate>);

/// An error while no pod may be made, with the request that will change that, if there is one.
pub(crate) fn placement(job: &Snapshot, role: Role) -> Result<Placement, Option<Request>> {
    let mut placement = Placement::default();
    let Some(_) = job.status.admission else { return Ok(placement) };
    let QueueState::Admitted(workload) = state(job) else { return Err(None) };
    for assignment in workload.status.admission.iter().flat_map(|it| &it.pod_set_assignments) {
        for name in assignment.flavors.values() {
            let Some(flavor) = job.observed.related.flavors.get(name) else {
                let request = Request::new(RelatedKind::ResourceFlavor, Verb::Get(name.clone()));
                return Err(Some(request));
            };
            placement.0.extend((assignment.name == role.name()).then(|| flavor.clone()));
        }
    }
    let updates = workload.status.admission_checks.iter().flat_map(|it| &it.pod_set_updates);
    placement.0.extend(updates.filter(|it| it.name == role.name()).cloned());
    Ok(placement)
}

impl Placement {
    pub fn apply(&self, Pod { metadata, spec, .. }: &mut Pod) {
        for update in &self.0 {
            let spec = spec.get_or_insert_default();
            metadata.labels.get_or_insert_default().extend(update.labels.clone());
            metadata.annotations.get_or_insert_default().extend(update.annotations.clone());
            spec.node_selector.get_or_insert_default().extend(update.node_selector.clone());
            for toleration in &update.tolerations {
                let tolerations = spec.tolerations.get_or_insert_default();
                if !tolerations.contains(toleration) {
                    tolerations.push(toleration.clone());
                }
            }
        }
    }
}
