"""Accelerate, and so Hugging Face's `Trainer`: makes the job's pods one world."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING, Any

from .. import launch
from .watch import attempt

if TYPE_CHECKING:
    from .watch import Function, Watch

_PREPARE = ("simple_launcher_cmd_env", "multi_gpu_env", "deepspeed_cmd_env")


def register(watch: Watch) -> None:
    for launcher in _PREPARE:
        watch.before(f"utils.launch:prepare_{launcher}", _spread_over_pods)
    watch.wrap("state:PartialState._prepare_backend", _distributed)
    watch.before("accelerator:Accelerator.prepare_optimizer", _about_to_train)


def _spread_over_pods(args: Any) -> None:
    """Flags win. A config file is the same in every pod, so it can't say which one this is."""
    if not launch.has_peers():
        return
    flags, variables = getattr(args, "nondefault", ()), os.environ
    if "PET_RDZV_BACKEND" in variables:
        for name, kind in (("rdzv_backend", str), ("rdzv_conf", str), ("max_restarts", int)):
            if name not in flags and f"PET_{name.upper()}" in variables:
                setattr(args, name, kind(variables[f"PET_{name.upper()}"]))
    elif args.num_machines == 1 and "num_machines" not in flags:
        args.num_machines = int(variables["PET_NNODES"])
        if "num_processes" not in flags or _is_for_one_pod(args):
            args.num_processes *= args.num_machines
        args.deepspeed_multinode_launcher = "standard"
    if "machine_rank" not in flags and not args.machine_rank:
        args.machine_rank = int(variables.get("NODE_RANK", 0))
    args.main_process_ip = args.main_process_ip or variables["MASTER_ADDR"]
    args.main_process_port = args.main_process_port or int(variables["MASTER_PORT"])


def _is_for_one_pod(args: Any) -> bool:
    """To Accelerate the flag is the total, but a command from one machine gives that one's GPUs."""
    devices = sys.modules["torch"].cuda.device_count()
    return bool(args.num_processes == devices or args.num_processes % args.num_machines)


def _distributed(choose: Function) -> Function:
    def chosen(state: Any, cpu: bool = False, *args: Any, **kwargs: Any) -> Any:
        if cpu or not launch.has_peers():
            return choose(state, cpu, *args, **kwargs)
        devices = sys.modules["torch"].cuda.device_count()
        attempt("Accelerate's backend", launch.join_with, devices, "Accelerate")
        choice = choose(state, cpu, *args, **kwargs)
        # With no GPU, it is distributed only for a script that asks for the CPU.
        is_alone = isinstance(choice, tuple) and choice[-1] == "NO"
        return choose(state, True, *args, **kwargs) if is_alone and not devices else choice

    return chosen


def _about_to_train(accelerator: Any, *_args: Any, **_kwargs: Any) -> None:
    if accelerator.num_processes == 1 and not launch.has_launcher():
        launch.refuse_without_framework("PyTorch")
