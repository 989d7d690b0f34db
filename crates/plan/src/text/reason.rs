//! The reasons that conditions and Events carry. They are part of the API: `docs/reference/status.md`.

use std::fmt;

use muster_api::Condition;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Reason {
    // The life of a job.
    Starting,
    Running,
    Restarting,
    InPlace,
    Suspended,
    Resumed,
    Finishing,
    // Waits.
    Queued,
    QueueRequired,
    NotInstalled,
    Unschedulable,
    SchedulingGated,
    MissingClaim,
    ImagePull,
    ContainerConfig,
    ContainerCreating,
    SidecarFailed,
    Rejected,
    Quota,
    NameTaken,
    Refused,
    NodeLost,
    Finalizer,
    Restored,
    StartupTimeout,
    // Verdicts.
    Completed,
    ReplicaFailed,
    BackoffLimitExceeded,
    DeadlineExceeded,
    Stalled,
    InvalidSpec,
    // Stalled. Also `HookNotLoaded`.
    Healthy,
    Cleared,
    Unreachable,
    Frozen,
    MissingVariables,
    PeerNeverAnswered,
    SessionWontClose,
    LeftoverThreads,
    RankMissing,
    CollectiveHangs,
    StorageHangs,
    NoSteps,
    NoProgress,
    // Degraded.
    Straggler,
    NotFinite,
    NotResumed,
    NotDistributed,
    // Shutdown checkpoints.
    Saved,
    NotSaved,
    // SaveAtRisk.
    EphemeralStorage,
    SlowSave,
    // Released.
    PodsRemain,
    LeftRunning,
    Released,
    // Isolated.
    HostNetwork,
    // TensorBoard.
    Created,
    // DeviceFilters.
    Injected,
    Applied,
    UsersOwn,
    NotNeeded,
    Disabled,
    AgentAbsent,
    HookNotLoaded,
    Unsupported,
}

impl Reason {
    /// `None` for one that a later release wrote.
    pub fn of(condition: &Condition) -> Option<Self> {
        serde_json::from_value(condition.reason.as_str().into()).ok()
    }

    pub fn is_warning(self) -> bool {
        use Reason::*;
        !matches!(
            self,
            Starting
                | Running
                | InPlace
                | Queued
                | Suspended
                | Finishing
                | SchedulingGated
                | Saved
                | Completed
                | Released
        )
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
