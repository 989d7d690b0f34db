"""The hook's side of the agent's `channel.rs`, and its lines in the pod's log."""

from __future__ import annotations

import os
from time import sleep

_RUN = os.path.normpath(os.path.join(os.path.abspath(__file__), "..", "..", "..", "run"))
_STDERR = 2
_RETRIES = 50
_RETRY_SECONDS = 0.02
_said: set[str] = set()


def path(name: str) -> str:
    return os.path.join(_RUN, name)


def settings() -> dict[str, str]:
    with open(path("settings"), "rb") as file:
        lines = [line.partition(" ") for line in file.read().decode().splitlines()]
    return {name: value for name, _, value in lines}


def read(name: str) -> str | None:
    """A file that the agent writes when it wants something, or None while it is absent."""
    try:
        with open(path(name), "rb", buffering=0) as file:
            return file.readall().decode(errors="replace").strip()
    except FileNotFoundError:
        return None


def tell(*words: str) -> bool:
    """Sends a message and never blocks. Returns False if the agent was too busy to take it."""
    try:
        fifo = os.open(path("messages"), os.O_WRONLY | os.O_NONBLOCK)
    except OSError:
        return True
    is_sent = _write_line(fifo, " ".join(words))
    os.close(fifo)
    return is_sent


def insist(*words: str) -> None:
    """For a message that no beat repeats. Many ranks that fail at once can fill the FIFO."""
    for _ in range(_RETRIES):
        if tell(*words):
            return
        sleep(_RETRY_SECONDS)


def say_once(message: str) -> None:
    """Logs past `sys.stderr` and `logging`, which belong to the script."""
    if message not in _said:
        _said.add(message)
        _write_line(_STDERR, f"muster: {message}")


def _write_line(descriptor: int, line: str) -> bool:
    try:
        return os.write(descriptor, f"{line}\n".encode(errors="replace")) > 0
    except OSError:
        return False
