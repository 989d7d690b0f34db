//! What status remembers about queues and gangs.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Gang;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Admission {
    /// The LocalQueue.
    pub queue: String,
    /// The Workload that was admitted.
    pub workload_uid: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PodGroup {
    /// Native, Volcano or Coscheduling.
    pub gang: Gang,
    /// The PodGroup's name.
    pub name: String,
}
