"""Leaves the number of nodes unsaid. The arguments are the devices, and a rank that is to fail."""

import sys

import lightning
import torch


class Line(lightning.LightningModule):
    def __init__(self):
        super().__init__()
        self.line = torch.nn.Linear(1, 1)

    def training_step(self, batch, index):
        if index == 2 and str(self.global_rank) in sys.argv[2:]:
            sys.exit(42)
        return self.line(batch).pow(2).mean()

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), 0.1)


trainer = lightning.Trainer(devices=int(sys.argv[1]), max_steps=5, barebones=True)
trainer.fit(Line(), torch.utils.data.DataLoader(torch.ones(64, 1)))
print(f"rank {trainer.global_rank} of {trainer.world_size} finished")
