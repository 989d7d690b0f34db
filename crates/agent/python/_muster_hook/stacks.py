"""Lets the agent have every thread's stack, even while the GIL is held."""

from __future__ import annotations

import faulthandler
import fcntl
import os
import resource
import signal
from contextlib import suppress

from . import agent
from .state import state

# Libraries take real-time signals from either end of the range.
_SIGNAL = signal.SIGRTMIN + 13
# `faulthandler` writes to a number. If the script closes it, a high one isn't soon given out again.
_DESCRIPTOR = 900

_dump = -1


def register() -> None:
    if signal.getsignal(_SIGNAL) not in (signal.SIG_DFL, None):
        raise RuntimeError(f"the script handles signal {_SIGNAL}")
    _open()
    state.stacks_signal = _SIGNAL


def keep_registered() -> None:
    """After `os.closerange`, say. Until then the agent sees that the file is closed, and waits."""
    if state.stacks_signal is None:
        return
    with suppress(OSError):
        if os.path.samestat(os.fstat(_dump), os.stat(_path())):
            return
    _open()


def answer() -> None:
    """Dumps them if the agent has asked. With the GIL held here, no other thread's frames move."""
    if state.stacks_signal is None:
        return
    try:
        os.unlink(agent.path(f"wanted-{os.getpid()}"))
    except OSError:
        return
    keep_registered()
    faulthandler.dump_traceback(_dump, all_threads=True)


def _open() -> None:
    global _dump
    low = os.open(_path(), os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o644)
    try:
        limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        _dump = fcntl.fcntl(low, fcntl.F_DUPFD_CLOEXEC, min(_DESCRIPTOR, abs(limit) * 7 // 8))
    finally:
        os.close(low)
    faulthandler.register(_SIGNAL, _dump, all_threads=True)


def _path() -> str:
    return agent.path(f"stacks-{os.getpid()}-{_SIGNAL}")
