"""A JAX loop that offers every step to Orbax's CheckpointManager."""

import os

import jax
import jax.numpy as jnp
import numpy
import orbax.checkpoint as ocp
from jax.sharding import Mesh, NamedSharding, PartitionSpec
from paced import OPTIONS, OUT, SAVE_EVERY, STEPS, finished, pause

jax.distributed.initialize()
mesh = Mesh(numpy.array(jax.devices()), ("weights",))
sharded, whole = NamedSharding(mesh, PartitionSpec("weights")), NamedSharding(mesh, PartitionSpec())


class Notes(dict):
    def items(self):
        pause("SAVE", f"saving {self['step']}")
        return super().items()


@jax.jit
def update(weights, step):
    target = jax.random.normal(jax.random.key(step), weights.shape)
    return weights - 0.1 * (weights - target + weights.mean())


options = ocp.CheckpointManagerOptions(
    save_interval_steps=SAVE_EVERY,
    max_to_keep=1,
    best_fn=(lambda metrics: metrics["score"]) if "best" in OPTIONS else None,
)
manager = ocp.CheckpointManager(os.path.abspath(OUT), options=options)
weights = jax.jit(lambda: jnp.zeros(16), out_shardings=sharded)()
done = manager.latest_step() or 0
if done:
    like = ocp.args.StandardRestore({"weights": weights})
    weights = manager.restore(done, args=ocp.args.Composite(state=like)).state["weights"]

for step in numpy.arange(done + 1, STEPS + 1):
    weights = update(weights, step).block_until_ready()
    pause("STEP", f"step {step}")
    if "ask" not in OPTIONS or manager.should_save(step):
        state = ocp.args.StandardSave({"weights": weights})
        items = ocp.args.Composite(state=state, notes=ocp.args.JsonSave(Notes(step=int(step))))
        manager.save(step, args=items, metrics={"score": -int(step)})
manager.close()
finished([numpy.asarray(jax.jit(lambda it: it, out_shardings=whole)(weights).addressable_data(0))])
