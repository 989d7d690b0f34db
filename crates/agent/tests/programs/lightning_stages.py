"""A warm-up and a fine-tuning, each with its own trainer, and then a test on rank 0 alone."""

import lightning
import torch


class Model(lightning.LightningModule):
    def __init__(self):
        super().__init__()
        self.line = torch.nn.Linear(2, 1)

    def training_step(self, batch, _index):
        return self.line(batch).sum()

    def test_step(self, batch, _index):
        self.line(batch)

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), 0.1)


model, data = Model(), torch.utils.data.DataLoader(torch.randn(8, 2))
for stage in ("warm-up", "fine-tuning"):
    checkpoints = lightning.pytorch.callbacks.ModelCheckpoint(stage)
    trainer = lightning.Trainer(max_epochs=1, logger=False, callbacks=[checkpoints])
    trainer.fit(model, data)
    print(f"{stage} had a world of {trainer.world_size}")
torch.distributed.destroy_process_group()
if trainer.is_global_zero:
    lightning.Trainer(devices=1, logger=False).test(model, data)
