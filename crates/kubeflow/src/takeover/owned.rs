//! The TrainingJob that an original owns.

use muster_api::labels;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Original, original::API_VERSION};

/// Annotation: the generation of the original that the job's spec was converted from. Comparing
/// specs instead would take a later release's conversion for an edit.
const GENERATION: &str = "muster.dev/kubeflow-generation";

pub(super) struct Owned<'a> {
    original: &'a Original,
    job: &'a Value,
}

impl<'a> Owned<'a> {
    pub fn by(original: &'a Original, job: &'a Value) -> Option<Self> {
        let owners = job.pointer("/metadata/ownerReferences")?.as_array()?;
        let is_original = |owner: &Value| owner.get("uid").is_some_and(|uid| uid == original.uid());
        owners.iter().any(is_original).then_some(Self { original, job })
    }

    pub fn status(&self) -> Option<muster_api::Status> {
        muster_api::Status::deserialize(self.job.get("status")?).ok()
    }

    pub fn is_up_to_date(&self) -> bool {
        let noted = self.job.pointer("/metadata/annotations").and_then(|it| it.get(GENERATION));
        noted.and_then(|it| it.as_str()?.parse().ok()) == Some(self.original.generation())
    }

    pub fn is_suspended(&self) -> bool {
        self.job.pointer("/spec/suspend") == Some(&Value::Bool(true))
    }

    pub fn suspended(&self) -> Value {
        let mut job = self.job.clone();
        set(&mut job, &["spec", "suspend"], true.into());
        job
    }

    pub fn edited_to(&self, mut converted: Value) -> Value {
        let mut job = self.job.clone();
        set(&mut job, &["spec"], converted.get_mut("spec").map(Value::take).unwrap_or_default());
        // It can't be changed, and 0.1.0 chose it for some jobs.
        if let Some(agent) = self.job.pointer("/spec/agent") {
            set(&mut job, &["spec", "agent"], agent.clone());
        }
        tie(self.original, job)
    }
}

pub(super) fn manifest(original: &Original, mut job: Value) -> Value {
    let owner = json!({
        "apiVersion": API_VERSION,
        "kind": original.kind.name(),
        "name": original.name(),
        "uid": original.uid(),
        "controller": true,
        "blockOwnerDeletion": true,
    });
    set(&mut job, &["metadata", "ownerReferences"], json!([owner]));
    if original.is_katib_trial() {
        set(&mut job, &["metadata", "annotations", labels::KATIB], "true".into());
    }
    tie(original, job)
}

fn tie(original: &Original, mut job: Value) -> Value {
    let generation = original.generation().to_string();
    set(&mut job, &["metadata", "annotations", GENERATION], generation.into());
    // It is the original that expires, and the job goes with it.
    if let Some(Value::Object(spec)) = job.get_mut("spec") {
        spec.remove("ttlSecondsAfterFinished");
    }
    job
}

fn set(target: &mut Value, path: &[&str], value: Value) {
    match (path, target.as_object_mut()) {
        ([], _) => *target = value,
        ([field, rest @ ..], Some(fields)) => {
            set(fields.entry(*field).or_insert_with(|| json!({})), rest, value);
        }
        (_, None) => {}
    }
}
