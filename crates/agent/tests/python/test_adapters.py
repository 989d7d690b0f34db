"""A release that an adapter doesn't understand runs as written."""

from fake_agent import FakeAgent

STRANGERS = {
    "transformers.trainer": ("Trainer", "train"),
    "pytorch_lightning.trainer.trainer": ("Trainer", "fit _run_stage"),
    "orbax.checkpoint.checkpoint_manager": (
        "CheckpointManager",
        "should_save save _finalize close",
    ),
}


class Strangers(FakeAgent):
    def test_each_runs_as_written_and_the_log_says_so_once(self):
        for module, (cls, names) in STRANGERS.items():
            with self.subTest(module):
                path = module.split(".")
                for depth in range(1, len(path)):
                    self.write(f"site/{'/'.join(path[:depth])}/__init__.py", "")
                methods = " = ".join(names.split())
                source = f"class {cls}:\n    {methods} = lambda self, step: print(step)"
                self.write(f"site/{'/'.join(path)}.py", source)
                call = f"{cls}().{'_run_stage' if '_run_stage' in names else names.split()[0]}"
                process = self.start(f"from {module} import {cls}\n{call}(1)\n{call}(2)")
                code, output, log = self.finish(process)
                self.assertEqual((code, output), (0, "1\n2\n"), log)
                self.assertEqual(log.count(f"muster: {cls}"), 1, log)
