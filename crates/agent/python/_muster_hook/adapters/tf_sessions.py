"""TensorFlow's v1 sessions: which runs are steps, what a session waits for, and its closing."""

from __future__ import annotations

from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Callable

from .. import progress
from ..progress import this_thread
from ..state import state
from . import tf_setup
from .watch import attempt

if TYPE_CHECKING:
    from collections.abc import Iterator
    from contextlib import AbstractContextManager

    from .watch import Function, Watch

_SESSION = "python.client.session:BaseSession"
_MANAGER = "python.training.session_manager:SessionManager"
_SAVER = "python.training.saver:Saver"
_BACKGROUND_THREADS = (
    "python.training.coordinator:LooperThread.run",
    "python.training.queue_runner_impl:QueueRunner._run",
    "python.training.queue_runner_impl:QueueRunner._close_on_stop",
)
_NOT_INITIALIZED = "Variables not initialized: "

# By `id`, the sessions whose runs another adapter judges.
observers: dict[int, Callable[[Any, Any], None]] = {}


def register(watch: Watch) -> None:
    watch.during(f"{_SESSION}.close", _closing)
    watch.after(f"{_SESSION}.__init__", lambda *_args, **_kwargs: progress.expect_steps())
    watch.wrap(f"{_SESSION}.run", _counting_runs)
    watch.wrap(f"{_SESSION}.make_callable", _counting_callables)
    watch.after(f"{_SESSION}._Callable.__call__", _called)
    for thread in _BACKGROUND_THREADS:
        watch.during(thread, progress.aside)

    watch.during(f"{_MANAGER}.prepare_session", _preparing)
    for method in ("recover_session", "wait_for_session"):
        watch.during(f"{_MANAGER}.{method}", _waiting)
    for method in ("_model_ready", "_model_ready_for_local_init"):
        watch.after(f"{_MANAGER}.{method}", _checked)

    watch.during(f"{_SAVER}.save", progress.saving)
    watch.during(f"{_SAVER}.restore", progress.restoring)


def _closing() -> AbstractContextManager[None]:
    if state.steps and not this_thread.aside:
        state.finished = True
    return progress.section("closing")


def _counting_runs(run: Function) -> Function:
    def counted(session: Any, fetches: Any, *args: Any, **kwargs: Any) -> Any:
        result = run(session, fetches, *args, **kwargs)
        observer = observers.get(id(session))
        if observer:
            observer(fetches, result)
        elif this_thread.aside:
            pass
        elif state.steps:
            # Once training has begun, any run shows that it goes on.
            state.steps += 1
            state.finished = False
        else:
            count_first_run(fetches, result)
        if state.pause:
            progress.between_steps()
        return result

    return counted


def count_first_run(fetches: Any, result: Any) -> None:
    attempt("BaseSession.run", _count_unless_setup, fetches, result)


def _count_unless_setup(fetches: Any, result: Any) -> None:
    if not tf_setup.is_setup(fetches):
        state.missing = None
        progress.step()
    elif tf_setup.lists_missing_variables(fetches):
        # The script waits for the chief in a loop of its own.
        if len(result):
            state.note_missing(b", ".join(result).decode(errors="replace"))
        else:
            state.missing = None


def _called(*_args: Any, **_kwargs: Any) -> None:
    if not this_thread.aside:
        progress.step()


def _counting_callables(make_callable: Function) -> Function:
    def make(*args: Any, **kwargs: Any) -> Any:
        run = make_callable(*args, **kwargs)

        def counted(*args: Any, **kwargs: Any) -> Any:
            # Some of them go through `run`, and some don't.
            with progress.aside():
                result = run(*args, **kwargs)
            _called()
            return result

        return counted

    return make


def _waiting() -> AbstractContextManager[None]:
    return progress.waiting("waiting for a session")


@contextmanager
def _preparing() -> Iterator[None]:
    with _waiting():
        yield
        state.made_variables = True


def _checked(result: tuple[bool, str | None], *_args: Any, **_kwargs: Any) -> None:
    _, reason = result
    if reason and reason.startswith(_NOT_INITIALIZED):
        state.note_missing(reason[len(_NOT_INITIALIZED) :])
