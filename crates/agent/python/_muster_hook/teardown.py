"""Shortens the exit of a rank that has raised, since the restart waits for it.

The interpreter's last collections of garbage take most of a second with PyTorch loaded. These run
after every exit handler.
"""

from __future__ import annotations

import ctypes
import gc
import io
import os
import sys
import weakref
from contextlib import suppress


class _Witness:
    pass


def skip(code: int) -> None:
    """For a rank whose peer has gone. It is about to be signalled, which would do less for it."""
    _flush_files()
    ctypes.CDLL(None).fflush(None)
    os._exit(code)


def hasten() -> None:
    """Destroys the script's objects as usual, and hides the rest from the collector."""
    if not _free_main_module():
        return
    _flush_files()
    # The interpreter empties each module that is still alive, so what they hold is destroyed too.
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(list(sys.modules.values())))
    gc.freeze()


def _free_main_module() -> bool:
    for name in ("last_exc", "last_traceback", "last_value"):
        vars(sys).pop(name, None)
    witness = weakref.ref(vars(sys.modules["__main__"]).setdefault(__name__, _Witness()))
    # multiprocessing gives it a second name.
    for name in ("__main__", "__mp_main__"):
        sys.modules.pop(name, None)
    gc.collect()
    return witness() is None


def _flush_files() -> None:
    buffered = {io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom}
    for file in [it for it in gc.get_objects() if type(it) in buffered]:
        with suppress(Exception):
            file.flush()
