"""What a thread's stack says: what it is doing, and where in the user's own code."""

from __future__ import annotations

import os
import sys
import threading
from functools import lru_cache
from typing import TYPE_CHECKING

from . import calls
from .state import state

if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import FrameType

_WHERE_RANKS_WAIT = (
    "/deepspeed/comm/",
    "/jax/",
    "/tensorflow/python/",
    "/torch/autograd/",
    "/torch/cuda/",
    "/torch/distributed/",
    "/torch/nn/parallel/",
    "/xgboost/core.py",
)
_CHECKPOINTS = "/torch/distributed/checkpoint/"
# Any frame in one of these shows what the whole stack is for.
_TASKS = {
    "compiling": (
        "/jax/_src/compiler.py",
        "/jax/_src/interpreters/mlir.py",
        "/jax/_src/interpreters/partial_eval.py",
        "/tensorflow/python/framework/func_graph.py",
        "/torch/_dynamo/convert_frame.py",
        "/torch/_inductor/compile_fx.py",
        "/torch/utils/cpp_extension.py",
        "/triton/compiler/",
    ),
    "loadingData": (
        "/tensorflow/python/data/ops/iterator_ops.py",
        "/tensorflow/python/ops/script_ops.py",
        "/torch/utils/data/dataloader.py",
    ),
    "importing": ("<frozen importlib._bootstrap",),
}
_STANDARD_LIBRARY = os.path.join(os.path.dirname(os.__file__), "")
_STANDARD_WAITS = (
    "concurrent multiprocessing queue selectors socket ssl subprocess threading".split()
)
_INSTALLED = ("/site-packages/", "/dist-packages/")
# Built-in functions that block, and that no collective is behind.
_BLOCKING = frozenset(
    "accept acquire connect flock get input listdir lockf open poll read readinto readline "
    "readlines recv select sleep stat system waitpid write".split()
)
# These wait for the device, and so for the collectives that were queued on it.
_DEVICE_WAITS = frozenset("block_until_ready cpu float item synchronize tolist wait".split())


def of_other_threads() -> dict[int, FrameType]:
    """The caller's own frame would make a cycle, and keep the script's tensors alive with it."""
    stacks = sys._current_frames()
    del stacks[threading.get_ident()]
    return stacks


def outward(frame: FrameType | None) -> Iterator[FrameType]:
    while frame is not None:
        yield frame
        frame = frame.f_back


@lru_cache(maxsize=1024)
def is_where_ranks_wait(file: str) -> bool:
    return any(place in file for place in _WHERE_RANKS_WAIT)


def call(frame: FrameType) -> str:
    """From the innermost frame alone: `collective`, `blocked` or `working`."""
    file = frame.f_code.co_filename
    if is_where_ranks_wait(file) and _CHECKPOINTS not in file:
        return "collective"
    if _is_standard_wait(file):
        return "blocked"
    names = calls.names(frame)
    if names is None:
        return "working"
    if names & _BLOCKING:
        return "blocked"
    # A function that JAX has compiled is called with no frame of JAX's.
    is_compiled = state.compiled_for_peers and _is_users(file)
    return "collective" if is_compiled or names & _DEVICE_WAITS else "working"


def task(frame: FrameType) -> str | None:
    found = {_task_of(it.f_code.co_filename) for it in outward(frame)}
    return next((name for name in _TASKS if name in found), None)


def users_frame(frame: FrameType) -> FrameType | None:
    """The innermost. Of a program that is installed, it is the innermost of its first package."""
    stack = [(it, it.f_code.co_filename) for it in outward(frame)]
    own = next((it for it, file in stack if _is_users(file) and file.endswith(".py")), None)
    if own is not None:
        return own
    package = next(filter(None, (_package(file) for _, file in reversed(stack))), None)
    if package and stack[-1][1] != "<string>":
        return next(it for it, file in stack if _package(file) == package)
    return next((it for it, file in stack if _is_users(file)), None)


@lru_cache(maxsize=1024)
def _task_of(file: str) -> str | None:
    return next((name for name, all in _TASKS.items() if any(it in file for it in all)), None)


@lru_cache(maxsize=1024)
def _package(file: str) -> str | None:
    paths = (file.partition(directory)[2] for directory in _INSTALLED)
    return next((path.partition("/")[0] for path in paths if path), None)


@lru_cache(maxsize=1024)
def _is_users(file: str) -> bool:
    is_ours = "/_muster_hook/" in file or file.endswith("/module/muster.py")
    is_generated = file.startswith(("<frozen", "<eval_with_key")) or "__autograph_" in file
    return not (is_ours or is_generated or _package(file) or file.startswith(_STANDARD_LIBRARY))


@lru_cache(maxsize=1024)
def _is_standard_wait(file: str) -> bool:
    module = file.partition(_STANDARD_LIBRARY)[2].replace(".", "/").partition("/")[0]
    return module in _STANDARD_WAITS
