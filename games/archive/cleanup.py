"""Clears away what killed imports left, when `serve` starts."""

import threading

from games.archive.importing import DEAD_AFTER, sweep
from games.archive.uploads import and_disconnect, in_background

_stopping = threading.Event()


def start() -> None:
    _stopping.clear()
    in_background(_sweep_twice)


def stop() -> None:
    _stopping.set()


def _sweep_twice() -> None:
    and_disconnect(sweep)
    # One that was killed a moment ago can't yet be told from one that another process is writing.
    if not _stopping.wait(DEAD_AFTER.total_seconds()):
        sweep()
