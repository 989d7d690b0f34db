"""ParameterServerStrategy with a ClusterCoordinator. Only the chief and the evaluator exit."""

import argparse
import os
import time

import tensorflow as tf

parser = argparse.ArgumentParser()
parser.add_argument("--checkpoint-dir")
parser.add_argument("--steps", type=int, default=100)
parser.add_argument("--step-seconds", type=float, default=0)
parser.add_argument("--finish-file", default="", help="finish early, once this file exists")
parser.add_argument("--trace-steps", action="store_true", help="workers log each step they take")
args = parser.parse_args()


class Line(tf.Module):
    def __init__(self):
        self.weights = tf.Variable(tf.zeros([3]), aggregation=tf.VariableAggregation.MEAN)

    def loss(self):
        x = tf.random.normal([64, 3])
        return tf.reduce_mean(tf.square(tf.tensordot(x, self.weights - [2.0, -3.0, 1.0], 1)))

    def learn(self):
        if args.trace_steps:
            tf.print("took a step")
        with tf.GradientTape() as tape:
            loss = self.loss()
        self.weights.assign_sub(0.02 * tape.gradient(loss, self.weights))
        return loss


def step_of(checkpoint_path):
    return int(checkpoint_path.rpartition("-")[2]) if checkpoint_path else 0


def evaluate():
    model = Line()
    for path in tf.train.checkpoints_iterator(args.checkpoint_dir):
        tf.train.Checkpoint(model=model).restore(path).expect_partial()
        print(f"evaluated step {step_of(path)} loss {model.loss():.6f}", flush=True)
        if step_of(path) >= args.steps:
            break
    print("evaluation finished", flush=True)


def coordinate(resolver):
    strategy = tf.distribute.ParameterServerStrategy(resolver)
    coordinator = tf.distribute.coordinator.ClusterCoordinator(strategy)
    with strategy.scope():
        model = Line()
        checkpoint = tf.train.Checkpoint(model=model)
    manager, done = None, 0
    if args.checkpoint_dir:
        manager = tf.train.CheckpointManager(checkpoint, args.checkpoint_dir, max_to_keep=None)
        done = step_of(manager.restore_or_initialize())
    print(f"resumed from step {done}", flush=True)

    train_step = tf.function(lambda: strategy.run(model.learn))
    while done < args.steps and not os.path.exists(args.finish_file):
        losses = []
        for _ in range(min(10, args.steps - done)):
            losses.append(coordinator.schedule(train_step))
            time.sleep(args.step_seconds)
        coordinator.join()
        done += len(losses)
        if manager:
            manager.save(done)
        print(f"step {done} loss {losses[-1].fetch():.6f}", flush=True)
    print("training finished", flush=True)


resolver = tf.distribute.cluster_resolver.TFConfigClusterResolver()
if resolver.task_type == "chief":
    coordinate(resolver)
elif resolver.task_type == "evaluator":
    evaluate()
else:
    tf.distribute.Server(resolver.cluster_spec(), resolver.task_type, resolver.task_id).join()
