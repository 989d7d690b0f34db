"""Each rank's handler sets a flag, and a flagged rank saves together with the others."""

import signal
import sys
import time

import torch
import torch.distributed as dist

is_told = []
signal.signal(signal.SIGTERM, lambda *_: is_told.append(True))
dist.init_process_group("gloo")
model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(4, 1))
optimizer = torch.optim.SGD(model.parameters(), lr=0.01)
for step in range(1, 100_000):
    model(torch.ones(4)).sum().backward()
    optimizer.step()
    print(f"step {step}\n", end="", flush=True)
    if is_told:
        dist.barrier()
        print(f"saved at {step}\n", end="", flush=True)
        dist.barrier()
        sys.exit(1)
    time.sleep(0.02)
