"""Stands in an image, and has Accelerate see FAKE_GPUS devices. Tensors stay on the CPU."""

import os
import sys
from importlib.machinery import PathFinder
from types import SimpleNamespace

DEVICES = int(os.environ["FAKE_GPUS"])
os.environ.update(ACCELERATE_TORCH_DEVICE="cpu", ACCELERATE_BYPASS_DEVICE_MAP="true")


def count_devices(module):
    sys.modules["torch"].cuda.device_count = lambda: DEVICES
    cuda = SimpleNamespace(device_count=lambda: DEVICES)
    module.get_torch_accelerator_backend = lambda **_: ("cuda", cuda)
    module.get_distributed_backend = lambda _: "gloo"


def compile_nothing(module):
    """Only on CPUs does DeepSpeed build an extension, which takes minutes."""
    module.build_shm_op = lambda: None


FAKES = {
    "accelerate.commands.config.default": count_devices,
    "accelerate.commands.launch": count_devices,
    "accelerate.state": count_devices,
    "deepspeed.comm.torch": compile_nothing,
}


class Finder:
    def find_spec(self, name, path=None, target=None):
        if name in FAKES:
            spec = PathFinder.find_spec(name, path)
            load = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (load(module), FAKES[name](module))
            return spec


sys.meta_path.insert(1, Finder())
