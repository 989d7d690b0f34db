//! The agent, and the two things that it makes possible.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AgentSpec {
    /// Without the agent, pods run as written, plus the environment and /dev/shm: no device filters, wait for
    /// addresses, progress, watchdog or spec.shutdown. Default: true.
    pub enabled: Option<bool>,
    /// The port on which the agent answers heartbeats. Default: 21000 plus the last three digits
    /// of spec.port, or the next one that no container lists.
    #[schemars(range(min = 1, max = 65535))]
    pub port: Option<u16>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct WatchdogSpec {
    /// What follows a stall. Report (the default): only the Stalled condition. Restart: treat it
    /// as a fault of the replica that it names. Fail: fail the job.
    pub action: Option<WatchdogAction>,
    /// How long a program may give no sign of life. 0 turns it off. Default: 300.
    pub heartbeat_timeout_seconds: Option<u32>,
    /// How long a program may take to make its first step. 0 turns it off. Default: 1800.
    pub first_step_timeout_seconds: Option<u32>,
    /// How long a program may take between steps. 0 turns it off. Default: 600.
    pub step_timeout_seconds: Option<u32>,
    /// How long a program may take to exit once it has finished. If it is idle by then, it is
    /// ended with the code that it asked for, whatever the action. After an uncaught exception it
    /// has 5 s at most. 0 turns it off. Default: 300.
    pub exit_timeout_seconds: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum WatchdogAction {
    #[default]
    Report,
    Restart,
    Fail,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ShutdownSpec {
    /// WaitForCoordinator (the default): the chief writes one checkpoint before the job stops if it
    /// can, and a program gets SIGTERM between two steps, once it is not saving.
    /// AfterTimeout: the program gets SIGTERM as soon as its pod does, and is killed at the timeout.
    pub mode: Option<ShutdownMode>,
    /// How long a program has from being told to go until it is killed. The pod's grace period is
    /// raised to cover it. Default: the pod's grace period, less 2 s to report.
    #[schemars(range(min = 1))]
    pub timeout_seconds: Option<u32>,
    /// The exit code of a program that was told to go. Default: its own.
    #[schemars(range(max = 255))]
    pub exit_code: Option<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum ShutdownMode {
    #[default]
    WaitForCoordinator,
    AfterTimeout,
}
