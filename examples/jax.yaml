# JAX on two pods. It reports its own steps, since Muster can't see them.
#
#   kubectl apply -f examples/jax.yaml
#   kubectl get trainingjob jax --watch
#   kubectl logs jax-worker-0
apiVersion: v1
kind: ConfigMap
metadata:
  name: jax
data:
  train.py: |
    """Fits a line. The data of process p has the slope p + 1, so together they find the mean."""

    import jax
    import jax.numpy as jnp
    import muster
    import numpy
    from jax.sharding import Mesh, NamedSharding, PartitionSpec

    jax.distributed.initialize()
    rank, size = jax.process_index(), jax.process_count()

    rows = NamedSharding(Mesh(jax.devices(), "rows"), PartitionSpec("rows"))
    own = numpy.linspace(-1, 1, 64)
    x = jax.make_array_from_process_local_data(rows, own)
    y = jax.make_array_from_process_local_data(rows, (rank + 1) * own)


    @jax.jit
    def learn(slope, x, y):
        return slope - 0.2 * jax.grad(lambda it: jnp.mean((it * x - y) ** 2))(slope)


    slope = 0.0
    for step in range(1, 101):
        slope = float(learn(slope, x, y))
        muster.report(step=step, total=100, slope=slope)
    print(f"process {rank} of {size} found the slope {slope:.2f}")
---
apiVersion: muster.dev/v1
kind: TrainingJob
metadata:
  name: jax
spec:
  framework: JAX
  template:
    spec:
      containers:
        - name: trainer
          image: python:3.11
          command: [sh, -c, pip install --quiet jax==0.10.2 && python -u /app/train.py]
          volumeMounts:
            - {name: app, mountPath: /app}
      volumes:
        - {name: app, configMap: {name: jax}}
  roles:
    worker:
      replicas: 2
