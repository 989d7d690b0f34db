//! Status in Kubeflow's shape. It has no field that Kubeflow's own CRDs would prune.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// The one condition that Kubeflow doesn't have. It stays first, since clients read the last.
pub(super) const TAKEN_OVER: &str = "TakenOver";

/// The reasons of [`TAKEN_OVER`], which is true once a TrainingJob has been made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(super) enum Standing {
    BegunElsewhere,
    Claimed,
    NameTaken,
    Refused,
    Served,
    EditRefused,
}

impl Standing {
    pub fn reason(self) -> String {
        format!("{self:?}")
    }

    pub fn has_job(self) -> bool {
        matches!(self, Self::Served | Self::EditRefused)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Status {
    pub conditions: Vec<Condition>,
    pub replica_statuses: BTreeMap<String, ReplicaStatus>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start_time: Option<Timestamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub completion_time: Option<Timestamp>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Condition {
    #[serde(rename = "type")]
    pub kind: String,
    pub status: String,
    pub reason: String,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_update_time: Option<Timestamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_transition_time: Option<Timestamp>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ReplicaStatus {
    pub active: u32,
    pub succeeded: u32,
    pub failed: u32,
    pub selector: String,
}

impl Status {
    pub fn condition(&self, kind: &str) -> Option<&Condition> {
        self.conditions.iter().find(|condition| condition.kind == kind)
    }

    pub fn holds(&self, kind: &str) -> bool {
        self.condition(kind).is_some_and(|condition| condition.status == "True")
    }

    pub(super) fn is_finished(&self) -> bool {
        self.holds("Succeeded") || self.holds("Failed")
    }

    pub(super) fn is_claimed(&self) -> bool {
        self.condition(TAKEN_OVER).is_some_and(|it| it.standing() != Some(Standing::BegunElsewhere))
    }
}

impl Condition {
    pub(super) fn standing(&self) -> Option<Standing> {
        serde_json::from_value(self.reason.as_str().into()).ok()
    }

    pub fn is_warning(&self) -> bool {
        match self.kind.as_str() {
            TAKEN_OVER => self.standing() != Some(Standing::Served),
            kind => ["Restarting", "Failed"].contains(&kind),
        }
    }
}
