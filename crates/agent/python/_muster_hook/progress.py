"""What a framework's patches say: a step was made, or the program is in a section of some kind.

After a step the processor's caches are cold, and each Python call costs a microsecond or two. So
what runs at every step adds to `state.steps` itself, once `step` has announced the first.
"""

from __future__ import annotations

import threading
from contextlib import contextmanager
from typing import TYPE_CHECKING

from . import beat, pause
from .state import Section, state

if TYPE_CHECKING:
    from collections.abc import Iterator
    from contextlib import AbstractContextManager


class _Thread(threading.local):
    aside = False


this_thread = _Thread()


def step() -> None:
    if not state.steps:
        state.training_thread = threading.get_ident()
    count_step()
    if state.pause:
        between_steps()


def count_step() -> None:
    """For a step that ends on some other thread than the one that drives the training."""
    if state.only_serves:
        return
    state.steps += 1
    if state.steps == 1:
        beat.start()
        beat.send()


def between_steps() -> None:
    """Where the program waits for its signal, once the agent wants to stop it."""
    if this_thread.aside or not pause.is_due():
        return
    state.paused = True
    try:
        beat.send()
        pause.wait()
    finally:
        state.paused = False


class Lap:
    """A point that a loop passes once a step. It counts the steps that nothing else has."""

    def __init__(self) -> None:
        self._steps = 0

    def passed(self) -> None:
        if not state.steps:
            step()
        elif state.steps == self._steps:
            state.steps += 1
        self._steps = state.steps
        if state.pause:
            between_steps()


def expect_steps() -> None:
    state.expects_steps = not state.only_serves
    beat.start()


@contextmanager
def aside() -> Iterator[None]:
    """What the framework runs meanwhile, on this thread, is not a step."""
    before, this_thread.aside = this_thread.aside, True
    try:
        yield
    finally:
        this_thread.aside = before


@contextmanager
def section(kind: str, detail: str | None = None) -> Iterator[None]:
    """Beats at both ends, since code that holds the GIL would keep the beat thread from it."""
    key = object()
    beat.start()
    state.sections[key] = Section(kind, detail, threading.get_ident())
    try:
        beat.send()
        yield
    finally:
        state.sections.pop(key, None)
        beat.send()


@contextmanager
def waiting(detail: str) -> Iterator[None]:
    """For what training needs from others before it can begin."""
    expect_steps()
    state.finished = False
    with section("waiting", detail), aside():
        try:
            yield
        finally:
            state.missing = None


@contextmanager
def rendezvous() -> Iterator[None]:
    """A wait for peers, after which the program may do work whose steps can't be seen."""
    before = state.expects_steps
    with waiting("waiting for its peers"):
        try:
            yield
        finally:
            state.expects_steps = before


@contextmanager
def saving(detail: str = "saving a checkpoint") -> Iterator[None]:
    with section("saving", detail), aside():
        yield


@contextmanager
def restoring() -> Iterator[None]:
    with section("restoring", "restoring a checkpoint"), aside():
        yield


def serving() -> AbstractContextManager[None]:
    on_main_thread = threading.current_thread() is threading.main_thread()
    return section("serving" if on_main_thread else "joined")
