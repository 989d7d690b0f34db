"""An image whose volumes are slow to copy a file to, as network storage is."""

import os
import shutil
import time


def copyfile(source, target, **_kwargs):
    with open(source, "rb") as reader, open(target, "wb", buffering=0) as writer:
        writer.write(reader.read(100))
        print("copying", flush=True)
        time.sleep(float(os.environ.get("COPY_SECONDS", "0")))
        writer.write(reader.read())
    return target


shutil.copyfile = copyfile
