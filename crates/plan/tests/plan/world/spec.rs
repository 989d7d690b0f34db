//! Builds a job's spec.

use muster_api::{Replica, Role};
use serde_json::{Value, json};

pub const CHIEF: Replica = Role::Chief.at(0);
pub const PS: Replica = Role::Ps.at(0);
pub const EVALUATOR: Replica = Role::Evaluator.at(0);

pub const fn worker(index: u32) -> Replica {
    Role::Worker.at(index)
}

#[derive(Clone, Debug)]
pub struct Spec {
    pub name: String,
    /// Besides the name and what the API server sets.
    pub metadata: Value,
    pub json: Value,
}

pub fn job() -> Spec {
    let trainer = json!({"name": "trainer", "image": "mnist:1", "command": ["python", "train.py"]});
    let json = json!({"template": {"spec": {"containers": [trainer]}}, "roles": {}});
    Spec { name: "mnist".into(), metadata: json!({}), json }
}

impl Spec {
    pub fn named(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    pub fn labelled(mut self, key: &str, value: &str) -> Self {
        self.metadata["labels"][key] = value.into();
        self
    }

    pub fn chief(self) -> Self {
        self.with("roles.chief.replicas", 1)
    }

    pub fn ps(self, replicas: u32) -> Self {
        self.with("roles.ps.replicas", replicas)
    }

    pub fn workers(self, replicas: u32) -> Self {
        self.with("roles.worker.replicas", replicas)
    }

    pub fn evaluator(self) -> Self {
        self.with("roles.evaluator.replicas", 1)
    }

    /// The first fault fails the job.
    pub fn fragile(self) -> Self {
        self.with("failure.backoffLimit", 0)
    }

    pub fn sidecar(self) -> Self {
        self.beside(json!({"name": "proxy", "image": "proxy:1"}))
    }

    pub fn beside(mut self, container: Value) -> Self {
        self.json["template"]["spec"]["containers"].as_array_mut().unwrap().push(container);
        self
    }

    /// Sets a field of the training container.
    pub fn trainer(mut self, field: &str, value: Value) -> Self {
        self.json["template"]["spec"]["containers"][0][field] = value;
        self
    }

    /// Sets a field by its dotted path.
    pub fn with(mut self, path: &str, value: impl Into<Value>) -> Self {
        *path.split('.').fold(&mut self.json, |json, field| &mut json[field]) = value.into();
        self
    }
}
