//! What Muster reports, and all that it remembers: the operator keeps no state of its own.

mod goodput;
mod nodes;
mod progress;
mod recovery;
mod scheduling;
mod stopwatch;

use std::collections::BTreeMap;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

pub use self::{
    goodput::*, nodes::*, progress::*, recovery::*, scheduling::*, stopwatch::Stopwatch,
};
use crate::{Condition, ConditionKind, Indexes, Role, Truth};

/// What the job is doing, and what it waits for.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Status {
    /// Queued, Suspended, Starting, Running, Restarting, Finishing (the chief is done and a role is
    /// in its grace), Succeeded or Failed.
    pub phase: Phase,
    /// What the job is doing or waiting for, or why it ended.
    pub message: String,
    /// Ready replicas out of all, as in 3/4.
    pub ready: String,
    /// The generation of the spec that this status describes.
    pub observed_generation: Option<i64>,
    /// When the first attempt began.
    pub start_time: Option<Timestamp>,
    /// When the chief's success was seen. Each role's grace runs from here.
    pub finishing_time: Option<Timestamp>,
    /// When the job succeeded or failed.
    pub completion_time: Option<Timestamp>,
    /// The current attempt, from 1.
    pub attempt: u32,
    /// When the current attempt began.
    pub attempt_time: Option<Timestamp>,
    /// How many pods the current attempt took over from the last.
    #[serde(skip_serializing_if = "is_default")]
    pub reused_pods: u32,
    /// An attempt made no step in reused pods, so the job restarts in place no more.
    #[serde(skip_serializing_if = "is_default")]
    pub needs_new_pods: bool,
    /// When a replica restarted alone in this attempt. Its peers' timeouts run from here.
    pub replica_restart_time: Option<Timestamp>,
    /// When a replica's fault was last counted in this attempt. Others that follow at once share it.
    pub replica_fault_time: Option<Timestamp>,
    /// A digest of the templates that the current attempt was built from.
    pub template_digest: Option<String>,
    /// The image that the current attempt takes its agent from, even if Muster is upgraded.
    pub agent_image: Option<String>,
    /// The job began under a release that makes NetworkPolicies. An older one gets one only if its
    /// spec asks.
    #[serde(skip_serializing_if = "is_default")]
    pub isolated_by_default: bool,
    /// What Kueue admitted the current attempt by.
    pub admission: Option<Admission>,
    /// The current attempt's gang, until its pods have ended.
    pub pod_group: Option<PodGroup>,
    /// The label selector for the job's pods.
    pub selector: String,
    /// The label selector for its workers, which is the one that an autoscaler is given.
    pub worker_selector: Option<String>,
    /// The replicas of each role in the current attempt.
    #[schemars(with = "BTreeMap<String, RoleStatus>")]
    pub roles: BTreeMap<Role, RoleStatus>,
    /// How far training has got. It is brought up to date every 10 s at most.
    pub progress: Option<Progress>,
    /// Where the job's time went. It is absent for a program that shows no steps.
    pub goodput: Option<Goodput>,
    /// What goodput is reckoned from. Both are stored only along with some other change.
    pub usage: Option<Usage>,
    /// What became of the checkpoint at the last shutdown.
    pub last_save: Option<LastSave>,
    /// How often the job, or a replica of it, has been restarted.
    pub restarts: Restarts,
    /// Why the current attempt is over. The next begins when its programs have ended.
    pub stopping: Option<Stopping>,
    /// How near the job is to failure.backoffLimit, and when it may restart.
    #[serde(skip_serializing_if = "is_default")]
    pub backoff: Backoff,
    /// The back-off of the evaluators, which have a count of their own.
    #[serde(skip_serializing_if = "is_default")]
    pub evaluator_backoff: Backoff,
    /// How near the job is to startupTimeoutSeconds.
    #[serde(skip_serializing_if = "is_default")]
    pub startup: Startup,
    /// The time that counts toward activeDeadlineSeconds.
    #[serde(skip_serializing_if = "is_default")]
    pub active_time: Stopwatch,
    /// The last ten failures, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub failures: Vec<Failure>,
    /// The last ten attempts before the current one, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub earlier_attempts: Vec<EarlierAttempt>,
    /// The nodes that the job keeps off, 32 at most.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub avoided_nodes: Vec<AvoidedNode>,
    /// What the job's faults have shown of its nodes.
    #[serde(skip_serializing_if = "is_default")]
    pub node_faults: NodeFaults,
    /// Running, Stalled, Degraded, Suspended, Succeeded, Failed, Finished (either), Released (every pod has
    /// ended or gone), DeviceFilters, SidecarFailed, SaveAtRisk, Isolated and TensorBoard.
    #[schemars(extend("x-kubernetes-list-type" = "map", "x-kubernetes-list-map-keys" = ["type"]))]
    pub conditions: Vec<Condition>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Status {
    pub fn condition(&self, kind: ConditionKind) -> Option<&Condition> {
        self.conditions.iter().find(|condition| condition.kind == kind)
    }

    /// The current attempt, once it is over and another is to come.
    pub fn stopped_attempt(&self) -> Option<EarlierAttempt> {
        let stopping = self.stopping.as_ref()?;
        Some(EarlierAttempt {
            attempt: self.attempt,
            start_time: self.attempt_time?,
            end_time: stopping.time,
            cause: stopping.cause,
            message: stopping.message.chars().take(EarlierAttempt::MAX_MESSAGE_LEN).collect(),
            steps: self.steps_of_attempt(),
        })
    }

    /// How many the current attempt has made.
    pub fn steps_of_attempt(&self) -> Option<i64> {
        let run = self.usage.as_ref()?.run.as_ref().filter(|it| it.attempt == self.attempt)?;
        Some(run.steps.saturating_add(run.repeated_steps))
    }

    pub fn holds(&self, kind: ConditionKind) -> bool {
        self.condition(kind).is_some_and(|condition| condition.status == Truth::True)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Phase {
    Queued,
    Suspended,
    #[default]
    Starting,
    Running,
    Restarting,
    Finishing,
    Succeeded,
    Failed,
}

impl Phase {
    pub const fn is_final(self) -> bool {
        matches!(self, Self::Succeeded | Self::Failed)
    }
}

/// The replicas of one role.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct RoleStatus {
    /// How many replicas this attempt was begun with.
    pub replicas: u32,
    /// Pods whose program has not ended.
    pub active: u32,
    /// Active pods that are ready.
    pub ready: u32,
    /// Replicas whose program exited 0, unasked.
    pub succeeded: u32,
    /// Replicas that failed and will not run again.
    pub failed: u32,
    /// Replicas that have had a pod, as in 0-3,7. One that has none now has lost it.
    #[serde(skip_serializing_if = "Indexes::is_empty")]
    pub launched_indexes: Indexes,
    /// Replicas that are restarting alone, and have no new pod yet.
    #[serde(skip_serializing_if = "Indexes::is_empty")]
    pub replacing_indexes: Indexes,
    /// Replicas that succeeded. They are not run again if their pods disappear.
    #[serde(skip_serializing_if = "Indexes::is_empty")]
    pub succeeded_indexes: Indexes,
    /// Replicas that failed and will not run again.
    #[serde(skip_serializing_if = "Indexes::is_empty")]
    pub failed_indexes: Indexes,
    /// Replicas that restarted alone for the fault that was counted last.
    #[serde(skip_serializing_if = "Indexes::is_empty")]
    pub faulted_indexes: Indexes,
    /// Replicas whose program was last ended, in this attempt, by a disruption.
    #[serde(skip_serializing_if = "Indexes::is_empty")]
    pub disrupted_indexes: Indexes,
    /// Replicas whose last pod was rejected by its node, and whose next has not been accepted.
    #[serde(skip_serializing_if = "Indexes::is_empty")]
    pub rejected_indexes: Indexes,
    /// Replicas that have restarted alone, in any attempt: once or more, twice or more, and so on up to ten times.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub restarted_indexes: Vec<Indexes>,
}

impl RoleStatus {
    const MAX_RESTARTS_NOTED: usize = 10;

    /// How often the replica has restarted alone, up to ten.
    pub fn restarts_of(&self, index: u32) -> u32 {
        self.restarted_indexes.iter().map(|tier| u32::from(tier.contains(index))).sum()
    }

    pub fn note_restart(&mut self, index: u32) {
        let tiers = &mut self.restarted_indexes;
        if tiers.len() < Self::MAX_RESTARTS_NOTED && tiers.iter().all(|it| it.contains(index)) {
            tiers.push(Indexes::default());
        }
        if let Some(tier) = tiers.iter_mut().find(|tier| !tier.contains(index)) {
            tier.insert(index);
        }
    }
}

/// One replica's bad ending.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Failure {
    /// The replica, as in worker-2.
    pub replica: String,
    /// Fault (its own doing) or Disruption (the cluster's).
    pub kind: FailureKind,
    /// The attempt that it belonged to.
    pub attempt: u32,
    /// When the failure was seen.
    pub time: Timestamp,
    /// The node that it ran on.
    pub node: Option<String>,
    /// The program's exit code, if it got as far as exiting.
    pub exit_code: Option<i32>,
    /// The rank of the process that failed, where it had one.
    pub rank: Option<u32>,
    /// The exception that ended that process, as in KeyError: 'label'.
    pub exception: Option<String>,
    /// One word for the cause, such as Error, OOMKilled or Evicted.
    pub reason: String,
    /// The program's termination message, its traceback or the end of its log; else what Kubernetes said.
    pub last_lines: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum FailureKind {
    Fault,
    Disruption,
}
