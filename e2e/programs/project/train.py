"""A project as a researcher has it: a package, a data file, and results written beside them."""

import os
import time
from pathlib import Path

import torch
import torch.distributed as dist
from model import network

dist.init_process_group("gloo")
targets = torch.tensor([float(it) for it in Path("données/größe 1.csv").read_text().split()])
model = torch.nn.parallel.DistributedDataParallel(network.build())
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
Path("results").mkdir()
print("files:", *sorted(it for it in os.listdir() if it != "results"), flush=True)
step = 0
while True:
    step += 1
    optimizer.zero_grad()
    (model(torch.ones(1)) - targets).square().mean().backward()
    optimizer.step()
    if step == 10:
        print(f"{network.VERSION} trains on {dist.get_world_size()} ranks", flush=True)
    time.sleep(0.05)
