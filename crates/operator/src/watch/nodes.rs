//! Finds the nodes that have one of the marks that an admin has listed.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use k8s_openapi::api::core::v1::Node;
use kube::ResourceExt;
use parking_lot::Mutex;

use super::Sink;
use crate::{cache::Cache, options::NodeMarks};

pub(super) struct Nodes<'a> {
    cache: &'a Arc<Cache>,
    marks: &'a NodeMarks,
    /// The name and the mark of each marked node, by UID.
    marked: Mutex<BTreeMap<String, (String, String)>>,
}

impl<'a> Nodes<'a> {
    pub fn new(cache: &'a Arc<Cache>, marks: &'a NodeMarks) -> Self {
        Self { cache, marks, marked: Mutex::default() }
    }

    fn mark_of(&self, node: &Node) -> Option<String> {
        let conditions = node.status.iter().flat_map(|it| it.conditions.iter().flatten());
        let conditions = conditions.map(|it| (it.type_.as_str(), it.status.as_str()));
        let taints = node.spec.iter().flat_map(|it| it.taints.iter().flatten());
        let taints = taints.map(|it| (it.key.as_str(), it.value.as_deref().unwrap_or_default()));
        let labels = node.labels().iter().map(|(key, value)| (key.as_str(), value.as_str()));
        find("condition", &self.marks.conditions, Some("True"), conditions)
            .or_else(|| find("taint", &self.marks.taints, None, taints))
            .or_else(|| find("label", &self.marks.labels, None, labels))
    }

    fn publish(&self) {
        let marked = self.marked.lock().values().cloned().collect();
        self.cache.set_marked_nodes(&marked);
    }
}

/// The first listed `KEY` or `KEY=VALUE` that the node has.
fn find<'a>(
    kind: &str,
    listed: &[String],
    default: Option<&str>,
    present: impl Iterator<Item = (&'a str, &'a str)> + Clone,
) -> Option<String> {
    let is_present = |mark: &&String| {
        let (key, value) =
            mark.split_once('=').map_or((mark.as_str(), default), |(key, it)| (key, Some(it)));
        present.clone().any(|it| it.0 == key && value.is_none_or(|value| it.1 == value))
    };
    listed.iter().find(is_present).map(|mark| format!("{kind} {mark}"))
}

impl Sink<Node> for Nodes<'_> {
    /// Jobs must not wait for a right that an admin has yet to grant.
    const EXCUSES: &'static [u16] = &[403];

    fn name(&self) -> &str {
        "nodes"
    }

    fn apply(&self, node: Node) {
        self.apply_listed(node);
        self.publish();
    }

    fn apply_listed(&self, node: Node) {
        let uid = node.uid().unwrap_or_default();
        match self.mark_of(&node) {
            Some(mark) => self.marked.lock().insert(uid, (node.name_any(), mark)),
            None => self.marked.lock().remove(&uid),
        };
    }

    fn delete(&self, node: Node) {
        self.marked.lock().remove(&node.uid().unwrap_or_default());
        self.publish();
    }

    fn sweep(&self, _: Option<&str>, listed_uids: &HashSet<String>) {
        self.marked.lock().retain(|uid, _| listed_uids.contains(uid));
        self.publish();
    }
}
