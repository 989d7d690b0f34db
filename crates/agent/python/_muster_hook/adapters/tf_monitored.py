"""MonitoredSession, and so Estimator: steps, the global step, and the checkpoint at shutdown."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .. import agent, beat, progress, storage
from ..checkpoint import request
from ..state import state
from . import tf_sessions

if TYPE_CHECKING:
    from .watch import Watch

_SESSIONS = "python.training.monitored_session"
_FETCH_THE_GLOBAL_STEP = {
    f"{hook}.before_run" for hook in ("CheckpointSaverHook", "StepCounterHook", "StopAtStepHook")
}


def register(watch: Watch) -> None:
    watch.during(
        f"{_SESSIONS}:_MonitoredSession._CoordinatedSessionCreator.create_session",
        lambda: progress.waiting("waiting for a session"),
    )
    watch.after(f"{_SESSIONS}:_HookedSession.__init__", _opened)
    watch.after(f"{_SESSIONS}:_HookedSession.close", _closed)


class _Monitored:
    """Sees each run of the session beneath the hooks."""

    def __init__(self, session: Any, hooks: list[Any]) -> None:
        self._session = session
        self._step_hook = next(
            (it for it in hooks if _defined_as(it, "before_run") in _FETCH_THE_GLOBAL_STEP), None
        )
        # A subclass with a `_save` of its own may return before the checkpoint is written.
        self.savers = [
            it for it in hooks if _defined_as(it, "_save") == "CheckpointSaverHook._save"
        ]

    def ran(self, fetches: Any, result: Any) -> None:
        # The script's run has the hooks' fetches beside its own. A hook's own run doesn't.
        if type(result) is not dict or "caller" not in result:
            return
        if state.steps:
            state.steps += 1
            state.finished = False
        else:
            tf_sessions.count_first_run(fetches["caller"], result["caller"])
        if self._step_hook in result:
            # Nothing orders the read before the run's own increment, so this may be one too high.
            state.global_step = int(result[self._step_hook]) + 1
        # A script that asks `muster.should_checkpoint()` saves for itself.
        if request.wanted and self.savers and not state.in_step and request.is_due():
            self._save_and_halt()

    def _save_and_halt(self) -> None:
        """Halts because `request_stop` would end the script as if training were done."""
        try:
            with progress.saving():
                for hook in self.savers:
                    state.global_step = _save(hook, self._session)
        except Exception as error:
            agent.say_once(f"the checkpoint at shutdown failed: {error!r}")
            request.settle(saved=False)
            return
        request.settle(saved=True)
        request.wait_until_withdrawn()


def _opened(_: None, hooked: Any, *_args: Any, **_kwargs: Any) -> None:
    session, hooks = hooked._sess, list(hooked._hooks)
    # A debugger's wrapper, say, whose runs count as those of any session.
    if not hasattr(session, "_do_run"):
        return
    # An Estimator evaluates in a second session, while the one that trains is open.
    if not tf_sessions.observers:
        stops = [it for it in hooks if _defined_as(it, "after_run") == "StopAtStepHook.after_run"]
        state.total = min((int(it._last_step) for it in stops), default=None)
    monitored = _Monitored(session, hooks)
    hooked._muster_key = id(session)
    tf_sessions.observers[id(session)] = monitored.ran
    if monitored.savers:
        state.savers.add(id(session))
        storage.note(getattr(monitored.savers[0], "_checkpoint_dir", None))


def _closed(_: None, hooked: Any) -> None:
    key = vars(hooked).pop("_muster_key", 0)
    tf_sessions.observers.pop(key, None)
    state.savers.discard(key)
    state.finished = not tf_sessions.observers
    beat.send()


def _defined_as(hook: Any, method: str) -> str:
    return getattr(getattr(hook, method, None), "__qualname__", "")


def _save(hook: Any, session: Any) -> int:
    step = int(session.run(hook._global_step_tensor))
    if step != hook._timer.last_triggered_step():
        # Listeners evaluate and export, for which there is no time.
        listeners, hook._listeners = hook._listeners, []
        try:
            hook._save(session, step)
        finally:
            hook._listeners = listeners
        hook._timer.update_last_triggered_step(step)
    return step
