"""The script's SIGTERM handler, which is to run where every rank waits for it."""

from __future__ import annotations

import signal
import sys
import threading
from time import monotonic, sleep
from typing import Any, Callable

_WAIT_SECONDS = 0.02
# The agent lets go once it has sent the signal, which may have a launcher yet to pass.
_SIGNALS_WAY_SECONDS = 3.0

_librarys: object = object()
_is_idle = False
is_launcher = False


def _current() -> Any:
    handler = signal.getsignal(signal.SIGTERM)
    return getattr(handler, "_muster_stands_for", handler)


def disown(is_idle: bool) -> None:
    """The handler that is set now is a library's. An idle one saves nothing."""
    global _librarys, _is_idle
    _librarys, _is_idle = _current(), is_idle


def is_scripts() -> bool:
    return callable(_current()) and _current() is not _librarys


def is_idle() -> bool:
    return is_launcher or (_is_idle and _current() is _librarys)


def is_running() -> bool:
    code = getattr(_current(), "__code__", None)
    frame = sys._current_frames().get(threading.main_thread().ident or 0) if code else None
    while frame and frame.f_code is not code:
        frame = frame.f_back
    return frame is not None


def _can_be_set() -> bool:
    return threading.current_thread() is threading.main_thread()


def drop() -> None:
    """Lets the signal end the process."""
    if _can_be_set():
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


def wait(is_held: Callable[[], object], on_ready: Callable[[], object] = lambda: None) -> None:
    """Returns when the process is no longer held, and its handler, if it has one, has run."""
    own = _current()
    is_awaited = callable(own) and _can_be_set()

    def stand_in(number: int, frame: Any) -> None:
        nonlocal is_awaited
        signal.signal(signal.SIGTERM, own)
        is_awaited = False
        own(number, frame)

    if is_awaited:
        vars(stand_in)["_muster_stands_for"] = own
        signal.signal(signal.SIGTERM, stand_in)
    try:
        on_ready()
        while is_held():
            sleep(_WAIT_SECONDS)
        deadline = monotonic() + _SIGNALS_WAY_SECONDS
        while is_awaited and monotonic() < deadline:
            sleep(_WAIT_SECONDS)
    finally:
        if is_awaited:
            signal.signal(signal.SIGTERM, own)
