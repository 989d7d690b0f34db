"""JAX: its rendezvous, and SIGTERM. A step is a call into compiled code, which can't be seen."""

from __future__ import annotations

import os
import signal
from inspect import signature
from typing import TYPE_CHECKING, Any, Callable

from .. import launch, progress, sigterm
from ..state import World, state
from .watch import attempt

if TYPE_CHECKING:
    from .watch import Function, Watch

# More than a `struct sigaction` takes on any platform.
_SIGACTION_BYTES = 512
# JAX takes its place from these, and there may be several processes in a pod.
_OTHER_LAUNCHERS = {"OMPI_COMM_WORLD_RANK", "SLURM_PROCID"}


def register(watch: Watch) -> None:
    watch.wrap("_src.distributed:initialize", _joining)
    watch.after("_src.distributed:State.initialize", _joined)
    watch.after("_src.compiler:compile_or_get_cached", _compiled)
    watch.after("experimental.multihost_utils:reached_preemption_sync_point", _notice.put_back)


def _joining(initialize: Function) -> Function:
    def join(*args: Any, **kwargs: Any) -> Any:
        attempt("initialize", _fill_in, initialize, args, kwargs)
        with progress.rendezvous():
            return initialize(*args, **kwargs)

    return join


def _fill_in(initialize: Function, args: Any, kwargs: dict[str, Any]) -> None:
    """JAX reads the coordinator's address from the environment, but not its place in the job."""
    names = list(signature(initialize).parameters)
    given = {**dict(zip(names, args)), **kwargs}
    is_detected = given.get("cluster_detection_method") not in (None, "deactivate")
    if is_detected or _OTHER_LAUNCHERS & set(os.environ):
        return
    if not any(given.values()) and "JAX_COORDINATOR_ADDRESS" not in os.environ:
        if "TPU_WORKER_HOSTNAMES" not in os.environ:
            launch.refuse_without_framework("JAX")
        return
    for name in ("num_processes", "process_id"):
        value = os.environ.get(f"JAX_{name.upper()}")
        if value and given.get(name) is None and name not in names[: len(args)]:
            kwargs[name] = int(value)


def _joined(_: None, runtime: Any, *_args: Any, **_kwargs: Any) -> None:
    _notice.set_aside()
    state.rank = runtime.process_id
    state.world = World(runtime.process_id, runtime.num_processes)


def _compiled(
    _: Any, _backend: Any, _program: Any, devices: Any, *_args: Any, **_more: Any
) -> None:
    state.has_compiled = True
    if not state.compiled_for_peers:
        state.compiled_for_peers = len({it.process_index for it in devices.flat}) > 1


class _PreemptionNotice:
    """The runtime's handler only notes SIGTERM, for scripts that ask, as Orbax does.

    Any other script would train on, so the handler is set aside until the script first asks.
    """

    def __init__(self) -> None:
        self._put_back: Callable[[], None] | None = None

    def set_aside(self) -> None:
        import ctypes

        sigaction = ctypes.CDLL(None).sigaction
        action = ctypes.create_string_buffer(_SIGACTION_BYTES)
        if sigaction(signal.SIGTERM, None, action) != 0:
            raise OSError("cannot read the handler of SIGTERM")
        scripts_own = signal.getsignal(signal.SIGTERM)
        sigterm.restore()

        def put_back() -> None:
            # A handler that the script has set since would have replaced the runtime's.
            if signal.getsignal(signal.SIGTERM) is scripts_own:
                sigaction(signal.SIGTERM, action, None)

        self._put_back = put_back

    def put_back(self, *_args: Any, **_kwargs: Any) -> None:
        put_back, self._put_back = self._put_back, None
        if put_back:
            put_back()


_notice = _PreemptionNotice()
