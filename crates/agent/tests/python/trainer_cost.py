"""Prints what the hook adds to a trainer's step of 10 ms. Run it with the `frameworks` Python.

As in `step_cost.py`, one process takes the hook off and puts it back every few steps.
"""

import statistics
import sys
import tempfile
import time

from step_cost import BLOCK, Clock, measure_under_the_hook

STEPS = 1600
STEP_SECONDS = 0.01


class TrainersClock(Clock):
    """Also switches what an adapter has added to one trainer, and works until the step is over."""

    def __init__(self):
        super().__init__()
        self.switch = lambda hooked: None
        self.spent, self.left = [], time.perf_counter()
        self.first_step = None

    def work(self):
        """Times everything but itself, so that its own jitter doesn't hide the hook."""
        import numpy

        self.first_step = self.first_step or (time.perf_counter(), beat_threads_seconds())
        began = time.perf_counter()
        self.spent.append(began - self.left)
        self.tick()
        self.switch(self.hooked)
        while time.perf_counter() - began < STEP_SECONDS:
            numpy.ones(1 << 18).sum()
        self.left = time.perf_counter()

    def report(self, name):
        blocks = [self.spent[at + 1 : at + BLOCK] for at in range(0, STEPS, BLOCK)]
        steps = [statistics.median(it) * 1e6 for it in blocks]
        added = statistics.median(on - off for on, off in zip(steps[::2], steps[1::2]))
        began, used = self.first_step
        thread = (beat_threads_seconds() - used) / (time.perf_counter() - began)
        share = added / 1e6 / STEP_SECONDS
        print(f"{name:14} {added:5.1f} us, or {share:.2%} of a 10 ms step; its thread {thread:.2%}")


def beat_threads_seconds():
    """As for one of several ranks, whose thread also samples the loop."""
    from _muster_hook.state import World, state

    state.world = World(0, 2)
    for ident, frame in sys._current_frames().items():
        if frame.f_code.co_filename.endswith("/beat.py"):
            return time.clock_gettime(time.pthread_getcpuclockid(ident))
    time.sleep(0.01)
    return beat_threads_seconds()


def switcher(callbacks, cls=None):
    """Takes Muster's callback, its methods and its hooks in PyTorch off, or puts them back."""
    from torch import autograd
    from torch.optim.optimizer import _global_optimizer_post_hooks as hooks

    backward = autograd.backward
    callback, hook = callbacks[-1], dict(hooks)
    assert type(callback).__name__ == "MusterCallback"
    ours = cls and cls._maybe_log_save_evaluate

    def switch(hooked):
        if hooked == (callback in callbacks):
            return
        callbacks.append(callback) if hooked else callbacks.remove(callback)
        hooks.update(hook) if hooked else hooks.clear()
        autograd.backward = backward if hooked else backward.__wrapped__
        if cls:
            cls._maybe_log_save_evaluate = ours if hooked else ours.__wrapped__

    return switch


def hugging_face(directory):
    import torch
    from transformers import Trainer, TrainingArguments

    class Line(torch.nn.Linear):
        def forward(self, x):
            if not clock.spent:
                clock.switch = switcher(trainer.callback_handler.callbacks, Trainer)
            clock.work()
            return {"loss": super().forward(x).sum()}

    args = TrainingArguments(
        directory, max_steps=STEPS, use_cpu=True, disable_tqdm=True, logging_strategy="no"
    )
    trainer = Trainer(model=Line(1, 1), args=args, train_dataset=[{"x": torch.ones(1)}] * 8 * STEPS)
    clock = TrainersClock()
    trainer.train()
    clock.switch(True)
    clock.report("Hugging Face")


def lightning(directory):
    import lightning
    import torch

    class Line(lightning.LightningModule):
        def __init__(self):
            super().__init__()
            self.line = torch.nn.Linear(1, 1)

        def training_step(self, batch):
            if not clock.spent:
                clock.switch = switcher(self.trainer.callbacks)
            clock.work()
            return self.line(batch).sum()

        def configure_optimizers(self):
            return torch.optim.SGD(self.parameters(), 0.1)

    clock = TrainersClock()
    quiet = {"logger": False, "enable_progress_bar": False, "enable_model_summary": False}
    trainer = lightning.Trainer(max_epochs=1, default_root_dir=directory, **quiet)
    trainer.fit(Line(), torch.utils.data.DataLoader(torch.ones(STEPS, 1)))
    clock.report("Lightning")


def keras_3(directory):
    import os

    os.environ["KERAS_BACKEND"] = "jax"
    import keras
    import numpy

    model, clock = keras.Sequential([keras.Input((1,)), keras.layers.Dense(1)]), TrainersClock()
    model.compile("sgd", "mse")
    work = keras.callbacks.LambdaCallback(on_train_batch_begin=lambda *_, **__: clock.work())
    callbacks = [work, keras.callbacks.BackupAndRestore(f"{directory}/backup")]
    model.fit(*numpy.ones((2, STEPS, 1)), batch_size=1, verbose=0, callbacks=callbacks)
    clock.report("Keras")


def orbax(directory):
    import numpy
    import orbax.checkpoint as ocp

    manager = ocp.CheckpointManager(
        directory, options=ocp.CheckpointManagerOptions(save_interval_steps=9999)
    )
    clock = TrainersClock()
    for step in range(STEPS):
        clock.work()
        manager.save(step, args=ocp.args.StandardSave({"weights": numpy.ones(1)}))
    manager.close()
    clock.report("Orbax")


if __name__ == "__main__":
    if "--hooked" not in sys.argv:
        sys.exit(measure_under_the_hook(__file__))
    for measure in (hugging_face, lightning, keras_3, orbax):
        with tempfile.TemporaryDirectory() as folder:
            measure(folder)
