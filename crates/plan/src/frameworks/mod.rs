//! What differs between frameworks: their variables, and whom each replica must reach.

mod jax;
mod pytorch;
mod tensorflow;
mod topology;
mod unnamed;
mod xgboost;

use std::collections::BTreeMap;

use muster_api::{Framework, Invalid, Job, Replica};
use muster_protocol::Launch;

pub(crate) use self::topology::{
    MAX_HOLD_SECONDS, Need, all_know_each_other, chief_saves, depends_on, duty, hold_seconds, need,
    outlives_chief,
};
use crate::observed::Claims;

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
        || job.framework == Framework::XGBoost && xgboost::lists_workers(job)
}

/// All that [`shared_values`] follow from, besides the job's name. Every reconcile needs it, and it is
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
        Framework::XGBoost => xgboost::shared_values(job),
        _ => BTreeMap::new(),
    }
}

pub(crate) fn variables(
    job: &Job,
    replica: Replica,
    claims: &Claims,
) -> Vec<(&'static str, Value)> {
    let variables = match job.framework {
        Framework::TensorFlow => return tensorflow::variables(job, replica),
        // An evaluator is no rank, and must not try to join.
        _ if !replica.role.trains() => Vec::new(),
        Framework::PyTorch => pytorch::variables(job, replica, claims),
        Framework::Jax => jax::variables(job, replica),
        Framework::XGBoost => return xgboost::variables(job, replica),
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
