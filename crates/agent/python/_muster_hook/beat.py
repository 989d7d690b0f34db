"""The thread that tells the agent how this process stands, and reads what the agent wants."""

from __future__ import annotations

import atexit
import json
import os
import sys
from _thread import LockType, allocate_lock, start_new_thread
from time import sleep
from typing import Callable, NoReturn

from . import agent, checkpoint, collectives, ending, failure, handler, pause, stacks
from .sampler import Sampler
from .state import state

_POLL_SECONDS = 0.2
_POLLS_PER_BEAT = 5
_MAX_START_SECONDS = 1.0
_NO_PLACE = "a hang could not be placed"
_exit = os._exit


def start() -> None:
    """Begins to beat, unless this process already does."""
    if state.beating:
        return
    with state.lock:
        if state.beating:
            return
        state.beating = True
    _attempt("stacks can't be dumped", stacks.register)
    os._exit = _exit_at_once  # type: ignore[assignment,unused-ignore]
    _attempt("no heartbeats", _start_thread)


def _start_thread() -> None:
    """Unlike a `threading.Thread`, this one is in no list that the script might join or count."""
    begun = allocate_lock()
    begun.acquire()
    start_new_thread(_run, (begun, Sampler()))
    # Python 3.7 lets a thread that has yet to begin run amid the interpreter's teardown.
    begun.acquire(timeout=_MAX_START_SECONDS)


def send() -> None:
    _attempt("a heartbeat was lost", _send)


def _send() -> None:
    # The beat thread may have died holding the lock, and a session's `__del__` still gets here.
    if sys.is_finalizing():
        return
    with state.lock:
        beat = state.beat()
        beat.update(in_collective=collectives.is_waiting(), idle_handler=handler.is_idle())
        beat.update(in_handler=handler.is_running())
        _tell("beat", beat)


def _tell(name: str, fields: dict[str, object] | None) -> None:
    if fields:
        agent.tell(name, json.dumps(fields, ensure_ascii=False, separators=(",", ":")))


def _run(begun: LockType, sampler: Sampler) -> None:
    begun.release()
    while True:
        _attempt("stacks can't be dumped", stacks.keep_registered)
        send()
        _attempt(_NO_PLACE, sampler.prepare)
        _attempt(_NO_PLACE, lambda: _tell("seen", _look(sampler.sighting)))
        state.wants_loss = True
        for _ in range(_POLLS_PER_BEAT):
            # Uneven, or samples could fall on the same part of every step.
            sleep(_POLL_SECONDS * (0.5 + os.urandom(1)[0] / 255))
            _attempt(_NO_PLACE, lambda: _look(sampler.sample))
            _attempt("a request for a checkpoint was missed", checkpoint.request.poll)
            _attempt("a request to pause was missed", _poll_for_pause)
            _attempt("stacks can't be dumped", stacks.answer)


def _look(look: Callable[[], dict[str, object] | None]) -> dict[str, object] | None:
    """If the interpreter ended while this thread held the script's frames, what they refer to
    would never be destroyed, nor its files flushed. The last beat waits for this lock."""
    with state.lock:
        return None if state.exiting else look()


def _poll_for_pause() -> None:
    if pause.poll():
        send()


def _attempt(loss: str, action: Callable[[], object]) -> None:
    try:
        action()
    except Exception as error:
        agent.say_once(f"{loss}: {error!r}")


@atexit.register
def send_last() -> None:
    if state.beating:
        state.exiting = True
        send()


def _exit_at_once(status: int) -> NoReturn:
    """`os._exit` runs no exit handler, and the last step and metrics would be lost."""
    if state.beating and not ending.is_over():
        send_last()
        if status:
            error = sys.exc_info()[1]
            _attempt("a failure went untold", lambda: failure.tell(status, error, has_exited=True))
    _exit(status)
