//! What a restart in place needs: one container runs the program for attempt after attempt.

use serde::{Deserialize, Serialize};

/// The settings of a pod whose program may be run again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct InPlace {
    /// The attempt that the pod was made for.
    pub attempt: u32,
    /// How long the agent waits for a first word from the operator, once its program has failed.
    pub wait_seconds: u32,
    /// How long it then waits for the next attempt, from the last orders of any kind.
    pub standby_seconds: u32,
    /// The least time that a later run is given for its first step.
    pub trial_seconds: u32,
    /// The directories that die with the pod, where a checkpoint would be this pod's alone.
    pub scratch: Vec<String>,
    pub shared_memory: String,
    /// Nothing but the program writes there, so whatever is new is the program's.
    pub owns_shared_memory: bool,
}

impl InPlace {
    /// Before a variable's name, it names that variable's value in a later attempt.
    pub const VARIABLE: &str = "MUSTER_NEXT_ENV_";
    /// The same for an argument, by its place from the end. The last is 1.
    pub const ARGUMENT: &str = "MUSTER_NEXT_ARG_";
    /// Stands for the attempt's number in those values.
    pub const MARK: &str = "{{muster.dev/attempt}}";
    /// In a log, the line between two attempts has this, and then the later one's number.
    pub const BANNER: &str = "===== attempt ";
}

/// The order to end the program and keep the container. It also acknowledges an [`Exit`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Halt {
    /// When it was first given, in Unix seconds.
    pub time: i64,
    /// A rank has died or hangs, so no common step can come.
    pub after_fault: bool,
}

/// How the program ended, in a container that waits to run it again. None of its processes is left.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Exit {
    pub code: u8,
    /// What the termination message would be.
    pub message: String,
    /// In Unix milliseconds, by the node's clock.
    pub time: i64,
    pub age_millis: u32,
}

impl Exit {
    /// With `?attempt=N`, the agent answers with its heartbeat once that attempt's program has ended.
    pub const PATH: &str = "/exit";
    /// With this in the query too, it answers as soon as the program has shown a step.
    pub const OR_STEP: &str = "orStep";
}
