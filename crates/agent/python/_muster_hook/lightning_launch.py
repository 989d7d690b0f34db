"""Lightning, under each of its package names: makes the job's pods its nodes."""

from __future__ import annotations

import os
import signal
import sys
from typing import TYPE_CHECKING, Any

from . import failure, launch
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
        watch.before(f"{observer}._terminate_all", _killing_itself)
        watch.wrap(f"{pytorch}trainer.trainer:Trainer.__init__", _on_every_pod)
    watch.wrap("fabric.fabric:Fabric.__init__", _on_every_pod)
    if watch.package == "lightning_fabric":
        watch.wrap("fabric:Fabric.__init__", _on_every_pod)


def _on_every_pod(initialize: Function) -> Function:
    def call(*args: Any, **kwargs: Any) -> Any:
        attempt("Lightning's num_nodes", _count_nodes, kwargs)
        return initialize(*args, **kwargs)

    return call


def _count_nodes(arguments: dict[str, Any]) -> None:
    """Only for the first trainer. A later one may be rank 0's own, to test the result."""
    global _is_first
    is_first, _is_first = _is_first, False
    if not is_first or sys.modules["torch"].distributed.is_initialized():
        return
    if launch.has_peers():
        # torchrun knows how many pods an elastic job has at the moment.
        pods = os.environ.get("GROUP_WORLD_SIZE") or os.environ["MUSTER_WORLD_SIZE"]
        arguments.setdefault("num_nodes", int(pods))
    elif arguments.get("num_nodes") != 1 and not {"LOCAL_RANK", "MASTER_ADDR"} & set(os.environ):
        launch.refuse_without_framework("PyTorch")


def _killing_itself(_observer: Any) -> None:
    """Rank 0 is the launcher too, and answers another rank's failure with SIGKILL for all."""
    failure.tell_that_a_child_failed(128 + signal.SIGKILL)
