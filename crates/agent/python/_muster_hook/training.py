"""One run of a library's training loop: its progress, and its save when the pod must stop.

An adapter calls `is_due` wherever the library could save, at the same points on every rank, and
`stop` if it says yes.
"""

from __future__ import annotations

import sys
from contextlib import suppress
from time import monotonic, sleep
from typing import Any, Callable

from . import agent, beat, handler, progress
from .checkpoint import request
from .state import MAX_METRICS, state

# Ranks may have unequal numbers of evaluation batches, so those are counted within a step.
_CHECKS_A_STEP = 1 << 24
# Reading a loss waits for the GPU.
_SECONDS_BETWEEN_METRICS = 1.0


class Training:
    def __init__(self, step: int | None, total: int | None) -> None:
        self.lap = progress.Lap()
        self._last_check: float | None = None
        self._last_gap = 0.0
        self._next_metrics = 0.0
        self._answer: bool | None = None
        state.global_step, state.total, state.finished = step, total, False
        state.saver_world, state.repeated_batches = 0, None
        progress.expect_steps()

    def offer_saves(self, world_size: int) -> None:
        state.saver_world = world_size
        beat.send()

    def end(self) -> None:
        state.saver_world, state.finished = 0, True
        beat.send()

    def wants_metrics(self) -> bool:
        now = monotonic()
        if now < self._next_metrics:
            return False
        self._next_metrics = now + _SECONDS_BETWEEN_METRICS
        return True

    def record(self, name: str, value: Any) -> None:
        has_room = name in state.metrics or len(state.metrics) < MAX_METRICS
        if has_room and value is not None and not state.reports_metrics:
            # Some models have a loss for each output.
            with suppress(TypeError, ValueError, RuntimeError):
                state.metrics[name] = float(value)

    def is_due(self, in_evaluation: bool = False) -> bool:
        """A script that asks `muster.should_checkpoint()` saves for itself."""
        if not state.saver_world or state.in_step:
            return False
        if self._answer is not None:
            self.hand_over()
        now = monotonic()
        gap, self._last_check = now - (self._last_check or now), now
        # One long gap is a compilation or a save.
        state.step_seconds, self._last_gap = min(gap, self._last_gap), gap
        stride = 1 if in_evaluation else _CHECKS_A_STEP
        return request.is_due(stride, is_alone=state.saver_world == 1)

    def stop(self, save: Callable[[], object], handler_waits: bool = False) -> None:
        """Saves, and returns only to a script that handles SIGTERM itself.

        To leave the loop would run the script's last lines on a half-trained model. With
        `handler_waits`, the script's handler runs at `hand_over`.
        """
        try:
            with progress.saving():
                save()
            self._answer = True
        except Exception as error:
            agent.say_once(f"the checkpoint at shutdown failed: {error!r}")
            self._answer = False
        if not (handler_waits and handler.is_scripts()):
            self.hand_over()

    def hand_over(self) -> None:
        saved, self._answer = self._answer, None
        if saved is None:
            return
        for stream in (sys.stdout, sys.stderr):
            with suppress(Exception):
                stream.flush()
        goes_on = handler.is_scripts()
        if not goes_on:
            handler.drop()
        state.paused = True
        try:
            beat.send()
            handler.wait(lambda: request.wanted or state.pause, lambda: request.settle(bool(saved)))
            while not goes_on:
                sleep(1)
        finally:
            state.paused = False
