use serde::{Deserialize, Serialize};

/// Where the time has gone since one run's first step. The agent keeps it, so nothing is lost while
/// the operator is away. A later reading may put the last few seconds under another heading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Ledger {
    /// In seconds, as are the next three.
    pub training: u32,
    pub saving: u32,
    /// No step came, and the program was idle or waited for a peer.
    pub stalled: u32,
    /// No step came, and the program was at work or in a quiet section.
    pub other: u32,
    /// The cost of restarts inside the pod, as by torchrun: the wait, and the steps that were lost.
    pub recovering: u32,
    pub repeated: u32,
    pub repeated_steps: u64,
    /// Those that were kept.
    pub steps: u64,
    /// The model's own step when the run began, where that can be seen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_step: Option<u64>,
    /// Those since the last save. Without a saver that the hook knows, any write may be one.
    pub unsaved_steps: u64,
    /// A saver that the hook knows has run since the first step.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_saved: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_restored: bool,
    /// The usual time from one sign of a step to the next.
    pub step_seconds: u32,
}

impl Ledger {
    pub fn seconds(&self) -> u32 {
        [self.saving, self.stalled, self.other, self.recovering, self.repeated]
            .into_iter()
            .fold(self.training, u32::saturating_add)
    }
}
