"""Keras: where `fit` stands in its epochs, and its saves."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .. import beat, progress
from ..state import state

if TYPE_CHECKING:
    from .watch import Function, Watch

_INSIDE_TENSORFLOW = "python.keras.callbacks"
# Keras 3, Keras 2 from 2.13, and Keras 2 before that.
_CALLBACKS = ("src.callbacks.callback_list", "src.callbacks", "callbacks")
_MODELS = ("src.models.model", "src.engine.training", "engine.training")


def register(watch: Watch) -> None:
    for module in (*_CALLBACKS, _INSIDE_TENSORFLOW):
        watch.after(f"{module}:CallbackList.on_train_begin", _fit.began)
        watch.after(f"{module}:CallbackList.on_epoch_begin", _fit.epoch_began)
        watch.wrap(f"{module}:CallbackList.on_train_batch_end", _fit.counting_batches)
        watch.after(f"{module}:CallbackList.on_test_batch_end", _fit.batch_validated)
        watch.after(f"{module}:CallbackList.on_train_end", _fit.ended)
    # TensorFlow 1.15's loops go past the public method.
    watch.after(f"{_INSIDE_TENSORFLOW}:CallbackList._call_batch_hook", _fit.batch_hook_called)
    for module in _MODELS:
        watch.during(f"{module}:Model.save", progress.saving)
        watch.during(f"{module}:Model.save_weights", progress.saving)
        watch.during(f"{module}:Model.load_weights", progress.restoring)


class _Fit:
    def __init__(self) -> None:
        self._lap = progress.Lap()
        self._steps_before_epoch: int | None = None

    def began(self, *_args: Any, **_kwargs: Any) -> None:
        state.global_step = state.total = None
        state.finished = False
        progress.expect_steps()

    def epoch_began(self, _: None, callbacks: Any, epoch: int, logs: Any = None) -> None:
        parameters = callbacks.params or {}
        steps, epochs = _steps_per_epoch(parameters), parameters.get("epochs")
        self._steps_before_epoch = int(epoch) * steps if steps else None
        state.total = int(epochs) * steps if steps and epochs else None

    def counting_batches(self, on_train_batch_end: Function) -> Function:
        def counted(callbacks: Any, batch: int, logs: Any = None) -> None:
            on_train_batch_end(callbacks, batch, logs)
            self._batch_ended(batch)

        return counted

    def _batch_ended(self, batch: int) -> None:
        if self._steps_before_epoch is not None and type(batch) is int:
            state.global_step = self._steps_before_epoch + batch + 1
        self._lap.passed()

    def batch_validated(self, *_args: Any, **_kwargs: Any) -> None:
        """A long validation is no stall, even where it runs no `tf.function`."""
        self._lap.passed()

    def batch_hook_called(
        self, _: None, _callbacks: Any, mode: str, hook: str, batch: int, logs: Any = None
    ) -> None:
        if (mode, hook) == ("train", "end"):
            self._batch_ended(batch)

    def ended(self, *_args: Any, **_kwargs: Any) -> None:
        state.finished = True
        beat.send()


def _steps_per_epoch(parameters: dict[str, Any]) -> int | None:
    steps, samples, size = (parameters.get(name) for name in ("steps", "samples", "batch_size"))
    if not steps and samples and size:
        steps = -(-samples // size)
    return int(steps) if steps and steps > 0 else None


_fit = _Fit()
