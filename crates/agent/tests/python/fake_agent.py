"""The agent's end of the channel, around a real Python that runs a copy of the hook."""

import json
import os
import select
import shutil
import signal
import subprocess
import sys
import tempfile
import textwrap
import time
import unittest
from contextlib import suppress
from pathlib import Path

HOOK = Path(__file__).resolve().parents[2] / "python"
# Only a failing test waits this long.
TIMEOUT = 60


def kill_with_children(process):
    """A child that lived on would write to the directory while it is being removed."""
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)


class FakeAgent(unittest.TestCase):
    def setUp(self):
        self.root = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.root)
        shutil.copytree(HOOK, self.root / "python")
        self.write("run/settings", "filters Auto\nlaunch AsWritten\n")
        os.mkfifo(self.root / "run/messages")
        fifo = os.open(self.root / "run/messages", os.O_RDWR)
        self.messages = open(fifo, "rb", buffering=0)
        self.addCleanup(self.messages.close)

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".new")
        draft.write_text(textwrap.dedent(text))
        draft.rename(path)

    def start(self, script, *arguments, hooked=True, command=("own/script.py",)):
        self.write("own/script.py", script)
        path = [self.root / "python"] * hooked + [self.root / "own", self.root / "site"]
        environment = dict(os.environ, PYTHONPATH=os.pathsep.join(map(str, path)))
        environment.pop("PYTHONUNBUFFERED", None)
        process = subprocess.Popen(
            [sys.executable, *command, *arguments],
            cwd=self.root,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(kill_with_children, process)
        return process

    def finish(self, process):
        """The exit code, standard output and standard error."""
        output = process.communicate(timeout=TIMEOUT)
        return (process.returncode, *output)

    def lines(self):
        deadline = time.monotonic() + TIMEOUT
        while time.monotonic() < deadline:
            if select.select([self.messages], [], [], 1)[0]:
                line = self.messages.readline()
                self.assertLessEqual(len(line), select.PIPE_BUF)
                yield line.decode().rstrip("\n").partition(" ")[::2]
        self.fail("the message never came")

    def message(self, *names):
        return next(line for line in self.lines() if line[0] in names)

    def ending(self, process):
        """The code and the threads that a process names when its main module is over."""
        words = (value.split() for name, value in self.lines() if name == "ended")
        return next(it[1:] for it in words if it[0] == str(process.pid))

    def beat(self, **wanted):
        """The next beat that has these fields."""
        beats = (json.loads(value) for name, value in self.lines() if name == "beat")
        return next(it for it in beats if all(it.get(key) == wanted[key] for key in wanted))
