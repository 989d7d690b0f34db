"""Muster's hook: patches frameworks just after the user's script imports them.

It loads before the script's directory is on `sys.path`. Whatever it imported then would take
the place of a user's module of the same name, so at start it imports only what Python already has.
"""

from . import adapters, agent, ending, filters, launch, module_finder, patches, sigterm, sys_exit


def start() -> None:
    """Lets each concern register its patches."""
    settings = agent.settings()
    registry = patches.Registry()
    ending.register(registry)
    filters.register(registry, settings["filters"])
    sigterm.register(registry)
    adapters.register(registry)
    registry.install()
    module_finder.install()
    sys_exit.install()
    launch.start(settings["launch"])
