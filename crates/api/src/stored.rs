//! A job as the API server holds it, read so that one bad job can't spoil a list of them.

use jiff::{SignedDuration, Timestamp};
use kube::core::{DynamicObject, ObjectMeta};
use serde_json::Value;

use crate::{
    Invalid, Job, Role, Spec, Status,
    job::{decode, seconds},
    labels,
};

#[derive(Clone, Debug)]
pub struct Stored {
    pub version: Version,
    pub generation: i64,
    pub being_deleted: bool,
    pub created: Option<Timestamp>,
    /// The label that says that it comes from a backup.
    pub restore_label: Option<&'static str>,
    /// While its code is being uploaded: when it counts as abandoned.
    pub upload_deadline: Option<Timestamp>,
    /// Read apart from the rest, so that a job that failed as invalid expires too.
    pub ttl: Option<SignedDuration>,
    pub job: Result<Job, Invalid>,
    /// `None` if it can't be decoded, and so must not be overwritten.
    pub status: Option<Status>,
}

impl Stored {
    pub fn read(object: DynamicObject) -> Self {
        let DynamicObject { metadata, mut data, .. } = object;
        let ttl = data.pointer("/spec/ttlSecondsAfterFinished").and_then(Value::as_u64);
        let mut take = |field| data.get_mut(field).map(Value::take);
        let spec = decode(take("spec").unwrap_or_default(), "spec");
        let status = take("status").map_or(Some(Status::default()), |it| decode(it, "status").ok());
        let has_begun = status.as_ref().is_some_and(|status| status.attempt > 0);
        let resolve = |spec: Spec| match dropped_role(&metadata, &spec) {
            Some(role) if !has_begun => Err(Invalid::DroppedRole(role)),
            _ => Job::resolve(&metadata, &spec),
        };
        Self {
            version: Version::of(&metadata),
            generation: metadata.generation.unwrap_or_default(),
            being_deleted: metadata.deletion_timestamp.is_some(),
            created: metadata.creation_timestamp.as_ref().map(|time| time.0),
            restore_label: (labels::RESTORED.into_iter())
                .find(|&key| metadata.labels.as_ref().is_some_and(|it| it.contains_key(key))),
            upload_deadline: upload_deadline(&metadata),
            ttl: ttl.and_then(|ttl| ttl.try_into().ok()).map(seconds),
            job: spec.and_then(resolve),
            status,
        }
    }

    /// When a job that has finished is to be deleted.
    pub fn expiry(&self) -> Option<Timestamp> {
        self.status.as_ref()?.completion_time?.checked_add(self.ttl?).ok()
    }

    /// Whether no operator has acted on the job yet.
    pub fn is_untouched(&self) -> bool {
        self.status.as_ref().is_some_and(|status| status.observed_generation.is_none())
    }
}

fn upload_deadline(metadata: &ObjectMeta) -> Option<Timestamp> {
    let allowed = metadata.annotations.as_ref()?.get(labels::UPLOAD)?.parse().ok()?;
    metadata.creation_timestamp.as_ref()?.0.checked_add(seconds(allowed)).ok()
}

/// `kubectl apply` drops a bare `chief:` before sending the job. Only its annotation keeps a trace.
fn dropped_role(metadata: &ObjectMeta, spec: &Spec) -> Option<Role> {
    let applied = metadata.annotations.as_ref()?.get(labels::LAST_APPLIED)?;
    let applied: Value = serde_json::from_str(applied).ok()?;
    let written = applied.pointer("/spec/roles")?;
    let is_bare = |role: &Role| written.get(role.name()).is_some_and(Value::is_null);
    Role::ALL.into_iter().filter(is_bare).find(|role| !spec.roles.contains_key(role))
}

/// A `resourceVersion`. Of two versions of one kind of object, the greater is the later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub u64);

impl Version {
    pub fn of(metadata: &ObjectMeta) -> Self {
        Self::parse(metadata.resource_version.as_deref())
    }

    pub fn parse(text: Option<&str>) -> Self {
        Self(text.and_then(|text| text.parse().ok()).unwrap_or_default())
    }
}
