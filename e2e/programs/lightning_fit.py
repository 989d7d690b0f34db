"""Lightning with early stopping. It keeps its best checkpoint, and resumes from its last."""

import os
import pickle
import signal
import sys

import torch
import torch.distributed.checkpoint as dcp
from paced import OPTIONS, OUT, SAVE_EVERY, STEPS, finished, pause, say

if "old-name" in OPTIONS:
    import pytorch_lightning as pl
else:
    import lightning.pytorch as pl

BATCHES, ACCUMULATE = 80, 2


class Net(pl.LightningModule):
    def __init__(self):
        super().__init__()
        self.net = torch.nn.Sequential(torch.nn.Linear(16, 32), torch.nn.Linear(32, 1))

    def loss(self, seed):
        # Lightning resumes a DataLoader from its start, so the data goes by the batch's number.
        x = torch.randn(4, 16, generator=torch.Generator().manual_seed(seed))
        return torch.nn.functional.mse_loss(self.net(x), x.sum(1, keepdim=True))

    def training_step(self, batch, index):
        return self.loss(1000 * self.global_rank + 100 * self.current_epoch + index)

    def validation_step(self, batch, index):
        pause("EVALUATION", "evaluating")
        self.log("val_loss", self.loss(index), batch_size=4, sync_dist=True)

    def configure_optimizers(self):
        return torch.optim.AdamW(self.parameters(), 1e-3)

    def on_save_checkpoint(self, checkpoint):
        if "sharded" not in OPTIONS:
            pause("SAVE", f"saving {self.global_step}")

    def on_train_end(self):
        say("training ended")


class Progress(pl.Callback):
    is_told = False

    def on_train_batch_end(self, trainer, module, outputs, batch, index):
        if (index + 1) % ACCUMULATE == 0:
            pause("STEP", f"step {trainer.global_step}" if trainer.is_global_zero else None)
        if self.is_told:
            trainer.strategy.barrier()
            trainer.save_checkpoint(os.path.join(OUT, "on-signal.ckpt"))
            say(f"saved on the signal at {trainer.global_step}, batch {index}")
            sys.exit(1)


class Sharded(pl.strategies.DDPStrategy):
    """Every rank writes into one directory, as under FSDP, which needs GPUs."""

    def save_checkpoint(self, checkpoint, filepath, storage_options=None):
        dcp.save(checkpoint.pop("state_dict"), checkpoint_id=filepath)
        pause("SAVE", f"saving {checkpoint['global_step']}")
        if self.is_global_zero:
            torch.save({**checkpoint, "weights": self.weights()}, os.path.join(filepath, "rest.pt"))

    def load_checkpoint(self, checkpoint_path, *args, **kwargs):
        checkpoint = torch.load(os.path.join(checkpoint_path, "rest.pt"), weights_only=False)
        checkpoint["state_dict"] = self.lightning_module.state_dict()
        dcp.load(checkpoint["state_dict"], checkpoint_id=checkpoint_path)
        assert checkpoint["weights"] == self.weights(), "the shards are of another step"
        return checkpoint

    def weights(self):
        return [it.tolist() for it in self.lightning_module.parameters()]


class Data(pl.LightningDataModule):
    def train_dataloader(self):
        return torch.utils.data.DataLoader(range(BATCHES), collate_fn=self.collate)

    def val_dataloader(self):
        return torch.utils.data.DataLoader(range(20))

    def collate(self, batch):
        # What a worker that is spawned would be sent. This module holds the trainer.
        if batch == [0] and "pickle" in OPTIONS:
            pickle.loads(pickle.dumps(self))
        return torch.tensor(batch)


pl.seed_everything(0)
progress = Progress()
if "handler" in OPTIONS:
    signal.signal(signal.SIGTERM, lambda *_: setattr(progress, "is_told", True))
callbacks = [
    progress,
    pl.callbacks.EarlyStopping("val_loss", patience=1000),
    pl.callbacks.ModelCheckpoint(os.path.join(OUT, "best"), monitor="val_loss"),
]
if "never-save" not in OPTIONS:
    callbacks.append(
        pl.callbacks.ModelCheckpoint(OUT, every_n_train_steps=SAVE_EVERY, save_last=True)
    )
trainer = pl.Trainer(
    accelerator="cpu",
    devices=int(os.environ.get("LOCAL_WORLD_SIZE", "1")),
    strategy=Sharded() if "sharded" in OPTIONS else "auto" if "pickle" in OPTIONS else "ddp",
    plugins=[pl.plugins.io.AsyncCheckpointIO()] if "async" in OPTIONS else None,
    max_epochs=STEPS * ACCUMULATE // BATCHES,
    accumulate_grad_batches=ACCUMULATE,
    num_sanity_val_steps=0,
    use_distributed_sampler=False,
    enable_progress_bar=False,
    logger=False,
    callbacks=callbacks,
)
net, last = Net(), os.path.join(OUT, "last.ckpt")
trainer.fit(net, Data(), ckpt_path=last if os.path.exists(last) else None)
finished(it.detach().numpy() for it in net.parameters())
