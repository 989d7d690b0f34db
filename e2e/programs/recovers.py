"""Plain data-parallel PyTorch that notes the time of its first step in DIRECTORY.

With CRASH_AFTER, rank 1 raises once, so many seconds after its first step.
"""

import os
import sys
import time
from pathlib import Path

import torch
import torch.distributed as dist

directory = Path(sys.argv[1])
crashed = directory / "crashed"
crash_after = float(os.environ.get("CRASH_AFTER", "inf"))

dist.init_process_group("gloo")
model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(1, 1))
optimizer = torch.optim.SGD(model.parameters(), lr=0.01)
began = None
while True:
    optimizer.zero_grad()
    model(torch.ones(1)).square().sum().backward()
    optimizer.step()
    if began is None:
        began = time.time()
        if dist.get_rank() == 0:
            with open(directory / "first-steps", "a") as steps:
                steps.write(f"{began}\n")
    if dist.get_rank() == 1 and time.time() - began >= crash_after and not crashed.exists():
        crashed.write_text(f"{time.time()}\n")
        raise RuntimeError("a crash")
    time.sleep(0.05)
