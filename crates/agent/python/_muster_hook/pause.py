"""Holds the program between two steps while the agent stops it, so that no save is cut in half.

The agent's file says `fence`, to which each rank answers with the first step that it has not made,
and then `at N`, the highest of those. The beat thread reads it, so a step makes no system call.
"""

from __future__ import annotations

from time import sleep

from . import agent, handler
from .state import state

_WAIT_SECONDS = 0.02


def poll() -> bool:
    """Returns whether the agent has something new to hear."""
    wanted = (agent.read("pause") or "") if state.steps else ""
    # First, so that a step either sees the request or is counted in the fence.
    before, state.pause = state.pause, wanted
    if wanted == "fence" and before != "fence":
        state.fence = state.steps + 1
    return wanted != before


def is_due() -> bool:
    while state.pause == "fence":
        sleep(_WAIT_SECONDS)
    word, _, step = state.pause.partition(" ")
    return word == "at" and step.isdecimal() and state.steps >= int(step)


def wait() -> None:
    """In practice, until the signal comes. A script's own handler runs in here."""
    handler.wait(lambda: state.pause)
