"""The `muster` module."""

import subprocess
from itertools import takewhile

from fake_agent import HOOK, FakeAgent

EVERY_CALL = """
    import muster
    with muster.quiet():
        muster.report(step=1, total=2, loss=0.5)
    print(muster.should_checkpoint(), muster.checkpoint_done())
"""
# Takes a step for each line of its input.
RANK = """
    import sys, muster
    for step, _ in enumerate(sys.stdin, 1):
        wanted = muster.should_checkpoint()
        muster.report(step=step)
        if wanted:
            print(step)
            muster.checkpoint_done()
"""


class Importing(FakeAgent):
    def test_a_users_own_module_comes_first(self):
        self.write("site/muster.py", "print('theirs')")
        self.assertEqual(self.finish(self.start("import muster")), (0, "theirs\n", ""))

    def test_a_copy_does_nothing_outside_a_pod_and_works_inside(self):
        self.write("own/muster.py", (HOOK / "module/muster.py").read_text())
        for hooked in (False, True):
            process = self.start(EVERY_CALL, hooked=hooked)
            self.assertEqual(self.finish(process), (0, "False None\n", ""))
        self.assertEqual(self.beat(phase="exiting", global_step=1)["pid"], process.pid)

    def test_a_broken_hook_leaves_the_script_running(self):
        self.write("python/_muster_hook/beat.py", "not Python at all")
        code, output, log = self.finish(self.start(EVERY_CALL))
        self.assertEqual((code, output), (0, "False None\n"))
        self.assertIn("the module does nothing", log)


class Reporting(FakeAgent):
    def last_beat(self, script):
        code, _, self.log = self.finish(self.start(f"import muster\n{script}"))
        self.assertEqual(code, 0, self.log)
        return self.beat(phase="exiting")

    def test_step_total_and_metrics(self):
        beat = self.last_beat("for n in (41, 42, 42): muster.report(step=n, total=50, loss=1 / 2)")
        self.assertEqual(
            [beat[it] for it in ("steps", "global_step", "total", "metrics")],
            [2, 42, 50, {"loss": 0.5}],
        )

    def test_announcing_the_total_is_not_a_step(self):
        beat = self.last_beat("muster.report(step=0, total=50); muster.should_checkpoint()")
        self.assertEqual((beat["steps"], beat["expects_steps"]), (0, True))

    def test_bad_values_are_left_out_and_named_once(self):
        beat = self.last_beat(
            "muster.report(step=1, loss=1, good=2)\n"
            "for _ in 'ab': muster.report(step='x', total=-1, loss=float('nan'), text='x')"
        )
        self.assertEqual((beat["global_step"], beat["metrics"]), (1, {"loss": "nan", "good": 2}))
        self.assertEqual(len(self.log.splitlines()), 3, self.log)

    def test_many_long_names_fit_in_one_write(self):
        beat = self.last_beat(
            r"muster.report(**{f'{n}\n' + '\U0001f600' * 999: 1 for n in range(99)})"
        )
        self.assertEqual(len(beat["metrics"]), 8)

    def test_quiet_sections_nest_and_expect_no_steps(self):
        process = self.start(
            """
            import muster
            with muster.quiet():
                with muster.quiet():
                    pass
                input()
            input()
            """
        )
        # Enough beats to be past the end of the inner section.
        self.beat(quiet=True)
        self.assertTrue(all(self.beat()["quiet"] for _ in range(4)))
        print(file=process.stdin, flush=True)
        self.assertFalse(self.beat(quiet=False)["expects_steps"])

    def test_the_child_of_a_fork_beats_for_itself(self):
        process = self.start(
            """
            import os, sys, muster
            muster.report(step=1); muster.report(step=2)
            if os.fork() == 0:
                muster.report(step=7)
            sys.stdin.read()
            """
        )
        for _ in range(3):
            beat = self.beat(global_step=7, steps=1)
        self.assertNotEqual(beat["pid"], process.pid)


class Checkpointing(FakeAgent):
    def rank(self, steps):
        process = self.start(RANK)
        print("\n" * steps, end="", file=process.stdin, flush=True)
        self.beat(pid=process.pid, global_step=steps, saver=True, in_step=True)
        return process

    def request(self, wanted, *ranks):
        """Each rank reads the file several times between two beats of its thread."""
        self.write("run/checkpoint", wanted)
        for rank in ranks * 3:
            self.beat(pid=rank.pid)

    def said_yes_at(self, rank):
        return rank.communicate("\n" * 20)[0].split()

    def test_a_lone_process_gets_one_yes(self):
        rank = self.rank(3)
        self.request("now", rank)
        self.assertEqual(self.said_yes_at(rank), ["4"])
        before_the_answer = list(takewhile(lambda line: line != ("saved", ""), self.lines()))
        self.assertIn('"global_step":4,', before_the_answer[-1][1])

    def test_ranks_get_their_yes_at_the_same_step(self):
        ranks = [self.rank(5), self.rank(6)]
        self.write("run/checkpoint", "fence")
        self.assertEqual(sorted(self.message("fence")[1] for _ in ranks), ["6", "7"])
        for rank in ranks:
            print("\n" * 20, file=rank.stdin, flush=True)
        for rank, step in zip(ranks * 2, (5, 6) * 2):
            self.assertEqual(self.beat(pid=rank.pid)["global_step"], step)
        self.write("run/checkpoint", "at 7")
        self.assertEqual([self.said_yes_at(rank) for rank in ranks], [["7"], ["7"]])

    def test_a_fence_that_is_removed_lets_the_rank_go_on(self):
        rank = self.rank(1)
        self.write("run/checkpoint", "fence")
        self.message("fence")
        (self.root / "run/checkpoint").unlink()
        self.assertEqual(self.said_yes_at(rank), [])

    def test_a_rank_that_has_passed_the_step_does_not_save_alone(self):
        rank = self.rank(5)
        self.request("at 5", rank)
        self.assertEqual(self.said_yes_at(rank), [])
        self.assertEqual(self.message("saved", "save-failed"), ("save-failed", ""))


class TheManual(FakeAgent):
    def example(self, language):
        page = (HOOK.parents[2] / "docs/reference/script-api.md").read_text(encoding="utf-8")
        return page.split(f"```{language}\n")[1].split("```")[0]

    def test_the_module_example_reports_its_steps(self):
        rest = "STEPS = 3; download = restore = int; train = float\n"
        self.assertEqual(self.finish(self.start(rest + self.example("python"))), (0, "", ""))
        self.assertEqual(self.beat(phase="exiting")["global_step"], 3)

    def test_the_shell_example_saves_once_when_asked(self):
        self.write("run/checkpoint", "now")
        rest = "train_one_step() { :; }; save() { echo saving; }\n"
        script = rest + self.example("sh").replace("/.muster/agent", str(self.root))
        self.assertEqual(subprocess.check_output(["sh", "-c", script]), b"saving\n")
        self.assertEqual(self.message("saved", "save-failed"), ("saved", ""))
