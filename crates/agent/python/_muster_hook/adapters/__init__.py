"""Which adapters watch which framework. To add a framework, write an adapter and list it here.

An adapter has `register(watch: Watch)`, and says what it sees through `progress`, or through
`training` if its library has a training loop and a saver.
"""

from __future__ import annotations

from .. import agent
from ..patches import Registry

_TENSORFLOW = ("tf_cluster", "tf_sessions", "tf_monitored", "tf_eager", "keras_fit")
_ADAPTERS = {
    "tensorflow": _TENSORFLOW,
    # TensorFlow 1.15 has its modules under both names.
    "tensorflow_core": _TENSORFLOW,
    "keras": ("keras_fit", "keras_saves"),
    "tf_keras": ("keras_fit", "keras_saves"),
    "torch": ("pytorch", "torch_launchers", "torch_loss"),
    "accelerate": ("accelerate_launch",),
    "deepspeed": ("deepspeed_launch",),
    "lightning": ("lightning_launch", "lightning_fit", "lightning_saves"),
    "lightning_fabric": ("lightning_launch", "lightning_saves"),
    "pytorch_lightning": ("lightning_launch", "lightning_fit"),
    "jax": ("jax_runtime",),
    "orbax.checkpoint": ("orbax_manager",),
    "transformers": ("hugging_face",),
    "xgboost": ("xgboost_rounds",),
}


def register(registry: Registry) -> None:
    for package in _ADAPTERS:
        _load_on_import(registry, package)


def _load_on_import(registry: Registry, package: str) -> None:
    def load() -> None:
        try:
            from importlib import import_module

            from .watch import Watch

            watch = Watch(registry, package)
            for adapter in _ADAPTERS[package]:
                import_module(f"{__package__}.{adapter}").register(watch)
        except Exception as error:
            agent.say_once(f"{package} is not watched; the script runs as written: {error!r}")

    registry.before_import(package, load)
