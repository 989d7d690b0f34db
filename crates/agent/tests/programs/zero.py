"""DeepSpeed's own way of joining."""

import deepspeed
import torch

deepspeed.init_distributed("gloo")
ranks = torch.tensor(1)
deepspeed.comm.all_reduce(ranks)
print(f"{ranks.item()} ranks met")
