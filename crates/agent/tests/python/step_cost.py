"""Prints what the hook adds to a real step. Run it with a Python that has TensorFlow 2.

A machine's speed drifts by more than the hook costs. So one process takes the hook's wrappers off
and puts them back every few steps, and the figure is the median difference between neighbours.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from fake_agent import FakeAgent

BLOCK = 8
STEPS = 8000


class Clock:
    """Each tick ends a step."""

    def __init__(self):
        from _muster_hook.adapters import watch

        self.wrappers = {place: getattr(*place) for place in watch._wrapped}
        self.ticks, self.hooked = [], True

    def tick(self, *_args, **_kwargs):
        self.ticks.append(time.perf_counter())
        if len(self.ticks) % BLOCK == 0:
            self.hooked = not self.hooked
            for place, wrapper in self.wrappers.items():
                setattr(*place, wrapper if self.hooked else wrapper.__wrapped__)

    def report(self, name):
        blocks = [self.ticks[at : at + BLOCK] for at in range(0, STEPS, BLOCK)]
        # A block's own ticks leave out the step that paid for the switch.
        steps = [statistics.median(b - a for a, b in zip(it, it[1:])) * 1e6 for it in blocks]
        added = statistics.median(on - off for on, off in zip(steps[::2], steps[1::2]))
        print(f"{name:26} {added:5.1f} us on a step of {statistics.median(steps[1::2]):.0f} us")


def loop(name, step):
    clock = Clock()
    for _ in range(STEPS):
        step(clock)
        clock.tick()
    clock.report(name)


def measure():
    import muster
    import tensorflow
    import tensorflow.compat.v1 as tf

    def work():
        weights = tf.Variable(tf.eye(256))
        return lambda: weights.assign(tf.matmul(weights, weights)).read_value()[0, 0]

    function = tensorflow.function(work(), autograph=False)
    concrete = function.get_concrete_function()
    loop("control: nothing wrapped", lambda _: concrete())
    loop("tf.function", lambda _: function())

    def with_module(clock):
        function()
        if clock.hooked:
            muster.report(step=len(clock.ticks), total=STEPS, loss=0.5)
            muster.should_checkpoint()

    line = tensorflow.keras.Sequential([tensorflow.keras.layers.Dense(1)])
    line.compile("sgd", "mse")
    points, clock = tensorflow.data.Dataset.from_tensors((tf.ones([4, 4]), tf.ones([4]))), Clock()
    ticking = tensorflow.keras.callbacks.LambdaCallback(on_train_batch_begin=clock.tick)
    line.fit(points.repeat(STEPS), verbose=0, shuffle=False, callbacks=[ticking])
    clock.report("Keras fit")

    with tf.Graph().as_default(), tempfile.TemporaryDirectory() as directory:
        train = tf.group(work()(), tf.train.get_or_create_global_step().assign_add(1))
        with tf.Session() as session:
            session.run(tf.global_variables_initializer())
            loop("Session.run", lambda _: session.run(train))
        hooks = [tf.train.StopAtStepHook(last_step=2 * STEPS)]
        with tf.train.MonitoredTrainingSession(checkpoint_dir=directory, hooks=hooks) as session:
            loop("MonitoredTrainingSession", lambda _: session.run(train))

    # Last, because a script that asks for checkpoints is spared the hook's own check.
    loop("tf.function and the module", with_module)

    began = time.process_time()
    time.sleep(5)
    print(f"{'the beat thread':26} {(time.process_time() - began) / 5:.2%} of a core")


def measure_under_the_hook(script):
    agent = FakeAgent()
    agent.setUp()
    try:
        process = agent.start("", "--hooked", command=("-B", Path(script).resolve()))
        output, log = process.communicate()
        print(output if process.returncode == 0 else log, end="")
        return process.returncode
    finally:
        agent.doCleanups()


if __name__ == "__main__":
    sys.exit(measure() if "--hooked" in sys.argv else measure_under_the_hook(__file__))
