"""Trains for 30 steps, crashes once on the way, and leaves behind what its argument names."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import muster

kind, rank = sys.argv[1], int(os.environ["MUSTER_RANK"])
crashed, checkpoint = Path(f"/shared/{kind}-crashed"), Path("/tmp/checkpoint")

if kind == "daemon":
    server = socket.create_server(("", 8000))
    subprocess.Popen(["sleep", "600"], pass_fds=[server.fileno()], start_new_session=True)
elif kind == "lock":
    open("/tmp/train.lock", "x").close()
elif kind == "marker":
    if os.path.exists("/tmp/done"):
        sys.exit(0)
    Path("/tmp/done").touch()
elif kind == "port":
    server = socket.socket()
    server.bind(("127.0.0.1", 8000))
    server.listen()
    with socket.create_connection(server.getsockname()):
        server.accept()[0].close()

time.sleep(2)  # Stands in for loading the model.
first = int(checkpoint.read_text()) if checkpoint.exists() else 0
print(f"begins at step {first}", flush=True)
for step in range(first + 1, 31):
    time.sleep(0.1)
    muster.report(step=step)
    if kind == "memory" and step == 10:
        Path(f"/dev/shm/batch-{os.getpid()}").write_bytes(bytes(6 << 20))
    if kind == "checkpoint" and rank == 0:
        checkpoint.write_text(str(step))
    if step == 20 and rank == 0 and not crashed.exists():
        crashed.touch()
        raise RuntimeError("a crash")
print("training finished", flush=True)
