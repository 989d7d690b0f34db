"""Lets the agent end this process with the code that it asked for, however it hangs.

Only the process itself can give its parent, a shell or torchrun perhaps, that code. But no Python
thread can run once the interpreter is being torn down, or while native code holds the GIL. So the
C library is asked to read a FIFO in the background, and to call `_exit(code)` when a byte comes.
"""

from __future__ import annotations

import ctypes
import os

from . import agent

_SIGEV_THREAD = 2


class _Read(ctypes.Structure):
    """Linux's `struct aiocb`, with its `struct sigevent` spelled out."""

    _fields_ = [
        ("descriptor", ctypes.c_int),
        ("operation", ctypes.c_int),
        ("priority", ctypes.c_int),
        ("buffer", ctypes.c_void_p),
        ("length", ctypes.c_size_t),
        ("argument", ctypes.c_void_p),
        ("signal", ctypes.c_int),
        ("notify", ctypes.c_int),
        ("function", ctypes.c_void_p),
        ("zeros", ctypes.c_char * 256),
        ("byte", ctypes.c_char),
    ]


def arm(code: int) -> None:
    path = agent.path(f"exit-{os.getpid()}")
    os.mkfifo(path)
    libc = ctypes.CDLL("librt.so.1")
    libc.calloc.restype = ctypes.c_void_p
    # Not Python's memory, which the teardown frees.
    address = libc.calloc(1, ctypes.sizeof(_Read))
    read = _Read.from_address(address)
    read.descriptor = os.open(path, os.O_RDWR)
    read.buffer, read.length = address + _Read.byte.offset, 1
    read.notify, read.argument = _SIGEV_THREAD, code
    read.function = ctypes.cast(libc["_exit"], ctypes.c_void_p)
    libc.aio_read(ctypes.c_void_p(address))
