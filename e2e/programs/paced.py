"""What the trainers' scripts share: their flags, and the lines by which tests follow them."""

import argparse
import hashlib
import os
import time

parser = argparse.ArgumentParser()
parser.add_argument("out")
parser.add_argument("options", nargs="*")
args = parser.parse_args()
OUT, OPTIONS = args.out, set(args.options)
STEPS = int(os.environ.get("STEPS", "120"))
SAVE_EVERY = int(os.environ.get("SAVE_EVERY", "1000"))


def say(text):
    print(text + "\n", end="", flush=True)


def pause(name, text=None):
    """Stands for the time that real work takes."""
    if text:
        say(text)
    time.sleep(float(os.environ.get(f"{name}_SECONDS", "0")))


def finished(arrays):
    say("finished with " + hashlib.sha256(b"".join(it.tobytes() for it in arrays)).hexdigest())
