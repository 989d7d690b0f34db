"""Rank r's data has the slope r + 1, and ranks that train together find the mean."""

import torch
from accelerate import Accelerator

accelerator = Accelerator()
line = torch.nn.Linear(1, 1, bias=False)
model, optimizer = accelerator.prepare(line, torch.optim.SGD(line.parameters(), lr=0.4))
x = torch.tensor([[-1.0], [1.0]])
for _ in range(10):
    optimizer.zero_grad()
    accelerator.backward(
        torch.nn.functional.mse_loss(model(x), (accelerator.process_index + 1) * x)
    )
    optimizer.step()
print(f"{accelerator.distributed_type.value} found the slope {line.weight.item():.2f}")
accelerator.end_training()
