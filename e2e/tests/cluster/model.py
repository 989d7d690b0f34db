"""Puts a language model in a folder: one from the Hugging Face Hub, or a tiny one made here."""

import sys

name, folder = sys.argv[1:]
if name == "tiny":
    from tokenizers import ByteLevelBPETokenizer
    from transformers import GPT2Config, GPT2LMHeadModel, PreTrainedTokenizerFast

    letters = ByteLevelBPETokenizer()
    letters.train_from_iterator([], vocab_size=256, show_progress=False)
    letters.save(f"{folder}/tokenizer.json")
    PreTrainedTokenizerFast(tokenizer_file=f"{folder}/tokenizer.json").save_pretrained(folder)
    config = GPT2Config(vocab_size=256, n_positions=64, n_embd=16, n_layer=1, n_head=2)
    GPT2LMHeadModel(config).save_pretrained(folder)
else:
    from huggingface_hub import hf_hub_download

    for file in ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"):
        hf_hub_download(name, file, local_dir=folder)
