"""Lightning's `ModelCheckpoint`: has it write the checkpoint that a script resumes from."""

from __future__ import annotations

import copy
import os
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from .. import handler, staging, storage
from ..state import state
from .watch import attempt, overridden, replaced

if TYPE_CHECKING:
    from collections.abc import Iterator

    from .watch import Function, Watch


def register(watch: Watch) -> None:
    fabric = "fabric." if watch.package == "lightning" else ""
    watch.wrap(f"{fabric}plugins.io.torch_io:TorchCheckpointIO.save_checkpoint", _staged)


def _staged(save_checkpoint: Function) -> Function:
    """Lightning writes to a temporary file, but then copies it over the last good checkpoint."""

    def call(io: Any, checkpoint: Any, path: Any, *args: Any, **kwargs: Any) -> Any:
        if not state.saver_world:
            return save_checkpoint(io, checkpoint, path, *args, **kwargs)
        with storage.saving(_folder(path)), staging.file(path, ".partial") as draft:
            return save_checkpoint(io, checkpoint, draft, *args, **kwargs)

    return call


def _folder(path: Any) -> str | None:
    whole = storage.local(path)
    return whole and os.path.dirname(whole)


class Saver:
    @staticmethod
    def of(trainer: Any, undo: ExitStack) -> Saver | None:
        """`None` if every callback keeps only the best checkpoints, or only weights."""
        callbacks = [it for it in trainer.checkpoint_callbacks if hasattr(it, "save_last")]
        whole = [it for it in callbacks if not it.save_weights_only]
        latest = [it for it in whole if it.save_last] or [
            it for it in whole if it.monitor is None and it.save_top_k != 0
        ]
        if not latest or trainer.fast_dev_run:
            return None
        saver = Saver(trainer, latest[0])
        undo.enter_context(overridden(trainer, "save_checkpoint", saver._timed))
        return saver

    def __init__(self, trainer: Any, callback: Any) -> None:
        self._trainer, self._callback = trainer, callback
        self._save_checkpoint = trainer.save_checkpoint
        self._metrics = callback._monitor_candidates
        self._write = (
            callback._save_last_checkpoint if callback.save_last else callback._save_topk_checkpoint
        )
        self._resumed_step = trainer.global_step
        directory = storage.local(callback.dirpath)
        if directory and trainer.is_global_zero:
            staging.clear(directory)

    def _timed(self, filepath: Any, *args: Any, **kwargs: Any) -> None:
        with storage.saving(self._callback.dirpath):
            self._save_checkpoint(filepath, *args, **kwargs)

    def _in_drafts(self, filepath: Any, *args: Any, **kwargs: Any) -> None:
        """For a strategy or a plugin that writes a directory, from every rank."""
        trainer, folder = self._trainer, _folder(filepath)
        if folder is None:
            return self._timed(filepath, *args, **kwargs)
        ranks = staging.Ranks(
            trainer.is_global_zero, trainer.local_rank == 0, trainer.strategy.barrier
        )
        with storage.saving(folder), staging.directory(folder, ranks) as drafts:
            self._save_checkpoint(os.path.join(drafts, os.path.basename(filepath)), *args, **kwargs)

    def save(self) -> None:
        trainer, callback = self._trainer, self._callback
        with ExitStack() as undo:
            io = _finish_background_saves(trainer.strategy, undo)
            if trainer.global_step not in (self._resumed_step, callback._last_global_step_saved):
                if not _writes_one_file(trainer.strategy, io):
                    undo.enter_context(replaced(trainer, "save_checkpoint", self._in_drafts))
                if trainer.validating:
                    undo.enter_context(_before_validation(trainer.fit_loop.epoch_loop.val_loop))
                # A link could only point at an older checkpoint.
                undo.enter_context(replaced(callback, "save_last", bool(callback.save_last)))
                self._write(trainer, self._metrics(trainer))
        if not handler.is_scripts():
            for logger in trainer.loggers:
                # As Lightning does on SIGTERM. It writes out what is buffered.
                attempt("Logger.finalize", logger.finalize, "failed")


def _finish_background_saves(strategy: Any, undo: ExitStack) -> Any:
    """Returns the plugin that does the writing, which until `undo` does it at once."""
    io = strategy._checkpoint_io
    if type(io).__name__ != "AsyncCheckpointIO":
        return io
    if io._executor is not None:
        io._executor.submit(lambda: None).result()
    if io._error:
        raise io._error
    undo.enter_context(replaced(strategy, "_checkpoint_io", io.checkpoint_io))
    return io.checkpoint_io


def _writes_one_file(strategy: Any, io: Any) -> bool:
    is_plain = type(strategy).save_checkpoint.__qualname__ == "Strategy.save_checkpoint"
    return is_plain and (io is None or type(io).__name__ == "TorchCheckpointIO")


@contextmanager
def _before_validation(loop: Any) -> Iterator[None]:
    """Shows the validation as just begun, so that a resume runs all of it.

    Otherwise Lightning would skip it, and `EarlyStopping` would fail for want of its metric.
    """
    shown = copy.deepcopy(loop.batch_progress)
    shown.reset_on_run()
    shown.total.ready = shown.total.started = shown.total.completed + 1
    shown.total.processed = shown.total.completed
    with replaced(loop, "batch_progress", shown):
        yield
