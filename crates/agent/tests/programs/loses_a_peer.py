"""Rank 1 raises, and rank 0 finds it gone. Each has left some things to the interpreter's exit."""

import atexit
import json
import tempfile

import torch
import torch.distributed as dist


class Resource:
    def __init__(self):
        self.cycle = self

    def __del__(self):
        print("script's")


dist.init_process_group("gloo")
resource = Resource()
atexit.register(print, "exit handler")
# An imported module holds a file in a cycle, and an object with a destructor.
json.held = [open(f"notes-{dist.get_rank()}", "w")]  # noqa: SIM115
json.held[0].write("not flushed")
json.held.append(json.held)
exec('class Own:\n def __del__(self, say=print): say("library\'s")\nown = Own()', vars(tempfile))
dist.all_reduce(torch.ones(1))
if dist.get_rank() == 1:
    raise ValueError("a bad batch")
dist.all_reduce(torch.ones(1))
