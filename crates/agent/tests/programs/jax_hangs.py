"""A JAX loop that calls nothing of Muster's, and so shows no steps."""

import time

import jax
import mishaps
import numpy as np
from jax.sharding import NamedSharding, PartitionSpec


def main():
    jax.distributed.initialize()
    sharding = NamedSharding(jax.make_mesh((jax.device_count(),), ("data",)), PartitionSpec("data"))
    step = jax.jit(lambda batch: batch.sum())
    while True:
        mishaps.act(mishaps.cued(jax.process_index()))
        batch = jax.make_array_from_process_local_data(sharding, np.ones(1))
        with mishaps.spinning():
            step(batch).block_until_ready()
        time.sleep(0.02)


main()
