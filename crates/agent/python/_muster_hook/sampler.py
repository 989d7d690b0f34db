"""Looks at the thread that trains, from the beat thread, so that a step costs nothing more."""

from __future__ import annotations

import os
import threading
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from . import collectives, frames
from .state import clip, state

if TYPE_CHECKING:
    from types import FrameType

_MAX_NAME_LEN = 48
_SIGSET_BYTES = 128
# By then a helper thread's task may be what the call waits for.
_LONG_CALL_SECONDS = 2.0


class _Probe:
    """Tells whether the main thread has come back to Python, with no signal and no code of ours.

    Between two instructions, the interpreter makes the calls that are pending. This one clears a
    flag.
    """

    def __init__(self) -> None:
        import ctypes

        libc = ctypes.CDLL(None)
        libc.calloc.restype = ctypes.c_void_p
        # Not Python's memory, which the teardown frees.
        self._flag = ctypes.c_bool.from_address(libc.calloc(1, _SIGSET_BYTES))
        add_pending_call = ctypes.pythonapi["Py_AddPendingCall"]
        self._ask = partial(add_pending_call, libc["sigemptyset"], ctypes.byref(self._flag))

    def has_run(self) -> bool:
        """Since the last time that this was true."""
        if self._flag.value:
            return False
        self._flag.value = True
        if self._ask() != 0:
            self._flag.value = False
        return True


class Sampler:
    def __init__(self) -> None:
        self._probe: _Probe | None = None
        self._position: object = None
        self._moved = monotonic()
        self._steps = 0
        self._samples = self._own_samples = 0

    def prepare(self) -> None:
        """Apart from a look, since an import leaves cycles that hold on to its callers' frames."""
        self._probe = self._probe or _Probe()

    def sample(self) -> None:
        """Counts whether a rank is at its own work, or in a collective."""
        frame = frames.of_other_threads().get(_thread()) if state.world and state.steps else None
        if frame is not None:
            self._samples += 1
            self._own_samples += frames.call(frame) != "collective" or bool(frames.task(frame))

    def sighting(self) -> dict[str, object] | None:
        stacks = frames.of_other_threads()
        frame = stacks.get(_thread())
        if frame is None:
            return None
        in_call = self._seconds_in_call(frame)
        call = frames.call(frame)
        task = frames.task(frame)
        if task is None and call == "collective" and in_call >= _LONG_CALL_SECONDS:
            frame, task = _helper(stacks, frame)
        # A script may do all its training inside an import.
        if task == "importing" and (state.steps or call == "collective"):
            task = None
        has_stepped, self._steps = state.steps != self._steps, state.steps
        return {
            "pid": os.getpid(),
            "thread": int(os.path.basename(os.readlink("/proc/thread-self"))),
            "doing": task or call,
            "in_call": round(in_call, 1),
            "place": _place(frame),
            "counts": [] if has_stepped else collectives.counts(),
            "samples": self._samples,
            "own_samples": self._own_samples,
        }

    def _seconds_in_call(self, frame: FrameType) -> float:
        before, self._position = self._position, (id(frame), frame.f_lasti, state.steps)
        probe = self._probe if _thread() == threading.main_thread().ident else None
        if (probe and probe.has_run()) or before != self._position:
            self._moved = monotonic()
        return monotonic() - self._moved


def _thread() -> int:
    return state.training_thread or threading.main_thread().ident or 0


def _helper(stacks: dict[int, FrameType], main: FrameType) -> tuple[FrameType, str | None]:
    """A backward pass compiles on a thread of its own, and TensorFlow runs generators on one."""
    for frame in stacks.values():
        task = frames.task(frame)
        has_users_code = frames.users_frame(frame) is not None
        is_frameworks = not any(it.f_code.co_name == "_bootstrap" for it in frames.outward(frame))
        if is_frameworks and task in ("compiling", "loadingData"):
            return (frame if task == "loadingData" and has_users_code else main), task
    return main, None


def _place(innermost: FrameType) -> dict[str, object] | None:
    frame = frames.users_frame(innermost)
    if frame is None:
        return None
    return {
        "function": clip(frame.f_code.co_name, _MAX_NAME_LEN),
        "file": clip(os.path.basename(frame.f_code.co_filename), _MAX_NAME_LEN),
        "line": frame.f_lineno,
    }
