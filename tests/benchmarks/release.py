"""Release 1.0 out of this repository's history, to be measured in the same run."""

import io
import subprocess
import sys
import tarfile
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.servers import Server

RELEASE = "0bca5ccf5ae5f7736a6356460fbda6896b7401fe"


@contextmanager
def released_server():
    root = Path(__file__).parents[2]
    packed = subprocess.run(["git", "archive", RELEASE], cwd=root, check=True, capture_output=True)
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(packed.stdout)) as files:
            files.extractall(folder, filter="data")
        with Server(command=[sys.executable, f"{folder}/manage.py"]) as server:
            yield server
