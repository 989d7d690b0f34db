//! Where the job's time went.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::is_default;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Goodput {
    /// Of the time for which the job held resources, the share spent on steps that were kept.
    pub percent: u32,
    /// Steps that were kept.
    pub training_seconds: u32,
    /// From the first pod's having a node to the job's first step.
    pub starting_seconds: u32,
    /// Checkpoints, for as long as they held the steps up.
    pub saving_seconds: u32,
    /// Pauses in which the program was idle, or waited for a peer or for data.
    pub stalled_seconds: u32,
    /// From the end of an attempt to the first step of the next, while pods held resources.
    pub recovering_seconds: u32,
    /// Steps that a restart lost, and that had to be done again.
    pub repeated_seconds: u32,
    /// Work other than steps, such as evaluation, and the time after the last step.
    pub other_seconds: u32,
    /// How many steps had to be done again.
    pub repeated_steps: i64,
    /// The GPUs that pods held, times how long for. A slice of a GPU counts as one.
    pub gpu_seconds: i64,
}

impl Goodput {
    /// Each part's name and seconds.
    pub const fn parts(&self) -> [(&'static str, u32); 7] {
        [
            ("training", self.training_seconds),
            ("starting", self.starting_seconds),
            ("saving", self.saving_seconds),
            ("stalled", self.stalled_seconds),
            ("recovering", self.recovering_seconds),
            ("repeated", self.repeated_seconds),
            ("other", self.other_seconds),
        ]
    }

    pub fn seconds(&self) -> u64 {
        self.parts().into_iter().map(|(_, seconds)| u64::from(seconds)).sum()
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Usage {
    /// When this was last brought up to date.
    pub time: Timestamp,
    /// How long the job has had a pod on a node.
    pub seconds: u32,
    /// The GPUs that pods have held, times how long for.
    #[serde(skip_serializing_if = "is_default")]
    pub gpu_seconds: i64,
    /// The latest run of the program, as far as goodput has counted it.
    pub run: Option<CountedRun>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct CountedRun {
    /// The attempt that it belongs to.
    pub attempt: u32,
    /// The replica that speaks for the job.
    pub replica: String,
    /// That replica's pod.
    pub pod_uid: String,
    /// Its seconds of training, saving, stalls, other work, recovery and repeats, in that order.
    pub seconds: Vec<u32>,
    /// The steps that it has made and kept.
    pub steps: i64,
    /// The steps that it has lost to restarts inside its pod.
    #[serde(skip_serializing_if = "is_default")]
    pub repeated_steps: i64,
    /// The steps of earlier runs that it builds on.
    #[serde(skip_serializing_if = "is_default")]
    pub earlier_steps: i64,
    /// The model's own step when it began, where that can be seen.
    pub first_step: Option<i64>,
    /// Its steps that no checkpoint holds.
    pub unsaved_steps: i64,
    /// It, or an earlier run, has used a saver that Muster knows.
    #[serde(skip_serializing_if = "is_default")]
    pub has_saved: bool,
    /// It began from nothing, though an earlier run had saved.
    #[serde(skip_serializing_if = "is_default")]
    pub not_resumed: bool,
}
