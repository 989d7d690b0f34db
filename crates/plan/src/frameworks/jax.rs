//! The arguments of `jax.distributed.initialize`.

use muster_api::{Job, Replica};

pub(super) fn variables(job: &Job, replica: Replica) -> Vec<(&'static str, String)> {
    vec![
        ("JAX_COORDINATOR_ADDRESS", job.address(job.chief)),
        ("JAX_NUM_PROCESSES", job.world_size().to_string()),
        ("JAX_PROCESS_ID", job.rank(replica).to_string()),
    ]
}
