"""Widens a session's device filters when its graph, being open, comes to name more tasks.

A session's filters are fixed when it is made, so the Python object is given a new native session.
Variables are on the servers and stay as they are. Iterators and tables belong to the old session,
so their initializers are run again.
"""

from __future__ import annotations

from functools import lru_cache, wraps
from typing import Any, Callable

from . import agent

_INITIALIZERS = ("MakeIterator", "InitializeTable", "LookupTableImport")
_MAX_REMEMBERED = 256


class OpenGraph:
    def __init__(self, graph: Any, choose: Callable[[], list[str]], make: Callable[..., None]):
        """`choose` gives the filters for the graph as it stands, and `make` opens a session."""
        self._choose, self._make = choose, make
        self._version = graph.version
        self._initializers: dict[tuple[Any, ...], Any] = {}
        # Closing one would wait for its peers, and free what the next one shares with it.
        self.replaced: list[Any] = []

    def follow(self, session: Any) -> None:
        if session.graph.version != self._version and session._config.device_filters:
            self._version = session.graph.version
            wanted = self._choose()
            if not wanted or not set(wanted) <= set(session._config.device_filters):
                self.reopen(session, wanted)

    def reopen(self, session: Any, filters: list[str]) -> None:
        config = type(session._config)()
        config.CopyFrom(session._config)
        config.device_filters[:] = filters
        other = object.__new__(type(session))
        self._make(other, session.sess_str, session.graph, config)
        for name in ("_session", "_config"):
            vars(session)[name], vars(other)[name] = vars(other)[name], vars(session)[name]
        self.replaced.append(other)
        agent.say_once(f"device filters, as the graph has grown: {', '.join(filters) or 'none'}")
        for targets, feeds in list(self._initializers.items()):
            session._do_run(None, list(targets), [], feeds, None, None)

    def note_run(self, targets: list[Any], feeds: Any) -> None:
        found = tuple(op for target in targets for op in _initializers(target))
        if found and len(self._initializers) < _MAX_REMEMBERED:
            # The latest one for an iterator must be the last to run again.
            self._initializers.pop(found, None)
            self._initializers[found] = dict(feeds)


def _initializers(op: Any) -> list[Any]:
    if op.type == "NoOp" and op.name.rpartition("/")[2].startswith(("init", "group_deps")):
        return [found for part in op.control_inputs for found in _initializers(part)]
    return [op] if op.type.startswith(_INITIALIZERS) else []


@lru_cache(maxsize=None)
def patch(cls: Any, on_fault: Callable[[Exception], None]) -> None:
    """Has each session that carries an `OpenGraph` consult it."""

    def before(method: str, action: Callable[..., None]) -> None:
        original = getattr(cls, method)

        @wraps(original)
        def call(session: Any, *args: Any, **kwargs: Any) -> Any:
            graph = vars(session).get("_muster_open_graph")
            if graph is not None:
                try:
                    action(graph, session, *args)
                except Exception as error:
                    on_fault(error)
            return original(session, *args, **kwargs)

        setattr(cls, method, call)

    def running(
        graph: OpenGraph, session: Any, _handle: Any, targets: Any, _: Any, feeds: Any, *_rest: Any
    ) -> None:
        graph.follow(session)
        graph.note_run(targets, feeds)

    def listing(graph: OpenGraph, session: Any) -> None:
        # The script is about to choose among them.
        if session._config.device_filters:
            graph.reopen(session, [])

    before("_extend_graph", lambda graph, session: graph.follow(session))
    before("_do_run", running)
    before("list_devices", listing)
