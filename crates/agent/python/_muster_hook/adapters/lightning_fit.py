"""Lightning's `Trainer.fit`, under both package names: its progress, and the points to save at."""

from __future__ import annotations

import signal
import sys
from contextlib import ExitStack
from functools import partial
from math import isfinite
from typing import TYPE_CHECKING, Any

from .. import handler
from ..state import state
from ..training import Training
from . import lightning_saves
from .watch import attempt, callback_class, guarded

if TYPE_CHECKING:
    from .watch import Function, Watch

_NAME = "Trainer.fit"
_PACKAGES = ("lightning.", "pytorch_lightning.")
_guarded = guarded(_NAME)


def register(watch: Watch) -> None:
    is_nested = watch.package == "lightning"
    root = "lightning.pytorch" if is_nested else watch.package
    module = "pytorch.trainer.trainer" if is_nested else "trainer.trainer"
    # Later than `fit`, so that the callback is made in the process that trains, and comes last.
    watch.wrap(f"{module}:Trainer._run_stage", partial(_training, root))


def _training(root: str, run_stage: Function) -> Function:
    def call(trainer: Any, *args: Any, **kwargs: Any) -> Any:
        with ExitStack() as undo:
            attempt(_NAME, _attach, root, trainer, undo)
            return run_stage(trainer, *args, **kwargs)

    return call


def _attach(root: str, trainer: Any, undo: ExitStack) -> None:
    if trainer.state.fn != "fit":
        return
    base = sys.modules[f"{root}.callbacks"].Callback
    callback = callback_class(_Callback, base)(trainer, undo)
    trainer.callbacks.append(callback)
    undo.callback(lambda: callback in trainer.callbacks and trainer.callbacks.remove(callback))


class _Callback:
    # Lightning skips a hook that can't be called, where it would profile one that does nothing.
    on_before_zero_grad = on_before_backward = on_after_backward = on_before_optimizer_step = None

    def __init__(self, trainer: Any, undo: ExitStack) -> None:
        self._step = trainer.global_step
        self._training = Training(self._step, None)
        self._saver: lightning_saves.Saver | None = None
        self._outputs: Any = None
        self._undo = undo
        undo.callback(self._training.end)

    @_guarded
    def on_train_start(self, trainer: Any, module: Any) -> None:
        # With several optimizers, each of their steps counts.
        is_counted = module.automatic_optimization or trainer.max_steps > 0
        total = (
            trainer.estimated_stepping_batches
            if module.automatic_optimization
            else trainer.max_steps
        )
        state.total = int(total) if is_counted and isfinite(total) and total > 0 else None
        if _only_lightning_handles_sigterm(trainer):
            handler.disown(is_idle=True)
        self._saver = lightning_saves.Saver.of(trainer, self._undo)
        if self._saver:
            self._training.offer_saves(trainer.world_size)

    def on_train_batch_start(self, *_args: Any) -> None:
        """Lightning leaves at the end of the batch in which the signal came, so a script's handler
        runs here, and its callbacks get one more turn."""
        self._training.hand_over()

    def on_train_batch_end(self, trainer: Any, module: Any, outputs: Any, *_args: Any) -> None:
        if self._has_stepped(trainer, module, outputs):
            self._check(handler_waits=True)

    @_guarded
    def _has_stepped(self, trainer: Any, module: Any, outputs: Any) -> bool:
        step, self._outputs = trainer.global_step, outputs
        if step == self._step:
            return False
        state.global_step = self._step = step
        if self._training.wants_metrics():
            self.on_train_end(trainer, module)
        # A resume from an epoch's last batch would skip that epoch's validation.
        return (
            not trainer.is_last_batch
            or trainer.num_training_batches <= trainer.accumulate_grad_batches
        )

    @_guarded
    def on_train_end(self, trainer: Any, module: Any) -> None:
        loss = self._outputs.get("loss") if isinstance(self._outputs, dict) else None
        if loss is not None:
            # Lightning has divided it by that.
            scale = trainer.accumulate_grad_batches if module.automatic_optimization else 1
            self._training.record("loss", loss * scale)

    def on_validation_batch_end(self, trainer: Any, *_args: Any, **_kwargs: Any) -> None:
        if not trainer.sanity_checking:
            self._check(in_evaluation=True)

    def on_validation_epoch_end(self, trainer: Any, _module: Any) -> None:
        """A rank with fewer batches than the rest meets them here."""
        if not trainer.sanity_checking:
            self._check()

    @_guarded
    def on_validation_end(self, trainer: Any, _module: Any) -> None:
        if not trainer.sanity_checking:
            self._training.record("val_loss", trainer.callback_metrics.get("val_loss"))

    def _check(self, in_evaluation: bool = False, handler_waits: bool = False) -> None:
        self._training.lap.passed()
        if self._saver and self._training.is_due(in_evaluation):
            self._training.stop(self._saver.save, handler_waits)


def _only_lightning_handles_sigterm(trainer: Any) -> bool:
    """Lightning turns the signal into an exception, on which a script may save."""
    handlers = getattr(signal.getsignal(signal.SIGTERM), "signal_handlers", [None])
    hooks = [it.on_exception for it in trainer.callbacks]
    saves = any(
        getattr(it, "save_on_exception", False) or type(it).__name__ == "OnExceptionCheckpoint"
        for it in trainer.callbacks
    )
    modules = [getattr(it, "__module__", None) or "" for it in (*handlers, *hooks)]
    return not saves and all(it.startswith(_PACKAGES) for it in modules)
