"""Tells the agent that the main module is over, and with what code.

Threads, exit handlers and destructors all run later, and any of them may hang. This loads at start
in every Python process, so it imports only what is built into the interpreter.
"""

from __future__ import annotations

import atexit
import os
import sys

from . import agent
from .exit_code import ExitCode
from .patches import Registry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from threading import Thread
    from typing import Any

_MAX_NAMES_LEN = 200


class _Ending:
    def __init__(self) -> None:
        self.exit_code = ExitCode()
        self.reset()

    def reset(self) -> None:
        self.is_over = False
        self._code: int | None = None
        self._ranks_cause: str | None = None

    def main_ended(self) -> None:
        try:
            if not self.is_over:
                self.announce(*self.exit_code.asked_for())
        except Exception as error:
            agent.say_once(f"a hang at exit would go unseen: {error!r}")

    def announce(self, code: int | None, error: BaseException | None) -> None:
        self.is_over, self._code = True, code
        if code:
            from . import failure

            failure.tell(code, error)
            self._ranks_cause = failure.ranks_cause(error)
        self.tell()
        try:
            from . import native_exit

            native_exit.arm(1 if code is None else code)
        except Exception:
            # The agent then kills a process that hangs, and gives its code to the container.
            pass
        _flush_from_now_on()

    def handlers_ended(self) -> None:
        if not (self._ranks_cause and self._code):
            return
        try:
            from . import teardown

            if self._ranks_cause == "LostPeer":
                teardown.skip(self._code)
            teardown.hasten()
        except Exception:
            # The exit then takes its usual time.
            pass

    def tell(self) -> None:
        names = ", ".join(str(thread.name) for thread in leftover_threads())
        code = "unknown" if self._code is None else str(self._code)
        agent.insist("ended", str(os.getpid()), code, *names[:_MAX_NAMES_LEN].split())


_ending = _Ending()


def register(registry: Registry) -> None:
    agent.tell("started", str(os.getpid()), str(os.getppid()))
    os.register_at_fork(after_in_child=_ending.reset)
    registry.before_any_import(_ending.exit_code.find_script)
    registry.after_import("threading", _precede_the_wait_for_threads, _on_fault)
    atexit.register(_ending.handlers_ended)
    _precede_exit_handlers()


def is_over() -> bool:
    return _ending.is_over


def announce(code: int, error: BaseException | None = None) -> None:
    """For a process whose outcome is known before its main module ends."""
    if not _ending.is_over:
        _ending.announce(code, error)


def leftover_threads() -> list[Thread]:
    """Those that the interpreter waits for."""
    threading = sys.modules.get("threading")
    if threading is None:
        return []
    main = threading.main_thread()
    return [it for it in threading.enumerate() if it is not main and not it.daemon]


def _precede_the_wait_for_threads(threading: Any) -> None:
    join_threads = threading._shutdown

    def _shutdown() -> None:
        caller = sys._getframe().f_back
        if caller is None:
            _ending.main_ended()
        elif leftover_threads() and _has_trained():
            # A child of `multiprocessing` calls this too, and it may be a rank.
            announce(caller.f_locals.get("exitcode", 1))
        had_threads = _ending.is_over and leftover_threads()
        join_threads()
        if had_threads:
            _ending.tell()

    threading._shutdown = _shutdown


def _has_trained() -> bool:
    module = sys.modules.get(f"{__package__}.state")
    return bool(module and module.state.steps)


def _precede_exit_handlers() -> None:
    """For a program without threads. The handler that was registered last runs first."""
    add, ours = atexit.register, _ending.main_ended

    def register(*args: Any, **kwargs: Any) -> Callable[..., Any]:
        handler: Callable[..., Any] = add(*args, **kwargs)
        if "threading" not in sys.modules:
            add(ours)
        return handler

    add(ours)
    atexit.register = register


def _flush_from_now_on() -> None:
    """A process that is ended from outside flushes nothing."""
    streams: tuple[Any, ...] = (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__)
    for stream in streams:
        try:
            stream.flush()
            stream.reconfigure(line_buffering=True)
        except Exception:
            continue


def _on_fault(error: Exception) -> None:
    agent.say_once(f"leftover threads go unseen: {error!r}")
