"""PyTorch: optimizers' steps, rendezvous and checkpoints."""

from __future__ import annotations

import sys
from contextlib import nullcontext
from functools import partial
from typing import TYPE_CHECKING, Any, Callable

from .. import progress, storage
from ..patches import after_init
from ..state import World, state
from .watch import attempt, skip

if TYPE_CHECKING:
    from contextlib import AbstractContextManager

    from .watch import Function, Watch

    Section = Callable[[], AbstractContextManager[None]]

_GROUPS = "distributed.distributed_c10d"


def register(watch: Watch) -> None:
    watch.once_imported("Optimizer.step", _watch_optimizers)
    watch.wrap(f"{_GROUPS}:init_process_group", _joining)
    watch.wrap(f"{_GROUPS}:barrier", _owing_no_step)
    watch.after(f"{_GROUPS}:destroy_process_group", _group_destroyed)
    watch.wrap("serialization:save", _saving)
    for target, section in (
        ("serialization:load", progress.restoring),
        ("distributed.checkpoint.state_dict_saver:save", progress.saving),
        ("distributed.checkpoint.state_dict_loader:load", progress.restoring),
    ):
        watch.during(target, partial(_unless_loading_data, section))


def compile_test(torch: Any) -> Any:
    """`torch.compile` traces into hooks, and would compile afresh for each value of a counter."""
    modern = getattr(getattr(torch, "compiler", None), "is_compiling", None)
    return modern or torch._utils.is_compiling


def _watch_optimizers(torch: Any) -> None:
    is_compiling = compile_test(torch)

    def made(_optimizer: Any) -> None:
        if not is_compiling():
            progress.expect_steps()

    def stepped(*_args: Any) -> None:
        if not is_compiling():
            state.finished = False
            progress.step()

    sys.modules["torch.optim.optimizer"].register_optimizer_step_post_hook(stepped)
    after_init(torch.optim.Optimizer, made, partial(skip, "Optimizer"))


def _joining(init_process_group: Function) -> Function:
    def join(*args: Any, **kwargs: Any) -> Any:
        with progress.rendezvous():
            result = init_process_group(*args, **kwargs)
            attempt("get_rank", _note_rank)
        return result

    return join


def _note_rank() -> None:
    distributed = sys.modules["torch"].distributed
    state.rank = distributed.get_rank()
    state.world = World(distributed.get_rank(), distributed.get_world_size())


def _owing_no_step(barrier: Function) -> Function:
    """Ranks wait here while one evaluates or downloads. If that one hangs, its own clock tells."""

    def wait(*args: Any, **kwargs: Any) -> Any:
        before, state.finished = state.finished, True
        try:
            return barrier(*args, **kwargs)
        finally:
            state.finished = before

    return wait


def _group_destroyed(_: None, group: Any = None) -> None:
    if group is None:
        state.finished = True


def _saving(save: Function) -> Function:
    def call(*args: Any, **kwargs: Any) -> Any:
        path = args[1] if len(args) > 1 else kwargs.get("f")
        with _unless_loading_data(partial(storage.saving_something, path)):
            return save(*args, **kwargs)

    return call


def _unless_loading_data(section: Section) -> AbstractContextManager[None]:
    """A data set may keep each sample in a file, and a loader that hangs on one is no excuse."""
    loader = sys.modules.get("torch.utils.data._utils.worker")
    return nullcontext() if getattr(loader, "_worker_info", None) else section()
