//! What requests, and the watch on Workloads, have found out.

use std::collections::BTreeMap;

use muster_api::Version;
use serde::Deserialize;
use serde_json::Value;

use super::{Claims, Observed, PodSetUpdate, RelatedKind, Request, Subject, Verb, Workload};

#[derive(Clone, Debug, Default)]
pub(crate) struct Related {
    /// The latest Workload, and whether it has gone. A late event must not revive it.
    workload: Option<(Box<Workload>, bool)>,
    /// Whether Kueue queues the job's owner. `None` until it has been asked.
    pub owner_is_queued: Option<bool>,
    pub flavors: BTreeMap<String, PodSetUpdate>,
    pub priorities: BTreeMap<(RelatedKind, String), i64>,
    pub claims: Claims,
    /// The last object of each kind that was made (true) or deleted (false).
    handled: BTreeMap<RelatedKind, (String, bool)>,
}

impl Related {
    /// `None` if this operator has neither made nor deleted it.
    pub fn exists(&self, kind: RelatedKind, name: &str) -> Option<bool> {
        self.handled.get(&kind).filter(|(last, _)| last == name).map(|&(_, exists)| exists)
    }
}

impl Observed {
    pub fn workload(&self) -> Option<&Workload> {
        self.related.workload.as_ref().filter(|(_, gone)| !gone).map(|(it, _)| &**it)
    }

    pub fn apply_workload(&mut self, mut workload: Workload) {
        let is_later = self.related.workload.as_ref().is_none_or(|(known, gone)| {
            Version::of(&known.metadata) < Version::of(&workload.metadata)
                && !(*gone && known.uid() == workload.uid())
        });
        if !is_later {
            return;
        }
        // Flavors are read once an admission, and priorities once a Workload.
        if workload.status.admission.is_none() {
            self.related.flavors.clear();
        }
        self.related.priorities.clear();
        workload.metadata.managed_fields = None;
        self.related.workload = Some((workload.into(), false));
    }

    pub fn delete_workload(&mut self, uid: &str) {
        if let Some((known, gone)) = &mut self.related.workload {
            *gone |= known.uid() == uid;
        }
    }

    /// Takes in the object that a request was answered with, or that there was none.
    pub fn record_reply(&mut self, Request { kind, verb }: &Request, reply: Option<&Value>) {
        self.clear_refusal(kind.subject());
        let field = |pointer| reply.and_then(|it| it.pointer(pointer)).unwrap_or(&Value::Null);
        let known = &mut self.related;
        match (kind, verb) {
            (_, Verb::Find(_)) => known.owner_is_queued = Some(reply.is_some()),
            (RelatedKind::ResourceFlavor, Verb::Get(name)) => {
                let flavor = PodSetUpdate::deserialize(field("/spec")).unwrap_or_default();
                known.flavors.insert(name.clone(), flavor);
            }
            (_, Verb::Get(name)) if kind.subject() == Subject::Claims => {
                known.claims.record(*kind, name, field(""));
            }
            (_, Verb::Get(name)) => {
                let priority = field("/value").as_i64().unwrap_or_default();
                known.priorities.insert((*kind, name.clone()), priority);
            }
            (RelatedKind::Workload, _) => match (Workload::deserialize(field("")), self.workload())
            {
                (Ok(workload), _) => self.apply_workload(workload),
                (Err(_), Some(known)) => self.delete_workload(&String::from(known.uid())),
                (Err(_), None) => {}
            },
            (
                RelatedKind::Service | RelatedKind::ConfigMap | RelatedKind::NetworkPolicy,
                Verb::Delete { name, .. },
            ) => {
                self.discovery.remove(name);
            }
            (_, Verb::Create(_) | Verb::PatchStatus { .. }) => {
                let name = field("/metadata/name").as_str().unwrap_or_default();
                known.handled.insert(*kind, (name.to_owned(), true));
            }
            (_, Verb::Delete { name, .. }) => {
                known.handled.insert(*kind, (name.clone(), false));
            }
        }
    }
}
