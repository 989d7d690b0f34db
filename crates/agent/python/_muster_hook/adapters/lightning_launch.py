"""Lightning, under each of its package names: makes the job's pods its nodes."""

from __future__ import annotations

import os
import signal
import sys
from functools import partial
from typing import TYPE_CHECKING, Any

from .. import failure, launch
from .watch import attempt

if TYPE_CHECKING:
    from .watch import Function, Watch

_is_first = True


def register(watch: Watch) -> None:
    # The first is for `lightning`, and the second for `lightning_fabric` and `pytorch_lightning`.
    for fabric, pytorch in (("fabric.", "pytorch."), ("", "")):
        environment = f"{fabric}plugins.environments.lightning:LightningEnvironment"
        observer = f"{fabric}strategies.launchers.subprocess_script:_ChildProcessObserver"
        watch.before(f"{environment}.__init__", lambda *_: launch.give_up_local_rank())
        if watch.package != "pytorch_lightning":
            watch.before(f"{observer}._terminate_all", _killing_itself)
        watch.wrap(f"{pytorch}trainer.trainer:Trainer.__init__", _on_every_pod)
        watch.before(f"{pytorch}trainer.trainer:Trainer.fit", _join_late)
    watch.wrap("fabric.fabric:Fabric.__init__", _on_every_pod)
    if watch.package == "lightning_fabric":
        watch.wrap("fabric:Fabric.__init__", _on_every_pod)


def _on_every_pod(initialize: Function) -> Function:
    def call(*args: Any, **kwargs: Any) -> Any:
        attempt("Lightning's num_nodes", _count_nodes, initialize, args, kwargs)
        return initialize(*args, **kwargs)

    return call


def _count_nodes(initialize: Function, args: tuple[Any, ...], arguments: dict[str, Any]) -> None:
    global _is_first
    is_first = _is_first and not sys.modules["torch"].distributed.is_initialized()
    _is_first = False
    if not launch.has_peers():
        is_joined = {"LOCAL_RANK", "MASTER_ADDR"} & set(os.environ)
        if is_first and arguments.get("num_nodes") != 1 and not is_joined:
            launch.refuse_without_framework("PyTorch")
        return
    # torchrun knows how many pods an elastic job has at the moment.
    pods = int(os.environ.get("GROUP_WORLD_SIZE") or os.environ["MUSTER_WORLD_SIZE"])
    if is_first or not hasattr(args[0], "fit"):
        arguments.setdefault("num_nodes", pods)
    elif "num_nodes" not in arguments:
        # A later trainer may be rank 0's own, to test the result. It joins only if it trains.
        args[0]._muster_join = partial(initialize, *args, **arguments, num_nodes=pods)


def _join_late(trainer: Any, *_args: Any, **_kwargs: Any) -> None:
    initialize = vars(trainer).pop("_muster_join", None)
    if initialize:
        initialize()


def _killing_itself(_observer: Any) -> None:
    """Rank 0 is the launcher too, and answers another rank's failure with SIGKILL for all."""
    failure.tell_that_a_child_failed(128 + signal.SIGKILL)
