"""A small GPT-2 under a subclass of Trainer, which resumes from its last checkpoint."""

import os

import torch
from paced import OPTIONS, OUT, SAVE_EVERY, STEPS, finished, pause, say
from transformers import (
    GPT2Config,
    GPT2LMHeadModel,
    Trainer,
    TrainerCallback,
    TrainingArguments,
    set_seed,
)
from transformers.trainer_utils import get_last_checkpoint


class Progress(TrainerCallback):
    def on_step_end(self, args, state, control, **kwargs):
        pause("STEP", f"step {state.global_step}" if state.is_world_process_zero else None)

    def on_prediction_step(self, args, state, control, **kwargs):
        pause("EVALUATION", "evaluating")

    def on_evaluate(self, args, state, control, **kwargs):
        say(f"evaluated {state.global_step}")

    def on_save(self, args, state, control, **kwargs):
        if state.best_model_checkpoint:
            say(f"best is {state.best_model_checkpoint}")

    def on_train_end(self, args, state, control, **kwargs):
        say("training ended")


class SlowToSave(Trainer):
    def _save_optimizer_and_scheduler(self, output_dir):
        pause("SAVE", f"saving {self.state.global_step}")
        super()._save_optimizer_and_scheduler(output_dir)


def samples(count):
    return [{"input_ids": it, "labels": it} for it in torch.randint(0, 64, (count, 16))]


set_seed(0)
config = GPT2Config(
    vocab_size=64, n_positions=16, n_embd=16, n_layer=1, n_head=2, bos_token_id=0, eos_token_id=0
)
settings = {}
if "evaluate" in OPTIONS:
    settings.update(eval_strategy="steps", eval_steps=SAVE_EVERY, load_best_model_at_end=True)
if "jit" in OPTIONS:
    settings.update(enable_jit_checkpoint=True)
if "never-save" in OPTIONS:
    settings.update(save_strategy="no")
args = TrainingArguments(
    output_dir=OUT,
    max_steps=STEPS,
    per_device_train_batch_size=2,
    per_device_eval_batch_size=1,
    gradient_accumulation_steps=2,
    save_steps=SAVE_EVERY,
    save_total_limit=1,
    use_cpu=True,
    ddp_backend="gloo" if int(os.environ.get("WORLD_SIZE", "1")) > 1 else None,
    ddp_find_unused_parameters=False,
    report_to=[],
    disable_tqdm=True,
    **settings,
)
model = GPT2LMHeadModel(config)
trainer = SlowToSave(
    model=model,
    args=args,
    train_dataset=samples(800),
    eval_dataset=samples(40),
    callbacks=[Progress()],
)
trainer.train(resume_from_checkpoint=get_last_checkpoint(OUT) if os.path.isdir(OUT) else None)
finished(it.detach().numpy() for it in model.parameters())
