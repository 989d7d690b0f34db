"""Fits a line with DistributedDataParallel. It saves now and then, and when it is told to stop."""

import signal
import sys
import threading
import time
from pathlib import Path

import torch
import torch.distributed as dist

STEPS = 900
checkpoint = Path(sys.argv[1]) / "line.pt"
stopping = threading.Event()
signal.signal(signal.SIGTERM, lambda *_: stopping.set())

dist.init_process_group("gloo")
line, done = torch.nn.Linear(1, 1, bias=False), 0
if checkpoint.exists():
    weights, done = torch.load(checkpoint)
    line.load_state_dict(weights)
    print(f"resuming after step {done}")
model = torch.nn.parallel.DistributedDataParallel(line)
optimizer = torch.optim.SGD(model.parameters(), lr=0.05)

for step in range(done + 1, STEPS + 1):
    time.sleep(0.05)  # In place of a GPU's work.
    x = torch.randn(64, 1)
    optimizer.zero_grad()
    torch.nn.functional.mse_loss(model(x), 3 * x).backward()
    optimizer.step()
    stop = stopping.is_set()
    if dist.get_rank() == 0 and (stop or step % 500 == 0):
        torch.save((line.state_dict(), step), checkpoint.with_suffix(".tmp"))
        checkpoint.with_suffix(".tmp").replace(checkpoint)
        print(f"saved step {step}")
    if stop:
        sys.exit(128 + signal.SIGTERM)

print(f"the slope is {line.weight.item():.2f}")
dist.destroy_process_group()
