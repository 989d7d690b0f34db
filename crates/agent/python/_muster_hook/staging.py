"""Has a checkpoint written out of sight and then renamed, so that a save that is cut tears nothing.

Scripts find their newest checkpoint by listing its directory, so the draft goes beside that
directory where it can.
"""

from __future__ import annotations

import json
import os
import shutil
import threading
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, Callable, NamedTuple

from . import agent, storage

if TYPE_CHECKING:
    from collections.abc import Iterator

_PREFIX = ".muster-partial-"
_one_file_at_a_time = threading.RLock()


class Ranks(NamedTuple):
    """This process among those that write one checkpoint."""

    is_first: bool
    is_first_on_node: bool
    barrier: Callable[[], object]


def _drafts_of(directory: str) -> str:
    parent, name = os.path.split(os.path.realpath(directory))
    is_beside = storage.mount_of(parent) == storage.mount_of(directory) and os.access(
        parent, os.W_OK
    )
    return os.path.join(parent if is_beside else directory, _PREFIX + name[:100])


@contextmanager
def file(path: Any, suffix: str) -> Iterator[Any]:
    """Yields where to write `path`: itself, if it can't be staged."""
    with _one_file_at_a_time:
        final = storage.local(path)
        drafts = _own_drafts(final) if final else None
        if not (final and drafts):
            yield path
            return
        draft = os.path.join(drafts, f"draft{suffix}")
        try:
            yield draft
            if os.path.exists(draft):
                shutil.move(draft, final)
        finally:
            shutil.rmtree(drafts, ignore_errors=True)


def _own_drafts(final: str) -> str | None:
    folder = os.path.dirname(final)
    owner = "-".join(os.environ.get(name, "0") for name in ("MUSTER_RANK", "LOCAL_RANK"))
    try:
        # A bucket that is mounted as files renames by copying, if at all.
        if (
            _PREFIX in final
            or os.path.isdir(final)
            or storage.mount_of(folder).kind.startswith("fuse")
        ):
            return None
        drafts = f"{_drafts_of(folder)}-{owner}"
        for it in (folder, drafts):
            os.makedirs(it, exist_ok=True)
    except (OSError, ValueError):
        return None
    return drafts


@contextmanager
def directory(path: str, ranks: Ranks) -> Iterator[str]:
    """Yields a stand-in for `path`. What the ranks have put in it moves there once all are done."""
    os.makedirs(path, exist_ok=True)
    drafts = _drafts_of(path)
    if ranks.is_first:
        clear(path)
    ranks.barrier()
    os.makedirs(drafts, exist_ok=True)
    yield drafts
    # Nodes that share no storage each have drafts of their own.
    for is_my_turn in (ranks.is_first, ranks.is_first_on_node):
        ranks.barrier()
        if is_my_turn:
            with suppress(FileNotFoundError):
                for name in os.listdir(drafts):
                    _replace(os.path.join(drafts, name), os.path.join(path, name))
            clear(path)
    ranks.barrier()


def _replace(draft: str, final: str) -> None:
    if os.path.isdir(final) and not os.path.islink(final):
        # The saver would have written among what is there, and left the rest.
        for name in set(os.listdir(final)) - set(os.listdir(draft)):
            shutil.move(os.path.join(final, name), draft)
    if os.path.isdir(draft) and os.path.lexists(final):
        shutil.move(final, f"{draft}.old")
    shutil.move(draft, final)


def borrow(path: str) -> None:
    """Keeps a copy of a file that a stop's checkpoint is about to replace."""
    folder, name = os.path.split(path)
    copy = os.path.join(f"{_drafts_of(folder)}-kept", name)
    if os.path.isfile(path) and not os.path.exists(copy):
        os.makedirs(os.path.dirname(copy), exist_ok=True)
        with file(path, "") as draft:
            if draft != path:
                shutil.move(shutil.copy2(path, draft), copy)


def give_back(next_path: str) -> None:
    """Puts such copies back, as the script is about to write a later checkpoint beside them."""
    folder = os.path.dirname(next_path)
    with suppress(OSError, ValueError):
        kept = f"{_drafts_of(folder)}-kept"
        for name in os.listdir(kept):
            shutil.move(os.path.join(kept, name), os.path.join(folder, name))
        os.rmdir(kept)


def clear(directory: str) -> None:
    """Removes what a save that was cut has left."""
    shutil.rmtree(_drafts_of(directory), ignore_errors=True)


def announce(path: str, last_file: str) -> None:
    """For a new directory that is written in plain sight. The agent takes it away if the program
    ends before `last_file` is in it."""
    if not os.path.exists(path):
        folder, name = os.path.split(path)
        aside = os.path.join(_drafts_of(folder), name)
        paths = {"path": path, "proof": os.path.join(path, last_file), "aside": aside}
        agent.insist("unfinished", json.dumps(paths))
