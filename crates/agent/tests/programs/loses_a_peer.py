"""Rank 1 raises, and rank 0 finds it gone. Each has left some things to the interpreter's exit."""

import atexit

import torch
import torch.distributed as dist


class Resource:
    def __del__(self):
        print("destructor")


dist.init_process_group("gloo")
resource = Resource()
atexit.register(print, "exit handler")
notes = open(f"notes-{dist.get_rank()}", "w")  # noqa: SIM115
notes.write("not flushed by the script")
dist.all_reduce(torch.ones(1))
if dist.get_rank() == 1:
    raise ValueError("a bad batch")
dist.all_reduce(torch.ones(1))
