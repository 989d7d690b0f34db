"""What the hook sees of a real PyTorch, JAX and XGBoost. Run it where only loopback is up."""

import os
import signal
import subprocess
import sys
import unittest

import numpy
import torch
import torch.distributed as dist
import torch.distributed.checkpoint as dcp
import xgboost
from _muster_hook.state import state
from watching import Watched, in_background, seen, until


def optimizer():
    weight = torch.zeros(1, requires_grad=True)
    weight.grad = torch.ones(1)
    return torch.optim.SGD([weight], lr=0.1)


class Witness:
    """Is restored as whether the hook was quiet while it was saved, and while it was restored."""

    def __reduce__(self):
        return witnessed, seen("quiet")


def witnessed(while_saved):
    return while_saved, seen("quiet")[0]


class Samples(torch.utils.data.Dataset):
    def __init__(self, path):
        self.path = path

    def __len__(self):
        return 1

    def __getitem__(self, index):
        return (*torch.load(self.path, weights_only=False), state.beating)


class PyTorch(Watched):
    def test_an_optimizer_promises_steps_and_makes_them(self):
        sgd = optimizer()
        self.assertEqual(seen("steps", "expects_steps"), (0, True))
        sgd.step()
        sgd.step()
        self.assertEqual(seen("steps", "phase", "total"), (2, "running", None))

    def test_the_compiler_is_kept_out_of_the_hook(self):
        graphs, sgd = [], optimizer()

        def backend(graph, _inputs):
            graphs.append(graph)
            return graph

        step = torch.compile(lambda: sgd.step(), backend=backend)
        with torch._dynamo.config.patch(error_on_recompile=True):
            for _ in range(4):
                step()
        self.assertEqual((len(graphs), state.steps), (1, 0))
        self.assertAlmostEqual(sgd.param_groups[0]["params"][0].item(), -0.4)

    def test_a_loss_counts_as_bad_the_third_time_in_a_row(self):
        weight, bad_losses = torch.ones(1, requires_grad=True), []
        for scale in (float("nan"), 1, float("inf"), float("inf"), float("inf"), 1):
            state.wants_loss = True
            (weight * scale).sum().backward()
            bad_losses.append(state.bad_loss)
        self.assertEqual(bad_losses, [None, None, None, None, float("inf"), None])

    def test_a_look_at_the_loss_compiles_nothing_again(self):
        weight = torch.ones(1, requires_grad=True)
        step = torch.compile(lambda: (weight * 2).sum().backward(), backend="eager")
        with torch._dynamo.config.patch(error_on_recompile=True):
            for state.wants_loss in (False, True, False, True):
                step()
        self.assertEqual(weight.grad.item(), 8)

    def test_checkpoints_are_quiet_but_a_loaders_files_are_not(self):
        path = f"{self.directory}/model.pt"
        torch.save(Witness(), path)
        self.assertEqual(torch.load(path, weights_only=False), (True, True))
        loader = torch.utils.data.DataLoader(Samples(path), batch_size=None, num_workers=1)
        self.assertEqual(list(loader), [[True, False, False]])
        self.assertEqual(seen("quiet", "expects_steps"), (False, False))

    def test_distributed_checkpoints_are_quiet(self):
        was_quiet = []

        class Part:
            def state_dict(self):
                was_quiet.extend(seen("quiet"))
                return {"weight": torch.ones(1)}

            def load_state_dict(self, values):
                pass

        dcp.save({"part": Part()}, checkpoint_id=self.directory, no_dist=True)
        dcp.load({"part": Part()}, checkpoint_id=self.directory, no_dist=True)
        self.assertEqual(was_quiet, [True, True])

    def test_a_rank_waits_at_the_rendezvous_and_owes_no_step_at_a_barrier(self):
        store = f"file://{self.directory}/store"
        joining = in_background(
            lambda: dist.init_process_group("gloo", store, world_size=2, rank=0)
        )
        until(lambda: seen("phase", "expects_steps") == ("waiting", True))
        script = f"""import torch.distributed as dist
dist.init_process_group("gloo", {store!r}, world_size=2, rank=1); input(); dist.barrier()"""
        with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE) as peer:
            joining.join()
            self.assertEqual(seen("phase", "expects_steps"), ("starting", False))
            barrier = in_background(dist.barrier)
            until(lambda: state.finished)
            peer.communicate(b"\n")
            barrier.join()
        self.assertFalse(state.finished)
        dist.destroy_process_group()
        self.assertTrue(state.finished)


class Rounds(xgboost.callback.TrainingCallback):
    def __init__(self):
        self.seen = []

    def before_iteration(self, *_):
        self.seen.append(seen("global_step", "total", "finished"))


class XGBoost(Watched):
    data = xgboost.DMatrix(numpy.eye(6), label=numpy.arange(6))

    def test_rounds_are_steps_and_go_on_from_an_earlier_model(self):
        first, further = Rounds(), Rounds()
        model = xgboost.train({}, self.data, 3, callbacks=[first])
        self.assertEqual(first.seen, [(None, None, False), (1, 3, False), (2, 3, False)])
        xgboost.train({}, self.data, num_boost_round=2, xgb_model=model, callbacks=[further])
        self.assertEqual(further.seen, [(None, None, False), (4, 5, False)])
        self.assertEqual(seen("steps", "global_step", "finished"), (5, 5, True))

    def test_cross_validation_counts_its_rounds(self):
        xgboost.cv({}, self.data, nfold=2)
        self.assertEqual(seen("global_step", "total", "finished"), (10, 10, True))

    def test_training_that_fails_owes_no_more_steps(self):
        with self.assertRaises(xgboost.core.XGBoostError):
            xgboost.train({"objective": "none such"}, self.data)
        self.assertTrue(state.finished)


JAX = """
import os, signal, time, jax
from jax.experimental.multihost_utils import reached_preemption_sync_point as must_stop
from _muster_hook.state import state
jax.distributed.initialize("127.0.0.1:1234", 1, 0, cluster_detection_method="deactivate")
assert not state.expects_steps
"""


class Jax(unittest.TestCase):
    def exit_code(self, script):
        return subprocess.run([sys.executable, "-c", JAX + script], timeout=60).returncode

    def test_sigterm_ends_a_script(self):
        self.assertEqual(self.exit_code("signal.raise_signal(15)"), -signal.SIGTERM)

    def test_a_script_that_asks_about_preemption_hears_of_sigterm(self):
        script = """
step = 0
must_stop(step)
signal.raise_signal(15)
while not must_stop(step := step + 1):
    time.sleep(0.05)
"""
        self.assertEqual(self.exit_code(script), 0)


if __name__ == "__main__":
    os.environ["GLOO_SOCKET_IFNAME"] = "lo"
    unittest.main()
