"""Saves in shards that each take a while to prepare, from a process of its own if asked to."""

import multiprocessing
import sys
import threading
import time

import torch


def train():
    weight = torch.zeros(1, requires_grad=True)
    optimizer = torch.optim.SGD([weight], lr=0.1)
    for _ in range(30):
        weight.sum().backward()
        optimizer.step()
        time.sleep(0.05)


def train_with_a_prefetcher():
    threading.Thread(target=threading.Event().wait, name="prefetch").start()
    train()


if __name__ == "__main__":
    if "child" in sys.argv:
        child = multiprocessing.get_context("spawn").Process(target=train_with_a_prefetcher)
        child.start()
        child.join()
        sys.exit(print("the child exited with", child.exitcode))
    train()
    for shard in range(5):
        with open(f"log_probs.{shard}.bin", "wb") as file:
            file.write(bytes(4096))
        print("wrote shard", shard, flush=True)
        time.sleep(3.5)
    train()
