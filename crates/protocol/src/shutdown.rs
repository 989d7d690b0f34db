use serde::{Deserialize, Serialize};

/// What the agent does when it is told to go.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Shutdown {
    pub duty: Duty,
    /// When the program is killed. It is shorter than the pod's grace period, so that there is
    /// time to report. With 0, the kubelet does the killing.
    pub timeout_seconds: u32,
    /// Replaces the exit code of a program that was told to go.
    pub exit_code: Option<u8>,
    /// For the chief of an all-reduce job: the others, who must all save at the same step.
    pub ranks: Option<Ranks>,
    /// The signal waits until the program is between two steps, and is not saving.
    pub between_steps: bool,
}

/// How the stop of a program between two steps stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Pause {
    /// The earliest step after which every process of this replica can still pause.
    pub fence: Option<u64>,
    /// The step after which every rank is to pause, once it has been chosen.
    pub at: Option<u64>,
    /// Some process makes steps, and has not paused.
    pub stepping: bool,
    /// Some process has paused.
    pub paused: bool,
    pub saving: bool,
}

/// A replica's part in saving the job's work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Duty {
    /// The chief: write one checkpoint if it can, then go.
    Save,
    /// A ps, or anyone else whose loss restarts the job: stay until the chief has saved.
    Stay,
    /// An all-reduce worker: stay too, and have the script save at the step that the chief picks.
    SaveInStep,
    /// Pass the signal on at once.
    #[default]
    #[serde(other)]
    Go,
}

/// The agents at `{before}{index}{after}`, for each index from `first` up to `end`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ranks {
    pub before: String,
    /// Ends with the port.
    pub after: String,
    pub first: u32,
    pub end: u32,
}

/// How a shutdown checkpoint stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Save {
    /// The program could save if it were told to go.
    Possible,
    UnderWay,
    Done,
    Failed,
    TimedOut,
    /// The program handles SIGTERM itself, so Muster doesn't know whether it saves.
    OwnHandler,
    /// It has no saver, has made no step, or is stuck.
    #[default]
    #[serde(other)]
    Impossible,
}

/// Why no checkpoint was written at a shutdown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unsaved {
    NeverStarted,
    /// The program trains, and had yet to make a step.
    NoStep,
    NoSaver,
    /// The last save took longer than the time that was left, so none was begun.
    TooSlow,
    /// A rank had gone or was stuck, or no step came in time.
    #[default]
    #[serde(other)]
    NoCommonStep,
}

/// What would keep a checkpoint at shutdown from being of use.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SaveRisks {
    /// The script saves here, and this dies with the pod.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ephemeral_path: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub too_slow: Option<SlowSave>,
}

/// A step and a save that don't fit the shutdown's timeout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SlowSave {
    pub save_seconds: u32,
    pub step_seconds: u32,
    pub timeout_seconds: u32,
}
