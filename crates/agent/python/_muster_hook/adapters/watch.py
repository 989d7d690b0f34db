"""How an adapter wraps a framework's functions. Each patch stands or falls alone."""

from __future__ import annotations

import os
from contextlib import contextmanager
from functools import partial, reduce, wraps
from typing import TYPE_CHECKING, Any, Callable

from .. import agent, beat
from ..launch import LaunchError
from ..state import state

if TYPE_CHECKING:
    from collections.abc import Iterator
    from contextlib import AbstractContextManager
    from types import ModuleType

    from ..patches import Registry

Function = Callable[..., Any]

_wrapped: set[tuple[object, str]] = set()
_skipped: set[str] = set()


class Watch:
    """A `target` is `module:Class.method`, with the module's name relative to the package.

    A module that this version of the framework lacks is never imported, so never missed. A function
    takes only its first patch.
    """

    def __init__(self, registry: Registry, package: str) -> None:
        self._registry = registry
        self.package = package
        registry.after_import(package, lambda _: beat.start(), partial(skip, package))
        if not state.beating:
            agent.tell("importing", str(os.getpid()))

    def once_imported(self, name: str, patch: Callable[[ModuleType], None]) -> None:
        """For a framework's own hooks. The log calls the patch `name`, should it fail."""
        self._registry.after_import(self.package, patch, partial(skip, name))

    def wrap(self, target: str, wrapper: Callable[[Function], Function]) -> None:
        """Replaces a function with what `wrapper` makes of it."""
        module_name, _, path = target.partition(":")
        *owners, name = path.split(".")

        def patch(module: ModuleType) -> None:
            owner = reduce(getattr, owners, module)
            # Some versions keep an old module, only to export the class from its new one.
            if (owner, name) in _wrapped:
                return
            _wrapped.add((owner, name))
            original = getattr(owner, name)
            setattr(owner, name, wraps(original)(wrapper(original)))

        self._registry.after_import(f"{self.package}.{module_name}", patch, partial(skip, path))

    def before(self, target: str, action: Callable[..., None]) -> None:
        """Calls `action(*args, **kwargs)` ahead of each call, and hides its faults."""

        def wrapper(original: Function) -> Function:
            def call(*args: Any, **kwargs: Any) -> Any:
                attempt(target.partition(":")[2], partial(action, *args, **kwargs))
                return original(*args, **kwargs)

            return call

        self.wrap(target, wrapper)

    def after(self, target: str, action: Callable[..., None]) -> None:
        """Calls `action(result, *args, **kwargs)` after each call, and hides its faults."""

        def wrapper(original: Function) -> Function:
            def call(*args: Any, **kwargs: Any) -> Any:
                result = original(*args, **kwargs)
                try:
                    action(result, *args, **kwargs)
                except Exception as error:
                    skip(target.partition(":")[2], error)
                return result

            return call

        self.wrap(target, wrapper)

    def during(self, target: str, section: Callable[[], AbstractContextManager[None]]) -> None:
        """Makes each call inside one of `progress`'s sections."""

        def wrapper(original: Function) -> Function:
            def call(*args: Any, **kwargs: Any) -> Any:
                with section():
                    return original(*args, **kwargs)

            return call

        self.wrap(target, wrapper)


def attempt(name: str, action: Callable[..., None], *args: Any) -> None:
    """For a wrapper's own work, whose faults the script must not see. A refusal is no fault."""
    try:
        action(*args)
    except LaunchError:
        raise
    except Exception as error:
        skip(name, error)


@contextmanager
def replaced(owner: Any, name: str, value: Any) -> Iterator[None]:
    """Gives one object another attribute for a while."""
    attributes = vars(owner)
    before = {name: attributes[name]} if name in attributes else {}
    attributes[name] = value
    try:
        yield
    finally:
        attributes.pop(name, None)
        attributes.update(before)


@contextmanager
def overridden(owner: Any, name: str, method: Function) -> Iterator[None]:
    """Gives one object another method for a while. It is set on the class, so that the object can
    still be pickled, as it is for a data loader's workers."""
    cls, original = type(owner), getattr(type(owner), name)
    is_inherited = name not in vars(cls)

    @wraps(original)
    def call(self: Any, *args: Any, **kwargs: Any) -> Any:
        return method(*args, **kwargs) if self is owner else original(self, *args, **kwargs)

    setattr(cls, name, call)
    try:
        yield
    finally:
        delattr(cls, name) if is_inherited else setattr(cls, name, original)


def callback_class(ours: type, base: type) -> type:
    """A library's kind of callback, with our methods. A pickled one does nothing."""
    return type("MusterCallback", (ours, base), {"__reduce__": lambda _: (base, ())})


def guarded(name: str) -> Callable[[Function], Function]:
    """For a callback's method. After a fault it returns None, and Muster saves nothing."""

    def guard(method: Function) -> Function:
        @wraps(method)
        def call(*args: Any, **kwargs: Any) -> Any:
            try:
                return method(*args, **kwargs)
            except Exception as error:
                state.saver_world = 0
                skip(name, error)
                return None

        return call

    return guard


def skip(name: str, error: Exception) -> None:
    if name not in _skipped:
        _skipped.add(name)
        agent.say_once(f"{name} is not watched; the script runs as written: {error!r}")
