//! The arguments of `jax.distributed.initialize`.

use muster_api::{Job, Replica};

pub(super) fn variables(job: &Job, replica: Replica) -> Vec<(&'static str, String)> {
    let (size, rank) = (job.world_size().to_string(), job.rank(replica).to_string());
    let mut variables = vec![
        ("JAX_COORDINATOR_ADDRESS", job.address(job.chief)),
        ("JAX_NUM_PROCESSES", size.clone()),
        ("JAX_PROCESS_ID", rank.clone()),
    ];
    if job.is_from_kubeflow {
        variables.extend([
            ("COORDINATOR_ADDRESS", job.names.host(job.chief)),
            ("COORDINATOR_PORT", job.port.to_string()),
            ("NUM_PROCESSES", size),
            ("PROCESS_ID", rank),
            ("PYTHONUNBUFFERED", "1".to_owned()),
        ]);
    }
    variables
}
