"""What the hook says when the main module is over."""

import signal

from fake_agent import TIMEOUT, FakeAgent

LEAVE_A_THREAD = """
import os, sys, threading
from sys import exit as early_exit
import muster
muster.report(step=1)
threading.Thread(target=os.read, args=[0, 1], name="feeder").start()
threading.Thread(target=threading.Event().wait, name="harmless", daemon=True).start()
"""
ENDINGS = {
    "pass": 0,
    "sys.exit()": 0,
    "sys.exit(3)": 3,
    "early_exit(3)": 3,
    "exit(4)": 4,
    "raise SystemExit": 0,
    "raise SystemExit(5)": 5,
    "sys.exit(-1)": 255,
    "sys.exit(True)": 1,
    "sys.exit('text')": 1,
    "1 / 0": 1,
    "try: sys.exit(3)\nexcept SystemExit as caught: caught.code": 0,
    "try: sys.exit(0)\nexcept SystemExit: raise SystemExit(6)": 6,
    "try: sys.exit(0)\nfinally: 1 / 0": 1,
    "try: sys.exit(0)\nexcept SystemExit as caught: caught.code = 7; raise": 7,
    "other = threading.Thread(target=sys.exit, args=[3]); other.start(); other.join()": 0,
    "sys.excepthook = lambda *_: sys.exit(8)\n1 / 0": 8,
}


class Ending(FakeAgent):
    def test_the_code_is_the_one_that_python_exits_with(self):
        for ending, code in ENDINGS.items():
            with self.subTest(ending):
                process = self.start(LEAVE_A_THREAD + ending)
                self.assertEqual(self.ending(process), [str(code), "feeder"])
                self.assertEqual(self.finish(process)[0], code)

    def test_the_code_is_known_for_a_module_too(self):
        for ending, code in [("pass", 0), ("sys.exit(3)", 3), ("1 / 0", 1)]:
            process = self.start(LEAVE_A_THREAD + ending, command=("-m", "script"))
            self.assertEqual(self.ending(process)[0], str(code))

    def test_an_exit_that_goes_unheard_is_not_success(self):
        process = self.start(LEAVE_A_THREAD + "class Own(SystemExit): code = 9\nraise Own")
        self.assertEqual(self.ending(process)[0], "unknown")

    def test_it_exits_when_asked_and_loses_no_output(self):
        process = self.start(LEAVE_A_THREAD + "print('the result'); sys.exit(3)")
        fifo = self.root / f"run/exit-{process.pid}"
        next(line for line in self.lines() if fifo.is_fifo())
        fifo.write_text("\n")
        self.assertEqual((process.wait(TIMEOUT), process.stdout.read()), (3, "the result\n"))

    def test_stacks_show_the_thread(self):
        process = self.start(
            "import muster, threading\n"
            "def stuck_here(): ready.set(); threading.Event().wait()\n"
            "ready = threading.Event(); threading.Thread(target=stuck_here).start(); ready.wait()\n"
            "muster.report(step=1)"
        )
        number = self.beat()["stacks_signal"]
        self.ending(process)
        self.assertGreater(number, signal.SIGRTMIN)
        process.send_signal(number)
        dump = self.root / f"run/stacks-{process.pid}-{number}"
        next(line for line in self.lines() if "stuck_here" in dump.read_text())
        self.assertIsNone(process.poll())

    def test_a_clean_exit_is_as_it_was(self):
        script = """
            import pickle, sys, threading, muster
            class Last:
                leave = sys.exit
                def __del__(self): print("destroyed")
            last = Last()
            muster.report(step=1)
            print(threading.active_count(), pickle.loads(pickle.dumps(sys.exit)) is sys.exit)
            last.leave(2)
        """
        process = self.start(script)
        self.assertEqual(self.finish(process), (2, "1 True\ndestroyed\n", ""))
        self.assertEqual(self.ending(process), ["2"])

    def test_the_code_is_known_before_exit_handlers_in_a_script_with_no_threads(self):
        for ending, code in [("pass", "0"), ("sys.exit(3)", "3"), ("1 / 0", "1")]:
            process = self.start(f"import atexit, sys; atexit.register(input); {ending}")
            self.assertEqual(self.ending(process), [code])

    def test_a_huge_error_fits_in_one_write(self):
        self.start("raise ValueError('\\U0001f600\\\\' * 9999)")
        self.assertIn('"exception":"ValueError: ', self.message("failed")[1])
