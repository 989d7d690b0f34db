//! Where XGBoost's tracker is. The script starts it, on task 0.

use std::collections::BTreeMap;

use muster_api::{Job, Replica, Role};

use super::Value;

/// What an XGBoostJob gives LightGBM, whose replicas dial each other.
const WORKERS: &str = "WORKER_ADDRS";

pub(super) fn variables(job: &Job, replica: Replica) -> Vec<(&'static str, Value)> {
    let (host, port) = (job.names.host(job.chief), job.port.to_string());
    let (size, rank) = (job.world_size().to_string(), job.rank(replica).to_string());
    let mut texts = vec![
        ("DMLC_TRACKER_URI", host.clone()),
        ("DMLC_TRACKER_PORT", port.clone()),
        ("DMLC_TASK_ID", rank.clone()),
        ("DMLC_NUM_WORKER", size.clone()),
    ];
    texts.extend(lists_workers(job).then(|| ("WORKER_PORT", port.clone())));
    if job.is_from_kubeflow {
        texts.extend([
            ("MASTER_ADDR", host),
            ("MASTER_PORT", port),
            ("RANK", rank),
            ("WORLD_SIZE", size),
            ("PYTHONUNBUFFERED", "1".to_owned()),
        ]);
    }
    let texts = texts.into_iter().map(|(name, text)| (name, Value::Text(text)));
    texts.chain(lists_workers(job).then_some((WORKERS, Value::Shared))).collect()
}

pub(super) fn lists_workers(job: &Job) -> bool {
    job.is_from_kubeflow && job.world_size() > 1
}

pub(super) fn shared_values(job: &Job) -> BTreeMap<String, String> {
    let workers = job.replicas_of(Role::Worker).filter(|&it| it != job.chief);
    [(WORKERS.to_owned(), Vec::from_iter(workers.map(|it| job.names.host(it))).join(","))].into()
}
