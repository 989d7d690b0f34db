"""XGBoost: boosting rounds, and the wait for the tracker."""

from __future__ import annotations

import sys
import threading
from inspect import signature
from typing import TYPE_CHECKING, Any

from .. import beat, progress
from ..state import World, state
from .watch import attempt

if TYPE_CHECKING:
    from .watch import Function, Watch


def register(watch: Watch) -> None:
    for loop in ("train", "cv"):
        watch.wrap(f"training:{loop}", _boosting)
    watch.after("callback:CallbackContainer.after_iteration", _round_ended)
    watch.wrap("collective:init", _joining)
    watch.during("core:Booster.save_model", progress.saving)


def _joining(init: Function) -> Function:
    def note_world() -> None:
        collective = sys.modules["xgboost.collective"]
        state.world = World(collective.get_rank(), collective.get_world_size())

    def join(*args: Any, **kwargs: Any) -> None:
        with progress.rendezvous():
            init(*args, **kwargs)
            attempt("get_rank", note_world)

    return join


class _Loop(threading.local):
    """A search for parameters may train in several threads."""

    rounds: int | None = None


_loop = _Loop()


def _boosting(loop: Function) -> Function:
    parameters = signature(loop)

    def began(args: Any, kwargs: Any) -> None:
        try:
            call = parameters.bind(*args, **kwargs)
            call.apply_defaults()
            _loop.rounds = int(call.arguments["num_boost_round"])
        except TypeError:
            # XGBoost will have more to say about such a call.
            return
        state.global_step = state.total = None
        state.finished = False
        progress.expect_steps()

    def boost(*args: Any, **kwargs: Any) -> Any:
        attempt(loop.__name__, began, args, kwargs)
        try:
            return loop(*args, **kwargs)
        finally:
            _loop.rounds, state.finished = None, True
            beat.send()

    return boost


def _round_ended(_: bool, _callbacks: Any, model: Any, epoch: int, *_args: Any) -> None:
    if _loop.rounds is None:
        return
    # A model that is trained further has rounds from before. The folds of `cv` have no count.
    done = model.num_boosted_rounds() if hasattr(model, "num_boosted_rounds") else epoch + 1
    state.global_step, state.total = done, done + _loop.rounds - (epoch + 1)
    state.finished = False
    progress.step()
