use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::Role;

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FailureSpec {
    /// How many counted restarts in a row are allowed. An hour of running without a fault clears
    /// the run. Evictions, preemptions and lost nodes are not counted. Default: 3.
    pub backoff_limit: Option<u32>,
    /// What restarts. Auto (the default): a worker that is not chief restarts alone if the job has
    /// a ps or is elastic, and anything else restarts the job. Replica: always alone. Job: always
    /// the job. An evaluator always restarts alone.
    pub restart: Option<Restart>,
    /// Whether a new attempt runs in the pods of the last, where those are sound. Their GPUs are
    /// kept, and their init containers don't run again. Default: true.
    pub in_place: Option<bool>,
    /// What to do about particular failures. The first rule that matches wins.
    #[schemars(length(max = 32))]
    pub rules: Option<Vec<FailureRule>>,
    /// How long past its grace period a pod that won't go is waited for, before it is removed by
    /// force. Its process may outlive it on a node that is cut off. 0 never forces. Default: 300.
    pub lost_node_timeout_seconds: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Restart {
    #[default]
    Auto,
    Replica,
    Job,
}

/// Matches a failure that meets every list given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FailureRule {
    /// The roles that the rule is for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 5))]
    pub roles: Vec<Role>,
    /// The exit codes that it is for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 256), inner(range(min = 1, max = 255)))]
    pub exit_codes: Vec<i32>,
    /// The reasons that it is for, as status.failures shows them: Error, OOMKilled, Evicted and so
    /// on. A disruption matches only a rule that names its reason.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 32), inner(length(min = 1, max = 63)))]
    pub reasons: Vec<String>,
    /// Fail the job (or give up an evaluator), Restart and count it, or RestartUncounted.
    pub action: FailureAction,
}

/// From the mildest to the gravest.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub enum FailureAction {
    RestartUncounted,
    Restart,
    Fail,
}
