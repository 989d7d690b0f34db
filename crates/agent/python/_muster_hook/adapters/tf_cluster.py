"""TensorFlow's servers, the strategies that wait for peers, and ClusterCoordinator."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from .. import beat, progress
from ..state import World, state

if TYPE_CHECKING:
    from contextlib import AbstractContextManager

    from .watch import Function, Watch

_SERVER = "python.training.server_lib:Server"
_ALL_REDUCE = "python.distribute.collective_all_reduce_strategy"
_STRATEGIES = (
    f"{_ALL_REDUCE}:CollectiveAllReduceStrategy",
    "python.distribute.parameter_server_strategy_v2:ParameterServerStrategyV2",
)
_COORDINATOR = "python.distribute.coordinator.cluster_coordinator"


def register(watch: Watch) -> None:
    watch.after(f"{_SERVER}.__init__", _server_started)
    watch.during(f"{_SERVER}.join", progress.serving)
    for strategy in _STRATEGIES:
        watch.during(f"{strategy}.__init__", _meeting_peers)
    watch.after(f"{_ALL_REDUCE}:CollectiveAllReduceExtended.__init__", _joined)
    watch.after(f"{_COORDINATOR}:_CoordinatedClosureQueue.mark_finished", _closure_finished)
    watch.before(f"{_COORDINATOR}:ClusterCoordinator.schedule", _scheduling)
    watch.wrap(f"{_COORDINATOR}:ClusterCoordinator.__del__", _unless_exiting)


def _joined(_: None, strategy: Any, *_args: Any, **_kwargs: Any) -> None:
    if strategy._num_workers > 1:
        state.world = World(getattr(strategy, "_id_in_cluster", 0), strategy._num_workers)


def _closure_finished(*_args: Any) -> None:
    progress.count_step()


def _scheduling(*_args: Any, **_kwargs: Any) -> None:
    if state.pause:
        progress.between_steps()


def _unless_exiting(destructor: Function) -> Function:
    """While a worker is away, it needs a lock that a thread held when the interpreter ended it."""
    is_finalizing = sys.is_finalizing

    def destroy(coordinator: Any) -> None:
        if not is_finalizing():
            destructor(coordinator)

    return destroy


def _server_started(_: None, server: Any, *_args: Any, **_kwargs: Any) -> None:
    # A ps may wait in a session, on a queue that the workers fill as they finish. But one process
    # may also hold a whole cluster's servers, and train.
    is_ps = server.server_def.job_name == "ps"
    alone = state.only_serves or not (state.server or state.expects_steps or state.steps)
    state.only_serves = is_ps and alone
    state.server = True
    beat.start()
    beat.send()


def _meeting_peers() -> AbstractContextManager[None]:
    # The strategy starts a server of its own, in C++.
    state.server = True
    state.only_serves = False
    return progress.waiting("waiting for its peers")
