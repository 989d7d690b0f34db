"""Tells the agent why a process failed, since a launcher's code and last lines say nothing."""

from __future__ import annotations

import json
import os
import time
import traceback
from contextlib import suppress

from . import agent
from .state import clip, state

# In characters and in bytes. With the rest, they keep the message within PIPE_BUF.
_MAX_SUMMARY_LEN = 300
_MAX_TRACEBACK_LEN = 1024
_MAX_ANCESTORS = 32

# What launchers raise when a child has failed.
_ABOUT_A_CHILD = (
    "CalledProcessError",
    "ChildFailedError",
    "ProcessExitedException",
    "ProcessRaisedException",
)
# What gloo, NCCL, PyTorch's store and gRPC say when another rank has gone.
_ABOUT_A_PEER = (
    "Connection closed by peer",
    "Connection reset by peer",
    "DistNetworkError",
    "remote process exited",
    "UnavailableError",
    "third_party/gloo/gloo/transport",
)


def tell(code: int, error: BaseException | None, has_exited: bool = False) -> None:
    if error is None:
        _tell(os.getpid(), os.getppid(), code, _rank(), has_exited=has_exited)
        return
    lines = "".join(traceback.format_exception(type(error), error, error.__traceback__))
    end = lines.encode(errors="replace")[-_MAX_TRACEBACK_LEN:].decode(errors="ignore")
    if len(end) < len(lines):
        end = end.partition("\n")[2] or end
    _tell(
        os.getpid(),
        os.getppid(),
        code,
        _rank(),
        cause=_cause(error),
        exception=_summary(error),
        traceback="\n".join(clip(line, _MAX_TRACEBACK_LEN) for line in end.splitlines()),
    )


def ranks_cause(error: BaseException | None) -> str | None:
    """Why this process failed, if it is a rank that has raised."""
    return None if error is None or state.rank is None else _cause(error)


def tell_of_child(pid: int, returncode: int, rank: str | None) -> None:
    """A rank that a signal ends, or that isn't Python, can't speak for itself."""
    code = returncode if returncode > 0 else 128 - returncode
    _tell(pid, os.getpid(), code, _number(rank), has_exited=True)


def tell_that_a_child_failed(code: int) -> None:
    _tell(os.getpid(), os.getppid(), code, None, cause="Child")


def _tell(pid: int, parent: int, code: int, rank: int | None, **more: object) -> None:
    fields = {"pid": pid, "ancestors": _from(parent), "code": code, "rank": rank, **more}
    fields["time"] = int(time.time() * 1000)
    agent.insist("failed", json.dumps(fields, ensure_ascii=False, separators=(",", ":")))


def _summary(error: BaseException) -> str:
    try:
        lines = str(error).strip().splitlines()
    except Exception:
        lines = []
    # A loader's or a spawned rank's error comes wrapped, with the real one last.
    is_wrapped = any("Traceback (most recent call last)" in line for line in lines[1:])
    text = " ... ".join([lines[0], lines[-1]]) if is_wrapped else " ".join(lines)
    return clip(": ".join(filter(None, [type(error).__name__, text])), _MAX_SUMMARY_LEN)


def _cause(error: BaseException) -> str:
    name, summary = type(error).__name__, _summary(error)
    if name == "LaunchError" and type(error).__module__.startswith(__package__ or ""):
        return "BadLaunch"
    if name in _ABOUT_A_CHILD:
        return "Child"
    return "LostPeer" if any(words in summary for words in _ABOUT_A_PEER) else "Own"


def _rank() -> int | None:
    if state.rank is not None:
        return state.rank
    # Without a launcher, every process in the pod has the pod's RANK.
    return _number(os.environ.get("RANK")) if "LOCAL_WORLD_SIZE" in os.environ else None


def _number(text: str | None) -> int | None:
    return int(text) if text and text.isdecimal() else None


def _from(pid: int) -> list[int]:
    """A process and its ancestors."""
    found: list[int] = []
    with suppress(OSError):
        while pid > 0 and len(found) < _MAX_ANCESTORS:
            found.append(pid)
            with open(f"/proc/{pid}/stat", "rb") as stat:
                pid = int(stat.read().rpartition(b")")[2].split()[1])
    return found


def ancestors() -> list[int]:
    return _from(os.getppid())
