"""What the tests of the hook's adapters share. They run under the agent."""

import tempfile
import threading
import time
import unittest

from _muster_hook.state import state


def seen(*fields):
    beat = state.beat()
    return tuple(beat.get(field) for field in fields)


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, state.beat()
        time.sleep(0.01)


def in_background(target):
    thread = threading.Thread(target=target, daemon=True)
    thread.start()
    return thread


class Watched(unittest.TestCase):
    def setUp(self):
        state.reset()
        state.beating = True
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.directory = directory.name
