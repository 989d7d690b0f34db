"""Orbax's `CheckpointManager`. A script offers it every step, and so shows its steps too."""

from __future__ import annotations

import sys
from contextlib import ExitStack
from time import monotonic
from typing import TYPE_CHECKING, Any

from .. import progress, storage
from ..state import state
from ..training import Training
from .watch import guarded, replaced

if TYPE_CHECKING:
    from .watch import Function, Watch

_MANAGER = "checkpoint_manager:CheckpointManager"
# The arguments of `save`, after the step.
_POSITIONS = ("items", "save_kwargs", "metrics", "force", "args")
_MAX_STEP_SECONDS = 60


def register(watch: Watch) -> None:
    watch.wrap(f"{_MANAGER}.should_save", _asking)
    watch.wrap(f"{_MANAGER}.save", _saving)
    watch.wrap(f"{_MANAGER}._finalize", _finalizing)
    watch.after(f"{_MANAGER}.close", _loop.closed)


def _asking(should_save: Function) -> Function:
    def call(manager: Any, step: int) -> Any:
        # Older releases ask from within `save`.
        if progress.this_thread.aside:
            return should_save(manager, step)
        return _loop.is_wanted(manager, step) or should_save(manager, step)

    return call


def _saving(save: Function) -> Function:
    def call(manager: Any, step: int, *args: Any, **kwargs: Any) -> Any:
        is_wanted = _loop.is_wanted(manager, step)
        vars(manager)["_muster_began"] = monotonic()
        with progress.aside():
            has_saved = save(manager, step, *args, **kwargs)
        if has_saved:
            storage.note(str(manager.directory))
        if is_wanted:
            arguments = {**dict(zip(_POSITIONS, args)), **kwargs}
            _loop.finish(manager, lambda: _force(save, manager, step, arguments))
        return has_saved

    return call


def _force(save: Function, manager: Any, step: int, arguments: dict[str, Any]) -> None:
    if int(step) in manager.all_steps():
        return
    storage.note(str(manager.directory))
    with ExitStack() as undo:
        if manager._track_best:
            # Its metrics may be an earlier step's. It must neither displace the best, nor be
            # removed for falling short of it.
            arguments["metrics"] = None
            undo.enter_context(replaced(manager, "_get_old_steps_to_remove", list))
        save(manager, step, **{**arguments, "force": True})


def _finalizing(finalize: Function) -> Function:
    """It lasts until the checkpoint is whole, on its own thread if the save is asynchronous."""

    def call(manager: Any, *args: Any, **kwargs: Any) -> Any:
        began = vars(manager).get("_muster_began", monotonic())
        with progress.saving():
            result = finalize(manager, *args, **kwargs)
            state.save_seconds = monotonic() - began
        return result

    return call


class _Loop:
    """A script may have several managers. The one that it calls most often sets the pace."""

    def __init__(self) -> None:
        self._training: Training | None = None
        # By manager: how many steps it has been offered, and the last.
        self._offers: dict[int, tuple[int, int | None]] = {}
        self._last_offer = 0.0
        self._is_wanted = False
        # For each manager that has been through its save.
        self._errors: list[Exception | None] = []

    def is_wanted(self, manager: Any, step: int) -> bool:
        training = self._stepped(manager, step)
        if training and self._is_wanted:
            self._stop(training)
        elif training:
            training.lap.passed()
            self._is_wanted = training.is_due()
        return self._is_wanted and not manager._options.read_only

    @guarded("CheckpointManager")
    def _stepped(self, manager: Any, step: int) -> Training | None:
        # It may be an array, as Flax's is.
        step = int(step)
        count, last = self._offers.get(id(manager), (0, None))
        if step == last or manager._options.read_only:
            return None
        is_pacer = all(count >= other for other, _ in self._offers.values())
        self._offers[id(manager)] = (count + 1, step)
        if not is_pacer:
            return None
        if self._training is None:
            self._training = Training(None, None)
            self._training.offer_saves(sys.modules["jax"].process_count())
        if not self._is_wanted:
            state.global_step = step
        # A script that calls only now and then, or once an epoch, owes no step in between.
        before, self._last_offer = self._last_offer, monotonic()
        state.finished = step - 1 != last or self._last_offer - before > _MAX_STEP_SECONDS
        return self._training

    def finish(self, manager: Any, save: Function) -> None:
        """With one manager the script stops here. With more it runs on until the next step."""
        try:
            with progress.saving():
                save()
                manager.wait_until_finished()
            self._errors.append(None)
        except Exception as error:
            self._errors.append(error)
        if len(self._errors) >= len(self._offers) and self._training:
            self._stop(self._training)

    def _stop(self, training: Training) -> None:
        errors = self._errors or [RuntimeError("the script did not call save")]
        self._errors, self._is_wanted = [], False

        def outcome() -> None:
            for error in filter(None, errors):
                raise error

        training.stop(outcome)

    def closed(self, _: None, manager: Any) -> None:
        if self._offers.pop(id(manager), None) and not self._offers and self._training:
            self._training.end()
            self._training = None


_loop = _Loop()
