//! What differs between frameworks: their variables, and whom each replica must reach.

mod jax;
mod pytorch;
mod tensorflow;
mod unnamed;
mod xgboost;

use std::collections::BTreeMap;

use muster_api::{Framework, Invalid, Job, Replica, Role};
use muster_protocol::Launch;

/// Whether a replica's program will look up the replicas of some role as it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Always,
    /// That depends on the script.
    Perhaps,
    Never,
}

/// A variable's value.
pub(crate) enum Value {
    /// Text, in which `$(NAME)` stands for an earlier variable.
    Text(String),
    /// The entry of [`shared_values`] that has the variable's name.
    Shared,
}

pub(crate) fn check(job: &Job) -> Result<(), Invalid> {
    match job.framework {
        Framework::TensorFlow => tensorflow::check(job),
        _ => Ok(()),
    }
}

pub(crate) fn shares_values(job: &Job) -> bool {
    job.framework == Framework::TensorFlow
}

/// All that [`shared_values`] follow from, besides the job's name. Every pass needs it, and it is
/// far cheaper to make than they are.
pub(crate) fn shape(job: &Job) -> String {
    /// Raise it when the same job would get other values, as its ConfigMap can't be changed.
    const FORMAT: u32 = 1;
    let counts = job.roles.iter().map(|(role, it)| format!(" {role}={}", it.replicas));
    format!("{FORMAT} {}{}", job.port, counts.collect::<String>())
}

/// Values that grow with the job. They are stored once, so that a pod's size doesn't.
pub(crate) fn shared_values(job: &Job) -> BTreeMap<String, String> {
    match job.framework {
        Framework::TensorFlow => tensorflow::shared_values(job),
        _ => BTreeMap::new(),
    }
}

pub(crate) fn variables(job: &Job, replica: Replica) -> Vec<(&'static str, Value)> {
    let variables = match job.framework {
        Framework::TensorFlow => return tensorflow::variables(job, replica),
        // An evaluator is no rank, and must not try to join.
        _ if !replica.role.trains() => Vec::new(),
        Framework::PyTorch => pytorch::variables(job, replica),
        Framework::Jax => jax::variables(job, replica),
        Framework::XGBoost => xgboost::variables(job, replica),
        Framework::Generic => Vec::new(),
    };
    variables.into_iter().map(|(name, text)| (name, Value::Text(text))).collect()
}

/// Variables that the agent sets where the container has none of that name.
pub(crate) fn defaults(
    job: &Job,
    replica: Replica,
    shutdown_seconds: u32,
) -> BTreeMap<String, String> {
    let node_rank = (job.framework == Framework::PyTorch).then(|| pytorch::node_rank(job, replica));
    // A job of any framework may run torchrun.
    let all = node_rank.flatten().into_iter().chain(pytorch::kill_timer(shutdown_seconds));
    all.map(|(name, value)| (name.to_owned(), value.to_string())).collect()
}

pub(crate) fn launch(job: &Job, replica: Replica) -> Launch {
    match job.framework {
        _ if !replica.role.trains() || job.world_size() == 1 => Launch::AsWritten,
        Framework::PyTorch => pytorch::launch(job, replica),
        _ if unnamed::has_twin(job, replica) => Launch::NoFramework,
        _ => Launch::AsWritten,
    }
}

pub(crate) fn need(job: &Job, replica: Replica, peers: Role) -> Need {
    match job.framework {
        Framework::TensorFlow => tensorflow::need(job, replica, peers),
        _ if replica.role == Role::Evaluator || peers == Role::Evaluator => Need::Never,
        // Even a rank that looks up only the chief would spend its rendezvous timeout waiting.
        _ => Need::Always,
    }
}
