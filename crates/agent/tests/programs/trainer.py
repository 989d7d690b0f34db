"""A Trainer that takes whatever device there is."""

import torch
from transformers import Trainer, TrainingArguments


class Line(torch.nn.Linear):
    def forward(self, x):
        return {"loss": (super().forward(x) - x).pow(2).mean()}


args = TrainingArguments("out", max_steps=5, report_to=[], dataloader_pin_memory=False)
data = [{"x": torch.tensor([float(n)])} for n in range(64)]
line = Line(1, 1)
Trainer(model=line, args=args, train_dataset=data).train()
print(f"{args.distributed_state.distributed_type.value} world of {args.world_size}")
