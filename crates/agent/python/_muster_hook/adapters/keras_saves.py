"""Keras's `BackupAndRestore` and `ModelCheckpoint`, in Keras 2 and 3: has one of them save.

Most of them resume at the start of an epoch. A save within an epoch is then marked with the epoch
before it, so its updates are kept and its batches are repeated.
"""

from __future__ import annotations

import os
import shutil
import threading
from enum import Enum
from functools import partial
from string import Formatter
from typing import TYPE_CHECKING, Any, Callable

from .. import progress, staging, storage
from ..state import state
from .watch import replaced

if TYPE_CHECKING:
    from .watch import Function, Watch

# Formats that are one file, which Keras overwrites in place. The longest comes first.
_SUFFIXES = (".weights.h5", ".h5", ".hdf5", ".keras")


class Point(Enum):
    IN_EPOCH = 1
    VALIDATING = 2
    EPOCH_END = 3


# Takes the epoch, the batches of it that are done, and the point.
Save = Callable[[int, int, Point], None]


class _Thread(threading.local):
    in_callback = False
    # The save under way takes the name of an epoch that is over.
    borrows_name = False


_this_thread = _Thread()


def register(watch: Watch) -> None:
    for module in ("src.callbacks.model_checkpoint", "src.callbacks", "callbacks"):
        watch.wrap(f"{module}:ModelCheckpoint._save_model", _in_callback)
    watch.wrap("src.callbacks.backup_and_restore:BackupAndRestore._save_model", _in_callback)
    for module in ("src.distribute", "distribute"):
        watch.wrap(f"{module}.worker_training_state:WorkerTrainingState.back_up", _backing_up)


def _in_callback(save_model: Function) -> Function:
    def call(*args: Any, **kwargs: Any) -> Any:
        with replaced(_this_thread, "in_callback", True):
            return save_model(*args, **kwargs)

    return call


def _backing_up(back_up: Function) -> Function:
    def call(backup: Any, *args: Any, **kwargs: Any) -> Any:
        manager = getattr(backup, "read_checkpoint_manager", None)
        with storage.saving(getattr(manager, "directory", None)):
            return back_up(backup, *args, **kwargs)

    return call


def saving(save: Function) -> Function:
    """For `Model.save` and `Model.save_weights`."""

    def call(model: Any, *args: Any, **kwargs: Any) -> Any:
        if not _this_thread.in_callback:
            with progress.saving():
                return save(model, *args, **kwargs)
        path, rest = (args[0], args[1:]) if args else (kwargs.pop("filepath"), ())
        whole = storage.local(path)
        suffix = next((it for it in _SUFFIXES if str(whole).endswith(it)), None)
        with storage.saving(whole and os.path.dirname(whole)):
            if not (whole and suffix):
                return save(model, path, *rest, **kwargs)
            (staging.borrow if _this_thread.borrows_name else staging.give_back)(whole)
            with staging.file(os.path.realpath(whole), suffix) as draft:
                return save(model, draft, *rest, **kwargs)

    return call


def find(callbacks: list[Any]) -> Save | None:
    """The backup if there is one, since `fit` resumes from it by itself."""
    for backup in _of_class("BackupAndRestore", callbacks):
        if hasattr(backup, "_training_state"):
            # That one saves from a signal handler, and resumes from what the handler wrote.
            is_handled = getattr(backup._training_state, "_enable_save_before_preemption", False)
            return (
                None
                if is_handled
                else partial(_back_up_2, backup._training_state, backup.save_freq)
            )
        return partial(_back_up_3, backup, backup._training_metadata_path)
    for checkpoint in _of_class("ModelCheckpoint", callbacks):
        # A metric in the name would be untrue of a checkpoint that no evaluation has seen.
        known = {None, "epoch"} if checkpoint.save_freq == "epoch" else {None, "epoch", "batch"}
        fields = {field for _, field, _, _ in Formatter().parse(checkpoint.filepath)}
        if not checkpoint.save_best_only and fields <= known:
            return partial(_checkpoint, checkpoint)
    return None


def _of_class(name: str, callbacks: list[Any]) -> list[Any]:
    def is_it(cls: type) -> bool:
        return cls.__name__ == name and cls.__module__.startswith(("keras.", "tf_keras."))

    return [it for it in callbacks if any(map(is_it, type(it).__mro__))]


def _finished_epochs(epoch: int, batches: int, point: Point) -> int:
    """An epoch is finished only when its callbacks have run, which may keep the best model."""
    state.repeated_batches = None if point is Point.EPOCH_END else batches
    return epoch + 1 if point is Point.EPOCH_END else epoch


def _back_up_2(backup: Any, frequency: Any, epoch: int, batches: int, point: Point) -> None:
    if frequency != "epoch":
        # A resume after an epoch's last batch would skip its validation and its callbacks.
        state.repeated_batches = 1 if point is Point.VALIDATING and batches > 1 else None
        backup._ckpt_saved_batch.assign(batches - 1 - (state.repeated_batches or 0))
        backup.back_up(epoch)
    elif point is not Point.EPOCH_END:
        last = _finished_epochs(epoch, batches, point) - 1
        backup._ckpt_saved_epoch.assign(last)
        try:
            backup.back_up(last)
        finally:
            backup._ckpt_saved_epoch.assign(epoch)


def _back_up_3(backup: Any, metadata: str, epoch: int, batches: int, point: Point) -> None:
    if point is Point.EPOCH_END and backup.save_freq == "epoch":
        return
    draft = f"{metadata}.{state.rank or 0}.partial" if storage.local(metadata) else metadata
    with replaced(backup, "_current_epoch", _finished_epochs(epoch, batches, point)):
        with replaced(backup, "_training_metadata_path", draft):
            backup._save_model()
    if draft != metadata:
        shutil.move(draft, metadata)


def _checkpoint(checkpoint: Any, epoch: int, batches: int, point: Point) -> None:
    finished = _finished_epochs(epoch, batches, point)
    period = getattr(checkpoint, "period", 1)
    if checkpoint.save_freq != "epoch":
        checkpoint._save_model(epoch=epoch, batch=batches - 1, logs={})
    elif point is not Point.EPOCH_END or period > 1:
        borrows_name = point is not Point.EPOCH_END and "{epoch" in checkpoint.filepath
        with replaced(checkpoint, "epochs_since_last_save", period):
            with replaced(_this_thread, "borrows_name", borrows_name):
                checkpoint._save_model(epoch=finished - 1, batch=None, logs={})
