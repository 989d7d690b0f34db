"""The exit code that the script asked for, which Python keeps to itself while it waits for threads.

The interpreter reads an uncaught SystemExit's `code` once, with no Python frame beneath, so a
property in that attribute's place hears it. Tracing would too, but it slows every line.
"""

from __future__ import annotations

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

_KILLED_BY_SIGINT = 130


class ExitCode:
    def __init__(self) -> None:
        self._heard: tuple[int, BaseException | None] | None = None
        self._script: FrameType | None = None
        self._is_looking = True
        self._listen()

    def find_script(self) -> None:
        """Keeps the script's frame, if it is beneath this call, to see later how it ended."""
        if self._is_looking:
            frame = sys._getframe()
            while frame.f_back is not None:
                frame = frame.f_back
            if _is_script(frame):
                self._script, self._is_looking = frame, False

    def asked_for(self) -> tuple[int | None, BaseException | None]:
        """The code, or None if it can't be known, and the error behind it. To be asked once."""
        # These would keep the script's objects from their destructors.
        script, heard = self._script, self._heard
        self._script, self._heard, self._is_looking = None, None, False
        if heard is not None:
            return heard
        if script is not None and _has_returned(script):
            return 0, None
        # The interpreter leaves an uncaught exception here, once it has printed it.
        error, traceback = getattr(sys, "last_value", None), getattr(sys, "last_traceback", None)
        if error is not None and (traceback is None or _is_script(traceback.tb_frame)):
            return _KILLED_BY_SIGINT if isinstance(error, KeyboardInterrupt) else 1, error
        return None if script else 0, None

    def _listen(self) -> None:
        # A built-in type can't be assigned to, but its dictionary can.
        (attributes,) = gc.get_referents(vars(SystemExit))
        slot, this_frame = attributes["code"], sys._getframe

        def get(exception: SystemExit) -> object:
            code = slot.__get__(exception)
            if this_frame().f_back is None:
                self._heard = of_exit(exception, code)
            return code

        attributes["code"] = property(get, slot.__set__, slot.__delete__, slot.__doc__)
        (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()


def of_exit(exception: SystemExit, code: object) -> tuple[int, BaseException | None]:
    """Hydra and others print an exception, and exit while they handle it."""
    if code is None or isinstance(code, int):
        number = (code or 0) & 0xFF
        return number, exception.__context__ if number else None
    return 1, SystemExit(code)


def _is_script(frame: FrameType) -> bool:
    # A .pth file or `sitecustomize` runs before the script.
    return frame.f_back is None and frame.f_globals.get("__name__") in ("__main__", "runpy")


def _has_returned(frame: FrameType) -> bool:
    from opcode import opname

    return opname[frame.f_code.co_code[frame.f_lasti]].startswith("RETURN_")
