"""Makes a PyTorch program part of its job however it was started, or refuses to let it train alone.

This loads at start in every Python process.
"""

from __future__ import annotations

import os

# Marks a LOCAL_RANK that is the hook's, for the processes that inherit it.
_OURS = "MUSTER_LOCAL_RANK"
_IDENTITY = (b"MUSTER_INDEX", b"MUSTER_RANK", b"MUSTER_ADDRESS", b"TF_CONFIG")
_MAX_SCRIPT_BYTES = 1 << 20

_NO_FRAMEWORK = (
    "Each pod would train alone, because the job names no framework. Set spec.framework to {}, "
    "or to Generic if the replicas are meant to be independent"
)

_mode = "AsWritten"


class LaunchError(RuntimeError):
    """No restart would cure it, so it fails the job."""


def start(mode: str) -> None:
    global _mode
    _mode = mode
    if mode == "OneDevice":
        claim_local_rank()


def has_peers() -> bool:
    """Whether this is a PyTorch job of several pods."""
    return _mode in ("OneDevice", "SeveralDevices")


def has_launcher() -> bool:
    """Whether something has started a process for each device."""
    if _OURS in os.environ:
        return os.environ.get("LOCAL_RANK", "0") != "0" or "LOCAL_WORLD_SIZE" in os.environ
    return "LOCAL_RANK" in os.environ


def claim_local_rank() -> None:
    if "LOCAL_RANK" not in os.environ:
        os.environ["LOCAL_RANK"] = os.environ[_OURS] = "0"


def give_up_local_rank() -> None:
    """For a library that starts its own processes, unless it finds LOCAL_RANK."""
    if _OURS in os.environ and not has_launcher():
        os.environ.pop("LOCAL_RANK", None)
        del os.environ[_OURS]


def join_with(devices: int, library: str) -> None:
    """For a library that is distributed only if it finds LOCAL_RANK."""
    if not has_peers() or has_launcher():
        return
    if devices > 1:
        raise LaunchError(
            f"{library} needs a process for each of this pod's {devices} GPUs, and none was "
            "started. Start the script with torchrun or accelerate launch in place of python"
        )
    claim_local_rank()


def refuse_without_framework(framework: str) -> None:
    """For a library that is about to make a world of this pod alone."""
    if _mode == "NoFramework" and not _tells_replicas_apart():
        raise LaunchError(_NO_FRAMEWORK.format(framework))


def _tells_replicas_apart() -> bool:
    """Replicas that ask which one they are, as a sweep's do, are independent on purpose."""
    from . import failure

    for pid in (os.getpid(), *failure.ancestors()):
        command = _read(f"/proc/{pid}/cmdline")
        words = (os.fsdecode(word) for word in command.split(b"\0"))
        scripts = [word for word in words if word.endswith((".py", ".sh"))]
        texts = [command, *(_read(os.path.join(f"/proc/{pid}/cwd", it)) for it in scripts)]
        if any(name in text for name in _IDENTITY for text in texts):
            return True
    return False


def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(_MAX_SCRIPT_BYTES)
    except OSError:
        return b""
