//! How far training has got, and how much of it is saved.

use std::collections::BTreeMap;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Progress {
    /// The model's own step where that can be seen; else steps since the program started.
    pub step: i64,
    /// The step at which training ends, where that is known.
    pub total: Option<i64>,
    /// Steps a second over about the last minute, as a decimal number.
    pub rate: Option<String>,
    /// The time to the last step, at that rate.
    pub seconds_left: Option<u32>,
    /// The trainer's loss, or what the script reported through the muster module, as decimal
    /// numbers, NaN or inf.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub metrics: BTreeMap<String, String>,
    /// When the step, the total or a metric was last seen to change.
    pub time: Timestamp,
    /// The attempt that made the step.
    pub attempt: u32,
    /// Whether step is the model's own, and so can be compared between attempts.
    pub is_global: bool,
    /// The furthest step of any attempt that has ended.
    pub furthest_step: Option<i64>,
    /// Where an attempt has fallen short of furthestStep, the step that the next must get past.
    pub step_to_beat: Option<i64>,
    /// How many attempts in a row have failed without getting any further.
    pub fruitless_attempts: u32,
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LastSave {
    /// Saved, NotDurable (to storage that died with the pod), Failed, TimedOut, NothingToSave (no
    /// step had been made), NotPossible (the script has no saver that Muster knows, or was stuck) or
    /// Unknown (the script handles SIGTERM itself, or was killed).
    pub outcome: SaveOutcome,
    /// What happened, in words.
    pub message: Option<String>,
    /// How many batches the script's resume does again, since it begins their epoch anew.
    pub repeated_batches: Option<i64>,
    /// The chief's last step.
    pub step: Option<i64>,
    /// The attempt that was shut down.
    pub attempt: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum SaveOutcome {
    Saved,
    NotDurable,
    Failed,
    TimedOut,
    NothingToSave,
    NotPossible,
    Unknown,
}
