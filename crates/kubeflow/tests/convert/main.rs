//! Conversions, judged by what Muster makes of the result.

#![allow(clippy::indexing_slicing, clippy::unwrap_used, reason = "test code")]

mod fields;
mod folding;
mod other_kinds;
mod pytorch;
mod refusals;

use muster_kubeflow::{Kind, convert};
use serde_json::{Value, json};

/// A manifest under test.
#[derive(Clone)]
struct Manifest(Kind, Value);

fn tf_job(roles: &[&str]) -> Manifest {
    Manifest::new(Kind::TFJob, "tensorflow", roles)
}

fn pytorch_job(roles: &[&str]) -> Manifest {
    Manifest::new(Kind::PyTorchJob, "pytorch", roles)
}

impl Manifest {
    fn new(kind: Kind, container: &str, roles: &[&str]) -> Self {
        let head = json!({"apiVersion": "kubeflow.org/v1", "kind": kind.name()});
        let containers = json!([{"name": container, "image": "i"}]);
        roles.iter().fold(Self(kind, head).with("metadata.name", "job"), |job, role| {
            job.role(role, "template.spec.containers", containers.clone())
        })
    }

    fn with(mut self, path: &str, value: impl Into<Value>) -> Self {
        *path.split('.').fold(&mut self.1, |at, step| match step.parse::<usize>() {
            Ok(index) => &mut at[index],
            Err(_) => &mut at[step],
        }) = value.into();
        self
    }

    fn role(self, role: &str, path: &str, value: impl Into<Value>) -> Self {
        let path = format!("spec.{}.{role}.{path}", self.0.replica_specs());
        self.with(&path, value)
    }

    fn trainer(self, role: &str, path: &str, value: impl Into<Value>) -> Self {
        self.role(role, &format!("template.spec.containers.0.{path}"), value)
    }

    #[track_caller]
    fn job(&self) -> Value {
        convert(&self.1).unwrap().job
    }

    #[track_caller]
    fn spec(&self) -> Value {
        self.job()["spec"].take()
    }

    /// The fields that have a note, less the path to the roles.
    #[track_caller]
    fn noted(&self) -> Vec<String> {
        convert(&self.1).unwrap().notes.iter().map(|note| self.shorten(&note.field)).collect()
    }

    #[track_caller]
    fn refusal(&self) -> String {
        self.shorten(&convert(&self.1).unwrap_err().to_string())
    }

    fn shorten(&self, text: &str) -> String {
        text.replace(&format!("spec.{}.", self.0.replica_specs()), "")
    }
}
