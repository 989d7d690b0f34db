//! How a job's replicas depend on each other: at the start, in a failure and in a shutdown.

use muster_api::{Framework, Job, Replica, Role, ShutdownMode};
use muster_protocol::Duty;

use super::tensorflow;

/// The agent starts the program after this long even if no order comes.
pub(crate) const MAX_HOLD_SECONDS: u32 = 300;

/// Whether a replica's program will look up the replicas of some role as it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Always,
    /// That depends on the script.
    Perhaps,
    Never,
}

pub(crate) fn need(job: &Job, replica: Replica, peers: Role) -> Need {
    match job.framework {
        Framework::TensorFlow => tensorflow::need(job, replica, peers),
        _ if replica.role == Role::Evaluator || peers == Role::Evaluator => Need::Never,
        // Even a rank that looks up only the chief would spend its rendezvous timeout waiting.
        _ => Need::Always,
    }
}

/// Whether every replica is given every address. The chief and the ps always are.
pub(crate) fn all_know_each_other(job: &Job) -> bool {
    match job.framework {
        // Workers seldom talk to each other there.
        _ if job.has(Role::Ps) => job.size() <= 64,
        // Ranks meet at the chief, and exchange their addresses there.
        Framework::PyTorch if job.pytorch.elastic.is_none() => false,
        Framework::Jax | Framework::XGBoost => false,
        _ => job.size() <= 512,
    }
}

/// How long the agent holds a program for its peers. 0 where there is no start barrier.
pub(crate) fn hold_seconds(job: &Job) -> u32 {
    if job.agent && job.size() > 1 { MAX_HOLD_SECONDS } else { 0 }
}

/// Whether the loss of `peer` can bring `replica` down. With a ps, workers don't talk to each other.
pub(crate) fn depends_on(job: &Job, replica: Replica, peer: Replica) -> bool {
    let is_plain_worker = |it: Replica| it.role == Role::Worker && it != job.chief;
    let are_strangers = job.has(Role::Ps) && is_plain_worker(replica) && is_plain_worker(peer);
    peer != replica && peer.role != Role::Evaluator && !are_strangers
}

/// What a replica's agent does when it is told to go.
pub(crate) fn duty(job: &Job, replica: Replica) -> Duty {
    match replica.role {
        _ if job.shutdown.mode == ShutdownMode::AfterTimeout => Duty::Go,
        _ if replica == job.chief => Duty::Save,
        Role::Worker if !job.has(Role::Ps) && !job.restarts_alone(replica) => Duty::SaveInStep,
        _ if job.restarts_alone(replica) => Duty::Go,
        _ => Duty::Stay,
    }
}

pub(crate) fn chief_saves(job: &Job) -> bool {
    job.agent && duty(job, job.chief) == Duty::Save
}

/// Whether the chief needs the replica in order to save.
pub(crate) fn outlives_chief(job: &Job, replica: Replica) -> bool {
    match replica.role {
        _ if replica == job.chief => false,
        Role::Ps => true,
        // A coordinator lets its workers finish their steps first. All-reduce workers save with
        // the chief, so they must be told along with it.
        Role::Worker => job.has(Role::Ps) && chief_saves(job),
        _ => false,
    }
}
