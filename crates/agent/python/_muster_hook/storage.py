"""Where a checkpoint goes, and how long it takes: what the user must know before a stop."""

from __future__ import annotations

import os
import re
import threading
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple

from . import agent, progress
from .state import clip, state

if TYPE_CHECKING:
    from collections.abc import Iterator

_MAX_PATH_LEN = 200


class Mount(NamedTuple):
    point: str
    source: str
    kind: str


class _Thread(threading.local):
    is_saving = False


_this_thread = _Thread()


def local(path: Any) -> str | None:
    """The path in full, or None for a URL or an open file."""
    text = os.fsdecode(path) if isinstance(path, (str, bytes, os.PathLike)) else "://"
    return None if "://" in text else os.path.abspath(os.path.expanduser(text))


def mount_of(path: str) -> Mount:
    path, found = os.path.join(os.path.realpath(path), ""), Mount("/", "/", "")
    with open("/proc/self/mountinfo", errors="surrogateescape") as table:
        for line in table:
            fields = line.split()
            point = re.sub(r"\\([0-7]{3})", lambda it: chr(int(it[1], 8)), fields[4])
            if path.startswith(os.path.join(point, "")) and len(point) >= len(found.point):
                found = Mount(point, fields[3], fields[fields.index("-") + 1])
    return found


def note(path: Any) -> None:
    """Takes `path` for where the script keeps its checkpoints."""
    try:
        place = local(path)
        state.ephemeral_path = clip(place, _MAX_PATH_LEN) if place and _dies(place) else ""
    except (OSError, ValueError) as error:
        agent.say_once(f"cannot tell whether checkpoints outlive the pod: {error!r}")


def _dies(path: str) -> bool:
    mount = mount_of(path)
    pods_own = ("/", "/dev/shm", *agent.settings().get("ephemeral", "").split(":"))
    return mount.point in pods_own or "/kubernetes.io~empty-dir/" in mount.source


@contextmanager
def saving(path: Any) -> Iterator[None]:
    """One whole checkpoint, of which the saves inside are parts."""
    if _this_thread.is_saving:
        yield
        return
    _this_thread.is_saving, began = True, monotonic()
    try:
        note(path)
        with progress.saving():
            yield
            state.save_seconds = monotonic() - began
    finally:
        _this_thread.is_saving = False


@contextmanager
def saving_something(path: Any) -> Iterator[None]:
    """A file that may be anything. The slowest counts, and one that is safe excuses the rest."""
    if not state.steps or state.saver_world or _this_thread.is_saving:
        with progress.saving():
            yield
        return
    if local(path) and state.ephemeral_path != "":
        note(path)
    began = monotonic()
    with progress.saving():
        yield
        state.save_seconds = max(state.save_seconds, monotonic() - began)
