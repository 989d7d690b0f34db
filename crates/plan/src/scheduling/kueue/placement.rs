//! Sends pods to the nodes whose quota they were given.

use k8s_openapi::api::core::v1::{Pod, PodSchedulingGate};
use muster_api::Role;

use super::{QueueState, state, topology};
use crate::{
    observed::{PodSetUpdate, RelatedKind, Request, Verb},
    snapshot::Snapshot,
};

/// What a role's flavors, topology and admission checks add to its pods.
#[derive(Default)]
pub(crate) struct Placement {
    updates: Vec<PodSetUpdate>,
    is_gated: bool,
}

/// An error while no pod may be made, with the request that will change that, if there is one.
pub(crate) fn placement(job: &Snapshot, role: Role) -> Result<Placement, Option<Request>> {
    let mut placement = Placement::default();
    let Some(_) = job.status.admission else { return Ok(placement) };
    let QueueState::Admitted(workload) = state(job) else { return Err(None) };
    for assignment in workload.status.admission.iter().flat_map(|it| &it.pod_set_assignments) {
        let is_placed = assignment.name == role.name() && assignment.topology.is_some();
        if let Some(resolved) = job.spec.roles.get(&role).filter(|_| is_placed) {
            placement.updates.push(topology::marks(workload, role, resolved));
            placement.is_gated = true;
        }
        for name in assignment.flavors.values() {
            let Some(flavor) = job.observed.related.flavors.get(name) else {
                let request = Request::new(RelatedKind::ResourceFlavor, Verb::Get(name.clone()));
                return Err(Some(request));
            };
            placement.updates.extend((assignment.name == role.name()).then(|| flavor.clone()));
        }
    }
    let updates = workload.status.admission_checks.iter().flat_map(|it| &it.pod_set_updates);
    placement.updates.extend(updates.filter(|it| it.name == role.name()).cloned());
    Ok(placement)
}

impl Placement {
    pub fn apply(&self, Pod { metadata, spec, .. }: &mut Pod) {
        let (spec, gate) =
            (spec.get_or_insert_default(), PodSchedulingGate { name: topology::GATE.to_owned() });
        if self.is_gated && !spec.scheduling_gates.iter().flatten().any(|it| *it == gate) {
            spec.scheduling_gates.get_or_insert_default().push(gate);
        }
        for update in &self.updates {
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
