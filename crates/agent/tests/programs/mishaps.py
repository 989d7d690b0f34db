"""Ways for one rank to hang or to pause, on cue, and peers that spin as they do in NCCL.

The cue is a file that holds `RANK WHAT`. SIGUSR1 ends a hang. The line of each has its name.
"""

import ctypes
import hashlib
import os
import platform
import queue
import signal
import socket
import struct
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress

CUE = os.environ["CUE"]
PAUSE_SECONDS = float(os.environ.get("PAUSE_SECONDS", 0))


class ReleasedError(Exception):
    pass


def release(*_):
    """The signal is sent until the hang is over, and only the first may raise."""
    global _acting
    if _acting:
        _acting = False
        raise ReleasedError


_acting = False
signal.signal(signal.SIGUSR1, release)
_waiting_since = None


def _spin():
    """A third of a core is spinning enough, and leaves some for the rank that works."""
    while True:
        if _waiting_since and time.monotonic() - _waiting_since > 0.5:
            hashlib.pbkdf2_hmac("sha1", b"", b"", 20_000)
        time.sleep(0.02)


threading.Thread(target=_spin, daemon=True).start()


@contextmanager
def spinning():
    global _waiting_since
    _waiting_since = time.monotonic()
    yield
    _waiting_since = None


def cued(rank):
    """What this rank is to do now, once."""
    with suppress(FileNotFoundError), open(CUE) as file:
        who, what = file.read().split()
        if int(who) == rank:
            os.remove(CUE)
            print(f"{what} in process {os.getpid()}.", flush=True)
            return what
    return None


def act(what, own=None):
    global _acting
    if what:
        _acting = True
        with suppress(ReleasedError):
            {**globals(), **(own or {})}[what]()
        print(f"{what} is over.", flush=True)


def pipe():
    with suppress(FileExistsError):
        os.mkfifo("pipe")
    return "pipe"


def sleep():
    time.sleep(1000)  # sleep


def deadlock():
    lock = threading.Lock()
    lock.acquire()
    with lock:  # deadlock
        pass


def blocked_read():
    os.read(os.pipe()[0], 1)  # blocked_read


def empty_queue():
    queue.Queue().get()  # empty_queue


def silent_server():
    near, _far = socket.socketpair()
    near.makefile().readline()  # silent_server


def stuck_child():
    subprocess.run(["sleep", "1000"])  # stuck_child


def polling():
    while not os.path.exists("never"):
        time.sleep(0.3)  # polling


def busy_loop():
    while True: pass  # busy_loop  # fmt: skip  # noqa: E701


def native_call():
    ctypes.CDLL(None).sem_wait(ctypes.create_string_buffer(64))  # native_call


def holds_the_gil():
    ctypes.PyDLL(None).sem_wait(ctypes.create_string_buffer(64))  # holds_the_gil


def stopped():
    os.kill(os.getpid(), signal.SIGSTOP)
    sleep()


def during_the_pause(action):
    end = time.monotonic() + PAUSE_SECONDS
    while time.monotonic() < end:
        action()


def compute():
    during_the_pause(lambda: sum(range(10_000)))


def computing_thread():
    thread = threading.Thread(target=compute)
    thread.start()
    thread.join()


def conversion():
    subprocess.run(["timeout", str(PAUSE_SECONDS), sys.executable, "-Ic", "while True: pass"])


def long_native_call():
    began = time.thread_time()
    hashlib.pbkdf2_hmac("sha1", b"", b"", 200_000)
    rounds = 200_000 * PAUSE_SECONDS / (time.thread_time() - began)
    hashlib.pbkdf2_hmac("sha1", b"", b"", int(rounds * 0.7))


def sit_in_fsync(descriptor):
    """The kernel holds this thread's call until the filter's listener is closed."""
    seccomp, fsync = {"x86_64": (317, 74), "aarch64": (277, 82)}[platform.machine()]
    load_number, if_equal, give, notify, allow = 0x20, 0x15, 0x06, 0x7FC00000, 0x7FFF0000
    rules = [(load_number, 0, 0, 0), (if_equal, 0, 1, fsync), (give, 0, 0, notify)]
    rules = [*rules, (give, 0, 0, allow)]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *it) for it in rules))
    program = struct.pack("HP", len(rules), ctypes.addressof(code))
    listener = ctypes.CDLL(None).syscall(seccomp, 1, 8, program)
    assert listener >= 0
    threading.Timer(PAUSE_SECONDS, os.close, [listener]).start()
    with suppress(OSError):
        os.fsync(descriptor)
