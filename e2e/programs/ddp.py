"""Data-parallel PyTorch, with a mishap to order: RANK:WHAT, as in `1:raise`."""

import atexit
import ctypes
import os
import pickle
import signal
import socket
import sys
import threading
import time

import torch
import torch.distributed as dist


class Slow:
    """Stands in for a part of a checkpoint that takes long to produce."""

    def __reduce__(self):
        time.sleep(5)
        return int, ()


class Stuck:
    def __init__(self):
        self.closed = threading.Event()

    def __del__(self):
        self.closed.wait()


def save():
    with open("model.pkl", "wb") as file:
        print("saving", flush=True)
        pickle.dump([Slow(), "whole"], file)


def save_at_length(*_):
    time.sleep(33)
    print("saved on SIGTERM", flush=True)
    sys.exit(0)


def upload(*_):
    """To a slow store, played by this same thread."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        connection, store = socket.create_connection(server.getsockname()), server.accept()[0]
    for _ in range(140):
        connection.sendall(bytes(1 << 15))
        store.recv(1 << 15, socket.MSG_WAITALL)
        time.sleep(0.05)
    print("uploaded", flush=True)
    os._exit(0)


def spin():
    while True:
        torch.ones(64, 64).mm(torch.ones(64, 64))


def mishap(what):
    global stuck
    if what == "raise" or what == "raise-once" and os.environ["TORCHELASTIC_RESTART_COUNT"] == "0":
        raise KeyError("label")
    elif what == "raise-once":
        os._exit(7)
    elif what == "exit":
        sys.exit(42)
    elif what == "crash":
        ctypes.string_at(0)
    elif what == "atexit":
        atexit.register(threading.Event().wait)
    elif what == "destructor":
        stuck = Stuck()
    elif what == "save":
        save()
    elif what == "async-save":
        threading.Thread(target=save).start()
    elif what == "handler":
        signal.signal(signal.SIGTERM, save_at_length)
    elif what == "deaf":
        signal.signal(signal.SIGTERM, lambda *_: print("will stop after this step", flush=True))
    elif what == "upload":
        signal.signal(signal.SIGTERM, upload)
    elif what == "spin":
        spin()
    elif what == "barrier":
        threading.Thread(target=spin, daemon=True).start()
        dist.barrier()
    elif what == "sleep":
        time.sleep(300)


def train():
    dist.init_process_group("gloo")
    rank, steps = dist.get_rank(), int(os.environ.get("STEPS", 5))
    model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(1, 1))
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    try:
        for step in range(1, steps + 1):
            optimizer.zero_grad()
            model(torch.ones(1)).sum().backward()
            sys.stdout.write(f"rank {rank} makes step {step}\n")
            optimizer.step()
            for order in sys.argv[1:]:
                if step == 3 and order.startswith(f"{rank}:"):
                    mishap(order.partition(":")[2])
            time.sleep(0.05)
        sys.stdout.write(f"rank {rank} of {dist.get_world_size()} finished\n")
    finally:
        dist.destroy_process_group()


def spawned(rank):
    os.environ.update(RANK=str(rank), WORLD_SIZE="2")
    train()


if __name__ == "__main__":
    torch.multiprocessing.spawn(spawned, nprocs=2) if "spawn" in sys.argv else train()
