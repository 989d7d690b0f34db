"""Gives TensorFlow's sessions the device filters that `filter_rule` chooses.

Imports that are not needed at start wait until TensorFlow is in use.
"""

from __future__ import annotations

from . import agent
from .patches import Registry, after_init

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import ModuleType
    from typing import Any

    from .filter_rule import Graph

# TensorFlow 1.15 has its modules under both names.
_PACKAGES = ("tensorflow", "tensorflow_core")


def register(registry: Registry, mode: str) -> None:
    _report("NotNeeded")
    if mode == "Disabled":
        return
    for package in _PACKAGES:
        registry.after_import(f"{package}.python.training.server_lib", _patch_server, _on_fault)
        registry.after_import(
            f"{package}.python.client.session", lambda tf: _patch_session(tf, mode), _on_fault
        )


def _patch_server(server_lib: ModuleType) -> None:
    from . import tasks

    after_init(server_lib.Server, tasks.note_server, _on_fault)


def _patch_session(session: ModuleType, mode: str) -> None:
    from functools import wraps
    from inspect import signature

    from . import open_graph

    original = session.BaseSession.__init__
    parameters = signature(original)

    @wraps(original)
    def __init__(*args: Any, **kwargs: Any) -> None:
        follower = None
        try:
            call = parameters.bind(*args, **kwargs)
            call.apply_defaults()
            given = call.arguments
            graph = session.ops.get_default_graph() if given["graph"] is None else given["graph"]
            choose = _chooser(mode, given["target"], graph, given["config"])
            filters = choose() if choose else []
            if choose and filters:
                if mode == "Auto" and not graph.finalized:
                    open_graph.patch(session.BaseSession, _on_fault)
                    follower = open_graph.OpenGraph(graph, choose, original)
                given["config"] = _with_filters(session, given["config"], filters)
            args, kwargs = call.args, call.kwargs
        except Exception as error:
            _on_fault(error)
        original(*args, **kwargs)
        args[0]._muster_open_graph = follower

    session.BaseSession.__init__ = __init__


def _chooser(mode: str, target: Any, graph: Any, config: Any) -> Callable[[], list[str]] | None:
    """What gives the session's filters, for its graph as it then stands. None if it gets none."""
    from . import filter_rule, tasks

    target = tasks.as_text(target)
    if not target.startswith("grpc"):
        return None
    if config is not None and config.device_filters:
        _report("UsersOwn")
        return None
    member = tasks.behind(target)
    if member is None or not filter_rule.can_be_filtered(member):
        return None
    task = member.task
    if mode == "Strict":
        return lambda: filter_rule.strict(task)
    # Such a session's variables are its own, so it couldn't be replaced if the graph grew.
    is_isolated = config is not None and (config.isolate_session_state or config.cluster_def.job)
    if is_isolated and not graph.finalized:
        return None
    return lambda: filter_rule.auto(task, _describe(graph))


def _with_filters(session: ModuleType, config: Any, filters: list[str]) -> Any:
    filtered = session.config_pb2.ConfigProto()
    if config is not None:
        filtered.CopyFrom(config)
    elif hasattr(session, "context"):
        # What a session with no config gets: the settings made through `tf.config`.
        filtered.CopyFrom(session.context.context().config)
    filtered.device_filters.extend(filters)
    agent.say_once(f"device filters: {', '.join(filters)}")
    _report("Applied")
    return filtered


def _describe(graph: Any) -> Graph:
    from .filter_rule import Graph

    ops = set(_ops(graph))
    return Graph({device for device, _ in ops}, {op_type for _, op_type in ops}, graph.finalized)


def _ops(graph: Any) -> Iterator[tuple[str, str]]:
    """The device and type of each op, also inside functions. `as_graph_def` would copy weights."""
    for op in graph.get_operations():
        yield op.device, op.type
    for function in graph._functions.values():
        definition = getattr(function, "cached_definition", None) or function.definition
        for node in definition.node_def:
            yield node.device, node.op


def _on_fault(error: Exception) -> None:
    agent.say_once(f"device filters skipped; the script runs as written: {error!r}")
    _report("Unsupported")


def _report(outcome: str) -> None:
    agent.tell("filters", outcome)
