//! Sends pods to the nodes whose quota they were given.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::Pod;
use muster_api::Role;

use super::{QueueState, state};
use crate::{
    observed::{PodSetUpdate, RelatedKind, Request, Verb},
    snapshot::Snapshot,
};

/// What each role's flavors and admission checks add to its pods.
#[derive(Default)]
pub(crate) struct Placements<'a>(BTreeMap<&'a str, Vec<&'a PodSetUpdate>>);

/// An error while no pod may be made, with the request that will change that, if there is one.
pub(crate) fn placements<'a>(job: &Snapshot<'a>) -> Result<Placements<'a>, Option<Request>> {
    let mut placements = Placements::default();
    let Some(_) = job.status.admission else { return Ok(placements) };
    let QueueState::Admitted(workload) = state(job) else { return Err(None) };
    for assignment in workload.status.admission.iter().flat_map(|it| &it.pod_set_assignments) {
        for name in assignment.flavors.values() {
            let Some(flavor) = job.observed.related.flavors.get(name) else {
                return Err(Some(Request::new(
                    RelatedKind::ResourceFlavor,
                    Verb::Get(name.clone()),
                )));
            };
            placements.0.entry(&assignment.name).or_default().push(flavor);
        }
    }
    for update in workload.status.admission_checks.iter().flat_map(|it| &it.pod_set_updates) {
        placements.0.entry(&update.name).or_default().push(update);
    }
    Ok(placements)
}

impl Placements<'_> {
    pub fn apply(&self, role: Role, Pod { metadata, spec, .. }: &mut Pod) {
        for update in self.0.get(role.name()).into_iter().flatten() {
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
