"""A loop under MultiWorkerMirroredStrategy that calls nothing of Muster's."""

import time

import mishaps
import tensorflow as tf

strategy = tf.distribute.MultiWorkerMirroredStrategy()


@tf.function
def step():
    return strategy.reduce("sum", strategy.run(lambda: tf.ones([])), axis=None)


while True:
    mishaps.act(mishaps.cued(strategy.cluster_resolver.task_id))
    with mishaps.spinning():
        step().numpy()
    time.sleep(0.02)
