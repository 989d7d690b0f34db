"""What the hook sees of the thread that trains. Bytecode differs in every Python."""

import json

from fake_agent import FakeAgent

SCRIPT = """
import ctypes, muster, os, queue, sys, threading, time
libc = ctypes.CDLL(None)
def read(): return ctypes.create_string_buffer(64)
def sleeps(): time.sleep(int("300"))
def locks():
    lock = threading.Lock(); lock.acquire()
    with lock: pass
def iterates():
    for _ in open(os.pipe()[0]): pass
def queues(): queue.Queue().get()
def calls(): libc.sem_wait(read())
def loops():
    while True: time.sleep(0.1)
def run():
    muster.report(step=1)
    globals()[sys.argv[1]]()
threading.Thread(target=run).start() if sys.argv[2:] else run()
"""


class Sampler(FakeAgent):
    def seen(self, process, function, holds):
        sightings = (json.loads(value) for name, value in self.lines() if name == "seen")
        own = (it for it in sightings if it["pid"] == process.pid and it["place"])
        return next(it for it in own if it["place"]["function"] == function and holds(it))

    def test_a_long_call_is_placed_and_told_by_its_name(self):
        cases = [
            (["sleeps"], "blocked", 5),
            (["locks"], "blocked", 8),
            (["iterates"], "blocked", 10),
            (["queues", "on a thread"], "blocked", 11),
            (["calls"], "working", 12),
        ]
        processes = [self.start(SCRIPT, *arguments) for arguments, _, _ in cases]
        for process, (arguments, doing, line) in zip(processes, cases):
            seen = self.seen(process, arguments[0], lambda it: it["in_call"] > 0)
            place = seen["place"]
            self.assertEqual(
                (seen["doing"], place["file"], place["line"]), (doing, "script.py", line)
            )

    def test_a_loop_round_one_call_is_not_one_long_call(self):
        process = self.start(SCRIPT, "loops")
        times = [self.seen(process, "loops", bool)["in_call"] for _ in range(3)]
        self.assertEqual(times, [0, 0, 0])

    def test_a_look_keeps_nothing_of_the_script_alive(self):
        script = """
import gc, muster, os, time, weakref
gc.disable()
class Batch: pass
def step():
    batch = Batch()
    while not os.path.exists(__file__ + ".seen"): time.sleep(0.05)
    return weakref.ref(batch)
def kept(batch):
    while batch(): time.sleep(0.05)
def freed(): time.sleep(300)
muster.report(1); kept(step()); freed()
"""
        process = self.start(script)
        self.seen(process, "step", bool)
        self.write("own/script.py.seen", "")
        self.assertEqual(self.seen(process, "freed", bool)["place"]["line"], 11)

    def test_a_program_that_is_installed_is_placed_in_its_own_package(self):
        self.write("site-packages/library.py", "import time\ndef wait(): time.sleep(300)")
        program = "import library, muster\ndef train(): library.wait()\nmuster.report(1); train()"
        self.write("site-packages/program/__main__.py", program)
        script = "import runpy, sys; sys.path.append(sys.argv[1]); runpy.run_module('program')"
        self.write("bin/program", script)
        process = self.start("", str(self.root / "site-packages"), command=["bin/program"])
        self.assertEqual(self.seen(process, "train", bool)["place"]["line"], 2)
