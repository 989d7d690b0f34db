"""DeepSpeed: keeps it from looking for MPI, and its launcher from working in each pod alone."""

from __future__ import annotations

import os
import sys
from functools import wraps
from typing import TYPE_CHECKING, Any

from .. import launch
from .torch_launchers import kill_seconds

if TYPE_CHECKING:
    from .watch import Watch

_NODE_FLAGS = ("--num_nodes", "--hostfile", "-H", "--include", "-i")


def register(watch: Watch) -> None:
    watch.before("comm.comm:init_distributed", _joining)
    watch.before("launcher.runner:main", _launching)
    watch.once_imported("DeepSpeed's kill timer", _lengthen_kill_timer)


def _joining(*_args: Any, **_kwargs: Any) -> None:
    torch = sys.modules["torch"]
    if not torch.distributed.is_initialized():
        launch.join_with(torch.cuda.device_count(), "DeepSpeed")


def _launching(*_args: Any, **_kwargs: Any) -> None:
    if any(it.startswith(_NODE_FLAGS) for it in sys.argv) or os.path.exists("/job/hostfile"):
        return
    launch.refuse_without_framework("PyTorch")
    if launch.has_peers():
        raise launch.LaunchError(
            "With no hostfile, the deepspeed command would train in each pod alone. Start the "
            "script with torchrun in its place"
        )


def _lengthen_kill_timer(_deepspeed: Any) -> None:
    """The launcher runs as a main module, which can't be patched, so this patches what it calls."""
    psutil: Any = sys.modules["psutil"]
    wait = psutil.wait_procs

    @wraps(wait)
    def wait_procs(procs: Any, timeout: Any = None, *args: Any, **kwargs: Any) -> Any:
        is_launcher = sys._getframe(1).f_code.co_name == "terminate_process_tree"
        return wait(procs, kill_seconds(timeout) if is_launcher else timeout, *args, **kwargs)

    psutil.wait_procs = wait_procs
