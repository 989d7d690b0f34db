"""TensorFlow 2's own loops: `tf.function`, eager gradients, and object-based checkpoints."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from .. import progress
from ..progress import this_thread
from ..state import state
from .watch import attempt

if TYPE_CHECKING:
    from .watch import Function, Watch

_FUNCTION = "python.eager.polymorphic_function.polymorphic_function:Function"
_SAVER = "python.checkpoint.checkpoint:TrackableSaver"
_OLD_FUNCTION = "python.eager.def_function:Function"
_OLD_SAVER = "python.training.tracking.util:TrackableSaver"


def register(watch: Watch) -> None:
    for function in (_FUNCTION, _OLD_FUNCTION):
        watch.wrap(f"{function}.__call__", _counting_calls)
    watch.after("python.eager.backprop:GradientTape.gradient", _count_unless_tracing)
    for saver in (_SAVER, _OLD_SAVER):
        watch.during(f"{saver}.save", progress.saving)
        watch.during(f"{saver}.restore", progress.restoring)
    watch.during("python.saved_model.save:save", lambda: progress.saving("exporting a model"))


def _counting_calls(call: Function) -> Function:
    def counted(*args: Any, **kwargs: Any) -> Any:
        result = call(*args, **kwargs)
        if not state.steps:
            attempt("Function.__call__", _count_first_call, args[0])
        elif not this_thread.aside:
            state.steps += 1
            if state.pause:
                progress.between_steps()
        return result

    return counted


def _count_first_call(function: Any) -> None:
    if not _is_tensorflows_own(function):
        _count_unless_tracing()


def _is_tensorflows_own(function: Any) -> bool:
    """It runs some as it sets up. Taken for the first step, they would cut that step's time."""
    module = getattr(function.python_function, "__module__", None) or ""
    return module.startswith(("tensorflow.python.distribute.", "tensorflow.python.tpu."))


def _count_unless_tracing(*_args: Any, **_kwargs: Any) -> None:
    context = sys.modules["tensorflow.python.eager.context"]
    if not this_thread.aside and context.executing_eagerly():
        progress.step()
