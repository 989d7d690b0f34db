"""Tells the runs that prepare a v1 session from the first step, which has a longer timeout."""

from __future__ import annotations

from typing import Any

_VARIABLE_COLLECTIONS = ("variables", "local_variables")
_SETUP_OPS = frozenset(
    {
        "IsVariableInitialized",
        "IteratorToStringHandle",
        "MakeIterator",
        "VarHandleOp",
        "VarIsInitializedOp",
        "VariableV2",
    }
)


def is_setup(fetches: Any) -> bool:
    """Whether all that is fetched are initializers, variables and checks that those exist."""
    ops = _ops(fetches)
    if not ops:
        return True
    if not all(hasattr(op, "control_inputs") for op in ops):
        return False
    initializers = _initializers(ops[0].graph)
    while ops:
        op = ops.pop()
        if op in initializers or op.type in _SETUP_OPS or _is_report(op):
            continue
        if op.type != "NoOp":
            return False
        ops.extend(op.control_inputs)
    return True


def lists_missing_variables(fetches: Any) -> bool:
    return hasattr(fetches, "op") and _is_report(fetches.op)


def _is_report(op: Any) -> bool:
    return "report_uninitialized_" in op.name


def _ops(fetches: Any) -> list[Any]:
    if isinstance(fetches, dict):
        fetches = list(fetches.values())
    if isinstance(fetches, (list, tuple)):
        return [op for fetch in fetches for op in _ops(fetch)]
    return [getattr(fetches, "op", fetches)]


def _initializers(graph: Any) -> set[Any]:
    variables = [it for name in _VARIABLE_COLLECTIONS for it in graph.get_collection(name)]
    found = [getattr(it, "initializer", None) for it in variables]
    return set(_ops(found + graph.get_collection("table_initializer")))
