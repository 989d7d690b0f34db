//! How a job's pods are placed.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SchedulingSpec {
    /// Who places the pods all at once or not at all: None, Native, Volcano or Coscheduling. Each
    /// role's minReplicas is its share of the gang. Default: the operator's setting.
    pub gang: Option<Gang>,
    /// The Volcano queue. Default: the operator's setting. A Kueue queue is named by the label
    /// kueue.x-k8s.io/queue-name instead.
    #[schemars(length(min = 1, max = 253))]
    pub queue: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Gang {
    #[default]
    None,
    Native,
    Volcano,
    Coscheduling,
}
