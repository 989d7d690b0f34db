"""A small GPT-2 under Trainer. Rank 0 logs each step, with its time, to DIRECTORY/steps.

Rank 1 raises at each step in CRASHES, and at each in HANGS it waits for a message that never comes.
A fault strikes once.
"""

import os
import sys
import time
from datetime import timedelta
from pathlib import Path

import torch
import torch.distributed as dist
from transformers import GPT2Config, GPT2LMHeadModel, Trainer, TrainerCallback, TrainingArguments
from transformers.trainer_utils import get_last_checkpoint

directory = Path(sys.argv[1])
checkpoints = directory / "checkpoints"


def strikes(faults, step):
    mark = directory / f"struck-{step}"
    if dist.get_rank() != 1 or str(step) not in os.environ[faults].split() or mark.exists():
        return False
    mark.touch()
    return True


class Step(TrainerCallback):
    def on_step_begin(self, args, state, control, **kwargs):
        time.sleep(float(os.environ["STEP_SECONDS"]))  # In place of a GPU's work.
        if strikes("CRASHES", state.global_step):
            raise RuntimeError("a crash")
        if strikes("HANGS", state.global_step):
            dist.recv(torch.zeros(1), src=0)

    def on_step_end(self, args, state, control, **kwargs):
        if state.is_world_process_zero:
            with open(directory / "steps", "a") as log:
                log.write(f"{state.global_step} {time.time()}\n")


dist.init_process_group("gloo", timeout=timedelta(seconds=int(os.environ["TIMEOUT"])))
config = GPT2Config(
    vocab_size=64, n_positions=16, n_embd=16, n_layer=1, n_head=2, bos_token_id=0, eos_token_id=0
)
args = TrainingArguments(
    output_dir=checkpoints,
    max_steps=int(os.environ["STEPS"]),
    save_steps=int(os.environ["SAVE_STEPS"]),
    save_total_limit=2,
    per_device_train_batch_size=2,
    use_cpu=True,
    ddp_backend="gloo",
    ddp_find_unused_parameters=False,
    report_to=[],
    disable_tqdm=True,
)
samples = [{"input_ids": it, "labels": it} for it in torch.randint(0, 64, (800, 16))]
trainer = Trainer(GPT2LMHeadModel(config), args, train_dataset=samples, callbacks=[Step()])
trainer.train(get_last_checkpoint(checkpoints) if checkpoints.is_dir() else None)
