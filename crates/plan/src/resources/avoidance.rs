//! Keeps a pod off the nodes in `status.avoidedNodes`, and has it prefer those with no mark.
//!
//! A preference would lose to the scheduler's liking for the node that has just come free, so it is
//! a requirement until a pod fits nowhere else.

use k8s_openapi::{
    api::core::v1::{NodeSelectorRequirement, NodeSelectorTerm, PodSpec, PreferredSchedulingTerm},
    apimachinery::pkg::apis::meta::v1::ObjectMeta,
};
use muster_api::labels;

use super::Blueprint;
use crate::snapshot::Snapshot;

const MAX_WEIGHT: i32 = 100;
/// Each makes every new pod larger.
const MAX_MARKED: usize = 64;

/// Jobs leave such nodes, so the scheduler would otherwise favour them.
pub(super) fn marked_nodes(job: &Snapshot) -> Vec<String> {
    let marked = job.observed.marked_nodes.iter().flat_map(|it| it.keys());
    let is_new = |name: &&String| job.status.avoided_nodes.iter().all(|it| it.name != **name);
    marked.filter(is_new).take(MAX_MARKED).cloned().collect()
}

impl Blueprint {
    pub(super) fn keep_off_bad_nodes(&self, pod: &mut PodSpec, metadata: &mut ObjectMeta) {
        // A kubelet would reject a pod that names it and may not run on it.
        let (required, preferred) = (self.not_on_nodes(false), self.not_on_nodes(true));
        if required.is_empty() && preferred.is_empty() || pod.node_name.is_some() {
            return;
        }
        let affinity = pod.affinity.get_or_insert_default().node_affinity.get_or_insert_default();
        if !preferred.is_empty() {
            let preference =
                NodeSelectorTerm { match_expressions: None, match_fields: Some(preferred) };
            let terms = &mut affinity.preferred_during_scheduling_ignored_during_execution;
            terms
                .get_or_insert_default()
                .push(PreferredSchedulingTerm { preference, weight: MAX_WEIGHT });
        }
        if !required.is_empty() {
            let selector = &mut affinity.required_during_scheduling_ignored_during_execution;
            let terms = &mut selector.get_or_insert_default().node_selector_terms;
            // A node need meet only one term.
            terms.resize_with(terms.len().max(1), Default::default);
            for term in terms {
                term.match_fields.get_or_insert_default().extend(required.clone());
            }
            let annotations = metadata.annotations.get_or_insert_default();
            annotations.insert(labels::AVOIDS_NODES.to_owned(), "true".to_owned());
        }
    }

    /// A requirement on a field takes one value.
    fn not_on_nodes(&self, relaxed: bool) -> Vec<NodeSelectorRequirement> {
        let nodes = self.avoided_nodes.iter().filter(|it| it.relaxed == relaxed);
        let not_on = |name: &String| NodeSelectorRequirement {
            key: "metadata.name".to_owned(),
            operator: "NotIn".to_owned(),
            values: Some(vec![name.clone()]),
        };
        let marked = self.marked_nodes.iter().filter(|_| relaxed);
        nodes.map(|it| &it.name).chain(marked).map(not_on).collect()
    }
}
