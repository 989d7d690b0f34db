//! The TFJob or PyTorchJob, read without a schema so that no object is unreadable.

use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Status,
    status::{Standing, TAKEN_OVER},
};
use crate::{Conversion, Kind, Refusal};

pub(super) const API_VERSION: &str = "kubeflow.org/v1";
/// The values of `managedBy` that mean "whichever operator serves this kind here".
const MANAGERS: [&str; 2] = ["kubeflow.org/training-operator", "muster.dev/operator"];

/// A TFJob or PyTorchJob as the API server holds it.
pub struct Original {
    pub kind: Kind,
    pub object: Value,
}

impl Original {
    pub fn name(&self) -> &str {
        self.text("/metadata/name")
    }

    pub fn uid(&self) -> &str {
        self.text("/metadata/uid")
    }

    /// Whether only an edit could give the operator anything to do for it.
    pub fn is_at_rest(&self) -> bool {
        let is_over = |status: Status| {
            let is_idle = status.replica_statuses.values().all(|role| role.active == 0);
            status.is_finished() && is_idle && self.expiry(&status).is_none()
        };
        !self.is_ours_to_serve() || self.status().is_none_or(is_over)
    }

    pub fn is_suspended(&self) -> bool {
        self.policy("suspend").and_then(Value::as_bool).unwrap_or(false)
    }

    /// Why its latest edit has not reached its TrainingJob, if that was refused.
    pub fn refused_edit(&self) -> Option<String> {
        let status = self.status()?;
        let condition = status.condition(TAKEN_OVER)?;
        (condition.standing()? == Standing::EditRefused).then(|| condition.message.clone())
    }

    pub(super) fn generation(&self) -> i64 {
        self.object.pointer("/metadata/generation").and_then(Value::as_i64).unwrap_or_default()
    }

    pub(super) fn is_katib_trial(&self) -> bool {
        let owners = self.object.pointer("/metadata/ownerReferences");
        let owners = owners.and_then(|it| Vec::deserialize(it).ok()).unwrap_or_default();
        owners.iter().any(muster_api::is_katib_trial)
    }

    /// Of its metadata, only the name and the labels are handed down.
    pub(super) fn convert(&self) -> Result<Conversion, Refusal> {
        let labels = self.object.pointer("/metadata/labels");
        crate::convert(&json!({
            "apiVersion": API_VERSION,
            "kind": self.kind.name(),
            "metadata": {"name": self.name(), "labels": labels},
            "spec": self.object.get("spec"),
        }))
    }

    /// `None` if it can't be decoded: it may hold a verdict, so the job must not be run.
    pub(super) fn status(&self) -> Option<Status> {
        self.object.get("status").map_or(Some(Status::default()), |it| Status::deserialize(it).ok())
    }

    pub(super) fn is_ours_to_serve(&self) -> bool {
        let manager = self.policy("managedBy").and_then(Value::as_str);
        manager.is_none_or(|manager| MANAGERS.contains(&manager))
            && self.text("/metadata/deletionTimestamp").is_empty()
    }

    pub(super) fn expiry(&self, status: &Status) -> Option<Timestamp> {
        let ttl: u32 = self.policy("ttlSecondsAfterFinished")?.as_u64()?.try_into().ok()?;
        let finished = status.completion_time.filter(|_| status.is_finished())?;
        finished.checked_add(SignedDuration::from_secs(ttl.into())).ok()
    }

    /// Finds the pods that Kubeflow's operator made. It can make none for a longer name.
    pub(super) fn pod_selector(&self) -> Option<String> {
        let name = self.name();
        (name.len() <= muster_api::name_rules::MAX_LABEL_LEN)
            .then(|| format!("training.kubeflow.org/job-name={name}"))
    }

    /// Older manifests have these fields directly under `spec`.
    fn policy(&self, field: &str) -> Option<&Value> {
        let under = |parent| self.object.pointer(parent)?.get(field).filter(|it| !it.is_null());
        under("/spec/runPolicy").or_else(|| under("/spec"))
    }

    fn text(&self, pointer: &str) -> &str {
        self.object.pointer(pointer).and_then(Value::as_str).unwrap_or_default()
    }
}
