"""Keras `fit` with a backup or a checkpoint. Under Keras 2, the workers mirror each other."""

import contextlib
import glob
import os

import numpy
from paced import OPTIONS, OUT, STEPS, finished, pause, say

if "keras-2" in OPTIONS:
    import tensorflow as tf

    try:
        import tf_keras as keras
    except ImportError:
        keras = tf.keras
    scope = tf.distribute.MultiWorkerMirroredStrategy().scope()
else:
    import keras

    scope = contextlib.nullcontext()

BATCHES = 40


class SlowToSave(keras.layers.Dense):
    def save_own_variables(self, store):
        pause("SAVE", f"saving {updates()}")
        super().save_own_variables(store)


def updates():
    return int(model.optimizer.iterations.numpy())


class Progress(keras.callbacks.Callback):
    def on_epoch_begin(self, epoch, logs=None):
        say(f"epoch {epoch}")

    def on_train_batch_end(self, batch, logs=None):
        pause("STEP", f"step {int(self.model.optimizer.iterations.numpy())}")

    def on_test_batch_end(self, batch, logs=None):
        pause("EVALUATION", "evaluating")

    def on_train_end(self, logs=None):
        say("training ended")


keras.utils.set_random_seed(0)
with scope:
    model = keras.Sequential([keras.Input((16,)), keras.layers.Dense(32), SlowToSave(1)])
    model.compile("adam", "mse")

callbacks, initial_epoch = [Progress()], 0
if "checkpoint" in OPTIONS:
    callbacks.append(keras.callbacks.ModelCheckpoint(f"{OUT}/{{epoch:02d}}.keras"))
    for path in sorted(glob.glob(f"{OUT}/*.keras"))[-1:]:
        model = keras.models.load_model(path, custom_objects={"SlowToSave": SlowToSave})
        initial_epoch = int(os.path.basename(path)[:2])
else:
    frequency = 1000 if "by-batch" in OPTIONS else "epoch"
    callbacks.append(keras.callbacks.BackupAndRestore(f"{OUT}/backup", save_freq=frequency))
if "evaluate" in OPTIONS:
    best = f"{OUT}/best/model.keras"
    callbacks.append(keras.callbacks.ModelCheckpoint(best, save_best_only=True))

# Keras resumes its data from the start, so every batch is the same.
x = numpy.tile(numpy.random.RandomState(0).randn(4, 16).astype("float32"), (2 * BATCHES, 1))
y = x.sum(1, keepdims=True)
model.fit(
    x,
    y,
    batch_size=8,
    shuffle=False,
    validation_data=(x[:160], y[:160]) if "evaluate" in OPTIONS else None,
    initial_epoch=initial_epoch,
    epochs=STEPS // BATCHES,
    verbose=0,
    callbacks=callbacks,
)
finished(model.get_weights())
