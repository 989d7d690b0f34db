//! Where XGBoost's tracker is. The script starts it, on task 0.

use muster_api::{Job, Replica};

pub(super) fn variables(job: &Job, replica: Replica) -> Vec<(&'static str, String)> {
    vec![
        ("DMLC_TRACKER_URI", job.names.host(job.chief)),
        ("DMLC_TRACKER_PORT", job.port.to_string()),
        ("DMLC_TASK_ID", job.rank(replica).to_string()),
        ("DMLC_NUM_WORKER", job.world_size().to_string()),
    ]
}
