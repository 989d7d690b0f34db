//! The job as the user writes it. Doc comments here are what `kubectl explain` prints.

#![allow(clippy::duplicated_attributes, reason = "printer columns repeat `type_`")]

mod agent;
mod code;
mod failure;
mod framework;
mod network;
mod scheduling;
mod tensorboard;

use std::collections::BTreeMap;

use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

pub use self::{
    agent::*, code::*, failure::*, framework::*, network::*, scheduling::*, tensorboard::*,
};
use crate::{MAX_REPLICAS, Role, Status, Template};

/// What to run, and what to do when it ends.
#[skip_serializing_none]
#[derive(CustomResource, Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "muster.dev",
    version = "v1",
    kind = "TrainingJob",
    shortname = "tj",
    namespaced,
    status = "Status",
    scale(
        spec_replicas_path = ".spec.roles.worker.replicas",
        status_replicas_path = ".status.roles.worker.active",
        label_selector_path = ".status.workerSelector"
    ),
    doc = "A distributed training run: chief, ps, worker and evaluator pods that end together.",
    printcolumn(name = "Phase", type_ = "string", json_path = ".status.phase"),
    printcolumn(name = "Ready", type_ = "string", json_path = ".status.ready"),
    printcolumn(name = "Step", type_ = "integer", json_path = ".status.progress.step"),
    printcolumn(name = "Restarts", type_ = "integer", json_path = ".status.restarts.total"),
    printcolumn(name = "Age", type_ = "date", json_path = ".metadata.creationTimestamp"),
    printcolumn(
        name = "Goodput",
        type_ = "integer",
        json_path = ".status.goodput.percent",
        priority = "1"
    ),
    printcolumn(name = "Message", type_ = "string", json_path = ".status.message", priority = "1")
)]
#[serde(rename_all = "camelCase")]
pub struct Spec {
    /// The framework whose variables the pods get: TensorFlow (the default), PyTorch, JAX, XGBoost,
    /// or Generic for only the MUSTER_ ones. Left out, a job whose pods would each train alone with
    /// PyTorch or JAX fails.
    pub framework: Option<Framework>,
    /// The pod template for every role. Its restartPolicy is always replaced by Never.
    pub template: Option<Template>,
    /// The job's roles, by name: chief or master (one pod at most), ps, worker and evaluator.
    #[schemars(with = "BTreeMap<String, RoleSpec>", extend("maxProperties" = 16))]
    pub roles: BTreeMap<Role, RoleSpec>,
    /// The name of the training container. Default: the shared template's first container, else
    /// each role's first.
    #[schemars(length(min = 1, max = 63))]
    pub container: Option<String>,
    /// The folder that `kubectl muster run --working-dir` has stored. The training container runs
    /// in a copy of it, at /muster/code.
    pub code: Option<CodeSpec>,
    /// The port on which replicas reach each other. Default: 29500 for PyTorch, 1234 for JAX, 9091
    /// for XGBoost, else 2222.
    #[schemars(range(min = 1, max = 65535))]
    pub port: Option<u16>,
    /// Also make a headless Service named after each pod. Default: false.
    pub per_replica_services: Option<bool>,
    /// Who may reach the job's pods.
    pub network: Option<NetworkSpec>,
    /// Settings for TensorFlow.
    pub tensorflow: Option<TensorFlowSpec>,
    /// Settings for PyTorch.
    pub pytorch: Option<PyTorchSpec>,
    /// Who must succeed. Chief: the chief, or worker 0 where there is none. All: the chief and
    /// every worker. Default: All for JAX, XGBoost and PyTorch that isn't elastic, else Chief.
    pub completion: Option<Completion>,
    /// What becomes of pods when the job ends. Auto (the default): after success, delete those
    /// still running; after failure, stop them and keep their logs. Stop: always stop and keep.
    /// Delete: remove every pod. None: leave them running, for debugging.
    pub cleanup: Option<Cleanup>,
    /// How long a pod's other containers may go on after its program has ended by itself, as to
    /// upload results. Default: 30.
    pub sidecar_grace_seconds: Option<u32>,
    /// The volume that each pod's containers share at /dev/shm. It is left out under hostIPC, and
    /// where a container mounts that path.
    pub shared_memory: Option<SharedMemorySpec>,
    /// What to do when a replica fails or is lost.
    pub failure: Option<FailureSpec>,
    /// How long the job may hold resources while the pods that it still needs are blocked. It then
    /// lets go of everything, and tries again with twice the time. 0 turns it off. Default: 600.
    pub startup_timeout_seconds: Option<u32>,
    /// How long the job may be active before it fails. Time spent suspended or queued is not
    /// counted.
    #[schemars(range(min = 1))]
    pub active_deadline_seconds: Option<u32>,
    /// How long a finished job is kept before it is deleted. Default: for ever.
    pub ttl_seconds_after_finished: Option<u32>,
    /// Removes the job's pods until it is false again. Templates may be changed meanwhile.
    pub suspend: Option<bool>,
    /// When a job counts as hung, and what to do then.
    pub watchdog: Option<WatchdogSpec>,
    /// How programs are stopped on eviction, suspension, a resize or the deadline.
    pub shutdown: Option<ShutdownSpec>,
    /// Settings for the agent that supervises each training program.
    pub agent: Option<AgentSpec>,
    /// Gang scheduling, by Volcano or Coscheduling.
    pub scheduling: Option<SchedulingSpec>,
    /// Serve the job's summaries on port 6006 of the Service JOB-tensorboard, from when the job
    /// first runs until it is deleted.
    pub tensorboard: Option<TensorBoardSpec>,
}

/// One role of the job.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RoleSpec {
    /// How many pods the role has. 0 means that it is absent. The number of workers may change:
    /// the job saves, and goes on in a new attempt.
    #[serde(default = "one")]
    #[schemars(range(max = MAX_REPLICAS))]
    pub replicas: u32,
    /// How many must run for the job to count as started, and the size of its share of a
    /// gang. Default: all; for the evaluator, 0.
    pub min_replicas: Option<u32>,
    /// Merged over the shared template. Maps merge; containers, env and volumes merge by name,
    /// and mounts by path; other lists replace.
    pub template: Option<Template>,
    /// How long the role may go on after the chief succeeds. Default: 600 for the evaluator, 30
    /// for workers in a job with no ps, else 0. The workers' default is extended for one that is
    /// at work, to 600 at most.
    pub finish_grace_seconds: Option<u32>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SharedMemorySpec {
    /// Without the volume, /dev/shm has the container runtime's size, which is usually 64Mi.
    /// Default: true.
    pub enabled: Option<bool>,
    /// The most that it may hold, as in 2Gi. What it holds counts as the pod's memory. Default: the
    /// training container's memory limit, else 16Gi.
    #[schemars(length(max = 32), regex(pattern = r"^[1-9][0-9]*(\.[0-9]+)?([KMGT]i|[kMGT])$"))]
    pub size: Option<String>,
}

const fn one() -> u32 {
    1
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Completion {
    Chief,
    All,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Cleanup {
    #[default]
    Auto,
    Stop,
    Delete,
    None,
}
