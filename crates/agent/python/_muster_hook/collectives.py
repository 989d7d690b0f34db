"""Whether a rank is waiting for its peers. On a GPU that spins, so its CPU use is not work."""

from __future__ import annotations

import sys
import threading

from . import ending
from .state import state

_WHERE_RANKS_WAIT = (
    "/deepspeed/comm/",
    "/jax/",
    "/tensorflow/python/",
    "/torch/autograd/",
    "/torch/cuda/",
    "/torch/distributed/",
    "/torch/nn/parallel/",
)


def is_waiting() -> bool:
    if state.rank is None and not state.server:
        return False
    threads = ending.leftover_threads() if ending.is_over() else [threading.main_thread()]
    frames = sys._current_frames()
    files = [frames[it.ident].f_code.co_filename for it in threads if it.ident in frames]
    return all(any(place in file for place in _WHERE_RANKS_WAIT) for file in files)
