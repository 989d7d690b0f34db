//! What status remembers about restarts.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::{Stopwatch, is_default};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Restarts {
    /// Restarts for the job's own faults.
    pub counted: u32,
    /// Restarts for disruptions, by rule, or of an evaluator.
    pub uncounted: u32,
    /// Counted and uncounted restarts together.
    pub total: u32,
    /// Those of them in which replicas restarted alone, and the attempt went on.
    #[serde(skip_serializing_if = "is_default")]
    pub alone: u32,
    /// Those of them in which the next attempt reused pods.
    #[serde(skip_serializing_if = "is_default")]
    pub in_place: u32,
}

#[skip_serializing_none]
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Backoff {
    /// Counted restarts in a row, which failure.backoffLimit bounds.
    pub faults: u32,
    /// Time spent running since the last fault.
    #[serde(skip_serializing_if = "is_default")]
    pub clean_run: Stopwatch,
    /// Restarts of any kind in quick succession. Each doubles the delay.
    pub streak: u32,
    /// The earliest time for the next restart.
    pub retry_time: Option<Timestamp>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Stopping {
    /// Fault, Disruption, Suspension, StartupTimeout, Edit, Eviction (by Kueue) or Refusal.
    pub cause: StopCause,
    /// The cause, for people.
    pub message: String,
    /// When it was decided.
    pub time: Timestamp,
    /// The replicas whose failures it was decided on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replicas: Vec<String>,
    /// The pods that are sound are kept for the next attempt.
    #[serde(default, skip_serializing_if = "is_default")]
    pub in_place: bool,
}

/// An attempt that is over.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct EarlierAttempt {
    /// Its number, from 1.
    pub attempt: u32,
    /// When it began.
    pub start_time: Timestamp,
    /// When its end was decided.
    pub end_time: Timestamp,
    /// Why it ended, as in stopping.cause.
    pub cause: StopCause,
    /// The start of the message that it ended with.
    pub message: String,
    /// How many steps it made.
    pub steps: Option<i64>,
}

impl EarlierAttempt {
    pub const MAX: usize = 10;
    pub(super) const MAX_MESSAGE_LEN: usize = 200;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum StopCause {
    /// A counted restart.
    Fault,
    /// An uncounted restart.
    Disruption,
    Suspension,
    StartupTimeout,
    Edit,
    /// Kueue took the quota back.
    Eviction,
    /// The API server called one of the job's objects invalid, so the job has failed.
    Refusal,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Startup {
    /// Time that this attempt has spent holding resources while blocked.
    pub blocked: Stopwatch,
    /// Timeouts since the job last ran. Each doubles the next.
    pub timeouts: u32,
}
