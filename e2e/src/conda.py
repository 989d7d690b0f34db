"""Makes a conda environment. Usage: PREFIX PACKAGE..."""

from __future__ import annotations

import asyncio
import os
import sys

import rattler


async def create(prefix: str, packages: list[str]) -> None:
    machine = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], packages, virtual_packages=machine)
    await rattler.install(records, prefix, show_progress=False)


asyncio.run(create(sys.argv[1], sys.argv[2:]))
# Rattler's threads may still call into Python, and would crash an interpreter that is closing.
os._exit(0)
