"""A MonitoredTrainingSession that saves every ten minutes, and knows nothing of Muster.

It notes each step and save in the journal, and obeys the cues `hang`, `slow-storage` and `finish`.
"""

import argparse
import time

import journal
import tensorflow.compat.v1 as tf
from tensorflow.python.training.saver import BulkSaverBuilder
from v1 import Task, linear_model, wait_for_variables

parser = argparse.ArgumentParser()
parser.add_argument("--step-seconds", type=float, default=0.5)
parser.add_argument("--warm-up-seconds", type=float, default=0, help="before the first step")
parser.add_argument("--checkpoint-seconds", type=float, default=600)
parser.add_argument("--slow-save-seconds", type=float, default=0, help="with `slow-storage`")
args = parser.parse_args()


def begin_saving(step):
    journal.note("save", step)
    if journal.is_cued("slow-storage"):
        with open(journal.DIRECTORY / "shard", "wb", buffering=0) as shard:
            for _ in range(int(args.slow_save_seconds * 5)):
                shard.write(bytes(1000))
                time.sleep(0.2)


class WatchedStorage(BulkSaverBuilder):
    """Works inside the save op, so it sees every save, whoever asks for it."""

    def save_op(self, filename_tensor, saveables):
        with tf.device(task.device):
            begun = tf.py_func(begin_saving, [step], [])
        with tf.control_dependencies([begun]):
            return super().save_op(filename_tensor, saveables)


def wait_for_input():
    while journal.is_cued("hang"):
        time.sleep(0.2)


task = Task()
server = task.start_server()
with task.variables_on_ps():
    step, _, train = linear_model()
    with tf.control_dependencies([train]):
        take_step = step.read_value()
saver = tf.train.Saver(builder=WatchedStorage())

if not task.is_chief:
    wait_for_variables(server.target)
with tf.train.MonitoredTrainingSession(
    server.target,
    task.is_chief,
    checkpoint_dir=str(journal.DIRECTORY),
    scaffold=tf.train.Scaffold(saver=saver),
    save_checkpoint_secs=args.checkpoint_seconds,
    save_summaries_steps=None,
) as session:
    time.sleep(args.warm_up_seconds)
    while not journal.is_cued("finish"):
        wait_for_input()
        journal.note("step", session.run(take_step))
        time.sleep(args.step_seconds)
