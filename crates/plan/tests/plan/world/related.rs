//! The objects that requests are about, and Kueue's side of a Workload.

use std::collections::BTreeMap;

use muster_plan::{RefusalKind, RelatedKind, Request, Verb};
use serde_json::{Value, json};

use super::World;

#[derive(Default)]
pub struct Related {
    pub objects: BTreeMap<(RelatedKind, String), Value>,
    /// A kind that has no CRD.
    pub missing: Option<RelatedKind>,
}

impl World {
    /// The one object of a kind, if there is one.
    pub fn object(&self, kind: RelatedKind) -> Option<&Value> {
        let mut all = self.related.objects.iter().filter(|((it, _), _)| *it == kind);
        let first = all.next();
        assert!(all.next().is_none(), "there are two of {kind:?}");
        first.map(|(_, object)| object)
    }

    pub fn provide(&mut self, kind: RelatedKind, name: &str, object: Value) -> &mut Self {
        self.related.objects.insert((kind, name.into()), object);
        self
    }

    pub fn workload(&self) -> &Value {
        self.object(RelatedKind::Workload).unwrap()
    }

    /// As in `True Started`, or empty.
    pub fn workload_says(&self, kind: &str) -> String {
        let conditions = self.workload()["status"]["conditions"].as_array().into_iter().flatten();
        let words = conditions.filter(|it| it["type"] == kind).flat_map(|it| {
            ["status", "reason"].map(|field| it[field].as_str().unwrap_or_default())
        });
        words.collect::<Vec<_>>().join(" ")
    }

    /// Writes to the Workload's status, as Kueue would.
    pub fn kueue(&mut self, change: impl FnOnce(&mut Value)) -> &mut Self {
        let mut workload = self.workload().clone();
        change(&mut workload["status"]);
        self.store(RelatedKind::Workload, workload);
        self.show_workload().settle()
    }

    pub fn admit(&mut self) -> &mut Self {
        self.admit_with(json!([]))
    }

    pub fn admit_with(&mut self, assignments: Value) -> &mut Self {
        self.kueue(|status| {
            status["admission"] = json!({"podSetAssignments": assignments});
            status["conditions"] = json!([{"type": "Admitted", "status": "True"}]);
        })
    }

    pub fn evict_workload(&mut self, reason: &str) -> &mut Self {
        let evicted =
            json!({"type": "Evicted", "status": "True", "reason": reason, "message": "Make room"});
        self.kueue(|status| status["conditions"].as_array_mut().unwrap().push(evicted))
    }

    pub(super) fn show_workload(&mut self) -> &mut Self {
        if let Some(workload) = self.object(RelatedKind::Workload).cloned() {
            self.observed.apply_workload(serde_json::from_value(workload).unwrap());
        }
        self
    }

    pub fn send_request(&mut self, request: &Request) {
        let (kind, now) = (request.kind, self.server.now);
        let is_deletion = matches!(request.verb, Verb::Delete { .. });
        if self.related.missing == Some(kind) && !is_deletion {
            return self.observed.record_refusal(
                kind.subject(),
                RefusalKind::NotInstalled,
                "no",
                now,
            );
        }
        let reply = match &request.verb {
            Verb::Get(name) => Some(self.related.objects[&(kind, name.clone())].clone()),
            Verb::Find(_) => None,
            Verb::Create(object) => {
                let existing = self.related.objects.get(&(kind, name_of(object))).cloned();
                existing.or_else(|| Some(self.store(kind, object.clone())))
            }
            Verb::PatchStatus { name, patch } => {
                let mut object = self.related.objects[&(kind, name.clone())].clone();
                let version = |it: &Value| it["metadata"]["resourceVersion"].clone();
                assert_eq!(version(patch), version(&object), "it would undo Kueue's last write");
                json_patch::merge(&mut object, patch);
                Some(self.store(kind, object))
            }
            Verb::Delete { name, .. } => {
                self.related.objects.remove(&(kind, name.clone()));
                self.discovery.retain(|it| (it.kind(), it.name()) != (kind, name));
                None
            }
        };
        self.observed.record_reply(request, reply.as_ref());
    }

    fn store(&mut self, kind: RelatedKind, mut object: Value) -> Value {
        self.server.version += 1;
        let version = json!(self.server.version.to_string());
        let metadata = object["metadata"].as_object_mut().unwrap();
        metadata.entry("uid").or_insert(version.clone());
        metadata.insert("resourceVersion".into(), version);
        self.provide(kind, &name_of(&object), object.clone());
        object
    }
}

fn name_of(object: &Value) -> String {
    object["metadata"]["name"].as_str().unwrap().into()
}
