"""How a rank stands with its peers. On a GPU one that waits spins, so its CPU use is not work."""

from __future__ import annotations

import sys
import threading
import zlib
from contextlib import suppress

from . import ending, frames
from .state import state

_MAX_GROUPS = 12


def is_waiting() -> bool:
    if state.rank is None and not state.server:
        return False
    threads = ending.leftover_threads() if ending.is_over() else [threading.main_thread()]
    files = {ident: frame.f_code.co_filename for ident, frame in sys._current_frames().items()}
    return all(frames.is_where_ranks_wait(files[it.ident]) for it in threads if it.ident in files)


def counts() -> list[tuple[int, int]]:
    """For the busiest of PyTorch's process groups: a number for it, and its collectives so far."""
    found = []
    world = getattr(sys.modules.get("torch.distributed.distributed_c10d"), "_world", None)
    # A thread that is inside PyTorch when the interpreter ends aborts the process. The last beat
    # takes this lock.
    with state.lock:
        if world is None or state.world is None or state.exiting:
            return []
        for group, name in list(world.pg_names.items()):
            # The name is private, and some backends keep no count.
            with suppress(AttributeError, KeyError, RuntimeError):
                # Groups that were split from one parent may share a name.
                key = f"{name} {next(iter(world.pg_group_ranks[group]))}"
                found.append((zlib.crc32(key.encode()), group._get_sequence_number_for_group()))
    return sorted(found, key=lambda it: -it[1])[:_MAX_GROUPS]
