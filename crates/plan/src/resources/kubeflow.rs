//! The labels that Kubeflow's client, and its users' affinity rules, select pods by.

use std::collections::BTreeMap;

use muster_api::{Framework, Job, Replica, name_rules::MAX_LABEL_LEN};

pub(super) fn labels(job: &Job, replica: Replica) -> BTreeMap<String, String> {
    let operator = match job.framework {
        Framework::PyTorch => "pytorchjob-controller",
        Framework::Jax => "jaxjob-controller",
        Framework::XGBoost => "xgboostjob-controller",
        _ => "tfjob-controller",
    };
    // A label's value is shorter than a name may be.
    let name = if job.name.len() <= MAX_LABEL_LEN { &job.name } else { job.names.prefix() };
    let all = [
        ("job-name", name.to_owned()),
        ("operator-name", operator.to_owned()),
        ("replica-type", replica.role.to_string()),
        ("replica-index", replica.index.to_string()),
    ];
    let chiefs = (replica == job.chief).then(|| ("job-role", "master".to_owned()));
    let labels = all.into_iter().chain(chiefs);
    labels.map(|(key, value)| (format!("training.kubeflow.org/{key}"), value)).collect()
}
