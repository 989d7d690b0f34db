"""Runs a patch just after its module is imported, so that the hook imports no framework itself."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

    Patch = Callable[[ModuleType], None]
    OnFault = Callable[[Exception], None]


def after_init(cls: Any, action: Callable[[Any], None], on_fault: OnFault) -> None:
    """Calls `action` with each new instance of `cls`. The script never sees it fail."""
    from functools import wraps

    original = cls.__init__

    @wraps(original)
    def __init__(self: Any, *args: Any, **kwargs: Any) -> None:
        original(self, *args, **kwargs)
        try:
            action(self)
        except Exception as error:
            on_fault(error)

    cls.__init__ = __init__


class Registry:
    """A `sys.meta_path` finder that finds nothing of its own."""

    def __init__(self) -> None:
        self._patches: dict[str, list[tuple[Patch, OnFault]]] = {}
        self._adapters: dict[str, list[Callable[[], None]]] = {}
        self._finding: set[str] = set()
        self._listeners: list[Callable[[], None]] = []

    def before_any_import(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    def before_import(self, package: str, register: Callable[[], None]) -> None:
        """Puts off registering a framework's patches, so that other programs don't pay for them."""
        self._adapters.setdefault(package, []).append(register)

    def after_import(self, name: str, patch: Patch, on_fault: OnFault) -> None:
        """Registers a patch. If it raises, `on_fault` hears of it and the import goes on."""
        self._patches.setdefault(name, []).append((patch, on_fault))

    def install(self) -> None:
        sys.meta_path.insert(0, self)
        # A .pth file may have imported a module already.
        for package in self._adapters.keys() & sys.modules.keys():
            self._adapt(package)
        for name in self._patches.keys() & sys.modules.keys():
            self._apply(name, sys.modules[name])

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        for listener in self._listeners:
            listener()
        self._adapt(name)
        # Other import hooks ask every finder too, this one among them.
        if name not in self._patches or name in self._finding:
            return None
        self._finding.add(name)
        try:
            finders = (finder for finder in sys.meta_path if hasattr(finder, "find_spec"))
            spec = next(filter(None, (f.find_spec(name, path, target) for f in finders)), None)
        finally:
            self._finding.discard(name)
        if spec is not None and hasattr(spec.loader, "exec_module"):
            loader: Any = _PatchingLoader(spec, lambda module: self._apply(name, module))
            spec.loader = loader
        return spec

    def _adapt(self, package: str) -> None:
        for register in self._adapters.pop(package, ()):
            register()

    def _apply(self, name: str, module: ModuleType) -> None:
        for patch, on_fault in self._patches[name]:
            try:
                patch(module)
            except Exception as error:
                on_fault(error)


class _PatchingLoader:
    """Stands in for a module's loader until the module runs."""

    def __init__(self, spec: ModuleSpec, patch: Patch) -> None:
        self._spec = spec
        self._loader: Any = spec.loader
        self._patch = patch

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: ModuleType) -> None:
        module.__loader__ = self._spec.loader = self._loader
        self._loader.exec_module(module)
        self._patch(module)
