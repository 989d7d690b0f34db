"""Joins with no arguments. A process that is named in the arguments raises."""

import sys

import jax
from jax.experimental.multihost_utils import process_allgather

jax.distributed.initialize()
print("processes", process_allgather(jax.process_index()).tolist(), flush=True)
if str(jax.process_index()) in sys.argv[1:]:
    raise ValueError("no such shard")
if sys.argv[1:]:
    process_allgather(0)
