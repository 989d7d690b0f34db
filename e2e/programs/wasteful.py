"""Data-parallel PyTorch that evaluates, saves slowly, waits for data and once hangs for good.

Rank 0 keeps a timeline: when each part of its work ended, and at which step.
"""

import os
import time

import torch
import torch.distributed as dist

CHECKPOINT = "/shared/model.pt"


class SlowStorage:
    def __reduce__(self):
        with open("/shared/shard.bin", "wb", buffering=0) as file:
            for _ in range(15):
                file.write(bytes(1000))
                time.sleep(0.2)
        return int, ()


def ended(part):
    if rank == 0:
        with open("/shared/timeline.log", "a") as timeline:
            print(time.time(), part, step, file=timeline)


def evaluate():
    end = time.monotonic() + 6
    while time.monotonic() < end:
        model.module(torch.ones(64, 1))


def load_batch():
    if rank == 1 and step == 130:
        time.sleep(5)
    if rank == 1 and step == 280 and os.environ["MUSTER_ATTEMPT"] == "1":
        time.sleep(1000)
    time.sleep(0.1)
    return torch.ones(1)


dist.init_process_group("gloo")
rank = dist.get_rank()
model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(1, 1))
optimizer = torch.optim.SGD(model.parameters(), lr=0.01)
step = torch.load(CHECKPOINT, weights_only=False)["step"] if os.path.exists(CHECKPOINT) else 0
ended("start")
while step < 400:
    optimizer.zero_grad()
    model(load_batch()).sum().backward()
    optimizer.step()
    step += 1
    ended("step")
    if step % 100 == 0 and rank == 0:
        torch.save({"step": step, "shard": SlowStorage()}, CHECKPOINT)
        ended("saving")
    if step % 150 == 0 and rank == 0:
        evaluate()
        ended("other")
dist.barrier()
dist.destroy_process_group()
