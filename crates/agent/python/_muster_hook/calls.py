"""Which native call a frame is in. It has no frame of its own, so the bytecode must tell."""

from __future__ import annotations

import dis
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from types import CodeType, FrameType

_NAMES = ("LOAD_ATTR", "LOAD_GLOBAL", "LOAD_METHOD", "LOAD_NAME")
# The statements that call without naming what: `with lock:` and `for line in file:`.
_IMPLICIT = {"BEFORE_WITH": "acquire", "SETUP_WITH": "acquire", "FOR_ITER": "read"}


def names(frame: FrameType) -> frozenset[str] | None:
    """The names that make up the call, less those of calls inside it. None outside any call."""
    return _calls(frame.f_code).get(frame.f_lasti)


@lru_cache(maxsize=1024)
def _calls(code: CodeType) -> dict[int, frozenset[str]]:
    calls: dict[int, frozenset[str]] = {}
    # Each name that is part of an unfinished expression, with the depth of the stack there.
    pending: list[tuple[int, str]] = []
    depth, precall = 0, None
    for it in dis.get_instructions(code):
        depth += _effect(it)
        if it.opname in _NAMES:
            pending.append((depth, it.argval))
        elif it.opname in _IMPLICIT:
            calls[it.offset] = frozenset([_IMPLICIT[it.opname]])
        elif it.opname == "PRECALL":
            # Python 3.11 may make the call from here.
            precall = it.offset
        elif it.opname.startswith("CALL"):
            calls[it.offset] = frozenset(name for at, name in pending if at >= depth)
            calls[it.offset if precall is None else precall] = calls[it.offset]
            pending, precall = [(at, name) for at, name in pending if at < depth], None
        else:
            pending = [(at, name) for at, name in pending if at <= depth]
    return calls


def _effect(instruction: dis.Instruction) -> int:
    try:
        return dis.stack_effect(instruction.opcode, instruction.arg)
    except ValueError:
        # Python 3.7 has none for instructions that do nothing.
        return 0
