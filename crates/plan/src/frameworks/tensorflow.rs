//! `TF_CONFIG`, and the host lists for scripts that take the cluster from flags.

use std::collections::BTreeMap;

use muster_api::{DeviceFilters, Invalid, Job, Replica, Role};
use serde_json::json;

use super::{Need, Value};

const PS_HOSTS: &str = "MUSTER_PS_HOSTS";
const WORKER_HOSTS: &str = "MUSTER_WORKER_HOSTS";
/// The members of `TF_CONFIG`'s `cluster`, without the braces.
const CLUSTER: &str = "MUSTER_TF_CLUSTER";
const EVALUATORS: &str = "MUSTER_TF_EVALUATORS";

/// Linux's `MAX_ARG_STRLEN`.
const MAX_VARIABLE_LEN: usize = 128 * 1024;

pub(super) fn check(job: &Job) -> Result<(), Invalid> {
    const EVERYTHING_BUT_ADDRESSES: usize = 160;
    const QUOTES_AND_COMMA: usize = 3;
    // Every reconcile checks this, so the addresses are measured and not made.
    let of_role = |&role: &Role| {
        let shortest = job.address(role.at(0)).len() + QUOTES_AND_COMMA;
        let more_digits = |index: u32| index.checked_ilog10().unwrap_or_default() as usize;
        (0..job.count(role)).map(|index| shortest + more_digits(index)).sum::<usize>()
    };
    let bytes = EVERYTHING_BUT_ADDRESSES + job.roles.keys().map(of_role).sum::<usize>();
    if bytes > MAX_VARIABLE_LEN {
        return Err(Invalid::ClusterTooLarge { bytes, limit: MAX_VARIABLE_LEN });
    }
    Ok(())
}

pub(super) fn shared_values(job: &Job) -> BTreeMap<String, String> {
    let addresses = |role| job.replicas_of(role).map(|it| job.address(it)).collect::<Vec<_>>();
    let member = |role: Role| format!("\"{role}\":{}", json!(addresses(role)));
    let members = job.roles.keys().copied().filter(|&role| role != Role::Evaluator).map(member);
    let mut values = vec![
        (PS_HOSTS, addresses(Role::Ps).join(",")),
        (WORKER_HOSTS, addresses(Role::Worker).join(",")),
        (CLUSTER, members.collect::<Vec<_>>().join(",")),
    ];
    values.extend(job.has(Role::Evaluator).then(|| (EVALUATORS, member(Role::Evaluator))));
    values.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

pub(super) fn variables(job: &Job, replica: Replica) -> Vec<(&'static str, Value)> {
    let mut variables = vec![(PS_HOSTS, Value::Shared), (WORKER_HOSTS, Value::Shared)];
    // Estimator refuses a cluster with no chief, and trains locally when it is given none.
    if job.size() == 1 {
        return variables;
    }
    variables.push((CLUSTER, Value::Shared));
    // Estimator's trainers must not wait for the evaluator, and the strategies' evaluator must
    // find itself. Listing it only in its own copy suits both.
    let cluster = if replica.role == Role::Evaluator {
        variables.push((EVALUATORS, Value::Shared));
        format!("{{$({CLUSTER}),$({EVALUATORS})}}")
    } else {
        format!("{{$({CLUSTER})}}")
    };
    let task = json!({"type": replica.role, "index": replica.index});
    let config = format!(r#"{{"cluster":{cluster},"task":{task},"environment":"cloud"}}"#);
    variables.push(("TF_CONFIG", Value::Text(config)));
    variables
}

pub(super) fn need(job: &Job, replica: Replica, peers: Role) -> Need {
    let filtered = job.has(Role::Ps) && job.device_filters != DeviceFilters::Disabled;
    if !replica.role.trains() || peers == Role::Evaluator {
        Need::Never
    } else if peers == Role::Ps || !filtered {
        Need::Always
    } else if replica == job.chief && job.device_filters == DeviceFilters::Auto {
        // A ClusterCoordinator or an in-graph chief drives the workers. Other chiefs ignore them.
        Need::Perhaps
    } else {
        Need::Never
    }
}
