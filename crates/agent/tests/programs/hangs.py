"""Data-parallel PyTorch with groups of two ranks. It calls nothing of Muster's but `quiet`."""

import os
import sys
import time
from datetime import timedelta

import mishaps
import torch
import torch.distributed as dist
from torch.utils.data import DataLoader, IterableDataset


class Feed(IterableDataset):
    def __init__(self, prepare):
        self.prepare = prepare

    def __iter__(self):
        self.prepare()
        yield 0


class Shards:
    """A part of a checkpoint that writes a file of its own."""

    def __init__(self, write):
        self.write = write

    def __reduce__(self):
        with open("shard.bin", "wb", buffering=0) as file:
            self.write(file)
        return int, ()


def stuck_loader():
    list(DataLoader(Feed(mishaps.blocked_read), num_workers=1))  # stuck_loader


def save_to_a_pipe():
    with open(mishaps.pipe(), "r+b", buffering=0) as file:
        try:
            torch.save(torch.ones(100_000), file)  # save_to_a_pipe
        except RuntimeError:
            pass


def load_from_a_pipe():
    torch.load(mishaps.pipe())  # load_from_a_pipe


def evaluation():
    with torch.no_grad():
        mishaps.during_the_pause(lambda: model.module(torch.ones(64, 1)))  # evaluation


def compilation():
    def slow_backend(graph, _inputs):
        mishaps.compute()
        return graph

    torch.compile(lambda it: it + 1, backend=slow_backend)(torch.ones(1))


def shuffle_buffer():
    list(DataLoader(Feed(mishaps.compute), num_workers=1))


def slow_save():
    def trickle(file):
        mishaps.during_the_pause(lambda: (file.write(bytes(100)), time.sleep(0.2)))

    torch.save(Shards(trickle), "model.pt")


def save_in_fsync():
    torch.save(Shards(lambda file: mishaps.sit_in_fsync(file.fileno())), "model.pt")


def slow_start():
    time.sleep(mishaps.PAUSE_SECONDS)


def quiet():
    import muster

    with muster.quiet():
        time.sleep(mishaps.PAUSE_SECONDS)


def leave_early():
    """NCCL's peers are told nothing, as gloo's aren't while the process lasts."""
    import atexit

    atexit.register(time.sleep, 1000)
    sys.exit(0)


def exit_early():
    sys.exit(0)


dist.init_process_group("gloo", timeout=timedelta(seconds=float(os.environ.get("TIMEOUT", 600))))
rank, pace, scale = dist.get_rank(), 0.02, 1.0
pair, _ = dist.new_subgroups_by_enumeration(
    [list(range(dist.get_world_size()))[at : at + 2] for at in range(0, dist.get_world_size(), 2)]
)
model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(1, 1))
optimizer = torch.optim.SGD(model.parameters(), lr=0.01)
mishaps.act(mishaps.cued(rank), globals())
while True:
    what = mishaps.cued(rank)
    if what == "slow":
        pace *= 5
    elif what == "nan":
        scale = float("nan")
    elif what != "skip":
        mishaps.act(what, globals())
    time.sleep(pace)
    with mishaps.spinning():
        # This comes first, so most ranks wait for a rank that is itself waiting.
        dist.all_reduce(torch.ones(1), group=pair)
        if what != "skip":
            dist.barrier()
        optimizer.zero_grad()
        (model(torch.ones(1)).sum() * scale).backward()  # skip
    optimizer.step()
