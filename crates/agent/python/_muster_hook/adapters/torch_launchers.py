"""torchrun and `torch.multiprocessing.spawn`: what becomes of the ranks that they start."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING, Any

from .. import agent, beat, ending, exit_code, failure, handler, launch, progress
from .watch import attempt

if TYPE_CHECKING:
    from contextlib import AbstractContextManager

    from .watch import Function, Watch

_AGENT = "distributed.elastic.agent.server.api:SimpleElasticAgent"
_PROCESSES = "distributed.elastic.multiprocessing.api"
_DEFAULT_KILL_SECONDS = 30
_NODE_FLAGS = ("--nnodes", "--standalone", "--num_machines", "--num-machines")


def register(watch: Watch) -> None:
    watch.during(f"{_AGENT}._rendezvous", _waiting)
    watch.before(f"{_AGENT}._exit_barrier", _ranks_succeeded)
    watch.before("distributed.launcher.api:elastic_launch.__call__", _launching)
    watch.before(f"{_PROCESSES}:SubprocessContext._close", _tell_of_failed_ranks)
    watch.wrap(f"{_PROCESSES}:PContext.close", _patiently)
    watch.wrap("multiprocessing.spawn:_wrap", _as_main_module)


def kill_seconds(launchers_own: float) -> float:
    """How long a launcher is to wait between SIGTERM and SIGKILL."""
    given = os.environ.get("TORCH_ELASTIC_SHUTDOWN_TIMEOUT", "")
    is_default = launchers_own == _DEFAULT_KILL_SECONDS
    return int(given) if is_default and given.isdecimal() else launchers_own


def _waiting() -> AbstractContextManager[None]:
    """torchrun makes no steps, so none is expected. As a spare, it may wait for ever."""
    return progress.section("waiting", "waiting for its peers")


def _is_only_a_launcher() -> bool:
    """A script that calls `elastic_launch` may have more to do afterwards."""
    spec = getattr(sys.modules["__main__"], "__spec__", None)
    name = spec.name if spec else os.path.basename(sys.argv[0])
    return name.startswith(("torchrun", "torch.distributed.", "accelerate"))


def _ranks_succeeded(_agent: Any) -> None:
    if _is_only_a_launcher():
        ending.announce(0)


def _launching(launcher: Any, *_args: Any) -> None:
    handler.is_launcher = _is_only_a_launcher()
    was_chosen = "PET_NNODES" in os.environ or any(it.startswith(_NODE_FLAGS) for it in sys.argv)
    if launcher._config.max_nodes == 1 and not was_chosen:
        launch.refuse_without_framework("PyTorch")


def _tell_of_failed_ranks(context: Any, *_args: Any, **_kwargs: Any) -> None:
    """Only the first time, since the other ranks then fail by the launcher's own signal."""
    if vars(context).setdefault("_muster_has_told", False):
        return
    context._muster_has_told = True
    for local_rank, child in context.subprocess_handlers.items():
        if child.proc.poll():
            rank = context.envs[local_rank].get("RANK")
            failure.tell_of_child(child.proc.pid, child.proc.returncode, rank)
            agent.insist("teardown", str(os.getpid()))


def _patiently(close: Function) -> Function:
    """Older releases don't read the variable. With no signal, it is a rank that has failed."""

    def patient(context: Any, death_sig: Any = None, timeout: float = _DEFAULT_KILL_SECONDS) -> Any:
        return close(context, death_sig, kill_seconds(timeout) if death_sig else timeout)

    return patient


def _as_main_module(run_rank: Function) -> Function:
    """`spawn` catches a rank's exception, and a forked rank never reaches an interpreter's exit."""

    def run(function: Function, *args: Any, **kwargs: Any) -> Any:
        def main(*args: Any) -> None:
            try:
                function(*args)
            except SystemExit as exit:
                attempt("spawn", ending.announce, *exit_code.of_exit(exit, exit.code))
                raise
            except Exception as error:
                attempt("spawn", ending.announce, 1, error)
                agent.insist("teardown", str(os.getppid()))
                raise
            finally:
                beat.send_last()
            attempt("spawn", ending.announce, 0)

        return run_rank(main, *args, **kwargs)

    return run
