//! How each of a pod's processes stands. Nothing here grows with the size of the job.

use serde::{Deserialize, Serialize};

/// One process, or several ranks of a pod that stand alike.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RankState {
    /// Empty for a process that has joined no peers.
    pub ranks: Vec<u32>,
    pub doing: Doing,
    /// The innermost line of the user's own code, as in "in `load` at train.py:41".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// How long it has been in this native call, or else has made no step and no collective.
    pub seconds: u32,
    /// How long it has neither computed nor moved data. A rank that spins is never idle.
    pub idle_seconds: u32,
    /// In a save or a restore: how long the longest before it took.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub longest_seconds: Option<u32>,
    /// For each of PyTorch's process groups: a number for it, and the collectives begun in it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub counts: Vec<(u32, u64)>,
}

impl RankState {
    /// In one heartbeat. Those that wait are the first to be left out.
    pub const MAX: usize = 12;
    pub const MAX_RANKS: usize = 256;
    pub const MAX_COUNTS: usize = 12;
    /// A call that has lasted this long is a state, and no longer part of the work around it.
    pub const LONG_SECONDS: u32 = 3;

    /// How long it may be idle before that is a stall. `None` for as long as it likes.
    pub fn patience(&self, timeout: u32, step_timeout: u32) -> Option<u32> {
        let (limit, seconds) = match self.doing {
            Doing::Quiet => return None,
            Doing::Saving | Doing::Restoring => {
                let longest = self.longest_seconds.unwrap_or_default();
                (step_timeout, step_timeout.max(longest.saturating_mul(3)))
            }
            // The kernel is writing, and no counter of the process shows it.
            Doing::Flushing => (step_timeout, step_timeout.saturating_mul(6).max(600)),
            _ => (timeout, timeout),
        };
        (limit > 0).then_some(seconds)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Doing {
    Stopped,
    /// Its program has finished.
    Left,
    Importing,
    Rendezvous,
    Restoring,
    Saving,
    /// In `fsync` or the like.
    Flushing,
    /// In a section that the script has marked.
    Quiet,
    LoadingData,
    Compiling,
    /// In a sleep, a lock or a read.
    Blocked,
    /// In one long call that is no framework's, or that holds Python's lock.
    NativeCall,
    /// In one long call of the kind in which a rank waits for its peers or its device.
    Collective,
    #[default]
    #[serde(other)]
    Working,
}

impl Doing {
    pub fn is_storage(self) -> bool {
        matches!(self, Self::Saving | Self::Restoring | Self::Flushing)
    }
}

/// Of the time that a rank's steps take, how much it spends outside collectives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Load {
    pub rank: u32,
    pub percent: u8,
}

impl Load {
    /// In one heartbeat: the highest.
    pub const MAX: usize = 16;
}
