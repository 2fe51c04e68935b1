"""Getting the strong player ready without keeping anyone waiting.

Compiling its kernels takes seconds and holds the GIL, so a server has another process do that and
then loads the result from the cache.
"""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from random import Random

from games.bots import kernel_cache
from games.bots.advice import GameSoFar, Hint
from games.rules.positions import View

log = logging.getLogger(__name__)

LONGEST_COMPILE = 900  # seconds
COMPILE = """
import os
if hasattr(os, "nice"):
    os.nice(10)
from games.bots import strong
strong.rehearse()
"""


class Warming:
    def __init__(self) -> None:
        self.advisor: Callable[[View, Random, GameSoFar], Hint] | None = None
        self._started = threading.Lock()  # taken once, and never given back
        self._settled = threading.Event()

    @property
    def failed(self) -> bool:
        return self._settled.is_set() and self.advisor is None

    def start(self) -> None:
        if self._started.acquire(blocking=False):
            threading.Thread(target=self._load, args=(True,), name="warm-up", daemon=True).start()

    def wait(self) -> bool:
        if self._started.acquire(blocking=False):
            self._load(compile_aside=False)
        self._settled.wait()
        return self.advisor is not None

    def _load(self, compile_aside: bool) -> None:
        try:
            if compile_aside:
                _compile_in_another_process()
            from games.bots import strong

            strong.rehearse()
            self.advisor = strong.advise
        except Exception as error:  # whatever is wrong with numba, the game goes on
            reason = f"{type(error).__name__}: {error}"
            log.warning("The strong computer player can't be loaded, so basic plays (%s).", reason)
        finally:
            self._settled.set()


def _compile_in_another_process() -> None:
    done = subprocess.run(
        [sys.executable, "-c", COMPILE],
        cwd=Path(__file__).parents[2],  # so that it imports this very copy of `games`
        env=os.environ | {"NUMBA_CACHE_DIR": str(kernel_cache.root())},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=LONGEST_COMPILE,
        check=False,
    )
    if done.returncode:
        last_words = done.stderr.strip().rpartition("\n")[2]
        raise RuntimeError(last_words or f"the compiler ended with status {done.returncode}")
