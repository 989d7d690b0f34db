"""Keras: where `fit` stands in its epochs, and the points at which it can save.

A callback of Muster's own would make Keras wait for the device after every batch, so this wraps the
list that calls them.
"""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from .. import progress
from ..state import state
from ..training import Training
from . import keras_saves
from .watch import guarded

if TYPE_CHECKING:
    from .watch import Function, Watch

_INSIDE_TENSORFLOW = "python.keras.callbacks"
# Keras 3, Keras 2 from 2.13, and Keras 2 before that.
_CALLBACKS = ("src.callbacks.callback_list", "src.callbacks", "callbacks")
_MODELS = ("src.models.model", "src.engine.training", "engine.training")
_guarded = guarded("Model.fit")


def register(watch: Watch) -> None:
    for module in (*_CALLBACKS, _INSIDE_TENSORFLOW):
        watch.after(f"{module}:CallbackList.on_train_begin", _fit.began)
        watch.after(f"{module}:CallbackList.on_epoch_begin", _fit.epoch_began)
        watch.after(f"{module}:CallbackList.on_train_end", _fit.ended)
        for hook, action in (
            ("on_train_batch_end", _fit.batch_ended),
            ("on_test_batch_end", _fit.batch_validated),
            ("on_epoch_end", _fit.epoch_ended),
        ):
            watch.wrap(f"{module}:CallbackList.{hook}", _followed_by(action))
    # TensorFlow 1.15's loops go past the public method.
    watch.after(f"{_INSIDE_TENSORFLOW}:CallbackList._call_batch_hook", _fit.batch_hook_called)
    for module in _MODELS:
        watch.wrap(f"{module}:Model.save", keras_saves.saving)
        watch.wrap(f"{module}:Model.save_weights", keras_saves.saving)
        watch.during(f"{module}:Model.load_weights", progress.restoring)


def _followed_by(action: Function) -> Function:
    """Unlike `Watch.after`, it lets through what a script's own signal handler raises."""

    def wrapper(hook: Function) -> Function:
        def call(callbacks: Any, *args: Any, **kwargs: Any) -> None:
            hook(callbacks, *args, **kwargs)
            action(callbacks, *args, **kwargs)

        return call

    return wrapper


class _Fit:
    def __init__(self) -> None:
        self._lap = progress.Lap()
        self._training: Training | None = None
        self._callbacks: Any = None
        self._save: keras_saves.Save | None = None
        self._steps: int | None = None
        self._epoch = self._epochs = self._batches = 0

    def began(self, _: None, callbacks: Any, *_args: Any, **_kwargs: Any) -> None:
        self._training, self._callbacks, self._save = Training(None, None), callbacks, None
        self._save = keras_saves.find(callbacks.callbacks)
        if self._save:
            self._training.offer_saves(_world_size(callbacks.model))

    def epoch_began(self, _: None, callbacks: Any, epoch: int, logs: Any = None) -> None:
        parameters = callbacks.params or {}
        self._steps, self._epochs = _steps_per_epoch(parameters), int(parameters.get("epochs") or 0)
        self._epoch, self._batches = int(epoch), 0
        state.total = self._epochs * (self._steps or 0) or None

    def batch_ended(self, callbacks: Any, batch: int, logs: Any = None) -> None:
        if type(batch) is int:
            self._batches = batch + 1
            if self._steps:
                state.global_step = self._epoch * self._steps + self._batches
        if logs and self._training and self._training.wants_metrics():
            self._record(logs)
        self._lap.passed()
        # The epoch's end is a better point than its last batch.
        if self._batches != self._steps:
            self._check(callbacks, keras_saves.Point.IN_EPOCH)

    def batch_validated(self, callbacks: Any, *_args: Any, **_kwargs: Any) -> None:
        """A long validation is no stall, even where it runs no `tf.function`."""
        self._lap.passed()
        self._check(callbacks, keras_saves.Point.VALIDATING, in_evaluation=True)

    def epoch_ended(self, callbacks: Any, epoch: int, logs: Any = None) -> None:
        self._record(logs or {})
        goes_on = self._save and self._epoch + 1 != self._epochs
        if goes_on and not getattr(callbacks.model, "stop_training", False):
            self._check(callbacks, keras_saves.Point.EPOCH_END)

    def batch_hook_called(
        self, _: None, callbacks: Any, mode: str, hook: str, batch: int, logs: Any = None
    ) -> None:
        if (mode, hook) == ("train", "end"):
            self.batch_ended(callbacks, batch, logs)

    @_guarded
    def _record(self, logs: Any) -> None:
        for name in ("loss", "val_loss"):
            if self._training and isinstance(logs, dict):
                self._training.record(name, logs.get(name))

    def _check(self, callbacks: Any, point: keras_saves.Point, in_evaluation: bool = False) -> None:
        training, save = self._training, self._save
        if training and save and callbacks is self._callbacks and training.is_due(in_evaluation):
            training.stop(lambda: save(self._epoch, self._batches, point))

    def ended(self, *_args: Any, **_kwargs: Any) -> None:
        if self._training:
            self._training.end()
        self._training = self._callbacks = self._save = None


def _world_size(model: Any) -> int:
    strategy = getattr(getattr(model, "distribute_strategy", None), "extended", None)
    if hasattr(strategy, "_collective_keys"):
        return int(getattr(strategy, "_num_workers", 1))
    if state.rank is None:
        return 1
    is_torch = "torch" in sys.modules and sys.modules["torch"].distributed.is_initialized()
    return int(
        sys.modules["torch"].distributed.get_world_size()
        if is_torch
        else sys.modules["jax"].process_count()
    )


def _steps_per_epoch(parameters: dict[str, Any]) -> int | None:
    steps, samples, size = (parameters.get(name) for name in ("steps", "samples", "batch_size"))
    if not steps and samples and size:
        steps = -(-samples // size)
    return int(steps) if steps and steps > 0 else None


_fit = _Fit()
