"""PyTorch: whether the loss is finite. A plain loop shows it only to `backward`, and Hugging Face's
`Trainer` leaves a NaN out of what it logs."""

from __future__ import annotations

from functools import wraps
from math import isfinite
from typing import TYPE_CHECKING, Any

from ..state import state
from .pytorch import compile_test
from .watch import attempt

if TYPE_CHECKING:
    from .watch import Watch

# A script may skip a bad batch now and then.
_IN_A_ROW = 3

_bad_losses = 0


def register(watch: Watch) -> None:
    watch.once_imported("backward", _watch_backward)


def _watch_backward(torch: Any) -> None:
    backward, is_compiling = torch.autograd.backward, compile_test(torch)

    @wraps(backward)
    def call(*args: Any, **kwargs: Any) -> Any:
        # Reading a loss waits for the GPU, so the beat thread asks for one only once a second.
        if not is_compiling() and state.wants_loss and args:
            attempt("backward", _check, torch, args[0])
        return backward(*args, **kwargs)

    torch.autograd.backward = call


def _check(torch: Any, loss: Any) -> None:
    global _bad_losses
    state.wants_loss = False
    # To read any other kind might run a collective or a graph, or spoil the capture of one.
    if type(loss) is not torch.Tensor or loss.numel() != 1 or not (loss.is_cpu or loss.is_cuda):
        return
    if loss.is_cuda and torch.cuda.is_current_stream_capturing():
        return
    value = loss.item()
    _bad_losses = 0 if isfinite(value) else _bad_losses + 1
    state.bad_loss = value if _bad_losses >= _IN_A_ROW else None
    state.wants_loss = 0 < _bad_losses < _IN_A_ROW
