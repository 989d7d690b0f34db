"""Hugging Face's `Trainer` and its subclasses: their progress, and their checkpoint at a stop."""

from __future__ import annotations

import os
import signal
import sys
from contextlib import ExitStack, nullcontext
from typing import TYPE_CHECKING, Any

from .. import handler, staging, storage
from ..state import state
from ..training import Training
from .watch import attempt, callback_class, guarded, overridden, replaced

if TYPE_CHECKING:
    from .watch import Function, Watch

_NAME = "Trainer"
_STATE_FILE = "trainer_state.json"
_guarded = guarded(_NAME)


def register(watch: Watch) -> None:
    watch.wrap("trainer:Trainer.train", _training)


def _training(train: Function) -> Function:
    def call(trainer: Any, *args: Any, **kwargs: Any) -> Any:
        with ExitStack() as undo:
            attempt(_NAME, _attach, trainer, kwargs.get("ignore_keys_for_eval"), undo)
            return train(trainer, *args, **kwargs)

    return call


def _attach(trainer: Any, ignored_keys: Any, undo: ExitStack) -> None:
    base = sys.modules["transformers.trainer_callback"].TrainerCallback
    callback = callback_class(_Callback, base)(trainer, ignored_keys)
    # No callback comes after a step's own log, evaluation and save.
    undo.enter_context(overridden(trainer, "_maybe_log_save_evaluate", callback.then_check))
    undo.enter_context(overridden(trainer, "_save_checkpoint", callback.periodically))
    trainer.add_callback(callback)
    undo.callback(trainer.remove_callback, callback)
    undo.callback(callback.on_train_end)


class _Callback:
    def __init__(self, trainer: Any, ignored_keys: Any) -> None:
        self._trainer, self._ignored_keys = trainer, ignored_keys
        self._finish_step = trainer._maybe_log_save_evaluate
        self._save_checkpoint = trainer._save_checkpoint
        self._rotate = _rotation(trainer)
        self._directory = os.path.abspath(trainer.args.output_dir)
        self._training: Training | None = None
        self._saved_step = 0
        self._ends_epoch = False

    def on_train_begin(self, args: Any, own: Any, *_args: Any, **_kwargs: Any) -> None:
        self._begin(args, own)
        pending = self._pending_at_resume(own)
        if pending and pending["should_evaluate"]:
            self._finish_evaluation(pending["should_save"] or args.save_strategy == "best")

    @_guarded
    def _pending_at_resume(self, own: Any) -> Any:
        """The trainer stores what it was about to do, and ignores that when it resumes."""
        is_able = own.global_step and hasattr(self._trainer, "_determine_best_metric")
        return own.stateful_callbacks["TrainerControl"]["args"] if is_able else None

    def _finish_evaluation(self, was_to_save: bool) -> None:
        """Otherwise a checkpoint from a stop in an evaluation could never be the best."""
        trainer = self._trainer
        metrics = trainer._evaluate(None, self._ignored_keys)
        is_best = trainer._determine_best_metric(metrics=metrics, trial=None)
        path = os.path.join(trainer.args.output_dir, f"checkpoint-{trainer.state.global_step}")
        if is_best and was_to_save and os.path.isdir(path):
            trainer.state.best_model_checkpoint = path

    @_guarded
    def _begin(self, args: Any, own: Any) -> None:
        self._training = Training(own.global_step, own.max_steps)
        self._saved_step = own.global_step
        for logs in own.log_history:
            self.on_log(logs=logs)
        if args.save_strategy == "no" or own.is_hyper_param_search:
            return
        if args.should_save:
            staging.clear(self._directory)
        # `enable_jit_checkpoint` would save a second time, and at a step of each rank's own.
        if getattr(signal.getsignal(signal.SIGTERM), "__module__", "").startswith("transformers."):
            handler.disown(is_idle=False)
        self._training.offer_saves(args.world_size)

    def on_train_end(self, *_args: Any, **_kwargs: Any) -> None:
        training, self._training = self._training, None
        if training:
            training.end()

    @_guarded
    def on_step_end(self, _args: Any, own: Any, *_rest: Any, **_kwargs: Any) -> None:
        state.global_step, self._ends_epoch = own.global_step, own.epoch % 1 == 0

    def on_epoch_end(self, *_args: Any, **_kwargs: Any) -> None:
        self._ends_epoch = False

    def on_save(self, *_args: Any, **_kwargs: Any) -> None:
        self._saved_step = state.global_step or 0

    @_guarded
    def on_log(self, *_args: Any, logs: Any = None, **_kwargs: Any) -> None:
        for name in ("loss", "eval_loss"):
            if self._training and logs:
                self._training.record(name, logs.get(name))

    def on_prediction_step(self, *_args: Any, **_kwargs: Any) -> None:
        self._check(in_evaluation=True)

    def then_check(self, *args: Any, **kwargs: Any) -> Any:
        if self._training and self._training.wants_metrics():
            self._note_loss(self._training, *args)
        result = self._finish_step(*args, **kwargs)
        # A resume from there would skip the epoch's own evaluation and save.
        if not self._ends_epoch:
            self._check(in_evaluation=False)
        return result

    @_guarded
    def _note_loss(self, training: Training, running_sum: Any = None, *_args: Any) -> None:
        """The mean since the last log, which by default is 500 steps away."""
        steps = self._trainer.state.global_step - self._trainer._globalstep_last_logged
        if steps > 0 and running_sum is not None:
            training.record("loss", running_sum / steps)

    def _check(self, in_evaluation: bool) -> None:
        training, trainer = self._training, self._trainer
        if training is None:
            return
        training.lap.passed()
        # A resume would train on past an early stop.
        stops_early = trainer.control.should_training_stop and state.global_step != state.total
        if not stops_early and training.is_due(in_evaluation):
            training.stop(self._save)

    def periodically(self, *args: Any, **kwargs: Any) -> Any:
        if state.saver_world and self._trainer.args.should_save:
            path = os.path.join(self._directory, f"checkpoint-{state.global_step}")
            attempt(_NAME, staging.announce, path, _STATE_FILE)
        with storage.saving(self._directory) if self._training else nullcontext():
            return self._save_checkpoint(*args, **kwargs)

    def _save(self) -> None:
        trainer, args, own = self._trainer, self._trainer.args, self._trainer.state
        if own.global_step == self._saved_step:
            return
        barrier = trainer.accelerator.wait_for_everyone
        ranks = staging.Ranks(args.process_index == 0, args.local_process_index == 0, barrier)
        best = own.best_model_checkpoint
        with storage.saving(self._directory), staging.directory(self._directory, ranks) as drafts:
            with replaced(trainer, "_get_output_dir", lambda trial: drafts):
                with replaced(args, "push_to_hub", False):
                    self._save_checkpoint(trainer.model_wrapped, None)
            if own.best_model_checkpoint != best:
                # It took the draft for the best, as this step has just been evaluated.
                own.best_model_checkpoint = best
                if args.should_save:
                    folder = os.path.join(drafts, f"checkpoint-{own.global_step}")
                    own.save_to_json(os.path.join(folder, _STATE_FILE))
        if args.should_save:
            self._rotate()
        trainer.control = trainer.callback_handler.on_save(args, own, trainer.control)


def _rotation(trainer: Any) -> Function:
    """What keeps `save_total_limit`. Older releases have it as a method."""
    args = trainer.args
    if hasattr(trainer, "_rotate_checkpoints"):
        return lambda: trainer._rotate_checkpoints(output_dir=args.output_dir)
    rotate = sys.modules["transformers.trainer_utils"].rotate_checkpoints
    return lambda: rotate(
        args.output_dir, args.save_total_limit, trainer.state.best_model_checkpoint
    )
