"""The agent's request for a checkpoint. The beat thread reads it, so a step makes no system call.

All-reduce ranks must save at the same check. Each answers `fence` with the first check that it has
not passed, and waits there. The agents then choose the highest, which no rank can have passed.
"""

from __future__ import annotations

import os
from time import monotonic, sleep

from . import agent
from .state import state

_MAX_SECONDS_AT_FENCE = 30.0
_WAIT_SECONDS = 0.02


class Request:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._checks = 0
        self._withdraw()

    def _withdraw(self) -> None:
        self.wanted = ""
        self._granted = False
        self._answered = False

    def poll(self) -> None:
        if not (state.can_save() or self.wanted):
            return
        wanted = agent.read("checkpoint")
        with state.lock:
            if wanted is None:
                self._withdraw()
                return
            # First, so that a check either sees the request or is counted in the fence.
            before, self.wanted = self.wanted, wanted
            if wanted == "fence" and before != "fence":
                agent.tell("fence", str(self._checks + 1))

    def is_due(self, stride: int = 1, is_alone: bool = False) -> bool:
        """One check, between two steps. It says yes once for each request.

        The check's number is the next multiple of `stride`. A process that trains alone need not
        wait for the others' number.
        """
        before = self._checks
        self._checks = (before // stride + 1) * stride
        if not self.wanted or self._granted or self._answered:
            return False
        self._wait_at_fence()
        with state.lock:
            word, _, number = self.wanted.partition(" ")
            chosen = int(number) if word == "at" and number.isdecimal() else None
            has_come = chosen is not None and (is_alone or before < chosen <= self._checks)
            if word == "now" or has_come:
                self._granted = True
            elif word == "fence" or (chosen is not None and chosen <= before):
                agent.say_once("no checkpoint: the ranks did not agree on a step in time")
                self._answer("save-failed")
            return self._granted

    def _wait_at_fence(self) -> None:
        deadline = monotonic() + _MAX_SECONDS_AT_FENCE
        while self.wanted == "fence" and monotonic() < deadline:
            sleep(_WAIT_SECONDS)

    def settle(self, saved: bool) -> None:
        """Answers a yes. A checkpoint that the agent didn't ask for is none of its business."""
        with state.lock:
            if self._granted and not self._answered:
                self._answer("saved" if saved else "save-failed")

    def wait_until_withdrawn(self) -> None:
        """In practice, until the agent ends the program."""
        while self.wanted:
            sleep(_WAIT_SECONDS)

    def _answer(self, answer: str) -> None:
        self._answered = True
        agent.insist(answer)


request = Request()
os.register_at_fork(after_in_child=request.reset)
