"""What the hook knows of this process. Patches write it, and each beat carries all of it."""

from __future__ import annotations

import os
import sys
from _thread import RLock  # type: ignore[attr-defined,unused-ignore]
from math import isfinite
from time import monotonic
from typing import NamedTuple

# These keep a beat within PIPE_BUF, so that beats from several processes never mix.
MAX_METRICS = 8
MAX_METRIC_NAME_LEN = 48
_MAX_LIST_LEN = 200
_OTHER_WAYS_TO_MEET = ("horovod", "mpi4py.MPI", "ray")


class Missing(NamedTuple):
    names: str
    first_checked: float
    last_checked: float


class Section(NamedTuple):
    kind: str
    detail: str | None
    thread: int


class World(NamedTuple):
    """The processes that wait for each other, and this one's place among them."""

    rank: int
    size: int


class State:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        """Also for the child of a fork, which has made no step and has no beat thread."""
        self.lock = RLock()
        self.beating = False
        self.stacks_signal: int | None = None

        self.steps = 0
        self.expects_steps = False
        self.finished = False
        self.global_step: int | None = None
        self.total: int | None = None
        # What the script says outranks what the hook infers.
        self.reported_step: int | None = None
        self.reported_total: int | None = None
        self.metrics: dict[str, float] = {}
        self.reports_metrics = False

        # A loss that was seen on its way to `backward`, if the last few were not finite.
        self.bad_loss: float | None = None
        self.wants_loss = False

        self.training_thread: int | None = None
        self.sections: dict[object, Section] = {}
        self.missing: Missing | None = None
        self.made_variables = False
        self.server = False
        self.only_serves = False

        self.savers: set[int] = set()
        self.in_step = False
        # How many processes save together through a trainer's own saver. 0 where there is none.
        self.saver_world = 0
        self.save_seconds = 0.0
        self.step_seconds = 0.0
        self.repeated_batches: int | None = None
        # Empty once a checkpoint has gone to storage that outlives the pod.
        self.ephemeral_path: str | None = None

        self.rank: int | None = None
        self.world: World | None = None
        # JAX shows no steps. Having compiled is the sign that its start is over.
        self.has_compiled = self.compiled_for_peers = False
        self.exiting = False

        # The agent's request to stop between steps, and the answers to it.
        self.pause = ""
        self.fence: int | None = None
        self.paused = False

    def note_missing(self, names: str) -> None:
        now = monotonic()
        first_checked = self.missing.first_checked if self.missing else now
        self.missing = Missing(names, first_checked, now)

    def can_save(self) -> bool:
        return self.in_step or bool(self.savers or self.saver_world)

    def beat(self) -> dict[str, object]:
        every = self.sections.copy().values()
        sections = {it.kind: it.detail for it in every}
        phase = self._phase(sections)
        quiet = sections.get("saving") or sections.get("restoring") or sections.get("quiet")
        savers = [it.thread for it in every if it.kind == "saving"]
        fields = {
            "pid": os.getpid(),
            "phase": phase,
            "detail": quiet or sections.get(phase),
            "steps": self.steps,
            "global_step": self._global_step(),
            "total": self.reported_total or self.total,
            "metrics": {name: _storable(it) for name, it in self.metrics.copy().items()},
            "expects_steps": self.expects_steps,
            "finished": self.finished,
            "quiet": quiet is not None,
            "saving": "saving" in sections,
            "saving_aside": bool(savers) and self.training_thread not in savers,
            "restoring": "restoring" in sections,
            "marked": "quiet" in sections,
            "closing": "closing" in sections,
            "server": self.server,
            "missing": self._missing(),
            "made_variables": self.made_variables,
            "rank": self.rank,
            "world": self.world,
            "other_peers": any(name in sys.modules for name in _OTHER_WAYS_TO_MEET) or None,
            "has_compiled": self.compiled_for_peers if self.world else self.has_compiled,
            "bad_loss": None if self.bad_loss is None else repr(self.bad_loss),
            "fence": self.fence,
            "paused": self.paused,
            "saver": self.can_save(),
            "in_step": self.in_step,
            "saver_world": None if self.in_step else self.saver_world or None,
            "save_seconds": round(self.save_seconds, 1) or None,
            "step_seconds": round(self.step_seconds, 1) or None,
            "repeated_batches": self.repeated_batches,
            "ephemeral_path": self.ephemeral_path or None,
            "stacks_signal": self.stacks_signal,
        }
        return {name: value for name, value in fields.items() if value is not None}

    def _global_step(self) -> int | None:
        step = self.global_step
        if self.reported_step is not None or step is None:
            return self.reported_step
        # The last steps of several workers overshoot, as do several steps per execution.
        return int(min(step, self.total or step))

    def _phase(self, sections: dict[str, str | None]) -> str:
        if self.exiting:
            return "exiting"
        # A server that is joined on the side doesn't excuse a process that trains.
        joined_aside = "joined" in sections and not (self.expects_steps or self.steps)
        if self.only_serves or "serving" in sections or joined_aside:
            return "serving"
        if "waiting" in sections or self.missing:
            return "waiting"
        return "running" if self.steps else "starting"

    def _missing(self) -> dict[str, object] | None:
        missing, now = self.missing, monotonic()
        if missing is None:
            return None
        return {
            "names": clip(missing.names, _MAX_LIST_LEN),
            "since_check": int(now - missing.last_checked),
            "waiting": int(now - missing.first_checked),
        }


def _storable(number: float) -> float | str:
    """JSON has no NaN and no infinity."""
    return number if isfinite(number) else repr(number)


def clip(text: str, length: int) -> str:
    short = text if len(text) <= length else text[: length - 3] + "..."
    return "".join(letter if letter.isprintable() else "?" for letter in short)


state = State()
os.register_at_fork(after_in_child=state.reset)
