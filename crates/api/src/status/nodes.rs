//! What status remembers about bad nodes.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::is_default;

/// A node that the job's new pods keep off.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AvoidedNode {
    /// The node's name.
    pub name: String,
    /// HardwareFault, RepeatedFaults, Rejected (by its kubelet) or Marked (as unhealthy).
    pub reason: AvoidReason,
    /// The condition, taint or label that the job has moved off it for.
    pub mark: Option<String>,
    /// When it stops being avoided. One that is marked is avoided for as long as it is.
    pub until: Timestamp,
    /// A pod fitted nowhere else, so other nodes are now only preferred.
    #[serde(default, skip_serializing_if = "is_default")]
    pub relaxed: bool,
}

/// From the weakest evidence to the strongest.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub enum AvoidReason {
    RepeatedFaults,
    Rejected,
    HardwareFault,
    Marked,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct NodeFaults {
    /// Where the last counted fault began.
    pub last_node: Option<String>,
    /// The last hardware fault. The next is counted unless the job has got further since.
    pub hardware: Option<HardwareFault>,
}

#[skip_serializing_none]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HardwareFault {
    /// The attempt that it belonged to.
    pub attempt: u32,
    /// When it was seen.
    pub time: Timestamp,
    /// The step that the job had reached.
    pub step: Option<i64>,
}
