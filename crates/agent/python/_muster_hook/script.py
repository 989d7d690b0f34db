"""What the `muster` module does in a pod."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import agent, beat, checkpoint, progress
from .state import MAX_METRIC_NAME_LEN, MAX_METRICS, clip, state

if TYPE_CHECKING:
    from contextlib import AbstractContextManager

_MAX_COUNT = 2**63 - 1
_reports, _checks = progress.Lap(), progress.Lap()


def report(step: Any, total: Any, metrics: dict[str, Any]) -> None:
    if type(step) is not int or not 0 <= step <= _MAX_COUNT:
        step = _count("step", step)
    has_moved = bool(metrics) if step is None else step != (state.reported_step or 0)
    if step is not None:
        state.reported_step = step
    if total is not None and total is not state.reported_total:
        state.reported_total = _count("total", total) or state.reported_total
    if metrics and not state.reports_metrics:
        # They take the place of a trainer's own.
        state.reports_metrics, state.metrics = True, {}
    for name, value in metrics.items():
        if type(value) is float and name in state.metrics:
            state.metrics[name] = value
        else:
            _note_metric(name, value)
    if not state.expects_steps:
        progress.expect_steps()
    if has_moved:
        state.finished = False
        _reports.passed()


def should_checkpoint() -> bool:
    if not state.in_step:
        state.in_step = True
        progress.expect_steps()
        beat.send()
    elif state.reported_step is None:
        # A loop may ask before its step, so only the second call proves one.
        _checks.passed()
    return checkpoint.request.is_due()


def checkpoint_done() -> None:
    # The agent takes the last step that it has heard of for the one that was saved.
    beat.send()
    checkpoint.request.settle(saved=True)


def quiet() -> AbstractContextManager[None]:
    return progress.section("quiet", "in a quiet section")


def _count(name: str, value: Any) -> int | None:
    if value is None:
        return None
    try:
        count = int(value)
        if 0 <= count <= _MAX_COUNT:
            return count
    except Exception:
        pass
    agent.say_once(f"report() ignores a {name} that is not a whole number from 0 up")
    return None


def _note_metric(name: str, value: Any) -> None:
    if len(name) > MAX_METRIC_NAME_LEN or not name.isprintable():
        name = clip(name, MAX_METRIC_NAME_LEN)
    if name not in state.metrics and len(state.metrics) >= MAX_METRICS:
        agent.say_once(f"report() keeps only the first {MAX_METRICS} metrics")
        return
    try:
        state.metrics[name] = float(value)
    except Exception:
        state.metrics.pop(name, None)
        agent.say_once(f"report() leaves out {name} while it is not a number")
